"""The manual's tables for programs list what the game really sends."""

from pathlib import Path

from lanfox.events import Event, Prompt
from lanfox.games.chicken import events
from tests.games.chicken.farm import play

ROWS = (Path(__file__).parents[3] / "docs" / "chicken.md").read_text(encoding="utf-8").splitlines()


def row(name):
    return next((each for each in ROWS if each.startswith(f"| `{name}` |")), "")


def test_every_event_is_listed_with_its_fields():
    kinds = [each for each in Event.__subclasses__() if each.__module__ == events.__name__]
    assert kinds
    for kind in kinds:
        listed = row(kind.__struct_config__.tag)
        assert listed and all(f"`{field}`" in listed for field in kind.__struct_fields__), kind


def test_every_prompt_is_listed_with_its_options():
    cast = "Cub Mother Ada Ben Cy"
    for prompt in play(cast).seen(Prompt):
        assert all(f"`{option}`" in row(prompt.kind) for option in set(prompt.options) - set(cast.split()))
