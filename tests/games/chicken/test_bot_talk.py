"""What the bots say is true of the game, answers people, doesn't repeat, and gives no card away."""

import re
from collections import Counter

import pytest

from lanfox.events import Pointed, Said
from lanfox.games.chicken import events
from lanfox.games.chicken.bots.evidence import WEIGHTS
from lanfox.games.chicken.bots.hearing import understand
from lanfox.games.chicken.bots.phrasebook import LINES, lines_in
from lanfox.games.chicken.bots.voice import CHANT, MAX_ANSWERS, MAX_REMARKS
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import count_foxes
from lanfox.text import MAX_LINE, MAX_NAME
from tests.games.chicken.flock import (
    CAST,
    DAY,
    FIRST_DAY,
    KINDS,
    PACK,
    bot_game,
    bots_after,
    chased,
    kinds,
    pointing,
    prompt,
    talks,
)

CLAIMS = ("claim", "counterclaim", "report", "all clear")


@pytest.fixture(scope="module")
def games():
    tables = [(20, "all"), (14, "basic"), (14, "farmyard"), (12, "basic"), (12, "all")]
    return [bot_game(size, seed, roles=roles) for seed, (size, roles) in enumerate(tables)]


def first_kinds(seat, *told, **table):
    return {kinds(*said)[0] if said else None for said in talks(seat, *told, **table)}


def test_every_line_fits_is_told_from_the_others_and_claims_only_what_it_means_to():
    assert set(WEIGHTS) <= set(LINES)
    longest_words = max(map(len, LINES["word 1"])) + max(map(len, LINES["word 2"])) + 2
    for line, kind in KINDS.items():
        text = line.format(who="W" * MAX_NAME, other="O" * MAX_NAME, card=Role.HEN.label, count=2)
        assert len(text) + longest_words <= MAX_LINE and lines_in(text) == (line,)
        meaning = understand(text, ("W" * MAX_NAME,))
        assert bool(meaning.claim) == (kind in CLAIMS), line
        if kind in CLAIMS:
            assert [guilty for _, guilty in meaning.verdicts] == {"report": [True], "all clear": [False]}.get(
                kind, []
            )
        if kind.startswith("word"):
            assert count_foxes(text) == int(kind[-1])


@pytest.mark.parametrize(
    ("text", "verdicts", "claim", "question"),
    [
        ("ADA 2 is sus", {"Ada 2": True}, None, None),
        ("i dont trust ada but Ben is fine", {"Ada": True, "Ben": False}, None, None),
        ("ben is innocent, vote ada", {"Ada": True, "Ben": False}, None, None),
        ("vote out Ben", {"Ben": True}, None, None),
        ("chase Ben out", {"Ben": True}, None, None),
        ("Ben is with the Foxes, Ada is not in the pack", {"Ben": True, "Ada": False}, None, None),
        ("I glanced: Ben is in the den", {"Ben": True}, Role.CHICK, None),
        ("Ben isn’t a fox", {"Ben": False}, None, None),
        ("Canada has a fox on a bench", {}, None, None),
        ("小明是fox", {"小明": True}, None, None),
        ("(.*) is lying", {"(.*)": True}, None, None),
        ("Ben, who is the fox?", {}, None, "who"),
        ("Ada what's your card", {}, None, "card"),
        ("I’m just the Prize Chicken", {}, Role.PRIZE, None),
        ("I'm a chicken", {}, None, None),
        ("I'm not the Hen", {}, None, None),
    ],
)
def test_what_a_bot_makes_of_a_line(text, verdicts, claim, question):
    meaning = understand(text, ("Ada", "Ada 2", "Ben", "小明", "(.*)"))
    assert (dict(meaning.verdicts), meaning.claim, meaning.question) == (verdicts, claim, question)


def names_in(line, text):
    pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+)", re.escape(line))
    once_each = re.sub(r"(\(\?P<other>.*)\(\?P<other>", r"\1(?:", pattern)
    return re.search(once_each, text).groupdict()


