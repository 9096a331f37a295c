from contextlib import aclosing

import pytest

from lanfox.events import Started
from lanfox.net.ports import OtherVersion
from lanfox.table.events import Lobby
from lanfox.table.plan import TablePlan
from tests.simulator.wifi import SimNetwork
from tests.simulator.world import simulated
from tests.table.parlour import PARLOUR, gathered, played_out, seating


async def listed(news, count):
    return await anext(tables async for tables in news if len(tables) == count)


@simulated
async def test_a_table_is_listed_once_and_only_while_it_answers(world):
    ada, ben = await gathered(world, "Ada", "Ben")
    async with aclosing(world.laptop("Cy").tables.nearby()) as news:
        (table,) = await listed(news, 1)
        assert (table.table, table.game, table.host) == ("Ada's table", "parlour", "Ada")
        assert (table.seated, table.capacity, table.closed) == (2, 6, None)
        await ada.lose_power()
        await ben.lose_power()
        assert await listed(news, 0) == []
        assert sum("table" in advert.record for advert in world.wifi.adverts.values()) == 2


@pytest.mark.parametrize("typed", ["ada", " ADA’S  Table", "10.0.0.1", "10.0.0.1:24369/"])
@simulated
async def test_a_table_is_joined_by_name_or_address(world, typed):
    (ada,) = await gathered(world, "Ada")
    await gathered(world, "Adam")
    ada.station.firewalled = "." not in typed  # so that her table is the second to answer
    await world.laptop("Ben").join(typed).sees(Lobby, seating("Ada", "Ben"))


@pytest.mark.parametrize(
    "typed",
    ["jose", "Joses table", "“José”", "Jose.", "lanfox join jose", "10。0。0。1", "lanfox join 10.0.0.1"],
)
@simulated
async def test_accents_and_what_was_pasted_with_a_table_are_forgiven(world, typed):
    await gathered(world, "José")
    await gathered(world, "Joseph")
    await world.laptop("Ben").join(typed).sees(Lobby, seating("José", "Ben"))


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("Zed", 'No table is called "Zed". You can join Ada\'s table.'),
        ("10.0.0.9", "Nothing answers at 10.0.0.9."),
        ("10.0.0.1:99999", "A port is a number from 1 to 65535, not 99999."),
    ],
)
@simulated
async def test_a_table_that_is_not_there_gets_one_sentence(world, typed, sentence):
    await gathered(world, "Ada")
    assert await world.laptop("Ben").join(typed).fails() == sentence


@simulated
async def test_a_node_that_takes_the_link_and_says_nothing_gets_one_sentence(world):
    mal = world.laptop("Mal")
    async with mal.station.connect(mal.signer) as network:
        await network.listen(lambda link: None)
        assert "stopped answering" in await world.laptop("Ben").join(mal).fails()


@simulated
async def test_two_tables_of_one_name_are_told_apart(world):
    await gathered(world, "Ada")
    other = world.laptop("Ada")
    await other.host(TablePlan(PARLOUR)).sees(Lobby)
    async with aclosing(world.laptop("Cy").tables.nearby()) as news:
        one, two = await listed(news, 2)
    assert one.table != two.table


@simulated
async def test_without_multicast_any_members_address_will_do(world):
    world.wifi.multicast = False
    ada, ben = await gathered(world, "Ada", "Ben", players=3)
    cy = world.laptop("Cy")
    world.wifi.part([ada.station], [cy.station])
    await cy.join(ben).sees(Started)
    assert (await played_out(ada, ben, cy)).winners == ("Ada", "Ben", "Cy")


@pytest.mark.parametrize("where", ["Ada", "10.0.0.1"])
@simulated
async def test_a_host_that_refuses_connections_dials_its_guests(world, where):
    (ada,) = await gathered(world, "Ada", players=2)
    ada.station.firewalled = True
    ben = world.laptop("Ben")
    await ben.join(where).sees(Started)
    await played_out(ada, ben)


@simulated
async def test_a_table_of_another_version_is_listed_with_the_reason(world, monkeypatch):
    async def dial(*_):
        raise OtherVersion("You must upgrade.")

    await gathered(world, "Ada")
    monkeypatch.setattr(SimNetwork, "dial", dial)
    ben = world.laptop("Ben")
    async with aclosing(ben.tables.nearby()) as news:
        (table,) = await listed(news, 1)
    assert table.closed == await ben.join(table).fails() == "You must upgrade."
