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
from lanfox.storage.journal import Journal, create, damaged
from lanfox.table.files import GameFiles
from lanfox.table.frames import endpoints
from lanfox.table.play.players import Laptop
from lanfox.table.runtime import Worker
from lanfox.table.stay import Stay, not_now
from lanfox.tasks import background
from lanfox.text import distinct_names
from lanfox.tournament.consensus.charter import Application, SignedTournament
from lanfox.tournament.consensus.proposals import why_unsound
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.live.files import VERSION, TournamentFolder, TournamentHeader
from lanfox.tournament.live.gossip import Gossip
from lanfox.tournament.live.lobby import LOBBY_BEAT, Candidate, Convener
from lanfox.tournament.live.log_store import GameLogStore
from lanfox.tournament.live.match import MatchContext
from lanfox.tournament.live.reporter import StatusReporter
from lanfox.tournament.live.rounds import RoundRunner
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
        replica: Callable[..., Replica],
    ) -> None:
        super().__init__(laptop, web, GameFiles(home, laptop.runtime.sync), dialler)
        self._web, self._home, self._check, self._new_replica = web, home, check, replica
        self._whereabouts = dialler
        self._gossip, self._reporter = Gossip(web), StatusReporter(web, laptop.feed)
        self._evening: RoundRunner | None = None

    def entered(
        self, start: Convener | Candidate | tuple[TournamentHeader, TournamentFolder]
    ) -> AbstractAsyncContextManager[Self]:
        return self._staying(partial(self._attend, start))

    def act(self, action: Action) -> None:
        if self._evening:
            self._evening.note_action()
        if isinstance(action, Say):
            self._chatting = not (self._evening and self._evening.in_game)
        super().act(action)
        self._web.stirred.set()

    async def _attend(self, start: Convener | Candidate | tuple[TournamentHeader, TournamentFolder]) -> None:
        if isinstance(start, tuple):
            await self._spend_evening(*start)
        elif signed_charter := await self._gather(start):
            await self._spend_evening(*await self._enter(start, signed_charter))

    async def _gather(self, side: Convener | Candidate) -> SignedTournament | None:
        """The lobby. Returns None if we go before the tournament starts."""

        async def step() -> None:
            self._web.register.beat(LOBBY_BEAT)
            if not (side.signed_charter or self._gossip.signed_charter) and (roll := side.review()):
                self._web.entered = set(roll.charter.keys)
                self._reporter.tell_lobby(roll)
                self._reporter.tell_chat(roll.charter.signups)
                self._arrive()
            if isinstance(side, Convener):
                side.door.ask(self._laptop.prompts, side.signup.name)
            elif side.held:
                self._arrive()
            self._web.gossip()
            await asyncio.sleep(LOBBY_PAUSE)

        self._handle = partial(self._act_in_lobby, side.act)
        self._gossip.host, self._gossip.step = side.host, step
        await self._gossip.stepped.until(
            lambda: side.signed_charter or self._gossip.signed_charter or self._going
        )
        self._handle, self._gossip.step = not_now, None
        self._laptop.prompts.clear()
        return side.signed_charter or self._gossip.signed_charter

    async def _enter(
        self, side: Convener | Candidate, signed_charter: SignedTournament
    ) -> tuple[TournamentHeader, TournamentFolder]:
        """Begin the journal. Unless we are in the charter, ask for late entry."""
        web, charter, runtime = self._web, signed_charter.charter, self._laptop.runtime
        if reason := why_unsound(charter):
            raise LanfoxError(f"That tournament can't be entered. {reason}")
        folder = TournamentFolder.of(self._home, signed_charter, web.key)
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
        places = tuple((key, endpoints(self._whereabouts.addresses_of(key))) for key in charter.keys)
        header = TournamentHeader(
            VERSION, signed_charter, web.key, side.secret, self._whereabouts.port, places
        )
        await runtime.work(partial(create, folder.journal, wire.encode(header), runtime.sync))
        return header, folder

    async def _spend_evening(self, header: TournamentHeader, folder: TournamentFolder) -> None:
        runtime = self._laptop.runtime
        journal = Journal(folder.journal, runtime.sync)

        def restore() -> Replica:
            try:
                return self._new_replica(
                    header.signed_charter, self._web.signer, header.secret, journal.recover()[1:]
                )
            except wire.Malformed:
                raise damaged(folder.journal) from None

        try:
            replica = await runtime.work(restore)
            log_store = GameLogStore(replica, folder.games, runtime, self._check)
            context = MatchContext(self._laptop, self._web, self._gossip, replica, log_store, folder)
            await self._follow(context, RoundRunner(context, journal, self._reporter, self._check))
        finally:
            self._gossip.step = None
            await asyncio.shield(runtime.work(journal.close))

    async def _follow(self, context: MatchContext, evening: RoundRunner) -> None:
        replica = context.replica
        await evening.recall_report()
        self._reporter.tell_chat(replica.ledger.signups, shown=False)
        self._gossip.begin(replica, context.log_store)
        self._evening, self._handle, self._gossip.step = evening, evening.act, evening.step
        self._web.stirred.set()
        self._arrive()
        async with background() as spawn:
            spawn(evening.hold_witnessed())
            playing = spawn(evening.play())
            await self._gossip.stepped.until(lambda: self._going or (playing.done() and replica.me is None))
            await evening.part(playing, for_good=self._leaving)
        if not self._going:
            raise LanfoxError(
                f"You weren't let in, and {replica.ledger.charter.title} has gone on without you."
            )
