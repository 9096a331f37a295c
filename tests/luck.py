"""Luck for the open dealer, from a seed."""

from random import Random


class SeededLuck:
    def __init__(self, seed):
        self._random = Random(seed)

    def arrange(self, pile):
        return self._random.sample(pile, len(pile))

    def roll(self, sides):
        return self._random.randrange(sides)
