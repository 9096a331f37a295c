"""Games on the open dealer: with the cards and moves laid down by the test, or left to chance."""

from random import Random

from lanfox.dealer.open import OpenDealer
from lanfox.events import Prompt
from lanfox.games.forest import FOREST
from lanfox.games.forest.cards import CARDS, PACK, SUITS
from lanfox.games.forest.hands import face_of
from tests.luck import SeededLuck

SEATS = ("Ada", "Ben")


def labels(short):
    """ "7m 11b keep" is ["7 moons", "11 bells", "keep"]."""
    suits = {suit[0]: suit for suit in SUITS}
    return [f"{word[:-1]} {suits[word[-1]]}" if word[0].isdigit() else word for word in short.split()]


def cards(short):
    return [CARDS[label] for label in labels(short)]


def stack(ada, ben, decree, deck=""):
    """The pack as Ben deals it. What isn't named is filled in from the cards that are left."""
    named = [cards(part) for part in (ada, ben, decree, deck)]
    spare = [card for card in PACK if not any(card in part for part in named)]
    pile = []
    for part, size in zip(named, (13, 13, 1, 6), strict=True):
        pile += part + [spare.pop(0) for _ in range(size - len(part))]
    assert sorted(pile) == list(PACK)
    return pile


class Stacked:
    """Luck for the open dealer: Ben deals first, and every deal is the same."""

    def __init__(self, pile):
        self.pile = pile

    def arrange(self, pile):
        return [face_of(card) for card in self.pile]

    def roll(self, sides):
        return 1


class OutOfMoves(Exception):
    pass


class Scripted:
    """Makes the next move of a list that both seats share, and keeps all that it is told."""

    def __init__(self, moves):
        self.moves = moves
        self.seen = []

    def see(self, event):
        self.seen.append(event)

    def choose(self, prompt):
        self.seen.append(prompt)
        if not self.moves:
            raise OutOfMoves
        return self.moves.pop(0)

    def all(self, kind):
        return [event for event in self.seen if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def options(self):
        return list(self.last(Prompt).options)


def play(pile, moves):
    """Ada and Ben, once the next question after these moves has been asked."""
    left = labels(moves)
    players = {seat: Scripted(left) for seat in SEATS}
    try:
        OpenDealer(players, Stacked(pile)).run(FOREST.prepare({}, SEATS))
    except OutOfMoves:
        return players.values()
    raise AssertionError("the match ended before the moves did")


class Careless(Scripted):
    def __init__(self, seed):
        super().__init__([])
        self.random = Random(seed)

    def choose(self, prompt):
        self.see(prompt)
        return self.random.choice(prompt.options)


def careless_match(seed, **settings):
    players = {seat: Careless(f"{seat}{seed}") for seat in SEATS}
    dealer = OpenDealer(players, SeededLuck(seed))
    return dealer, players, lambda: dealer.run(FOREST.prepare(settings, SEATS))
