import pytest

from lanfox.ui.plain.options import OptionList


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("2", "Ben"),
        ("3.", "Ben 2"),
        ("BEN", "Ben"),
        ("ben2", "Ben 2"),
        ("a", "Ada"),
        ("b", None),
        ("0", None),
    ],
)
def test_an_option_is_found_by_number_or_by_its_start(typed, found):
    assert OptionList(["Ada", "Ben", "Ben 2"]).find(typed) == found


def test_options_that_start_with_a_digit_are_not_numbered():
    cards = OptionList(["7 moons", "7 keys", "2 bells"])
    assert cards.lines() == ["  7 moons", "  7 keys", "  2 bells"]
    assert [cards.find(typed) for typed in ("2", "7", "7k", "3")] == ["2 bells", None, "7 keys", None]


def test_an_option_that_is_not_listed_can_still_be_typed():
    moves = OptionList(["e4", "barn", "pond"], str.upper, listed=["barn", "pond"])
    assert moves.lines() == ["  1. BARN", "  2. POND"]
    assert (moves.find("1"), moves.find("e4")) == ("barn", "e4")
