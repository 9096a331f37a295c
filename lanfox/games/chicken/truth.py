"""What really happened each Night, put together from the picks that the seats disclose after the game."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Literal, TypeAlias

import msgspec

from lanfox.events import Event, Seat
from lanfox.games.chicken.dark import Choice, topic
from lanfox.games.chicken.events import CardShown, CubNamed, DawnBroke, GameEnded, Loss, NightFell
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.rules import PASS

Disclosed: TypeAlias = Mapping[Seat, Mapping[str, str]]  # each seat's label for each topic
Cards: TypeAlias = Mapping[Seat, Role | None]
# Why a bite failed: the Hen guarded that seat, she picked a Fox, or its card can't be eaten.
BiteFate: TypeAlias = Literal["eaten", "guarded", "hen_picked_fox", "egg", "fox", "unknown"]


class Deed(msgspec.Struct, frozen=True):
    seat: Seat
    at: Seat


class Bite(msgspec.Struct, frozen=True):
    seats: tuple[Seat, ...]  # who wanted it
    at: Seat
    fate: BiteFate


class TrueNight(msgspec.Struct, frozen=True):
    """What isn't here didn't happen, unless one of the `gaps` did it."""

    night: int
    pack: tuple[Bite, ...]  # more than one only if a modified node broke ranks
    second: Bite | None  # the Den Mother's
    hen: Deed | None
    rooster: Deed | None
    chick: Deed | None
    out: tuple[Loss, ...]
    gaps: tuple[Seat, ...]  # who lived that Night, and hasn't disclosed


class Hunches(msgspec.Struct, frozen=True):
    """Whom one player took for a Fox, Night by Night."""

    seat: Seat
    named: tuple[Seat, ...]
    right: int


class TrueStory(Event, frozen=True, tag="true_story"):
    nights: tuple[TrueNight, ...]
    hunches: tuple[Hunches, ...] = ()  # the most right first, and of those, the fewest wrong


def true_story(public: Iterable[Event], disclosed: Disclosed) -> TrueStory:
    living: dict[int, tuple[Seat, ...]] = {}
    cards: dict[Seat, Role | None] = {}
    dawns: list[DawnBroke] = []
    known: dict[Seat, int] = {}
    for event in public:
        match event:
            case NightFell():
                living[event.night] = event.living
            case DawnBroke():
                dawns.append(event)
            case CardShown():
                cards[event.seat] = event.role
            case CubNamed():
                known[event.seat] = len(dawns) + 1
            case GameEnded():
                cards |= event.cards
    nights = tuple(_night(dawn, living[dawn.night], disclosed, cards) for dawn in dawns)
    return TrueStory(nights, _hunches(nights, disclosed, cards, known))


def _hunches(
    nights: Sequence[TrueNight], disclosed: Disclosed, cards: Cards, known: Mapping[Seat, int]
) -> tuple[Hunches, ...]:
    """`known` has the first Night on which everyone knew that a seat was a Fox."""
    foxes, found = {seat for seat, role in cards.items() if role and role.team == "foxes"}, []
    for seat in (seat for seat, role in cards.items() if role and role.has_hunches):
        aims = {each.night: disclosed.get(seat, {}).get(topic("aim", each.night), PASS) for each in nights}
        named = tuple(
            at for night, at in aims.items() if cards.get(at) and at != seat and night < known.get(at, inf)
        )
        found += [Hunches(seat, named, sum(at in foxes for at in named))] * bool(named)
    return tuple(sorted(found, key=lambda hunches: (-hunches.right, len(hunches.named))))


def _night(dawn: DawnBroke, living: tuple[Seat, ...], disclosed: Disclosed, cards: Cards) -> TrueNight:
    def picks(choice: Choice) -> dict[Seat, str]:
        name = topic(choice, dawn.night)
        return {seat: disclosed.get(seat, {}).get(name, PASS) for seat in living}

    def deeds(choice: Choice) -> list[Deed]:
        return [Deed(seat, at) for seat, at in picks(choice).items() if at in living]

    boxes = {seat: Role(box) for seat, box in picks("box").items() if box != PASS}
    aims = [(boxes[aim.seat], aim) for aim in deeds("aim") if aim.seat in boxes]
    hen = next(iter(deeds("ward")), None)
    chased = [loss.seat for loss in dawn.out if "rooster" in loss.causes]  # a later aim changes nothing

    def bites(wishes: list[Deed]) -> list[Bite]:
        return [
            Bite(tuple(wish.seat for wish in wishes if wish.at == at), at, _fate(at, dawn, hen, cards))
            for at in dict.fromkeys(wish.at for wish in wishes)
        ]

    return TrueNight(
        night=dawn.night,
        pack=tuple(bites([aim for role, aim in aims if role.in_pack])),
        second=next(iter(bites(deeds("second"))), None),
        hen=hen,
        rooster=next((aim for role, aim in aims if role is Role.ROOSTER and aim.at in chased), None),
        chick=next((aim for role, aim in aims if role is Role.CHICK), None),
        out=dawn.out,
        gaps=tuple(seat for seat in living if seat not in disclosed),
    )


def _fate(victim: Seat, dawn: DawnBroke, hen: Deed | None, cards: Cards) -> BiteFate:
    def is_fox(seat: Seat) -> bool:
        return (role := cards.get(seat)) is not None and role.team == "foxes"

    if any(loss.seat == victim and "eaten" in loss.causes for loss in dawn.out):
        return "eaten"
    if cards.get(victim) is Role.EGG:
        return "egg"
    if is_fox(victim):
        return "fox"
    if hen and hen.at == victim:
        return "guarded"
    return "hen_picked_fox" if hen and is_fox(hen.at) else "unknown"
