import re
from typing import get_args

import pytest

from lanfox.actions import Choose, Say
from lanfox.events import DisclosuresChecked, GhostSaid, Guessed, SeatLeft
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.truth import BiteFate, Deed, TrueNight
from lanfox.table.events import PromptClosed
from lanfox.ui.games.chicken import view
from lanfox.ui.games.chicken.chronicle import chapters
from lanfox.ui.games.chicken.farm import PublicFarm
from lanfox.ui.games.chicken.truth import ENDS, Chronicler
from lanfox.ui.screen import frame
from tests.ui.chicken.farmyard import TEN, day, deal, guess, haunting, long_game, night
from tests.ui.chicken.test_narrator import narrator_after
from tests.ui.terminal import seated

BOO = GhostSaid("Jo", "It was Ben")


@pytest.fixture(autouse=True)
def no_holds(monkeypatch):
    monkeypatch.setattr(view, "HOLDS", {})


async def test_a_guess_is_marked_and_changed_before_it_is_sealed(monkeypatch):
    monkeypatch.setattr(frame, "TYPING_PAUSE", 3600)
    first, second, third = guess(), guess(TEN[1:3] + TEN[4:]), guess(TEN[1:3] + TEN[5:])
    async with seated(*haunting(), first) as (terminal, table):
        await terminal.shows("the 3 Foxes", "No guess")
        await terminal.press("enter", "right", "is it me", "enter")
        await terminal.press("right", "right", "enter", "right", "enter")
        assert terminal.text.count("a Fox?") == 2 and table.actions == []
        await terminal.click("Send my guess")
        await terminal.is_told(table, second, third, Guessed("Ada", ("Di", "Eve", "pass")))
        await terminal.shows("Your guess is saved until the end.", "Type to the other ghosts")
        assert "a Fox?" not in terminal.text
    assert table.actions == [Choose(first.id, "Di"), Choose(second.id, "Eve"), Choose(third.id, "pass")]


async def test_a_mark_lasts_until_its_card_is_shown():
    first, again = guess(), guess(TEN[2:])
    async with seated(*haunting(), first) as (terminal, table):
        await terminal.press("right", "enter", "right", "enter")
        shown = [events.VotesRevealed({}, "Ben"), events.CardShown("Ben", Role.FOX)]
        await terminal.is_told(table, *shown, PromptClosed(first.id, None, False), again)
        await terminal.click("Send my guess")
    assert table.actions == [Choose(again.id, "Cy")]


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (130, 40)])
async def test_the_ghosts_chat_is_hidden_from_a_neighbour_until_tab(columns, rows):
    told = [*haunting(), Guessed("Ada", ("Flo",)), BOO]
    async with seated(*told, columns=columns, rows=rows) as (terminal, table):
        await terminal.press("I knew it")
        assert "It was Ben" not in terminal.text and "I knew it" not in terminal.text
        await terminal.press("enter")
        await terminal.shows("ghosts (1 new)")
        await terminal.press("tab")
        await terminal.is_told(table, night(TEN[1:], 2)[0])
        await terminal.shows("Jo: It was Ben", "Your guess: Flo.", "Night 2.")
    assert table.actions == [Say("I knew it")]


def test_a_ghost_from_the_pack_chats_at_once_and_a_dropped_player_never():
    def is_invited(*told):
        return "only ghosts" in " ".join(narrator_after(*told).describe(told[-1]))

    assert is_invited(*haunting(Role.SUIT))
    assert not is_invited(*haunting(Role.SUIT)[:-1]) and not is_invited(*haunting())
    dropped = [SeatLeft("Ada", "dropped", 9), events.LeaversShown(("Ada",), (Role.FOX,))]
    assert not is_invited(*deal(Role.FOX), *dropped, day(TEN[1:])[0])


