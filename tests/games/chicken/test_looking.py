"""Whoever speaks last in an opening can read it, and leave. They are held to the worst that it could say."""

import pytest

from lanfox.games.chicken import events
from lanfox.log.records import Message, Signed
from tests.games.chicken.farm import all_vote, sealed
from tests.sealed.cheats import (
    Cheat,
    doing,
    false_share,
    look_and_leave,
    other_reveal,
    second_message,
    withhold,
)

CAST = "Fox Prize Ada Ben Cy Di"
EATEN = {"night 1": {"Fox": "Prize"}}


def at_night(table, seat, what="share", skip=0):
    """For `when`. With a Rooster, a Night's first shares open his chase, and its second the dawn."""
    step = doing(what, skip)
    return lambda turn: bool(table.story.seen(events.NightFell, seat)) and step(turn)


def first_day(table):
    assert table.play(until=lambda: table.story.seen(events.DayBegan))
    return table.story.seen(events.DayBegan)[0]


def test_a_prize_chicken_who_reads_that_she_is_eaten_and_leaves_still_starts_the_count():
    table = sealed(CAST, EATEN, apart=["Prize"])
    look_and_leave(table, "Prize", at_night(table, "Prize"))
    assert table.story.seen(events.DawnBroke, "Prize")[0].out == (events.Loss("Prize", ("eaten",)),)
    assert not table.story.seen(events.DawnBroke)
    assert table.play()
    assert (table.story.ending, table.outcome().winners) == (("foxes", "prize"), ("Fox",))


def test_so_does_one_who_falls_silent_there():
    table = sealed(CAST, EATEN, apart=["Prize"])
    withhold(table, "Prize", at_night(table, "Prize"))
    table.drop("Prize")
    assert first_day(table).days_left == 2


def test_so_does_one_who_sends_a_false_share():
    table = sealed(CAST, EATEN, apart=["Prize"])
    Cheat(table.laptop("Prize").node, "Prize", at_night(table, "Prize"), false_share)
    assert first_day(table).days_left == 2


def test_so_does_one_who_fouls_the_confirmation_which_a_friend_could_swap_in_afterwards():
    table = sealed(CAST, EATEN, apart=["Prize"])
    Cheat(table.laptop("Prize").node, "Prize", at_night(table, "Prize", "confirm"), lambda turn, voice: b"?")
    assert first_day(table).days_left == 2


def test_so_does_one_who_looks_and_then_signs_an_old_step_twice():
    table = sealed(CAST, EATEN, apart=["Prize"])
    withhold(table, "Prize", at_night(table, "Prize"))
    prize = table.laptop("Prize")
    first = next(i.statement for i in prize.items() if isinstance(i, Signed) and type(i.statement) is Message)
    table.post(prize, second_message(prize.node, first, b""))
    assert first_day(table).days_left == 2


def test_so_does_one_whose_friend_spoils_the_dawn_for_her():
    table = sealed(CAST, EATEN, apart=["Prize", "Ada"])
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    table.play(until=lambda: table.story.seen(events.NightFell)[1:])
    table.leave("Prize")
    assert first_day(table).days_left == 2


def test_so_does_a_bot_whose_laptop_reads_the_dawn():
    table = sealed(f"{CAST} Eve", EATEN, apart=["Ada"], run_by={"Prize": "Ada"})
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    assert first_day(table).days_left == 2


@pytest.mark.parametrize("step", ["blind", "confirm"])
def test_one_who_leaves_before_anything_can_be_read_starts_no_count(step):
    table = sealed(CAST, EATEN, apart=["Prize"])
    look_and_leave(table, "Prize", at_night(table, "Prize", step))
    assert first_day(table).days_left is None


def test_once_the_dawn_has_been_made_a_leaver_is_held_to_nothing():
    table = sealed(f"{CAST} Eve", apart=["Prize", "Ada"])
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    first_day(table)
    table.leave("Prize")
    assert table.play()
    assert table.story.ending == ("draw", "stalemate")


ROOSTERS = "Fox Rooster Ada Ben Cy Di Eve"


def test_a_chicken_who_reads_that_it_is_chased_and_leaves_is_still_the_roosters_mistake():
    table = sealed(ROOSTERS, {"night 1": {"Rooster": "Ada"}, "night 2": {"Rooster": "Ben"}}, apart=["Ada"])
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    assert table.play()
    assert table.story.seen(events.RoosterRetired) == [events.RoosterRetired("Rooster")]


