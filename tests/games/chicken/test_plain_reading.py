"""The Night against a separate, plain reading of the rules."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from lanfox.games.chicken import events
from lanfox.games.chicken.roles import SPECIAL_ROLES
from tests.games.chicken import plain_night
from tests.games.chicken.farm import FixedLuck, nights, play, role_named, sealed
from tests.games.chicken.plain_night import NOBODY, Choices, Memory
from tests.luck import SeededLuck

SPECIALS = [role.value.title() for role in SPECIAL_ROLES]


def plain_card(seat):
    return role_named(seat).value.replace("mother", "den mother")


def by_night(witness):
    """Each Night's events, up to the next nightfall."""
    told = []
    for event in witness.events:
        if isinstance(event, events.NightFell):
            told.append([])
        if told:
            told[-1].append(event)
    return told


def compare(story, plan, fresh_appetite=lambda number: False, whole_game=False):
    """Asserts that every Night went as the storyteller has it. Returns a count of what happened."""
    told = {seat: by_night(witness) for seat, witness in story.players.items()}
    memory, happened = Memory(), Counter()
    for fell in story.seen(events.NightFell):
        number, cards = fell.night, {seat: plain_card(seat) for seat in fell.living}

        def heard(kind, number=number):
            return {s: each for s in told for each in told[s][number - 1] if isinstance(each, kind)}

        pointed = {
            s: at for s, at in plan[f"night {number}"].items() if s in cards and at in (*cards, NOBODY)
        }
        seats = {seat: at for seat, at in pointed.items() if at != NOBODY}
        second = plan[f"second {number}"].get("Mother")
        choices = Choices(
            pointed,
            seats.get("Hen"),
            seats.get("Rooster"),
            seats.get("Chick"),
            second if second in cards else None,
        )
        before = Memory() if fresh_appetite(number) else memory

        # Chance is read from the game: which of the tied seats, and whether the Chick was spotted.
        decided = heard(events.PackDecided)
        assert set(decided) == {seat for seat in cards if cards[seat] in plain_night.PACK}
        (victim,) = {each.victim or NOBODY for each in decided.values()}
        assert victim in plain_night.favourites(cards, pointed)
        (dawn,) = set(heard(events.DawnBroke).values())
        out = [
            (loss.seat, {cause.replace("rooster", "chased") for cause in loss.causes}) for loss in dawn.out
        ]
        spotted = any("spotted" in causes for _, causes in out)

        morning = plain_night.morning(cards, choices, before, victim, spotted)
        memory = morning.memory
        assert out == [(seat, morning.out[seat]) for seat in cards if seat in morning.out], (cards, choices)
        assert heard(events.Glanced) == ({"Chick": events.Glanced(*morning.glance)} if morning.glance else {})
        spent = memory.den_mother_has_tried and not before.den_mother_has_tried
        assert list(heard(events.SecondMealSpent)) == ["Mother"] * spent
        if whole_game:
            assert bool(heard(events.RoosterRetired)) == morning.rooster_retires
            happened["retired"] += morning.rooster_retires
        happened.update(["night", *(cause for _, causes in out for cause in causes)])
        happened.update(blocked=victim != NOBODY and victim not in morning.out, spent=spent)
    return happened


def random_plan(seats, count, random):
    plan = {}
    for number in range(1, count + 1):
        options = [*seats, NOBODY, "pass"]
        plan[f"night {number}"] = {seat: random.choice(options) for seat in seats}
        plan[f"second {number}"] = {seat: random.choice([*seats, "pass", "pass"]) for seat in seats}
    return plan


@pytest.mark.parametrize("pair", list(combinations(SPECIALS, 2)), ids=" and ".join)
def test_every_way_that_two_roles_can_meet(pair):
    seats, plan = ["Fox", *pair, "Ada"], {}
    actors = [seat for seat in seats if seat in ("Fox", "Suit", "Cub", "Mother", "Hen", "Rooster", "Chick")]
    for number, picks in enumerate(product([*seats, "pass"], repeat=len(actors)), 1):
        pointers = dict(zip(actors, picks, strict=True))
        plan[f"second {number}"] = {"Mother": pointers.pop("Mother", "pass")}
        plan[f"night {number}"] = pointers
    for spotted in (False, True) if "Chick" in pair else (False,):
        story = play(" ".join(seats), plan, luck=FixedLuck(spotted), script=nights(number))
        happened = compare(story, plan, fresh_appetite=lambda number: True)
        assert happened["night"] == 5 ** len(actors) and bool(happened["spotted"]) == spotted


@pytest.mark.slow
def test_thousands_of_nights_in_whole_games_on_the_open_dealer():
    random, happened = Random(3), Counter()
    while happened["night"] < 2000:
        seats = ["Fox", "Fox2", "Ada", "Ben", "Cy", *random.sample(SPECIALS, random.randint(3, 8))]
        seats += ["Di"] * (sum(role_named(seat).team == "foxes" for seat in seats) * 2 >= len(seats))
        random.shuffle(seats)
        plan = random_plan(seats, 12, random)
        plan |= {f"{kind} {number}": {} for kind in ("night", "second") for number in range(13, 20)}
        happened += compare(
            play(" ".join(seats), plan, luck=SeededLuck(random.random())), plan, whole_game=True
        )
    assert min(happened[each] for each in ("eaten", "spotted", "chased", "blocked", "spent", "retired")) > 50


# A Night's work grows with the square of the table, so most of them are as late in a game.
SEALED = [
    *((f"Fox {a} {b}", 8) for a, b in combinations(["Hen", "Rooster", "Chick", "Egg", "Suit"], 2)),
    *((f"{other} Mother Prize", 12) for other in ["Hen", "Rooster", "Chick", "Egg", "Suit", "Cub"]),
    ("Hen Chick Rooster Mother", 18),
    ("Suit Cub Hen Mother", 12),
    ("Ada Egg Fox Hen", 12),
    ("Fox Rooster Suit Fox2 Cub", 4),
    ("Chick Cub Egg Hen Mother Prize Rooster Suit", 2),
]


def test_the_sealed_cases_come_to_200_nights():
    assert sum(count for _, count in SEALED) >= 200


@pytest.mark.parametrize(("cast", "count"), SEALED)
@pytest.mark.slow
def test_the_sealed_night(cast, count):
    def fresh_appetite(number):
        return number % 3 == 1

    plan = random_plan(cast.split(), count, Random(cast))
    table = sealed(cast, plan, script=nights(count, fresh_appetite))
    assert table.play()
    assert compare(table.story, plan, fresh_appetite)["night"] == count
