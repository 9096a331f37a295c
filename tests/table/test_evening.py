import asyncio
from dataclasses import replace

import pytest

from lanfox.actions import Leave, Say
from lanfox.events import Error, Result, Said, Started
from lanfox.games import GAMES
from lanfox.table.actions import AddPlayer, ChangeGame, ChangeSetting, Rematch, Start, TurnAway
from lanfox.table.events import CaughtUp, Lobby, Reach, Score, Tally, Watching
from lanfox.table.room.table_lobby import TABLE_LOBBY, TableHost
from tests.simulator.world import simulated
from tests.table.parlour import PARLOUR, eagerly, gathered, played_out, rematching, seating, talking, watching

DUET = replace(PARLOUR, name="duet", title="Duet", players=range(2, 3), shared_laptop=False)


@pytest.fixture(autouse=True)
def duet(monkeypatch):
    monkeypatch.setitem(GAMES, DUET.name, DUET)


def names(members):
    return [member.name for member in members]


def holding(count, game="duet"):
    return lambda lobby: len(lobby.members + lobby.bench) == count and lobby.game == game


async def tea_for_ben(ada, ben):
    """A game that Ada alone wins."""
    ada.face.answer_with(eagerly)
    ben.face.answer_with(lambda prompt: prompt.options[0])
    for laptop in (ada, ben):
        await laptop.face.sees(Result)


@simulated
async def test_four_people_take_turns_at_a_game_for_two_and_agree_on_the_score(world):
    laptops = ada, *_ = await gathered(world, "Ada", "Ben", "Cy", "Dee")
    tv = watching(world, laptops[3])
    ada.face.act(ChangeGame("Duet"))
    pairs = []
    for _ in range(3):
        lobby = await ada.face.sees(Lobby, holding(4))
        assert lobby.hosting and lobby.table == "Ada's table"
        pairs.append(sorted(names(lobby.members)))
        for guest in laptops[1:]:  # or so short a game could be over before the bench has come back
            await guest.face.sees(Lobby, holding(4))
        ada.face.act(Start())
        result = await played_out(*laptops)
        assert sorted(result.winners) == pairs[-1] and (await tv.sees(Result)).digest == result.digest
        for laptop in laptops:
            laptop.face.act(Rematch())
    assert pairs == [["Ada", "Ben"], ["Cy", "Dee"], ["Ada", "Ben"]]
    tallies = Tally("Ada", 2, 2), Tally("Ben", 2, 2), Tally("Cy", 1, 1), Tally("Dee", 1, 1)
    assert {face.all(Score)[-1] for face in [tv, *(each.face for each in laptops)]} == {Score(3, tallies)}
    assert len(ada.face.all(Watching)) == 1


@simulated
async def test_of_three_nobody_sits_out_twice_before_the_others_have(world):
    laptops = ada, *_ = await gathered(world, "Ada", "Ben", "Cy")
    ada.face.act(ChangeGame("duet"))
    benched = []
    for _ in range(3):
        benched += names((await ada.face.sees(Lobby, holding(3))).bench)
        ada.face.act(Start())
        await played_out(*laptops)
        for laptop in laptops:
            laptop.face.act(Rematch())
    assert sorted(benched) == ["Ada", "Ben", "Cy"]


@simulated
async def test_the_bench_cannot_talk_into_the_game_and_is_no_link_between_players(world):
    ada, ben, cy = await gathered(world, "Ada", "Ben", "Cy")
    ada.face.act(ChangeGame("duet"))
    await cy.face.sees(Lobby, holding(3))
    cy.face.act(Say("Good luck"))
    assert await ben.face.sees(Said) == Said("Cy", "Good luck")
    ada.face.act(Start())
    await cy.face.sees(CaughtUp)
    cy.face.act(Say("Pick tea"))
    await cy.face.sees(Error)
    world.wifi.part([ada.station], [ben.station])
    await ada.face.sees(Reach, lambda reach: reach.silent == ("Ben",))
    assert len(ada.face.all(Said)) == 1


