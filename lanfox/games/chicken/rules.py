"""The public rules of Fox & Chicken, as pure functions on frozen state."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lanfox.events import Seat
from lanfox.games.chicken.events import Cause, Verdict, Why
from lanfox.games.chicken.roles import Role, Team

NOBODY, PASS, ABSTAIN, READY = "nobody", "pass", "abstain", "ready"
PRIZE_DAYS = 2
ROOSTER_MISTAKES = 2
STALEMATE = 10  # five Nights and five Days
FOXES_TO_SAY = 3

# A card's value is its role's place in `Role`, but each plain Fox has a value of its own from here up.
# So every pack card is unique, and gives its holder a ballot box that nobody else can use.
_FIRST_FOX = 16
_ROLES = tuple(Role)
_FOX_WORD = re.compile(r"(?<![a-z])fox(?:es)?(?![a-z])", re.ASCII | re.IGNORECASE)


def deck_of(roles: Sequence[Role]) -> tuple[int, ...]:
    others = [_ROLES.index(role) for role in roles if role is not Role.FOX]
    return (*sorted(others), *range(_FIRST_FOX, _FIRST_FOX + roles.count(Role.FOX)))


def role_of(value: int) -> Role:
    return Role.FOX if value >= _FIRST_FOX else _ROLES[value]


@dataclass(frozen=True)
class Farm:
    """What everyone knows."""

    living: tuple[Seat, ...]
    deck: tuple[int, ...]  # the cards that haven't been shown
    unshown: Mapping[Seat, tuple[Cause, ...]] = field(default_factory=dict)  # out, with a card in `deck`
    could_be: Mapping[Seat, frozenset[Role]] = field(default_factory=dict)  # the others who are out
    night: int = 0  # the last one that is over
    quiet: int = 0  # Nights and Days in a row with nobody out
    days_left: int | None = None
    rooster_mistakes: int = 0
    cub_named: bool = False
    missed: tuple[Seat, ...] = ()  # who went missing while this Night or this vote was being opened

    def has(self, role: Role) -> bool:
        return role in map(role_of, self.deck)

    def values(self, roles: Collection[Role]) -> tuple[int, ...]:
        """Of the cards in play with one of these roles, each once."""
        return tuple(value for value in sorted(set(self.deck)) if role_of(value) in roles)

    @property
    def pack_values(self) -> tuple[int, ...]:
        return self.values([role for role in Role if role.in_pack])

    def has_missed(self, team: Team) -> bool:
        return any(role.team == team for seat in self.missed for role in self.could_be[seat])

    def all_but(self, values: Collection[int]) -> tuple[int, ...]:
        return tuple(sorted(set(self.deck) - set(values)))


def put_out(farm: Farm, losses: Mapping[Seat, tuple[Cause, ...]]) -> Farm:
    """Their cards are still to be shown."""
    fresh = {seat: causes for seat, causes in losses.items() if seat in farm.living}
    living = tuple(seat for seat in farm.living if seat not in fresh)
    return replace(farm, living=living, unshown={**farm.unshown, **fresh}, quiet=0 if fresh else farm.quiet)


def after_night(farm: Farm, losses: Mapping[Seat, tuple[Cause, ...]]) -> Farm:
    return put_out(replace(farm, night=farm.night + 1, quiet=farm.quiet + 1, missed=()), losses)


def after_vote(farm: Farm, chased: Seat | None, missed: tuple[Seat, ...] = ()) -> Farm:
    days_left = None if farm.days_left is None else farm.days_left - 1
    farm = replace(farm, days_left=days_left, quiet=farm.quiet + 1, missed=missed)
    return put_out(farm, {chased: ()} if chased else {})


def show(farm: Farm, seats: Collection[Seat], values: Sequence[int]) -> Farm:
    """These seats held these cards: one seat its own, or several leavers theirs in an unknown order.

    Doubt counts against a group, so that a victim gains nothing by leaving with a friend.
    """
    roles = frozenset(map(role_of, values))
    causes = [cause for seat in seats for cause in farm.unshown[seat]]
    mistakes = min(causes.count("rooster"), sum(role_of(value).team == "chickens" for value in values))
    return replace(
        farm,
        deck=without(farm.deck, values),
        unshown={seat: each for seat, each in farm.unshown.items() if seat not in seats},
        could_be={**farm.could_be, **dict.fromkeys(seats, roles)},
        days_left=PRIZE_DAYS if Role.PRIZE in roles and "eaten" in causes else farm.days_left,
        rooster_mistakes=farm.rooster_mistakes + mistakes,
    )


def without(deck: Iterable[int], values: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((Counter(deck) - Counter(values)).elements()))


def rooster_must_go(farm: Farm) -> bool:
    return farm.rooster_mistakes >= ROOSTER_MISTAKES and farm.has(Role.ROOSTER)


def ending(farm: Farm) -> tuple[Verdict, Why] | None:
    """Once every card of those who are out has been shown."""
    roles = list(map(role_of, farm.deck))
    chickens = [role for role in roles if role.team == "chickens"]
    foxes = len(roles) - len(chickens)
    if foxes == 0:
        return "chickens", "no_foxes"
    # A Chicken who read that the Egg or the Hen was out could otherwise leave, and undo the defeat.
    if foxes == 1 and chickens in ([Role.EGG], [Role.HEN]) and farm.has_missed("chickens"):
        return "foxes", "missing"
    if foxes == 1 and chickens == [Role.EGG]:
        return "chickens", "egg"
    if foxes > len(chickens):
        return "foxes", "outnumbered"
    if farm.days_left == 0:
        return "foxes", "prize"
    if foxes == 1 and chickens == [Role.HEN]:
        return "draw", "hen"
    if farm.quiet >= STALEMATE:
        return "draw", "stalemate"
    return None


def votes_needed(living: int) -> int:
    return (living + 1) // 2


def chased_by(votes: Mapping[Seat, str], living: int) -> Seat | None:
    tally = Counter(vote for vote in votes.values() if vote != ABSTAIN)
    named = [seat for seat, count in tally.items() if count >= votes_needed(living)]
    return named[0] if len(named) == 1 else None


def pack_choice(pointers: Mapping[Seat, str], living: Sequence[Seat], lot: int) -> str:
    """A seat, or NOBODY."""
    tally = Counter(at for at in pointers.values() if at != PASS)
    most = [at for at in (*living, NOBODY) if tally[at] == max(tally.values(), default=-1)]
    return most[lot % len(most)] if most else NOBODY


def count_foxes(text: str) -> int:
    """How often a line says the Cub's word: "fox", "FOXES" and "fox's" count, "foxglove" doesn't."""
    return len(_FOX_WORD.findall(text))


def lines_with_foxes(lines: Iterable[str]) -> list[str]:
    """Enough of them to satisfy the Cub's rule, or all that there are."""
    return [line for line in lines if count_foxes(line)][:FOXES_TO_SAY]
