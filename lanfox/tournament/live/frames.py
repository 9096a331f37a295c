"""What a tournament's nodes send each other, once both have said hello."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from lanfox import wire
from lanfox.log.charter import Bytes32, Signature
from lanfox.log.records import MAX_ITEM
from lanfox.table.frames import (
    MAX_LINES,
    MAX_SMALL_FRAME,
    MAX_TURNED_AWAY,
    AddressGroups,
    ChatLine,
    Count,
    Endpoints,
)
from lanfox.tournament.consensus.charter import Application, SignedTournament, Signup, TournamentCharter
from lanfox.tournament.consensus.facts import Quorum, RoundNumber
from lanfox.tournament.scoring.results import MAX_ENTRANTS

MAX_BATCH = 256  # facts or presences in one frame
MAX_FACT = MAX_ITEM + 1024  # bytes: the largest exhibit is one item
PIECE = 256 * 1024  # bytes of a log in one frame, and of facts in one round of gossip


class EntryRoll(wire.Record, frozen=True, tag="roll"):
    """The lobby, as its host declares it."""

    attempt: Count  # at signing; everyone makes a fresh pledge for each
    signing: bool
    charter: TournamentCharter
    players: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)] | None
    turned_away: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_TURNED_AWAY)] = ()
    together: AddressGroups = ()
    held: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_ENTRANTS)] = ()  # until the host says yes


class EntryWish(wire.Record, frozen=True, tag="wish"):
    """A guest's side of the lobby."""

    attempt: Count
    signup: Signup
    signature: Signature | None = None  # of the charter


class Presence(wire.Record, frozen=True):
    """All that one node says about itself. A later one replaces it, and is a sign of life."""

    key: Bytes32
    serial: Count = 0
    endpoints: Endpoints = ()
    lobby: EntryRoll | EntryWish | Application | None = None
    lines: Annotated[tuple[ChatLine, ...], Meta(max_length=MAX_LINES)] = ()
    record: Bytes32 | None = None  # at the end: a hash of the quorums that its record would hold
    gone: bool = False


class SignedPresence(wire.Record, frozen=True):
    presence: Presence
    signature: Signature


class Presences(wire.Record, frozen=True, tag="presences"):
    """Each stays encoded, here and in `Facts`, so that a repeat costs no more than a look-up."""

    signed: Annotated[
        tuple[Annotated[bytes, Meta(max_length=MAX_SMALL_FRAME)], ...], Meta(max_length=MAX_BATCH)
    ]


class Facts(wire.Record, frozen=True, tag="facts"):
    facts: Annotated[tuple[Annotated[bytes, Meta(max_length=MAX_FACT)], ...], Meta(max_length=MAX_BATCH)]


class PeerStatus(wire.Record, frozen=True, tag="status"):
    round: RoundNumber | None = None  # that is open; None without the charter
    playing: RoundNumber | None = None  # the round whose game is running


class Want(wire.Record, frozen=True, tag="want"):
    log: Bytes32
    piece: Count


class Piece(wire.Record, frozen=True, tag="piece"):
    """One that is shorter than the most is the last."""

    log: Bytes32
    piece: Count
    data: Annotated[bytes, Meta(max_length=PIECE)]


class Tunnelled(wire.Record, frozen=True, tag="table"):
    """A frame of the table at which both ends are playing."""

    frame: bytes


GossipFrame: TypeAlias = Presences | Facts | PeerStatus | SignedTournament | Quorum | Want | Piece | Tunnelled
