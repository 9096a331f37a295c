from random import Random

from lanfox.dealer.open import OpenDealer
from lanfox.games.outfoxed import OUTFOXED, events
from lanfox.games.outfoxed.board import place_at
from lanfox.games.outfoxed.bot import Sleuth
from tests.games.outfoxed.rig import MISS, Rig
from tests.luck import SeededLuck

# Three clues that leave only Alder: hat, tie and drum.
PROOF = ("search", "well", "Basil", "done", "search", "hive", "done", "search", "mill")
MARKERS = ["hat", "cap", "bow", "tie", "fez", "drum"]


def answer(rig):
    bot = Sleuth()
    for event in rig.events:
        bot.see(event)
    return bot.choose(rig.prompt)


def test_it_searches_to_tell_suspects_apart_and_reveals_when_none_is_standing():
    assert answer(Rig()) == "search"
    assert answer(Rig("search", "well", events.FOR_ME, thief="Poppy", markers=["fez"])) == "reveal"


def test_it_walks_onto_a_clue_that_is_in_reach():
    rig = Rig("search", throws=["paw paw paws"])
    assert place_at(rig.case.moves[answer(rig)]) in ("well", "pond", "barn")


def test_it_accuses_once_it_is_sure_and_does_not_nag():
    assert answer(Rig(*PROOF[:3], markers=MARKERS)) == "done"
    assert answer(Rig(*PROOF, markers=MARKERS)) == "accuse Alder"
    assert answer(Rig(*PROOF, "accuse Alder", "no", markers=MARKERS)) != "accuse Alder"


def test_it_refuses_a_wild_guess_unless_the_fox_is_at_the_door():
    assert answer(Rig("accuse Alder")) == "no"
    assert answer(Rig(*["search", "done"] * 11, "accuse Alder", throws=MISS * 11)) == "yes"
    assert answer(Rig(*PROOF, "accuse Alder", markers=MARKERS)) == "yes"


def test_it_takes_outfits_from_the_cards_it_is_shown_and_never_from_the_cast():
    """With another cast, in which a stranger fits the three clues, it accuses the stranger."""
    rig = Rig(*PROOF, markers=MARKERS)
    rig.events[1] = events.SuspectTurnedUp(1, "Stranger", ("hat", "tie", "drum"))
    assert answer(rig) == "accuse Stranger"


def test_a_team_of_bots_wins_most_games():
    def solved(seed):
        bots = {seat: OUTFOXED.bot(seat, {}, Random(seed)) for seat in ("Ada", "Ben")}
        return bool(OpenDealer(bots, SeededLuck(seed)).run(OUTFOXED.prepare({}, tuple(bots))))

    assert sum(map(solved, range(60))) >= 50
