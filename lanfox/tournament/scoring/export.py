"""Standings as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from lanfox.tournament.scoring.results import RoundLine, StandingRow

# A second May at a table is called "May 2".
_MONTHS = (
    "jan|january|feb|february|mar|march|apr|april|may|june?|july?|aug|august"
    "|sept?|september|oct|october|nov|november|dec|december"
)
_NOT_TEXT = re.compile(rf"(^|;)(?=[\W\d_]|(?:true|false)$|(?:{_MONTHS})\W*\d)", re.IGNORECASE)


def as_csv(rows: Sequence[StandingRow]) -> bytes:
    """UTF-8 after a byte order mark, without which Excel reads it in the local code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    tie_breaks = [tie_break.name.capitalize() for tie_break in rows[0].tie_breaks]
    rounds = [f"Round {number}" for number in range(1, len(rows[0].rounds) + 1)]
    writer.writerow(["Rank", "Name", "Score", *tie_breaks, "Status", *rounds])
    for row in rows:
        values = [tie_break.value for tie_break in row.tie_breaks]
        writer.writerow([row.rank, _text(row.name), row.score, *values, row.status, *map(_round, row.rounds)])
    return text.getvalue().encode("utf-8-sig")


def _round(line: RoundLine) -> str:
    return f"{line.fate} at table {line.table}" if line.table else line.fate


def _text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date.

    In many countries a spreadsheet splits at semicolons, and so a cell can begin after one as well.
    """
    return _NOT_TEXT.sub(r"\1'", name)
