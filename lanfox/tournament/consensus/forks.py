"""Where two valid records of one tournament part, and what that proves of whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from lanfox.tournament.consensus.facts import Quorum
from lanfox.tournament.consensus.record import VerifiedRecord
from lanfox.tournament.scoring.results import Entrant


@dataclass(frozen=True)
class Fork:
    round: int
    signed_both: tuple[Entrant, ...]
    one_attempt: bool  # an honest voter commits once in an attempt, but may back another seal in a later one
    had_withdrawn: tuple[
        Entrant, ...
    ]  # signed one seal, though the other holds their word that they wouldn't

    @property
    def cheats(self) -> tuple[Entrant, ...]:
        return self.signed_both * self.one_attempt + self.had_withdrawn


def fork_between(first: VerifiedRecord, second: VerifiedRecord) -> Fork | None:
    """None if one is the other, or a beginning of it."""

    def named(voters: Iterable[int]) -> tuple[Entrant, ...]:
        return tuple(first.entries[number].name for number in sorted(voters))

    for one, other in zip(first.quorums, second.quorums, strict=False):
        if one.seal != other.seal:
            both = set(one.voters).intersection(other.voters)
            withdrawn = _withdrawn(one).intersection(other.voters) | _withdrawn(other).intersection(
                one.voters
            )
            return Fork(one.seal.round, named(both), one.attempt == other.attempt, named(withdrawn))
    return None


def _withdrawn(quorum: Quorum) -> set[int]:
    return {fact.author for fact in quorum.seal.withdrawals if fact.round <= quorum.seal.round}
