"""One laptop's place in a tournament, as a face sees it: the lobby, and then the evening."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from lanfox import wire
from lanfox.actions import Action, Say
from lanfox.errors import LanfoxError
from lanfox.table.files import Files
from lanfox.table.frames import spots
from lanfox.table.journal import Journal, create, damaged
from lanfox.table.machine import Worker
from lanfox.table.players import Laptop
from lanfox.table.stay import Stay, not_now
from lanfox.table.timing import background
from lanfox.text import distinct_names
from lanfox.tournament.charter import Application, Founding
from lanfox.tournament.club import Club
from lanfox.tournament.evening import Evening
from lanfox.tournament.files import VERSION, Folder, Header
from lanfox.tournament.gossip import Gossip
from lanfox.tournament.herald import Herald
from lanfox.tournament.library import Library
from lanfox.tournament.lobby import LOBBY_BEAT, Candidate, Convener
from lanfox.tournament.match import Venue
from lanfox.tournament.proposals import why_unsound
from lanfox.tournament.web import Web, WebDialler

LOBBY_PAUSE = 0.2  # seconds between reviews of the lobby, so that a rush of entrants makes one roll


class Attendance(Stay):
    def __init__(
        self,
        laptop: Laptop,
        web: Web,
        home: Path,
        dialler: WebDialler,
        check: Worker,
        club: Callable[..., Club],
    ) -> None:
        super().__init__(laptop, web, Files(home, laptop.machine.sync), dialler)
        self._web, self._home, self._check, self._new_club = web, home, check, club
        self._whereabouts = dialler
        self._gossip, self._herald = Gossip(web), Herald(web, laptop.feed)
        self._evening: Evening | None = None

    def entered(
        self, start: Convener | Candidate | tuple[Header, Folder]
    ) -> AbstractAsyncContextManager[Self]:
        return self._staying(partial(self._attend, start))

    def act(self, action: Action) -> None:
        if self._evening:
            self._evening.note_action()
        if isinstance(action, Say):
            self._chatting = not (self._evening and self._evening.in_game)
        super().act(action)
        self._web.stirred.set()

    async def _attend(self, start: Convener | Candidate | tuple[Header, Folder]) -> None:
        if isinstance(start, tuple):
            await self._spend_evening(*start)
        elif founding := await self._gather(start):
            await self._spend_evening(*await self._enter(start, founding))

    async def _gather(self, side: Convener | Candidate) -> Founding | None:
        """The lobby. Returns None if we go before the tournament starts."""

        async def step() -> None:
            self._web.register.beat(LOBBY_BEAT)
            if not (side.founding or self._gossip.founding) and (roll := side.review()):
                self._web.entered = set(roll.charter.keys)
                self._herald.tell_lobby(roll)
                self._herald.tell_chat(roll.charter.signups)
                self._arrive()
            if isinstance(side, Convener):
                side.door.ask(self._laptop.desk, side.signup.name)
            elif side.held:
                self._arrive()
            self._web.gossip()
            await asyncio.sleep(LOBBY_PAUSE)

        self._handle = partial(self._act_in_lobby, side.act)
        self._gossip.host, self._gossip.step = side.host, step
        await self._gossip.stepped.until(lambda: side.founding or self._gossip.founding or self._going)
        self._handle, self._gossip.step = not_now, None
        self._laptop.desk.clear()
        return side.founding or self._gossip.founding

    async def _enter(self, side: Convener | Candidate, founding: Founding) -> tuple[Header, Folder]:
        """Begin the journal. Unless we are in the charter, ask for late entry."""
        web, charter, machine = self._web, founding.charter, self._laptop.machine
        if reason := why_unsound(charter):
            raise LanfoxError(f"That tournament can't be entered. {reason}")
        folder = Folder.of(self._home, founding, web.key)
        if folder.finished.exists():
            raise LanfoxError("You have left that tournament, and can't enter it again.")
        if folder.journal.exists() or (web.key in charter.keys and charter != side.signed):
            raise LanfoxError(
                "You have already entered that tournament: take your place with `lanfox resume`."
            )
        if web.key not in charter.keys:
            name = distinct_names([*(signup.name for signup in charter.signups), side.signup.name])[-1]
            web.register.revise(
                lobby=Application.by(web.signer, replace(side.signup, name=name, pledge=charter.id))
            )
        places = tuple((key, spots(self._whereabouts.addresses_of(key))) for key in charter.keys)
        header = Header(VERSION, founding, web.key, side.secret, self._whereabouts.port, places)
        await machine.work(partial(create, folder.journal, wire.encode(header), machine.sync))
        return header, folder

    async def _spend_evening(self, header: Header, folder: Folder) -> None:
        machine = self._laptop.machine
        journal = Journal(folder.journal, machine.sync)

        def restore() -> Club:
            try:
                return self._new_club(header.founding, self._web.signer, header.secret, journal.recover()[1:])
            except wire.Malformed:
                raise damaged(folder.journal) from None

        try:
            club = await machine.work(restore)
            library = Library(club, folder.games, machine, self._check)
            venue = Venue(self._laptop, self._web, self._gossip, club, library, folder)
            await self._follow(venue, Evening(venue, journal, self._herald, self._check))
        finally:
            self._gossip.step = None
            await asyncio.shield(machine.work(journal.close))

    async def _follow(self, venue: Venue, evening: Evening) -> None:
        club = venue.club
        await evening.recall_report()
        self._herald.tell_chat(club.ledger.signups, shown=False)
        self._gossip.begin(club, venue.library)
        self._evening, self._handle, self._gossip.step = evening, evening.act, evening.step
        self._web.stirred.set()
        self._arrive()
        async with background() as spawn:
            spawn(evening.hold_court())
            playing = spawn(evening.play())
            await self._gossip.stepped.until(lambda: self._going or (playing.done() and club.me is None))
            await evening.part(playing, for_good=self._leaving)
        if not self._going:
            raise LanfoxError(f"You weren't let in, and {club.ledger.charter.title} has gone on without you.")
