"""The Node plays all the seats of one laptop. It takes in items and choices, and does no I/O.

After any input, call `work` until it returns None, and carry out its outputs in order.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.dealer import Script
from lanfox.errors import Refused
from lanfox.events import Lapse, Prompt, Seat
from lanfox.log import transcript
from lanfox.log.chain import seats_of
from lanfox.log.charter import SignedCharter
from lanfox.log.records import (
    MAX_ITEM,
    Aside,
    Change,
    DropVote,
    Farewell,
    Forfeit,
    Item,
    Position,
    Signed,
    Step,
)
from lanfox.sealed.epilogue import Gathering
from lanfox.sealed.floor import open_prompt
from lanfox.sealed.ghosts import Guesses
from lanfox.sealed.keeper import Keeper
from lanfox.sealed.memory import Answer, Memory
from lanfox.sealed.outputs import Ask, Awaited, Output, Relay, Save, Withdraw
from lanfox.sealed.recall import Woke, recall
from lanfox.sealed.run import Run
from lanfox.sealed.seating import secrets_of
from lanfox.sealed.talker import Talker
from lanfox.sealed.turns import Turn
from lanfox.text import clean


class Node(Talker):
    def __init__(
        self,
        charter: SignedCharter,
        script: Script,
        signer: Signer | None,
        seed: bytes,
        saved: Iterable[bytes] = (),
    ) -> None:
        """`seed` is 32 secret bytes from the operating system; `saved` is the `Save` records so far."""
        terms = charter.charter
        places = [place for place, chair in enumerate(terms.chairs) if signer and chair.key == signer.key]
        ours = secrets_of(terms, seed, places)
        self.seats = tuple(ours)
        self._charter = charter
        self._names = terms.names
        self._memory = Memory()
        self._keeper = Keeper(lambda: Run(terms, script, ours, self._memory), signer, places)
        self._past = recall(saved, self._names, self._memory, self._keeper)
        super().__init__(self._keeper, signer, self._past.wakings)
        self._keeper.outputs.append(Save(wire.encode(Woke())))
        self._guesses = Guesses(self._keeper)
        self._epilogue = Gathering(self._keeper)
        self._asked: dict[Seat, Prompt] = {}
        self._turn: Turn[object] | None = None
        self._announced = False

    # From the shell

    def work(self) -> list[Output] | None:
        """Do one piece of work. None when there is nothing to do."""
        busy = self._past.replay(self._keeper) or self._keeper.work(self._answer) or self._epilogue.work()
        if self._past.done:
            self._guesses.review()
        outputs = self._keeper.outputs
        outputs += self._run.dealer.shows
        self._run.dealer.shows.clear()
        if self._past.done:
            if self._turn is not self._run.turn:
                self._turn = self._run.turn
                outputs += self._floor.catch_up(self._run)
            outputs += self._update_prompts()
            if self._run.ended and not self._announced and not self._epilogue.is_open:
                self._announced = True
                outputs.append(self._run.ended)
        self._keeper.outputs = []
        return outputs if busy or outputs else None

    def receive(self, data: bytes, source: bytes) -> None:
        """Raises Malformed for what no honest neighbour would send."""
        if len(data) > MAX_ITEM:
            raise wire.Malformed("too large")
        item: Item = wire.decode(data, Item)
        if isinstance(item, Step | Change):
            if item.head not in self._run.chain.by_head:
                self._notary.check(item)
                self._keeper.offer(item, source)
            return
        if isinstance(item, Signed) and isinstance(item.statement, Aside):
            news = self._hear(Signed(item.statement, item.signature), source)
        elif news := not (isinstance(item, Signed) and self._keeper.holds(item)):
            self._notary.check(item)
            news = self._keeper.note(item)
        if news:
            origin = self._notary.key_of(item.statement) if isinstance(item, Signed) else source
            self._keeper.outputs.append(Relay(data, origin))

    def give_up(self) -> None:
        """Close the game as unfinished. If it has ended, wait no longer for the disclosures."""
        if not self._run.ended:
            self._run.give_up()
        self._epilogue.hurry()

    def beat(self) -> None:
        super().beat()
        self._epilogue.beat()

    def position(self) -> bytes:
        return wire.encode(self._keeper.position())

    def catch_up(self, position: bytes) -> list[bytes]:
        return list(self._keeper.lacking(wire.decode(position, Position)))

    def transcript(self) -> bytes:
        ending = transcript.Ending(self._run.dealer.result is not None, self._epilogue.kept)
        return transcript.write(self._charter, self._run.chain.entries, ending)

    @property
    def roster(self) -> tuple[Seat, ...]:
        return self._run.dealer.seats

    @property
    def awaited(self) -> Awaited | None:
        turn, step = self._run.turn, len(self._run.chain.entries)
        if self._epilogue.is_open:
            return Awaited(step, "epilogue", tuple(self._names[place] for place in self._epilogue.missing()))
        if turn is None:
            return None
        if not self._past.done:
            return Awaited(step, "resume", self.seats)
        if self._keeper.changing:
            owing = tuple(self._names[place] for place in self._keeper.awaited_handovers())
            gone = seats_of(self._keeper.departures.view)
            leaving = tuple(seat for place, seat in enumerate(self._names) if place in gone)
            return Awaited(step, "handover", owing, leaving=leaving)
        prompt = open_prompt(self._run)
        heard = self._keeper.heard()
        late = tuple(self._names[place] for place in self._run.speakers if place not in heard)
        public = prompt and replace(prompt, options=(), default="", seat="")
        return Awaited(step, turn.doing, late, public, turn.den is not None)

    # From the players

    def choose(self, seat: Seat, key: str, option: str) -> None:
        """Raises Refused unless it answers the seat's open prompt."""
        prompt = self._asked.get(seat)
        if prompt is None or prompt.key != key:
            raise Refused("That question is no longer open.")
        if option not in prompt.options:
            raise Refused(f'"{clean(option, 40)}" is not one of the options.')
        del self._asked[seat]
        self._memory.note(answer := Answer(seat, key, option))
        if option != prompt.default:
            self._memory.pointers[seat, key] = option
        self._keeper.outputs.append(Save(wire.encode(answer)))

    def leave(self, lapse: Lapse | None = None) -> None:
        """With a `lapse` it is the laptop that gives up, and not its player. Protocol 1 can't say so."""
        game, with_reason = self._run.chain.game, self._charter.charter.protocol > 1
        if not self._run.ended:
            for place in set(self._keeper.playing) - seats_of(self._keeper.departures.view):
                self._keeper.publish(
                    Forfeit(game, place, lapse) if lapse and with_reason else Farewell(game, place)
                )

    def vote_to_drop(self, seats: Iterable[Seat]) -> None:
        chain = self._run.chain
        for against in [self._names.index(seat) for seat in seats if seat not in self.seats]:
            for place in self._keeper.playing:
                self._keeper.publish(DropVote(chain.game, place, chain.tip.standing.head, against))

    @property
    def _run(self) -> Run:
        return self._keeper.run

    def _answer(self, place: int) -> str | None:
        seat = self._names[place]
        prompt = self._run.turn and self._run.turn.prompts.get(seat)
        return self._memory.answer(seat, prompt) if prompt else ""

    def _update_prompts(self) -> list[Output]:
        prompts = self._run.turn.prompts if self._run.turn else {}
        due = {
            seat: prompts[seat]
            for seat in self._playing
            if seat in prompts and self._memory.answer(seat, prompts[seat]) is None
        } | self._guesses.prompts
        withdrawn = [Withdraw(seat) for seat, prompt in self._asked.items() if due.get(seat) != prompt]
        asked = [Ask(prompt) for seat, prompt in due.items() if self._asked.get(seat) != prompt]
        self._asked = due
        return [*withdrawn, *asked]
