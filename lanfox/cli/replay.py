"""`lanfox replay`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from lanfox.cli import console
from lanfox.cli.flags import add_number, add_shared
from lanfox.cli.running import run
from lanfox.errors import UsageError
from lanfox.storage.folder import data_folder
from lanfox.table.past import PastGame, read_past_game
from lanfox.tournament.consensus.record import is_record
from lanfox.tournament.scoring.results import MAX_ROUNDS
from lanfox.ui import json_lines
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.replay import replay as replay_in_lines
from lanfox.ui.replay.reel import Replay
from lanfox.ui.replay.screen import replay as replay_on_screen
from lanfox.ui.screen.window import Window

Read: TypeAlias = Callable[[], Coroutine[Any, Any, PastGame]]


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a transcript, or a tournament's record")
    add_number(parser, "--round", "R", range(1, MAX_ROUNDS + 1), "for a record: the game's round")
    parser.add_argument("--player", metavar="NAME", help="for a record: one of the game's players")
    parser.add_argument("--public", action="store_true", help="leave out your own hand or card")
    add_shared(parser, "plain", "json")
    parser.set_defaults(run=replay)


def replay(arguments: Namespace) -> None:
    read = _reader(arguments)
    if arguments.json:
        _write_json(Replay(run(read())))
    elif arguments.plain or not console.has_full_screen():
        run(replay_in_lines(Console(), read, stepping=console.is_interactive()))
    else:
        run(_on_screen(read))


def _reader(arguments: Namespace) -> Read:
    path, home = Path(arguments.file).expanduser(), None if arguments.public else data_folder()
    if arguments.round and arguments.player:
        from lanfox.tournament.past import read_recorded_game

        return partial(read_recorded_game, path, arguments.round, arguments.player, home)
    if arguments.round or arguments.player or (path.is_file() and is_record(path)):
        raise UsageError("To pick a game from a tournament's record, give both --round R and --player NAME.")
    return partial(read_past_game, path, home)


async def _on_screen(read: Read) -> None:
    window = Window()
    await window.run(replay_on_screen(window, read))


def _write_json(reel: Replay) -> None:
    json_lines.write(reel.started)
    for number, move in enumerate(reel.moves, 1):
        for event in move.events:
            json_lines.write(msgspec.to_builtins(event) | {"move": number, "chapter": move.chapter})
