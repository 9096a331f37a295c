"""A partner that reasons from what is face up. It never looks at the outfits of face-down suspects."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from lanfox.actions import PointAt, Say
from lanfox.events import Event, Prompt
from lanfox.games.outfoxed.board import distance, place_at
from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.cast import WARDROBE, WEARERS, Accessory, Suspect
from lanfox.games.outfoxed.events import ACCUSE, AccusationAnswered
from lanfox.games.outfoxed.rules import after

# Another turn fails one time in three, so with the fox at the door these odds beat rolling on.
LAST_CHANCE = 0.55
# A partner's hunch is worth more than the last few wins in a hundred.
GOOD_HUNCH = 0.5
USUAL_WALK = 4  # squares
DETOUR = 2  # squares that it will walk to leave a partner their clue


def possible(case: Case, shelf: Sequence[Accessory]) -> list[Accessory]:
    """What the thief may be wearing from one shelf."""
    return [item for item in shelf if case.clues.get(item)] or [i for i in shelf if i not in case.clues]


def hidden_fits(case: Case) -> float:
    """About how many face-down suspects fit every clue, from counting the items that are face up."""
    hidden = len(case.face_down)
    choices = [possible(case, shelf) for shelf in WARDROBE]
    known = all(len(items) == 1 for items in choices)
    if not hidden or (known and case.standing):  # no two suspects are alike
        return 0
    seen = Counter(item for outfit in case.outfits.values() for item in outfit)
    return hidden * prod(sum(WEARERS - seen[item] for item in items) / hidden for items in choices)


def chance(case: Case) -> float:
    """That any one of the standing suspects is the thief."""
    return 1 / (len(case.standing) + hidden_fits(case)) if case.standing else 0


class Sleuth:
    def __init__(self, case: Case | None = None, *, takes_chances: bool = True) -> None:
        self._case, self._takes_chances = case or Case(), takes_chances
        self._refused: set[tuple[Suspect, float]] = set()

    def see(self, event: Event) -> None:
        self._case = after(self._case, event)
        if isinstance(event, AccusationAnswered):
            self._refused.add((event.suspect, chance(self._case)))

    def chatter(self, prompt: Prompt) -> Sequence[Say | PointAt]:
        return ()

    def choose(self, prompt: Prompt) -> str:
        match prompt.kind:
            case "goal":
                return self._accusation() or self._goal()
            case "end_turn":
                return self._accusation() or prompt.default
            case "move":
                return self._move()
            case "agree":
                return "yes" if chance(self._case) >= GOOD_HUNCH or self._fox_at_the_door() else "no"
        return prompt.default

    def _fox_at_the_door(self) -> bool:
        return self._case.steps_left <= self._case.fox_speed

    def _accusation(self) -> str | None:
        """Once refused, it waits for new evidence."""
        odds = chance(self._case)
        if odds < (LAST_CHANCE if self._takes_chances and self._fox_at_the_door() else 1):
            return None
        fresh = (suspect for suspect in self._case.accusable if (suspect, odds) not in self._refused)
        return next((ACCUSE + suspect for suspect in fresh), None)

    def _goal(self) -> str:
        """Only a clue tells two suspects apart, and only a face-up suspect can be accused."""
        case = self._case
        pawn = case.pawns[case.seat]
        handy = any(distance(pawn, place) <= USUAL_WALK for place in case.unsearched)
        wanted = "search" if len(case.standing) > (0 if handy and hidden_fits(case) else 1) else "reveal"
        return wanted if wanted in case.goals else case.goals[0]

    def _move(self) -> str:
        """Onto a clue if it can, and as near as it can to the next one."""
        case = self._case
        moves, unsearched = case.moves, case.unsearched
        pawn, team = case.pawns[case.seat], case.pawns.values()
        detour = {
            place: DETOUR * any(distance(other, place) < distance(pawn, place) for other in team)
            for place in unsearched
        }

        def cost(option: str) -> tuple[bool, int]:
            square = moves[option]
            here = place_at(square)
            onward = (distance(square, place) + detour[place] for place in unsearched if place != here)
            return here not in unsearched, min(onward, default=0)

        return min(moves, key=cost)
