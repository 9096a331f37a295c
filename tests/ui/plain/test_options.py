import pytest

from lanfox.errors import Refused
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


def test_a_seat_keeps_its_number_whoever_is_out_and_whatever_they_are_called():
    seats = ["Ada", "2Pac", "Cy", "Di"]
    late = OptionList(["2Pac", "Di", "abstain"], seats=seats)
    assert late.lines() == ["  1. abstain", "  3. 2Pac", "  5. Di"]
    assert [late.find(typed) for typed in ("5", "５", "3", "2", "2p")] == ["Di", "Di", "2Pac", None, "2Pac"]
    assert OptionList(seats, seats=seats).find("5") == "Di"


def test_a_number_that_is_also_a_name_is_asked_about():
    options = OptionList(["Ada", "Ben", "3", "9", "pass"], seats=["Ada", "Ben", "3", "9"])
    with pytest.raises(Refused, match="Type 4 for them, or Ben for number 3"):
        options.find("3")
    assert options.find("9") == "9"
