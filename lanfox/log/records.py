"""Everything that nodes sign and exchange during a game. Here a seat is its place in the charter."""

from typing import Annotated, Generic, TypeAlias, TypeVar

from msgspec import Meta

from lanfox import wire
from lanfox.crypto.hashing import digest
from lanfox.events import ClockRequest, Departure, Lapse
from lanfox.log.charter import MAX_SEATS, Bytes32, Signature
from lanfox.text import MAX_LINE, MAX_NAME
from lanfox.wire import Record

MAX_BODY = 40 * 1024
MAX_DISCLOSURE = 64 * 1024
MAX_ITEM = 1792 * 1024  # a change with two of the largest bodies from every seat fits
MAX_COUNT = 2**48 - 1
CLOCK_REQUESTS: tuple[ClockRequest | None, ...] = (None, "extend", "pause", "resume")

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
StepCount = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Gone = Annotated[tuple[tuple[SeatNumber, Departure], ...], Meta(max_length=5 * MAX_SEATS)]  # sorted


class Standing(Record, frozen=True, order=True):
    """How far a log has come. Of two logs of one game, the greater standing prevails."""

    epoch: StepCount
    confirmed: StepCount  # the log's length after the last step in which the whole roster spoke
    length: StepCount
    head: Bytes32


class Statement(Record, frozen=True):
    game: Bytes32
    seat: SeatNumber


class Message(Statement, frozen=True, tag="message"):
    epoch: StepCount
    step: StepCount
    head: Bytes32  # of the log before this step
    body: Annotated[bytes, Meta(max_length=MAX_BODY)]


class Farewell(Statement, frozen=True, tag="leave"):
    pass


class Forfeit(Statement, frozen=True, tag="forfeit"):
    """A leave from a tournament's game that is no plain resignation."""

    reason: Lapse


class DropVote(Statement, frozen=True, tag="drop"):
    head: Bytes32  # where the game is stuck
    against: SeatNumber


class Handover(Statement, frozen=True, tag="handover"):
    """A promise to sign nothing more until these seats are gone, and the log that the seat holds."""

    gone: Gone
    standing: Standing


class Chat(Record, frozen=True, tag="say"):
    text: Line


class Pointing(Record, frozen=True, tag="point"):
    at: Line | None


class ClockCall(Record, frozen=True, tag="clock"):
    request: ClockRequest


class Packet(Record, frozen=True, tag="den"):
    sealed: Annotated[bytes, Meta(max_length=512)]


class ReadyToken(Record, frozen=True, tag="ready"):
    """Sent on each beat of a secret prompt. It has one size, whatever it says."""

    head: Bytes32
    round: StepCount
    token: Bytes32
    request: Annotated[int, Meta(ge=0, lt=len(CLOCK_REQUESTS))]  # about the timer


class GhostLine(Record, frozen=True, tag="ghost"):
    readers: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
    envelope: Annotated[bytes, Meta(max_length=2048)]


Remark: TypeAlias = Chat | Pointing | ClockCall | Packet | ReadyToken | GhostLine


class Aside(Statement, frozen=True, tag="aside"):
    """Relayed, but never logged."""

    number: StepCount
    topic: Line  # the key of the prompt that was open
    remark: Remark


class GuessSeal(Statement, frozen=True, tag="seal"):
    """A ghost's guess, which the living carry into the log."""

    commitment: Bytes32


class Opening(Record, frozen=True):
    salt: Bytes32
    answers: Annotated[tuple[Annotated[str, Meta(max_length=MAX_NAME)], ...], Meta(max_length=MAX_SEATS)]


class Disclosure(Statement, frozen=True, tag="disclosure"):
    """Sent once the result is fixed, and never logged."""

    digest: Bytes32
    picks: Annotated[bytes, Meta(max_length=MAX_DISCLOSURE)]
    guess: Opening | None


AnyStatement: TypeAlias = Message | Farewell | Forfeit | DropVote | Handover | Aside | GuessSeal | Disclosure
S = TypeVar("S", bound=Statement, covariant=True)


class Signed(Record, Generic[S], frozen=True, tag="signed"):
    statement: S
    signature: Signature


class Clash(Record, frozen=True, tag="clash"):
    """Two statements of which a seat may sign only one."""

    first: Signed[Message | Handover]
    second: Signed[Message | Handover]


class Step(Record, frozen=True, tag="step"):
    before: Bytes32
    messages: Annotated[tuple[Signed[Message], ...], Meta(min_length=1, max_length=MAX_SEATS)]

    @property
    def head(self) -> bytes:
        # Not the signatures: a signer can make several for one statement.
        return digest("step", self.before, *[wire.encode(each.statement) for each in self.messages])


Grounds: TypeAlias = Signed[Farewell | Forfeit] | Clash


class Change(Record, frozen=True, tag="change"):
    """Begins an epoch. `gone` lists every departure so far that went through a handover."""

    before: Bytes32
    gone: Gone
    grounds: Annotated[tuple[Grounds, ...], Meta(max_length=4 * MAX_SEATS)]
    handovers: Annotated[tuple[Signed[Handover], ...], Meta(min_length=1, max_length=MAX_SEATS)]

    @property
    def head(self) -> bytes:
        # Not the evidence: nodes may hold different proof of the same departure.
        return digest("change", self.before, wire.encode(self.gone))


Entry: TypeAlias = Step | Change
Item: TypeAlias = Signed[AnyStatement] | Clash | Step | Change


class Position(Record, frozen=True):
    """What a node has, so that a neighbour can send what it lacks."""

    head: Bytes32
    anchor: Bytes32  # the last head that the whole roster signed
    heard: tuple[
        SeatNumber, ...
    ]  # whose messages it holds for the open step; after the end, whose disclosures


def slot(statement: Message | Handover) -> tuple[int, int, int]:
    """An honest seat signs one statement for each slot."""
    if isinstance(statement, Message):
        return statement.seat, statement.epoch, statement.step
    return statement.seat, len(statement.gone), -1


def do_clash(first: Message | Handover, second: Message | Handover) -> bool:
    """Whether no honest seat would sign both: they share a slot, or show that its view didn't only grow."""
    if isinstance(first, Handover) and isinstance(second, Handover) and first.seat == second.seat:
        smaller, larger = sorted([first.gone, second.gone], key=len)
        if not set(smaller) <= set(larger):
            return True
    return slot(first) == slot(second) and first != second
