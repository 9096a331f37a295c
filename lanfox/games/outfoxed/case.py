"""The state of a case, and what may be done in it. It holds only what lies face up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from lanfox.events import Seat
from lanfox.games.outfoxed import board
from lanfox.games.outfoxed.board import Place, Square
from lanfox.games.outfoxed.cast import SUSPECTS, Accessory, Outfit, Suspect, alibi
from lanfox.games.outfoxed.dice import UNTHROWN, Dice, Goal, paws

CARDS = range(1, len(SUSPECTS) + 1)


class TurnPhase(Enum):
    """What happens next."""

    SET_UP = auto()
    FIRST_TURN = auto()
    GOAL = auto()
    ROLL = auto()
    FOX = auto()
    MOVE = auto()
    MARKER = auto()
    DECODE = auto()
    TURN_UP = auto()
    RULE_OUT = auto()
    END_TURN = auto()
    AGREE = auto()
    UNMASK = auto()
    CLOSED = auto()


@dataclass(frozen=True)
class Case:
    pawns: Mapping[Seat, Square] = field(default_factory=dict)  # in seat order
    fox_speed: int = 0
    steps_left: int = board.TRAIL_STEPS

    cards: Mapping[int, Suspect] = field(default_factory=dict)  # those turned up
    outfits: Mapping[Suspect, Outfit] = field(default_factory=dict)  # of those turned up
    cleared: frozenset[Suspect] = frozenset()
    markers: Mapping[Place, Accessory] = field(default_factory=dict)
    clues: Mapping[Accessory, bool] = field(default_factory=dict)  # whether the thief wears it

    phase: TurnPhase = TurnPhase.SET_UP
    seat: Seat = ""  # whose turn it is
    goal: Goal | None = None
    dice: Dice = UNTHROWN
    throws: int = 0
    found: Place | None = None  # the clue space that this turn's walk ended on
    turned: int = 0  # cards, in this turn
    kept: frozenset[Suspect] = frozenset()  # slips that were corrected in this turn
    accused: Suspect | None = None
    may_accuse: bool = True

    @property
    def face_down(self) -> list[int]:
        return [card for card in CARDS if card not in self.cards]

    @property
    def standing(self) -> list[Suspect]:
        """Face up, and not ruled out yet."""
        return sorted(self.outfits.keys() - self.cleared)

    @property
    def alibis(self) -> dict[Suspect, Accessory]:
        """Who can be ruled out now, and by which clue."""
        return {who: item for who in self.standing if (item := alibi(self.outfits[who], self.clues))}

    @property
    def unsearched(self) -> list[Place]:
        return [place for place in board.PLACES if place not in self.markers]

    @property
    def goals(self) -> list[Goal]:
        left: dict[Goal, bool] = {"search": bool(self.unsearched), "reveal": bool(self.face_down)}
        return [goal for goal in left if left[goal]]

    @property
    def accusable(self) -> list[Suspect]:
        return self.standing if self.may_accuse else []

    @property
    def moves(self) -> dict[str, Square]:
        """Where each option leads: the places that still hold a clue, nearest first, then the squares."""
        start, steps = self.pawns[self.seat], paws(self.dice)
        places = sorted(self.unsearched, key=lambda place: board.distance(start, place))
        walks = {place: board.towards(start, steps, place) for place in places}
        return walks | {square.name: square for square in board.within(start, steps)}

    def seats_after(self, seat: Seat) -> list[Seat]:
        """Once round the table, ending with `seat` itself."""
        seats = list(self.pawns)
        following = seats.index(seat) + 1
        return seats[following:] + seats[:following]
