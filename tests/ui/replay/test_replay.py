import json
import shutil

import pytest

from lanfox.app.replay import Replay
from lanfox.cli import main
from lanfox.cli.arguments import parse
from lanfox.cli.running import open_app
from lanfox.games import GAMES
from lanfox.table.past import PastGame, read_past_game
from lanfox.ui.games import GAME_UIS
from lanfox.ui.games.chicken.card_words import who_you_are
from lanfox.ui.screen.replay import ReplayPage
from lanfox.ui.screen.window import Window
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.terminal import in_terminal, on_screen


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A data folder in which Ada has played Fox & Chicken, and a service that lists that game."""
    home, service = tmp_path_factory.mktemp("played"), FakeService()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANFOX_HOME", str(home))
        assert main(["solo", "chicken", "--players", "5", "--name", "Ada", "--auto"]) == 0
        service.past = open_app(parse([])).tables.past_games()
    return home, service.past


def service_of(past, home):
    service = FakeService(home=home)
    service.past = past
    return service


async def card_in(transcript):
    [cards] = [
        event.cards for event in (await read_past_game(transcript, None)).events if hasattr(event, "why")
    ]
    return cards["Ada"]


async def test_a_past_game_is_stepped_through_with_the_card_that_was_held(played, monkeypatch):
    home, past = played
    card = await card_in(past[0].path)
    async with on_screen(service_of(past, home)) as terminal:
        await terminal.click("Past games")
        await terminal.press("enter")
        await terminal.shows("Move 1 of", "as Ada saw it", "cards in this game")
        await terminal.press("left", "down")
        night = terminal.text
        assert "NIGHT 1" in night and card.label.upper() not in night.partition("\n")[2]
        await terminal.press("tab")
        await terminal.shows(card.label.upper(), f"team {card.team.title()}")
        await terminal.press("tab", "right")
        await terminal.shows("Move 3 of", "Dawn")
        await terminal.press("up")
        assert terminal.text == night
        await terminal.press("end", "right")
        await terminal.shows("The End", "Transcript:")
        await terminal.press("home")
        await terminal.shows("Move 1 of")
        await terminal.press("escape")
        await terminal.shows("Tables nearby")

    async with in_plain(monkeypatch, service_of(past, home)) as lines:
        lines.type("past", "1", "", "secret", "next", "back", "last", "", "1", "xyzzy", "quit", "quit")
        await lines.until(lambda: lines.getvalue().count("Hello") == 2)
    said = lines.getvalue()
    numbers = [int(line.split()[1]) for line in said.splitlines() if line.startswith("Move ")]
    assert numbers[:4] == [1, 2, 4, 3] and numbers[4] > 4 and numbers[5:] == [1]
    assert who_you_are(card) in said and "That was the end." in said


@pytest.mark.parametrize("journal", ["elsewhere", "damaged", "not wanted"])
def test_without_its_journal_a_game_is_public(journal, played, lanfox_home, capsys):
    home, [game] = played
    if journal != "elsewhere":
        shutil.copytree(home, lanfox_home, dirs_exist_ok=True)
    for path in lanfox_home.glob("journals/*.finished") if journal == "damaged" else ():
        path.write_bytes(path.read_bytes().replace(b"answer", b"ANSWER", 1))
    assert main(["replay", str(game.path), "--json", *["--public"] * (journal == "not wanted")]) == 0
    started, *events = map(json.loads, capsys.readouterr().out.splitlines())
    kinds = {event["event"] for event in events}
    assert (
        started["you"] == [] and {"true_story", "result"} <= kinds and not {"card_dealt", "pack_met"} & kinds
    )


def test_a_transcript_that_was_changed_is_refused_with_the_reason(played, tmp_path, capsys):
    whole = played[1][0].path.read_bytes()
    for data, reason in (
        (whole[:2000], "cut short"),
        (whole.replace(b"Ada", b"Eve"), "changed"),
        (b"hi", "not a"),
    ):
        (tmp_path / "game").write_bytes(data)
        assert main(["replay", str(tmp_path / "game")]) == 1
        printed = capsys.readouterr()
        assert not printed.out and reason in printed.err


@pytest.mark.parametrize(
    ("game", "answers", "later"),
    [("forest", ["10 moons", "2 bells"], "Trick 1"), ("outfoxed", ["search", "roll", "roll"], "Edie")],
)
async def test_going_back_restores_the_screen(game, answers, later):
    events, _ = GAME_UIS[game].lesson.played("Ada", answers)
    replay = Replay(PastGame(GAME_UIS[game].lesson.started("Ada"), tuple(events)), GAME_UIS[game])

    async def face():
        window = Window()
        window.turn_to(page := ReplayPage(window, replay))
        await window.run(page.closed.wait())

    async with in_terminal(face) as terminal:
        await terminal.shows(GAMES[game].title)
        await terminal.press("right")
        second = terminal.text
        assert later in second and ("│Moon│" in second) == (game == "forest")
        await terminal.press("right", "right")
        assert terminal.text != second
        await terminal.press("left", "left")
        assert terminal.text == second


def test_in_a_pipe_a_replay_is_told_to_its_end(played, capsys):
    assert main(["replay", str(played[1][0].path), "--public"]) == 0
    said = capsys.readouterr().out
    assert "as everyone saw it" in said and "Night 1" in said and "Transcript:" in said
