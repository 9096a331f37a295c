"""Clubs alone, with no shell: facts race, get lost and come again, and nodes restart from what they saved."""

from random import Random

import pytest

from lanfox import wire
from lanfox.tournament.consensus.facts import Exhibit, Report, Reveal, Timeout, Vote, Withdrawal
from lanfox.tournament.consensus.judging import judge
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.consensus.round_facts import MAX_EXHIBITED
from tests.tournament.forgery import Cabal

pytestmark = pytest.mark.usefixtures("duel")


class Member:
    def __init__(self, cabal, number):
        self._start = lambda saved: Replica(
            cabal.signed_charter, cabal.signers[number], cabal.secrets[number], saved
        )
        self.saved, self.replica = [], self._start([])

    def work(self, now):
        self.replica.work(now)
        self.saved += self.replica.saves
        self.replica.saves.clear()

    def restart(self):
        self.replica = self._start(self.saved)

    def tell(self, other, random, share):
        for quorum in (*self.replica.sealed, self.replica.ballot.lock):
            if quorum and random.random() < share:
                other.replica.hear_quorum(quorum)
        for fact in self.replica.news:
            if random.random() < share:
                other.replica.hear(fact)


def seeding(seed):
    """Some time out an entrant whose share is on its way, and another withdraws: the proposals differ."""
    random = Random(seed)
    cabal = Cabal(random.randint(3, 6), seed=seed % 3)
    members = [Member(cabal, number) for number in range(len(cabal.signers))]
    slow, leaver = random.sample(range(len(members)), 2)
    for member in members:
        member.replica.declare(Timeout(slow, False))
    leaves_at = random.randrange(100)
    for moment in range(2000):
        member, other = random.sample(members, 2)
        if moment == leaves_at:
            members[leaver].replica.withdraw()
        member.work(moment)
        if random.random() < 0.05:
            member.restart()
        if member is not members[slow] or moment > leaves_at / 2:
            member.tell(other, random, 0.5 if moment < 200 else 1)
        if all(each.replica.sealed for each in members):
            return [each.replica.sealed[0] for each in members]
    raise AssertionError(f"no agreement with seed {seed}")


def test_all_come_to_one_seal_however_the_facts_race():
    decided = [seeding(seed) for seed in range(120)]
    assert all(len({quorum.seal for quorum in quorums}) == 1 for quorums in decided)
    seals = [quorums[0].seal for quorums in decided]
    assert (
        {None in seal.reveals for seal in seals}
        == {bool(seal.withdrawals) for seal in seals}
        == {True, False}
    )
    assert any(quorums[0].attempt > 1 for quorums in decided)


def fact(cabal, author, claim, round=0, signer=None):
    return wire.encode(
        cabal.ledger.sign(cabal.signers[author if signer is None else signer], author, round, claim)
    )


def test_a_node_that_committed_proposes_nothing_else_even_after_a_restart():
    cabal = Cabal(3)
    member, whole = Member(cabal, 0), cabal.honest_seal()
    partial = type(whole)(whole.previous, 0, (*whole.reveals[:2], None))
    member.replica.hear_quorum(cabal.quorum(partial, "propose", voters=[0, 1, 2]))
    member.work(0)
    member.restart()
    for number in (1, 2):
        member.replica.hear(fact(cabal, number, Reveal(cabal.secrets[number])))
        member.replica.hear(fact(cabal, number, Vote("propose", number, whole.id)))
    member.work(1)
    assert member.replica.facts.proposal() == whole
    own = [fact(cabal, 0, Vote(*vote, partial.id)) for vote in (("commit", 0), ("propose", 1))]
    assert member.saved[-2:] == own


def test_one_voter_cannot_use_up_the_attempts():
    cabal = Cabal(3)
    member = Member(cabal, 0)
    for number in (1, 2):
        member.replica.hear(fact(cabal, number, Reveal(cabal.secrets[number])))
    member.replica.hear(fact(cabal, 2, Vote("propose", 255, bytes(32))))
    member.work(0)
    assert member.saved[-1] == fact(cabal, 0, Vote("propose", 0, cabal.honest_seal().id))


def in_round_1(size=4):
    cabal = Cabal(size).seal()
    replica = Member(cabal, 0).replica
    replica.hear_quorum(cabal.rounds[0])
    return cabal, replica


def test_a_fact_in_another_entrants_name_is_refused():
    cabal, replica = in_round_1()
    with pytest.raises(wire.Malformed, match="false signature"):
        replica.hear(fact(cabal, 1, Withdrawal(), round=1, signer=2))
    assert not replica.hear(fact(cabal, 1, Timeout(2, False), round=0)) and not replica.news


def test_saying_two_things_counts_as_saying_nothing():
    cabal, replica = in_round_1()
    author = cabal.ledger.tables[0][0]
    for bids, standing in (("2020", 1), ("0202", 0)):
        log = cabal.log(0, bids)
        report = fact(cabal, author, Report(log), 1)
        assert replica.hear(report) == [(0, log)]
        replica.facts.judged[0, log] = judge(replica.facts.charters[0], cabal.logs[log])
        replica.hear(report)
        assert len(replica.facts.logs_of(0)) == standing
    assert not replica.hear(fact(cabal, author, Report(cabal.log(0, "1111")), 1))  # nor is its log fetched
    for round, standing in ((2, 1), (1, 0), (0, 0)):
        replica.hear(fact(cabal, 1, Withdrawal(), round))
        assert len(replica.facts.withdrawals) == standing
    assert len(replica.news) == 4


def test_a_flood_of_exhibits_stops_and_voids_its_summonses():
    cabal, replica = in_round_1()
    for number in range(10):
        replica.hear(fact(cabal, 1, Exhibit((bytes(MAX_EXHIBITED // 8),), number), 1))
    assert len(replica.news) == 8 and not replica.facts.may_summon(1) and replica.facts.may_summon(2)
