"""Carries events from the shell to a face, and actions back."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeAlias

from lanfox.actions import Action
from lanfox.events import Event

MAX_UNREAD = 1000  # events; then the shell waits for the face


class Feed:
    def __init__(self) -> None:
        self._unread: deque[Event] = deque()
        self._latest: dict[type[Event], Event] = {}
        self.closed = False
        self._error: BaseException | None = None
        self._news = asyncio.Event()
        self._room = asyncio.Event()

    def emit(self, event: Event) -> None:
        if not self.closed:
            self._unread.append(event)
            self._news.set()

    def update(self, state: Event) -> None:
        """Emit an event that describes a state, if that has changed."""
        if self._latest.get(type(state)) != state:
            self._latest[type(state)] = state
            self.emit(state)

    def latest(self, kind: type[Event]) -> Event | None:
        return self._latest.get(kind)

    def forget_states(self) -> None:
        """The face starts a new screen, and must be told each state afresh."""
        self._latest.clear()

    async def room(self) -> None:
        """Whatever emits in a loop waits here on each turn."""
        while len(self._unread) >= MAX_UNREAD and not self.closed:
            self._room.clear()
            await self._room.wait()

    def close(self, error: BaseException | None = None) -> None:
        if not self.closed:
            self.closed, self._error = True, error
            self._news.set()
            self._room.set()

    async def events(self) -> AsyncIterator[Event]:
        while self._unread or not self.closed:
            if self._unread:
                self._room.set()
                yield self._unread.popleft()
            else:
                self._news.clear()
                await self._news.wait()
        if self._error:
            raise self._error


class Table(Protocol):
    """One laptop's place at a table, through the lobby, the game and any rematches."""

    def events(self) -> AsyncIterator[Event]:
        """For one reader. It ends after `Leave`, and raises LanfoxError if the table is lost."""

    def act(self, action: Action) -> None:
        """Never blocks or raises: what can't be done gets an `Error` event."""


OpenTable: TypeAlias = Callable[[], AbstractAsyncContextManager[Table]]
