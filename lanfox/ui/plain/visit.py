"""One stay at a table: events become lines, and lines become actions."""

import asyncio

from lanfox.actions import Leave
from lanfox.events import Error, Event, Pointed, Prompt, Result, Said, Started
from lanfox.table.events import CaughtUp, Clock, Lobby, PromptClosed, Reach, Waiting
from lanfox.table.ports import Table
from lanfox.tasks import first_of
from lanfox.text import listed
from lanfox.ui.looks import look_of, title_of
from lanfox.ui.narrator import table_news
from lanfox.ui.notices import describe_lobby, lobby_news, lobby_state, score_line
from lanfox.ui.plain.commands import AFTERWARDS, Commands, how_to_admit
from lanfox.ui.plain.console import Console
from lanfox.ui.sitting import GOODBYE, WARN_AT, TableState

PATIENCE = 3  # seconds of one wait, before it is worth a line


class PlainVisit:
    def __init__(self, console: Console, table: Table, lesson: bool = False) -> None:
        self._console, self._table = console, table
        self._sitting = TableState(table.act)
        self._commands = Commands(console, self._sitting, lesson)
        self._loop = asyncio.get_running_loop()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._news = asyncio.Event()
        self._missed = False

    async def pay(self) -> None:
        try:
            await first_of(self._listen(), self._read())
        finally:
            for timer in self._timers.values():
                timer.cancel()

    async def _read(self) -> None:
        await self._news.wait()
        while not self._commands.leaving and (line := await self._console.read()) is not None:
            # A script's answers are all there from the start, and each is for the next question.
            while (
                self._console.piped
                and line.isdecimal()
                and self._sitting.playing
                and self._sitting.seated
                and not self._sitting.prompts
            ):
                self._news.clear()
                await self._news.wait()
            self._commands.obey(line)
        if self._sitting.watcher and not self._commands.leaving:
            await asyncio.Event().wait()  # a watcher needs no input
        elif self._commands.leaving or not self._commands.has_stake():
            self._table.act(Leave())
            await asyncio.sleep(GOODBYE)  # cut short when the events end
        else:
            self._console.say("The input has ended. To take your seat again: lanfox resume")

    async def _listen(self) -> None:
        async for event in self._table.events():
            lobby, troubled, was_open = (
                self._sitting.lobby,
                self._sitting.trouble(),
                set(self._sitting.prompts),
            )
            playing = self._sitting.playing
            self._sitting.see(event, self._loop.time())
            if isinstance(event, Lobby):
                self._tell_lobby(None if playing else lobby, event)
            elif isinstance(event, Prompt) and event is self._sitting.admission:
                self._console.say(event.text, how_to_admit(event))
            elif isinstance(event, Reach) and (trouble := self._sitting.trouble()) != troubled:
                self._console.say(trouble or "Everyone can be reached again.")
            elif isinstance(event, PromptClosed) and event.timed_out and event.id in was_open:
                self._console.say("Time is up.")
            elif self._sitting.catching_up and not isinstance(event, Started | Error):
                self._retell(event)
            else:
                self._tell(event)
            self._news.set()

    def _tell_lobby(self, before: Lobby | None, lobby: Lobby) -> None:
        if before is None or before.table != lobby.table:
            self._console.say(f"{title_of(lobby.game)}, at {lobby.table}.", *describe_lobby(lobby))
            self._tell_score()
            chat = "" if self._sitting.watcher else "Type to chat. "
            host = "/start starts the game, /bot adds a bot, /game picks another game, " * lobby.hosting
            self._console.say(f"{chat}{host}/help lists the commands.")
        else:
            self._console.say(*lobby_news(before, lobby))
        if before is None or lobby_state(before) != lobby_state(lobby):
            self._console.say(lobby_state(lobby))

    def _tell_score(self) -> None:
        if self._sitting.score:
            self._console.say(score_line(self._sitting.score))

    def _retell(self, event: Event) -> None:
        """A game in progress is summed up once we are level with it, rather than read out."""
        if narrator := self._commands.narrator:
            self._missed |= bool([*narrator.tell(event), *narrator.describe(event)])

    def _tell(self, event: Event) -> None:
        say, commands = self._console.say, self._commands
        if isinstance(event, Started):
            commands.narrator = look_of(event.game).narrator(event)
            say(f"{title_of(event.game)} begins, with {listed(event.seats)}. /help lists the commands.")
        elif narrator := commands.narrator:
            in_play = list(narrator.in_play())
            say(*narrator.tell(event), *narrator.describe(event))
            if list(narrator.in_play()) != in_play:
                say(*narrator.in_play())
            if narrator.rings(event):
                self._console.ring()
        say(*table_news(event))
        match event:
            case Said() | Pointed() if commands.narrator and commands.narrator.retells(event):
                pass
            case Said(seat, text):
                say(f"  {seat} says: {text}")
            case Pointed(seat, at):
                say(f"  {seat} points at {at}." if at else f"  {seat} stops pointing.")
            case Error(message):
                say(message)
            case Prompt():
                commands.ask(event)
            case CaughtUp() if self._missed:
                self._missed = False
                say("The game so far:")
                commands.obey("/table")
            case Result():
                self._tell_score()
                if self._sitting.seated:
                    say("What now?", *AFTERWARDS.lines())
            case Clock(seconds, paused):
                self._later(
                    "clock", None if paused or not seconds or seconds <= WARN_AT else seconds - WARN_AT
                )
            case Waiting():
                self._later("waiting", PATIENCE)

    def _later(self, topic: str, seconds: float | None) -> None:
        if timer := self._timers.pop(topic, None):
            timer.cancel()
        if seconds is not None:
            self._timers[topic] = self._loop.call_later(seconds, self._remind, topic)

    def _remind(self, topic: str) -> None:
        if topic == "clock" and self._sitting.seconds_left():
            self._console.say(f"{WARN_AT} seconds left." + " /extend adds time." * self._sitting.seated)
        elif topic == "waiting" and self._sitting.waiting and not self._sitting.prompt:
            self._console.say(f"{self._sitting.waiting_for()}.")
