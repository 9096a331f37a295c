"""Checks a transcript file, with no network and no secret."""

from pathlib import Path

from lanfox.dealer import Script
from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.log.charter import Charter
from lanfox.sealed.verifier import Verified, verify
from lanfox.table.disk import trouble
from lanfox.text import clean


def script_for(charter: Charter) -> Script:
    if charter.game not in GAMES:
        raise LanfoxError(f'This lanfox doesn\'t have the game "{clean(charter.game, 40)}".')
    game, settings = GAMES[charter.game], dict(charter.settings)
    try:
        if charter.settings != tuple(sorted(game.tidy(settings).items())):
            raise UsageError("its settings aren't all there, in order, each in its one spelling.")
        return game.prepare(settings, charter.names)
    except UsageError as error:  # it is the file that is wrong, not the command
        raise LanfoxError(f"That game could never have been played: {error}") from None


def verify_file(path: Path) -> Verified:
    """Raises LanfoxError unless the file is a whole and true transcript."""
    try:
        with path.open("rb") as stream:
            return verify(stream, script_for)
    except OSError as error:
        raise LanfoxError(f"{path} can't be read: {trouble(error)}.") from None
