"""A tournament's place in the data folder: its journal, its games' files, and its record."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.log.charter import Bytes32
from lanfox.storage.journal import is_in_use
from lanfox.table.files import FINISHED, JOURNAL, MAX_LISTED, TRANSCRIPT, first_record, save_ending
from lanfox.table.frames import Endpoints
from lanfox.table.ports import StoredGame
from lanfox.tournament.consensus.charter import SignedTournament

VERSION = 2  # 1 is read too


class TournamentHeader(wire.Record, frozen=True):
    """The first record of a tournament's journal."""

    version: int
    signed_charter: SignedTournament
    key: Bytes32
    secret: Bytes32  # opens our pledge
    port: int  # that this node listened on
    endpoints: tuple[tuple[Bytes32, Endpoints], ...]  # where the others were


class TournamentFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.games = path, path / "games"
        self.journal, self.finished = path / f"tournament{JOURNAL}", path / f"tournament{FINISHED}"
        self.record = path.with_name(path.name + TRANSCRIPT)

    @staticmethod
    def of(home: Path, signed_charter: SignedTournament, key: bytes) -> "TournamentFolder":
        """Two copies of lanfox may enter one tournament, so the key is part of the name."""
        charter = signed_charter.charter
        return TournamentFolder(
            home / "tournaments" / f"{charter.rules.game}-{charter.id.hex()[:8]}-{key.hex()[:6]}"
        )

    def write_record(self, pieces: Iterable[bytes], sync: Callable[[FileIO], None]) -> None:
        save_ending("record", self.record, pieces, sync)


def read_header(path: Path) -> TournamentHeader:
    header = first_record(path, TournamentHeader)
    if not 1 <= header.version <= VERSION:
        raise LanfoxError(f"The journal {path} was written by a newer lanfox: upgrade, and resume.")
    return header


def interrupted(home: Path) -> Sequence[StoredGame]:
    """Newest first. Each path is a journal."""
    return [stored for stored in _stored(home, lambda folder: folder.journal) if not is_in_use(stored.path)]


def records(home: Path) -> Sequence[StoredGame]:
    """Newest first."""
    return _stored(home, lambda folder: folder.record)


def _stored(home: Path, file_of: Callable[[TournamentFolder], Path]) -> list[StoredGame]:
    dated = []
    for path in (home / "tournaments").glob("*-*-*/"):
        with suppress(OSError):
            dated.append((file_of(TournamentFolder(path)).stat().st_mtime, path))
    found = []
    for when, path in sorted(dated, reverse=True)[:MAX_LISTED]:
        folder, names = TournamentFolder(path), tuple[str, ...]()
        with suppress(LanfoxError):  # One that is damaged is still listed, so that resuming it says so.
            header = read_header(folder.journal if folder.journal.exists() else folder.finished)
            names = tuple(signup.name for signup in header.signed_charter.charter.signups)
        found.append(StoredGame(file_of(folder), path.name.partition("-")[0], names, when))
    return found
