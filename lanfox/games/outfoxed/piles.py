"""What lies face down: the thief card in the decoder, the suspects and the clue markers."""

from collections.abc import Mapping
from dataclasses import dataclass

from lanfox.dealer import Dealer, Hidden
from lanfox.games.outfoxed.board import Place
from lanfox.games.outfoxed.case import Case
from lanfox.games.outfoxed.cast import ITEMS, OUTFITS, SUSPECTS, Accessory, Suspect, alibi


@dataclass(frozen=True)
class Piles:
    thief: Hidden  # an index into SUSPECTS
    wears: Mapping[Accessory, Hidden]  # the rest of the thief card: 1 or 0
    cards: Mapping[int, Hidden]  # indexes into SUSPECTS
    markers: Mapping[Place, Hidden]  # indexes into ITEMS


def thief_card(suspect: Suspect) -> tuple[int, ...]:
    return SUSPECTS.index(suspect), *(int(item in OUTFITS[suspect]) for item in ITEMS)


async def seal(dealer: Dealer, case: Case) -> Piles:
    """At the start, and again after a departure. Nobody knew the old piles, so the odds don't change."""
    thieves, cards, markers = await dealer.shuffle(
        [thief_card(suspect) for suspect in SUSPECTS if not alibi(OUTFITS[suspect], case.clues)],
        [(index,) for index, suspect in enumerate(SUSPECTS) if suspect not in case.outfits],
        [(index,) for index, item in enumerate(ITEMS) if item not in case.markers.values()],
    )
    thief, *wears = thieves[0]
    return Piles(
        thief,
        dict(zip(ITEMS, wears, strict=True)),
        {card: suspect for card, (suspect,) in zip(case.face_down, cards, strict=True)},
        {place: item for place, (item,) in zip(case.unsearched, markers, strict=True)},
    )
