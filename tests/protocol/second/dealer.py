"""protocol/dealer.md, as it is written. A seat is its place, and a condition is already a statement."""

from functools import cache

from lanfox.crypto.group import IDENTITY, G, total
from tests.protocol.second import cryptography as c
from tests.protocol.second.cryptography import And, Any, Cipher, H, cipher, require
from tests.protocol.second.log import Unfinished, decode

ALWAYS = And([])


class Interruption(Exception):
    pass


@cache
def _small():
    return {G.times(m): m for m in range(1024)}


class Dealer:
    def __init__(self, log):
        self.log, self.waiting, self.cheats, self.result = log, set(), set(), None

    @property
    def roster(self):
        return self.log.roster

    @property
    def K(self):
        return total(self.X[seat] for seat in self.roster)

    def holds(self, seat, card, values):
        return c.Holds(self.X[seat], card, values)

    def step(self, speakers, judge=lambda seat, body: None, stands=False):
        said = None
        while said is None:
            if not stands:
                self.report()
            due = [seat for seat in self.roster if seat in speakers]
            if (bodies := self.log.next(due) if due else []) is None:
                self.cheats |= {seat for seat, why in self.log.gone if why == "cheated"}
                self.depart({seat for seat, _ in self.log.gone})
            else:
                said = dict(_good(bodies, judge))
                self.foul(set(due) - set(said))
        if not stands:
            self.report()
        return said

    def foul(self, seats):
        self.cheats |= seats
        self.depart(seats)

    def depart(self, seats):
        self.waiting |= seats & set(self.roster)
        self.log.remove(seats)
        if not self.roster:
            raise Unfinished

    def report(self):
        left, self.waiting = self.waiting, set()
        if left:
            raise Interruption(left)

    def confirm(self, stands=False):
        self.step(self.roster, stands=stands)

    talk = consult = confirm

    def exchange_keys(self):
        def judge(seat, body):
            (X,) = body.points(1)
            body.proof("key", c.Owns(X))
            return X

        self.X = self.step(self.roster, judge, stands=True)

    def shuffle(self, *piles):
        piles = [[[*map(cipher, row)] for row in pile] for pile in piles]

        def judge(seat, body):
            return [pile and body.shuffle(self.K, pile) for pile in piles]

        for seat in self.roster:
            piles = self.step([seat], judge)[seat]
        return piles

    def reveal(self, public, shown):
        self.confirm()
        values = [(None, v) for v in public] + [
            (seat, v) for seat in self.roster for v in shown.get(seat, ())
        ]

        def judge(seat, body):
            A = {i: value.a for i, (owner, value) in enumerate(values) if owner != seat}
            S = body.points(len(A))
            body.proof("shares", c.Shares(body.context, self.X[seat], [*A.values()], S))
            return dict(zip(A, S, strict=True))

        shares = self.step(self.roster, judge).values()
        rests = [
            (owner, Cipher(value.a, value.b - total(own[i] for own in shares if i in own)))
            for i, (owner, value) in enumerate(values)
        ]
        cards = {seat: [rest for owner, rest in rests if owner == seat] for seat in shown}
        return [_small().get(rest.b) for owner, rest in rests if owner is None], cards

    def open(self, values):
        return self.reveal(values, {})[0]

    def show(self, values):
        return self.reveal([], values)[1]

    def pick(self, seats, offers):
        """`offers(seat)` is a list of (rows, condition)."""

        def judge(seat, body):
            options = [row for rows, _ in offers(seat) for row in rows]
            output = body.ciphers(len(options[0]))
            copies = iter(c.Copies(body.context, self.K, options, output))
            body.proof(
                "pick", Any(And([when, Any(next(copies) for _ in rows)]) for rows, when in offers(seat))
            )
            return output

        return self.step(seats, judge)

    def blind(self, values):
        def judge(seat, body):
            parts = [(*body.ciphers(1), *body.points(1)) for _ in values]
            body.proof(
                "blind", And(c.Blinds(self.K, v, *part) for v, part in zip(values, parts, strict=True))
            )
            return parts

        columns = list(zip(*self.step(self.roster, judge).values(), strict=True))
        if any(total(F for _, F in column) == IDENTITY for column in columns):
            self.foul(set(self.roster))
        return [sum(blinded for blinded, _ in column) for column in columns]

    def is_zero(self, values):
        return [value == 0 for value in self.open(self.blind(values))]

    def noise(self):
        def judge(seat, body):
            (part,) = body.ciphers(1)
            body.proof("noise", c.Encrypts(self.K, part))
            return part

        return sum(self.step(self.roster, judge).values())

    def opening(self, seat, body, cards):
        face = [body.number(1024) for _ in cards]
        body.proof("open", And(self.holds(seat, card, [m]) for card, m in zip(cards, face, strict=True)))
        return face

    def open_cards(self, cards):
        self.report()
        return self.openings(cards)

    def openings(self, cards):
        self.confirm(stands=True)
        return self.step(cards, lambda seat, body: self.opening(seat, body, cards[seat]), stands=True)

    def claim(self, seats, conditions):
        def judge(seat, body):
            number = body.number(len(conditions(seat)))
            body.proof("claim", conditions(seat)[number])
            return number

        self.confirm()
        return self.step(seats, judge)

    def play(self, owner, hand, options, legal):
        """The face that was played, whose row leaves `hand`; or None for an option."""

        def judge(seat, body):
            if (p := body.number(len(hand) + options)) >= len(hand):
                return None
            face = self.opening(seat, body, hand[p])
            body.proof("play", legal(face, hand[:p] + hand[p + 1 :]))
            del hand[p]
            return face

        self.confirm()
        return self.step([owner], judge)[owner]

    def set_aside(self, owner, hand):
        return self.step([owner], lambda seat, body: body.shuffle(self.X[seat], hand))[owner][:-1]

    def vote(self, voters, options):
        promises = self.step(voters, lambda seat, body: (body.context, body.take(32)))

        def judge(seat, body):
            (context, promise), number, salt = promises[seat], body.number(options), body.take(32)
            require(H("commitment", context, salt, number.to_bytes(2, "big")) == promise, "another vote")
            return number, salt

        self.confirm(stands=True)
        return self.step(voters, judge, stands=True)

    def roll(self, sides):
        salts = [salt for _, salt in self.vote(self.roster, 1).values()]
        return int.from_bytes(H("roll", *salts), "big") % sides

    def quote(self):
        return self.step(self.roster, lambda seat, body: decode(body.take(len(body.left))))

    def den(self):
        self.talk()
        self.step(self.roster, lambda seat, body: body.take(284))

    def retire(self, seats):
        self.report()
        for seat in sorted(seats):
            if seat in self.roster:
                self.confirm(stands=True)
                self.log.remove([seat] if len(self.roster) > 1 else [])

    def finish(self, verdict, cards):
        faces = self.openings(cards) if cards else {}
        digest = H("result", self.log.head, verdict)
        self.step(self.roster, lambda seat, body: require(body.take(32) == digest, "another"), stands=True)
        self.result = verdict, digest
        return faces


def _good(bodies, judge):
    for seat, body in bodies:
        try:
            said = judge(seat, body)
            body.end()
        except ValueError:
            continue
        yield seat, said
