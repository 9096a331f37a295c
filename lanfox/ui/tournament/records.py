"""A finished tournament, as its record tells it."""

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.table.past import checked
from lanfox.table.ports import StoredGame
from lanfox.tournament.consensus.record import VerifiedRecord, verify_record
from lanfox.tournament.scoring.standings import standings
from lanfox.ui.tournament import words

CHECKING = "Checking every game"
UNFINISHED = "The record stops before the end: the tournament may have gone on without whoever kept it."


def describe_outcome(record: VerifiedRecord) -> str:
    return words.champions(standings(record.history)) if record.finished else UNFINISHED


def describe_record(record: VerifiedRecord, working: bool = False) -> list[str]:
    """With `working`, each entrant's games and sums too."""
    plan, rows = record.history.plan, standings(record.history)
    lines = [
        f"{record.title}: {GAMES[plan.game].title}. {words.describe_plan(plan)}.",
        *words.as_table(rows, {entry.name for entry in record.entries if entry.auto}),
    ]
    if rows[0].tie_breaks:
        lines.append(", ".join(f"{words.HEADINGS[tie.name]}: {tie.name}" for tie in rows[0].tie_breaks) + ".")
    for row in rows if working else ():
        heading, *sums = words.describe_standing(row, plan)
        lines += ["", heading, *(f"  {line}" for line in sums)]
    return [*lines, "", describe_outcome(record)]


async def read_record(stored: StoredGame) -> list[str]:
    """Its standings, or else what is wrong with it."""
    try:
        return [*describe_record(await checked(stored.path, verify_record)), f"Record: {stored.path}"]
    except LanfoxError as error:
        return [str(error)]
