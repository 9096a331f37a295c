"""`lanfox replay`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import msgspec

from lanfox.app.home import Home
from lanfox.app.replay import Replay
from lanfox.cli import console
from lanfox.cli.flags import add_number, add_shared, read_path
from lanfox.cli.running import open_app, run, run_face
from lanfox.errors import UsageError
from lanfox.storage.folder import data_folder
from lanfox.table.past import PastGame, read_past_game
from lanfox.tournament.consensus.record import is_record
from lanfox.tournament.past import read_recorded_game
from lanfox.tournament.scoring.results import MAX_ROUNDS
from lanfox.ui.games import ui_of
from lanfox.ui.headless import json_lines
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.replay import tell_replay


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=read_path, help="a transcript, or a tournament's record")
    add_number(parser, "--round", "R", range(1, MAX_ROUNDS + 1), "for a record: the game's round")
    parser.add_argument("--player", metavar="NAME", help="for a record: one of the game's players")
    parser.add_argument("--public", action="store_true", help="hide your own cards")
    add_shared(parser, "plain", "json")
    parser.set_defaults(run=replay)


def replay(arguments: Namespace) -> None:
    app, read = open_app(arguments), _reader(arguments)
    if console.is_interactive() and not arguments.json:
        run(run_face(arguments, app, app.replay(read), Home(app)))
        return
    game = run(read())
    whole = Replay(game, ui_of(game.started.game))
    if not arguments.json:
        run(tell_replay(Console(), whole, stepping=False))
        return
    json_lines.write(whole.started)
    for number, move in enumerate(whole.moves, 1):
        for event in move.events:
            json_lines.write(msgspec.to_builtins(event) | {"move": number, "chapter": move.chapter})


def _reader(arguments: Namespace) -> Callable[[], Coroutine[Any, Any, PastGame]]:
    path, home = arguments.file, None if arguments.public else data_folder()
    if arguments.round and arguments.player:
        return partial(read_recorded_game, path, arguments.round, arguments.player, home)
    if arguments.round or arguments.player or (path.is_file() and is_record(path)):
        raise UsageError("To pick a game from a tournament's record, give both --round R and --player NAME.")
    return partial(read_past_game, path, home)
