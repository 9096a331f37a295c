"""A paced bot among people, on real nodes. The clock is virtual, so its readings are exact."""

import asyncio

from lanfox.actions import AskClock, PointAt, Say
from lanfox.events import Prompt, Said, Started
from lanfox.games.chicken import CHICKEN
from lanfox.table.plan import TablePlan
from lanfox.table.play.bots import LAST_SECONDS, LATER_TALK_PAUSES, MOST_TURNS, REPLY_PAUSES
from lanfox.tasks import now
from tests.games.chicken.flock import kinds
from tests.simulator.world import simulated
from tests.table.parlour import PARLOUR


@simulated
async def test_a_bot_that_has_run_out_of_remarks_still_replies_while_the_clock_is_paused(world):
    face = world.laptop("Ada", paced=True).solo(TablePlan(PARLOUR, players=2))
    await face.sees(Prompt)
    face.act(AskClock("pause"))
    await asyncio.sleep(2 * MOST_TURNS * LATER_TALK_PAUSES[1])
    assert len(face.all(Said)) == MOST_TURNS
    face.act(PointAt("tea"))
    await asyncio.sleep(REPLY_PAUSES[1] + 1)
    assert len(face.all(Said)) == MOST_TURNS + 1


@simulated
async def test_a_fox_and_chicken_bot_answers_to_its_name_within_seconds(world):
    face = world.laptop("Ada", paced=True).solo(TablePlan(CHICKEN, players=5))
    name = (await face.sees(Started)).bots[0]
    await face.sees(Prompt)
    await asyncio.sleep(12)
    face.act(Say(f"hi {name.lower()}"))
    asked = now()
    reply = await face.sees(Said, lambda said: kinds(said.text) == ["hello back"])
    assert reply.seat == name and "Ada" in reply.text
    assert REPLY_PAUSES[0] <= now() - asked <= REPLY_PAUSES[1] + 1


@simulated
async def test_a_bot_still_answers_late_in_a_long_talk(world):
    face = world.laptop("Ada", paced=True).solo(TablePlan(CHICKEN, players=5))
    name = (await face.sees(Started)).bots[0]
    await asyncio.sleep((await face.sees(Prompt)).seconds - LAST_SECONDS - 2)
    face.act(Say(f"hi {name}"))
    await asyncio.sleep(LAST_SECONDS)
    assert [said.seat for said in face.all(Said) if kinds(said.text) == ["hello back"]] == [name]
