"""The thief and the dice of real deals: the verifiable shuffle, and commit-reveal."""

from collections import Counter
from random import Random
from unittest.mock import patch

from lanfox.crypto.elgamal import logarithm
from lanfox.games.outfoxed import OUTFOXED, script
from lanfox.games.outfoxed.cast import SUSPECTS
from lanfox.games.outfoxed.dice import SIDES
from lanfox.games.outfoxed.events import DiceThrown
from lanfox.games.outfoxed.piles import seal
from tests.sealed.table import Table


def play_and_keep_piles(table, until):
    """The encrypted piles, which every node holds alike."""
    kept = []

    async def seal_and_keep(dealer, case):
        kept.append(await seal(dealer, case))
        return kept[-1]

    with patch.object(script, "seal", seal_and_keep):
        for laptop in table.laptops:
            laptop.start()
        assert table.play(until)
    return kept[-1]


def pooled(table, seats, hidden):
    """What a value reads as under those seats' keys together, or None if that is noise."""
    key = sum(table.laptop(seat).run.dealer.ours[seat].secret for seat in seats)
    return logarithm(hidden.ciphertext.decrypted(key))


def sample(games):
    """Each game's thief and first throw. The games differ in nothing but one laptop's secret seed."""
    thieves, sides = Counter(), Counter()
    for game in range(games):
        table = Table(OUTFOXED, 2)
        table.laptops[game % 2].seed = Random(game).randbytes(32)
        piles = play_and_keep_piles(table, lambda table=table: table.players["Ada"].seen(DiceThrown))
        thieves[SUSPECTS[pooled(table, table.seats, piles.thief)]] += 1
        sides.update(table.players["Ada"].seen(DiceThrown)[0].dice)
    return thieves, sides


def chi_square(counts, equally_likely):
    """Against outcomes that are as likely as they are frequent in the list."""
    each = counts.total() / len(equally_likely)
    return sum(
        (counts[key] - ways * each) ** 2 / (ways * each) for key, ways in Counter(equally_likely).items()
    )


def unevenness(games):
    """Chi-square for the thieves (15 degrees of freedom) and for the dice (2)."""
    thieves, sides = sample(games)
    return chi_square(thieves, SUSPECTS), chi_square(sides, SIDES)
