"""A tournament's room, before its start and after its end."""

import asyncio

from lanfox.actions import Leave
from lanfox.events import Error, Started
from lanfox.games import GAMES
from lanfox.table.actions import Start
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from lanfox.tasks import now
from lanfox.tournament.events import Resign, TournamentLobby, TournamentResult, TournamentStarted
from lanfox.tournament.live.files import PledgeFile
from lanfox.tournament.live.overlay import ENOUGH
from tests.simulator.world import simulated
from tests.tournament.room import NAMES, Room, bids, gathered, until


async def ended_without_dee(world, stay):
    room = Room(world, 4, rounds=1)
    await room.open()
    for guest in room.but("Ada"):
        guest.sit(room.service(guest).join(room["Ada"].station.host), stay=stay)
    await room["Dee"].face.sees(Started)
    await room["Dee"].lose_power()
    result = await room["Ben"].face.sees(TournamentResult)
    await asyncio.sleep(600)
    return room, result


@simulated
async def test_resuming_after_the_end_shows_the_result_if_anyone_has_it(world, duel):
    room, result = await ended_without_dee(world, "on")
    assert (await room.resume(room["Dee"]).sees(TournamentResult)).digest == result.digest


@simulated
async def test_resuming_after_everyone_has_gone_says_so_and_ends(world, duel):
    room, _ = await ended_without_dee(world, True)
    began = now()
    assert "may have ended without you" in await room.resume(room["Dee"]).fails()
    assert now() - began < 35 and room.service(room["Dee"]).interrupted()


@simulated
async def test_neither_half_of_a_split_lobby_starts_at_once_and_they_merge(world, duel):
    room = await gathered(world, 4)
    await asyncio.sleep(2)
    stations = [laptop.station for laptop in room.laptops]
    world.wifi.part(stations[:2], stations[2:])
    await asyncio.sleep(60)
    for host in (room["Ada"], room["Cy"]):
        host.face.act(Start())
        assert "Half of the players can't be reached" in (await host.face.sees(Error)).message
    world.wifi.mend()
    await room["Ada"].face.sees(TournamentLobby, lambda lobby: len(lobby.entries) == 4)
    room["Ada"].face.act(Start())
    assert len((await room.finish()).history.entrants) == 4


@simulated
async def test_the_half_that_is_left_can_start_in_the_end(world, duel):
    room = await gathered(world, 4)
    for gone in room.laptops[:2]:
        await gone.lose_power()
    await asyncio.sleep(150)
    room["Cy"].face.act(Start())
    assert len((await room.finish(room.laptops[2:])).history.entrants) == 2


@simulated
async def test_a_table_and_a_tournament_each_name_the_others_command(world, duel):
    room, eve, flo = Room(world, 2, players=None), world.laptop("Eve"), world.laptop("Flo")
    await room.open()
    await eve.host(TablePlan(GAMES["forest"])).sees(Lobby)
    assert "`lanfox tournament join`" in await flo.join(room["Ada"]).fails()
    assert "`lanfox join`" in await room.join(flo, at=eve).fails()


@simulated
async def test_a_lobby_outlasts_its_host_and_all_whom_its_guests_link_to(world, duel):
    room = await gathered(world, 9)
    await asyncio.sleep(2)
    for gone in room.laptops[:ENOUGH]:
        await gone.lose_power()
    await asyncio.sleep(15)
    staying = room.laptops[ENOUGH:]
    lobbies = [laptop.face.all(TournamentLobby)[-1] for laptop in staying]
    assert [lobby.hosting for lobby in lobbies] == [True] + [False] * 5
    assert {tuple(each.name for each in lobby.entries) for lobby in lobbies} == {NAMES[ENOUGH:9]}


@simulated
async def test_a_copy_of_an_entrants_key_is_noticed_before_it_takes_any_link(world, duel):
    room = await Room(world, 3, people=NAMES[:3]).start()
    await asyncio.sleep(2)
    links, copy = list(room["Cy"].station.links), world.laptop("Copy")
    copy.signer = room["Cy"].signer
    assert "a copy of your lanfox files" in await room.join(copy).fails()
    await asyncio.sleep(2)
    assert len(links) == 2 and not any(link.closed for link in links)


