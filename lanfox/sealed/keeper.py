"""Keeps one node's log in step with the table's: speaks, judges, closes steps and hands over.

`work` does one piece at a time, so that a message leaves as soon as it is written.
"""

from collections.abc import Callable, Sequence

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.events import Rewound
from lanfox.log.chain import BadEntry, departure_shown_by
from lanfox.log.records import Change, Entry, Farewell, Handover, Standing, Step
from lanfox.sealed.holdings import Holdings
from lanfox.sealed.outputs import Save, Send, Show
from lanfox.sealed.run import Run


class Keeper(Holdings):
    def __init__(self, new_run: Callable[[], Run], signer: Signer | None, places: Sequence[int]) -> None:
        super().__init__(new_run(), signer, places)
        self._new_run = new_run
        self._refuted: set[Standing] = set()  # claimed in a handover, by a log that turned out false

    def work(self, answer: Callable[[int], str | None]) -> bool:
        """`answer` gives a seat's answer for the open turn, if any. False if there is nothing to do."""
        for evidence in self.departures.count_votes(self.chain):
            self.outputs += [Save(wire.encode(evidence)), Send(wire.encode(evidence))]
        if self._hand_over() or self.run.turn is None:
            return bool(self.outputs)
        if self._change_roster():
            return True
        if self.changing and self.playing:
            return False
        return self._speak(answer) or self._listen()

    def awaited_handovers(self) -> list[int]:
        """Seats that owe a handover, or the log that it names. Failing those, the majority is short."""
        handovers, gone = self.departures.for_view(self.chain), self.leaving
        standings = {place: each.statement.standing for place, each in handovers.items()}
        known = [mark.standing for mark in self.chain.marks]
        staying = [place for place in self.chain.tip.roster if place not in gone]
        late = [
            place
            for place in staying
            if place not in standings or (standings[place] > known[-1] and standings[place] not in known)
        ]
        return late or [place for place in self.chain.tip.roster if place in gone]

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
        if len(heard) < len(self.run.speakers) or (self.changing and self.playing):
            return False
        return self._follow([Step(self.chain.tip.standing.head, tuple(heard.values()))])

    def _hand_over(self) -> bool:
        view = self.departures.view
        if view == self.chain.tip.gone:
            return False
        for place in self._places:
            if place in self.chain.dropped_by_too_few(self.chain.tip, view):
                # The drop is final, but since then too many have gone for it to be carried out.
                self.publish(Farewell(self.chain.game, place))
                return True
            if place not in self.leaving and (place, len(view)) not in self.departures.handovers:
                # A seat that is out vouches for the log as far as it took part.
                mark = next(mark for mark in reversed(self.chain.marks) if place in mark.earlier_roster)
                self.publish(Handover(self.chain.game, place, view, mark.standing))
                return True
        return False

    def _change_roster(self) -> bool:
        if self.changing:
            if change := self.departures.change(self.chain):
                return self._follow([change])
            for place, handover in self.departures.for_view(self.chain).items():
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
        """Those who don't play on take a change as it is offered: they have no promise to keep."""
        tip, gone = self.chain.tip, self.chain.seats_of(change.gone)
        if set(self.playing) - gone or len(change.gone) <= tip.standing.epoch:
            return False
        # Following a path can mean replaying the whole game, so one person's word isn't enough for that.
        signers = {each.statement.seat for each in change.handovers if each.statement.gone == change.gone}
        could_sign = set(tip.roster) - self.chain.seats_of(map(departure_shown_by, change.grounds))
        votes, possible = map(self.chain.laptops.votes, (signers & could_sign, could_sign))
        return change.before in self.chain.by_head or votes >= (1 if possible == 1 else max(2, possible / 2))

    def _follow(self, path: Sequence[Entry]) -> bool:
        """Take these entries, which start from somewhere in our log. False if they aren't a better log."""
        fork = self.chain.by_head[path[0].before]
        try:
            if isinstance(path[0], Change):
                self.chain.check_change(fork, path[0])
            if fork is not self.chain.tip:
                self._rewind(fork.standing.length, path)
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
