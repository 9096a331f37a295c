from random import Random

import pytest

from lanfox.dealer.open import OpenDealer
from lanfox.games.outfoxed import OUTFOXED, events
from lanfox.games.outfoxed.bot import Sleuth
from lanfox.games.outfoxed.cast import alibi
from tests.games.outfoxed.rig import MISS, Rig
from tests.luck import SeededLuck

THREE = ("Ada", "Ben", "Cy")


class Deserted(OpenDealer):
    """Seats leave just before the operations with the given numbers."""

    def __init__(self, departures, seed):
        super().__init__({seat: Sleuth() for seat in THREE}, SeededLuck(seed))
        self._departures, self.operations, self.events = departures, 0, []
        self.winners = self.run(OUTFOXED.prepare({"fox-speed": "5"}, THREE))

    def tell(self, *told):
        self.events += told
        super().tell(*told)

    def _begin(self):
        self.leave(*self._departures.get(self.operations, ()))
        self.operations += 1
        super()._begin()

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def assert_sound(game):
    closed = game.events[-1]
    clues = {clue.item: clue.worn for clue in game.told(events.ClueDecoded)}
    assert [marker.item for marker in game.told(events.MarkerDrawn)] == list(clues)
    turned = [card.suspect for card in game.told(events.SuspectTurnedUp)]
    assert len(turned) == len(set(turned))
    assert closed.thief is None or alibi(closed.outfit, clues) is None
    assert game.winners == (game.seats if closed.verdict == "solved" else ())


def test_a_departure_at_any_step_leaves_every_clue_true_and_undoes_nothing():
    whole = Deserted({}, seed=0)
    verdicts = []
    for step in range(whole.operations):
        game = Deserted({step: [THREE[step % 3]]}, seed=0)
        assert_sound(game)
        before = game.events.index(next(iter(game.told(events.CaseResealed)), game.events[-1]))
        assert game.events[:before] == whole.events[:before]
        verdicts.append(game.verdict)
    assert verdicts.count("abandoned") == 1 and verdicts[-1] == "abandoned"


@pytest.mark.parametrize("gap", [0, 1], ids=["at once", "during the recovery"])
def test_two_can_leave_and_the_last_player_finishes_the_case(gap):
    for seed in range(12):
        step = Random(seed).randrange(40)
        game = Deserted({step: ["Ada"], step + 1: ["Cy"]} if gap else {step: ["Ada", "Cy"]}, seed)
        assert_sound(game)
        assert game.seats == ("Ben",) and game.events[-1].thief


def test_the_next_player_takes_over_a_turn_with_no_free_throw():
    class Quitter(Rig):
        def see(self, event):
            super().see(event)
            if self.case.throws == 2:
                self.dealer.leave("Ada")

    rig = Quitter("search", throws=MISS, seats=THREE)
    assert [throw.seat for throw in rig.told(events.DiceThrown)] == ["Ada", "Ada", "Ben"]
    assert (rig.case.steps_left, list(rig.case.pawns)) == (33, ["Ben", "Cy"])


def test_a_pawn_that_reached_a_clue_still_draws_it():
    rig = Rig("search", ("well", "Ada"), markers=["fez"])
    assert rig.events[-3:] == [
        events.CaseResealed(("Ada",)),
        events.MarkerDrawn("well", "fez"),
        events.ClueDecoded("fez", worn=False),
    ]


def test_an_accusation_lapses_if_someone_leaves_before_it_is_agreed():
    rig = Rig(("accuse Alder", "Ben"), seats=THREE)
    assert (rig.case.accused, rig.prompt.seat) == (None, "Ada")
    assert "accuse Alder" in rig.prompt.options


def test_leaving_while_the_thief_card_is_being_opened_loses_the_game():
    rig = Rig("accuse Alder", ("yes", "Ben"), thief="Alder")
    assert (rig.events[-1], rig.winners) == (events.CaseClosed("abandoned", None, (), 36), ())
