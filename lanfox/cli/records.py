"""A tournament's record: `lanfox tournament standings`, and `lanfox verify` when it is given one."""

import io
import os
import sys
from argparse import Namespace
from pathlib import Path

from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.table.disk import trouble
from lanfox.tournament.export import as_csv
from lanfox.tournament.record import Checked, is_record, verify_record
from lanfox.tournament.standings import standings
from lanfox.ui import json_lines
from lanfox.ui.tournament import words
from lanfox.ui.tournament.records import describe_outcome, describe_record


def verify(arguments: Namespace) -> None:
    checked = _check(Path(arguments.file).expanduser())
    if arguments.json:
        json_lines.write({"event": "verified_tournament"} | _fields(checked))
        return
    history, rows = checked.history, standings(checked.history)
    counts = {"entrant": len(rows), "round": len(history.rounds), "game": checked.games}
    print(f"This is a valid record of {checked.title}, in {GAMES[history.plan.game].title}.")
    print("Checked: {}, {} and {}.".format(*(words.counted(count, thing) for thing, count in counts.items())))
    for row in rows:
        if row.status == "disqualified":
            print(f"{row.name} cheated, and was disqualified.")
    print(describe_outcome(checked))
    print(f"Digest: {checked.digest.hex()}")


def show_standings(arguments: Namespace) -> None:
    target = arguments.csv and Path(arguments.csv).expanduser()
    if target and target.is_file() and (target.suffix == ".lanfox" or is_record(target)):
        raise UsageError(f"{target} is the record of a game or a tournament: give --csv another path.")
    checked = _check(Path(arguments.file).expanduser())
    if target:
        try:
            target.write_bytes(as_csv(standings(checked.history)))
        except OSError as error:
            raise LanfoxError(f"{target} can't be written: {trouble(error)}.") from None
    if arguments.json:
        json_lines.write({"event": "standings"} | _fields(checked))
        return
    print(*describe_record(checked, arguments.working), sep="\n")
    if target:
        print(f"Wrote {target}")


def _fields(checked: Checked) -> dict[str, object]:
    return {
        "title": checked.title,
        "plan": checked.history.plan,
        "settings": checked.settings,
        "entries": checked.entries,
        "round": len(checked.history.rounds),
        "games": checked.games,
        "finished": checked.finished,
        "standings": standings(checked.history),
        "digest": checked.digest.hex(),
    }


def _check(path: Path) -> Checked:
    try:
        with _Watched(io.FileIO(path)) as stream:
            return verify_record(stream)
    except OSError as error:
        raise LanfoxError(f"{path} can't be read: {trouble(error)}.") from None


class _Watched(io.BufferedReader):
    """Tells a terminal how much has been checked, since a long evening takes a while."""

    def read(self, size: int | None = -1, /) -> bytes:
        if total := sys.stderr.isatty() and os.fstat(self.fileno()).st_size:
            print(f"Checking every game: {100 * self.tell() // total}%", end="\r", file=sys.stderr)
        return super().read(size)

    def close(self) -> None:
        if sys.stderr.isatty():
            print(" " * 30, end="\r", file=sys.stderr)
        super().close()
