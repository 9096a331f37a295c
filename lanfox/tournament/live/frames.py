"""What a tournament's nodes send each other, once both have said hello."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from lanfox import wire
from lanfox.log.charter import Bytes32
from lanfox.log.records import MAX_ITEM
from lanfox.p2p.frames import MAX_BATCH, Count, Presence
from lanfox.p2p.mesh import Traffic
from lanfox.table.room.status import RoomStatus
from lanfox.tournament.consensus.charter import Application, SignedTournament, TournamentCharter
from lanfox.tournament.consensus.facts import PIECE, Quorum, RoundNumber

MAX_FACT = MAX_ITEM + 1024  # bytes: the largest exhibit is one item


class EntrantStatus(wire.Record, frozen=True, tag="entrant"):
    """In a presence, once the tournament has started."""

    application: Application | None = None  # for late entry
    record: Bytes32 | None = None  # at the end: a hash of the quorums that its record would hold


class Facts(wire.Record, frozen=True, tag="facts"):
    """Each stays encoded, so that a repeat costs no more than a look-up."""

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


GossipFrame: TypeAlias = Facts | PeerStatus | SignedTournament | Quorum | Want | Piece | Tunnelled

TOURNAMENT_TRAFFIC = Traffic(RoomStatus[TournamentCharter] | EntrantStatus, GossipFrame, max_strangers=80)


def entrant_status(presence: Presence[Any]) -> EntrantStatus:
    return presence.status if isinstance(presence.status, EntrantStatus) else EntrantStatus()
