"""Keeps one node's log in step with the table's: takes in what is signed, speaks, and hands over.

`work` does one piece at a time, so that a message leaves as soon as it is written.
"""

from collections.abc import Callable, Iterator, Sequence

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.events import Rewound
from lanfox.log.chain import BadEntry, Chain, check_change, seats_of
from lanfox.log.departures import Departures
from lanfox.log.notary import sign
from lanfox.log.pool import Offered, Pool
from lanfox.log.records import (
    Change,
    Clash,
    DropVote,
    Entry,
    Farewell,
    Handover,
    Message,
    Position,
    Signed,
    Standing,
    Statement,
    Step,
    slot,
)
from lanfox.sealed.outputs import Output, Save, Send, Show
from lanfox.sealed.run import Run

MAX_BATCH = 64  # entries for a neighbour that is behind
MAX_BATCH_BYTES = 2 * 1024 * 1024


class Keeper:
    def __init__(self, new_run: Callable[[], Run], signer: Signer | None, places: Sequence[int]) -> None:
        self.run = new_run()
        self.pool = Pool()
        self.departures = Departures()
        self.outputs: list[Output] = []
        self._new_run = new_run
        self._signer = signer
        self._places = places
        self._offered = Offered()
        self._refuted: set[Standing] = set()

    @property
    def chain(self) -> Chain:
        return self.run.chain

    @property
    def playing(self) -> list[int]:
        return [place for place in self._places if place in self.chain.tip.roster]

    @property
    def changing(self) -> bool:
        """A handover is under way. Once the result is signed, no departure matters."""
        return self.departures.view != self.chain.tip.gone and self.run.dealer.result is None

    # Taking in. Signatures have been checked.

    def holds(self, signed: Signed[Statement]) -> bool:
        statement = signed.statement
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
            case Farewell():
                return self._note_grounds(Signed(statement, item.signature))
            case DropVote():
                return self.departures.add_vote(Signed(statement, item.signature))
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

    # Moving on

    def work(self, answer: Callable[[int], str | None]) -> bool:
        """`answer` gives a seat's answer for the open turn, if it has one. False if there is nothing to do."""
        for evidence in self.departures.count_votes(self.chain):
            self.outputs += [Save(wire.encode(evidence)), Send(wire.encode(evidence))]
        if self._hand_over() or self.run.turn is None:
            return bool(self.outputs)
        if self.run.dealer.result is None and self._change_roster():
            return True
        if self.changing and self.playing:
            return False
        return self._speak(answer) or self._listen()

    def heard(self) -> dict[int, Signed[Message]]:
        """The messages that the open step has so far."""
        held = self.pool.for_open_step(self.chain)
        return {place: held[place] for place in self.run.speakers if place in held}

    def awaited_handovers(self) -> list[int]:
        """Seats that owe a handover, or the log that it names. Failing those, the majority is short."""
        handovers, gone = self.departures.for_view(), seats_of(self.departures.view)
        standings = {place: each.statement.standing for place, each in handovers.items()}
        known = [mark.standing for mark in self.chain.marks]
        staying = [place for place in self.chain.tip.roster if place not in gone]
        late = [
            place
            for place in staying
            if place not in standings or (standings[place] > known[-1] and standings[place] not in known)
        ]
        return late or [place for place in self.chain.tip.roster if place in gone]

    def append(self, entry: Entry) -> None:
        self.run.append(entry)
        self._offered.discard(self.chain.tip.standing.head)
        if isinstance(entry, Change):
            self._note_parts(entry)
            self.departures.recall(entry.gone)

    def _speak(self, answer: Callable[[int], str | None]) -> bool:
        at = self.chain.tip.standing
        for place in self.run.speakers:
            if place in self._places and not self.pool.find(self.chain, place, at.epoch, at.length):
                if (chosen := answer(place)) is not None:
                    self.publish(self.run.write(place, chosen))
                    return True
        return False

    def _listen(self) -> bool:
        for entry in self._offered:
            if isinstance(entry, Step) and entry.before == self.chain.tip.standing.head:
                self._note_parts(entry)
        heard = self.heard()
        for message in heard.values():
            if not self.run.has_judged(message.statement):
                self.run.is_fair(message.statement)
                return True
        if len(heard) < len(self.run.speakers) or self.run.dealer.result or (self.changing and self.playing):
            return False
        return self._follow([Step(self.chain.tip.standing.head, tuple(heard.values()))])

    def _hand_over(self) -> bool:
        view = self.departures.view
        if view == self.chain.tip.gone:
            return False
        for place in self._places:
            if place not in seats_of(view) and (place, len(view)) not in self.departures.handovers:
                # A seat that is out vouches for the log as far as it took part.
                mark = next(mark for mark in reversed(self.chain.marks) if place in mark.earlier_roster)
                self.publish(Handover(self.chain.game, place, view, mark.standing))
                return True
        return False

    def _change_roster(self) -> bool:
        if self.changing:
            if change := self.departures.change(self.chain):
                return self._follow([change])
            for place, handover in self.departures.for_view().items():
                best = handover.statement.standing
                if (
                    place in self.chain.tip.roster
                    and best > self.chain.tip.standing
                    and best not in self._refuted
                ):
                    if path := self._offered.path_to(best.head, self.chain.by_head):
                        self._follow(path)
                        if self.chain.tip.standing != best:
                            self._refuted.add(best)
                        return True
        for entry in self._offered:
            if isinstance(entry, Change) and self._may_adopt(entry):
                if (path := self._offered.path_to(entry.before, self.chain.by_head)) is not None:
                    if not self._follow([*path, entry]):
                        self._offered.discard(entry.head)
                    return True
        return False

    def _may_adopt(self, change: Change) -> bool:
        """A handover is a promise not to play on in a smaller view. It doesn't bind those who don't play."""
        still_playing = set(self.playing) - seats_of(change.gone)
        keeps_promise = set(change.gone) >= set(self.departures.view) or not still_playing
        return keeps_promise and len(change.gone) > self.chain.tip.standing.epoch

    def _follow(self, path: Sequence[Entry]) -> bool:
        """Take these entries, which start from somewhere in our log. False if they aren't a better log."""
        fork = self.chain.by_head[path[0].before]
        try:
            if isinstance(path[0], Change):
                check_change(fork, path[0])
            if fork is not self.chain.tip:
                self._rewind(fork.standing.length, path[:])
                return True
            for entry in path:
                self.append(entry)
                self.outputs.append(Save(wire.encode(entry)))
        except BadEntry:
            return False
        return True

    def _rewind(self, length: int, path: Sequence[Entry]) -> None:
        """A script can't run backwards, so run it anew along the other log."""
        if length < self.chain.anchor.length:
            raise BadEntry("it undoes a confirmed step")
        trial = self._new_run()
        for entry in [*self.chain.entries[:length], *path]:
            trial.append(entry)
        if trial.chain.tip.standing <= self.chain.tip.standing:
            raise BadEntry("it is no better than ours")
        self.outputs += self.run.dealer.shows
        told, story = self.run.dealer.story, trial.dealer.story
        trial.dealer.shows = story[len(told) :] if story[: len(told)] == told else [Show(Rewound()), *story]
        self.run = trial
        self.departures.recall(trial.chain.tip.gone)
        self.outputs += [Save(wire.encode(entry)) for entry in path]

    def _rival(self, statement: Message | Handover) -> Signed[Message | Handover] | None:
        if isinstance(statement, Message):
            return self.pool.find(self.chain, *slot(statement))
        return self.departures.handovers.get((statement.seat, len(statement.gone)))

    def _note_grounds(self, grounds: Signed[Farewell] | Clash) -> bool:
        if news := self.departures.add_grounds(grounds):
            self.outputs.append(Save(wire.encode(grounds)))
        return news

    def _note_parts(self, entry: Entry) -> None:
        for part in entry.messages if isinstance(entry, Step) else (*entry.grounds, *entry.handovers):
            self.note(part)

    # Helping a neighbour

    def position(self) -> Position:
        heard = self.pool.for_open_step(self.chain)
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
            held = self.pool.for_open_step(self.chain)
            yield from [wire.encode(message) for place, message in held.items() if place not in heard]
        yield from map(wire.encode, self.departures.unsettled(self.chain))
