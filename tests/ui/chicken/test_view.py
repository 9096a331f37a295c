import re

import pytest

from lanfox.actions import Choose, PointAt, Say
from lanfox.events import Pointed, Result, Said, SeatLeft
from lanfox.games.chicken import events
from lanfox.games.chicken.roles import Role
from lanfox.table.events import Clock, Reach, Waiting
from lanfox.ui.games.chicken.card_words import at_night, how_to_win, who_you_are
from lanfox.ui.games.chicken.view import HOLDS
from lanfox.ui.games.chicken.yard import arrange
from tests.ui.chicken.farmyard import TEN, TWENTY, day, deal, eaten, meeting, night, prompt, vote
from tests.ui.terminal import seated


async def test_every_role_is_explained_before_the_first_talk():
    async with seated(*deal(), *meeting()) as (terminal, table):
        await terminal.shows(*(role.rule[:30] for role in Role), *(role.rule.split()[-1] for role in Role))
        await terminal.press("enter")
        await terminal.shows("THE MEETING")
        assert table.actions == []
        await terminal.press("?")
        await terminal.shows("Rules", "Den Mother (1, team Foxes)")


async def test_a_large_window_draws_every_card_in_play():
    async with seated(*deal(), *meeting(), columns=150, rows=45) as (terminal, _):
        await terminal.shows(
            *(role.label.upper() for role in Role), *(role.rule.split()[-1] for role in Role)
        )


@pytest.mark.parametrize("role", Role)
async def test_each_card_says_who_you_are_what_you_do_at_night_and_how_you_win(role):
    async with seated(*deal(role), *meeting()) as (terminal, _):
        await terminal.press("tab")
        await terminal.shows(role.label.upper(), f"team {role.team.title()}", "You are ", "At Night, ")
        page = " ".join(line[27:].strip() for line in terminal.text.splitlines()[1:10])
        for words in (who_you_are(role), at_night(role), how_to_win(role)):
            assert words in " ".join(page.split())
        assert ("Ben and Cy" in page) == role.in_pack


async def test_at_night_a_seat_is_pointed_at_and_ready_confirms_it():
    fell, asked = night()
    async with seated(*deal(), fell, asked) as (terminal, table):
        await terminal.press("tab", "tab")
        await terminal.click("Di")
        await terminal.press("enter", "psst", "enter")
        await terminal.click("Pick nobody")
        await terminal.is_told(table, Waiting("working out the Night", (), choosing=False))
        await terminal.press("too late", "enter")
    assert table.actions == [PointAt("Di"), Choose(asked.id, "Di"), Say("psst"), PointAt("nobody")]


async def test_a_night_that_starts_again_can_be_pointed_in_again():
    fell, asked = night()
    async with seated(*deal(), fell, asked) as (terminal, table):
        await terminal.press("tab", "tab", "enter")
        again = [events.NightFell(1, TEN[:9]), Waiting("talk", (), choosing=True, secret=True)]
        await terminal.is_told(table, Waiting("keys", TEN, choosing=False), SeatLeft("Jo", "left", 9), *again)
        await terminal.click("Jo")
        await terminal.click("Ivy")
    assert table.actions == [Choose(asked.id, "pass"), PointAt("Ivy")]


async def test_pointing_goes_on_after_ready_and_is_preselected_at_the_vote():
    (began, talk), (called, ballot) = day(), vote()
    async with seated(*deal(), began, talk) as (terminal, table):
        await terminal.click("Ready to vote")
        await terminal.press("up", "enter")
        await terminal.is_told(table, Pointed("Ada", "Ben"), Pointed("Cy", "Ben"), called, ballot)
        await terminal.shows("●2", "5 votes will put a player out", "▸Ben")
        await terminal.press("enter")
    assert table.actions == [Choose(talk.id, "ready"), PointAt("Ben"), Choose(ballot.id, "Ben")]


async def test_the_votes_stay_up_to_be_read(monkeypatch):
    monkeypatch.setitem(HOLDS, events.VotesRevealed, 3600)
    votes = dict.fromkeys(TEN, "Jo") | {"Jo": None}
    async with seated(*deal(), *day(), events.VotesRevealed(votes, "Jo"), night()[0]) as (terminal, _):
        await terminal.shows("Jo was voted out", "●9!", "→ Jo", "Enter go on")
        await terminal.press("enter")
        await terminal.shows("NIGHT 1")


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (130, 40)])
async def test_twenty_long_and_wide_names_can_be_told_apart_and_clicked(columns, rows):
    async with seated(*deal(seats=TWENTY), *day(TWENTY), columns=columns, rows=rows) as (terminal, table):
        for number in range(11, 21):
            await terminal.click(f"{number}" if number < 20 else re.search("[…子]20", terminal.text)[0])
        await terminal.shows(*(f"h {number}" for number in range(2, 10)))
    assert table.actions == [PointAt(seat) for seat in TWENTY[10:]]


@pytest.mark.parametrize("seats", range(5, 21))
def test_every_table_fits_the_smallest_yard(seats):
    size, columns, rows = arrange(seats, 80, 10)
    assert columns * rows >= seats and columns * size.width <= 80 and rows * size.height <= 10


def test_long_names_get_the_rows_that_a_large_window_has_to_spare():
    assert [arrange(20, 93, 26, name)[1:] for name in (3, 15, 40)] == [(7, 3), (5, 4), (4, 5)]


async def test_with_typed_talk_a_player_sees_their_own_count():
    said = [Said("Ada", "Foxes! A fox's tail"), Said("Ben", "fox")]
    async with seated(*deal(talk="typed"), *day(), *said) as (terminal, _):
        await terminal.shows('you said "fox" 2 of 3')


async def test_a_player_who_is_out_can_only_watch():
    async with seated(*deal(), *night(), *eaten("Ada", Role.CHICKEN)) as (terminal, table):
        await terminal.shows("Ada was eaten", "can't chat now")
        await terminal.press("hello", "enter", "tab")
    assert table.actions == []


async def test_the_end_shows_every_card_and_what_happened():
    cards = dict(zip(TEN, Role, strict=True)) | {"Ivy": None}
    ending = [events.GameEnded("foxes", "outnumbered", cards), Result(("Ben",), "ab", "a/b.lanfox", "foxes")]
    async with seated(*deal(), *day(), SeatLeft("Jo", "left", 5), *ending, columns=130) as (terminal, _):
        await terminal.shows("THE FOXES WIN", "Den Mother", "not shown", "Your team lost", "a/b.lanfox")
        await terminal.shows("Day 1: Jo (Rooster) left.")


async def test_someone_who_is_out_is_offered_no_timer_keys():
    async with seated(*deal(), *day(), Clock(3600)) as (terminal, table):
        await terminal.shows("Ctrl+T")
        await terminal.is_told(table, SeatLeft("Ada", "dropped", 9))
        assert "Ctrl+T" not in terminal.text


async def test_the_honour_question_says_whose_answer_counts():
    async with seated(*deal(), *day(), prompt("cub", ["yes", "no"], "yes", secret=True)) as (terminal, _):
        assert "Only the Fox Cub's answer counts." in terminal.text


async def test_a_game_closed_at_night_does_not_sleep_on():
    closed = Result((), "ab", "games/1.transcript", "unfinished")
    async with seated(*deal(), *night(), Reach(("Ben",), False, ()), closed) as (terminal, _):
        await terminal.shows("NO WINNER", "Type to chat")
        assert "Can't reach" not in terminal.text and "z Z" not in terminal.text
