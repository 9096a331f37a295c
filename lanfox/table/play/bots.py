"""Runs one bot: it hears its own seat's events, thinks away from the event loop, and keeps a human pace."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count
from math import inf
from random import Random
from typing import Protocol, TypeVar

from lanfox.actions import Player, PointAt, Say
from lanfox.events import ClockChanged, Event, Pointed, PointedInDen, Prompt, Said, Seat, Started, Whispered
from lanfox.table.runtime import Worker
from lanfox.tasks import Signal, now

T = TypeVar("T")

# The least and the most seconds. They are drawn apart from the bot's own dice, whose use depends on its role.
MOVE_PAUSE = (0.8, 1.6)
FIRST_TALK_PAUSES = (2.0, 5.0)
LATER_TALK_PAUSES = (6.0, 14.0)
REPLY_PAUSES = (1.5, 4.0)
FEWEST_TURNS = 2  # in one talk
MOST_TURNS = 12  # after which it only replies
# It stops talking and answers this long before its deadline.
LAST_SECONDS, LAST_SHARE = 6, 0.25  # whichever is less
MAX_UNHEARD = 1000  # events; beyond them a bot misses the talk, but nothing else

_TALK = (Said, Pointed, Whispered, PointedInDen, ClockChanged)


class BotTable(Protocol):
    """What a bot needs from the session."""

    turned: Signal

    def speak(self, seat: Seat, action: Say | PointAt) -> None: ...

    def answer(self, prompt: Prompt, option: str) -> None: ...

    def people_are_ready(self, asking: Seat) -> bool: ...


class BotDriver:
    def __init__(self, player: Player, stage: BotTable, think: Worker, pace: Random | None) -> None:
        self._player, self._stage, self._worker, self._pace = player, stage, think, pace
        self._unheard: list[Event] = []
        self._seats: tuple[Seat, ...] = ()  # just its own
        self._people: set[Seat] = set()
        self._stirred = False  # by something that may call for a reply
        self._last_word = inf

    def hear(self, event: Event) -> None:
        match event:
            case Started(seats):
                self._seats, self._people = event.you, set(seats) - {*event.bots, *event.you}
            case ClockChanged():
                self._last_word = inf  # The people want more time, and its own timer still answers for it.
            case Said(seat) | Whispered(seat) | Pointed(seat) | PointedInDen(seat) if seat in self._people:
                self._stir()
            case Pointed(_, at) if at in self._seats:
                self._stir()
        if len(self._unheard) < MAX_UNHEARD or not isinstance(event, _TALK):
            self._unheard.append(event)

    async def play(self, prompt: Prompt) -> None:
        if prompt.talk:
            await self._talk(prompt)
        ready_at = now() + (self._pace.uniform(*MOVE_PAUSE) if self._pace else 0)
        if prompt.talk:  # A person's last pointer may still be on its way.
            await asyncio.sleep(max(ready_at - now(), 0))
        option = await self._think(partial(self._player.choose, prompt))
        await asyncio.sleep(max(ready_at - now(), 0))
        self._stage.answer(prompt, option)

    async def _talk(self, prompt: Prompt) -> None:
        """Keep the people company until they are ready, so that it can still answer what they say."""
        seconds = prompt.seconds or inf
        self._last_word = now() + seconds - min(LAST_SECONDS, LAST_SHARE * seconds)
        for turn in count():
            if turn < FEWEST_TURNS:
                await asyncio.sleep(self._pause(FIRST_TALK_PAUSES))
            elif not self._pace or not await self._next_turn(prompt.seat, unasked=turn < MOST_TURNS):
                return
            self._stirred = False
            for action in await self._think(partial(self._player.chatter, prompt)):
                self._stage.speak(prompt.seat, action)

    async def _next_turn(self, seat: Seat, unasked: bool) -> bool:
        """Wait for it. False if the talk is over first."""

        def is_over() -> bool:
            return self._stage.people_are_ready(seat) or now() >= self._last_word

        while not is_over():
            pause = self._pause(LATER_TALK_PAUSES)
            await self._stage.turned.until(lambda: self._stirred or is_over(), pause)
            if self._stirred:
                await self._stage.turned.until(is_over, self._pause(REPLY_PAUSES))
                return True
            if unasked:
                return not is_over()
        return False

    def _pause(self, seconds: tuple[float, float]) -> float:
        return min(self._pace.uniform(*seconds), max(self._last_word - now(), 0.001)) if self._pace else 0

    def _stir(self) -> None:
        self._stirred = True
        self._stage.turned.fire()

    async def _think(self, thought: Callable[[], T]) -> T:
        def job() -> T:
            # Taken here, one by one, so that a thought that is cancelled before it begins loses none.
            while self._unheard:
                self._player.see(self._unheard.pop(0))
            return thought()

        return await self._worker(job)
