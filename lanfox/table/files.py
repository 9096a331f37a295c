"""The data folder: the player's name, the journals and the transcripts."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeVar

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.log.charter import Bytes32, Charter
from lanfox.storage.disk import trouble, write_whole
from lanfox.storage.journal import damaged, is_in_use, read_records
from lanfox.table.frames import Endpoints, Seating, TableId
from lanfox.table.ports import StoredGame
from lanfox.text import MAX_NAME, clean

JOURNAL, FINISHED, TRANSCRIPT = ".journal", ".finished", ".lanfox"
MAX_LISTED = 200  # of the stored games of one kind, the newest

T = TypeVar("T")


class GameHeader(wire.Record, frozen=True):
    """A journal's first record."""

    table: TableId
    roll: Seating
    key: Bytes32
    seed: Bytes32
    port: int | None  # that this node listened on; None in a solo game
    endpoints: tuple[Endpoints, ...]  # where each laptop was, in the order of `roll.keys`

    def __post_init__(self) -> None:
        if self.key not in self.roll.keys or len(self.endpoints) != len(self.roll.keys):
            raise ValueError("not a seat of this game")


def read_header(path: Path) -> GameHeader:
    return first_record(path, GameHeader)


def first_record(path: Path, expected: type[T]) -> T:
    """Of a journal. Raises LanfoxError."""
    try:
        with path.open("rb") as stream:
            return wire.decode(next(read_records(stream, path), b""), expected)
    except OSError as error:
        raise LanfoxError(f"The journal {path} can't be read: {trouble(error)}.") from None
    except wire.Malformed:
        raise damaged(path) from None


def save_ending(what: str, path: Path, data: bytes | Iterable[bytes], sync: Callable[[FileIO], None]) -> None:
    """A transcript or a record, which its journal can make again. Raises LanfoxError."""
    try:
        write_whole(path, data, sync)
    except OSError as error:
        raise LanfoxError(
            f"The {what} can't be saved in {path.parent} ({trouble(error)}): "
            "put that right, then run `lanfox resume`."
        ) from None


class GameFiles:
    def __init__(self, home: Path, sync: Callable[[FileIO], None]) -> None:
        self._home, self._sync = home, sync

    def name(self) -> str | None:
        with suppress(OSError), (self._home / "name.txt").open(encoding="utf-8", errors="ignore") as file:
            return clean(file.readline(10 * MAX_NAME), MAX_NAME) or None
        return None

    def remember_name(self, name: str) -> None:
        with suppress(OSError):  # then it is asked for again next time
            write_whole(self._home / "name.txt", f"{name}\n".encode(), self._sync)

    def new_journal(self, header: GameHeader) -> Path:
        charter = header.roll.charter
        seats = [(chair.bot, seat) for seat, chair in enumerate(charter.chairs, 1) if chair.key == header.key]
        return self.journal_of(charter, min(seats)[1])  # a person's, rather than their bot's

    def journal_of(self, charter: Charter, seat: int) -> Path:
        """Two copies of lanfox may sit at one table, so the name has the seat's number: 0 for a watcher."""
        name = f"{time.strftime('%Y-%m-%d')}-{charter.game}-{charter.id.hex()[:8]}-{seat}"
        return self._home / "journals" / f"{name}{JOURNAL}"

    def write_transcript(self, journal: Path, transcript: bytes) -> Path:
        path = self._transcript_of(journal)
        save_ending("transcript", path, transcript, self._sync)
        return path

    def interrupted(self) -> list[StoredGame]:
        return [game for game in self._stored(JOURNAL, lambda path: path) if not is_in_use(game.path)]

    def past_games(self) -> list[StoredGame]:
        return self._stored(FINISHED, self._transcript_of)

    def _transcript_of(self, journal: Path) -> Path:
        return self._home / "transcripts" / f"{journal.stem}{TRANSCRIPT}"

    def _stored(self, suffix: str, shown_as: Callable[[Path], Path]) -> list[StoredGame]:
        dated = []
        for journal in (self._home / "journals").glob(f"*{suffix}"):
            with suppress(OSError):
                dated.append((shown_as(journal).stat().st_mtime, journal))
        games = []
        for when, journal in sorted(dated, reverse=True)[:MAX_LISTED]:
            # One that is damaged is still listed, so that resuming it says what is wrong.
            if game := next((name for name in GAMES if f"-{name}-" in journal.name), None):
                seats: tuple[str, ...] = ()
                with suppress(LanfoxError):
                    seats = read_header(journal).roll.charter.names
                games.append(StoredGame(shown_as(journal), game, seats, when))
        return games
