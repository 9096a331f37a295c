"""The names that programs rely on, and the names that readers do."""

import ast
from collections import Counter
from pathlib import Path

import lanfox
from tests import json_names


def test_every_json_event_keeps_its_name_and_its_keys():
    """A new event or key is added to json_names.txt. A line's name or key is never taken out of it."""
    assert json_names.lines() == Path(json_names.__file__).with_suffix(".txt").read_text().splitlines()


def test_no_two_types_in_the_package_have_one_name():
    names = Counter()
    for path in Path(lanfox.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            name = node.name if isinstance(node, ast.ClassDef) else getattr(targets[0], "id", "")
            names[name] += name[:1].isupper() and not name.isupper()
    assert names["Room"] == 1
    assert [name for name, count in names.items() if count > 1] == []
