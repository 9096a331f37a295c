"""Who wins, and when."""

import pytest

from lanfox.games.chicken import events
from lanfox.games.chicken.rules import STALEMATE, Farm, ending
from tests.games.chicken.farm import all_vote, play, role_named, values_of

PRIZE = "Fox Prize Hen Rooster Ada Ben Cy"


@pytest.mark.parametrize(
    ("living", "clocks", "expected"),
    [
        ("Ada Ben", {}, ("chickens", "no_foxes")),
        ("", {}, ("chickens", "no_foxes")),
        ("Suit", {}, ("chickens", "no_foxes")),
        ("Fox Egg", {}, ("chickens", "egg")),
        ("Cub Egg", {}, ("chickens", "egg")),
        ("Fox Cub Egg", {}, ("foxes", "outnumbered")),
        ("Fox Egg Ada", {}, None),
        ("Cub", {}, ("foxes", "outnumbered")),
        ("Cub Ada Ben", {}, None),
        ("Fox Ada", {}, None),
        ("Fox Mother Ada Ben", {}, None),
        ("Fox Suit Ada", {}, None),
        ("Fox Mother Suit", {}, ("foxes", "outnumbered")),
        ("Fox Ada Ben", {"days_left": 1}, None),
        ("Fox Ada Ben", {"days_left": 0}, ("foxes", "prize")),
        ("Mother Hen", {}, ("draw", "hen")),
        ("Fox Cub Hen", {}, ("foxes", "outnumbered")),
        ("Fox Ada Ben", {"quiet": STALEMATE - 1}, None),
        ("Fox Ada Ben", {"quiet": STALEMATE}, ("draw", "stalemate")),
        # Where two endings meet, the earlier one holds.
        ("Ada", {"days_left": 0}, ("chickens", "no_foxes")),
        ("Fox Egg", {"days_left": 0}, ("chickens", "egg")),
        ("Fox Cub Ada", {"days_left": 0}, ("foxes", "outnumbered")),
        ("Fox Hen", {"days_left": 0}, ("foxes", "prize")),
        ("Fox Ada Ben", {"days_left": 0, "quiet": STALEMATE}, ("foxes", "prize")),
    ],
)
def test_the_endings_count_teams_and_come_in_order(living, clocks, expected):
    seats = tuple(living.split())
    assert ending(Farm(seats, tuple(values_of(seats).values()), **clocks)) == expected


def test_the_whole_team_wins_and_every_card_is_shown():
    cast = "Fox Cub Suit Ada Ben Cy"
    plan = {"night 1": {"Fox": "Ada"}, "vote 1": all_vote(cast, "Fox"), "vote 2": all_vote(cast, "Cub")}
    story = play(cast, plan)
    assert story.winners == {"Suit", "Ada", "Ben", "Cy"}
    cards = {seat: role_named(seat) for seat in cast.split()}
    assert story.seen(events.GameEnded, "Ada") == [events.GameEnded("chickens", "no_foxes", cards)]


def test_the_foxes_win_at_dawn_and_the_suit_loses():
    story = play("Fox Mother Suit Ada Ben", {"night 1": {"Fox": "Ada"}, "second 1": {"Mother": "Ben"}})
    assert (story.ending, story.winners) == (("foxes", "outnumbered"), {"Fox", "Mother"})
    assert not story.seen(events.DayBegan)


@pytest.mark.parametrize(
    ("last", "result", "winners"), [("Egg", ("chickens", "egg"), 4), ("Hen", ("draw", "hen"), 0)]
)
def test_one_fox_with_the_egg_or_the_hen(last, result, winners):
    plan = {f"night {number}": {"Fox": seat} for number, seat in enumerate(["Ada", "Ben", "Cy"], 1)}
    story = play(f"Fox {last} Ada Ben Cy", plan)
    assert (story.ending, len(story.winners)) == (result, winners)


def test_the_chickens_win_if_the_last_two_take_each_other_out():
    plan = {f"night {number}": {"Fox": seat} for number, seat in enumerate(["Ada", "Ben", "Cy"], 1)}
    story = play("Fox Rooster Ada Ben Cy", plan | {"night 4": {"Fox": "Rooster", "Rooster": "Fox"}})
    assert (story.ending, story.winners) == (("chickens", "no_foxes"), {"Rooster", "Ada", "Ben", "Cy"})


def test_the_rooster_retires_before_the_teams_are_counted():
    story = play(
        "Fox Fox2 Rooster Ada Ben Cy", {"night 1": {"Rooster": "Ada"}, "night 2": {"Rooster": "Ben"}}
    )
    assert (story.ending, len(story.seen(events.DayBegan))) == (("foxes", "outnumbered"), 1)


@pytest.mark.parametrize(
    ("plan", "phases"),
    [({}, 10), ({"night 3": {"Fox": "Ada"}}, 15), ({"vote 1": all_vote(PRIZE, "Ada")}, 12)],
)
def test_five_quiet_nights_and_days_in_a_row_are_a_draw(plan, phases):
    story = play(PRIZE, plan)
    assert (story.ending, story.winners) == (("draw", "stalemate"), set())
    assert len(story.seen(events.DawnBroke | events.VotesRevealed)) == phases


@pytest.mark.parametrize("night", [{"Fox": "Prize"}, {"Fox": "Prize", "Rooster": "Prize"}])
def test_an_eaten_prize_chicken_leaves_two_days(night):
    story = play(PRIZE, {"night 2": night})
    assert [day.days_left for day in story.seen(events.DayBegan)] == [None, 2, 1]
    assert (story.ending, len(story.seen(events.NightFell))) == (("foxes", "prize"), 3)


def test_the_den_mother_can_start_the_prize_chickens_days():
    assert play("Mother Prize Ada Ben Cy", {"second 1": {"Mother": "Prize"}}).ending == ("foxes", "prize")


def test_the_last_vote_of_those_days_can_still_win():
    story = play(PRIZE, {"night 1": {"Fox": "Prize"}, "vote 2": all_vote(PRIZE, "Fox")})
    assert story.ending == ("chickens", "no_foxes")


@pytest.mark.parametrize(
    "plan",
    [
        {"night 1": {"Fox": "Prize", "Hen": "Prize"}},
        {"night 1": {"Fox": "Ada", "Rooster": "Prize"}},
        {"vote 1": all_vote(PRIZE, "Prize")},
    ],
)
def test_a_prize_chicken_that_is_saved_or_chased_starts_no_count(plan):
    assert {day.days_left for day in play(PRIZE, plan).seen(events.DayBegan)} == {None}
