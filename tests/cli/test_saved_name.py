"""`name.txt`, as editors save it."""

import pytest

from lanfox.cli import main
from lanfox.cli.arguments import parse
from lanfox.cli.running import open_app
from lanfox.storage.folder import read_name
from tests.ui.terminal import on_screen

NOT_UTF_8 = ["utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("saved", ["José", "\ufeffJosé\r\n", "\r\n  José \r\nBen\r\n"])
def test_utf_8_is_read(saved, lanfox_home):
    (lanfox_home / "name.txt").write_bytes(saved.encode())
    assert read_name(lanfox_home) == "José"


@pytest.mark.parametrize("saved", [*("José".encode(each) for each in NOT_UTF_8), "Ada".encode("utf-16-le")])
@pytest.mark.parametrize("flag", ["--auto", "--json"])
def test_with_nobody_to_ask_anything_else_stops_the_game(saved, flag, lanfox_home, capsys):
    (lanfox_home / "name.txt").write_bytes(saved)
    assert main(["solo", "outfoxed", flag]) == 1
    said = capsys.readouterr().err
    assert all(words in said for words in (str(lanfox_home / "name.txt"), "UTF-8", "--name"))
    assert (lanfox_home / "name.txt").read_bytes() == saved


def test_a_given_name_needs_no_file(lanfox_home):
    (lanfox_home / "name.txt").write_text("José", "utf-16")
    assert main(["solo", "outfoxed", "--auto", "--name", "Ada"]) == 0
    assert (lanfox_home / "name.txt").read_text("utf-16") == "José"


async def test_a_person_is_told_why_and_asked_again(lanfox_home):
    (lanfox_home / "name.txt").write_text("José", "cp1252")
    tables = open_app(parse(["--interface", "127.0.0.1"])).tables
    async with on_screen(tables) as terminal:
        await terminal.shows("name.txt", "UTF-8", "call you?")
        assert (lanfox_home / "name.txt").read_text("cp1252") == "José"
        await terminal.press("Zoë", "enter")
        await terminal.until(lambda: tables.name)
    assert (read_name(lanfox_home), tables.name_trouble) == ("Zoë", "")
