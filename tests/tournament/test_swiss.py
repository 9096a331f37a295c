from collections import Counter
from random import Random

import networkx
import pytest
from msgspec.structs import replace

from lanfox.tournament.scoring import swiss
from lanfox.tournament.scoring.pairing import pair
from lanfox.tournament.scoring.results import Outcome, Pairing, PlayedRound
from lanfox.tournament.scoring.standings import standings
from tests.tournament.evenings import after, evening, expected, opening


def strangers_can_pair(names, met):
    """By plain search, with no matching algorithm."""
    if not names:
        return True
    first, *rest = names
    return any(
        strangers_can_pair([name for name in rest if name != rival], met)
        for rival in rest
        if frozenset((first, rival)) not in met
    )


def check_round(history, pairing):
    """Returns whether it held a rematch."""
    here = sorted(expected(history))
    assert sorted([*pairing.byes, *(name for table in pairing.tables for name in table)]) == here
    assert len(pairing.byes) == len(here) % 2
    met = {frozenset(table) for round_ in history.rounds for table in round_.pairing.tables}
    byes = Counter(name for round_ in history.rounds for name in round_.pairing.byes)
    attended, unplayed = Counter(byes), Counter(byes)
    for round_ in history.rounds:
        for table, outcome in zip(round_.pairing.tables, round_.outcomes, strict=True):
            attended.update(set(table) - set(outcome.no_shows))
            unplayed.update(outcome.winners if outcome.no_shows or not outcome.points else ())
    owed = [row.name for row in standings(history) if row.name in here]
    for tally in (unplayed, byes):
        owed = [name for name in owed if tally[name] == min(tally[other] for other in owed)]
    owed = [name for name in owed if attended[name] == len(history.rounds)] or owed
    rematch = any(frozenset(table) in met for table in pairing.tables)
    if not pairing.byes:
        assert not (rematch and strangers_can_pair(here, met))
        return rematch
    assert pairing.byes[0] in owed
    # Nobody could have rested in their place to spare a rematch, and nobody lower without causing one.
    for other in owed if rematch else owed[owed.index(pairing.byes[0]) + 1 :]:
        assert not strangers_can_pair([name for name in here if name != other], met)
    return rematch


@pytest.mark.parametrize("count", range(2, 65))
@pytest.mark.slow
def test_rematches_and_byes_with_comings_and_goings(count):
    start = opening(count, rounds=None if count <= 20 or count in (33, 64) else 2)  # big rounds take a while
    rounds = [check_round(before, pairing) for before, pairing, _ in evening(start, seed=count)]
    assert rounds


def test_long_evenings_force_rematches_and_second_byes_only_when_nothing_else_is_left():
    rematches = [
        check_round(before, pairing)
        for count in range(2, 11)
        for seed in range(6)
        for before, pairing, _ in evening(opening(count, rounds=count + 2), seed)
    ]
    assert 50 < sum(rematches) < len(rematches) - 50


def test_winners_meet_winners_and_one_is_left_unbeaten():
    for before, pairing, last in evening(opening(16), seed=1, eventful=False):
        scores = {row.name: row.score for row in standings(before)}
        assert all(scores[one] == scores[other] for one, other in pairing.tables)
        leaders = [row.score for row in standings(last)[:2]]
    assert leaders == [4, 3]


def test_leaving_and_returning_earns_no_bye():
    history = after(opening(5), ("P1", "P2", 21, 20), ("P3", "P4", 21, 19))  # P5 stayed away
    history = after(history, ("P1", "P3", 21, 0), ("P2", "P4", 21, 20))
    assert standings(history)[-1].name == "P5"
    assert pair(history, b"").byes == ("P4",)


@pytest.mark.parametrize(
    ("outcome", "bye"),
    [
        (Outcome(("P1",), no_shows=("P2",)), "P3"),
        (Outcome(("P1",), (0, 0), no_shows=("P2",)), "P3"),
        (Outcome(("P1",), forfeits=("P2",)), "P3"),
        (Outcome(("P1",), (1, 0)), "P1"),
    ],
    ids=["a no-show", "one who never moved", "a forfeit", "a game that was played"],
)
def test_a_point_without_playing_puts_off_the_bye(outcome, bye):
    pairing = Pairing((("P1", "P2"), ("P3", "P4")), ("P5",))
    rounds = (PlayedRound(pairing, (outcome, Outcome(("P3",), (35, 0)))),)
    history = replace(opening(5), rounds=rounds, withdrawn=frozenset({"P2", "P4"}))
    assert pair(history, b"").byes == (bye,)
    assert pair(replace(history, protocol=1), b"").byes == ("P1",)


def test_coming_late_earns_no_bye():
    history = replace(after(opening(4), ("P1", "P2", 21, 0), ("P3", "P4", 21, 20)), late=("Zoe",))
    assert standings(history)[-1].name == "Zoe"
    assert pair(history, b"").byes == ("P2",)


def test_the_answer_is_the_same_whichever_way_the_library_searches(monkeypatch):
    rounds = list(evening(opening(13, rounds=8), seed=5))
    search, random = networkx.max_weight_matching, Random(0)

    def search_in_another_order(graph, **options):
        edges = list(graph.edges(data=True))
        return search(networkx.Graph(random.sample(edges, len(edges))), **options)

    monkeypatch.setattr(networkx, "max_weight_matching", search_in_another_order)
    swiss._cheapest.cache_clear()
    assert [pair(before, b"5") for before, _, _ in rounds] == [pairing for _, pairing, _ in rounds]


def test_the_lot_decides_the_first_round():
    assert len({pair(opening(8), bytes([lot])) for lot in range(5)}) == 5
