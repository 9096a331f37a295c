"""What a cheat can make by itself: logs of the duel, and records signed by whatever keys it has."""

from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from lanfox import wire
from lanfox.crypto.signing import Signer
from lanfox.games import GAMES
from lanfox.log.notary import sign
from lanfox.log.records import Change, Farewell, Handover, Step
from lanfox.log.transcript import framed
from lanfox.sealed.memory import Memory
from lanfox.sealed.run import Run
from lanfox.sealed.seating import secrets_of
from lanfox.table.transcripts import script_for
from lanfox.tournament.consensus.charter import (
    SignedTournament,
    Signup,
    TournamentCharter,
    pledge,
)
from lanfox.tournament.consensus.facts import Quorum, Seal, Vote
from lanfox.tournament.consensus.judging import judge, log_id
from lanfox.tournament.consensus.ledger import Ledger, majority_of
from lanfox.tournament.consensus.proposals import Proposal, rules_for, why_unsound
from lanfox.tournament.consensus.record import pieces
from lanfox.versions import PROTOCOL


def duel_log(charter, signers, bids="2020", leaver=None):
    """`signers` sign for the two seats. After the bids, the `leaver` resigns."""
    run = Run(charter, script_for(charter), secrets_of(charter, bytes(32), [0, 1]), Memory())
    for bid in ["", *bids]:
        messages = tuple(sign(signers[place], run.write(place, bid)) for place in run.speakers)
        run.append(Step(run.chain.tip.standing.head, messages))
    if leaver is not None:
        gone, at = ((leaver, "left"),), run.chain.tip.standing
        handover = sign(signers[1 - leaver], Handover(charter.id, 1 - leaver, gone, at))
        run.append(Change(at.head, gone, (sign(signers[leaver], Farewell(charter.id, leaver)),), (handover,)))
    return b"".join(framed(wire.encode(entry)) for entry in run.chain.entries)


def new_signer(random):
    return Signer(Ed25519PrivateKey.from_private_bytes(random.randbytes(32)))


class Cabal:
    """Every entrant's key in one hand, so that whatever it writes has good signatures."""

    def __init__(self, size, seed=0, **proposed):
        random = Random(seed)
        self.signers = [new_signer(random) for _ in range(size)]
        self.secrets = [random.randbytes(32) for _ in range(size)]
        signups = [
            Signup(f"P{number}", signer.key, False, pledge(signer.key, self.secrets[number]))
            for number, signer in enumerate(self.signers)
        ]
        rules = rules_for(Proposal(GAMES["forest"], **proposed), size)
        self.found(TournamentCharter(PROTOCOL, bytes(16), rules, tuple(signups)))

    def found(self, charter):
        signers = {signer.key: signer for signer in self.signers}
        self.signed_charter = SignedTournament(
            charter, tuple(charter.signature_by(signers[key]) for key in charter.keys)
        )
        self.ledger, self.rounds, self.logs = (
            self.ledger if why_unsound(charter) else Ledger(charter),
            [],
            {},
        )

    def log(self, table, bids="2020", leaver=None, charter=None):
        signers = [self.signers[number] for number in self.ledger.tables[table]]
        log = duel_log(charter or self.ledger.table_charter(table), signers, bids, leaver)
        self.logs[log_id(log)] = log
        return log_id(log)

    def honest_seal(self):
        ledger = self.ledger
        tables = tuple((self.log(table),) for table in range(len(ledger.tables)))
        return Seal(ledger.head, ledger.round, () if ledger.round else tuple(self.secrets), tables)

    def quorum(self, seal, phase="commit", attempt=0, voters=None):
        allowed = sorted(self.ledger.voters_on(seal))
        voters = tuple(allowed[: majority_of(allowed)] if voters is None else voters)
        vote = Vote(phase, attempt, seal.id)
        signatures = [self.ledger.sign(self.signers[n], n, seal.round, vote).signature for n in voters]
        return Quorum(phase, attempt, voters, tuple(signatures), seal)

    def seal(self, seal=None):
        ledger, seal = self.ledger, seal or self.honest_seal()
        self.rounds.append(self.quorum(seal))
        decisions = [
            ledger.decision(
                t, [judge(ledger.table_charter(t), self.logs[id]) for id in ids], seal.no_shows, seal.timeouts
            )
            for t, ids in enumerate(seal.tables)
        ]
        ledger.apply(seal, decisions)
        return self

    def record(self, *more):
        return b"".join(
            pieces(self.signed_charter, [*self.rounds, *more], self.logs.__getitem__, self.ledger.over)
        )
