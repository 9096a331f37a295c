import pytest

from lanfox.dealer.epilogue import Testimony as Evidence
from lanfox.events import DisclosuresChecked, GuessSealed, Prompt
from lanfox.games.chicken import events
from lanfox.games.chicken.epilogue import Ghosts
from lanfox.games.chicken.events import Guess, GuessesOpened, Loss
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import Bite, Deed, Hunches, TrueNight, TrueStory, true_story
from tests.games.chicken.farm import all_vote, play, role_named, sealed

SEATS = ("Fox", "Cub", "Suit", "Ada", "Ben", "Cy", "Di")
CARDS = {seat: role_named(seat) for seat in SEATS}
ADA_OUT = [
    events.RolesAnnounced(tuple(CARDS.values()), "aloud"),
    events.NightFell(1, SEATS),
    events.CardShown("Ada", Role.CHICKEN),
]
GHOST = [*ADA_OUT, events.DayBegan(1, tuple(seat for seat in SEATS if seat != "Ada"), 3, None)]
SEALED, FOX_OUT = GuessSealed("Ada"), events.CardShown("Fox", Role.FOX)


def test_a_ghost_is_asked_for_each_fox_once_the_game_has_gone_on():
    ask = Ghosts().question
    assert ask(ADA_OUT, "Ada", []) is None
    assert ask(GHOST, "Ada", []).options == ("Fox", "Cub", "Suit", "Ben", "Cy", "Di", "pass")
    assert ask(GHOST, "Ada", ["Ben"]).options == ("Fox", "Cub", "Suit", "Cy", "Di", "pass")
    assert ask(GHOST, "Ada", ["Ben", "Cy"]) is ask(GHOST, "Ada", ["pass"]) is None
    assert "who is the Fox?" in ask([*GHOST, FOX_OUT], "Ada", ["Fox"]).text


@pytest.mark.parametrize(
    ("later", "answers", "guess"),
    [
        ([SEALED, FOX_OUT], ("Fox", "Cub"), Guess("Ada", "scored", ("Fox", "Cub"), ("Fox", "Cub"), 2)),
        ([SEALED], ("Suit", "pass"), Guess("Ada", "scored", ("Suit",), (), 2)),
        ([FOX_OUT, SEALED], ("Fox", "Ben"), Guess("Ada", "scored", ("Ben",), (), 1)),
        ([events.CubNamed("Cub"), SEALED], ("Cub", "Fox"), Guess("Ada", "scored", ("Fox",), ("Fox",), 1)),
        (
            [events.LeaversShown(("Fox", "Di"), (Role.CHICKEN, Role.FOX)), SEALED],
            ("Fox", "Cub"),
            Guess("Ada", "scored", ("Cub",), ("Cub",), 1),
        ),
        ([SEALED], ("Ben", "Cy", "Fox", "Cub"), Guess("Ada", "scored", ("Ben", "Cy"), (), 2)),
        ([SEALED], ("Fox", "Fox", "\x1b[2J"), Guess("Ada", "scored", ("Fox",), ("Fox",), 2)),
        ([], ("Fox", "Cub"), Guess("Ada", "late")),
        ([FOX_OUT, events.CardShown("Cub", Role.CUB), SEALED], ("Fox", "Cub"), Guess("Ada", "late")),
        ([SEALED], None, Guess("Ada", "unopened")),
    ],
    ids=["right", "suit", "shown", "named", "left", "everyone", "nonsense", "late", "over", "unopened"],
)
def test_only_what_was_hidden_at_the_seal_is_scored(later, answers, guess):
    told = [*GHOST, *later, events.GameEnded("foxes", "outnumbered", CARDS)]
    _, opened = Ghosts().tell(told, {"Ada": Evidence({}, answers)})
    assert opened == GuessesOpened((guess,), ("Ada",) * bool(guess.right))


@pytest.mark.parametrize("member", ["Fox", "Suit"])
def test_a_guess_from_the_pack_is_ignored(member):
    out = [events.CardShown(member, CARDS[member]), GuessSealed(member)]
    told = [*GHOST, *out, events.GameEnded("foxes", "outnumbered", CARDS)]
    assert Ghosts().tell(told, {member: Evidence({}, ("Cub",))}) == [TrueStory(())]


CAST = "Fox Mother Hen Egg Rooster Chick Ada Ben Cy"


