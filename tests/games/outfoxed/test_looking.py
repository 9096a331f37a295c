"""Whoever speaks last in an opening can read it, and leave. That buys the team no second chance."""

import pytest

from lanfox.games.outfoxed import OUTFOXED, events
from lanfox.games.outfoxed.case import Case, TurnPhase
from lanfox.games.outfoxed.rules import after
from tests.sealed.cheats import look_and_leave
from tests.sealed.table import Table


def case_of(events):
    case = Case()
    for event in events:
        case = after(case, event)
    return case


def ben_leaves(phase, step):
    """The table at its end, the case as he went, and what Ada was told from then on."""
    table = Table(OUTFOXED, 3, apart=["Ben"], seed=1)
    ben, ada = table.players["Ben"].events, table.players["Ada"].events
    look_and_leave(table, "Ben", lambda turn: turn.doing == step and case_of(ben).phase is phase)
    before, heard = case_of(ada), len(ada)
    assert table.play()
    return table, before, [event for event in ada[heard:] if type(event).__module__ == events.__name__]


def test_a_throw_that_a_leaver_has_read_fails():
    _, before, then = ben_leaves(TurnPhase.ROLL, "reveal")
    assert then[:2] == [events.CaseResealed(("Ben",), True), events.FoxRan(before.steps_left - 3)]


@pytest.mark.parametrize("phase", [TurnPhase.MARKER, TurnPhase.DECODE, TurnPhase.TURN_UP])
def test_a_clue_or_a_card_that_a_leaver_has_read_is_lost_with_the_turn(phase):
    table, before, then = ben_leaves(phase, "share")
    turn = then[: next(index for index, event in enumerate(then) if isinstance(event, events.TurnBegan))]
    assert turn == [events.CaseResealed(("Ben",), True)]
    assert len(after(before, turn[0]).unsearched) == 12 - len(before.clues), "the place can be searched again"
    assert table.outcome().verdict in ("solved", "escaped")


@pytest.mark.parametrize(
    ("phase", "goes_on"), [(TurnPhase.ROLL, events.DiceThrown), (TurnPhase.DECODE, events.ClueDecoded)]
)
def test_leaving_before_anything_can_be_read_costs_the_team_nothing(phase, goes_on):
    _, _, then = ben_leaves(phase, "confirm")
    assert then[0] == events.CaseResealed(("Ben",), False) and isinstance(then[1], goes_on)


def test_a_thief_card_that_a_leaver_has_read_solves_nothing():
    table, _, _ = ben_leaves(TurnPhase.UNMASK, "share")
    assert (table.outcome().verdict, table.outcome().winners) == ("abandoned", ())
