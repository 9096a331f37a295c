"""A tournament's place in the data folder: its journal, its games' files, and its record."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.log.charter import Bytes32
from lanfox.p2p.frames import Endpoints
from lanfox.storage.disk import Sync, saving, write_whole
from lanfox.storage.folder import FINISHED, JOURNAL, TRANSCRIPT, StoredGame, newest_first
from lanfox.storage.journal import is_in_use, read_header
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


class SavedPledge(wire.Record, frozen=True):
    version: int
    secret: Bytes32


class PledgeFile:
    """Holds the secret from our signature of a charter until its journal begins."""

    def __init__(self, home: Path, key: bytes) -> None:
        self.path = home / "tournaments" / f"{key.hex()[:6]}.pledge"

    def write(self, secret: bytes, sync: Sync) -> None:
        write_whole(self.path, wire.encode(SavedPledge(VERSION, secret)), sync)

    def read(self) -> bytes:
        """Empty if there is none."""
        with suppress(OSError, wire.Malformed):
            saved: SavedPledge = wire.decode(self.path.read_bytes(), SavedPledge)
            return saved.secret
        return b""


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

    def write_record(self, pieces: Iterable[bytes], sync: Sync) -> None:
        with saving("record", self.record.parent):
            write_whole(self.record, pieces, sync)


def read_tournament_header(path: Path) -> TournamentHeader:
    header: TournamentHeader = read_header(path, TournamentHeader)
    if not 1 <= header.version <= VERSION:
        raise LanfoxError(f"The saved game {path} is from a newer lanfox. Upgrade lanfox, then resume.")
    return header


def interrupted(home: Path) -> Sequence[StoredGame]:
    """Newest first. Each path is a journal."""
    return [stored for stored in _stored(home, lambda folder: folder.journal) if not is_in_use(stored.path)]


def records(home: Path) -> Sequence[StoredGame]:
    """Newest first."""
    return _stored(home, lambda folder: folder.record)


def _stored(home: Path, file_of: Callable[[TournamentFolder], Path]) -> list[StoredGame]:
    folders = {
        file_of(folder): folder for folder in map(TournamentFolder, (home / "tournaments").glob("*-*-*/"))
    }
    found = []
    for when, path in newest_first(folders):
        folder, names = folders[path], tuple[str, ...]()
        with suppress(LanfoxError):  # One that is damaged is still listed, so that resuming it says so.
            header = read_tournament_header(folder.journal if folder.journal.exists() else folder.finished)
            names = tuple(signup.name for signup in header.signed_charter.charter.signups)
        found.append(StoredGame(path, folder.path.name.partition("-")[0], names, when, tournament=True))
    return found
