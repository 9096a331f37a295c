"""The rules: what each event does to a case, and what comes next.

The script, the bot and the screen all follow a game with `after`, so they can't disagree about it.
"""

from dataclasses import replace

from lanfox.events import Event, Seat
from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.board import Square, place_at
from lanfox.games.outfoxed.case import Case, TurnPhase
from lanfox.games.outfoxed.cast import Suspect
from lanfox.games.outfoxed.dice import THROWS, UNTHROWN, loose

CARDS_AT_ONCE = 2  # turned up at the start, and for three eyes


def after(case: Case, event: Event) -> Case:
    match event:
        case events.CaseOpened(pawns, fox_speed):
            return Case({seat: Square.named(name) for seat, name in pawns.items()}, fox_speed)
        case events.TurnBegan(seat):
            return _fresh_turn(case, seat)
        case events.GoalChosen(goal=goal):
            return replace(case, goal=goal, may_accuse=True, phase=TurnPhase.ROLL)
        case events.DiceThrown(dice=dice):
            return _after_throw(replace(case, dice=dice, throws=case.throws + 1))
        case events.FoxRan(steps_left):
            return replace(
                case, steps_left=steps_left, phase=TurnPhase.END_TURN if steps_left else TurnPhase.UNMASK
            )
        case events.PawnMoved(seat, name):
            return _after_move(case, seat, Square.named(name))
        case events.MarkerDrawn(place, item):
            return replace(case, markers={**case.markers, place: item}, phase=TurnPhase.DECODE)
        case events.ClueDecoded(item, worn):
            return _deduce(replace(case, clues={**case.clues, item: worn}))
        case events.SuspectTurnedUp(card, suspect, outfit):
            cards, outfits = {**case.cards, card: suspect}, {**case.outfits, suspect: outfit}
            return _after_turning(replace(case, cards=cards, outfits=outfits, turned=case.turned + 1))
        case events.SuspectCleared(suspect):
            return _deduce(replace(case, cleared=case.cleared | {suspect}))
        case events.SuspectKept(suspect=suspect):
            return replace(case, kept=case.kept | {suspect})
        case events.AccusationProposed(suspect=suspect):
            return replace(case, accused=suspect, phase=TurnPhase.AGREE)
        case events.AccusationAnswered(refused_by=()):
            return replace(case, phase=TurnPhase.UNMASK)
        case events.AccusationAnswered():
            return replace(_without_accusation(case), may_accuse=False)
        case events.CaseResealed(left, spoilt):
            return _without(_spoil(case) if spoilt else case, left)
        case events.CaseClosed():
            return replace(case, phase=TurnPhase.CLOSED)
    return case


def verdict(case: Case, thief: Suspect | None) -> events.CaseVerdict:
    """Given the thief card, or None if somebody left while it was being opened."""
    if not case.steps_left:
        return "escaped"
    if thief is None:
        return "abandoned"
    return "solved" if thief == (case.accused or case.standing[0]) else "mistaken"


def _fresh_turn(case: Case, seat: Seat) -> Case:
    case = replace(case, goal=None, dice=UNTHROWN, throws=0, found=None, turned=0, kept=frozenset())
    return replace(case, seat=seat, may_accuse=True, phase=TurnPhase.GOAL)


def _after_throw(case: Case) -> Case:
    assert case.goal
    if loose(case.dice, case.goal):
        return replace(case, phase=TurnPhase.ROLL if case.throws < THROWS else TurnPhase.FOX)
    return replace(case, phase=TurnPhase.MOVE if case.goal == "search" else TurnPhase.TURN_UP)


def _after_move(case: Case, seat: Seat, square: Square) -> Case:
    case = replace(case, pawns={**case.pawns, seat: square}, phase=TurnPhase.END_TURN)
    place = place_at(square)
    return replace(case, found=place, phase=TurnPhase.MARKER) if place in case.unsearched else case


def _after_turning(case: Case) -> Case:
    last_card_is_the_thief = len(case.face_down) == 1 and len(case.alibis) == len(case.standing)
    if case.turned < CARDS_AT_ONCE and not last_card_is_the_thief:
        return case
    return replace(case, phase=TurnPhase.FIRST_TURN) if case.phase is TurnPhase.SET_UP else _deduce(case)


def _deduce(case: Case) -> Case:
    if case.alibis:
        return replace(case, phase=TurnPhase.RULE_OUT)
    one_card_left = len(case.standing) + len(case.face_down) == 1
    return replace(case, phase=TurnPhase.UNMASK if one_card_left else TurnPhase.END_TURN)


def _without_accusation(case: Case) -> Case:
    return replace(case, accused=None, phase=TurnPhase.END_TURN if case.goal else TurnPhase.GOAL)


def _spoil(case: Case) -> Case:
    """The worst that a leaver can have seen is a turn that fails, or a clue or a card that is of no use."""
    if case.phase is TurnPhase.ROLL:
        return replace(case, phase=TurnPhase.FOX)
    decoded = {place: item for place, item in case.markers.items() if item in case.clues}
    return _deduce(replace(case, markers=decoded))


def _without(case: Case, left: tuple[Seat, ...]) -> Case:
    """The next player takes over a leaver's turn just as it stands, so leaving escapes no bad throw."""
    if case.phase is TurnPhase.AGREE:
        case = _without_accusation(case)
    if case.seat in left:
        case = replace(case, seat=next(seat for seat in case.seats_after(case.seat) if seat not in left))
    return replace(case, pawns={seat: square for seat, square in case.pawns.items() if seat not in left})
