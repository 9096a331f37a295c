"""Stepping out, the people's votes, and changing one's name, through the real shell."""

import asyncio

import pytest
from pytest import approx

from lanfox.actions import Choose, PointAt
from lanfox.events import Error, Pointed, Prompt, Result, SeatLeft, Started
from lanfox.games import GAMES
from lanfox.table.actions import AddPlayer, Rematch, Rename, Start, StepOut, TurnAway, VoteFor
from lanfox.table.events import (
    Away,
    Lobby,
    MotionCount,
    Motions,
    Notice,
    PromptClosed,
    Score,
    Tally,
    Watching,
)
from lanfox.table.plan import TablePlan
from lanfox.table.room.controls import ANSWERING_TIME, ASK_AGAIN_AFTER, VOTE_LASTS
from lanfox.table.transcripts import verify_file
from lanfox.tasks import now
from lanfox.tournament.events import TournamentLobby, TournamentStarted
from tests.simulator.world import simulated
from tests.table.parlour import PARLOUR, gathered, of_kind, played_out, seating, talking, watching
from tests.tournament.room import Room


def only(*kinds):
    return lambda prompt: prompt.options[-1] if prompt.kind in kinds else None


async def at_the_pick(world, *names):
    """It has no timer. All but the last have answered."""
    *quick, slow = laptops = await talking(world, *names)
    slow.face.answer_with(only("talk", "den"))
    for laptop in quick:
        laptop.face.answer_with(only("talk", "den", "pick"))
    await slow.face.sees(Prompt, of_kind("pick"))
    await asyncio.sleep(2)
    return laptops


@simulated
async def test_a_bot_plays_for_whoever_steps_out_and_everyone_is_told(world):
    ada, ben = await talking(world, "Ada", "Ben", paced=True)
    watcher = watching(world, ada)
    ben.face.act(StepOut(True))
    assert await ben.face.sees(PromptClosed) == PromptClosed(1, None)
    for face in (ada.face, ben.face, watcher):
        assert await face.sees(Away) == Away(("Ben",))
    assert (await played_out(ada)).winners == ("Ada", "Ben")
    assert len(ben.face.all(Prompt)) == 1


@simulated
async def test_two_who_step_out_do_not_wait_for_each_other(world):
    laptops, began = await talking(world, "Ada", "Ben", bots=1, paced=True), now()
    for laptop in laptops:
        laptop.face.act(StepOut(True))
    await laptops[0].face.sees(Result)
    assert now() - began < 40  # less than either talk's timer


@simulated
async def test_whoever_comes_back_has_the_open_question_and_its_time(world):
    ada, ben = await talking(world, "Ada", "Ben", paced=True)
    began = now()
    await asyncio.sleep(30)
    ben.face.act(StepOut(True))
    await asyncio.sleep(1)
    ben.face.act(StepOut(False))
    assert (await ben.face.sees(Prompt)).kind == "talk"
    assert (await ben.face.sees(PromptClosed)).timed_out and now() - began == approx(60, abs=1)
    assert ada.face.all(Away) == [Away(("Ben",)), Away(())]


@simulated
async def test_whoever_comes_back_after_the_bot_was_ready_can_still_point(world):
    ada, ben = await talking(world, "Ada", "Ben", paced=True)
    ben.face.act(StepOut(True))
    await asyncio.sleep(20)
    ben.face.act(StepOut(False))
    talk = await ben.face.sees(Prompt)
    assert talk.targets == ("tea", "cake") and await ben.face.sees(PromptClosed) == PromptClosed(
        talk.id, "ready"
    )
    ben.face.act(PointAt("tea"))
    assert await ada.face.sees(Pointed) == Pointed("Ben", "tea")


@pytest.mark.parametrize(
    ("game", "settings"), [("chicken", {}), ("forest", {"level": "easy", "points": "16"}), ("outfoxed", {})]
)
@simulated
async def test_a_seat_changes_hands_again_and_again_in_every_game(world, game, settings):
    face = world.laptop("Ada").solo(TablePlan(GAMES[game], settings, GAMES[game].players[0]))
    await face.sees(Started)

    def answer(prompt):
        asyncio.get_running_loop().call_soon(face.act, StepOut(True))
        return world.random.choice([option for option in prompt.options if "accuse" not in option])

    face.answer_with(answer)
    while not face.all(Result):
        await asyncio.sleep(world.random.uniform(0, 0.05))
        face.act(StepOut(False))
    assert verify_file(world.folder / face.all(Result)[0].transcript).verdict != "unfinished"
    assert not face.all(SeatLeft) and len(face.all(Prompt)) > 1


