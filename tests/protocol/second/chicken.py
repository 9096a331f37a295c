"""protocol/chicken.md, as it is written."""

import re
from collections import Counter
from itertools import combinations

from tests.protocol.second.cryptography import And
from tests.protocol.second.dealer import ALWAYS, Interruption

CHICKEN, SUIT, MOTHER, EGG, CUB, CHICK, HEN, PRIZE, ROOSTER, FOX = 0, *range(2, 10), 16
SPECIAL = "suit", "mother", "egg", "cub", "chick", "hen", "prize", "rooster"
FARMYARD = {HEN: 5, EGG: 7, ROOSTER: 8, CHICK: 9, MOTHER: 10, SUIT: 12, CUB: 14}


def team(value):
    return "foxes" if value >= FOX or value in (MOTHER, CUB) else "chickens"


def in_pack(value):
    return team(value) == "foxes" or value == SUIT


def deck_for(roles, size):
    if roles in ("basic", "farmyard", "all"):
        special = [role for role, fewest in FARMYARD.items() if size >= fewest and roles != "basic"]
        special = list(range(2, 10)) if roles == "all" and size >= 8 else special
        foxes = 1 + sum(size >= n for n in (8, 12, 18)) - [*map(team, special)].count("foxes")
    else:
        counts = {name: int(count or 1) for count, name in re.findall(r"(?:(\d+) )?([a-z]+)", roles)}
        special, foxes = (
            [value for value, name in enumerate(SPECIAL, 2) if name in counts],
            counts.get("fox", 0),
        )
    cards = [*special, *range(FOX, FOX + foxes)]
    if len(cards) > size or 2 * [*map(team, cards)].count("foxes") >= size:
        return deck_for("basic", size)
    return sorted(cards + [CHICKEN] * (size - len(cards)))


def minus(deck, values):
    return sorted((Counter(deck) - Counter(values)).elements())


def firsts(rows):
    return [row[0] for row in rows]


def summed(picks):
    return [sum(column) for column in zip(*picks.values(), strict=True)]


