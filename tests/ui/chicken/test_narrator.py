from typing import get_args

from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.ui.games.chicken import story
from lanfox.ui.games.chicken.farm import FATES
from lanfox.ui.games.chicken.narrator import ChickenNarrator
from tests.ui.chicken.farmyard import TEN, day, deal, night


def narrator_after(started, *told):
    narrator = ChickenNarrator(started)
    for event in told:
        narrator.tell(event)
    return narrator


def test_every_ending_and_every_cause_has_words():
    assert set(story.WHY) == set(get_args(events.Why))
    assert set(story.VERDICTS) == set(get_args(events.Verdict))
    assert set(story.LOSSES) == set(FATES) == set(get_args(events.Cause))


def test_no_nightfall_is_told_twice_before_all_have_been():
    narrator = narrator_after(*deal())
    told = {narrator.tell(events.NightFell(n, TEN))[0].split(". ", 1)[1] for n in range(len(story.NIGHTFALL))}
    assert len(told) == len(story.NIGHTFALL)


def test_dawn_tells_each_cause_and_a_name_is_never_a_template():
    narrator = narrator_after(*deal(seats=(*TEN[:9], "{seat}")))
    _, first, second = narrator.tell(events.DawnBroke(1, (events.Loss("{seat}", ("eaten", "rooster")),)))
    assert "{seat}" in first and "eaten" in first and "{seat}" in second and "Rooster" in second


def test_several_leavers_are_not_matched_with_their_cards():
    narrator = narrator_after(*deal())
    told = narrator.tell(events.LeaversShown(("Ben", "Cy"), (Role.FOX, Role.EGG)))
    assert told == ["Ben and Cy had a Fox and the Egg, but nobody knows who had which."]


def test_a_night_or_a_day_that_a_departure_cut_short_does_not_begin_twice():
    narrator = narrator_after(*deal(), *night())
    assert narrator.tell(night(TEN[:9])[0]) == ["Night 1 goes on with those who are left."]
    assert narrator.tell(day(TEN[:9])[0])[0].startswith("Day 1. ")
    assert narrator.tell(day(TEN[:8])[0]) == ["Day 1 goes on. Now 4 votes will put a player out."]
    assert narrator.tell(day(TEN[:2])[0]) == ["Day 1 goes on. Now 1 vote will put a player out."]
