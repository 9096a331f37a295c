"""A room stays together between games, or comes together again."""

import asyncio
import shutil
from dataclasses import replace

import pytest

from lanfox.actions import Choose, Leave
from lanfox.events import Error, Prompt, Result, Started
from lanfox.games import GAMES
from lanfox.table.actions import Rematch, Start
from lanfox.table.events import Lobby, Notice, Reach, Score, Tally, Waiting
from lanfox.table.plan import TablePlan
from lanfox.table.room.states import Phase
from lanfox.tasks import now
from tests.simulator.world import Face, simulated
from tests.table.parlour import (
    PARLOUR,
    eagerly,
    gathered,
    of_kind,
    play,
    played_out,
    rematching,
    seating,
    talking,
)
from tests.table.test_loopback import service
from tests.tournament.room import until


def cut_off(world, *laptops):
    others = [each.station for each in world.laptops if each not in laptops]
    world.wifi.part([each.station for each in laptops], others)


def lobby_of(laptop):
    lobby = laptop.face.all(Lobby)[-1]
    return lobby.table, sorted(member.name for member in lobby.members)


async def come_together(world, laptops):
    """Returns the name of the table."""
    world.wifi.mend()
    whole, names = now(), sorted(laptop.name for laptop in laptops)
    await until(lambda: all(lobby_of(each) == (lobby_of(laptops[0])[0], names) for each in laptops))
    await until(lambda: all(each.face.table.room.is_listed for each in laptops))
    assert now() - whole < 15
    return lobby_of(laptops[0])[0]


@simulated
async def test_a_ghost_whose_lid_was_shut_gets_the_result_and_rejoins_with_its_score(world, monkeypatch):
    async def with_a_ghost(dealer):
        await dealer.retire([seat for seat in dealer.seats if seat == "Cy"])
        return [*await play(dealer), *["Cy"] * ("Cy" in everyone[-1])]

    everyone = []
    haunted = replace(PARLOUR, script=lambda settings, seats: everyone.append(seats) or with_a_ghost)
    monkeypatch.setitem(GAMES, "parlour", haunted)
    ada, ben, cy = await gathered(world, "Ada", "Ben", "Cy", players=3)
    await ben.face.sees(Prompt)
    cut_off(world, cy)
    shut, first = now(), await played_out(ada, ben)
    await rematching(ada, ben)
    await asyncio.sleep(max(1, shut + 24 - now()))
    world.wifi.mend()
    opened = now()
    assert (await cy.face.sees(Result)).digest == first.digest and now() - opened < 15
    cy.face.act(Rematch())
    await cy.face.sees(Started)
    await played_out(ada, ben, cy)
    for laptop in (ada, ben, cy):
        laptop.face.act(Rematch())
    await cy.face.sees(Lobby, lambda lobby: len(lobby.members) == 3)
    assert Tally("Cy", 1, 1) in cy.face.all(Score)[-1].players
    assert cy.face.all(Score)[-1] == ada.face.all(Score)[-1]


@pytest.mark.parametrize("apart", [[0], [3], [0, 1], [1, 2]], ids=["host", "guest", "with host", "without"])
@simulated
async def test_a_room_that_split_between_games_merges_by_itself(world, apart):
    laptops = await talking(world, "Ada", "Ben", "Cy", "Dee")
    await played_out(*laptops)
    for laptop in laptops:
        laptop.face.act(Rematch())
    await laptops[0].face.sees(Lobby, lambda lobby: len(lobby.members) == 4)
    cut_off(world, *(laptops[place] for place in apart))
    await asyncio.sleep(60)
    assert len({lobby_of(laptop)[0] for laptop in laptops}) == (1 if apart == [3] else 2)
    assert await come_together(world, laptops) == "Ada's table"
    laptops[0].face.act(Start())
    await played_out(*laptops)
    assert {laptop.face.all(Score)[-1].games for laptop in laptops} == {2}


@pytest.mark.parametrize("seconds", [45, 1000])
@simulated
async def test_a_guest_waits_for_a_lobby_that_is_out_of_reach_and_says_so(world, seconds):
    laptops = _, ben = await gathered(world, "Ada", "Ben")
    cut_off(world, ben)
    await asyncio.sleep(seconds)
    assert ben.face.all(Reach)[-1] == Reach(("Ada",), cut_off=True, relied_on=())
    assert "can't be reached. Trying again" in ben.face.all(Notice)[-1].text
    assert await come_together(world, laptops) == "Ada's table"
    assert ben.face.all(Reach)[-1].silent == ()


@simulated
async def test_the_next_player_hosts_when_the_first_host_leaves(world):
    ada, ben, cy = await gathered(world, "Ada", "Ben", "Cy", bots=1)
    ada.face.act(Leave())
    lobby = await cy.face.sees(Lobby, lambda lobby: lobby.table == "Ben's table" and len(lobby.members) == 3)
    assert not lobby.stands_in_for
    ben.face.act(Start())
    assert len((await played_out(ben, cy)).winners) == 3


