"""Among people the bots leave the lead to them, and a bot can stand in for one who has stepped out."""

from collections import Counter
from random import Random

import pytest

from lanfox.actions import PointAt
from lanfox.events import Pointed, PointedInDen, Said
from lanfox.games.chicken import CHICKEN, events
from lanfox.games.chicken.bots.hearing import understand
from lanfox.games.chicken.roles import Role
from tests.games.chicken.flock import (
    CAST,
    DAY,
    FIRST_DAY,
    NIGHT,
    Ally,
    Dice,
    Pleader,
    Silent,
    bots_after,
    chased,
    choices,
    first_day,
    party,
    pointing,
    prompt,
    talks,
)

PEOPLE = ["Hen", "Ben"]
THIRD_DAY = events.DayBegan(3, CAST, 4, None)


def pointers(seat, *told, **table):
    """Over a hundred dice, where it points on its second turn."""
    tally = Counter()
    for bot in bots_after(seat, *told, count=100, **{"people": PEOPLE, **table}):
        actions = [*bot.chatter(prompt("day")), *bot.chatter(prompt("day"))]
        tally[[None, *(action.at for action in actions if isinstance(action, PointAt))][-1]] += 1
    return tally


@pytest.mark.parametrize(("people", "size", "games"), [(1, 7, 20), (3, 7, 20), (4, 12, 10), (3, 20, 2)])
def test_with_no_lead_the_first_day_puts_nobody_out_and_the_game_still_ends(people, size, games):
    for story in (party(size, seed, people, Silent) for seed in range(games)):
        assert first_day(story)[0] <= 1 and not story.seen(events.VotesRevealed)[0].chased
        assert story.ending[1] != "stalemate"


def test_one_persons_pointer_puts_nobody_out_on_the_first_day_unless_they_type_it_too():
    assert not any(first_day(party(7, seed, 1, Dice))[2] for seed in range(30))
    assert sum(first_day(party(7, seed, 1, Pleader))[2] for seed in range(30)) >= 15


@pytest.mark.parametrize(("size", "games"), [(7, 10), (12, 6), (20, 2)])
def test_people_who_agree_get_their_votes(size, games):
    assert all(first_day(party(size, seed, 3, Ally))[2] for seed in range(games))


def test_without_a_reason_a_bot_mostly_doesnt_point_and_on_the_first_day_never_at_a_person():
    tally = pointers("Ada", *FIRST_DAY)
    assert 60 < tally[None] < 90 and set(tally) == {None, *CAST} - {"Ada", *PEOPLE}


def test_a_crowd_of_bots_moves_it_only_once_the_people_have_let_a_day_pass():
    crowd = pointing("Rooster", "Fox", "Mother", "Chick")
    spoke = (*FIRST_DAY, Pointed("Ben", "Fox"), NIGHT, DAY)
    assert not pointers("Ada", *FIRST_DAY, *crowd)["Rooster"]
    assert not pointers("Ada", *spoke, *crowd)["Rooster"]
    assert pointers("Ada", *spoke, THIRD_DAY, *crowd) == {"Rooster": 100}
    gone = [events.CardShown(seat, Role.CHICKEN) for seat in PEOPLE]
    assert pointers("Ada", *FIRST_DAY, *gone, *crowd) == {"Rooster": 100}


def test_one_person_moves_a_few_bots_on_the_first_day_and_most_later_and_two_move_all():
    assert 10 < pointers("Ada", *FIRST_DAY, Pointed("Ben", "Hen"))["Hen"] < 35
    assert 70 < pointers("Ada", NIGHT, DAY, Pointed("Ben", "Hen"))["Hen"] < 95
    assert pointers("Ada", *FIRST_DAY, *pointing("Fox", *PEOPLE)) == {"Fox": 100}
    assert pointers("Ada", *FIRST_DAY, Said("Ben", "vote fox"), Said("Hen", "It's Fox")) == {"Fox": 100}


@pytest.mark.parametrize("seat", ["Ada", "Fox"])
def test_a_bot_keeps_its_hunch_all_day_also_when_a_person_joins_it(seat):
    kept = 0
    for bot in bots_after(seat, *FIRST_DAY, people=PEOPLE, count=60):
        for move in [action for action in bot.chatter(prompt("day")) if isinstance(action, PointAt)]:
            for event in pointing(move.at, seat, "Ben"):
                bot.see(event)
            kept += 1
            assert bot.choose(prompt("vote")) == move.at
    assert kept > 5


