"""A node's ghosts: the questions that make up their guesses, and the chat that only ghosts can read."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto import envelopes
from lanfox.crypto.commitment import commitment
from lanfox.crypto.hashing import framed
from lanfox.events import Event, GhostSaid, Guessed, Prompt, Seat
from lanfox.log.records import Aside, GhostLine, GuessSeal, Opening
from lanfox.sealed.dealer import SealedDealer
from lanfox.sealed.holdings import Holdings
from lanfox.sealed.outputs import Show
from lanfox.text import clean


class Guesses:
    def __init__(self, held: Holdings) -> None:
        self.prompts: dict[Seat, Prompt] = {}
        self._held = held
        self._reviewed: object = None
        self._shown: set[tuple[SealedDealer, Seat]] = set()  # a rewound game is told again

    def review(self) -> None:
        """Bring the questions up to date, and seal each guess that is complete."""
        run = self._held.run
        dealer = run.dealer
        state = dealer, len(dealer.story), len(dealer.ghosts), len(dealer.memory.answers), run.ended
        if state == self._reviewed or not dealer.epilogue:
            return
        self._reviewed, self.prompts, events = state, {}, public_events(dealer)
        for place in dealer.ghosts:
            if (seat := dealer.names[place]) not in dealer.ours:
                continue
            answers = _answers(dealer, seat)
            if place not in dealer.memory.seals and not run.ended and dealer.epilogue.may_guess(events, seat):
                if prompt := dealer.epilogue.question(events, seat, answers):
                    self.prompts[seat] = replace(prompt, key=_key(len(answers) + 1), seat=seat)
                elif answers:
                    game = dealer.chain.game
                    self._held.publish(GuessSeal(game, place, sealed(game, place, opening(dealer, seat))))
            if place in dealer.memory.seals and (dealer, seat) not in self._shown:
                self._shown.add((dealer, seat))
                dealer.shows.append(Show(Guessed(seat, answers), seat))


def public_events(dealer: SealedDealer) -> list[Event]:
    return [show.event for show in dealer.story if show.seat is None]


def opening(dealer: SealedDealer, seat: Seat) -> Opening:
    return Opening(dealer.ours[seat].entropy.branch("guess salt").bytes32(), _answers(dealer, seat))


def sealed(game: bytes, place: int, opening: Opening) -> bytes:
    return commitment(framed("guess", game, place), opening.salt, wire.encode(opening.answers))


def write_line(dealer: SealedDealer, seat: Seat, text: str) -> GhostLine:
    """Sealed under the card keys of ghosts, who will never again make a share with them."""
    place = dealer.names.index(seat)
    readers = tuple(sorted({place, *_listeners(dealer, place)}))
    keys, context = [dealer.keys[dealer.names[p]].point for p in readers], _context(dealer, place)
    return GhostLine(readers, envelopes.seal(keys, context, text.encode(), dealer.ours[seat].entropy))


def read_line(dealer: SealedDealer, aside: Aside, line: GhostLine) -> Iterator[Show]:
    """What can't be read is ignored: it accuses nobody."""
    readers = [dealer.names[place] for place in line.readers]
    keys, context = [dealer.keys[reader].point for reader in readers], _context(dealer, aside.seat)
    for reader in dealer.ours:
        if reader in readers:
            secret = dealer.ours[reader].secret
            content = envelopes.unseal(keys, readers.index(reader), secret, context, line.envelope)
            if content and (text := clean(content.decode(errors="replace"))):
                yield Show(GhostSaid(dealer.names[aside.seat], text), reader)


def _listeners(dealer: SealedDealer, speaker: int) -> Iterator[int]:
    assert dealer.epilogue
    events, chairs = public_events(dealer), dealer.chairs
    # A bot that is out would let the living player at its laptop listen in.
    attended = {chairs[place].key for place in dealer.chain.tip.roster if not chairs[place].bot}
    for place in dealer.ghosts:
        has_sealed = place in dealer.memory.seals or place in dealer.seals
        if chairs[place].key == chairs[speaker].key or chairs[place].key not in attended:
            if has_sealed or not dealer.epilogue.may_guess(events, dealer.names[place]):
                yield place


def _context(dealer: SealedDealer, place: int) -> bytes:
    return framed("ghost line", dealer.chain.game, place)


def _answers(dealer: SealedDealer, seat: Seat) -> tuple[str, ...]:
    known = dealer.memory.answers
    asked: Sequence[tuple[Seat, str]] = list(
        takewhile(known.__contains__, ((seat, _key(n)) for n in count(1)))
    )
    return tuple(known[question] for question in asked)


def _key(number: int) -> str:
    return f"guess {number}"
