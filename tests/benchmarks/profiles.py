"""Where the time goes, by cProfile: the calls into libraries, which a profiler hardly slows."""

import pstats
from cProfile import Profile
from functools import partial

from lanfox.crypto.group import Reader
from lanfox.crypto.shuffle import check_shuffle, shuffle
from lanfox.games.chicken import CHICKEN
from lanfox.games.chicken.events import DawnBroke
from tests.benchmarks.moves import MOVES, pile
from tests.benchmarks.shuffle import CARDS, encrypted_pile
from tests.benchmarks.unit import multiplication
from tests.games.forest.rigged import play_on, rigged_table
from tests.sealed.table import Table

RUNS = 9
KINDS = {
    "Any point by a secret scalar": ["secp256k1_ecdh"],
    "Any point by a public scalar": ["tweak_mul"],
    "G by a scalar": ["pubkey_create"],
    "Adding, reading and writing points": [
        "pubkey_combine",
        "pubkey_parse",
        "pubkey_serialize",
        "pubkey_negate",
    ],
    "Signatures": ["Ed25519P"],
}


def one_shuffle(profile, seed):
    key, cards, entropy = encrypted_pile()
    with profile:
        check_shuffle(b"", key, cards, Reader(shuffle(b"", key, cards, entropy.permutation(CARDS), entropy)))


def _table(size, seed):
    table = Table(CHICKEN, size, {"roles": "all"}, seed=seed, apart=["Ada"])
    for player in table.players.values():
        player.chatter = lambda prompt: ()
    return table, table.laptop("Ada").node


def _profiled(node, profile):
    node.work, node.receive = (partial(profile.runcall, method) for method in (node.work, node.receive))


def one_deal(profile, seed):
    table, node = _table(20, seed)
    _profiled(node, profile)
    table.settle()


def one_night(profile, seed):
    table, node = _table(8, seed)
    table.play(until=lambda: node.awaited.den)
    _profiled(node, profile)
    table.play(until=lambda: table.players["Ada"].seen(DawnBroke))


def one_move(name, profile, seed):
    highest, before, move = MOVES[name]
    table = play_on(rigged_table(pile(highest), before, seed, ()))
    with profile:
        play_on(table, move)


WORKS = {
    "The shuffle": one_shuffle,
    "Deal, 20 seats": one_deal,
    "A Night's steps, 8 seats": one_night,
    "Monarch and 6": partial(one_move, "Answer a Monarch with a 6"),
    "Woodcutter and burial": partial(one_move, "Those two together"),
}


def column(work):
    """For each kind, the calls and their cost in multiplications."""
    profile, units = Profile(), []
    for seed in range(RUNS):
        work(profile, seed)
        units.append(multiplication())
    found = [(name, calls, own) for (_, _, name), (_, calls, own, *_) in pstats.Stats(profile).stats.items()]
    for words in KINDS.values():
        rows = [(calls, own) for name, calls, own in found if any(word in name for word in words)]
        yield sum(calls for calls, _ in rows) / RUNS, sum(own for _, own in rows) / sum(units)


def main():
    columns = [list(column(work)) for work in WORKS.values()]
    print(f"| In a library (calls) | {' | '.join(WORKS)} |\n{'|---' * (1 + len(WORKS))}|")
    for kind, cells in zip(KINDS, zip(*columns, strict=True), strict=True):
        print(f"| {kind} | {' | '.join(f'{cost:,.0f} ({calls:,.0f})' for calls, cost in cells)} |")
    print(f"| Together | {' | '.join(f'{sum(cost for _, cost in cells):,.0f}' for cells in columns)} |")
