"""One game out of a tournament's record, to be replayed."""

from pathlib import Path
from typing import BinaryIO

from lanfox.errors import LanfoxError
from lanfox.events import Result, Seat
from lanfox.log.charter import Charter
from lanfox.table.past import OwnSecrets, PastGame, checked
from lanfox.text import clean, match
from lanfox.tournament.consensus.judging import entries_in, new_run
from lanfox.tournament.consensus.ledger import Ledger
from lanfox.tournament.consensus.record import verify_record


class _Found(Exception):
    def __init__(self, charter: Charter, log: bytes, seat: Seat) -> None:
        self.charter, self.log, self.seat = charter, log, seat


async def read_recorded_game(record: Path, round: int, player: str, home: Path | None) -> PastGame:
    """The record is checked as far as that game. Raises LanfoxError."""

    def met(ledger: Ledger, charter: Charter, log: bytes) -> None:
        if ledger.round == round and (name := match(player, ledger.names)) in charter.names:
            raise _Found(charter, log, name)

    def find(stream: BinaryIO) -> PastGame:
        try:
            verify_record(stream, met)
        except _Found as found:
            seat = found.seat
            return _told(found.charter, found.log, OwnSecrets(home, lambda _, seats: seat in seats))
        raise LanfoxError(f'The record has no game of "{clean(player, 40)}" in round {round}.')

    return await checked(record, find)


def _told(charter: Charter, log: bytes, secrets: OwnSecrets) -> PastGame:
    run = new_run(charter, *secrets.seated(charter))
    for entry in entries_in(log):
        run.append(entry)
    if not run.ended:
        run.conclude()
    assert run.ended
    result = Result(run.ended.winners, run.ended.digest.hex(), "", run.ended.verdict)
    return PastGame(secrets.started(charter), (*(show.event for show in run.dealer.story), result))
