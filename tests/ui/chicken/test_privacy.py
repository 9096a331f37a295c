"""Neighbours can see the screen, and hear the bell."""

import random

import pytest

from lanfox.actions import Say
from lanfox.events import PointedInDen, Whispered
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.table.events import Clock
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.secrets import ShownSecrets
from lanfox.ui.games.chicken.view import HOLDS
from lanfox.ui.screen import frame
from tests.ui.chicken.farmyard import TEN, day, deal, eaten, night, prompt
from tests.ui.terminal import seated


async def what_a_neighbour_sees(role, victim, whisper):
    random.seed(1)  # the storyteller's wordings, and where the cursor starts
    den = [PointedInDen("Ben", "Jo"), Whispered("Ben", "get Jo")] if role.in_pack else []
    decided = [events.PackDecided("Jo")] if role.in_pack else []
    learnt = {Role.CHICK: [events.Glanced("Ben", True)], Role.MOTHER: [events.SecondMealSpent()]}
    seen = []
    async with seated(*deal(role), *night()) as (terminal, table):

        def look():
            seen.append((terminal.display.cells, terminal.display.bells))

        await terminal.press("tab", "tab")
        look()
        await terminal.click(victim)
        await terminal.paste(whisper)
        look()
        await terminal.press("enter")
        await terminal.is_told(table, PointedInDen("Ada", victim), Whispered("Ada", whisper), *den)
        look()
        await terminal.is_told(table, *decided, prompt("second", (*TEN, "pass"), "pass", secret=True))
        look()
        await terminal.is_told(table, *learnt.get(role, []), events.DawnBroke(1, ()))
        look()
    return seen


async def test_the_night_looks_the_same_whatever_the_card_the_pick_and_the_whisper(monkeypatch):
    monkeypatch.setitem(HOLDS, events.DawnBroke, 3600)
    expected = await what_a_neighbour_sees(Role.CHICKEN, "Gus", "zzzzzz")
    assert expected[0] != expected[1] != expected[2] != expected[3] != expected[4]
    for role, victim in zip(list(Role)[1:], TEN[1:], strict=True):
        assert await what_a_neighbour_sees(role, victim, f"eat {victim[:2]}") == expected, role


async def test_the_den_shows_on_a_key_and_is_wiped_at_dawn():
    den = [PointedInDen("Ben", "Jo"), Whispered("Ben", "get Jo")]
    async with seated(*deal(Role.FOX), *night(), *den) as (terminal, table):
        await terminal.press("tab")
        await terminal.shows("FOX", "With you: Ben and Cy", "→ Jo", "Ben whispers: get Jo")
        await terminal.is_told(table, events.DawnBroke(1, ()))
        assert "FOX" not in terminal.text
        await terminal.press("tab")
        assert "FOX" in terminal.text and "get Jo" not in terminal.text and "→" not in terminal.text


async def test_a_whisper_that_dawn_interrupts_is_never_said_aloud(monkeypatch):
    monkeypatch.setattr(frame, "TYPING_PAUSE", 3600)
    async with seated(*deal(Role.FOX), *night()) as (terminal, table):
        await terminal.press("let us")
        await terminal.is_told(table, events.DawnBroke(1, ()), *day())
        await terminal.press(" eat Jo", "enter", "morning", "enter")
    assert table.actions == [Say("morning")]


async def test_no_bell_tells_who_is_still_choosing():
    async with seated(*deal(), *night()) as (terminal, table):
        bells = terminal.display.bells
        await terminal.is_told(table, Clock(5))
        await terminal.shows("HURRY")
        assert terminal.display.bells == bells


@pytest.mark.parametrize("shown", [Role.HEN, Role.ROOSTER])
async def test_a_bluff_is_drawn_exactly_like_the_real_card(shown):
    screens = []
    for role in (shown, Role.FOX):
        random.seed(1)
        async with seated(*deal(role), *night()) as (terminal, _):
            await terminal.press("s-tab")
            picker = terminal.display.cells
            await terminal.click(f"  {shown.label}")
            await terminal.press("tab")
            await terminal.shows(shown.label.upper())
            screens.append((picker, terminal.display.cells))
    assert screens[0] == screens[1]


def secrets_after(*told):
    farm = PublicFarm(told[0])
    secrets = ShownSecrets(farm)
    for event in told:
        farm.see(event)
        secrets.see(event)
    return secrets


def test_made_up_knowledge_fits_the_public_facts_and_owes_nothing_to_the_real():
    told = [*night(), *eaten("Ben", Role.CUB), *night(("Ada", *TEN[2:]), 2), Whispered("Cy", "get Jo")]
    packs, glances = set(), []
    for _ in range(100):
        secrets = secrets_after(*deal(Role.FOX, pack=TEN[:4]), *told)
        secrets.card = Role.MOTHER
        known = secrets.knowledge()
        assert known == secrets.knowledge()
        assert len(known.pack) == 3 and "Ada" in known.pack and "Ben" not in known.pack
        assert known.whispers == []
        packs.add(frozenset(known.pack))
        secrets.card = Role.CHICK
        glances += secrets.knowledge().glances
    assert len(packs) > 5
    assert 0 < len(glances) < 100 and events.Glanced("Ben", False) not in glances


def test_a_made_up_den_mother_has_eaten_if_the_table_saw_it():
    both = (events.Loss("Ben", ("eaten",)), events.Loss("Cy", ("eaten",)))
    secrets = secrets_after(*deal(), *night(), events.DawnBroke(1, both))
    secrets.card = Role.MOTHER
    assert "You have used your second pick." in secrets.notes()
