"""Someone who presses what the screen suggests does no harm, and keeps track of their card and the game."""

import random

import pytest

from lanfox.actions import Choose, PointAt
from lanfox.events import Pointed, PointedInDen, SeatLeft
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import Hunches
from lanfox.table.events import PromptClosed, Waiting
from lanfox.ui.games.chicken.truth import tell_hunches
from lanfox.ui.plain.console import Console
from tests.ui.chicken.farmyard import TEN, day, deal, eaten, guess, haunting, meeting, night, prompt, vote
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import seated


@pytest.fixture
def no_holds(monkeypatch):
    monkeypatch.setattr("lanfox.ui.games.chicken.view.HOLDS", {})


async def test_enter_alone_uses_no_power_and_looks_the_same_for_every_card():
    screens = []
    for role in Role:
        random.seed(1)
        (fell, asked), second = night(), prompt("second", (*TEN, "pass"), "pass", secret=True)
        async with seated(*deal(role), fell, asked) as (terminal, table):
            await terminal.press("tab", "tab", "enter", "enter", "enter")
            await terminal.is_told(table, Waiting("talk", (), choosing=True, secret=True))
            screens.append(terminal.display.cells)
            await terminal.is_told(table, second)
            await terminal.press("enter", "enter")
        assert table.actions == [Choose(asked.id, "pass"), Choose(second.id, "pass")]
    assert all(screen == screens[0] for screen in screens)


@pytest.mark.parametrize("role", [Role.ROOSTER, Role.CHICKEN])
async def test_nobody_picks_at_night_before_reading_their_card_then(role):
    async with seated(*deal(role)) as (terminal, table):
        await terminal.press("tab", "tab")
        await terminal.is_told(table, *night())
        await terminal.click("Di")
        assert "First press Tab" in terminal.text and table.actions == []
        await terminal.press("tab", "tab", "enter")
    assert table.actions == [PointAt("Di")]


async def test_the_first_arrow_at_night_lands_anywhere_but_on_oneself():
    picks = set()
    for seed in range(8):
        random.seed(seed)
        async with seated(*deal(), *night()) as (terminal, table):
            await terminal.press("tab", "tab", "right", "enter")
        picks.add(table.actions[0].at)
    assert len(picks) > 2 and picks <= set(TEN[1:])


@pytest.mark.parametrize("told", [[*deal(), *day(), *vote()], [*haunting(), guess()]])
@pytest.mark.usefixtures("no_holds")
async def test_a_stray_enter_neither_votes_nor_guesses(told):
    async with seated(*told) as (terminal, table):
        before = terminal.text
        await terminal.press("enter", "enter")
        assert terminal.text == before
    assert table.actions == []


async def test_by_day_enter_leads_to_ready_and_nobody_points_at_themselves():
    began, talk = day()
    async with seated(*deal(), began, talk) as (terminal, table):
        await terminal.click("Ada (you)")
        await terminal.press("enter")
        assert table.actions == []
        await terminal.press("enter")
    assert table.actions == [Choose(talk.id, "ready")]


async def test_the_meeting_asks_once_for_the_card_to_be_read():
    async with seated(*deal(), *meeting()) as (terminal, table):
        await terminal.press("enter", "enter")
        assert "First press Tab" in terminal.text and table.actions == []
        await terminal.press("enter")
    assert len(table.actions) == 1


async def test_a_card_says_what_the_pick_will_do_and_the_second_pick_can_be_undone():
    second = prompt("second", (*TEN, "pass"), "pass", secret=True)
    async with seated(*deal(Role.ROOSTER), *night(), PointedInDen("Ada", "Di")) as (terminal, table):
        assert "chase" not in terminal.text
        await terminal.press("tab")
        assert "You will chase Di away!" in terminal.text
    async with seated(*deal(Role.MOTHER), night()[0], second) as (terminal, table):
        await terminal.press("tab")
        for seat in ("Di", "Pick nobody", "Eve"):
            await terminal.click(seat)
        assert "Your second pick is Eve." in terminal.text and table.actions == []
        await terminal.press("enter")
    assert table.actions == [Choose(second.id, "Eve")]


