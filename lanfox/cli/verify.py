"""`lanfox verify`."""

from argparse import ArgumentParser, Namespace

from lanfox.app.narrator import outcome, table_news
from lanfox.cli import records
from lanfox.cli.flags import add_shared, read_path
from lanfox.events import Result, SeatLeft
from lanfox.games import GAMES
from lanfox.table.transcripts import verify_file
from lanfox.text import listed
from lanfox.tournament.consensus.record import is_record
from lanfox.ui.headless import json_lines


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=read_path, help="a game's transcript, or a tournament's record"
    )
    parser.add_argument(
        "other", metavar="OTHER", type=read_path, nargs="?", help="another record, to compare with it"
    )
    add_shared(parser, "json")
    parser.set_defaults(run=lambda arguments: (records.compare if arguments.other else verify)(arguments))


def verify(arguments: Namespace) -> None:
    path = arguments.file
    if path.is_file() and is_record(path):  # a pipe can't be read twice
        records.verify(arguments)
        return
    verified = verify_file(path)
    charter, digest = verified.charter, verified.digest.hex()
    departures = [event for event in verified.events if isinstance(event, SeatLeft)]
    not_shown = GAMES[charter.game].not_shown(verified.events)
    if arguments.json:
        json_lines.write(
            {
                "event": "verified",
                "game": charter.game,
                "settings": dict(charter.settings),
                "seats": charter.names,
                "verdict": verified.verdict,
                "winners": verified.winners,
                "digest": digest,
                "departures": departures,
                "not_shown": not_shown,
            }
        )
        return
    print(f"This is a valid transcript of {GAMES[charter.game].title}, played by {listed(charter.names)}.")
    for departure in departures:
        print(*table_news(departure))
    print(outcome(Result(verified.winners, digest, str(path), verified.verdict)))
    # The seats sign the verdict, but anyone can cut a transcript short of it.
    if verified.verdict == "unfinished":
        print("That proves only how the game began. The others may have played on after this file ends.")
    elif not_shown:
        print(f"No card is shown for {listed(not_shown, 'or')}, so there may be more winners.")
    print(f"Digest: {digest}")
