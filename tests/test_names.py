"""The names that programs rely on, and the names that readers do."""

from pathlib import Path

from tests import json_names


def test_every_json_event_keeps_its_name_and_its_keys():
    """A new event or key is added to json_names.txt. A line's name or key is never taken out of it."""
    assert json_names.lines() == Path(json_names.__file__).with_suffix(".txt").read_text().splitlines()
