"""The sixteen suspects and what they wear.

Each has one thing on the head, one round the neck and one in the paw. Each also has one look-alike,
who differs in a single item, so that two matching clues needn't be proof.
"""

from collections.abc import Mapping
from typing import TypeAlias

Accessory: TypeAlias = str
Suspect: TypeAlias = str
Outfit: TypeAlias = tuple[Accessory, ...]  # one item from each shelf of the wardrobe

WARDROBE = (
    ("hat", "cap", "bow", "fez"),
    ("tie", "bib", "bell", "boa"),
    ("kite", "drum", "book", "lamp"),
)
ITEMS = tuple(item for shelf in WARDROBE for item in shelf)
WEARERS = 4  # of each item

OUTFITS: Mapping[Suspect, Outfit] = {
    "Alder": ("hat", "tie", "drum"),
    "Basil": ("cap", "boa", "book"),
    "Cora": ("bow", "boa", "kite"),
    "Daisy": ("fez", "bell", "kite"),
    "Edie": ("hat", "boa", "kite"),
    "Fern": ("cap", "bell", "kite"),
    "Gorse": ("bow", "bib", "lamp"),
    "Hugo": ("fez", "bib", "drum"),
    "Ivy": ("hat", "bib", "lamp"),
    "Juno": ("cap", "bib", "drum"),
    "Kit": ("bow", "bell", "book"),
    "Lupin": ("fez", "tie", "lamp"),
    "Mabel": ("hat", "bell", "book"),
    "Nutty": ("cap", "boa", "lamp"),
    "Otto": ("bow", "tie", "drum"),
    "Poppy": ("fez", "tie", "book"),
}
SUSPECTS = tuple(OUTFITS)


def alibi(outfit: Outfit, clues: Mapping[Accessory, bool]) -> Accessory | None:
    """The first clue that an outfit contradicts, or None if it fits them all."""
    return next((item for item, worn in clues.items() if (item in outfit) != worn), None)