@simulated
async def test_those_who_signed_start_no_other_while_their_host_may_have_started_it(world, duel):
    room = await gathered(world, 4)
    await asyncio.sleep(2)
    ada, ben = room["Ada"], room["Ben"]
    ada.face.act(Start())
    await until(lambda: all(each.face.table.room.applicant.request.signature for each in room.but("Ada")))
    for guest in room.but("Ada"):
        world.wifi.cut(ada.station, guest.station)
    await ben.face.sees(TournamentLobby, lambda lobby: lobby.hosting and len(lobby.entries) == 3)
    assert ada.face.all(TournamentStarted)
    ben.face.act(Start())
    assert "Ada may have started it already" in (await ben.face.sees(Error)).message
    world.wifi.mend()
    assert len((await room.finish()).history.entrants) == 4


@simulated
async def test_an_entrant_who_resumes_at_the_podium_dials_the_others(world, duel):
    room, _ = await ended_without_dee(world, "on")
    await room.resume(dee := room["Dee"]).sees(TournamentStarted)
    await until(lambda: dee.replica.ledger.over and not dee.replica.saves)
    await dee.lose_power()
    await asyncio.sleep(60)
    dee.station.firewalled = True  # the others needn't dial someone who has lost their vote
    dee.sit(room.service(dee).resume(room.service(dee).interrupted()[0]), stay="on")
    await asyncio.sleep(5)
    assert dee.face.table._mesh.neighbours.keys() == {room["Ben"].signer.key, room["Cy"].signer.key}


async def crashed_after_signing(world):
    room = await gathered(world, 3, people=NAMES[:3])
    await asyncio.sleep(2)
    ada, cy = room["Ada"], room["Cy"]
    ada.face.act(Start())
    await until(lambda: cy.face.table.room.applicant.request.signature)
    for other in room.but("Cy"):
        world.wifi.cut(other.station, cy.station)
    await ada.face.sees(TournamentStarted)
    await cy.lose_power()
    world.wifi.mend()
    assert not room.service(cy).interrupted()
    return room, cy


@simulated
async def test_a_crash_between_signing_and_the_start_keeps_the_place(world, duel):
    room, cy = await crashed_after_signing(world)
    room.join(cy)
    for laptop in room.laptops:
        laptop.face.answer_with(bids(1))
    record = await room.finish()
    assert not record.history.disqualified and "no-show" not in room.fates("Cy")
    assert not list(world.folder.rglob("*.pledge"))


@simulated
async def test_another_secret_does_not_take_the_place(world, duel):
    room, cy = await crashed_after_signing(world)
    PledgeFile(cy.home, cy.signer.key).write(bytes(32), cy.disk.sync)
    assert "files of that tournament are gone" in await room.join(cy).fails()


def test_a_saved_pledge_still_opens(tmp_path):
    file = PledgeFile(tmp_path, bytes(32))
    file.path.parent.mkdir()
    file.path.write_bytes(bytes.fromhex("9202c420") + bytes(range(32)))
    assert file.read() == bytes(range(32))


@simulated
async def test_whoever_withdraws_during_their_last_duel_ranks_below_one_who_resigned_and_stayed(world, duel):
    room = await Room(world, 4, people=NAMES[:4], rounds=1).start()
    for laptop in room.laptops:
        await laptop.face.sees(Started)
    await asyncio.sleep(3)
    stayer = room.but("Ada", room.rival_of("Ada").name)[0]
    room["Ada"].face.act(Leave())
    stayer.face.act(Resign())
    await room.finish(room.but("Ada"))
    rows = room.standings
    assert (rows["Ada"].status, rows["Ada"].rank) == ("withdrawn", 4)
    assert (rows[stayer.name].status, rows[stayer.name].rank) == ("in", 3)


@simulated
async def test_whoever_withdraws_during_a_league_s_last_game_ranks_below_all_who_stayed(world):
    room = await Room(world, 7, people=("Ada", "Ben"), rounds=1, game="chicken").start()
    for laptop in room.laptops:
        await laptop.face.sees(Started)
    await asyncio.sleep(3)
    room["Ada"].face.act(Leave())
    room["Ben"].face.act(Resign())
    await room.finish(room.but("Ada"))
    rows = room.standings
    assert (rows["Ada"].status, rows["Ada"].rank) == ("withdrawn", 7)
    assert (rows["Ben"].status, rows["Ben"].score) == ("in", 0)
