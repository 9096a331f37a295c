"""What a seat may do, given what its cards read. Both dealers decide it here, so they can't differ."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from lanfox.dealer.operations import Legality
from lanfox.dealer.values import AllOf, Card, CardRow, Condition, Face, Holds, Lacks, Offer
from lanfox.events import Prompt

CardReading: TypeAlias = Callable[[Card], int]


def is_true(condition: Condition, read: CardReading) -> bool:
    if isinstance(condition, Holds | Lacks):
        return (read(condition.card) in condition.values) == isinstance(condition, Holds)
    parts = [is_true(part, read) for part in condition.parts]
    return all(parts) if isinstance(condition, AllOf) else any(parts)


def offer_taken(offers: Sequence[Offer], wish: str | None, read: CardReading) -> tuple[int, str]:
    """Which offer, and the label of its row."""
    allowed = [
        (index, label)
        for index, offer in enumerate(offers)
        if is_true(offer.when, read)
        for label in offer.rows
    ]
    return min(allowed, key=lambda choice: choice[1] != wish)


def claim_made(claims: Mapping[str, Condition], wish: str | None, read: CardReading) -> str:
    true = [label for label, condition in claims.items() if is_true(condition, read)]
    return min(true, key=lambda label: label != wish)


def without(hand: Sequence[CardRow], place: int) -> list[CardRow]:
    return [*hand[:place], *hand[place + 1 :]]


def playable(
    hand: Sequence[CardRow], label: Callable[[Face], str], legal: Legality, read: CardReading
) -> dict[str, int]:
    """The label of each legal card, in the order of their faces, with its place in the hand."""
    faces = sorted((tuple(map(read, row)), place) for place, row in enumerate(hand))
    return {label(face): place for face, place in faces if is_true(legal(face, without(hand, place)), read)}


def offering(prompt: Prompt, cards: Mapping[str, int]) -> Prompt:
    options = (*cards, *prompt.options)
    return replace(prompt, options=options, default=prompt.default or options[0])