@simulated
async def test_a_full_disk_is_found_in_the_lobby_and_costs_nothing(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    await asyncio.sleep(5)
    ben.disk.full = True
    ada.face.act(Start())
    await ben.face.sees(Notice, lambda notice: "no space left on device" in notice.text)
    assert "Ben's laptop can't save" in (await ada.face.sees(Lobby, lambda lobby: lobby.not_ready)).not_ready
    ada.face.act(Start())
    assert "Ben's laptop can't save" in (await ada.face.sees(Error)).message
    assert not ada.face.all(Started)
    ben.disk.full = False
    await ada.face.sees(Lobby, lambda lobby: not lobby.not_ready)
    ada.face.act(Start())
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")


@pytest.mark.parametrize("step", ["keys", "shuffle"])
@simulated
async def test_the_question_says_if_too_few_would_be_left_and_the_room_goes_back_to_its_lobby(world, step):
    *staying, eve = laptops = [world.laptop(name) for name in ("Ada", "Ben", "Cy", "Dee", "Eve")]
    await laptops[0].host(TablePlan(GAMES["chicken"], players=5, grace=5)).sees(Lobby)
    for laptop in laptops[1:]:
        laptop.join(laptops[0])
    await eve.face.sees(Waiting, lambda waiting: waiting.doing == step)
    await eve.lose_power()
    for laptop in staying:
        asked = await laptop.face.sees(Prompt, of_kind("drop"))
        assert "too few players" in asked.text and "back to the lobby" in asked.text
        laptop.face.act(Choose(asked.id, "drop"))
    for laptop in staying:
        assert (await laptop.face.sees(Result)).verdict == "unfinished"
        await laptop.face.sees(Lobby, lambda lobby: len(lobby.members) == 4)


@simulated
async def test_a_seat_that_crashed_before_it_had_a_journal_holds_up_no_game(world):
    ada, ben, cy = await gathered(world, "Ada", "Ben", "Cy")
    cy.work.seconds = 1
    ada.face.act(Start())
    await until(lambda: cy.face.table.room.phase is Phase.PLAYING)
    await cy.lose_power()
    assert not cy.tables.interrupted()
    cy.work.seconds, back = 0.002, now()
    cy.join(ada)
    for laptop in (ada, ben):
        laptop.face.answer_with(lambda prompt: eagerly(prompt) or prompt.default)
    assert (await cy.face.sees(Result)).winners == ("Ada", "Ben") and now() - back < 20


async def test_a_copied_data_folder_makes_a_key_of_its_own_and_joins(tmp_path):
    ada = Face(service(tmp_path / "ada", "Ada").host(TablePlan(PARLOUR)), stay=False)
    address = (await ada.sees(Lobby)).addresses[0]
    ben = Face(service(tmp_path / "ben", "Ben").join(address), stay=False)
    await ben.sees(Lobby)
    copies = []
    for original, name in (("ada", "Cy"), ("ben", "Dee")):
        shutil.copytree(tmp_path / original, tmp_path / name)
        copies.append(Face(service(tmp_path / name, name).join(address), stay=False))
        await copies[-1].sees(Lobby)
    lobby = await ada.sees(Lobby, seating("Ada", "Ben", "Cy", "Dee"))
    assert len({member.words for member in lobby.members}) == 4
    ada.act(Start())
    for face in (ada, ben, *copies):
        face.answer_with(eagerly)
    for face in (ada, ben, *copies):
        assert len((await face.sees(Result)).winners) == 4
        await face.task


@simulated
async def test_a_disk_that_fills_after_the_signature_only_holds_up_the_game(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    ben.work.seconds = 1
    ada.face.act(Start())
    await until(lambda: ben.face.table.room.applicant.request is None or ada.face.all(Started))
    ben.disk.full = True
    await ben.face.sees(Notice, lambda notice: "no space left" in notice.text)
    ben.disk.full, ben.work.seconds = False, 0.002
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")


@simulated
async def test_joining_a_game_that_holds_your_seat_says_to_resume(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await ben.lose_power()
    assert "`lanfox resume`" in await ben.join(ada).fails()
    await ben.resume().sees(Prompt)
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")


@simulated
async def test_a_seat_that_said_goodbye_and_resumes_is_dialled_by_a_laptop_that_it_cannot_dial(world):
    world.wifi.multicast = False
    ada, ben = await talking(world, "Ada", "Ben")
    ben.station.firewalled = ada.disk.full = True
    ada.face.answer_with(eagerly)
    assert "`lanfox resume`" in await ada.face.fails()
    await asyncio.sleep(5)
    ada.disk.full = False
    ada.resume()
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")