class Chicken:
    def __init__(self, dealer, settings):
        self.d, self.settings, self.dealt = dealer, settings, False

    def winners(self):
        while True:
            try:
                if (winners := self.loop()) is not None:
                    return winners
            except Interruption:
                continue

    def loop(self):
        d = self.d
        if not self.dealt:
            return self.deal() if len(d.roster) >= 5 else d.finish("unfinished", {})
        if leavers := [seat for seat in self.living if seat not in d.roster]:
            self.put_out(dict.fromkeys(leavers, ()))
        elif present := {seat: [self.card[seat]] for seat in self.unshown if seat in d.roster}:
            for seat, face in d.open_cards(present).items():
                self.shown([seat], face)
        elif self.living and self.living != d.roster:
            d.retire(set(d.roster) - set(self.living))
        elif self.unshown:
            copies = d.pick(self.living, lambda s: [([[v]], self.Is(s, v)) for v in self.others()])
            (pile,) = d.shuffle([*copies.values()])
            self.shown([*self.unshown], minus(self.deck, d.open(firsts(pile))))
        elif ROOSTER in self.deck and self.mistakes >= 2:
            (rooster,) = [seat for seat, it in d.claim(self.living, self.lacks_or_is(ROOSTER)).items() if it]
            self.put_out({rooster: ()})
            self.shown([rooster], [ROOSTER])
        elif verdict := self.verdict():
            opened = d.finish(verdict, {seat: [self.card[seat]] for seat in self.living})
            unopened, could = minus(self.deck, firsts(opened.values())), self.could | opened
            return [seat for seat in self.card if {*map(team, could.get(seat, unopened))} == {verdict}]
        elif self.phase == self.night and self.pack != self.met:
            self.meet()
        else:
            self.phase = self.phase()
        return None

    @property
    def pack(self):
        return [*filter(in_pack, self.deck)]

    def others(self, *values):
        return sorted(set(self.deck) - set(values))

    def Is(self, seat, *values):
        return self.d.holds(seat, self.card[seat], values)

    def lacks_or_is(self, value):
        return lambda seat: [self.Is(seat, *self.others(value)), self.Is(seat, value)]

    def put_out(self, causes):
        self.unshown |= causes
        self.living = [seat for seat in self.living if seat not in causes]
        self.quiet = 0 if causes else self.quiet + 1

    def shown(self, seats, values):
        causes = [cause for seat in seats for cause in self.unshown.pop(seat)]
        self.deck = minus(self.deck, values)
        self.could |= dict.fromkeys(seats, values)
        self.mistakes += min(causes.count("chased"), [*map(team, values)].count("chickens"))
        if PRIZE in values and "eaten" in causes:
            self.prize_eaten_at = self.votes

    def verdict(self):
        rest = [value for value in self.deck if team(value) == "chickens"]
        foxes = len(self.deck) - len(rest)
        if foxes == 0 or (foxes, rest) == (1, [EGG]):
            return "chickens"
        if foxes > len(rest) or self.prize_eaten_at == self.votes - 2:
            return "foxes"
        return "draw" if (foxes, rest) == (1, [HEN]) or self.quiet >= 10 else None

    def deal(self):
        self.living, self.deck = self.d.roster, deck_for(self.settings["roles"], len(self.d.roster))
        (pile,) = self.d.shuffle([[value] for value in self.deck])
        self.card = {
            seat: row[0] for seat, row in self.d.show(dict(zip(self.living, pile, strict=True))).items()
        }
        self.meet()
        self.unshown, self.could, self.appetite, self.phase = {}, {}, {}, self.opening_chat
        self.quiet = self.mistakes = self.votes = 0
        self.prize_eaten_at, self.cub_named, self.dealt = None, False, True

    def meet(self):
        d, seats, pack, others = self.d, self.living, self.pack, self.others(*self.pack)
        bits = d.pick(
            seats, lambda s: [([[2 ** seats.index(s)]], self.Is(s, *pack)), ([[0]], self.Is(s, *others))]
        )
        row = [*summed(bits), d.noise()]
        d.show(d.pick(seats, lambda s: [([row], self.Is(s, *pack)), ([[0, 0]], ALWAYS)]))
        self.met = pack

    def opening_chat(self):
        self.d.talk()
        return self.night

    def night(self):
        d, seats, P = self.d, self.living, len(self.pack)
        number = {seat: n for n, seat in enumerate(seats, 1)}

        def holder(value, rows):
            def offers(s):
                return [([[0] * len(rows(s)[0])], ALWAYS), (rows(s), self.Is(s, value))]

            return d.pick(seats, offers) if value in self.deck else {}

        d.den()
        first = d.roll(2520**2) % 2520 % P if P > 1 else 0
        if MOTHER in self.deck:
            d.consult()
        traits = self.traits()
        hen = summed(holder(HEN, lambda s: [[traits[t][1], *(int(e == t) for e in seats)] for t in seats]))
        shield = {t: traits[t][0] + (hen[number[t]] + hen[0] if hen else 0) for t in seats}
        chased = summed(holder(ROOSTER, lambda s: [[number[t]] for t in seats if t != s]))
        glances = holder(CHICK, lambda s: [[traits[t][-1], number[s]] for t in seats])
        bites = [[shield[t] - 1, number[t]] for t in seats]
        taken = [self.pack_bite(bites, first)]
        meals = d.pick(seats, lambda s: self.meals(s, bites)) if MOTHER in self.deck else {}
        taken += [summed(meals)] if meals else []
        blinded = d.blind([bite[0] + 1 for bite in taken])
        victims, spotted = [noise + bite[1] for noise, bite in zip(blinded, taken, strict=True)], []
        if meals or glances:
            chances = [summed(glances)[1:], [0], [0]] if glances else []
            mixed, drawn = d.shuffle([[victim] for victim in victims] if meals else [], chances)
            victims, spotted = firsts(mixed) or victims, firsts(drawn[:1])
        own = {s: glances.get(s, [])[:1] + meals.get(s, [])[-1:] for s in seats}
        opened, cards = d.reveal(victims + spotted + chased, own)
        causes = ["eaten"] * len(victims) + ["spotted"] * len(spotted) + ["chased"] * len(chased)
        fates = {t: {why for why, n in zip(causes, opened, strict=True) if n == number[t]} for t in seats}
        self.put_out({seat: fate for seat, fate in fates.items() if fate})
        self.appetite = {seat: cards[seat][-1] for seat in meals}
        return self.day

    def traits(self):
        kinds = {}
        for v in self.others():
            fox, pack = [int(team(v) == "foxes")], [int(in_pack(v))]
            row = int(fox[0] or v == EGG), *fox * (HEN in self.deck), *pack * (CHICK in self.deck)
            kinds.setdefault(row, []).append(v)
        return self.d.pick(self.living, lambda s: [([row], self.Is(s, *its)) for row, its in kinds.items()])

    def pack_bite(self, bites, first):
        d, pack, P = self.d, self.pack, len(self.pack)
        aims = d.pick(self.living, lambda s: [([[0, 0], *bites], ALWAYS)])

        def row(seat, box):
            return [cell for v in pack for cell in (aims[seat] if v == box else [0, 0])]

        boxes = d.pick(
            self.living, lambda s: [*(([row(s, v)], self.Is(s, v)) for v in pack), ([row(s, None)], ALWAYS)]
        )
        ballots = [summed(boxes)[2 * ((first + i) % P) :][:2] for i in range(P)]
        if P <= 2 or all(d.is_zero([ballots[i][1] - ballots[0][1] for i in range(1, P // 2 + 1)])):
            return ballots[0]
        pairs = list(combinations(range(P), 2))
        equal = dict(zip(pairs, d.is_zero([ballots[i][1] - ballots[j][1] for i, j in pairs]), strict=True))
        return ballots[max(range(P), key=lambda i: sum(equal[pair] for pair in pairs if i in pair))]

    def meals(self, seat, bites):
        rows = [[*bite, 1] for bite in bites]
        if not self.appetite:
            return [([[0, 0, 0]], ALWAYS), (rows, self.Is(seat, MOTHER))]
        hungry, fed = (self.d.holds(seat, self.appetite[seat], [m]) for m in (0, 1))
        return [([[0, 0, 0]], hungry), ([[0, 0, 1]], fed), (rows, And([self.Is(seat, MOTHER), hungry]))]

    def day(self):
        self.d.talk()
        return self.vote

    def vote(self):
        tally = Counter(number for number, _ in self.d.vote(self.living, len(self.living) + 1).values())
        named = [seat for i, seat in enumerate(self.living) if 2 * tally[i] >= len(self.living)]
        self.votes += 1
        self.put_out(dict.fromkeys(named, ()) if len(named) == 1 else {})
        return self.nightfall

    def nightfall(self):
        d = self.d
        if CUB in self.deck and not self.cub_named:
            if self.settings["talk"] == "typed":
                word = re.compile("(?<![A-Za-z])[Ff][Oo][Xx](?:[Ee][Ss])?(?![A-Za-z])")
                short = [seat for seat, lines in d.quote().items() if len(word.findall(" ".join(lines))) < 3]
                claims = d.claim(short, self.lacks_or_is(CUB))
            else:
                d.consult()
                claims = d.claim(self.living, lambda seat: [ALWAYS, self.Is(seat, CUB)])
            self.cub_named = any(claims.values())
        return self.night