def is_true(kind, who, other, past):
    """Worked out afresh from the events."""
    foxes = {e.seat: e.role.team == "foxes" for e in past if isinstance(e, events.CardShown)}
    ballots = [e for e in past if isinstance(e, events.VotesRevealed)]
    voted = any(ballot.votes.get(who) == other for ballot in ballots)
    was_voted = any(ballot.votes.get(other) == who for ballot in ballots)
    pointers = {(e.seat, e.at) for e in past if isinstance(e, Pointed)}
    was_eaten = any(
        loss.seat == other and "eaten" in loss.causes
        for e in past
        if isinstance(e, events.DawnBroke)
        for loss in e.out
    )
    firsts = {}
    for place, event in enumerate(past):
        if isinstance(event, events.DayBegan):
            day = place
        elif isinstance(event, Pointed) and event.at == other:
            firsts.setdefault(day, event.seat)
    return {
        "got off": sum(at == who for _, at in pointers) >= 2 and any(b.chased == other for b in ballots),
        "voted against a chicken": voted and foxes.get(other) is False,
        "led against a chicken": who in firsts.values() and foxes.get(other) is False,
        "spared a fox": foxes.get(other) and any(b.chased == other != b.votes.get(who) for b in ballots),
        "victim voted": was_voted and was_eaten,
        "victim pointed": (other, who) in pointers and was_eaten,
        "pointed at a chicken": (who, other) in pointers and foxes.get(other) is False,
    }[kind]


def test_the_reasons_that_they_give_are_true(games):
    checked = Counter()
    for story in games:
        past = story.players["Ada"].events
        for place, event in enumerate(past):
            for line in lines_in(event.text) if isinstance(event, Said) else ():
                if 0 < WEIGHTS.get(kind := KINDS[line], 0) < 1:
                    assert is_true(kind, **names_in(line, event.text), past=past[:place]), event.text
                    checked[kind] += 1
    assert len(checked) >= 3 and checked.total() >= 20


def test_a_table_doesnt_repeat_itself_or_flood(games):
    for story in games:
        said = [each.text for each in story.seen(Said) if each.text != CHANT]
        days = story.seen(events.DayBegan)
        assert len(set(said)) > 0.8 * len(said)
        assert not any(text in said[max(0, place - 5) : place] for place, text in enumerate(said))
        assert 3 * len(days) < len(said) < 2 * sum(len(day.living) for day in days)


def test_in_a_long_day_a_bot_says_a_few_things_and_asks_a_silent_person():
    cast = ("Fox", "Ada", "Ben", "Cy", "Di")
    days = list(talks("Ada", events.DayBegan(1, cast, 3, None), turns=30, cast=cast, people=["Ben"]))
    assert {"waiting", "nudge"} <= {kind for said in days for kind in kinds(*said)}
    assert max(map(len, talks("Ada", DAY, turns=60, people=CAST[:4]))) == MAX_REMARKS


def test_a_bot_that_doesnt_point_says_why():
    assert "doubt" in first_kinds("Ada", *FIRST_DAY, Pointed("Ben", "Fox"), people=["Ben"])
    assert "no suspect" in first_kinds("Ada", *FIRST_DAY, Said("Ben", "Ada, who?"), people=["Ben"])


def test_the_lines_keep_to_the_words_that_players_know():
    unknown = re.compile(r"\b(pack|den|glanc\w+|chas\w+|abstain\w*|seat|flock|perch)\b", re.IGNORECASE)
    assert not [line for line in KINDS if unknown.search(line)]


def test_a_person_who_has_typed_a_suspect_is_not_asked_for_one():
    cast = ("Fox", "Ada", "Ben", "Cy", "Di")
    told = events.DayBegan(1, cast, 3, None), Said("Ben", "vote Cy")
    assert not any(
        "nudge" in kinds(*said) for said in talks("Ada", *told, turns=30, cast=cast, people=["Ben"])
    )


def test_a_question_to_nobody_is_sure_of_an_answer_from_the_next_living_bot():
    told = (DAY, *chased("Fox"), Said("Ben", "who do you suspect?"))
    assert first_kinds("Mother", *told, people=["Ben"]) == {"only a hunch"}
    assert first_kinds("Ada", *told, people=["Ben"]) > {"only a hunch"}


