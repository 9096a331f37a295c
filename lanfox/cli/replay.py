"""`lanfox replay`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from lanfox.cli import console
from lanfox.cli.flags import add_shared
from lanfox.cli.folder import data_folder
from lanfox.cli.running import run
from lanfox.table.past import read_past_game
from lanfox.ui import json_lines
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.replay import replay as replay_in_lines
from lanfox.ui.replay.reel import Reel
from lanfox.ui.replay.screen import replay as replay_on_screen
from lanfox.ui.screen.window import Window


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a transcript")
    parser.add_argument("--public", action="store_true", help="leave out your own hand or card")
    add_shared(parser, "plain", "json")
    parser.set_defaults(run=replay)


def replay(arguments: Namespace) -> None:
    transcript, home = Path(arguments.file).expanduser(), None if arguments.public else data_folder()
    if arguments.json:
        _write_json(Reel(run(read_past_game(transcript, home))))
    elif arguments.plain or not console.has_full_screen():
        run(replay_in_lines(Console(), transcript, home, stepping=sys.stdout.isatty()))
    else:
        run(_on_screen(transcript, home))


async def _on_screen(transcript: Path, home: Path | None) -> None:
    window = Window()
    await window.run(replay_on_screen(window, transcript, home))


def _write_json(reel: Reel) -> None:
    json_lines.write(reel.started)
    for number, move in enumerate(reel.moves, 1):
        for event in move.events:
            json_lines.write(msgspec.to_builtins(event) | {"move": number, "chapter": move.chapter})
