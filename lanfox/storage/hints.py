"""The kinds of move that this user has made, kept in `hints.json`. Losing it only brings the hints back."""

from contextlib import suppress
from pathlib import Path

import msgspec

from lanfox.storage.disk import write_whole
from lanfox.storage.versioned import read_versioned

VERSION = 1


class _Saved(msgspec.Struct):
    version: int
    made: dict[str, list[str]]


class MovesMade:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "hints.json"
        self._made: dict[str, set[str]] = {}
        self._read()

    def has_made(self, game: str, kind: str) -> bool:
        return kind in self._made.get(game, ())

    def note(self, game: str, *kinds: str) -> None:
        self._made.setdefault(game, set()).update(kinds)
        if self._read():  # again, since another copy of lanfox may have added to it
            saved = _Saved(VERSION, {game: sorted(made) for game, made in sorted(self._made.items())})
            with suppress(OSError):
                write_whole(self._path, msgspec.json.encode(saved) + b"\n", sync=lambda _: None)

    def _read(self) -> bool:
        """Whether the file may be written over. A newer version's is left for that version."""
        saved, is_newer = read_versioned(self._path, _Saved, VERSION)
        for game, kinds in saved.made.items() if saved else ():
            self._made.setdefault(game, set()).update(kinds)
        return not is_newer