@pytest.mark.parametrize("seat", ["Cub", "Ada", "Fox"])
@pytest.mark.parametrize(("people", "chants"), [(CAST[1:3], 1), (CAST[1:4], 0)])
def test_every_bot_says_the_cubs_word_within_two_turns_until_the_cub_is_named(seat, people, chants):
    cast = (*CAST, "Cub")
    day = events.DayBegan(1, cast, 5, None)
    days = list(talks(seat, day, turns=2, cast=cast, people=people))
    assert min(count_foxes(" ".join(said)) for said in days) == 3
    assert {said.count(CHANT) for said in days} == {chants}
    assert not any(
        count_foxes(" ".join(said)) for said in talks(seat, events.CubNamed("Ben"), day, cast=cast)
    )


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("ada, why?", {"only a hunch"}),
        ("Ada, you're lying", {"denial", "retort"}),
        ("I trust Ada", {"thanks"}),
        ("what are you, Ada?", {"coy"}),
        ("Ada, what about Rooster?", {"no opinion", "only a hunch"}),
    ],
)
def test_a_bot_answers_a_person_who_names_it_and_not_another_bot(text, answers):
    assert first_kinds("Ada", DAY, Said("Ben", text), people=["Ben"]) <= answers
    assert not first_kinds("Ada", DAY, Said("Ben", text)) & answers


def test_a_bot_that_is_asked_why_gives_its_reason():
    told = (DAY, Pointed("Rooster", "Cy"), *chased("Cy", "Rooster"), events.DayBegan(3, CAST, 4, None))
    for (line,) in talks("Ada", *told, Said("Ben", "Ada, why Rooster?"), people=["Ben"]):
        assert kinds(line) == ["led against a chicken"] and "Rooster" in line and "Cy" in line


def test_a_bot_stops_answering_someone_who_only_wants_to_fill_the_chat():
    (bot,), answers = bots_after("Ada", people=["Ben"], count=1), 0
    for _ in range(3 * MAX_ANSWERS):
        bot.see(Said("Ben", "Ada!"))
        answers += len(bot.chatter(prompt("meeting")))
    assert answers == MAX_ANSWERS


def test_one_persons_pointer_gets_one_denial_with_the_bots_record_if_it_has_one():
    accused = (events.DayBegan(3, CAST, 4, None), Pointed("Ben", "Ada"))
    for said in talks("Ada", *accused, turns=5, people=["Ben"]):
        assert sum(kind in ("denial", "retort") for kind in kinds(*said)) == 1
    record = chased("Fox2", "Ada")
    assert first_kinds("Ada", DAY, *record, *accused, people=["Ben"]) == {"my voted against a fox"}


def claims(seat, *told, **table):
    return Counter(understand(" ".join(said), CAST).claim for said in talks(seat, *told, **table))


def test_cornered_a_chicken_tells_the_truth_a_fox_bluffs_and_the_suit_keeps_the_secret():
    def cornered(seat):
        return set(claims(seat, DAY, *pointing(seat, "Mother", "Ben", "Rooster"), count=60)) - {None}

    assert (cornered("Hen"), cornered("Ada"), cornered("Suit")) == ({Role.HEN}, set(), set())
    assert cornered("Fox") == {Role.HEN, Role.CHICK, Role.ROOSTER}


def test_the_holder_contests_a_claim_and_the_others_notice_that_there_are_two():
    stolen = (DAY, Said("Ben", "I'm the Hen"))
    assert first_kinds("Hen", *stolen) == {"counterclaim"}
    days = talks("Ada", *stolen, Said("Hen", "I'm the Hen!"), turns=2)
    assert all(kinds(*said).count("rival claim") == 1 for said in days)


def test_a_fox_contests_the_egg_in_the_last_stretch_and_seldom_before():
    cast = ("Fox", "Egg", "Ada", "Ben", "Cy", "Di", "Eve")

    def contests(living):
        told = (events.DayBegan(2, cast[:living], 2, None), Said("Egg", "I'm the Egg"))
        return claims("Fox", *told, cast=cast, count=40)[Role.EGG]

    assert contests(4) == 40 and contests(7) < 8


def test_the_chick_tells_what_she_saw_and_whom_she_names_denies_it():
    assert first_kinds("Chick", events.Glanced("Fox", True), DAY) == {"report"}
    for seat in (*PACK, "Ada"):
        named = Said("Chick", LINES["report"][0].format(who=seat))
        assert first_kinds(seat, DAY, named) - {"counterclaim"} == {"framed"}


def test_a_fox_with_a_plain_cover_says_word_for_word_what_a_chicken_would():
    cast = ("Fox", "Ada", "Ben", "Cy", "Di")
    told = (events.DayBegan(1, cast, 3, None), *pointing("Ada", "Ben", "Cy"), Said("Ben", "Ada, why?"))
    table = {"cast": cast, "people": ["Ben"], "turns": 6}
    as_a_fox = talks("Ada", events.CardDealt(Role.FOX), events.PackMet(("Ada",)), *told, **table)
    assert list(as_a_fox) == list(talks("Ada", *told, **table))
