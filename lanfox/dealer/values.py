"""The handles that a script holds. None of them lets it read, or branch on, a secret."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from lanfox.events import Seat

T = TypeVar("T", covariant=True)
U = TypeVar("U")
V = TypeVar("V")


class Hidden(ABC):
    """A number that nobody knows. It takes the whole roster to open, so it is void once that changes."""

    @abstractmethod
    def __add__(self, other: Hidden | int) -> Hidden: ...

    @abstractmethod
    def __neg__(self) -> Hidden: ...

    def __radd__(self, other: int) -> Hidden:
        return self + other

    def __sub__(self, other: Hidden | int) -> Hidden:
        return self + -other


class Card:
    """A number that only its owner can read. It outlives any change of the roster."""

    owner: Seat


Row: TypeAlias = Sequence[Hidden | int]
HiddenRow: TypeAlias = tuple[Hidden, ...]
CardRow: TypeAlias = tuple[Card, ...]  # one playing card, with a column for each of its traits
Face: TypeAlias = tuple[int, ...]  # what a row reads as


@dataclass(frozen=True)
class Holds:
    """The card is one of `values`. Proving it costs in proportion to their number."""

    card: Card
    values: Collection[int]


@dataclass(frozen=True)
class Lacks:
    """The card is none of `values`. Each costs a little more than one of `Holds`."""

    card: Card
    values: Collection[int]


@dataclass(frozen=True)
class AllOf:
    parts: Sequence[Condition]


@dataclass(frozen=True)
class AnyOf:
    parts: Sequence[Condition]


Condition: TypeAlias = Holds | Lacks | AllOf | AnyOf
ALWAYS = AllOf(())


@dataclass(frozen=True)
class Offer:
    """Labelled rows, of which a seat may pick one if its cards meet the condition."""

    rows: Mapping[str, Row]
    when: Condition = ALWAYS


class Private(Generic[T]):
    """One value for each seat, known to that seat alone. A node holds only its own seats' values.

    A script may compute on them, and hand them back to the dealer. Only a dealer looks inside.
    """

    def __init__(self, values: Mapping[Seat, T]) -> None:
        self._values = values

    def map(self, function: Callable[[Seat, T], U]) -> Private[U]:
        return Private({seat: function(seat, value) for seat, value in self._values.items()})

    def combine(self, other: Private[U], function: Callable[[Seat, T, U], V]) -> Private[V]:
        return self.map(lambda seat, value: function(seat, value, other._values[seat]))


def look_inside(private: Private[U] | None) -> Mapping[Seat, U]:
    """For dealers, never for scripts."""
    return private._values if private else {}
