"""Operations in which the whole roster works on hidden values."""

from collections.abc import Mapping, Sequence

from lanfox.crypto import relations
from lanfox.crypto.elgamal import Ciphertext, logarithm, read_ciphertexts
from lanfox.crypto.group import IDENTITY, G, Point, encode_points, total
from lanfox.crypto.shuffle import Pile, check_shuffle, shuffle
from lanfox.crypto.sigma import And
from lanfox.dealer import CardRow, Hidden, HiddenRow, Row
from lanfox.events import Seat
from lanfox.sealed.turn_taker import TurnTaker
from lanfox.sealed.turns import Speech, Turn, Voice
from lanfox.sealed.values import Sealed, SealedCard, ciphertext_of


def write_shuffle(voice: Voice, key: Point, pile: Pile, order: Sequence[int]) -> bytes:
    return shuffle(voice.context, key, pile, order, voice.entropy)


def judge_shuffle(speech: Speech, key: Point, pile: Pile) -> Pile:
    return check_shuffle(speech.context, key, pile, speech)


class HiddenValues(TurnTaker):
    async def shuffle(self, *piles: Sequence[Row]) -> list[list[HiddenRow]]:
        self.raise_departures()
        key = self.joint_key
        current: list[Pile] = [[[ciphertext_of(cell) for cell in row] for row in pile] for pile in piles]

        def write(voice: Voice) -> bytes:
            orders = [(pile, voice.entropy.permutation(len(pile))) for pile in current if pile]
            return b"".join([write_shuffle(voice, key, pile, order) for pile, order in orders])

        def judge(speech: Speech) -> list[Pile]:
            return [pile and judge_shuffle(speech, key, pile) for pile in current]

        for seat in self.seats:
            current = (await self.take(Turn("shuffle", [seat], write, judge, "sent a false shuffle")))[seat]
        return [[tuple(map(Sealed, row)) for row in pile] for pile in current]

    async def reveal(
        self, public: Sequence[Hidden], shown: Mapping[Seat, Sequence[Hidden]]
    ) -> tuple[list[int | None], dict[Seat, CardRow]]:
        self.raise_departures()
        for owner, row in shown.items():
            for each in row:
                assert isinstance(each, Sealed) and each.shown_to in (None, owner), "shown to two seats"
                each.shown_to = owner
        # Each value with the seat that keeps its layer on, if any.
        values: list[tuple[Ciphertext, Seat | None]] = [(ciphertext_of(value), None) for value in public]
        values += [(ciphertext_of(value), seat) for seat in self.seats for value in shown.get(seat, ())]

        def due(seat: Seat) -> dict[int, Point]:
            return {index: value.a for index, (value, owner) in enumerate(values) if owner != seat}

        def write(voice: Voice) -> bytes:
            bases, key, secret = list(due(voice.seat).values()), voice.secrets.key.point, voice.secrets.secret
            shares = [base.times_secret(secret) for base in bases]
            relation = relations.are_shares(voice.context, key, bases, shares, secret)
            return encode_points(shares) + voice.prove("shares", relation)

        def judge(speech: Speech) -> dict[int, Point]:
            bases, key = due(speech.seat), self.keys[speech.seat].point
            shares = speech.points(len(bases))
            speech.verify("shares", relations.are_shares(speech.context, key, list(bases.values()), shares))
            return dict(zip(bases, shares, strict=True))

        shares = await self.take_opening(Turn("share", self.seats, write, judge, "sent a false share"))
        opened: list[int | None] = []
        cards: dict[Seat, CardRow] = dict.fromkeys(shown, ())
        for index, (value, keeper) in enumerate(values):
            rest = value.b - total(own[index] for own in shares.values() if index in own)
            if keeper is None:
                opened.append(logarithm(rest))
            else:
                cards[keeper] += (SealedCard(keeper, Ciphertext(value.a, rest)),)
        return opened, cards

    async def blind(self, values: Sequence[Hidden]) -> list[Hidden]:
        self.raise_departures()
        key, originals = self.joint_key, [ciphertext_of(value) for value in values]

        def write(voice: Voice) -> bytes:
            body, claims = b"", []
            for original in originals:
                blinded, tag, witness = relations.blind(key, original, voice.entropy)
                body += bytes(blinded) + bytes(tag)
                claims.append(relations.blinds(key, original, blinded, tag, witness))
            return body + voice.prove("blind", And(claims))

        def judge(speech: Speech) -> list[tuple[Ciphertext, Point]]:
            parts = [(read_ciphertexts(speech, 1)[0], speech.point()) for _ in originals]
            claims = [relations.blinds(key, o, *part) for o, part in zip(originals, parts, strict=True)]
            speech.verify("blind", And(claims))
            return parts

        turn = Turn("blind", self.seats, write, judge, "sent a false blinding")
        columns = list(zip(*(await self.take(turn)).values(), strict=True))
        if any(total(tag for _, tag in column) == IDENTITY for column in columns):
            # Factors cancel only if every seat took part in making them.
            for seat in self.seats:
                self.see_off(seat, "cheated", len(self.chain.entries) - 1, turn.foul)
            self.raise_departures()
        return [_sum([blinded for blinded, _ in column]) for column in columns]

    async def noise(self) -> Hidden:
        self.raise_departures()
        key = self.joint_key

        def write(voice: Voice) -> bytes:
            mask, value = witness = voice.entropy.scalars(2)
            part = Ciphertext(IDENTITY, G.times_secret(value)).reencrypted(key, mask)
            return bytes(part) + voice.prove("noise", relations.encrypts(key, part, witness))

        def judge(speech: Speech) -> Ciphertext:
            (part,) = read_ciphertexts(speech, 1)
            speech.verify("noise", relations.encrypts(key, part))
            return part

        parts = await self.take(Turn("noise", self.seats, write, judge, "sent a value that it doesn't know"))
        return _sum(list(parts.values()))


def _sum(parts: Sequence[Ciphertext]) -> Sealed:
    return Sealed(Ciphertext(total(part.a for part in parts), total(part.b for part in parts)))