def test_plain_lines_tell_the_ghosts_chat_only_on_request():
    narrator = narrator_after(*haunting(Role.FOX))

    def told(event):
        return " ".join([*narrator.tell(event), *narrator.describe(event)])

    assert "Ben" not in (hint := told(BOO)) and "The ghosts are talking" in hint
    assert "  The ghost of Jo says: It was Ben" in list(narrator.secrets())
    assert "It was Ben" in told(BOO)
    assert list(narrator.secrets()) == ["The ghosts are hidden."] and "Ben" not in told(BOO)


async def test_the_whole_true_story_of_a_long_game_can_be_read_in_the_smallest_window():
    async with seated(*long_game()) as (terminal, _):
        await terminal.shows("Tab shows what really happened", "a/b.lanfox")
        await terminal.press("tab")
        pages = [terminal.text]
        while "↓ more" in terminal.text:
            await terminal.press("right")
            pages.append(terminal.text)
        await terminal.press("escape")
        await terminal.shows("Den Mother", "a/b.lanfox")
    text = "\n".join(pages)
    assert set(re.findall(r"│ ((?:Night|Day) \d)", text)) == {
        f"{half} {number}" for half in ("Night", "Day") for number in range(1, 10)
    }
    for words in (
        "Saved!",
        "(right)",
        "before showing",
        "too late",
        "best guess came from Ada",
        "never came",
    ):
        assert words in text


def test_the_narrator_tells_the_same_story_and_names_a_liar():
    *game, _, story, guesses, _ = long_game(TEN, 2)
    narrator = narrator_after(*game)
    assert narrator.tell(DisclosuresChecked((), ("Jo",))) == [
        "Missing: the Night picks sent by Jo were false, so they are left out."
    ]
    _, first, second = narrator.tell(story)
    assert first.startswith("On Night 1: The Mother Hen, Cy,") and "Ada (Rooster) was eaten." in first
    assert "The Den Mother, Gus," in second and "and saw a Fox." in second
    assert "Ada guessed Ivy (right) and Jo (wrong)." in narrator.tell(guesses)


def test_the_story_has_those_who_went_out_in_other_ways():
    started, *game, ended, _, story, _, _ = long_game(TEN, 1)
    *to_dawn, began, _ = game
    later = [
        events.RoosterRetired("Ben"),
        began,
        SeatLeft("Cy", "dropped", 9),
        events.VotesRevealed({}, "Di"),
    ]
    farm = PublicFarm(started)
    for event in [*to_dawn, *later, ended, story]:
        farm.see(event)
    (_, by_night), by_day = chapters(farm)
    assert by_night[-1] == "Ben (Prize Chicken) chased away two Chickens."
    assert by_day == ("Day 1", ["Cy (Mother Hen) lost contact.", "Di (Little Chick) was voted out."])


def test_the_pack_is_said_to_want_nobody_only_if_that_is_known():
    chronicler = Chronicler({"Ada": Role.FOX, "Ben": Role.HEN, "Cy": None})

    def told(gap):
        return " ".join(chronicler.night(TrueNight(1, (), None, Deed("Ben", "Ben"), None, None, (), gap)))

    assert ["picked nobody" in told(gap) for gap in [(), ("Ben",), ("Ada",), ("Cy",)]] == [
        True,
        True,
        False,
        False,
    ]
    assert "herself" in told(()) and set(ENDS) == set(get_args(BiteFate))


def test_the_hen_saves_by_sitting():
    assert "but found the Hen sitting there. Saved!" in ENDS["guarded"]
    assert "but the Hen was sitting on a Fox. Saved!" in ENDS["hen_picked_fox"]


async def test_the_ghosts_chat_scrolls():
    lines = [GhostSaid("Jo", f"boo {n}.") for n in range(9)]
    async with seated(*haunting(), Guessed("Ada", ("Flo",)), *lines) as (terminal, table):
        await terminal.press("tab")
        assert "boo 8." in terminal.text and "boo 0." not in terminal.text
        await terminal.press(*["up"] * 9)
        await terminal.shows("Your guess: Flo.", "boo 0.")
        await terminal.is_told(table, BOO)
        await terminal.shows("It was Ben")
