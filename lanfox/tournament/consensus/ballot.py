"""Agreeing on a round's seal, with no leader.

In each attempt a node proposes one seal. When a majority has proposed the same, it *locks* on that and
commits to it; a majority of commits decides. From then on it proposes what it is locked on. Two majorities
share a node, so after a decision no later attempt can carry another seal, unless that node cheats. One node
is too little to rely on, so at first a lock also takes more than two thirds of the voters who can be heard.
"""

from collections import defaultdict

from lanfox.tournament.consensus.facts import MAX_ATTEMPTS, Fact, Quorum, Seal, Vote, VotePhase
from lanfox.tournament.consensus.ledger import Ledger, majority_of

PATIENCE = 2.0  # seconds for the first attempt once a majority is in it, twice that for the second, and so on
CAREFUL_ATTEMPTS = 8  # then a bare majority locks, so that those who abstain stop nothing


class Ballot:
    def __init__(self, ledger: Ledger, me: int | None) -> None:
        self._ledger, self._me = ledger, me
        self.lock: Quorum | None = None
        self._seals: dict[bytes, Seal] = {}  # those that we could stand behind
        self._tallies: dict[Vote, dict[int, bytes]] = defaultdict(dict)
        self._cast: set[tuple[int, VotePhase, int]] = set()
        self._reached: dict[int, int] = {}  # each voter's latest attempt
        self._waiting: tuple[int, float] | None = None  # the attempt that a majority is in, and since when

    @property
    def has_voted(self) -> bool:
        return self._me in self._reached

    @property
    def is_contested(self) -> bool:
        """The first attempt hasn't been enough, for someone."""
        return any(self._reached.values())

    def add(self, fact: Fact[Vote]) -> bool:
        """Whether it is news. A second vote is ignored: if it counted elsewhere, its quorum will come."""
        vote = fact.claim
        if (fact.author, vote.phase, vote.attempt) in self._cast:
            return False
        self._cast.add((fact.author, vote.phase, vote.attempt))
        self._tallies[vote][fact.author] = fact.signature
        self._reached[fact.author] = max(vote.attempt, self._reached.get(fact.author, 0))
        return True

    def would_lock(self, attempt: int) -> bool:
        return self.lock is None or attempt > self.lock.attempt

    def hear_lock(self, quorum: Quorum) -> None:
        """A neighbour's, once checked. It may hear fewer voters than we do, so we count for ourselves."""
        self._seals[quorum.seal.id] = quorum.seal
        tally = self._tallies[Vote(quorum.phase, quorum.attempt, quorum.seal.id)]
        tally.update(zip(quorum.voters, quorum.signatures, strict=True))

    def lock_on(self, quorum: Quorum) -> None:
        self.lock = quorum
        self._seals[quorum.seal.id] = quorum.seal

    def quorum(self, away: frozenset[int]) -> Quorum | None:
        """A decision or a new lock, if the votes at hand make one."""
        for vote, tally in self._tallies.items():
            deciding = vote.phase == "commit"
            if (seal := self._seals.get(vote.seal)) and (deciding or self.would_lock(vote.attempt)):
                voters = self._ledger.voters_on(seal)
                backers, enough = sorted(voters.intersection(tally)), majority_of(voters)
                if len(backers) >= enough and (deciding or self._is_broad(vote, voters - away)):
                    named = tuple(backers[:enough] if deciding else backers)
                    return Quorum(vote.phase, vote.attempt, named, tuple(tally[n] for n in named), seal)
        return None

    def next_vote(self, view: Seal | None, voters: frozenset[int], now: float) -> Vote | None:
        """What to sign now. `view` is the seal that our own facts make, once they make one."""
        assert self._me is not None
        mine, lock = self._reached.get(self._me, -1), self.lock
        if lock and lock.attempt >= mine and (self._me, "commit", lock.attempt) not in self._cast:
            return Vote("commit", lock.attempt, lock.seal.id)
        if (seal := lock.seal if lock else view) is None:
            return None
        id = seal.id
        self._seals[id] = seal
        attempt = self._attempt(voters, now)
        return Vote("propose", attempt, id) if mine < attempt < MAX_ATTEMPTS else None

    def _is_broad(self, vote: Vote, heard: frozenset[int]) -> bool:
        attempt = max(vote.attempt, self._waiting[0] if self._waiting else 0)
        return attempt >= CAREFUL_ATTEMPTS or 3 * len(heard.intersection(self._tallies[vote])) > 2 * len(
            heard
        )

    def _attempt(self, voters: frozenset[int], now: float) -> int:
        """Only a majority can move us on, so no one voter can use the attempts up."""
        reached = sorted((self._reached.get(voter, -1) for voter in voters), reverse=True)
        common = max(reached[majority_of(voters) - 1], self.lock.attempt if self.lock else -1)
        if common < 0:
            return 0
        if self._waiting is None or self._waiting[0] != common:
            self._waiting = common, now
        return common + (now >= self._waiting[1] + PATIENCE * (common + 1))
