"""What really happened each Night, put together from the picks that the seats disclose after the game."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

import msgspec

from lanfox.events import Event, Seat
from lanfox.games.chicken.dark import Choice, topic
from lanfox.games.chicken.events import CardShown, DawnBroke, GameEnded, Loss, NightFell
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


class TrueStory(Event, frozen=True, tag="true_story"):
    nights: tuple[TrueNight, ...]


def true_story(public: Iterable[Event], disclosed: Disclosed) -> TrueStory:
    living: dict[int, tuple[Seat, ...]] = {}
    cards: dict[Seat, Role | None] = {}
    dawns: list[DawnBroke] = []
    for event in public:
        match event:
            case NightFell():
                living[event.night] = event.living
            case DawnBroke():
                dawns.append(event)
            case CardShown():
                cards[event.seat] = event.role
            case GameEnded():
                cards |= event.cards
    return TrueStory(tuple(_night(dawn, living[dawn.night], disclosed, cards) for dawn in dawns))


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
