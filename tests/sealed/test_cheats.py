"""Modified nodes in a real game of Fox & Chicken: each is stopped and named, and nobody else is."""

from dataclasses import replace

import pytest

from lanfox import wire
from lanfox.crypto import relations, shuffle
from lanfox.crypto.elgamal import Ciphertext
from lanfox.crypto.group import IDENTITY, POINT_BYTES, G, Point, encode_number, encode_points, total
from lanfox.crypto.sigma import And, Equation, Relation, same_logarithm
from lanfox.dealer import SeatsLeft
from lanfox.events import SeatLeft
from lanfox.games.chicken import CHICKEN
from lanfox.log.records import Item, Message, Signed
from lanfox.sealed import hidden
from tests.sealed.cheats import Cheat, assert_caught, doing, other_reveal, second_message
from tests.sealed.table import Table
from tests.sealed.toy import toy_table

CHEAT = "Eve"
SEED = 2  # with which she lives to vote


def caught(when, forge, foul, size=6):
    table = Table(CHICKEN, size, apart=["Ada", CHEAT], seed=SEED)
    node = table.laptop(CHEAT).node
    return assert_caught(table, Cheat(node, CHEAT, when, lambda turn, voice: forge(turn, voice, node)), foul)


def others_bodies(node):
    return [each.statement.body for each in node._keeper.heard().values()]


def after_the_others(table, node, when):
    """The cheat holds back until it has seen everyone else's message for the step."""
    keeper, speak = node._keeper, node._keeper._speak
    keeper._speak = lambda answer: (
        not (when(keeper.run.turn) and len(keeper.heard()) < len(keeper.run.speakers) - 1) and speak(answer)
    )


def test_stacking_the_deck(monkeypatch):
    def stacked(context, key, before, order, entropy):
        """The first row becomes a fresh Fox, with an honest proof of some other shuffle."""
        fox = Ciphertext.plain(16).reencrypted(key, entropy.scalar())
        return bytes(fox) + shuffle.shuffle(context, key, before, order, entropy)[2 * POINT_BYTES :]

    def forge(turn, voice, node):
        with monkeypatch.context() as patch:
            patch.setattr(hidden, "shuffle", stacked)
            return turn.write(voice)

    assert caught(doing("shuffle"), forge, "false shuffle").verdict != "unfinished"


@pytest.mark.parametrize("skip", [0, 2], ids=["in the deal", "at dawn"])
def test_a_false_share_with_a_fresh_proof(skip, monkeypatch):
    def forge(turn, voice, node):
        seen = []
        with monkeypatch.context() as patch:
            honest = relations.are_shares
            patch.setattr(relations, "are_shares", lambda *given: seen.append(given) or honest(*given))
            turn.write(voice)
        ((context, key, bases, shares, secret),) = seen
        shares[-1] += G
        return encode_points(shares) + voice.prove("shares", honest(context, key, bases, shares, secret))

    caught(doing("share", skip), forge, "false share")


@pytest.mark.parametrize("kind", ["cancelling", "copied", "identity"])
def test_a_rogue_key(kind):
    table = Table(CHICKEN, 6, apart=["Ada", CHEAT])
    node = table.laptop(CHEAT).node

    def forge(turn, voice):
        if kind == "copied":
            return others_bodies(node)[0]
        others = total(Point.decode(body[:POINT_BYTES]) for body in others_bodies(node))
        own, secret = voice.secrets.key, voice.secrets.secret
        key, twin, secret = (
            (own.point - others, own.twin, secret) if kind == "cancelling" else (IDENTITY, IDENTITY, 0)
        )
        proof = voice.prove("key", same_logarithm((G, key), (relations.J, twin), witness=secret))
        return encode_points([key, twin]) + proof

    after_the_others(table, node, lambda turn: turn.doing == "keys")
    assert_caught(table, Cheat(node, CHEAT, doing("keys"), forge), "key")


@pytest.mark.parametrize(("what", "skip"), [("pick", 3), ("noise", 0), ("blind", 0)])
def test_a_copied_ballot(what, skip):
    table = Table(CHICKEN, 6, apart=["Ada", CHEAT], seed=SEED)
    node = table.laptop(CHEAT).node
    after_the_others(table, node, lambda turn: turn.doing == what)
    assert_caught(table, Cheat(node, CHEAT, doing(what, skip), lambda turn, voice: others_bodies(node)[0]))


def test_a_copied_commitment_cannot_be_opened():
    table = toy_table(3)
    node = table.laptop("Cy").node
    after_the_others(table, node, lambda turn: turn.doing in ("vote", "reveal"))
    Cheat(node, "Cy", doing("vote"), lambda turn, voice: others_bodies(node)[0])
    assert_caught(table, Cheat(node, "Cy", doing("reveal"), lambda turn, voice: others_bodies(node)[0]))


