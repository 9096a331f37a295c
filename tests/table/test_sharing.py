"""Which laptop runs which bot."""

import asyncio

import pytest

from lanfox.actions import Leave, Say
from lanfox.events import Said, Started
from lanfox.table.actions import AddPlayer, Rematch, Start, TurnAway
from lanfox.table.events import Lobby, Reach, Score
from lanfox.table.past import read_past_game
from lanfox.table.plan import TablePlan
from tests.simulator.world import run, simulated
from tests.table.parlour import PARLOUR, gathered, played_out, talking, watching


def runners(lobby):
    return [member.run_by for member in lobby.members if member.bot]


@pytest.mark.parametrize(
    ("company", "expected"), [((), ["Ada", "Ben", "Ada"]), (("Kit",), ["Ben", "Ada", "Ben"])]
)
@simulated
async def test_each_bot_goes_to_the_laptop_with_the_fewest_seats(world, company, expected):
    ada = world.laptop("Ada")
    await ada.host(TablePlan(PARLOUR, bots=3, company=company)).sees(Lobby)
    assert runners(await world.laptop("Ben").join(ada).sees(Lobby)) == expected


@simulated
async def test_a_guest_is_not_taken_for_its_bot(world):
    ada, ben = await gathered(world, "Ada", "Ben", bots=3)
    ben.face.act(Say("Hello."))
    assert await ada.face.sees(Said) == Said("Ben", "Hello.")
    ben.face.act(AddPlayer("Kit"))
    lobby = await ada.face.sees(Lobby, lambda lobby: len(lobby.members) == 6)
    assert [member.run_by for member in lobby.members] == [None, "Ada", "Ada", "Ben", None, "Ben"]
    ada.face.act(TurnAway(lobby.members[3].name))
    ada.face.act(Start())
    assert (await ben.face.sees(Started)).you == ("Ben", "Kit")


def test_everyone_is_told_whose_the_bots_are(tmp_path):
    async def story(world):
        ada, ben = await talking(world, "Ada", "Ben", bots=2)
        (started,) = ben.face.all(Started)
        assert started.run_by == dict(zip(started.bots, ["Ada", "Ben"], strict=True))
        assert (await watching(world, ada).sees(Started)).run_by == started.run_by
        assert ben.face.all(Reach)[-1].relied_on == started.bots[1:]
        await played_out(ada, ben)
        return started, ben

    started, ben = run(story, tmp_path)
    (stored,) = ben.tables.past_games()
    assert stored.path.stem.endswith("-4")  # Ben's own seat
    assert asyncio.run(read_past_game(stored.path, ben.home)).started == started


@simulated
async def test_bots_keep_their_names_and_wins_when_they_move(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy", bots=3)
    await played_out(ada, ben, cy)
    bots = ben.face.all(Started)[0].bots
    ada.face.act(Leave())
    for laptop in (ben, cy):
        laptop.face.act(Rematch())
    await ben.face.sees(Lobby, lambda lobby: runners(lobby) == ["Ben", "Cy", "Ben"])
    ben.face.act(Start())
    await played_out(ben, cy)
    assert {tally.name for tally in cy.face.all(Score)[-1].players if tally.won == 2} == {"Ben", "Cy", *bots}
