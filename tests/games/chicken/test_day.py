"""The order of play, the vote and the Cub's rule."""

import pytest

from lanfox.actions import PointAt
from lanfox.errors import Refused
from lanfox.events import Pointed, Prompt, Said
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import count_foxes
from tests.games.chicken.farm import all_vote, play, sealed

SIX = "Fox Egg Ada Ben Cy Di"
CUB = "Cub Fox Ada Ben Cy Di"


def test_the_cards_are_announced_and_dealt_and_the_pack_meets_before_the_opening_chat():
    told = play(SIX).players["Fox"].events
    assert told[:3] == [
        events.RolesAnnounced((*[Role.CHICKEN] * 4, Role.FOX, Role.EGG), "aloud"),
        events.CardDealt(Role.FOX),
        events.PackMet(("Fox",)),
    ]
    keys = [each.key for each in told if isinstance(each, Prompt)]
    assert keys[:5] == ["meeting", "night 1", "day 1", "vote 1", "night 2"]


@pytest.mark.parametrize(
    ("settings", "seconds"),
    [
        ({}, {"meeting": 45, "night": 45, "second": 15, "day": 180, "vote": 30, "cub": 25}),
        (
            {"day": "20", "night": "0"},
            {"meeting": 20, "night": None, "second": None, "day": 20, "vote": 30, "cub": 25},
        ),
        ({"day": "0"}, {"meeting": None, "night": 45, "second": 15, "day": None, "vote": None, "cub": None}),
    ],
)
def test_timers(settings, seconds):
    prompts = play("Cub Mother Ada Ben Cy", **settings).seen(Prompt)
    assert {prompt.kind: prompt.seconds for prompt in prompts} == seconds


@pytest.mark.parametrize(
    ("cast", "votes", "needed", "chased"),
    [
        (SIX, "Ada Ada Ada", 3, "Ada"),
        (SIX, "Ada Ada", 3, None),  # Vote for nobodyers count among the living.
        (SIX, "Ada Ada Ada Ben Ben", 3, "Ada"),
        (SIX, "Ada Ada Ada Ben Ben Ben", 3, None),
        (SIX, "Egg Egg Egg", 3, "Egg"),  # Its own vote among them.
        (SIX, "", 3, None),
        (f"{SIX} Eve", "Ada Ada Ada Ben", 4, None),
        (f"{SIX} Eve", "Ada Ada Ada Ada Ben Ben Ben", 4, "Ada"),
    ],
)
def test_half_of_the_living_chase_a_player_out(cast, votes, needed, chased):
    cast_votes = dict(zip(cast.split(), votes.split(), strict=False))
    story = play(cast, {"vote 1": cast_votes})
    assert (
        story.seen(events.DayBegan)[0].votes_needed == story.seen(events.VoteCalled)[0].votes_needed == needed
    )
    revealed = events.VotesRevealed(dict.fromkeys(cast.split()) | cast_votes, chased)
    assert story.seen(events.VotesRevealed)[0] == revealed
    assert [shown.seat for shown in story.seen(events.CardShown)] == ([chased] if chased else [])


def test_those_who_are_out_dont_count_towards_half():
    story = play(f"{SIX} Eve", {"night 1": {"Fox": "Di"}, "vote 1": all_vote("Ben Cy Eve", "Ada")})
    assert story.seen(events.VotesRevealed)[0].chased == "Ada"


def test_pointing_is_public_and_is_no_vote():
    story = play(SIX, {"say day 1": {seat: [PointAt("Ben"), PointAt("Fox")] for seat in SIX.split()}})
    assert story.seen(Pointed)[:2] == [Pointed("Fox", "Ben"), Pointed("Fox", "Fox")]
    assert story.seen(events.VotesRevealed)[0].chased is None


def test_a_victim_has_no_last_words():
    table = sealed(SIX, {"night 1": {"Fox": "Ada"}})
    node = table.laptop("Ada").node
    table.play(until=lambda: table.story.seen(events.DawnBroke))
    with pytest.raises(Refused, match="Nobody can chat"):
        node.say("Ada", "It was Fox!")
    table.play(until=lambda: table.story.seen(events.DayBegan))
    node.say("Ada", "It was Fox!")  # Only ghosts hear it now.
    node.say("Ben", "Poor Ada.")
    table.settle()
    assert table.story.seen(Said) == [Said("Ben", "Poor Ada.")]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("fox FOX fOx", 3),
        ("foxes, a fox's tail, the foxes’ den", 3),
        ("fox-fox_fox!", 3),
        ("foxglove outfoxed firefox foxy foxfoxfox", 0),
    ],
)
def test_what_counts_as_saying_fox(text, count):
    assert count_foxes(text) == count


@pytest.mark.parametrize(
    ("said", "named"),
    [
        ({"say day 1": {"Cub": ["Fox, foxes, a fox's tail."]}}, False),
        ({"say day 1": {"Cub": ["Hello", "fox", "well", "fox", "so", "FOX"]}}, False),
        ({"say day 1": {"Cub": ["fox", "fox"]}}, True),
        ({"say day 1": {"Fox": ["fox fox fox"]}}, True),
        ({"say meeting": {"Cub": ["fox fox fox"]}}, True),
        ({"say night 1": {"Cub": ["fox fox fox"]}}, True),
    ],
)
def test_with_typed_talk_the_cubs_own_lines_of_that_day_are_counted(said, named):
    story = play(CUB, said | {"say day 2": {"Cub": ["fox fox"]}}, talk="typed")
    order = story.seen(events.CubNamed | events.NightFell)
    assert order.index(events.CubNamed("Cub")) == (1 if named else 2)
    assert "cub" not in [prompt.kind for prompt in story.seen(Prompt)]


@pytest.mark.parametrize(("answers", "named"), [({"Cub": "no"}, ["Cub"]), ({"Fox": "no", "Ada": "no"}, [])])
def test_at_a_table_that_talks_aloud_the_cub_answers_on_their_honour(answers, named):
    assert [each.seat for each in play(CUB, {"cub 1": answers}).seen(events.CubNamed)] == named


def test_a_named_cub_plays_on_and_nobody_is_asked_again():
    story = play(CUB, {"cub 1": {"Cub": "no"}, "night 2": {"Cub": "Ada"}})
    assert story.dawn(2) == {"Ada": "eaten"}
    assert [prompt.key for prompt in story.seen(Prompt) if prompt.kind == "cub"] == ["cub 1"]


def test_a_cub_who_is_chased_out_is_not_named():
    assert not play(CUB, {"vote 1": all_vote(CUB, "Cub")}, talk="typed").seen(events.CubNamed)


def test_a_player_who_was_chased_out_that_day_has_nothing_to_prove():
    cast = "Cub Hen Ada Ben Cy"
    assert play(cast, {"vote 1": all_vote(cast, "Hen")}, talk="typed").seen(events.CubNamed)
