"""What the players of Outfoxed! are told. All of it is public: nobody holds a secret in this game.

Its prompts, each for the seat whose turn it is, but for the last:

    goal       "search", "reveal", or "accuse NAME"
    roll       "roll"
    move       a place to walk towards, such as "pond", or a square in reach, such as "H9"
    turn_up    a face-down card, such as "card 7"
    rule_out   a face-up suspect, or "do it for me"
    end_turn   "done", or "accuse NAME"
    agree      for every other seat, after an accusation: "yes" or "no"
"""

from typing import Literal, TypeAlias

from lanfox.events import Event, Seat
from lanfox.games.outfoxed.board import Place
from lanfox.games.outfoxed.cast import Accessory, Outfit, Suspect
from lanfox.games.outfoxed.dice import Dice, Goal

CaseVerdict: TypeAlias = Literal["solved", "mistaken", "escaped", "abandoned"]

ACCUSE = "accuse "
CARD = "card "
FOR_ME = "do it for me"


class CaseOpened(Event, frozen=True, tag="case_opened"):
    pawns: dict[Seat, str]  # each one's square
    fox_speed: int


class TurnBegan(Event, frozen=True, tag="turn_began"):
    seat: Seat


class GoalChosen(Event, frozen=True, tag="goal_chosen"):
    seat: Seat
    goal: Goal


class DiceThrown(Event, frozen=True, tag="dice_thrown"):
    seat: Seat
    dice: Dice  # all three, those set aside included


class FoxRan(Event, frozen=True, tag="fox_ran"):
    steps_left: int


class PawnMoved(Event, frozen=True, tag="pawn_moved"):
    seat: Seat
    square: str


class MarkerDrawn(Event, frozen=True, tag="marker_drawn"):
    place: Place
    item: Accessory


class ClueDecoded(Event, frozen=True, tag="clue_decoded"):
    item: Accessory
    worn: bool


class SuspectTurnedUp(Event, frozen=True, tag="suspect_turned_up"):
    card: int  # from 1 to 16
    suspect: Suspect
    outfit: Outfit


class SuspectCleared(Event, frozen=True, tag="suspect_cleared"):
    """With the clue that clears them."""

    suspect: Suspect
    item: Accessory
    worn: bool  # by the thief


class SuspectKept(Event, frozen=True, tag="suspect_kept"):
    """A player tried to rule out a suspect who fits every clue."""

    seat: Seat
    suspect: Suspect


class AccusationProposed(Event, frozen=True, tag="accusation_proposed"):
    seat: Seat
    suspect: Suspect


class AccusationAnswered(Event, frozen=True, tag="accusation_answered"):
    suspect: Suspect
    refused_by: tuple[Seat, ...]  # it stands if this is empty


class CaseResealed(Event, frozen=True, tag="case_resealed"):
    """Players left. A thief who fits every clue is sealed anew, and what is face down is reshuffled."""

    left: tuple[Seat, ...]
    spoilt: bool = False  # they went as this turn's throw, clue or card was being opened, so that is lost


class CaseClosed(Event, frozen=True, tag="case_closed"):
    verdict: CaseVerdict
    thief: Suspect | None  # None if a departure kept the card from being opened
    outfit: Outfit
    steps_left: int  # for the fox
