"""A guest before a modified host."""

import secrets

import pytest
from msgspec.structs import replace

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from lanfox.log.charter import Chair, Charter
from lanfox.storage.identity import passing_identity
from lanfox.table.room.host import LocalNode
from lanfox.table.room.room import Room
from lanfox.table.room.states import Phase
from lanfox.table.room.status import RoomStatus, RoomView
from lanfox.table.room.table_lobby import TABLE_LOBBY
from lanfox.table.seating import Person, Seating
from lanfox.versions import PROTOCOL


class Stage:
    def __init__(self, names=("Ben",)):
        self.host, self.guest = passing_identity(), passing_identity()
        node = LocalNode(self.guest, secrets.token_bytes, False, lambda text: None)
        self.room = Room(node, TABLE_LOBBY, names, [self.host.key])
        self.ada = Chair("Ada", self.host.key, bytes(32), False)
        self.declare(Charter(PROTOCOL, "parlour", (("china", "plain"),), 60, (self.ada,)), "open")
        self.ben = Chair("Ben", self.guest.key, self.request.nonce, False)
        self.charter = Charter(PROTOCOL, "parlour", (("china", "plain"),), 60, (self.ada, self.ben))

    @property
    def request(self):
        return self.room.status.request

    def declare(self, charter, stage="signing", attempt=0, signatures=(), bench=(), host_place=0):
        seating = Seating(0, attempt, stage, charter, None, (), signatures, bench, host_place)
        phase, game = (Phase.PLAYING, seating.game_id) if stage == "started" else (Phase.HOSTING, None)
        status = RoomStatus(phase, ("Ada",), seating=seating, game=game)
        self.room.applicant.note_disk(seating, can_save=True)
        for _ in range(2):
            self.room.review(RoomView(0, {self.host.key: status}))

    def with_chairs(self, *chairs):
        return replace(self.charter, chairs=(self.ada, *chairs))


@pytest.mark.parametrize(
    "twist",
    [
        lambda s: s.with_chairs(replace(s.ben, nonce=bytes(32))),
        lambda s: s.with_chairs(replace(s.ben, name="Fool")),
        lambda s: s.with_chairs(replace(s.ben, name="Ben ²")),
        lambda s: s.with_chairs(replace(s.ben, name="Ben 666")),
        lambda s: s.with_chairs(s.ben, replace(s.ada, name="BEN")),
        lambda s: s.with_chairs(s.ben, replace(s.ada, name="Ben ")),
        lambda s: s.with_chairs(replace(s.ben, bot=True)),
        lambda s: s.with_chairs(s.ben, replace(s.ben, name="Ben 2")),
        lambda s: s.with_chairs(s.ben, *(replace(s.ada, name=f"Bot {n}") for n in range(9))),
        lambda s: replace(s.charter, settings=(("china", "tin"),)),
        lambda s: replace(s.charter, settings=(("china", "PLAIN"),)),
        lambda s: replace(s.charter, settings=()),
        lambda s: replace(s.charter, protocol=PROTOCOL + 1),
    ],
)
def test_it_signs_only_a_charter_that_is_true_to_its_request(twist):
    stage = Stage()
    stage.declare(twist(stage))
    assert stage.request.signature is None
    stage.declare(stage.charter)
    assert stage.charter.is_signed_by(stage.guest.key, stage.request.signature)


@pytest.mark.parametrize("game", ["outfoxed", "forest"])
def test_two_people_at_one_laptop_are_seated_only_in_a_game_without_secrets(game):
    stage, settings = Stage(["Ben", "Kit"]), tuple(sorted(GAMES[game].tidy({}).items()))
    chairs = stage.ben, replace(stage.ben, name="Kit")
    charter = Charter(PROTOCOL, game, settings, 60, chairs)
    stage.declare(charter, bench=(Person(stage.host.key, "Ada"),), host_place=2)
    assert (stage.request.signature is not None) == GAMES[game].shared_laptop


@pytest.mark.parametrize(
    ("others", "fair"),
    [
        (lambda s: [bot(s.ada), bot(s.ben), bot(s.ada)], True),
        (lambda s: [bot(s.ada), bot(s.ada), bot(s.ada)], False),
        (lambda s: [bot(s.ada), bot(s.ada), bot(s.ben)], False),
        (lambda s: [bot(s.ada), bot(s.ben, nonce=bytes(32)), bot(s.ada)], False),
        (lambda s: [bot(s.ada), bot(s.ben), bot(s.ada, key=bytes(32))], False),
        (lambda s: [s.ada, s.ada, s.ada], False),
    ],
)
def test_it_signs_only_if_the_bots_are_called_bots_and_shared_evenly(others, fair):
    stage, settings = Stage(), tuple(sorted(GAMES["chicken"].tidy({}).items()))
    chairs = [replace(chair, name=f"Bot {number}") for number, chair in enumerate(others(stage))]
    stage.declare(replace(stage.with_chairs(stage.ben, *chairs), game="chicken", settings=settings))
    assert (stage.request.signature is not None) == fair


def bot(chair, **changes):
    return replace(chair, bot=True, **changes)


@pytest.mark.parametrize("names", [["Ben is a cheat"], ["Ben", "Ben 2"]])
def test_it_takes_no_place_on_the_bench_that_it_did_not_ask_for(names):
    """Or it would ask for those names in the next game."""
    stage = Stage()
    charter = stage.with_chairs(replace(stage.ada, name="Al"))
    bench, signature = (
        tuple(Person(stage.guest.key, n) for n in names),
        charter.signature_by(stage.host),
    )
    stage.declare(charter, "started", signatures=(signature, signature), bench=bench)
    assert (stage.room.phase, stage.room.status.names) == (Phase.WATCHING, ("Ben",))


def test_one_nonce_gets_one_signature():
    stage = Stage()
    stage.declare(stage.charter)
    first, other = stage.request, replace(stage.charter, grace=1)
    stage.declare(other)
    assert stage.request == first
    stage.declare(other, attempt=1)
    assert stage.request.nonce != first.nonce and stage.request.signature is None


def test_it_plays_only_the_charter_that_it_has_just_signed():
    stage = Stage()
    old = stage.with_chairs(replace(stage.ben, nonce=bytes(32)))
    signatures = tuple(old.signature_by(signer) for signer in (stage.host, stage.guest))
    stage.declare(stage.charter)
    stage.declare(old, "started", signatures=signatures)
    assert stage.room.phase is Phase.WATCHING


def test_it_does_not_start_without_every_signature():
    stage = Stage()
    stage.declare(stage.charter)
    with pytest.raises(LanfoxError, match="without everyone's agreement"):
        stage.declare(stage.charter, "started", signatures=(bytes(64), stage.request.signature))


def test_it_says_when_it_lacks_the_game():
    stage = Stage()
    with pytest.raises(LanfoxError, match="doesn't have"):
        stage.declare(replace(stage.charter, game="bridge"))