async def test_enter_takes_back_what_a_bot_picked_meanwhile():
    fell, asked = night()
    async with seated(*deal(Role.CHICK), fell, PointedInDen("Ada", "Di"), asked) as (terminal, table):
        await terminal.press("enter")
    assert table.actions == [PointAt("pass"), Choose(asked.id, "pass")]


async def test_a_peek_is_forgotten_once_that_card_is_shown(no_holds):
    async with seated(*deal(Role.CHICK), events.Glanced("Cy", True), *eaten("Cy", Role.SUIT)) as (
        terminal,
        _,
    ):
        await terminal.press("tab")
        assert "LITTLE CHICK" in terminal.text and "You saw" not in terminal.text


async def test_in_plain_lines_a_menu_s_answer_never_reaches_a_later_question(monkeypatch):
    service, (called, ballot) = FakeService(), vote()
    async with in_plain(monkeypatch, service, *deal()) as lines:
        lines.type("/mark 4")
        await lines.says("I think Cy is")
        service.table.send(called, ballot)
        await lines.says("11. Jo")
        lines.type("2", "4")
        await lines.says("nothing was sent", "You chose")
    assert service.table.actions == [Choose(ballot.id, "Cy")]


async def test_down_from_any_player_leads_to_ready():
    async with seated(*deal(), *day(), Pointed("Ada", "Ben")) as (terminal, _):
        await terminal.click("Jo")
        await terminal.press("down")
        assert "▸ Ready to vote" in terminal.text


@pytest.mark.parametrize(("chosen", "shown"), [("Di", "Di"), ("abstain", "nobody")])
async def test_a_vote_is_shown_back(chosen, shown):
    called, ballot = vote()
    told = [*deal(), day()[0], Pointed("Ada", "Ben"), called, ballot, PromptClosed(ballot.id, chosen)]
    async with seated(*told, Waiting("vote", ("Jo",), choosing=True)) as (terminal, _):
        assert f"You voted for {shown}. Waiting for Jo" in terminal.text
        assert "→ Ben" not in terminal.text and ("→ Di" in terminal.text) == (chosen == "Di")


async def card_after(terminal, *keys):
    await terminal.press(*keys, "tab")
    card = terminal.text.splitlines()[8][2:25].strip()
    await terminal.press("tab")
    return card


async def test_a_bluff_takes_a_choice_and_leads_back_by_itself_or_on_request():
    async with seated(*deal(Role.ROOSTER), *meeting()) as (terminal, table):
        assert await card_after(terminal, "s-tab", "enter") == "ROOSTER"
        assert await card_after(terminal, "s-tab", "down", "enter") == "CHICKEN"
        assert await card_after(terminal, "s-tab", "enter") == "ROOSTER"
        assert await card_after(terminal, "s-tab", "down", "enter") == "CHICKEN"
        await terminal.is_told(table, *night())
        assert await card_after(terminal) == "ROOSTER"
        assert await card_after(terminal, "s-tab", "up", "enter", "enter", "enter") == "ROOSTER"


async def test_no_key_and_no_nightfall_proves_a_card():
    """Whatever a neighbour asks a Fox to press, a real Hen's screen shows the same."""

    async def all_that_is_seen(role):
        random.seed(1)
        async with seated(*deal(role), *meeting()) as (terminal, table):
            if role is Role.FOX:
                await terminal.press("s-tab", "up", "enter")
                await terminal.press("up", "up", "up", "enter")
                assert "You are a Fox. Remember that!" in terminal.text
                await terminal.press("down", "enter")
            seen = [terminal.display.cells]
            for keys in (
                ["tab"],
                ["s-tab"],
                ["enter", "tab"],
                night(),
                ["tab"],
                ["s-tab", "up", "enter", "enter"],
            ):
                await (terminal.press(*keys) if isinstance(keys[0], str) else terminal.is_told(table, *keys))
                seen.append(terminal.display.cells)
        return seen

    assert await all_that_is_seen(Role.FOX) == await all_that_is_seen(Role.HEN)


