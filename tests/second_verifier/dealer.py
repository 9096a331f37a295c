"""The operations on hidden values: dealer.md, "Values" and "Hidden values"."""

from typing import NamedTuple

from tests.second_verifier.group import Ciphertext, O, Point, lift, small_values
from tests.second_verifier.log import Log
from tests.second_verifier.shuffle import check_shuffle
from tests.second_verifier.sigma import And, Any, Relation, Statement, check_proof
from tests.second_verifier.statements import Blinds, Card, Copies, Encrypts, Owns, Row, Shares
from tests.second_verifier.steps import Steps


class Offer(NamedTuple):
    rows: list[Row]
    condition: Statement = And([])


def column_sums(rows) -> Row:
    return [sum(column) for column in zip(*rows, strict=True)]


class Dealer(Steps):
    def __init__(self, log: Log):
        super().__init__(log)
        self.X: dict[int, Point] = {}
        self.Y: dict[int, Point] = {}
        # For each topic and each seat that spoke, the Copies of each of its options.
        self.topics: dict[str, dict[int, list[Relation]]] = {}

    @property
    def K(self) -> Point:
        return sum((self.X[seat] for seat in self.roster), O)

    def exchange_keys(self) -> None:
        def read(_seat, body):
            X, Y = body.points(2)
            check_proof(body, "key", Owns(X, Y))
            return X, Y

        for seat, (X, Y) in self.step(self.roster, read, stands=True).items():
            self.X[seat], self.Y[seat] = X, Y

    def shuffle(self, *piles: list[Row]) -> list[list[Row]]:
        K, piles = self.K, list(piles)

        def read(_seat, body):
            return [check_shuffle(body, K, pile) if pile else [] for pile in piles]

        self.report_departures()
        for seat in self.roster:
            piles = self.step([seat], read)[seat]
        return piles

    def reveal(self, public: Row, shown: dict[int, Row]) -> tuple[list, dict[int, list[Card]]]:
        """The public values, with None for noise, and each seat's new cards."""
        listed = [(None, lift(value)) for value in public]
        listed += [(seat, lift(value)) for seat in sorted(shown) for value in shown[seat]]

        def read(seat, body):
            A = {i: value.a for i, (owner, value) in enumerate(listed) if owner != seat}
            S = body.points(len(A))
            check_proof(body, "shares", Shares(body.context, self.X[seat], list(A.values()), S))
            return dict(zip(A, S, strict=True))

        shares = self.confirm_and_open(read).values()
        opened, cards = [], {seat: [] for seat in shown}
        for i, (owner, value) in enumerate(listed):
            b = value.b - sum((S[i] for S in shares if i in S), O)
            if owner is None:
                opened.append(small_values().get(b))
            else:
                cards[owner].append(Card(self.Y[owner], Ciphertext(value.a, b)))
        return opened, cards

    def open(self, values: Row) -> list[int | None]:
        return self.reveal(values, {})[0]

    def show(self, shown: dict[int, Row]) -> dict[int, list[Card]]:
        return self.reveal([], shown)[1]

    def pick(self, offers: dict[int, list[Offer]], topic: str | None = None) -> dict[int, Row]:
        K, copies = self.K, {}

        def read(seat, body):
            options = [row for offer in offers[seat] for row in offer.rows]
            output = body.ciphertexts(len(options[0]))
            copies[seat] = Copies(body.context, K, options, output)
            each = iter(copies[seat])
            branches = [
                And([offer.condition, Any([next(each) for _ in offer.rows])]) for offer in offers[seat]
            ]
            check_proof(body, "pick", Any(branches))
            return output

        outputs = self.step(offers, read)
        if topic:
            self.topics[topic] = copies
        return outputs

    def blind(self, values: Row) -> Row:
        K = self.K

        def read(_seat, body):
            parts = [(lift(value), body.ciphertext(), body.point()) for value in values]
            check_proof(body, "blind", And([Blinds(K, *part) for part in parts]))
            return [blinded for _, blinded, _ in parts], [F for _, _, F in parts]

        blinded, tags = zip(*self.step(self.roster, read).values(), strict=True)
        if any(sum(column, O) == O for column in zip(*tags, strict=True)):
            for seat in self.roster:
                self.foul(seat)
            self.report_departures()
        return column_sums(blinded)

    def is_zero(self, values: Row) -> list[bool]:
        return [value == 0 for value in self.open(self.blind(values))]

    def noise(self) -> Ciphertext:
        K = self.K

        def read(_seat, body):
            part = body.ciphertext()
            check_proof(body, "noise", Encrypts(K, part))
            return part

        return sum(self.step(self.roster, read).values())
