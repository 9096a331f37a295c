"""The list of guards fits the code, and the guards that no layer's own tests show."""

import random
import re
from collections import Counter
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from lanfox.crypto import group
from lanfox.crypto.elgamal import logarithm
from lanfox.crypto.group import Reader, generator, total
from lanfox.crypto.hashing import digest
from lanfox.crypto.shuffle import shuffle
from lanfox.dealer import SeatsLeft
from lanfox.events import Prompt
from lanfox.games.chicken.events import CardDealt, DawnBroke
from lanfox.games.forest import FOREST
from lanfox.games.forest.events import HandDealt
from lanfox.log.records import Message
from lanfox.sealed.run import _context
from lanfox.sealed.seating import secrets_of
from lanfox.table.plan import TablePlan
from lanfox.table.service import TableService
from tests.crypto.kit import CONTEXT, KEY, entropy
from tests.crypto.shufflers import PILE
from tests.games.chicken.farm import nights, sealed
from tests.guards.guards import GUARDS, ROOT
from tests.sealed.cheats import Cheat, assert_caught, doing
from tests.sealed.toy import toy_table


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard.about)
def test_a_guard_and_its_test_are_where_the_list_says(guard):
    file, name = guard.test.split("::")
    assert guard.code in (ROOT / "lanfox" / guard.file).read_text(encoding="utf-8")
    assert f"def {name}(" in (ROOT / "tests" / file).read_text(encoding="utf-8")


def test_a_message_has_a_context_of_its_own():
    message = Message(bytes(32), 0, 0, 0, bytes(32), b"")
    changes = [{}, {"game": b"1" * 32}, {"head": b"1" * 32}, {"seat": 1}, {"epoch": 1}, {"step": 1}]
    assert len({_context(replace(message, **change)) for change in changes}) == len(changes)


@pytest.mark.parametrize("label", ["twin", "blinding", "permutation"])
def test_a_generators_x_is_a_hash_of_its_label(label):
    assert bytes(generator(label))[:32] in [digest("generator", label.encode(), 0, at) for at in range(20)]


def test_no_flag_or_variable_is_a_seed():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "lanfox").rglob("*.py"))
    assert not re.search(r"--[\w-]*(seed|random)", source)
    assert set(re.findall(r"\bLANFOX_\w+", source)) == {"LANFOX_HOME", "LANFOX_ASCII"}


async def test_real_games_differ_whatever_python_is_seeded_with(tmp_path, monkeypatch):
    """And the face is dealt one hand, though the bot's is on this laptop too."""
    seeds = []
    monkeypatch.setattr(
        "lanfox.sealed.node.secrets_of", lambda *given: seeds.append(given[1]) or secrets_of(*given)
    )
    for _ in range(2):
        random.seed(0)
        hands = 0
        async with TableService(tmp_path, None, "Ada", paced=False).solo(
            TablePlan(FOREST, {"level": "easy"})
        ) as table:
            async for event in table.events():
                hands += isinstance(event, HandDealt)
                if isinstance(event, Prompt):
                    break
        assert hands == 1
    random.seed()
    assert len(set(seeds)) == 2


def test_no_two_seats_or_games_share_a_secret():
    charters = [toy_table(2, seed=seed).charter.charter for seed in range(2)]
    secrets = [
        seat.secret for charter in charters for seat in secrets_of(charter, bytes(32), [0, 1]).values()
    ]
    assert len(set(secrets)) == 4


def test_a_node_holds_and_tells_only_its_own_seats_secrets():
    table = sealed("Fox Ada Ben Cy Di", apart=["Ada"])
    dealer = table.laptop("Ada").run.dealer
    assert list(dealer.ours) == ["Ada"]
    table.settle()
    assert [show.seat for show in dealer.story if isinstance(show.event, CardDealt)] == ["Ada"]


def test_the_shares_of_a_shown_value_dont_open_it():
    hidden = []

    async def script(dealer):
        (pile,) = await dealer.shuffle([[7]])
        hidden.append(pile[0][0].ciphertext)
        await dealer.show({"Ada": pile[0]})
        await dealer.finish("done")
        return ()

    table = toy_table(3, script, apart=())
    assert table.play()
    laptop = table.laptop("Ada")
    bodies = [message.statement.body for message in laptop.run.chain.entries[-2].messages]
    rest = hidden[0].b - total(Reader(body).point() for body in bodies if len(body) > group.POINT_BYTES)
    assert logarithm(rest) is None
    assert logarithm(rest - hidden[0].a.times(laptop.run.dealer.ours["Ada"].secret)) == 7


def test_a_blinding_that_turns_zero_into_noise_is_a_foul():
    async def script(dealer):
        with suppress(SeatsLeft):
            (pile,) = await dealer.shuffle([[0]])
            await dealer.is_zero(pile[0])
        await dealer.finish("done")
        return dealer.seats

    def forge(turn, voice):
        body, size = turn.write(voice), group.POINT_BYTES
        return body[:size] + bytes(Reader(body[size:]).point() + group.G) + body[2 * size :]

    table = toy_table(3, script)
    assert_caught(table, Cheat(table.laptop("Cy").node, "Cy", doing("blind"), forge), "false blinding")


@contextmanager
def curve_calls():
    """Each call of the library that takes real time. One of variable time is listed with its scalar."""
    calls, library = [], group.lib

    def noted(name):
        def call(*arguments):
            calls.append((name, arguments[2]) if name.endswith("tweak_mul") else (name, None))
            return getattr(library, name)(*arguments)

        return call

    costly = ("ecdh", "create", "tweak_mul", "combine")
    names = [name for name in dir(library) if "secp256k1" in name]
    watched = {name: noted(name) if name.endswith(costly) else getattr(library, name) for name in names}
    with patch.object(group, "lib", SimpleNamespace(**watched)):
        yield calls


def test_a_shufflers_work_is_the_same_for_every_order():
    def work(order):
        with curve_calls() as calls:
            shuffle(CONTEXT, KEY, PILE, order, entropy())
        return calls

    assert work([0, 1, 2]) == work([2, 0, 1]) != []


def test_a_nights_work_is_the_same_for_every_role():
    """From the deal to dawn, for a seat with a laptop of its own. Eleven seats need the long search."""
    others = "Ben Cy Di Eve Flo Gus".split()  # noqa: SIM905

    def work(seat):
        cast = [seat, *(role for role in ("Fox", "Hen", "Chick", "Rooster", "Ada") if role != seat), *others]
        table = sealed(" ".join(cast), {"night 1": {seat: "Ben"}}, script=nights(1), apart=[seat])
        node, counts = table.laptop(seat).node, Counter()
        table.settle(lambda: table.laptop(seat).run.chain.entries[1:])  # The stacked deal is in the open.
        unwatched = node.work

        def watched():
            with curve_calls() as calls:
                outputs = unwatched()
            counts.update(name for name, _ in calls)
            return outputs

        node.work = watched
        table.play(until=lambda: table.story.seen(DawnBroke, seat))
        return counts

    work("Ada")  # fills the tables
    assert work("Ada") == work("Fox") == work("Hen")