TWO_DAYS = [
    *deal(),
    night()[0],
    *eaten("Jo", Role.EGG),
    day(TEN[:9])[0],
    events.VotesRevealed({"Ada": "Ben", "Ben": "Cy", "Cy": "Ben", "Di": None}, "Ben"),
    events.CardShown("Ben", Role.FOX),
    events.NightFell(2, TEN[:1] + TEN[2:9]),
    events.DawnBroke(2, ()),
    day(TEN[:1] + TEN[2:9], 2)[0],
    SeatLeft("Ivy", "left", 40),
]
REMEMBERED = """Night 1
  Jo (Egg) was eaten.
Day 1
  2 votes for Ben, from Ada and Cy.
  1 vote for Cy, from Ben.
  Di voted for nobody.
  Ben (Fox) was voted out.
Night 2
  Nobody was eaten.
Day 2
  Ivy (card not shown) left.

You marked Cy as "Fox".
You marked Di as "friend".
"""


async def test_every_dawn_vote_and_mark_is_on_one_page(no_holds):
    async with seated(*TWO_DAYS, prompt("day", ["ready"], "ready", talk=True, targets=TEN)) as (
        terminal,
        table,
    ):
        await terminal.press("right", " ", "right", " ", " ", "right", " ", " ", " ")
        await terminal.shows("Cy?", "Di+")
        await terminal.press("c-r")
        page = [line[2:-1].rstrip() for line in terminal.text.splitlines() if line.startswith("│")]
        assert page == REMEMBERED.splitlines()
    assert table.actions == []


async def test_plain_lines_have_the_same_page(monkeypatch):
    async with in_plain(monkeypatch, FakeService(), *TWO_DAYS) as lines:
        await lines.says("Ivy has left")
        lines.type("/mark cy", "fox", "/mark di", "2", "/history")
        await lines.says(REMEMBERED)


async def test_in_plain_lines_a_person_reads_their_card_before_they_pick(monkeypatch):
    service, (fell, asked) = FakeService(), night()
    monkeypatch.setattr(Console, "piped", property(lambda _: False, lambda *_: None), raising=False)
    async with in_plain(monkeypatch, service, *deal(Role.ROOSTER), fell, asked) as lines:
        lines.type("3", "/point ben", "/secret", "4")
        await lines.says("Noted.")
        assert lines.getvalue().count("First type /secret") == 2
    assert service.table.actions == [Choose(asked.id, "Cy")]


async def test_a_bluff_in_plain_lines_names_a_card_by_any_word_and_leads_back(monkeypatch):
    async with in_plain(monkeypatch, FakeService(), *deal(Role.FOX)) as lines:
        lines.type("/bluff chick", "/secret", "/bluff own", "/secret")
        await lines.says("You are a Fox.")
        assert "You are the Little Chick." in lines.getvalue().partition("You are a Fox.")[0]


def test_hunches_are_told_by_score():
    hunches = [Hunches("Ada", ("Fox", "Fox"), 2), *(Hunches(seat, ("Di",), 0) for seat in ("Ben", "Cy"))]
    assert list(tell_hunches(hunches)) == [
        "Ada: 2 of 2 hunches right.",
        "Ben and Cy: 0 of 1 hunch right.",
        "Ada was best at finding Foxes!",
    ]


async def test_a_ghost_is_not_asked_to_send_a_guess_once_every_fox_is_found(no_holds):
    foxes = [events.CardShown(seat, Role.FOX) for seat in TEN[1:4]]
    async with seated(*haunting(), guess()) as (terminal, table):
        await terminal.shows("the 3 Foxes")
        await terminal.is_told(table, *foxes)
        await terminal.shows("All the Foxes have been found.")


async def test_the_signs_in_the_yard_are_explained_when_they_appear():
    async with seated(*deal(Role.CHICKEN), *day()) as (terminal, table):
        await terminal.is_told(table, *(Pointed(seat, "Jo") for seat in TEN[1:5]))
        assert "enough" not in terminal.text
        await terminal.is_told(table, Pointed(TEN[5], "Jo"))
        await terminal.shows("●5!", "! means enough to vote out.")
        await terminal.press("right", " ")
        await terminal.shows("Only you see your marks.")