@simulated
async def test_each_game_keeps_its_settings_and_only_the_host_picks(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    ben.face.act(ChangeGame("duet"))
    assert (await ben.face.sees(Error)).message == "Only the host can do that."
    ada.face.act(ChangeGame("chess"))
    assert 'There is no game "chess"' in (await ada.face.sees(Error)).message
    ada.face.act(ChangeSetting("china", "best"))
    for game, china in [("duet", "plain"), ("parlour", "best")]:
        ada.face.act(ChangeGame(game))
        await ben.face.sees(Lobby, lambda lobby: (lobby.game, lobby.settings) == (game, {"china": china}))  # noqa: B023


@simulated
async def test_a_game_with_secrets_seats_one_person_of_each_laptop(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    ada.face.act(AddPlayer("Kit"))
    ben.face.act(AddPlayer("Lou"))
    ada.face.act(ChangeGame("duet"))
    lobby = await ben.face.sees(Lobby, holding(4))
    assert (names(lobby.members), names(lobby.bench)) == (["Ada", "Ben"], ["Kit", "Lou"])
    ada.face.act(TurnAway("kit"))
    ben.face.act(TurnAway("lou"))
    await ada.face.sees(Lobby, holding(2))


@simulated
async def test_a_latecomer_watches_is_seated_next_time_and_has_the_same_score(world):
    ada, ben = await talking(world, "Ada", "Ben")
    late = world.laptop("Ben (late)")
    late.tables.remember_name("Ben")
    assert await late.join(ben).sees(Watching) == Watching("Ada's table", next_turn=True)
    await late.face.sees(CaughtUp)
    await tea_for_ben(ada, ben)
    assert await late.face.sees(Score) == Score(1, (Tally("Ada", 1, 1), Tally("Ben", 0, 1)))
    await asyncio.sleep(100)
    ada.face.act(Rematch())
    await late.face.sees(Lobby)
    ben.face.act(Rematch())
    await ada.face.sees(Lobby, seating("Ada", "Ben 2", "Ben"))
    ada.face.act(Start())
    await played_out(ada, ben, late)
    score = Score(2, (Tally("Ada", 2, 2), Tally("Ben 2", 1, 1), Tally("Ben", 1, 2)))
    assert [laptop.face.all(Score)[-1] for laptop in (ada, ben, late)] == [score] * 3


@simulated
async def test_a_latecomer_inherits_the_table_if_the_players_go(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await (late := world.laptop("Cy").join(ada)).sees(CaughtUp)
    await played_out(ada, ben)
    for laptop in (ada, ben):
        laptop.face.act(Leave())
    assert (await late.sees(Lobby)).table == "Cy's table"
    assert late.all(Result)


@pytest.mark.parametrize("how", ["after the game", "from the lobby", "without a word"])
@simulated
async def test_the_room_and_its_score_outlast_the_host(world, how):
    ada, ben = await talking(world, "Ada", "Ben")
    cy = world.laptop("Cy")
    await cy.join(ada).sees(CaughtUp)
    await tea_for_ben(ada, ben)
    ben.face.act(Rematch())
    if how != "after the game":
        ada.face.act(Rematch())
        await cy.face.sees(Lobby, holding(3, "parlour"))
        await asyncio.sleep(1)
    if how == "without a word":
        await ada.lose_power()
    else:
        ada.face.act(Leave())
    lobby = await cy.face.sees(Lobby, lambda lobby: sorted(names(lobby.members)) == ["Ben", "Cy"])
    (cy if lobby.hosting else ben).face.act(Start())
    await played_out(ben, cy)
    score = Score(2, (Tally("Ada", 1, 1), Tally("Cy", 1, 1), Tally("Ben", 1, 2)))
    assert ben.face.all(Score)[-1] == cy.face.all(Score)[-1] == score


@simulated
async def test_whoever_is_still_at_the_result_finds_a_latecomer_who_has_become_the_host(world):
    world.wifi.multicast = False
    ada, ben = await talking(world, "Ada", "Ben")
    await (cy := world.laptop("Cy").join(ada)).sees(CaughtUp)
    await tea_for_ben(ada, ben)
    ada.face.act(Rematch())
    await cy.sees(Lobby)
    await asyncio.sleep(1)
    ada.face.act(Leave())
    await cy.sees(Lobby, lambda lobby: lobby.hosting and lobby.expected == ("Ben",))
    await asyncio.sleep(100)
    ben.face.act(Rematch())
    await ben.face.sees(Lobby, seating("Cy", "Ben"))


@simulated
async def test_a_seat_that_resumes_still_has_the_score(world):
    ada, ben = await talking(world, "Ada", "Ben")
    await tea_for_ben(ada, ben)
    await rematching(ada, ben)
    await ben.lose_power()
    await ben.resume().sees(Started)
    await played_out(ada, ben)
    assert (
        ben.face.all(Score)[-1]
        == ada.face.all(Score)[-1]
        == Score(2, (Tally("Ada", 2, 2), Tally("Ben", 1, 2)))
    )


@simulated
async def test_the_room_has_a_limit_and_may_still_be_watched(world, monkeypatch):
    monkeypatch.setattr(TableHost, "most_people", 2)
    monkeypatch.setattr("lanfox.table.room.table_shell.TABLE_LOBBY", replace(TABLE_LOBBY, most_people=2))
    ada, _ = await gathered(world, "Ada", "Ben")
    assert await world.laptop("Cy").join(ada).fails() == "Ada's table is full, with 2 people."
    await watching(world, ada).sees(Lobby)
