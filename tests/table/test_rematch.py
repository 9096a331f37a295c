from lanfox.actions import Leave, Say
from lanfox.events import Prompt, Result, Said, Started
from lanfox.table.actions import Rematch, Start
from lanfox.table.events import Lobby, Notice
from lanfox.table.plan import TablePlan
from tests.simulator.world import simulated
from tests.table.parlour import PARLOUR, played_out, rematching, seating, talking


@simulated
async def test_solo_starts_again_at_once_with_the_same_bots_and_no_network(world):
    ada = world.laptop("Ada")
    ada.solo(TablePlan(PARLOUR))
    first = await played_out(ada)
    ada.face.act(Rematch())
    second = await ada.face.sees(Result)
    assert first.digest != second.digest and first.winners == second.winners
    assert not ada.face.all(Lobby) and not ada.station.networks
    ids = [prompt.id for prompt in ada.face.all(Prompt)]
    assert ids == list(range(1, 7))
    assert len(ada.tables.past_games()) == 2


@simulated
async def test_those_who_ask_wait_for_the_host_and_play_again(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    first = await played_out(ada, ben, cy)
    ben.face.act(Say("Again?"))
    assert await cy.face.sees(Said) == Said("Ben", "Again?")
    ben.face.act(Rematch())
    assert (await ben.face.sees(Notice)).text == "Waiting for Ada to come back to the lobby."
    assert (await ada.face.sees(Notice)).text == "Ben wants to play again."
    ada.face.act(Rematch())
    await ben.face.sees(Lobby, seating("Ada", "Ben"))
    assert ada.face.all(Lobby)[-1].expected == ("Cy",)
    cy.face.act(Rematch())
    assert not (await ada.face.sees(Lobby, seating("Ada", "Ben", "Cy"))).expected
    ada.face.act(Start())
    assert (await played_out(ada, ben, cy)).digest != first.digest
    assert ada.face.all(Said) == [Said("Ben", "Again?")]


@simulated
async def test_the_next_in_seat_order_hosts_when_the_host_has_gone(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    await played_out(ada, ben, cy)
    cy.face.act(Rematch())
    ben.face.act(Rematch())
    ada.face.act(Leave())
    assert (await cy.face.sees(Lobby, seating("Ben", "Cy"))).table == "Ben's table"
    dee = world.laptop("Dee")
    await dee.join(cy).sees(Lobby)
    ben.face.act(Start())
    assert (await played_out(ben, cy, dee)).winners == ("Ben", "Cy", "Dee")


@simulated
async def test_whoever_asks_too_late_watches_and_is_seated_next_time(world):
    ada, ben, cy = await talking(world, "Ada", "Ben", "Cy")
    await played_out(ada, ben, cy)
    await rematching(ada, ben)
    cy.face.act(Rematch())
    assert (await cy.face.sees(Started)).seats == ("Ada", "Ben")
    second = await played_out(ada, ben)
    assert (await cy.face.sees(Result)).digest == second.digest
    ada.face.act(Rematch())
    await cy.face.sees(Lobby, seating("Ada", "Cy"))
