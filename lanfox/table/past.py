"""A finished game told again: from its transcript, and with the secrets that this user's journal holds."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.events import Event, Result, Seat, Started
from lanfox.log.charter import Charter
from lanfox.sealed.memory import Answer, Memory
from lanfox.sealed.seating import secrets_of
from lanfox.sealed.values import Secrets
from lanfox.sealed.verifier import verify
from lanfox.storage.disk import reading
from lanfox.storage.folder import FINISHED, JOURNAL
from lanfox.storage.journal import read_records
from lanfox.storage.sent import check_sent
from lanfox.table.files import read_game_header
from lanfox.table.sharing import started_of
from lanfox.table.transcripts import script_for

T = TypeVar("T")

_FOLDERS = ("journals", "tournaments/*/journals")


@dataclass(frozen=True)
class PastGame:
    started: Started  # `you` is empty in the public view
    events: tuple[Event, ...]  # the last is the Result


class OwnSecrets:
    """This user's own part in a game. With no data folder, or no sound journal in it, there is none."""

    def __init__(self, home: Path | None, is_meant: Callable[[Path, Collection[Seat]], bool]) -> None:
        """Two copies of lanfox may have sat at one table. `is_meant` picks one, by its journal and seats."""
        self._home, self._is_meant = home, is_meant
        self._you: tuple[Seat, ...] = ()

    def seated(self, charter: Charter) -> tuple[Mapping[Seat, Secrets], Memory]:
        best: tuple[Mapping[Seat, Secrets], Memory] = {}, Memory()
        for journal in self._journals(charter):
            with suppress(OSError, LanfoxError):
                ours, memory = _recall(journal, charter)
                if ours and (not best[0] or self._is_meant(journal, ours)):
                    best = ours, memory
        self._you = tuple(best[0])
        return best

    def started(self, charter: Charter) -> Started:
        return started_of(charter, self._you)

    def _journals(self, charter: Charter) -> list[Path]:
        patterns = [f"{folder}/*-{charter.id.hex()[:8]}*" for folder in _FOLDERS]
        found = [path for pattern in patterns for path in self._home.glob(pattern)] if self._home else []
        return sorted(path for path in found if path.suffix in (FINISHED, JOURNAL))


async def read_past_game(transcript: Path, home: Path | None) -> PastGame:
    """Raises LanfoxError unless the transcript is whole and true."""
    secrets = OwnSecrets(home, lambda journal, _: _are_twins(journal, transcript))
    game = await checked(transcript, lambda stream: verify(stream, script_for, secrets.seated))
    result = Result(game.winners, game.digest.hex(), str(transcript), game.verdict)
    return PastGame(secrets.started(game.charter), (*game.events, result))


def _are_twins(journal: Path, transcript: Path) -> bool:
    return (journal.stem, journal.parent.parent.name) == (transcript.stem, transcript.parent.parent.name)


async def checked(path: Path, check: Callable[[BinaryIO], T]) -> T:
    with reading(path), path.open("rb") as stream:  # closing it stops a check that was given up on
        return await asyncio.to_thread(check_sent, stream, check)


def _recall(journal: Path, charter: Charter) -> tuple[dict[Seat, Secrets], Memory]:
    """The secrets of the people at this laptop, but not of its bots, and what they answered in private."""
    header, memory = read_game_header(journal), Memory()
    if header.seating.charter.id != charter.id:
        return {}, memory
    with journal.open("rb") as stream:
        for record in read_records(stream, journal):
            with suppress(wire.Malformed):  # it is of another kind
                memory.note(wire.decode(record, Answer))
    people = [
        place for place, chair in enumerate(charter.chairs) if chair.key == header.key and not chair.bot
    ]
    return secrets_of(charter, header.seed, people), memory
