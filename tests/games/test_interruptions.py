"""Every game survives a departure, and a crash, at every step."""

from functools import partial

import pytest

from lanfox.events import Prompt, SeatLeft
from lanfox.games import GAMES
from lanfox.games.forest.script import play_match
from lanfox.log.records import Handover, Message, Signed, slot
from tests.games.short import SHORT
from tests.sealed.repeats import remember_work
from tests.sealed.table import NAMES, Table, Witness, bots
from tests.sealed.toy import Agreeable

SEEDS = {"chicken": 10, "forest": 3, "outfoxed": 0}  # of short games
PARTS = 3  # so that the steps of one game can be spread over several cores


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    remember_work(monkeypatch)


class Hasty(Witness):
    """Ends a case of Outfoxed! soon: after a few turns it accuses whomever it can."""

    def choose(self, prompt):
        chosen = super().choose(prompt)
        rash = [option for option in prompt.options if option.startswith(("accuse", "agree", "yes"))]
        return rash[0] if rash and len(self.seen(Prompt)) > 6 else chosen


class Follower(Agreeable):
    """Sleeps through the Night, and votes for the last seat, so that a game has every phase."""

    def choose(self, prompt):
        return prompt.options[-2] if prompt.kind == "vote" else prompt.default


def short_table(name, apart, size=None):
    game, (usual, settings) = GAMES[name], SHORT[name]

    def players(seats):
        if name == "chicken":
            return {seat: Witness(Follower(seat, settings, None)) for seat in seats}
        plain = bots(game, settings, seats, SEEDS[name])
        return {seat: Hasty(bot.inner) for seat, bot in plain.items()} if name == "outfoxed" else plain

    script = partial(play_match, seats=NAMES[:2], goal=1) if name == "forest" else None  # one round
    return Table(game, size or usual, settings, seed=SEEDS[name], apart=apart, players=players, script=script)


def at_step(table, step):
    """Play until Ada's log is this long. False if by then she is out, or the game is over."""
    ada = table.laptop("Ada")
    assert table.play(until=lambda: len(ada.run.chain.entries) >= step)
    return ada.run.dealer.result is None and "Ada" in ada.node.roster


def departures(verified):
    return [(event.seat, event.reason) for event in verified.events if isinstance(event, SeatLeft)]


def assert_signed_once(laptop):
    signed = [item.statement for item in laptop.items() if isinstance(item, Signed)]
    statements = {each for each in signed if isinstance(each, Message | Handover)}
    assert len(statements) == len({slot(each) for each in statements}) > 0


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("name", GAMES)
def test_a_departure_at_every_step(name, part):
    step, seen = part, set()
    while at_step(table := short_table(name, ["Ada"]), step):
        confirmed = table.laptop("Ada").run.chain.anchor
        silent = step % 2 or table.laptop("Ada").run.dealer.decided  # then no leave is signed
        silent = silent and len(table.laptop("Ada").node.roster) > 2
        table.drop("Ada") if silent else table.leave("Ada")
        assert table.play(), step
        seen.update(departures(table.outcome()))
        assert confirmed.head in table.laptop("Ben").run.chain.by_head
        step += PARTS
    assert step > 20
    assert ("Ada", "left") in seen and seen <= {("Ada", "left"), ("Ada", "dropped")}


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_crash_at_every_step(name):
    table = short_table(name, ["Ada"])
    ada, crashes = table.laptop("Ada"), 0

    def progress():
        """Grows when a step closes, and also when Ada has just signed."""
        return len(ada.run.chain.entries), "Ada" in ada.run.dealer.seats and 0 in ada.node._keeper.heard()

    reached = progress()
    while table.play(until=lambda: progress() > reached) and not ada.ended:  # noqa: B023
        reached, secrets = progress(), list(ada.run.dealer.story)
        ada.start()
        while not ada.node._past.done:
            ada.work()
        assert ada.run.dealer.story == secrets
        crashes += 1
    assert table.play()
    assert departures(table.outcome()) == []
    assert crashes >= len(ada.run.chain.entries)
    assert_signed_once(ada)


@pytest.mark.parametrize("gap", [0, 1, 2, 4, 7])
@pytest.mark.parametrize(
    ("name", "size", "step"), [("chicken", 7, 27), ("chicken", 7, 9), ("outfoxed", 4, 30)]
)
@pytest.mark.slow
def test_two_leave_at_once_or_one_during_the_recovery(name, size, step, gap):
    table = short_table(name, ["Ada", "Ben"], size)
    assert at_step(table, step)
    table.leave("Ada")
    if gap:
        assert table.play(until=lambda: len(table.laptop("Cy").run.chain.entries) > step + gap)
    table.drop("Ben") if gap % 2 else table.leave("Ben")
    assert table.play()
    verified = table.outcome()
    assert departures(verified) == [("Ada", "left"), ("Ben", "dropped" if gap % 2 else "left")]
    assert verified.verdict != "unfinished"


def test_both_players_of_the_forest_leave_at_once():
    table = short_table("forest", ["Ada"])
    assert at_step(table, 10)
    for laptop in table.laptops:
        laptop.node.leave()
    assert not table.play()
    for laptop in table.laptops:
        laptop.node.give_up()
    assert table.play()
    assert table.laptops[0].ended.verdict == "unfinished" and not table.laptops[0].ended.winners
