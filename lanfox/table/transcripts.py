"""Checks a transcript file, with no network and no secret."""

from pathlib import Path

from lanfox.dealer import Script
from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.games.outfoxed import BY_LOT
from lanfox.log.charter import Charter
from lanfox.sealed.verifier import Verified, verify
from lanfox.table.disk import trouble
from lanfox.text import clean


def script_for(charter: Charter) -> Script:
    if charter.game not in GAMES:
        raise LanfoxError(f'This lanfox doesn\'t have the game "{clean(charter.game, 40)}".')
    game, settings = GAMES[charter.game], dict(charter.settings)
    # What `tidy` makes of a name depends on the Python's Unicode tables, so a seat's own isn't put to it.
    first = settings.get("first", BY_LOT)
    plain = settings | {"first": BY_LOT} if first != BY_LOT and first in charter.names else settings
    try:
        if charter.settings != tuple(sorted(settings.items())) or plain != game.tidy(plain):
            raise UsageError("its settings aren't all there, in order, each in its one spelling.")
        if charter.protocol > 1 and first not in (BY_LOT, *charter.names):
            raise UsageError("whoever begins isn't spelled as their seat is.")
        game.prepare(plain, charter.names)
        return game.script(settings, charter.names)
    except UsageError as error:  # it is the file that is wrong, not the command
        raise LanfoxError(f"That game could never have been played: {error}") from None


def verify_file(path: Path) -> Verified:
    """Raises LanfoxError unless the file is a whole and true transcript."""
    try:
        with path.open("rb") as stream:
            return verify(stream, script_for)
    except OSError as error:
        raise LanfoxError(f"{path} can't be read: {trouble(error)}.") from None
