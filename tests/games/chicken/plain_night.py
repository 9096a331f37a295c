"""One Night as a human storyteller would work it out, from the printed rules and the rulings.

It shares no code with the game, not even the names of the roles, so that the two can be compared.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

FOX_TEAM = {"fox", "den mother", "cub"}
PACK = FOX_TEAM | {"suit"}
NOBODY = "nobody"


@dataclass(frozen=True)
class Choices:
    """What the players chose. A role that chose nothing has None."""

    pointers: dict = field(default_factory=dict)  # a pack member's seat -> a seat, or NOBODY
    hen: str | None = None
    rooster: str | None = None
    chick: str | None = None
    den_mother: str | None = None


@dataclass(frozen=True)
class Memory:
    """What the storyteller remembers from one Night to the next."""

    den_mother_has_tried: bool = False
    chickens_chased: int = 0


@dataclass(frozen=True)
class Morning:
    out: dict  # seat -> some of "eaten", "spotted" and "chased"
    glance: tuple | None  # for the Chick: (seat, whether it is in the pack)
    rooster_retires: bool
    memory: Memory


def favourites(cards, pointers):
    """Those whom most of the pack point at. A lot decides among them."""
    counts = Counter(target for seat, target in pointers.items() if cards[seat] in PACK)
    most = max(counts.values(), default=0)
    return [target for target, count in counts.items() if count == most] or [NOBODY]


def morning(cards, choices, memory, victim, spotted):
    """`cards` are those of the living. Chance has settled the pack's `victim`, and `spotted`."""
    holder = {card: seat for seat, card in cards.items()}
    out = defaultdict(set)

    guarded = choices.hen if "hen" in holder else None
    hen_picked_a_fox = guarded is not None and cards[guarded] in FOX_TEAM

    def bite(seat):
        safe = cards[seat] in FOX_TEAM or cards[seat] == "egg" or seat == guarded
        if not safe and not hen_picked_a_fox:
            out[seat].add("eaten")

    if victim != NOBODY:
        bite(victim)

    has_tried = memory.den_mother_has_tried
    if "den mother" in holder and not has_tried and choices.den_mother not in (None, victim):
        has_tried = True
        bite(choices.den_mother)

    glance = None
    if "chick" in holder and choices.chick is not None:
        glance = (choices.chick, cards[choices.chick] in PACK)
        if spotted:
            out[holder["chick"]].add("spotted")

    chased = memory.chickens_chased
    retires = False
    if "rooster" in holder and choices.rooster not in (None, holder["rooster"]):
        out[choices.rooster].add("chased")
        chased += cards[choices.rooster] not in FOX_TEAM
        retires = chased == 2 and holder["rooster"] not in out

    return Morning(dict(out), glance, retires, Memory(has_tried, chased))
