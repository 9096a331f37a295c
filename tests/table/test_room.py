"""The room's state machine by itself: several rooms, with no network and a clock that the test moves."""

import re
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from lanfox.crypto.signing import Signer
from lanfox.errors import Refused
from lanfox.sealed.outputs import Ended
from lanfox.table.actions import AddBot, Rematch, Start
from lanfox.table.plan import TablePlan
from lanfox.table.room.host import LocalNode
from lanfox.table.room.room import Room
from lanfox.table.room.states import TRANSITIONS, Phase, Trigger
from lanfox.table.room.status import RoomView
from lanfox.table.room.table_lobby import TABLE_LOBBY, TableHost
from tests.lan.processes import ROOT
from tests.table.parlour import PARLOUR

NAMES = ("Ada", "Ben", "Cy", "Dee")
TICK = 0.25  # seconds
LAPTOPS = st.sampled_from(range(len(NAMES)))


class Rooms(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        random = Random(0)
        signers = [Signer(Ed25519PrivateKey.from_private_bytes(random.randbytes(32))) for _ in NAMES]
        nodes = [LocalNode(signer, random.randbytes, False, lambda text: None) for signer in signers]
        self.keys = [signer.key for signer in signers]
        self.rooms = [
            Room(node, TABLE_LOBBY, [name], self.keys[:1]) for node, name in zip(nodes, NAMES, strict=True)
        ]
        self.rooms[0].open(TableHost(nodes[0], TablePlan(PARLOUR)))
        self.now, self.sides, self.signed = 0.0, [0] * len(NAMES), {}
        self.wait(2)

    def review(self, laptop):
        room, near = (
            self.rooms[laptop],
            [n for n, side in enumerate(self.sides) if side == self.sides[laptop]],
        )
        others = {self.keys[n]: self.rooms[n].status for n in near if n != laptop}
        gone = {key for key, status in others.items() if status.phase is Phase.LEFT}
        present = {key: status for key, status in others.items() if key not in gone}
        room.applicant.note_disk(room.seating, can_save=True)
        room.review(RoomView(self.now, present, gone, {key: key.hex() for key in present}))

    @rule(seconds=st.sampled_from([TICK, 1, 2, 10]))
    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            for laptop in range(len(NAMES)):
                self.review(laptop)

    @rule(laptop=LAPTOPS)
    def one_looks_first(self, laptop):
        self.review(laptop)

    @rule(sides=st.lists(st.integers(0, 2), min_size=len(NAMES), max_size=len(NAMES)))
    def split(self, sides):
        self.sides = sides

    @rule(
        action=st.sampled_from([Start(), Start(), AddBot(), Rematch()]), laptops=st.sets(LAPTOPS, min_size=1)
    )
    def act(self, action, laptops):
        for laptop in sorted(laptops):
            try:
                self.rooms[laptop].act(action)
                self.review(laptop)
            except Refused:
                pass

    @rule(laptop=LAPTOPS)
    def game_ends_at(self, laptop):
        if (room := self.rooms[laptop]).phase is Phase.PLAYING:
            room.end_game(Ended("served", room.seating.charter.names[:1], bytes(32)))

    @rule(laptop=LAPTOPS)
    def leave(self, laptop):
        if sum(not room.leaving for room in self.rooms) > 2 and self.rooms[laptop].phase is not Phase.PLAYING:
            self.rooms[laptop].leaving = True

    @invariant()
    def a_nonce_signs_one_charter_and_only_a_signed_one_is_played(self):
        for key, room in zip(self.keys, self.rooms, strict=True):
            if (request := room.status.request) and request.signature:
                assert self.signed.setdefault(request.nonce, request.signature) == request.signature
            if room.phase is Phase.PLAYING:
                assert room.seating.is_signed and key in room.seating.keys
            assert (room.host is not None) == (room.phase is Phase.HOSTING)

    def teardown(self):
        """Once the network is whole and the games have ended, all who stay are in one lobby."""
        self.split([0] * len(NAMES))
        self.wait(2)
        for _ in range(15):
            for laptop in range(len(NAMES)):
                self.game_ends_at(laptop)
            self.act(Rematch(), range(len(NAMES)))
            self.wait(13 / 15)
        staying = {key: room for key, room in zip(self.keys, self.rooms, strict=True) if not room.leaving}
        assert [room.phase for room in staying.values()].count(Phase.HOSTING) == 1
        assert all(room.is_listed and room.seating.room.keys() == staying.keys() for room in staying.values())
        assert len({room.seating for room in staying.values()}) == 1


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=60, stateful_step_count=25)


def test_every_state_can_be_reached_and_left():
    for start in set(Phase) - {Phase.LEFT}:
        reached = {start}
        for _ in Phase:
            reached |= {to for phase in reached for to in TRANSITIONS[phase].values()}
        assert reached == set(Phase)
    assert {trigger for ways in TRANSITIONS.values() for trigger in ways} == set(Trigger)


def test_the_manual_draws_just_these_transitions():
    drawn = re.findall(r"(\w+) --> (\w+): ([\w, ]+)", (ROOT / "docs/contributing.md").read_text("utf-8"))
    ways = {(start, trigger, end) for start, end, triggers in drawn for trigger in triggers.split(", ")}
    assert ways == {
        (phase, trigger, to)
        for phase, ways_out in TRANSITIONS.items()
        for trigger, to in ways_out.items()
        if trigger is not Trigger.LEAVE
    }