def test_so_is_one_who_leaves_between_the_chase_and_the_dawn():
    table = sealed(ROOSTERS, {"night 1": {"Rooster": "Ada"}, "night 2": {"Rooster": "Ben"}}, apart=["Ada"])
    look_and_leave(table, "Ada", at_night(table, "Ada", "confirm", skip=1))
    assert table.play()
    assert table.story.seen(events.RoosterRetired) == [events.RoosterRetired("Rooster")]


def test_a_laptop_of_chickens_that_leaves_there_is_one_mistake_and_no_more():
    table = sealed(f"{ROOSTERS} Flo", apart=["Ada"], run_by={"Ben": "Ada", "Cy": "Ada"})
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    assert "Rooster" in first_day(table).living


def test_a_rooster_who_reads_that_he_is_eaten_cannot_take_his_chase_back():
    table = sealed(ROOSTERS, {"night 1": {"Rooster": "Ada", "Fox": "Rooster"}}, apart=["Rooster"])
    look_and_leave(table, "Rooster", at_night(table, "Rooster", skip=1))
    assert "Rooster" in [loss.seat for loss in table.story.seen(events.DawnBroke, "Rooster")[0].out]
    first_day(table)
    assert table.story.dawn() == {"Ada": "rooster"}


def test_a_rooster_gets_no_second_chase_from_a_night_that_starts_again():
    table = sealed(ROOSTERS, {"night 1": {"Rooster": "Ada"}}, apart=["Rooster", "Cy"])
    look_and_leave(table, "Cy", at_night(table, "Cy", skip=1))
    table.laptop("Rooster").run.dealer.memory.pointers["Rooster", "night 1"] = "Ben"
    first_day(table)
    assert table.story.dawn() == {"Ada": "rooster"}


THINNED = {"night 1": {"Fox": "Ben"}, "vote 1": all_vote("Fox Hen Ada Cy Di", "Cy")}  # and Di on Night 2


def last_three(plan, when):
    """Ada looks and leaves, when only the Fox and the Hen are left besides."""
    table = sealed("Fox Ada Ben Cy Di Hen", THINNED | {"night 2": {"Fox": "Di"}} | plan, apart=["Ada"])
    table.play(until=lambda: table.story.seen(events.DayBegan, "Ada")[1:])
    look_and_leave(table, "Ada", when)
    assert table.play()
    return table


def test_a_chicken_who_reads_that_the_hen_is_eaten_cannot_leave_for_a_draw():
    table = last_three({"night 3": {"Fox": "Hen"}}, doing("share"))
    assert (table.story.ending, table.outcome().winners) == (("foxes", "missing"), ("Fox",))


def test_nor_can_one_who_reads_that_its_own_vote_chases_her_out():
    table = last_three({"vote 2": {"Fox": "Hen", "Ada": "Hen"}}, doing("reveal"))
    assert table.story.ending == ("foxes", "missing")


def test_one_who_leaves_without_looking_still_leaves_a_draw():
    assert last_three({}, doing("talk")).story.ending == ("draw", "hen")


EVERY_ROLE = "Fox Mother Cub Suit Egg Chick Hen Prize Rooster Ada Ben"


@pytest.mark.parametrize("seat", EVERY_ROLE.split()[:-1])
@pytest.mark.slow
def test_no_role_that_reads_its_fate_at_dawn_and_leaves_does_better_than_by_staying(seat):
    """The pack goes for that seat, and so does the Rooster, who himself goes for a Chicken."""
    pointers = dict.fromkeys(["Fox", "Mother", "Cub", "Suit"], seat)
    plan = {"night 1": pointers | {"Rooster": "Ada" if seat == "Rooster" else seat}}

    def daybreak(cheating):
        table = sealed(EVERY_ROLE, plan, apart=[seat] * cheating)
        if cheating:  # the first shares count the pack's ballots, and the second open the chase
            look_and_leave(table, seat, at_night(table, seat, skip=2))
            assert table.story.seen(events.DawnBroke, seat) and not table.story.seen(events.DawnBroke)
        return first_day(table)

    assert daybreak(cheating=True) == daybreak(cheating=False)


def test_a_second_leaver_at_one_nights_chase_is_no_second_mistake():
    table = sealed(f"{ROOSTERS} Flo", apart=["Ada", "Ben"])
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    table.play(until=lambda: table.story.seen(events.NightFell, "Ben")[1:])
    look_and_leave(table, "Ben", at_night(table, "Ben"))
    assert "Rooster" in first_day(table).living


