"""A tournament with `--json` or `--auto`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from lanfox.events import Error, Event, Prompt, Result
from lanfox.table.events import Notice
from lanfox.table.ports import Table
from lanfox.tournament.events import Scoreboard, TournamentLobby, TournamentResult
from lanfox.tournament.ports import Ready, Resign
from lanfox.tournament.scoring.results import StandingRow
from lanfox.tournament.scoring.standings import standings
from lanfox.ui import json_lines
from lanfox.ui.auto import decline
from lanfox.ui.narrator import outcome
from lanfox.ui.sitting import OpenTable
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState


class Standings(Event, frozen=True, tag="standings"):
    """Stands for `Scoreboard` in JSON lines, so that a program needn't work out the tie-breaks."""

    round: int
    standings: tuple[StandingRow, ...]


class _Ranked:
    def __init__(self, table: Table) -> None:
        self.act, self._table = table.act, table

    async def events(self) -> AsyncIterator[Event]:
        async for event in self._table.events():
            ranked = isinstance(event, Scoreboard) and event.history
            yield Standings(len(ranked.rounds), standings(ranked)) if ranked else event


async def run_json(sit: OpenTable, source: int | None) -> None:
    @asynccontextmanager
    async def sit_ranked() -> AsyncIterator[Table]:
        async with sit() as table:
            yield _Ranked(table)

    await json_lines.run(sit_ranked, source, TournamentResult, {"ready": Ready(), "resign": Resign()})


async def run_auto(sit: OpenTable) -> None:
    evening = TournamentState()
    async with sit() as table:
        async for event in table.events():
            arriving, lines = evening.terms is None, evening.see(event)
            match event:
                case TournamentLobby(addresses=[address, *_]) if arriving:
                    lines = [f"Entered {event.title}. Others can type: lanfox tournament join {address}"]
                case Prompt() if isinstance(evening.terms, TournamentLobby):
                    lines = decline(table, event)
                case Result():
                    lines = [outcome(event)]
                case Error(text) | Notice(text):
                    lines = [text]
                case TournamentResult(rows, digest, record):
                    lines = [
                        *words.as_table(rows, evening.bots),
                        *lines,
                        f"Record: {record}",
                        f"Digest: {digest}",
                    ]
            for line in lines:
                print(line, flush=True)
