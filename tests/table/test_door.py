"""Players who come from one address."""

import asyncio

import pytest

from lanfox.actions import Choose, Leave
from lanfox.events import Prompt, Started
from lanfox.table.actions import Rematch, Start
from lanfox.table.events import Lobby, Notice, PromptClosed
from tests.simulator.world import simulated
from tests.table.intruder import asking, intruding, post
from tests.table.parlour import gathered, played_out, seating, watching

FOUR = ("M1", "M2", "M3", "M4")


def marks(lobby):
    return {m.name: m.same_address_as for m in lobby.members + lobby.bench if m.same_address_as}


def latest(laptop):
    return laptop.face.all(Lobby)[-1]


def copies(world, *names, station=None):
    station = station or world.wifi.station()
    return [world.laptop(name, station=station) for name in names]


async def crowded(world, *others, **plan):
    """The host, four who are in, and a fifth from their address."""
    *four, fifth = copies(world, *FOUR, "M5")
    laptops = await gathered(world, "Ada", *others, *four, **plan)
    assert "Waiting for the host" in (await fifth.join(laptops[0]).sees(Notice)).text
    return [*laptops, fifth]


@simulated
async def test_everyone_sees_who_comes_from_one_address(world):
    ada, al = copies(world, "Ada", "Al")
    *_, cy = await gathered(world, ada, *copies(world, "Ben", "Bo"), al, "Cy", bots=1)
    tv = watching(world, cy)
    await asyncio.sleep(5)
    for lobby in (latest(ada), latest(cy), tv.all(Lobby)[-1]):
        assert marks(lobby) == {"Bo": "Ben", "Al": "Ada"}


@simulated
async def test_a_modified_host_cannot_hide_its_own_from_a_guest(world, monkeypatch):
    monkeypatch.setattr("lanfox.table.room.room.grouped", lambda origins: ())
    *_, ben = await gathered(world, *copies(world, "Ada", "Al"), "Ben")
    await asyncio.sleep(5)
    assert marks(latest(ben)) == {"Al": "Ada"}


@pytest.mark.parametrize("for_good", [False, True])
@simulated
async def test_a_relayed_guest_is_marked_only_if_no_link_forms(world, for_good):
    ada, ben = await gathered(world, "Ada", "Ben")
    cy = world.laptop("Cy")
    world.wifi.part([ada.station], [cy.station])
    cy.join(ben)
    await asyncio.sleep(60 if for_good else 2)
    assert marks(latest(ada)) == ({"Cy": "Ben"} if for_good else {})
    world.wifi.mend()
    await asyncio.sleep(20)
    assert seating("Ada", "Ben", "Cy")(latest(ada)) and not marks(latest(ada))
    assert any(marks(lobby) for each in (ada, ben, cy) for lobby in each.face.all(Lobby)) == for_good


@simulated
async def test_made_up_players_count_for_the_laptop_that_relays_them(world):
    (ada,) = await gathered(world, "Ada", players=6)
    async with intruding(world.laptop("Mal"), ada) as (link, mesh):
        fakes = [
            type(mesh)(mesh.table, world.laptop(f"F{n}").signer, bytes(8), mesh.traffic) for n in range(6)
        ]
        post(link, mesh, links=tuple(fake.key for fake in fakes), status=asking(ada, "Mal"))
        for number, fake in enumerate(fakes):
            post(link, fake, status=asking(ada, f"F\x1b{number}"))
        assert (await ada.face.sees(Prompt)).text.startswith("F3 (")
        assert marks(latest(ada)) == dict.fromkeys(["F0", "F1", "F2"], "Mal")


@simulated
async def test_the_hosts_own_laptop_needs_no_yes(world):
    ada, *_ = await gathered(world, *copies(world, "Ada", *FOUR, "M5"), players=6)
    assert len((await ada.face.sees(Started)).seats) == 6


@pytest.mark.parametrize("answer", ["admit", "refuse"])
@simulated
async def test_a_fifth_waits_for_the_hosts_answer(world, answer):
    ada, *_, fifth = await crowded(world, players=6)
    prompt = await ada.face.sees(Prompt)
    assert (prompt.kind, prompt.options, prompt.default) == ("admit", ("admit", "refuse"), "refuse")
    await asyncio.sleep(200)
    assert not ada.face.all(Started | PromptClosed) and len(fifth.face.events) == 1
    ada.face.act(Choose(prompt.id, answer))
    if answer == "admit":
        assert (await fifth.face.sees(Started)).you == ("M5",)
    else:
        assert "removed you" in await fifth.face.fails()


@simulated
async def test_one_who_waits_hears_when_everyone_goes(world):
    *inside, fifth = await crowded(world)
    for laptop in inside:
        laptop.face.act(Leave())
    assert await fifth.face.fails() == "The host has closed the table."


@simulated
async def test_a_yes_lasts_the_evening_under_a_new_host_too(world):
    ada, ben, *crowd = await crowded(world, "Ben")
    ada.face.act(Choose((await ada.face.sees(Prompt)).id, "admit"))
    await ada.face.sees(Lobby, lambda lobby: lobby.bench)
    ada.face.act(Start())
    await played_out(ada, ben, *crowd[:4])
    ada.face.act(Leave())
    for laptop in (*reversed(crowd), ben):
        laptop.face.act(Rematch())
    await ben.face.sees(Lobby, lambda lobby: lobby.hosting and len(lobby.members) == 6)
    assert "admit" not in [prompt.kind for prompt in ben.face.all(Prompt)]
    world.laptop("M6", station=crowd[0].station).join(ben)
    assert (await ben.face.sees(Prompt)).text.startswith("M6 (")


@pytest.mark.parametrize("refusing", [False, True])
@simulated
async def test_a_flood_brings_few_questions_and_the_game_starts(world, refusing):
    ada, *_, fifth = await crowded(world)
    ada.face.answer_with(lambda prompt: "refuse" if refusing and prompt.kind == "admit" else None)
    for laptop in copies(world, *(f"F{number}" for number in range(8)), station=fifth.station):
        laptop.join(ada)
    await asyncio.sleep(10)
    ada.face.act(Start())
    assert (await ada.face.sees(Started)).seats == ("Ada", *FOUR)
    asked = [prompt.id for prompt in ada.face.all(Prompt) if prompt.kind == "admit"]
    assert len(asked) == (5 if refusing else 1) and asked == [each.id for each in ada.face.all(PromptClosed)]
