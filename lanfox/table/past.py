"""A finished game told again: from its transcript, and with the secrets that this user's journal holds."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.events import Event, Result, Seat, Started
from lanfox.log.charter import Charter
from lanfox.sealed.memory import Answer, Memory
from lanfox.sealed.seating import secrets_of
from lanfox.sealed.values import Secrets
from lanfox.sealed.verifier import verify
from lanfox.table.disk import trouble
from lanfox.table.files import FINISHED, JOURNAL, read_header
from lanfox.table.journal import read_records
from lanfox.table.transcripts import script_for

_SHELVES = ("journals", "tournaments/*/journals")


@dataclass(frozen=True)
class PastGame:
    started: Started  # `you` is empty in the public view
    events: tuple[Event, ...]  # the last is the Result


async def read_past_game(transcript: Path, home: Path | None) -> PastGame:
    """With no data folder, the public view. Raises LanfoxError unless the transcript is whole and true."""
    ours: dict[Seat, Secrets] = {}

    def seated(charter: Charter) -> tuple[Mapping[Seat, Secrets], Memory]:
        for journal in _journals(home, charter, transcript) if home else ():
            with suppress(OSError, LanfoxError):  # the public view needs no journal
                secrets, memory = _recall(journal, charter)
                if secrets:
                    ours.update(secrets)
                    return ours, memory
        return ours, Memory()

    try:
        with transcript.open("rb") as stream:  # closing it stops a check that was given up on
            game = await asyncio.to_thread(verify, stream, script_for, seated)
    except OSError as error:
        raise LanfoxError(f"{transcript} can't be read: {trouble(error)}.") from None
    started = Started(game.charter.names, game.charter.game, dict(game.charter.settings), tuple(ours))
    result = Result(game.winners, game.digest.hex(), str(transcript), game.verdict)
    return PastGame(started, (*game.events, result))


def _journals(home: Path, charter: Charter, transcript: Path) -> list[Path]:
    """Two copies of lanfox may have sat at one table. The transcript's name tells which one is meant."""
    found = [path for shelf in _SHELVES for path in home.glob(f"{shelf}/*-{charter.id.hex()[:8]}-*")]
    journals = [path for path in found if path.suffix in (FINISHED, JOURNAL)]
    return sorted(journals, key=lambda path: (path.stem != transcript.stem, path))


def _recall(journal: Path, charter: Charter) -> tuple[dict[Seat, Secrets], Memory]:
    """The secrets of the people at this laptop, but not of its bots, and what they answered in private."""
    header, memory = read_header(journal), Memory()
    if header.roll.charter.id != charter.id:
        return {}, memory
    with journal.open("rb") as stream:
        for record in read_records(stream, journal):
            with suppress(wire.Malformed):  # it is of another kind
                memory.note(wire.decode(record, Answer))
    people = [
        place for place, chair in enumerate(charter.chairs) if chair.key == header.key and not chair.bot
    ]
    return secrets_of(charter, header.seed, people), memory
