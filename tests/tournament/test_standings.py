import csv
import io
from collections import Counter

import pytest
from msgspec.structs import replace

from lanfox.tournament.scoring.export import as_csv
from lanfox.tournament.scoring.pairing import pair
from lanfox.tournament.scoring.results import History, Outcome, Pairing, PlayedRound
from lanfox.tournament.scoring.standings import standings
from tests.tournament.evenings import after, evening, opening


def by_the_book(history):
    """protocol/pairings.md, game by game, where the product goes entrant by entrant."""
    games = [game for r in history.rounds for game in zip(r.pairing.tables, r.outcomes, strict=True)]
    score = Counter(name for r in history.rounds for name in r.pairing.byes + r.pairing.walkovers)
    score.update(name for _, outcome in games for name in outcome.winners)
    opponents, duels, points = Counter(), Counter(), Counter()
    for (one, other), _ in games:
        opponents[one] += score[other]
        opponents[other] += score[one]
    honest = {name: name not in history.disqualified for name in history.entrants}
    missed = Counter(name for _, outcome in games for name in outcome.no_shows)
    gone = history.withdrawn | {name for name in missed if missed[name] >= history.plan.no_shows}
    if history.plan.format == "knockout":
        gone -= {name for table, outcome in games for name in table if name not in outcome.winners}
    stayed = {name: name not in gone or not honest[name] for name in honest}
    tallies = (honest, score, stayed, opponents)
    for table, outcome in games:
        if outcome.winners:
            winner, loser = table if outcome.winners[0] == table[0] else table[::-1]
            duels[winner] += all(tally[winner] == tally[loser] for tally in tallies)
        totals = dict(zip(table, outcome.points or (0, 0), strict=True))
        for name, rival in (table, table[::-1]):
            if name in outcome.no_shows + outcome.forfeits:
                worst = max(21 + 8 - totals[name], 9)
                points.update({name: -worst, rival: worst * (rival in outcome.winners)})
            elif not outcome.gone:
                points[name] += totals[name] - totals[rival]
    return {name: tuple(tally[name] for tally in (*tallies, duels, points)) for name in honest}


def test_tie_breaks_and_ranks_equal_a_separate_calculation():
    starts = [opening(count, rounds=5) for count in (*range(2, 17), 31, 64)]
    starts += [opening(count, format="round-robin") for count in range(3, 20)]
    starts += [opening(count, format="knockout") for count in range(2, 65)]
    decided_head_to_head = 0
    for seed, start in enumerate(starts):
        for _, _, history in list(evening(start, seed))[-2:]:
            book, rows = by_the_book(history), standings(history)
            assert [book[row.name] for row in rows] == sorted(book.values(), reverse=True)
            for row in rows:
                assert row.score == book[row.name][1]
                assert tuple(tie.value for tie in row.tie_breaks) == book[row.name][3:]
                assert row.rank == 1 + sum(other > book[row.name] for other in book.values())
                decided_head_to_head += row.tie_breaks[1].value
    assert decided_head_to_head > 20


def test_the_working_names_each_opponent():
    history = after(opening(3), ("P1", "P2", 21, 15), byes=("P3",))
    history = after(history, ("P3", "P1", 22, 20), byes=("P2",))
    _, second, _ = standings(history)
    assert [(tie.name, tie.working) for tie in second.tie_breaks] == [
        ("opponents' scores", (("P2", 1), ("P3", 2))),
        ("head to head", ()),
        ("point difference", (("P2", 6), ("P3", -2))),
    ]


@pytest.mark.parametrize("game", ["forest", "chicken", "outfoxed"])
def test_on_the_same_score_whoever_has_gone_ranks_below_whoever_stayed(game):
    """P1 has the best tie-breaks of the winners, and withdraws. P4 is dropped."""
    tables = Pairing((("P1", "P2"), ("P3", "P4"), ("P5", "P6")))
    outcomes = (Outcome(("P1",), (30, 0), 9), Outcome(("P3",), no_shows=("P4",)), Outcome(()))
    history = replace(
        opening(6, game, no_shows=1), rounds=(PlayedRound(tables, outcomes),), withdrawn=frozenset({"P1"})
    )
    rank = {row.name: row.rank for row in standings(history)}
    assert (rank["P3"], rank["P1"], rank["P4"]) == (1, 2, 6)


def test_going_home_after_being_knocked_out_costs_no_place():
    history = after(opening(4, format="knockout"), ("P1", "P2", 21, 20), ("P3", "P4", 21, 0))
    assert standings(replace(history, withdrawn=frozenset({"P2"}))) == standings(history)


def test_a_game_in_play_shows_its_table_and_counts_for_nothing():
    start = opening(4)
    rows = standings(replace(start, rounds=(PlayedRound(pair(start, b""), (None, None)),)))
    assert sorted((row.rank, row.rounds[0].fate, row.rounds[0].table) for row in rows) == [
        (1, "playing", table) for table in (1, 1, 2, 2)
    ]


def test_outfoxed_counts_steps_only_in_solved_cases():
    teams = Pairing((("P1", "P2"), ("P3", "P4"), ("P5", "P6")))
    outcomes = (Outcome(("P1", "P2"), (), 3), Outcome((), (), 15), Outcome(("P5", "P6"), (), 6))
    rows = standings(replace(opening(6, "outfoxed"), rounds=(PlayedRound(teams, outcomes),)))
    assert [(row.name, row.rank, row.tie_breaks[0].value) for row in rows[::2]] == [
        ("P5", 1, 6),
        ("P1", 3, 3),
        ("P3", 5, 0),
    ]


def test_a_chicken_title_is_shared():
    start = opening(5, "chicken")
    history = replace(start, rounds=(PlayedRound(Pairing((start.seeded,)), (Outcome(("P2", "P4")),)),))
    assert [row.rank for row in standings(history)] == [1, 1, 3, 3, 3]


def exported(name):
    return as_csv(standings(after(History(opening(2).plan, (name, "Ben")), (name, "Ben", 21, 9))))


def test_the_csv_is_marked_as_utf8_and_keeps_numbers_as_numbers():
    assert exported('美咲, "Зоя"').decode().split("\r\n") == [
        "\ufeffRank,Name,Score,Opponents' scores,Head to head,Point difference,Status,Round 1",
        '1,"美咲, ""Зоя""",1,0,0,12,in,won at table 1',
        "2,Ben,0,1,0,-12,in,lost at table 1",
        "",
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1+1", "@SUM(1)", "＝1+1", "007", "a;=1+1;", 'a; "=1"', "a,=1"]
)
@pytest.mark.parametrize("separator", ",;")
def test_a_name_is_never_a_formula(name, separator):
    text = exported(name).decode("utf-8-sig")
    _, cells, _ = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    assert not any(cell.startswith((*"=+-@＝", "00")) for cell in cells)
    assert name in text.replace("'", "").replace('""', '"')


@pytest.mark.parametrize(("name", "cell"), [("May 2", "'May 2"), ("True", "'True"), ("Mark 2", "Mark 2")])
def test_a_name_is_not_a_date_or_a_truth_value(name, cell):
    assert f"\n1,{cell},1," in exported(name).decode()
