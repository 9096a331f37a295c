"""All that one node holds of a game: its log, what has come for later, and evidence of departures."""

from collections.abc import Iterator, Mapping, Sequence

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.log.chain import Chain
from lanfox.log.departures import Departures
from lanfox.log.notary import sign
from lanfox.log.pool import Offered, Pool
from lanfox.log.records import (
    Change,
    Clash,
    Disclosure,
    DropVote,
    Entry,
    Farewell,
    Forfeit,
    Grounds,
    GuessSeal,
    Handover,
    Message,
    Position,
    Signed,
    Statement,
    Step,
    do_clash,
    slot,
)
from lanfox.sealed.outputs import Output, Save, Send
from lanfox.sealed.run import Run

MAX_BATCH = 64  # entries for a neighbour that is behind
MAX_BATCH_BYTES = 2 * 1024 * 1024


class Holdings:
    def __init__(self, run: Run, signer: Signer | None, places: Sequence[int]) -> None:
        self.run = run
        self.pool = Pool()
        self.departures = Departures()
        self.outputs: list[Output] = []
        self._signer = signer
        self._places = places
        self._offered = Offered()
        self._disclosures: dict[int, Signed[Disclosure]] = {}

    @property
    def chain(self) -> Chain:
        return self.run.chain

    @property
    def playing(self) -> list[int]:
        return [place for place in self._places if place in self.chain.tip.roster]

    @property
    def changing(self) -> bool:
        """A handover is under way."""
        return self.departures.view != self.chain.tip.gone

    @property
    def leaving(self) -> set[int]:
        """The seats that are gone, or will be once the handover is done."""
        return self.chain.seats_of(self.departures.view)

    # Taking in. Signatures have been checked.

    def holds(self, signed: Signed[Statement]) -> bool:
        statement = signed.statement
        if signed in (
            self.run.dealer.memory.seals.get(statement.seat),
            self._disclosures.get(statement.seat),
        ):
            return True
        return isinstance(statement, Message | Handover) and self._rival(statement) == signed

    def note(self, item: Signed[Statement] | Clash) -> bool:
        """Whether it was news."""
        if isinstance(item, Clash):
            return self._note_grounds(item)
        match statement := item.statement:
            case Message() | Handover() if rival := self._rival(statement):
                clash = Clash(rival, Signed(statement, item.signature))
                if rival.statement != statement and self._note_grounds(clash):
                    self.outputs.append(Send(wire.encode(clash)))
            case Message():
                return self.pool.add(self.chain, Signed(statement, item.signature))
            case Handover():
                return self.departures.add_handover(Signed(statement, item.signature))
            case Farewell() | Forfeit():
                return self._note_grounds(Signed(statement, item.signature))
            case DropVote():
                return self.departures.add_vote(Signed(statement, item.signature))
            case GuessSeal() if statement.seat not in self.run.dealer.memory.seals:
                self.run.dealer.memory.seals[statement.seat] = Signed(statement, item.signature)
                return True
            case Disclosure():
                return self._note_disclosure(Signed(statement, item.signature))
        return False

    def offer(self, entry: Entry, source: bytes) -> None:
        self._offered.add(source, entry)
        self._note_parts(entry)

    def publish(self, statement: Statement) -> None:
        assert self._signer
        signed = sign(self._signer, statement)
        self.outputs += [Save(wire.encode(signed)), Send(wire.encode(signed))]
        self.note(signed)

    def restore(self, saved: Sequence[Signed[Statement] | Clash]) -> None:
        """After a restart: keep our promises, and resend the stored bytes."""
        before = len(self.outputs)
        for item in saved:
            self.note(item)
        del self.outputs[before:]
        for (place, _), handover in self.departures.handovers.items():
            if place in self._places and handover in saved:
                self.departures.recall(handover.statement.gone)
        under_way = [*self.heard().values(), *self.departures.unsettled(self.chain)]
        self.outputs += [Send(wire.encode(item)) for item in under_way]

    def append(self, entry: Entry) -> None:
        self.run.append(entry)
        self._offered.discard(self.chain.tip.standing.head)
        if isinstance(entry, Change):
            self._note_parts(entry)
            self.departures.recall(entry.gone)

    def heard(self) -> dict[int, Signed[Message]]:
        """The messages that the open step has so far."""
        held = self.pool.for_open_step(self.chain)
        return {place: held[place] for place in self.run.speakers if place in held}

    @property
    def verdict_stands(self) -> bool:
        """Whether the game is decided, and no majority can go on from a log that doesn't show it."""
        if self.run.dealer.decided is None:
            return False
        if len(self.chain.entries) > self.run.dealer.decided[1] or not self.playing:
            return True
        roster, laptops = self.chain.tip.roster, self.chain.laptops
        unheard = set(roster) - laptops.with_mates([*self.heard(), *self.playing])
        return not laptops.is_majority(unheard, roster)

    def disclosures(self) -> dict[int, Signed[Disclosure]]:
        """Those that follow our own result, in seat order."""
        digest = self.run.digest
        return {p: each for p, each in sorted(self._disclosures.items()) if each.statement.digest == digest}

    def _note_disclosure(self, signed: Signed[Disclosure]) -> bool:
        """A seat's first stands, unless it turns out to follow another result than ours."""
        place, digest = signed.statement.seat, self.run.digest
        if place in (self.disclosures() if digest else self._disclosures):
            return False
        if digest and signed.statement.digest != digest:
            return False
        self._disclosures[place] = signed
        if place not in self._places:
            self.outputs.append(Save(wire.encode(signed)))  # Its seat may be gone by the time that we resume.
        return True

    def _rival(self, statement: Message | Handover) -> Signed[Message | Handover] | None:
        if isinstance(statement, Message):
            return self.pool.find(self.chain, *slot(statement))
        rivals = self.departures.handovers.values()
        return next((r for r in rivals if r.statement == statement or do_clash(r.statement, statement)), None)

    def _note_grounds(self, grounds: Grounds) -> bool:
        if news := self.departures.add_grounds(grounds):
            self.outputs.append(Save(wire.encode(grounds)))
        return news

    def _note_parts(self, entry: Entry) -> None:
        for part in entry.messages if isinstance(entry, Step) else (*entry.grounds, *entry.handovers):
            self.note(part)

    # Helping a neighbour

    def position(self) -> Position:
        heard = self._beyond_the_log()
        return Position(self.chain.tip.standing.head, self.chain.anchor.head, tuple(sorted(heard)))

    def lacking(self, position: Position) -> Iterator[bytes]:
        # If we don't know its head, it is ahead or on a fork. On a fork our entries show it who signed twice.
        if start := self.chain.by_head.get(position.head) or self.chain.by_head.get(position.anchor):
            size = 0
            for entry in self.chain.entries[start.standing.length :][:MAX_BATCH]:
                yield (item := wire.encode(entry))
                if (size := size + len(item)) > MAX_BATCH_BYTES:
                    break
        heard = position.heard if position.head == self.chain.tip.standing.head else ()
        if start:
            yield from [
                wire.encode(item) for place, item in self._beyond_the_log().items() if place not in heard
            ]
            if self._is_disclosing:  # If we closed the log early, these show that the verdict stands.
                yield from map(wire.encode, self.pool.for_open_step(self.chain).values())
            yield from map(wire.encode, () if self.run.ended else self.run.dealer.unlogged_seals())
        yield from map(wire.encode, self.departures.unsettled(self.chain))

    @property
    def _is_disclosing(self) -> bool:
        return bool(self.run.last_cards or self.run.dealer.result)

    def _beyond_the_log(self) -> Mapping[int, Signed[Statement]]:
        return self.disclosures() if self._is_disclosing else self.pool.for_open_step(self.chain)
