"""Secret choices, and their disclosure once the game is over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts, read_ciphertexts
from lanfox.crypto.group import Point, Reader, encode_number, encode_scalar
from lanfox.crypto.relations import Copy, MixedRow
from lanfox.crypto.sigma import And, FalseProof, Proposition, any_of
from lanfox.dealer import HiddenRow, Offer, Private, Row
from lanfox.dealer.choices import offer_taken
from lanfox.dealer.values import look_inside
from lanfox.events import Seat
from lanfox.sealed.turn_taker import TurnTaker
from lanfox.sealed.turns import Speech, Turn, Voice
from lanfox.sealed.values import Sealed, Secrets, ciphertext_of, statement_for


@dataclass(frozen=True)
class _Pick:
    """One seat's published row, and all that it could be a copy of."""

    context: bytes
    key: Point
    offers: Sequence[Offer]
    output: Sequence[Ciphertext]

    def options(self) -> dict[tuple[int, str], MixedRow]:
        """By the number of the offer, and the label."""
        numbered = enumerate(self.offers)
        return {(index, label): _mixed(row) for index, offer in numbered for label, row in offer.rows.items()}

    def copy(self, options: Iterable[MixedRow]) -> Copy:
        return Copy(self.context, self.key, list(options), self.output)


class Picks(TurnTaker):
    @cached_property
    def _topics(self) -> dict[str, dict[Seat, _Pick]]:
        """The last complete pick on each topic."""
        return {}

    async def pick(
        self, offers: Mapping[Seat, Sequence[Offer]], wishes: Private[str] | None = None, topic: str = ""
    ) -> dict[Seat, HiddenRow]:
        self.raise_departures()
        key = self.joint_key

        def write(voice: Voice) -> bytes:
            own = offers[voice.seat]
            index, label = taken = offer_taken(own, look_inside(wishes).get(voice.seat), voice.secrets.read)
            # Every plain value becomes a point, since the time for one would tell which it was.
            plain = {
                cell for offer in own for row in offer.rows.values() for cell in row if isinstance(cell, int)
            }
            points = {cell: ciphertext_of(cell) for cell in plain}
            row = [points[c] if isinstance(c, int) else ciphertext_of(c) for c in own[index].rows[label]]
            masks = _masks(voice.secrets, voice.context, len(row))
            output = [cell.reencrypted(key, mask) for cell, mask in zip(row, masks, strict=True)]
            pick = _Pick(voice.context, key, own, output)
            claim = self._is_allowed(voice.seat, pick, voice.secrets, {taken: masks})
            return encode_ciphertexts(output) + voice.prove("pick", claim)

        def judge(speech: Speech) -> _Pick:
            own = offers[speech.seat]
            (width,) = {len(row) for offer in own for row in offer.rows.values()}
            pick = _Pick(speech.context, key, own, read_ciphertexts(speech, width))
            speech.verify("pick", self._is_allowed(speech.seat, pick))
            return pick

        picks = await self.take(Turn("pick", offers, write, judge, "made a secret choice that it may not"))
        if topic:
            self._topics[topic] = picks
        return {seat: tuple(map(Sealed, pick.output)) for seat, pick in picks.items()}

    def disclosure(self, seat: Seat) -> bytes:
        """For each topic on which one of our seats picked: the option, and the witness that shows it."""
        body = b""
        for pick in self._picks_of(seat).values():
            rows = pick.options().values()
            copy = pick.copy(rows)
            witness = copy.witness(_masks(self.ours[seat], pick.context, len(pick.output)))
            opened = [copy.is_of(row, witness) for row in rows]
            body += encode_number(opened.index(True)) + encode_scalar(witness)
        return body

    def read_disclosure(self, seat: Seat, body: bytes) -> dict[str, str]:
        """The label that the seat picked on each topic. Raises Malformed or FalseProof."""
        reader, labels = Reader(body), {}
        for topic, pick in self._picks_of(seat).items():
            options = pick.options()
            _, labels[topic] = taken = list(options)[reader.number(len(options))]
            if not pick.copy(options.values()).is_of(options[taken], reader.scalar()):
                raise FalseProof("disclosure")
        reader.end()
        return labels

    def _picks_of(self, seat: Seat) -> dict[str, _Pick]:
        return {topic: picks[seat] for topic, picks in self._topics.items() if seat in picks}

    def _is_allowed(
        self,
        seat: Seat,
        pick: _Pick,
        prover: Secrets | None = None,
        masks: Mapping[tuple[int, str], Sequence[int]] = {},
    ) -> Proposition:
        """Some offer's condition holds, and the output re-encrypts one of that offer's rows."""
        options = pick.options()
        copy, branches = pick.copy(options.values()), []
        for index, offer in enumerate(pick.offers):
            copies = [copy.of(options[index, label], masks.get((index, label))) for label in offer.rows]
            branches.append(And([statement_for(offer.when, self.keys[seat], prover), any_of(copies)]))
        return any_of(branches)


def _masks(secrets: Secrets, context: bytes, width: int) -> list[int]:
    return secrets.entropy.branch("masks", context).scalars(width)


def _mixed(row: Row) -> MixedRow:
    return [cell if isinstance(cell, int) else ciphertext_of(cell) for cell in row]
