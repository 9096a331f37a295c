"""Checks a transcript by running its script with no secrets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import BinaryIO

from lanfox.dealer import Script
from lanfox.errors import LanfoxError, UsageError
from lanfox.events import Event, Seat
from lanfox.log.chain import BadEntry
from lanfox.log.charter import Charter
from lanfox.log.transcript import Ending, TranscriptReader
from lanfox.sealed.epilogue import retell
from lanfox.sealed.memory import Memory
from lanfox.sealed.run import Run
from lanfox.sealed.values import Secrets
from lanfox.wire import Malformed


@dataclass(frozen=True)
class Verified:
    charter: Charter
    verdict: str
    winners: tuple[Seat, ...]
    digest: bytes
    events: tuple[Event, ...]  # the public ones, fouls among them


def verify(
    stream: BinaryIO,
    prepare: Callable[[Charter], Script],
    seated: Callable[[Charter], tuple[Mapping[Seat, Secrets], Memory]] = lambda _: ({}, Memory()),
) -> Verified:
    """Raises LanfoxError, with the reason. The events include the private ones of any `seated`."""
    reader = TranscriptReader(stream)
    if not reader.charter.is_valid():
        raise LanfoxError(
            "The transcript has been changed: its players and settings aren't the ones that were signed."
        )
    charter = reader.charter.charter
    try:
        run = Run(charter, prepare(charter), *seated(charter))
    except UsageError as error:
        raise LanfoxError(f"The transcript is of a game that this lanfox can't play. {error}") from None
    try:
        while not isinstance(record := reader.next(), Ending):
            run.dealer.notary.check(record)
            run.append(record)
        _end(run, record)
        retell(run, record.disclosures)
    except (Malformed, BadEntry) as error:
        raise LanfoxError(f"The transcript is not valid at step {len(run.chain.entries)}: {error}.") from None
    assert run.ended
    events = tuple(show.event for show in run.dealer.story)
    return Verified(charter, run.ended.verdict, run.ended.winners, run.ended.digest, events)


def _end(run: Run, ending: Ending) -> None:
    if ending.finished and run.dealer.decided:
        run.conclude()
    elif ending.finished != (run.dealer.result is not None):
        raise BadEntry("it ends before the game does" if ending.finished else "it hides the result")
    elif not run.ended:
        run.give_up()
