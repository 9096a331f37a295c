"""A hall and a table that do only what a test tells them to."""

import asyncio
from contextlib import asynccontextmanager

from lanfox.actions import Leave
from lanfox.table.events import Lobby, Member


async def _drain(queue):
    while (item := await queue.get()) is not None:
        if isinstance(item, Exception):
            raise item
        yield item


class FakeTable:
    def __init__(self):
        self.actions = []
        self._events = asyncio.Queue()

    def send(self, *events):
        """An exception among them is raised from the stream."""
        for event in events:
            self._events.put_nowait(event)

    @property
    def all_taken(self):
        return self._events.empty()

    def events(self):
        return _drain(self._events)

    def act(self, action):
        self.actions.append(action)
        if isinstance(action, Leave):
            self.send(None)


class FakeHall:
    def __init__(self, name="Ada"):
        self.name = name
        self.table = FakeTable()
        self.listings = asyncio.Queue()
        self.stored, self.past = [], []
        self.refusal = None
        self.entered = []
        self.seated = False

    def remember_name(self, name):
        self.name = name or self.name

    def nearby(self):
        return _drain(self.listings)

    @asynccontextmanager
    async def sit(self, *how):
        self.entered.append(how)
        if self.refusal:
            raise self.refusal
        self.seated = True
        try:
            yield self.table
        finally:
            self.seated = False

    def host(self, plan):
        return self.sit("host", plan)

    def solo(self, plan):
        return self.sit("solo", plan)

    def join(self, where):
        return self.sit("join", where)

    def watch(self, where):
        return self.sit("watch", where)

    def resume(self, game):
        return self.sit("resume", game)

    def interrupted(self):
        return self.stored

    def past_games(self):
        return self.past


def lobby(names=("Ada", "Ben"), *, bots=(), hosting=True, game="chicken", settings=None, not_ready=None):
    """Ada is you, and the first name is the host."""
    people = [
        Member(name, "amber otter lamp", False, None, name == "Ada", name == names[0]) for name in names
    ]
    members = (*people, *(Member(name, "amber otter lamp", True, names[0], False, False) for name in bots))
    settings = settings or {"roles": "basic", "day": "180"}
    return Lobby(f"{names[0]}'s table", game, settings, members, ("10.0.0.7:4000",), hosting, None, not_ready)
