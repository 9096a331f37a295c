"""protocol/forest.md, as it is written, with the tricks and the score of docs/forest.md."""

from functools import partial

from tests.protocol.second.cryptography import And, Any
from tests.protocol.second.dealer import ALWAYS, Interruption

RANKS = range(1, 12)
POINTS = [6, 6, 6, 6, 1, 2, 3, 6, 6, 6, 0, 0, 0, 0]


class Forest:
    def __init__(self, dealer, settings):
        self.d, self.goal = dealer, int(settings["points"])

    def winners(self):
        try:
            verdict, winners = self.match()
        except Interruption:
            verdict, winners = "resigned", self.d.roster
        self.d.finish(verdict, {})
        return winners

    def match(self):
        deals, totals = self.d.roll(2), [0, 0]
        while True:
            points, deals = self.round(deals), 1 - deals
            totals = [totals[0] + points[0], totals[1] + points[1]]
            for verdict, tally in ("points", totals), ("tiebreak", points):
                if max(totals) >= self.goal and tally[0] != tally[1]:
                    return verdict, [tally.index(max(tally))]

    def round(self, deals):
        (pile,) = self.d.shuffle([[suit, rank] for suit in range(3) for rank in RANKS])
        leader, cells, self.deck = 1 - deals, [cell for row in pile for cell in row], pile[27:]
        self.decree, shown = self.d.reveal(pile[26], {leader: cells[:26], deals: cells[26:52]})
        self.hands = {seat: [own[at : at + 2] for at in range(0, 26, 2)] for seat, own in shown.items()}
        self.played, tricks, treasures = [], [0, 0], [0, 0]
        for _ in range(13):
            lead = self.turn(leader, lambda face, rest: ALWAYS)
            trick = {leader: lead, 1 - leader: self.turn(1 - leader, partial(self.legal, 1 - leader, lead))}
            ranks = [rank for _, rank in trick.values()]
            strength = {}
            for seat, (suit, rank) in trick.items():
                trump = suit == self.decree[0] or (rank == 9 and ranks.count(9) == 1)
                strength[seat] = trump, trump or suit == lead[0], rank
            loser, winner = sorted(trick, key=strength.get)
            tricks[winner] += 1
            treasures[winner] += ranks.count(7)
            leader = loser if trick[loser][1] == 1 else winner
        return [POINTS[won] + more for won, more in zip(tricks, treasures, strict=True)]

    def turn(self, seat, legal):
        d, hand = self.d, self.hands[seat]
        self.played.append(face := d.play(seat, hand, 0, legal))
        if face[1] == 3 and hand and (laid := d.play(seat, hand, 1, lambda face, rest: ALWAYS)):
            hand.append(d.show(d.pick([seat], lambda _: [([self.decree], ALWAYS)]))[seat])
            self.decree = laid
        if face[1] == 5:
            drawn = d.show({seat: self.deck.pop(0)})[seat]
            self.hands[seat] = hand and d.set_aside(seat, [*hand, drawn])
        return face

    def legal(self, seat, lead, answer, rest):
        (S, R), (s, r), holds = lead, answer, partial(self.d.holds, seat)
        out = [rank for rank in RANKS if [S, rank] not in [*self.played, answer, self.decree]]
        forbidden = [rank for rank in out if s != S or (R == 11 and 1 != r < rank)]
        harmless, others = set(out) - set(forbidden), {0, 1, 2} - {S}
        if not forbidden:
            return ALWAYS
        if not harmless:
            return And(holds(suit, others) for suit, _ in rest)
        return And(Any([holds(suit, others), holds(rank, harmless)]) for suit, rank in rest)