def test_revealing_another_vote():
    def forge(turn, voice, node):
        body = turn.write(voice)
        return encode_number(int(body[:2] == bytes(2))) + body[2:]

    caught(doing("reveal"), forge, "another vote")


def test_revealing_another_salt():
    caught(doing("reveal"), lambda turn, voice, node: other_reveal(turn, voice), "another vote")


def test_a_blinding_by_zero(monkeypatch):
    def forge(turn, voice, node):
        key, mask = node._keeper.run.dealer.joint_key, voice.entropy.scalar()
        zero = Ciphertext.plain(0).reencrypted(key, mask)
        seen = []
        with monkeypatch.context() as patch:
            honest = relations.blinds
            patch.setattr(relations, "blinds", lambda *given: seen.append(honest(*given)) or seen[-1])
            turn.write(voice)
        targets = zip([IDENTITY, zero.a, zero.b], seen[0].equations, strict=True)
        true = Relation(2, [Equation(target, equation.terms) for target, equation in targets], [0, mask])
        return bytes(zero) + bytes(IDENTITY) + voice.prove("blind", And([true]))

    caught(doing("blind"), forge, "false blinding")


def test_blindings_that_cancel_convict_everyone(monkeypatch):
    async def script(dealer):
        try:
            await dealer.is_zero([await dealer.noise()])
        except SeatsLeft:
            pytest.fail("nobody should be left to play on")
        await dealer.finish("the noise was taken for zero")

    class Factor:
        def __init__(self, factor):
            self.scalars = lambda number: [factor, 7]

    factors, honest = iter([5, -5]), relations.blind
    monkeypatch.setattr(
        relations, "blind", lambda key, value, entropy: honest(key, value, Factor(next(factors)))
    )
    table = toy_table(2, script)
    assert table.play()
    verified = table.outcome()
    assert verified.verdict == "unfinished"
    assert [(event.seat, event.reason) for event in verified.events] == [
        ("Ada", "cheated"),
        ("Ben", "cheated"),
    ]


@pytest.mark.parametrize(
    "what", ["keys", "shuffle", "confirm", "share", "pick", "talk", "den", "vote", "result"]
)
@pytest.mark.parametrize(
    "change", [lambda body: body + b"\0", lambda body: body[:-1] or b"?"], ids=["long", "short"]
)
def test_a_body_of_the_wrong_length(what, change):
    table = toy_table(3) if what == "result" else Table(CHICKEN, 5, apart=["Cy"], seed=4)
    forge = lambda turn, voice: change(turn.write(voice))  # noqa: E731
    assert_caught(table, Cheat(table.laptop("Cy").node, "Cy", doing(what), forge))


@pytest.mark.parametrize("told_apart", [False, True], ids=["both to everyone", "one to each half"])
@pytest.mark.parametrize("what", ["shuffle", "vote"])
def test_two_messages_for_one_step(what, told_apart):
    table = Table(CHICKEN, 6, apart=["Ada", CHEAT], seed=SEED)
    eve, post, twins = table.laptop(CHEAT), table.post, {}

    def forge(turn, voice):
        other = turn.write(
            replace(voice, entropy=voice.entropy.branch("again"), answer=voice.answer and "abstain")
        )
        twins[other] = turn.write(voice)
        assert other != twins[other]
        return other

    def two_faced(sender, data):
        item = wire.decode(data, Item)
        if isinstance(item, Signed) and isinstance(item.statement, Message) and item.statement.body in twins:
            second = second_message(eve.node, item.statement, twins.pop(item.statement.body))
            table.mail.extend([(eve, table.laptop("Ada"), data), (eve, table.laptop("Ben"), second)])
            if not told_apart:
                post(sender, data)
                post(sender, second)
        else:
            post(sender, data)

    table.post = two_faced
    assert_caught(table, Cheat(eve.node, CHEAT, doing(what), forge), "two messages")


def test_no_share_leaves_before_everyone_has_signed_the_same_log():
    """Eve shuffles last, and tells each half another deck."""
    table = Table(CHICKEN, 5, apart=["Ada", CHEAT])
    eve, post, shares = table.laptop(CHEAT), table.post, []

    def two_faced(sender, data):
        if sender.run.turn and sender.run.turn.doing == "share":
            shares.append(data)
        if sender is eve and eve.run.turn.doing == "shuffle":
            body = eve.run.write(4, "another deck").body
            second = second_message(eve.node, wire.decode(data, Item).statement, body)
            table.mail.extend([(eve, table.laptop("Ada"), data), (eve, table.laptop("Ben"), second)])
        else:
            post(sender, data)

    table.post = two_faced
    table.settle()
    assert [laptop.run.turn.doing for laptop in table.laptops] == ["confirm"] * 3
    assert not shares
    assert not table.players["Ada"].seen(SeatLeft), "an unknown hash accuses nobody"
