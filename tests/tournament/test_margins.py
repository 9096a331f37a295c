"""The point difference of a match of the Forest that isn't played out."""

from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace

from lanfox.games.forest import rules
from lanfox.games.forest.cards import PACK, TREASURE
from lanfox.tournament.consensus.record import verify_record
from lanfox.tournament.scoring.results import Outcome, Pairing, PlayedRound
from lanfox.tournament.scoring.standings import standings
from tests.tournament.evenings import opening
from tests.tournament.forgery import Cabal

TREASURES = sum(card.rank == TREASURE for card in PACK)


def margins(history, table):
    rows = {row.name: row for row in standings(history)}
    return tuple(rows[name].tie_breaks[2].value for name in table)


def matches(random, goal):
    """The totals before each round and at the end. Any tricks and Treasures may go to either seat."""
    totals, story = {"P1": 0, "P2": 0}, []
    while True:
        story.append(totals)
        won, found = random.randint(0, rules.TRICKS), random.randint(0, TREASURES)
        tricks = {"P1": won, "P2": rules.TRICKS - won}
        treasures = {"P1": found, "P2": random.randint(0, TREASURES - found)}
        points = rules.points(rules.Round("P1", "P2", None, tricks, treasures))
        totals = rules.added(totals, points)
        if rules.decide_match(totals, points, goal):
            return story, totals


@pytest.mark.parametrize("goal", [16, 21, 35])
def test_leaving_never_scores_better_than_playing_on_could_have(goal):
    random, start, spared = Random(goal), replace(opening(2), goal=goal), set()
    for _ in range(1000):
        story, end = matches(random, goal)
        for totals in story:
            outcome = Outcome(("P2",), (totals["P1"], totals["P2"]), resigned=("P1",))
            history = replace(start, rounds=(PlayedRound(Pairing((start.seeded,)), (outcome,)),))
            leaver, winner = margins(history, start.seeded)
            assert winner == -leaver
            spared.add(leaver - (end["P1"] - end["P2"]))
    assert -1 <= max(spared) <= 0  # some match comes that near to the bound


CUT_SHORT = {
    "resigned while ahead": (lambda c, one, other: {"tables": ((c.log(0, "202", leaver=0),),)}, (-25, 25)),
    "a time-out": (lambda c, one, other: {"tables": ((),), "timeouts": (one,)}, (-29, 29)),
    "a no-show": (lambda c, one, other: {"tables": ((),), "no_shows": (other,)}, (29, -29)),
    "both are gone": (lambda c, one, other: {"tables": ((),), "timeouts": (0, 1)}, (-29, -29)),
    "disqualified": (lambda c, one, other: {"tables": ((c.log(0, "1112"), c.log(0, "1111")),)}, (26, -26)),
    "played out": (lambda c, one, other: {}, (4, -4)),
}


@pytest.mark.parametrize("ending", CUT_SHORT)
def test_each_way_of_not_playing_on_counts_the_worst(duel, ending):
    cabal, (changes, expected) = Cabal(2).seal(), CUT_SHORT[ending]
    table = cabal.ledger.pairing.tables[0]
    cabal.seal(replace(cabal.honest_seal(), **changes(cabal, *cabal.ledger.tables[0])))
    history = verify_record(BytesIO(cabal.record())).history
    assert margins(history, table) == expected
