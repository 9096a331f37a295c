"""Checks a transcript file, with no network and no secret."""

from pathlib import Path

from lanfox.dealer import Script
from lanfox.errors import LanfoxError, UsageError
from lanfox.games import GAMES
from lanfox.log.charter import Charter
from lanfox.sealed.verifier import Verified, verify
from lanfox.storage.disk import reading
from lanfox.storage.sent import check_sent
from lanfox.text import clean, fold


def script_for(charter: Charter) -> Script:
    if charter.game not in GAMES:
        raise LanfoxError(f'This lanfox doesn\'t have the game "{clean(charter.game, 40)}".')
    game, settings = GAMES[charter.game], dict(charter.settings)
    # What `tidy` makes of a name depends on the Python's Unicode tables, so a seat's own isn't put to it.
    naming, defaults = game.naming_seats(settings), game.tidy({})
    plain = settings | {name: defaults[name] for name, seat in naming.items() if seat in charter.names}
    try:
        if charter.settings != tuple(sorted(settings.items())) or plain != game.tidy(plain):
            raise UsageError("its settings aren't all there, in order, each in its one spelling.")
        if charter.protocol == 1:
            naming = {name: _seat_in_protocol_1(typed, charter.names) for name, typed in naming.items()}
        if not set(naming.values()) <= set(charter.names):
            raise UsageError("a setting names a player, and doesn't spell the name as the player does.")
        game.prepare(plain | {name: defaults[name] for name in naming}, charter.names)
        return game.script(settings | naming, charter.names)
    except UsageError as error:  # it is the file that is wrong, not the command
        raise LanfoxError(f"That game could never have been played: {error}") from None


def _seat_in_protocol_1(typed: str, seats: tuple[str, ...]) -> str:
    """Not `match`, which forgives more: what a stored game means must never change."""
    found = [seat for seat in seats if fold(seat) == fold(typed)] or [
        seat for seat in seats if fold(seat).startswith(fold(typed))
    ]
    return found[0] if len(found) == 1 else typed


def verify_file(path: Path) -> Verified:
    """Raises LanfoxError unless the file is a whole and true transcript."""
    with reading(path), path.open("rb") as stream:
        return check_sent(stream, lambda stream: verify(stream, script_for))