def first_night(picks, second="pass", withheld=()):
    story = play(CAST, {"night 1": picks, "second 1": {"Mother": second}})
    disclosed = {s: told for s, told in story.players["Cy"].dealer.disclosed.items() if s not in withheld}
    return true_story(story.players["Cy"].events, disclosed).nights[0]


def test_every_deed_of_a_night_is_told():
    picks = {"Fox": "Ada", "Hen": "Ada", "Rooster": "Egg", "Chick": "Fox", "Cy": "Ben"}
    assert first_night(picks, second="Ben") == TrueNight(
        night=1,
        pack=(Bite(("Fox", "Mother"), "Ada", "guarded"),),
        second=Bite(("Mother",), "Ben", "eaten"),
        hen=Deed("Hen", "Ada"),
        rooster=Deed("Rooster", "Egg"),
        chick=Deed("Chick", "Fox"),
        out=(Loss("Egg", ("rooster",)), Loss("Ben", ("eaten",))),
        gaps=(),
    )


def test_a_night_in_which_nobody_did_anything():
    assert first_night({"Rooster": "Rooster"}) == TrueNight(1, (), None, None, None, None, (), ())


@pytest.mark.parametrize(
    ("victim", "ward", "fate"),
    [
        ("Ada", "Ben", "eaten"),
        ("Ada", "Fox", "hen_picked_fox"),
        ("Egg", "Ben", "egg"),
        ("Mother", "Ben", "fox"),
    ],
)
def test_why_a_bite_failed(victim, ward, fate):
    assert [bite.fate for bite in first_night({"Fox": victim, "Hen": ward}).pack] == [fate]


def test_hunches_are_scored_and_change_nothing():
    cast, nights = "Fox Cub Hen Egg Prize Ada Ben Cy", ("night 1", "night 2", "night 3")
    hunches = {"Egg": "Fox Fox Ada", "Prize": "Ben Prize nobody", "Ada": "Cub Cub Fox", "Hen": "Fox Fox Fox"}
    plan = {
        night: {seat: named.split()[n] for seat, named in hunches.items()} for n, night in enumerate(nights)
    }
    story = play(cast, plan | {"cub 1": {"Cub": "no"}})
    told = true_story(story.players["Cy"].events, story.players["Cy"].dealer.disclosed)
    assert told.hunches == (
        Hunches("Ada", ("Cub", "Fox"), 2),  # the Cub was named before her second
        Hunches("Egg", ("Fox", "Fox", "Ada"), 2),
        Hunches("Prize", ("Ben",), 0),
    )
    assert not any(night.out or night.pack or night.rooster or night.chick for night in told.nights)


def test_a_gap_is_not_filled_with_a_guess():
    night = first_night({"Fox": "Ada", "Hen": "Ada"}, withheld=["Hen", "Fox"])
    assert (night.pack, night.hen, night.gaps) == (
        (Bite(("Mother",), "Ada", "unknown"),),
        None,
        ("Fox", "Hen"),
    )


def test_a_whole_game_on_real_nodes():
    cast = "Fox Fox2 Hen Ada Ben Cy"
    plan = {
        "night 1": {"Fox": "Ada", "Hen": "Ben", "Ada": "Fox2", "Ben": "Hen"},
        "guess 1": {"Ada": "Fox"},
        "guess 2": {"Ada": "Cy"},
        "vote 1": all_vote(cast, "Fox"),
        "night 2": {"Fox2": "Ben", "Hen": "Ben"},
        "vote 2": all_vote(cast, "Fox2"),
    }
    table = sealed(cast, plan, apart=["Ada"])
    assert table.play()
    checked, story, opened = told = table.outcome().events[-3:]
    assert all(tuple(player.beyond[-3:]) == told for player in table.players.values())
    assert story.hunches == (Hunches("Ada", ("Fox2",), 1), Hunches("Ben", ("Hen",), 0))
    assert checked == DisclosuresChecked((), ())
    assert [night.pack for night in story.nights] == [
        (Bite(("Fox", "Fox2"), "Ada", "eaten"),),
        (Bite(("Fox2",), "Ben", "guarded"),),
    ]
    assert opened == GuessesOpened((Guess("Ada", "scored", ("Fox", "Cy"), ("Fox",), 2),), ("Ada",))
    assert [
        seat for seat in table.seats if any(p.kind == "guess" for p in table.players[seat].seen(Prompt))
    ] == ["Ada"]