@simulated
async def test_nobody_steps_out_of_a_lobby(world):
    ada, _ = await gathered(world, "Ada", "Ben")
    ada.face.act(StepOut(False))
    ada.face.act(StepOut(True))
    await asyncio.sleep(1)
    assert ada.face.all(Error) == [Error("You aren't playing a game just now.")]


@simulated
async def test_a_tournament_s_game_has_no_controls(world):
    face = (await Room(world, 2, people=("Ada",)).start())["Ada"].face
    await face.sees(Prompt, lambda prompt: prompt.kind in ("lead", "follow"))
    for action in (StepOut(True), VoteFor("abandon")):
        face.act(action)
        assert "in a tournament" in (await face.sees(Error)).message


@simulated
async def test_half_of_the_people_have_a_bot_play_for_someone_idle(world):
    ada, ben, _, di = await at_the_pick(world, "Ada", "Ben", "Cy", "Di")
    ada.face.act(VoteFor("stop_waiting"))
    assert await di.face.sees(Motions) == Motions((MotionCount("stop_waiting", ("Ada",), 2),))
    await asyncio.sleep(30)
    assert di.face.all(Prompt)[-1].kind == "pick"
    ben.face.act(VoteFor("stop_waiting"))
    await di.face.sees(Prompt, of_kind("idle"))
    asked = now()
    assert "Di" in (await ada.face.sees(Result)).winners and now() - asked == approx(ANSWERING_TIME, abs=2)
    assert not ada.face.all(SeatLeft) and not any(p.kind == "idle" for p in ada.face.all(Prompt))


@simulated
async def test_one_of_five_cannot_hand_the_others_to_bots(world):
    ada, ben, *_ = await talking(world, "Ada", "Ben", "Cy", "Di", "Eve")
    ada.face.act(VoteFor("stop_waiting"))
    await asyncio.sleep(30)
    assert ben.face.all(Motions)[0].counts[0].needed == 3 and len(ben.face.all(Prompt)) == 1


@simulated
async def test_at_a_secret_prompt_the_quick_are_asked_like_the_slow(world):
    ada, ben, quick, slow = laptops = await talking(world, "Ada", "Ben", "Cy", "Di")
    for laptop in laptops:
        laptop.face.answer_with(only("talk") if laptop is slow else only("talk", "den"))
    await slow.face.sees(Prompt, of_kind("den"))
    await asyncio.sleep(2)
    for laptop in (ada, ben):
        laptop.face.act(VoteFor("stop_waiting"))
    await ada.face.sees(Prompt, of_kind("pick"))
    for laptop in (quick, slow):
        assert [prompt.kind for prompt in laptop.face.all(Prompt)][:3] == ["talk", "den", "idle"]
    assert not ada.face.all(Away)


@simulated
async def test_a_game_is_not_closed_while_its_player_is_away(world):
    ada, ben = await talking(world, "Ada", "Ben")
    ada.face.act(StepOut(True))
    await ben.lose_power()
    await asyncio.sleep(1000)
    ada.face.act(StepOut(False))
    assert (await ada.face.sees(Prompt)) and not ada.face.all(Result)


