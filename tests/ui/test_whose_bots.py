"""Every face says whose laptop knows which bots' cards."""

import pytest
from msgspec.structs import replace

from lanfox.app.narrator import table_news
from lanfox.app.replay import Replay
from lanfox.events import Result, Started
from lanfox.games.chicken.events import CardDealt, RolesAnnounced
from lanfox.games.chicken.roles import Role
from lanfox.games.chicken.setups import roles_for
from lanfox.table.events import CaughtUp
from lanfox.table.past import PastGame
from lanfox.table.room.table_lobby import BOT_NAMES
from lanfox.ui.games import ui_of
from tests.ui.fakes import FakeService
from tests.ui.plain.lines import in_plain
from tests.ui.stage.audience import on_stage
from tests.ui.terminal import seated

PEOPLE, BOTS = ("Ada", "Benjamin", "Charlotte", "Dee", "Evelyn"), tuple(BOT_NAMES[:15])
CROWD = Started(PEOPLE + BOTS, "chicken", {}, ("Ada",), BOTS, dict(zip(BOTS, PEOPLE * 3, strict=True)))
ROLES = RolesAnnounced(tuple(roles_for("basic", 20)), "aloud")


def says_it(text):
    (sentence,) = table_news(CROWD)
    return all(name in sentence for name in CROWD.seats) and sentence in " ".join(text.split())


def test_the_words():
    bots = {"Maple": "Ada", "Olive": "Ben", "Ziggy": "Ada"}
    assert table_news(Started(("Ada", "Ben", *bots), "chicken", {}, (), tuple(bots), bots)) == [
        "Ada's laptop runs Maple and Ziggy, and knows their cards.",
        "Ben's laptop runs Olive, and knows its cards.",
    ]


@pytest.mark.parametrize(("game", "people"), [("chicken", ["Ada"]), ("outfoxed", ["Ada", "Ben"])])
def test_nothing_is_said_alone_or_without_secrets(game, people):
    assert table_news(Started((*people, "Maple"), game, {}, (), ("Maple",), {"Maple": "Ada"})) == []


async def test_it_fits_the_screen_and_the_stage_after_the_deal():
    async with seated(CROWD, ROLES, CardDealt(Role.FOX)) as (terminal, _):
        assert says_it(terminal.text)
    async with on_stage(replace(CROWD, you=()), CaughtUp(), ROLES) as (terminal, _):
        assert says_it(terminal.text)


async def test_plain_lines_and_a_replay_say_it(monkeypatch):
    async with in_plain(monkeypatch, FakeService(), CROWD) as lines:
        await lines.says("begins, with")
        assert says_it(lines.getvalue())
    assert says_it(
        Replay(PastGame(CROWD, (ROLES, Result((), "", "", "unfinished"))), ui_of("chicken"))
        .moves[0]
        .sentences[0]
    )
