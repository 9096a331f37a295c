"""One evening in plain lines: a table's own lines and commands, and the tournament's between them."""

import asyncio
from collections.abc import AsyncIterator, Callable

from lanfox.actions import Leave
from lanfox.events import Event, Prompt, Result
from lanfox.table.ports import Table
from lanfox.text import listed
from lanfox.tournament.events import MatchClocks, Pending, RoundPaired, TournamentLobby, TournamentResult
from lanfox.ui.looks import title_of
from lanfox.ui.narrator import table_news
from lanfox.ui.plain.console import Console
from lanfox.ui.plain.visit import PlainVisit
from lanfox.ui.sitting import GOODBYE
from lanfox.ui.tournament import words
from lanfox.ui.tournament.evening import TournamentState
from lanfox.ui.tournament.plain_commands import EveningCommands


class EveningVisit(PlainVisit):
    def __init__(self, console: Console, table: Table) -> None:
        super().__init__(console, table)
        self._evening = TournamentState()
        self._own = self._commands = EveningCommands(console, self._sitting, self._evening)
        self._table = _Sifted(table, self._is_ours)

    async def _read(self) -> None:
        """Unlike at a table, the end of the input never gives up a place."""
        await self._news.wait()
        while not self._own.leaving and (line := await self._console.read()) is not None:
            self._own.obey(line)
        if self._own.for_good or isinstance(self._evening.terms, TournamentLobby):
            self._table.act(Leave())
            await asyncio.sleep(GOODBYE)  # cut short when the events end
        elif self._evening.terms and not self._evening.result:
            self._console.say("Your place is kept. To take it again: lanfox resume")

    def _is_ours(self, event: Event) -> bool:
        evening, say = self._evening, self._console.say
        ours, first, status = evening.concerns(event), evening.terms is None, evening.status()
        news = evening.see(event)
        if first and evening.terms:
            say(f"{title_of(evening.terms.plan.game)}, at {evening.terms.title}.", *self._own.terms())
            say(*words.describe_entries(event) if isinstance(event, TournamentLobby) else ())
            host = "/start starts it. " * (isinstance(event, TournamentLobby) and event.hosting)
            say(f"Type to chat. {host}/help lists the commands.")
        if isinstance(event, TournamentResult) or (isinstance(event, RoundPaired) and event.round > 1):
            say(*words.as_table(evening.rows, evening.bots))
        say(*news)
        match event:
            case TournamentLobby() | Pending() if evening.status() != status and not evening.seated_in():
                say(*[evening.status()] * (not evening.playing))
            case RoundPaired() if evening.seated_in():
                say(f"You are seated in {words.duration(round(event.seconds))}, or at once with /ready.")
                self._console.ring()
            case MatchClocks() if self._own.time_is_short():
                say("You have under a minute left on your clock.")
            case Prompt() if ours:
                say(event.text, f"Type /admit, then {listed(event.options, 'or')}.")
            case TournamentResult():
                say(f"Record: {event.record}")
        self._news.set()
        return ours

    def _tell(self, event: Event) -> None:
        if isinstance(event, Result):  # with no offer of a rematch
            self._console.say(*table_news(event))
        else:
            super()._tell(event)


class _Sifted:
    """A table without the events that `take` keeps for itself."""

    def __init__(self, table: Table, take: Callable[[Event], bool]) -> None:
        self.act, self._table, self._take = table.act, table, take

    async def events(self) -> AsyncIterator[Event]:
        async for event in self._table.events():
            if not self._take(event):
                yield event
