"""Made-up evenings: results by chance, and entrants who come late, leave, return, fail to show and cheat."""

from random import Random

from msgspec.structs import replace

from lanfox.tournament.scoring.formats import is_over, make_plan, takes_late_entry
from lanfox.tournament.scoring.pairing import pair
from lanfox.tournament.scoring.results import History, Outcome, Pairing, PlayedRound


def opening(count, game="forest", format=None, **options):
    names = tuple(f"P{n}" for n in range(1, count + 1))
    return History(make_plan(game, count, format, **options), names, goal=21)


def after(history, *games, byes=()):
    """With one more round of the Forest. Each game is (winner, loser), or those and their points."""
    pairing = Pairing(tuple(game[:2] for game in games), byes)
    outcomes = tuple(Outcome(game[:1], game[2:]) for game in games)
    return replace(history, rounds=(*history.rounds, PlayedRound(pairing, outcomes)))


def evening(history, seed, eventful=True):
    """Yields the history before each round, that round's pairing, and the history after it."""
    random = Random(seed)
    while True:
        if eventful:
            history = _comings_and_goings(history, random)
        if is_over(history):
            return
        before, pairing = history, pair(history, str(seed).encode())
        outcomes = tuple(_outcome(history.plan.game, table, random, eventful) for table in pairing.tables)
        history = replace(history, rounds=(*history.rounds, PlayedRound(pairing, outcomes)))
        yield before, pairing, history


def expected(history):
    """Who should have a place in the next round, outside a knockout."""
    missed = [name for round_ in history.rounds for outcome in round_.outcomes for name in outcome.no_shows]
    gone = history.withdrawn | history.disqualified
    return {name for name in history.entrants if name not in gone and missed.count(name) < 2}


def _comings_and_goings(history, random):
    while takes_late_entry(history) and random.random() < 0.4:
        history = replace(history, late=(*history.late, f"Late{len(history.late)}"))
    away = {n for n in history.entrants if random.random() < (0.5 if n in history.withdrawn else 0.06)}
    cheats = {name for name in history.entrants if random.random() < 0.005}
    return replace(history, withdrawn=frozenset(away), disqualified=history.disqualified | cheats)


def _outcome(game, table, random, eventful):
    if game == "outfoxed":
        return Outcome(table if random.random() < 0.6 else (), steps_left=random.randrange(12))
    if game == "chicken":
        return Outcome(tuple(random.sample(table, 3)))
    winner, loser = random.sample(table, 2)
    luck = random.random() if eventful else 1
    if luck < 0.02:
        return Outcome((), no_shows=table)
    if luck < 0.08:
        return Outcome((winner,), no_shows=(loser,))
    if luck < 0.16:
        return Outcome((winner,), (random.randrange(20), random.randrange(20)), forfeits=(loser,))
    return Outcome((winner,), tuple(random.randrange(21, 24) - 4 * (name == loser) for name in table))
