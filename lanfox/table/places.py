"""Who gets a seat, when the room holds more people than the game does."""

from collections.abc import Sequence
from dataclasses import dataclass

from lanfox.table.frames import Person, Seating
from lanfox.text import distinct_names


@dataclass(eq=False)
class Place:
    """A person or a bot in the host's lobby. A bot has the host's key here, until `share_bots` moves it."""

    wish: Person
    nonce: bytes
    bot: bool = False
    seen: float = 0.0
    name: str = ""  # distinct from the others'


def name_all(places: Sequence[Place], before: Seating | None) -> None:
    """Those who were here before keep their names, and so their scores."""
    known = before.people if before else ()
    ordered = sorted(
        places, key=lambda place: before is not None and not place.bot and place.wish not in known
    )
    for place, name in zip(ordered, distinct_names(place.wish.name for place in ordered), strict=True):
        place.name = name


def share_out(
    places: Sequence[Place], seats: int, shared_laptop: bool, before: Seating | None
) -> tuple[list[Place], list[Place]]:
    """The seated in order of arrival, and the people left over in order of their turns."""
    seated: list[Place] = []
    bench: list[Place] = []
    for place in sorted(places, key=lambda place: (place.bot, _turn(place.wish, before))):
        laptop_is_free = place.bot or shared_laptop or all(p.wish.key != place.wish.key for p in seated)
        if laptop_is_free and len(seated) < seats:
            seated.append(place)
        elif not place.bot:
            bench.append(place)
    return [place for place in places if place in seated], bench


def _turn(wish: Person, before: Seating | None) -> tuple[int, int]:
    """First the last game's bench, then newcomers, then its players. Among equals, who has played least."""
    if before is None:
        return 0, 0
    # In a lobby whose host has left, nobody has had their turn yet.
    waiting = before.bench if before.stage == "started" else before.people
    if wish in waiting:
        return 0, waiting.index(wish)
    played = sum(each.played for each in before.score.marks if (each.key, each.name) == (wish.key, wish.name))
    return 1 + (wish in before.people), played
