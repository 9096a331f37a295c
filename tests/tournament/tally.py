"""Counts what each node of a simulated tournament does in one round."""

from collections import Counter, defaultdict

from lanfox import wire
from lanfox.tournament.consensus.replica import Replica
from lanfox.tournament.live import log_store
from lanfox.tournament.live.frames import Piece
from tests.tournament.room import Room


async def work_in_round(world, monkeypatch, size, round, **proposed):
    """The room, and the most that any one node did of each kind of work while that round was open."""
    work, room = defaultdict(Counter), Room(world, size, **proposed)

    def count(laptop, kind, amount=1):
        if hasattr(laptop, "replica") and laptop.replica.ledger.round == round:
            work[kind][laptop.name] += amount

    def counting(laptop):
        def replica(*given):
            replica = Replica(*given)
            is_genuine = replica.ledger.is_genuine

            def counted(fact):
                count(laptop, "facts checked", fact not in replica.ledger._genuine)
                return is_genuine(fact)

            replica.ledger.is_genuine = counted
            return replica

        return replica

    def tap(link, frame):
        receiver = stations[link.peer.station]
        count(receiver, "bytes received", len(frame))
        count(receiver, "frames received")
        if frame[1:7] == b"\xa5piece":
            count(receiver, "logs received", wire.decode(frame, Piece).piece == 0)

    def judge(self, charter, log):
        count(keys[self._replica._signer.key], "games checked")
        return honest(self, charter, log)

    honest, stations = log_store.GameLogStore._judge, {laptop.station: laptop for laptop in room.laptops}
    keys = {laptop.signer.key: laptop for laptop in room.laptops}
    room.clubs = {laptop.name: counting(laptop) for laptop in room.laptops}
    with monkeypatch.context() as patch:
        patch.setattr(log_store.GameLogStore, "_judge", judge)
        world.wifi.tap = tap
        await (await room.start()).finish()
    return room, {kind: max(done.values()) for kind, done in work.items()}