@simulated
async def test_the_name_of_a_removed_companion_is_taken(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    ben.face.act(AddPlayer("Kid"))
    await ada.face.sees(Lobby, seating("Ada", "Ben", "Kid"))
    ada.face.act(TurnAway("Kid"))
    await asyncio.sleep(2)
    ben.face.act(Rename("Kid"))
    assert "is taken" in (await ben.face.sees(Error)).message


@simulated
async def test_an_opponent_can_neither_play_for_nor_pester_someone_who_is_there(world):
    ada, ben = await at_the_pick(world, "Ada", "Ben")
    ben.face.answer_with(lambda prompt: "here" if prompt.kind == "idle" else None)
    for _ in range(int(ASK_AGAIN_AFTER) // 2 - 1):
        for motion in ("stop_waiting", None):
            ada.face.act(VoteFor(motion))
            await asyncio.sleep(1)
    assert [prompt.kind for prompt in ben.face.all(Prompt)].count("idle") == 1
    assert not ben.face.all(Away) and not ben.face.all(Result)


@simulated
async def test_to_stop_waiting_at_a_secret_prompt_names_nobody(world):
    ada, ben = await talking(world, "Ada", "Ben")
    ada.face.answer_with(only("talk", "den"))
    ben.face.answer_with(only("talk"))
    await ben.face.sees(Prompt, of_kind("den"))
    await asyncio.sleep(1)
    began = now()
    ada.face.act(VoteFor("stop_waiting"))
    await ada.face.sees(Prompt, of_kind("pick"))
    assert now() - began < ANSWERING_TIME + 5 and not ada.face.all(Away)
    await asyncio.sleep(ASK_AGAIN_AFTER + 1)  # the vote was for that question alone
    assert ben.face.all(Prompt)[-1].kind == "pick"


@simulated
async def test_more_than_half_of_the_people_end_the_game_and_all_are_back_in_the_lobby(world):
    ada, ben, cy, di = laptops = await talking(world, "Ada", "Ben", "Cy", "Di", bots=2)
    for laptop in (ada, ben):
        laptop.face.act(VoteFor("abandon"))
    await asyncio.sleep(10)
    assert not ada.face.all(Result) and di.face.all(Motions)[-1].counts == (
        MotionCount("abandon", ("Ada", "Ben"), 3),
    )
    cy.face.act(VoteFor("abandon"))
    for laptop in laptops:
        assert (await laptop.face.sees(Result)).verdict == "unfinished"
        assert "voted to end the game" in (await laptop.face.sees(Notice)).text
        await laptop.face.sees(Lobby, lambda lobby: len(lobby.members) == 6)
        assert not laptop.face.all(Watching) and not laptop.face.all(Score)
    ada.face.act(Start())
    await di.face.sees(Prompt)
    assert (await played_out(*laptops)).verdict == "served"


@simulated
async def test_a_loser_cannot_end_the_game_alone_nor_with_a_lapsed_vote(world):
    ada, ben = await at_the_pick(world, "Ada", "Ben")
    ada.face.act(VoteFor("abandon"))
    await asyncio.sleep(VOTE_LASTS + 2)
    assert ben.face.all(Motions)[-1] == Motions(())
    ben.face.act(VoteFor("abandon"))
    await asyncio.sleep(5)
    ben.face.act(Choose(ben.face.all(Prompt)[-1].id, "tea"))
    assert (await ada.face.sees(Result)).verdict == "served"


@simulated
async def test_a_solo_game_that_is_ended_does_not_start_another(world):
    face = world.laptop("Ada").solo(TablePlan(PARLOUR))
    await face.sees(Prompt)
    face.act(VoteFor("abandon"))
    await asyncio.sleep(30)
    assert [result.verdict for result in face.all(Result)] == ["unfinished"] and len(face.all(Started)) == 1


@pytest.mark.parametrize("renamed", [0, 1])
@simulated
async def test_a_new_name_keeps_its_place_and_its_wins(world, renamed):
    laptops, names = await talking(world, "Ada", "Ben", "Cy"), ["Ada", "Ben", "Cy"]
    host, one = laptops[0], laptops[renamed]
    await played_out(*laptops)
    for laptop in laptops:
        laptop.face.answer_with(None)
        laptop.face.act(Rematch())
        await laptop.face.sees(Lobby)
    await asyncio.sleep(2)
    one.face.act(Rename("CY"))
    assert "is taken" in (await one.face.sees(Error)).message
    for name in ("Zed", names[renamed], "Zoë"):
        one.face.act(Rename(name))
        names[renamed] = name
        await host.face.sees(Lobby, seating(*names))
    host.face.act(Start())
    for laptop in laptops:
        await laptop.face.sees(Prompt)
    assert (await played_out(*laptops)).winners == tuple(names)
    for laptop in laptops:
        assert set(laptop.face.all(Score)[-1].players) == {Tally(name, 2, 2) for name in names}


@simulated
async def test_a_name_is_changed_before_a_tournament_too(world):
    room = Room(world, 2, people=("Ada", "Ben"), players=None)
    await room.open()
    room.join(room["Ben"])
    await room["Ben"].face.sees(TournamentLobby)
    room["Ben"].face.act(Rename("Benny"))
    await room["Ada"].face.sees(TournamentLobby, lambda lobby: lobby.entries[-1].name == "Benny")
    room["Ada"].face.act(Start())
    assert (await room["Ben"].face.sees(TournamentStarted)).you == "Benny"