def test_a_bot_puts_its_pointer_down_when_the_people_do():
    for bot in bots_after("Ada", *FIRST_DAY, *pointing("Hen", "Ben", "Fox"), people=[*PEOPLE, "Fox"]):
        assert PointAt("Hen") in bot.chatter(prompt("day"))
        for event in pointing(None, "Ben", "Fox"):
            bot.see(event)
        (move,) = [action for action in bot.chatter(prompt("day")) if isinstance(action, PointAt)]
        assert move.at != "Hen"


def test_evidence_needs_no_lead_and_nor_does_being_the_last_whom_nothing_clears():
    assert pointers("Ada", *FIRST_DAY, Said("Chick", "I peeked: Mother is guilty")) == {"Mother": 100}
    cleared = [seat for seat in CAST if seat != "Suit"]
    told = (DAY, *pointing("Fox2", *cleared), *chased("Fox2", *cleared), THIRD_DAY)
    assert pointers("Ada", *told) == {"Suit": 100}


@pytest.mark.parametrize("seat", ["Fox", "Suit"])
@pytest.mark.parametrize(
    "lead", [[], [Pointed("Ben", "Rooster")], pointing("Mother", *PEOPLE), pointing("Chick", *PEOPLE)]
)
def test_whether_a_bot_points_doesnt_show_its_card(seat, lead):
    assert abs(pointers(seat, *FIRST_DAY, *lead)[None] - pointers("Ada", *FIRST_DAY, *lead)[None]) <= 15


class StepsOut(Dice):
    """Once it has pointed, a new bot is given all that this seat was told, and plays on."""

    def __init__(self, seat, settings, random):
        super().__init__(seat, settings, random)
        self.told, self.bot = [], None

    def see(self, event):
        self.told.append(event)
        (self.bot or super()).see(event)

    def chatter(self, prompt):
        if not self.bot and Pointed(self.seat, self.pick) in self.told:
            self.bot = CHICKEN.bot(self.seat, {}, Random(self.random.random()))
            for event in self.told:
                self.bot.see(event)
        return (self.bot or super()).chatter(prompt)

    def choose(self, prompt):
        return (self.bot or super()).choose(prompt)


@pytest.mark.parametrize("people", [1, 3])
def test_stand_ins_finish_the_game_and_never_point_in_a_persons_name(people):
    for story in (party(10, seed, people, StepsOut, roles="all", talk="typed") for seed in range(8)):
        bots = story.players["Ada"].events[0].bots
        pointed = Counter(each.seat for each in story.seen(Pointed) if each.seat not in bots)
        assert set(pointed.values()) <= {1} and story.ending[1] != "stalemate"
        assert not story.seen(events.CubNamed)


def test_a_stand_in_votes_as_the_person_pointed_and_starts_nothing():
    told = (*FIRST_DAY, Said("Ada", "Ada, who?"), Pointed("Ada", "Hen"), *pointing("Fox", "Ben", "Chick"))
    people = ["Ada", "Ben", "Chick"]
    assert choices("Ada", "vote", *told, people=people) == {"Hen"}
    assert choices("Ada", "vote", *told, Pointed("Ada", None), people=people) == {"Fox"}
    assert not any(bot.chatter(prompt("day")) for bot in bots_after("Ada", *told, people=people))


def test_a_stand_in_keeps_to_the_lie_that_the_person_told():
    told = (DAY, Said("Fox", "I'm the Rooster"), Said("Ben", "Fox, what is your card?"))
    said = talks("Fox", *told, people=["Fox", "Ben"])
    assert {understand(" ".join(lines), CAST).claim for lines in said} == {Role.ROOSTER}


def test_a_stand_in_tells_neither_the_card_nor_what_it_saw():
    asked = [Said("Ben", "Chick, what is your card?"), *pointing("Chick", "Ben", "Ada", "Fox", "Hen")]
    for told in ([], asked):
        for lines in talks("Chick", NIGHT, events.Glanced("Fox", True), DAY, *told, people=["Chick", "Ben"]):
            assert understand(" ".join(lines), CAST).claim is None and "peek" not in " ".join(lines)


def test_at_night_a_stand_in_keeps_the_persons_pick_unless_another_person_has_one():
    told, people = (NIGHT, PointedInDen("Fox", "Ada")), ["Fox", "Mother"]
    for bot in bots_after("Fox", *told, people=people):
        assert not bot.chatter(prompt("night"))
    assert choices("Fox", "night", *told, PointedInDen("Mother", "Ben"), people=people) == {"Ben"}