def test_a_vote_is_lost_with_its_laptop_if_a_bot_there_fouls_the_reveal():
    table = sealed(f"{CAST} Eve", {"vote 1": {"Ada": "Fox"}}, apart=["Ada"], run_by={"Ben": "Ada"})
    Cheat(table.laptop("Ada").node, "Ben", doing("reveal"), other_reveal)
    table.play(until=lambda: table.story.seen(events.VotesRevealed))
    assert table.story.seen(events.VotesRevealed)[0].votes["Ada"] is None


def test_a_chicken_who_reads_that_it_is_chased_cannot_leave_before_dawn_for_a_draw():
    """It would be the Rooster's second mistake, and he would be out before the Hen is eaten."""
    plan = {"night 1": {"Rooster": "Ben", "Fox": "Cy"}, "night 2": {"Rooster": "Ada", "Fox": "Hen"}}
    table = sealed("Fox Rooster Ada Ben Cy Hen", plan, apart=["Ada"])
    table.play(until=lambda: table.story.seen(events.NightFell, "Ada")[1:])
    look_and_leave(table, "Ada", doing("confirm", skip=1))
    assert table.play()
    assert table.story.ending == ("foxes", "missing")


def test_a_chicken_who_reads_that_the_egg_is_chased_out_cannot_leave_for_a_win():
    plan = THINNED | {"night 2": {"Fox": "Di"}, "vote 2": {"Fox": "Egg", "Ada": "Egg"}}
    table = sealed("Fox Ada Ben Cy Di Egg", plan, apart=["Ada"])
    table.play(until=lambda: table.story.seen(events.DayBegan, "Ada")[1:])
    look_and_leave(table, "Ada", doing("reveal"))
    assert table.play()
    assert (table.story.ending, table.outcome().winners) == (("foxes", "missing"), ("Fox",))


@pytest.mark.parametrize("step", ["confirm", "share"])
def test_a_fox_who_is_chased_cannot_leave_to_lift_the_hens_protection(step):
    plan = {"night 1": {"Hen": "Fox", "Rooster": "Fox", "Fox": "Prize", "Fox2": "Prize"}}
    table = sealed("Fox Fox2 Hen Rooster Prize Ada Ben", plan, apart=["Fox"])
    table.play(until=lambda: table.story.seen(events.NightFell, "Fox"))
    table.play(until=lambda: table.laptop("Fox").run.turn.doing == "blind")
    look_and_leave(table, "Fox", doing(step, skip=1))
    assert (first_day(table).days_left, table.story.dawn()) == (None, {})


@pytest.mark.parametrize("seed", range(6))
def test_a_chicken_who_is_eaten_cannot_leave_to_draw_the_chicks_lot_again(seed):
    plan = {"night 1": {"Fox": "Ada", "Chick": "Ben"}}
    table = sealed("Fox Chick Ada Ben Cy Di", plan, apart=["Ada"], seed=seed)
    look_and_leave(table, "Ada", at_night(table, "Ada"))
    first_day(table)
    assert table.story.dawn() == {"Chick": "spotted"}


def test_a_missed_vote_costs_nothing_in_the_next_night():
    table = sealed("Fox Fox2 Ada Ben Cy Di", {"night 2": {"Fox2": "Ada"}}, apart=["Fox"])
    table.play(until=lambda: table.story.seen(events.VoteCalled, "Fox"))
    look_and_leave(table, "Fox", doing("reveal"))
    table.play(until=lambda: table.story.seen(events.DawnBroke)[1:])
    assert table.story.dawn(2) == {"Ada": "eaten"}


def test_the_last_fox_is_still_chased_though_the_rooster_goes_missing_at_dawn():
    plan = {
        "night 1": {"Fox": "Ada"},
        "vote 1": all_vote("Fox Rooster Hen", "Ben"),
        "night 2": {"Rooster": "Fox"},
    }
    table = sealed("Fox Rooster Ada Ben Hen", plan, apart=["Rooster"])
    table.play(until=lambda: table.story.seen(events.NightFell, "Rooster")[1:])
    look_and_leave(table, "Rooster", doing("share", skip=1))
    assert table.play()
    assert table.story.ending == ("chickens", "no_foxes")
