"""Going on without someone, and coming back."""

import asyncio

import pytest
from pytest import approx

from lanfox.actions import AskClock, Choose, Leave, Say
from lanfox.events import Prompt, Result, Said, SeatLeft, Stalled, Started
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Send
from lanfox.table.actions import Start
from lanfox.table.events import Lobby, Notice, PromptClosed, Reach
from lanfox.table.plan import TablePlan
from lanfox.table.play import stalls as patience
from lanfox.table.play.stalls import DECIDING_TIME, LONG_LEAST
from lanfox.table.transcripts import verify_file
from lanfox.tasks import now
from tests.simulator.wifi import SILENCE
from tests.simulator.world import simulated
from tests.table.parlour import GRACE, PARLOUR, eagerly, gathered, of_kind, played_out, talking, watching


def isolate(world, laptop):
    world.wifi.part([laptop.station], [other.station for other in world.laptops if other is not laptop])


@simulated
async def test_a_silent_host_is_dropped_by_default_and_told_so_on_return(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    began = now()
    isolate(world, ada)
    assert (await ben.face.sees(Reach, lambda reach: reach.silent)) == Reach(("Ada",), False, ())
    assert (await ada.face.sees(Reach, lambda reach: reach.cut_off)).silent == ("Ben", "Cy")
    drop = await ben.face.sees(Prompt)
    assert now() - began == approx(SILENCE + GRACE, abs=1.5)
    assert (drop.kind, drop.options, drop.default) == ("drop", ("drop", "wait"), "drop")
    assert drop.text == "Ada can't be reached. Go on without them?"
    assert (await ben.face.sees(SeatLeft)).reason == "dropped"
    assert now() - began == approx(SILENCE + GRACE + DECIDING_TIME, abs=2)
    world.wifi.mend()
    assert "went on without you" in (await ada.face.sees(Notice)).text
    assert (await played_out(ada, ben, cy)).winners == ("Ben", "Cy")


@simulated
async def test_the_question_is_withdrawn_when_the_seat_is_back(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    isolate(world, cy)
    drop, stranded = await ada.face.sees(Prompt), await cy.face.sees(Prompt)
    world.wifi.mend()
    assert await ada.face.sees(PromptClosed) == PromptClosed(drop.id, None)
    assert await cy.face.sees(PromptClosed) == PromptClosed(stranded.id, None)
    for laptop in (ada, ben, cy):
        laptop.face.act(Choose(1, "ready"))
    assert (await played_out(ada, ben, cy)).winners == ("Ada", "Ben", "Cy")


@simulated
async def test_waiting_is_asked_about_again_after_another_grace(world):
    ada, _, cy = await talking(world, "Ada", "Ben", "Cy")
    await cy.lose_power()
    ada.face.act(Choose((await ada.face.sees(Prompt)).id, "wait"))
    began = now()
    await ada.face.sees(Prompt, of_kind("drop"))
    assert now() - began == approx(GRACE, abs=1.5)
    assert not ada.face.all(SeatLeft)


@simulated
async def test_half_can_only_wait_or_close_the_game_as_unfinished(world):
    ada, ben, cy, dee = await talking(world, "Ada", "Ben", "Cy", "Dee")
    world.wifi.part([ada.station, ben.station], [cy.station, dee.station])
    prompt = await ada.face.sees(Prompt)
    assert (prompt.kind, prompt.default, prompt.seconds) == ("stranded", "wait", None)
    ada.face.act(Choose(prompt.id, "close"))
    result = await ada.face.sees(Result)
    assert (result.verdict, result.winners) == ("unfinished", ())
    assert ada.face.all(Stalled) == [Stalled(("Cy", "Dee"), {})]
    assert verify_file(ada.tables.past_games()[0].path).verdict == "unfinished"


@simulated
async def test_a_linked_seat_that_stalls_past_its_deadline_is_dropped(world):
    class Sulking(Node):
        def choose(self, seat, key, option):
            if seat != "Cy":
                super().choose(seat, key, option)

    ada, ben, _ = await talking(world, "Ada", "Ben", "Cy", node=Sulking)
    began = now()
    drop = await ada.face.sees(Prompt, of_kind("drop"))
    assert drop.text == "Cy didn't answer in time. Go on without them?"
    assert now() - began == approx(60 + GRACE, abs=1.5)
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")


@simulated
async def test_a_long_think_or_pause_is_asked_about_and_the_default_is_to_wait(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    cy.face.act(AskClock("pause"))
    for laptop in (ada, ben):
        laptop.face.answer_with(eagerly)
    began = now()
    drop = await ada.face.sees(Prompt)
    assert now() - began == approx(LONG_LEAST, abs=2)
    assert (drop.text, drop.default) == ("We have waited a long time for Cy. Go on without them?", "wait")
    ada.face.act(Choose(drop.id, "wait"))
    drop = await ada.face.sees(Prompt)
    assert now() - began == approx(2 * LONG_LEAST, abs=3)
    ada.face.act(Choose(drop.id, "drop"))
    ben.face.act(Choose((await ben.face.sees(Prompt)).id, "drop"))
    assert (await ada.face.sees(Result)).winners == ("Ada", "Ben")


@simulated
async def test_unattended_nodes_give_a_player_without_a_timer_much_longer(world):
    ada, bot, _ = await gathered(world, "Ada", *(world.laptop(name, auto=True) for name in "BC"), players=3)
    ada.face.answer_with(lambda prompt: None if prompt.kind == "pick" else eagerly(prompt))
    assert (await bot.face.sees(SeatLeft)).seat == "Ada"
    assert now() == approx(patience.WAITS_FOR_THOUGHT * LONG_LEAST, abs=5)


@pytest.mark.parametrize(("outage", "verdict"), [(LONG_LEAST, "served"), (1000, "unfinished")])
@simulated
async def test_unattended_nodes_sit_out_an_outage_but_not_for_ever(world, outage, verdict):
    laptops = await gathered(world, "Ada", "Ben", "Cy", players=3, auto=True)
    for laptop in laptops:
        laptop.think.seconds = 1
    await asyncio.sleep(0.5)
    for laptop in laptops:
        isolate(world, laptop)
    await asyncio.sleep(outage)
    world.wifi.mend()
    isolate(world, laptops[2])  # the last to find the Wi-Fi again
    await asyncio.sleep(GRACE / 2)
    world.wifi.mend()
    for laptop in laptops:
        assert (await laptop.face.sees(Result)).verdict == verdict
        assert not laptop.face.all(SeatLeft)


@simulated
async def test_an_unattended_node_does_not_wait_for_ever_with_people_who_do(world, monkeypatch):
    monkeypatch.setattr(patience, "LONG_LEAST", 0)
    monkeypatch.setattr(patience, "LONG_GRACES", 1)
    ada, ben, bot = await gathered(world, "Ada", "Ben", world.laptop("Bot", auto=True), players=3)
    await ben.face.sees(Prompt)
    ada.face.answer_with(lambda prompt: prompt.options[-1])
    await ben.lose_power()
    assert (await bot.face.sees(Result)).verdict == "unfinished"
    assert now() == approx(SILENCE + GRACE + patience.WAITS_OUTVOTED * GRACE, abs=GRACE + 2)


@simulated
async def test_a_leave_gets_through_though_no_link_is_up_yet(world):
    ada, _, cy = await talking(world, "Ada", "Ben", "Cy")
    world.wifi.latency = 0.1
    await cy.lose_power()
    await cy.resume().sees(Started)
    assert not cy.station.links
    cy.face.act(Leave())
    assert (await ada.face.sees(SeatLeft)).reason == "left"


@simulated
async def test_a_leaver_is_not_missed_while_the_handover_waits_for_another(world):
    ada, _, _, dee, eve = await talking(world, "Ada", "Ben", "Cy", "Dee", "Eve")
    await asyncio.sleep(2)
    await dee.lose_power()
    eve.face.act(Leave())
    await ada.face.sees(Prompt, of_kind("drop"))
    assert ada.face.all(Reach)[-1].silent == ("Dee",)


@simulated
async def test_an_unattended_host_that_is_cut_off_with_its_bots_finishes_nothing_alone(world):
    host = world.laptop("Ada", auto=True)
    ada, ben, cy = await gathered(world, host, "Ben", "Cy", players=6, bots=3)
    await ben.face.sees(Prompt)
    isolate(world, ada)
    assert "Ada" not in (await played_out(ben, cy)).winners
    assert (await ada.face.sees(Result)).verdict == "unfinished"
    assert not ada.face.all(SeatLeft)


@simulated
async def test_a_laptop_that_is_cut_off_with_most_of_the_people_drops_nobody_by_itself(world):
    ada, ben = world.laptop("Ada"), world.laptop("Ben")
    await ada.host(TablePlan(PARLOUR, players=3, grace=GRACE, company=("Cy",))).sees(Lobby)
    await ben.join(ada).sees(Prompt)
    isolate(world, ada)
    drop = await ada.face.sees(Prompt, of_kind("drop"))
    assert "it may be your own Wi-Fi" in drop.text
    await asyncio.sleep(5 * DECIDING_TIME)
    world.wifi.mend()
    assert await ada.face.sees(PromptClosed, lambda closed: closed.id == drop.id) == PromptClosed(
        drop.id, None
    )
    assert not ada.face.all(SeatLeft) + ben.face.all(SeatLeft)


@simulated
async def test_a_resumed_laptop_is_not_told_the_lobby_chat_again(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    ada.face.act(Say("Welcome"))
    await ben.face.sees(Said)
    ada.face.act(Start())
    await ben.face.sees(Prompt)
    await ben.lose_power()
    ben.resume()
    await played_out(ada, ben)
    ada.face.act(Say("Well played"))
    assert (await ben.face.sees(Said)).text == "Well played"


@pytest.mark.parametrize("finding", ["stored addresses", "multicast"])
@simulated
async def test_a_whole_table_stops_and_resumes_another_day(world, finding):
    world.wifi.multicast = finding == "multicast"
    laptops = await talking(world, "Ada", "Ben", "Cy", bots=1)
    for laptop in laptops:
        await laptop.lose_power()
    await asyncio.sleep(80_000)
    for number, laptop in enumerate(laptops):
        if world.wifi.multicast:
            laptop.station.move(f"10.9.9.{number + 1}")
        assert laptop.tables.interrupted()[0].seats[0] == "Ada"
        await laptop.resume().sees(Started)
        assert not laptop.tables.interrupted()
    assert len((await played_out(*laptops)).winners) == 4


@simulated
async def test_a_full_disk_stops_a_node_before_it_sends_and_it_can_resume(world):
    ada, ben = await talking(world, "Ada", "Ben")
    ben.disk.full = True
    for laptop in (ada, ben):
        laptop.face.answer_with(eagerly)
    assert "(no space left on device). Fix that, then run `lanfox resume`." in await ben.face.fails()
    await ada.face.sees(Prompt, of_kind("stranded"))
    assert "den" not in [prompt.kind for prompt in ada.face.all(Prompt)]
    ben.disk.full = False
    ben.resume()
    assert (await played_out(ada, ben)).winners == ("Ada", "Ben")


@simulated
async def test_a_damaged_journal_is_listed_refused_and_left_as_it_is(world):
    _, ben = await talking(world, "Ada", "Ben")
    await ben.lose_power()
    path = ben.tables.interrupted()[0].path
    whole = path.read_bytes()
    for place in (30, len(whole) // 2):
        path.write_bytes(damaged := whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert "is damaged" in await ben.resume().fails()
        assert path.read_bytes() == damaged


class Unsigning(Node):
    def work(self):
        outputs = super().work()
        sulking = self.seats == ("Ben",) and self._run.dealer.decided
        return outputs and [o for o in outputs if not (sulking and isinstance(o, Send))]

    def catch_up(self, position):
        return [] if self.seats == ("Ben",) and self._run.dealer.decided else super().catch_up(position)


@pytest.mark.parametrize("leaving", [False, True])
@simulated
async def test_a_result_comes_unasked_though_half_of_the_table_will_not_sign_it(world, leaving):
    ada, ben = await talking(world, "Ada", "Ben", node=Unsigning)
    tv = watching(world, ada)
    ben.face.answer_with(lambda prompt: prompt.default)
    ada.face.answer_with(lambda prompt: None if prompt.kind == "pick" else eagerly(prompt))
    pick = await ada.face.sees(Prompt, of_kind("pick"))
    await asyncio.sleep(2)
    ada.face.act(Choose(pick.id, "cake"))
    began = now()
    if leaving:
        await asyncio.sleep(1)
        ada.face.act(Leave())
    result = await ada.face.sees(Result)
    assert now() - began < patience.CLOSING_TIME + 2
    assert (result.verdict, result.winners) == ("served", ("Ada",))
    assert ada.face.all(Prompt)[-1] == pick
    assert verify_file(ada.tables.past_games()[0].path).digest.hex() == result.digest
    assert (await tv.sees(Result)).digest == result.digest


@simulated
async def test_a_result_comes_unasked_when_those_who_could_drop_its_last_signer_have_gone(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy", node=Unsigning)
    for laptop in (ben, cy):
        laptop.face.answer_with(lambda prompt: prompt.default)
    ada.face.answer_with(lambda prompt: None if prompt.kind in ("pick", "stranded") else eagerly(prompt))
    pick = await ada.face.sees(Prompt, of_kind("pick"))
    await asyncio.sleep(2)
    ada.face.act(Choose(pick.id, "cake"))
    await asyncio.sleep(1)
    await cy.lose_power()
    began = now()
    result = await ada.face.sees(Result)
    assert now() - began == approx(SILENCE + patience.CLOSING_TIME, abs=2)
    assert (result.verdict, result.winners) == ("served", ("Ada",))
