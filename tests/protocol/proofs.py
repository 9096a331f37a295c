"""The vectors of proofs.json, and how lanfox reads one."""

from lanfox.crypto import relations
from lanfox.crypto.elgamal import Ciphertext, encode_ciphertexts
from lanfox.crypto.group import IDENTITY, ORDER, POINT_BYTES, G, Point, Reader, generator
from lanfox.crypto.relations import CardKey, J
from lanfox.crypto.sigma import FalseProof, any_of, same_logarithm
from lanfox.dealer import AllOf, AnyOf, Holds, Lacks
from lanfox.sealed.values import SealedCard, Secrets, statement_for
from tests.crypto import shufflers
from tests.crypto.kit import (
    CONTEXT,
    KEY,
    OTHER_KEY,
    SECRET,
    SPOILER,
    accepts,
    encrypted,
    entropy,
    flipped,
    prove,
)
from tests.sealed.cheats import Liar

KINDS = {
    "Owns": "key",
    "Encrypts": "noise",
    "Shares": "shares",
    "Blinds": "blind",
    "Copies": "pick",
    "Condition": "claim",
}


def hexed(value):
    if isinstance(value, list | tuple):
        return [hexed(each) for each in value]
    return value if isinstance(value, int | str) else bytes(value).hex()


def parsed(value, pair=Ciphertext):
    """Undoes `hexed`, for points and ciphertexts."""
    if isinstance(value, list):
        return [parsed(each, pair) for each in value]
    if isinstance(value, int) or value in ("Holds", "Lacks", "AllOf", "AnyOf"):
        return value
    data = bytes.fromhex(value)
    return Point.decode(data) if len(data) == POINT_BYTES else pair(*Reader(data).points(2))


def is_accepted(vector):
    context, proof = bytes.fromhex(vector["context"]), bytes.fromhex(vector["proof"])
    name, arguments = vector["statement"], parsed(vector["arguments"])
    if name == "Shuffle":
        return shufflers.is_shuffle(proof, arguments[1], arguments[0], context)
    try:
        return accepts(_statement(name, context, arguments), proof, vector["kind"], context)
    except FalseProof:
        return False


def _statement(name, context, arguments, witness=None):
    match name, arguments:
        case "Shares", _:
            return relations.are_shares(context, *arguments, witness)
        case "Copies", (key, options, output):
            copy = relations.Copy(context, key, options, output)
            return any_of([copy.of(row, (witness or {}).get(at)) for at, row in enumerate(options)])
        case "Owns", _:
            return relations.owns(CardKey(*arguments), witness)
        case "Condition", (key, twin, condition):
            return statement_for(_condition(*condition), CardKey(key, twin), witness)
    build = {"Encrypts": relations.encrypts, "Blinds": relations.blinds}[name]
    return build(*arguments, witness)


def _condition(name, *parts):
    if name in ("Holds", "Lacks"):
        return (Holds if name == "Holds" else Lacks)(SealedCard("", parts[0]), parts[1])
    return (AllOf if name == "AllOf" else AnyOf)([_condition(*part) for part in parts])


def _vector(about, name, arguments, proof, valid=False, kind=None, context=CONTEXT):
    return {
        "about": about,
        "valid": valid,
        "statement": name,
        "arguments": hexed(arguments),
        "kind": kind or KINDS[name],
        "context": context.hex(),
        "proof": proof.hex(),
    }


def _proved(about, name, arguments, witness, valid=False):
    proof = prove(_statement(name, CONTEXT, arguments, witness), KINDS[name])
    return _vector(about, name, arguments, proof, valid)


def vectors():
    return [*_keys(), *_values(), *_picks(), *_conditions(), *_shuffles()]


def _keys():
    key = [KEY, twin := J.times(SECRET)]
    proof = prove(relations.owns(CardKey(*key), SECRET), "key")
    yield _vector("a key", "Owns", key, proof, valid=True)
    yield _vector("the proof is for another key", "Owns", [OTHER_KEY, twin], proof)
    yield _vector("the proof is of another kind", "Owns", key, proof, kind="open")
    yield _vector("the proof was made in another context", "Owns", key, proof, context=b"elsewhere")
    yield _vector("the challenge is changed", "Owns", key, flipped(proof, 15))
    yield _vector("the response is changed", "Owns", key, flipped(proof, 47))
    yield _vector("the response is not reduced", "Owns", key, proof[:16] + ORDER.to_bytes(32, "big"))
    yield _vector("the proof is all zeros", "Owns", key, bytes(48))
    yield _vector("the proof is a byte short", "Owns", key, proof[:-1])
    yield _vector("a byte follows the proof", "Owns", key, proof + b"\0")
    yield _proved("the key cancels another seat's", "Owns", [KEY - OTHER_KEY, twin], SECRET)
    yield _proved("the twin hides a G", "Owns", [KEY, twin + G], SECRET)
    of_zero = prove(same_logarithm((G, IDENTITY), (J, IDENTITY), witness=0), "key")
    yield _vector("the key is the identity, though the proof is true", "Owns", [IDENTITY] * 2, of_zero)


def _values():
    part = Ciphertext.plain(5).reencrypted(KEY, 9)
    yield _proved("a part of some noise", "Encrypts", [KEY, part], [9, 5], valid=True)
    yield _proved("the part cancels another seat's", "Encrypts", [KEY, part + -encrypted(7)], [9, 5])

    bases = [encrypted(0).a, IDENTITY, encrypted(1).a]
    one, none, last = shares = [base.times(SECRET) for base in bases]
    yield _proved("three shares, one of a plain value", "Shares", [KEY, bases, shares], SECRET, valid=True)
    yield _proved("no shares at all", "Shares", [KEY, [], []], SECRET, valid=True)
    yield _proved("one share is false", "Shares", [KEY, bases, [one, none, last + G]], SECRET)
    yield _proved(
        "two errors cancel in a plain sum", "Shares", [KEY, bases, [one - G, none, last + G]], SECRET
    )

    value = encrypted(3)
    blinded, tag, witness = relations.blind(KEY, value, entropy())
    yield _proved("a blinding", "Blinds", [KEY, value, blinded, tag], witness, valid=True)
    yield _proved("the blinding adds 1", "Blinds", [KEY, value, blinded + Ciphertext.plain(1), tag], witness)
    zero = Ciphertext.plain(0).reencrypted(KEY, 9)
    yield _proved(
        "the factor is zero, under a false tag", "Blinds", [KEY, value, zero, generator("blinding")], [0, 9]
    )
    by_zero = relations.blinds(KEY, value, zero, tag, [0, 9])
    by_zero.equations[0] = same_logarithm((generator("blinding"), IDENTITY)).equations[0]
    arguments = [KEY, value, zero, IDENTITY]
    yield _vector(
        "the factor is zero, though the proof is true", "Blinds", arguments, prove(by_zero, "blind")
    )


def _picks():
    options, masks = [[0, 0], [encrypted(1), -1], [encrypted(2), 4]], [11, 12]
    for about, first, second in [
        ("a pick of the second option", encrypted(1), -1),
        ("the pick mixes two options", encrypted(1), 4),
        ("the pick's errors cancel in a plain sum", encrypted(1) + Ciphertext.plain(-1), 0),
        ("the first half of a picked value is changed", encrypted(1) + SPOILER, -1),
    ]:
        output = [first.reencrypted(KEY, masks[0]), Ciphertext.plain(second).reencrypted(KEY, masks[1])]
        yield _proved(about, "Copies", [KEY, options, output], {1: masks}, [first, second] == options[1])


def _conditions():
    seat = Secrets(entropy("seat"))
    five, two = (Ciphertext.plain(value).reencrypted(seat.key.point, 100 + value) for value in (5, 2))
    nested = ["AnyOf", ["Holds", two, []], ["AllOf", ["Holds", five, [5]], ["Holds", two, [1, 2]]]]
    for about, condition, valid in [
        ("a card is one of three values", ["Holds", five, [7, 5, 0]], True),
        ("the empty condition", ["AllOf"], True),
        ("a false relation, or two cards", nested, True),
        ("a card is none of three values", ["Lacks", five, [7, 4, 0]], True),
        (
            "a card lacks one value, or another card does",
            ["AnyOf", ["Lacks", five, [5]], ["Lacks", two, [5]]],
            True,
        ),
        ("a card is one of the values that it lacks", ["Lacks", five, [4, 5]], False),
        ("no branch is true", ["Holds", five, [4, 6]], False),
        ("one part of an AllOf is false", ["AllOf", ["Holds", five, [5]], ["Holds", two, [1]]], False),
        ("an AnyOf has no parts", ["AnyOf"], False),
    ]:
        yield _proved(about, "Condition", [seat.key.point, seat.key.twin, condition], seat, valid)
    liar = Liar(seat, lambda card, value: 4)
    yield _proved(
        "the card is read as another",
        "Condition",
        [seat.key.point, seat.key.twin, ["Holds", five, [4]]],
        liar,
    )


def _shuffles():
    arguments, honest = [KEY, shufflers.PILE], shufflers.dealt(shufflers.ROTATED)
    yield _vector("a shuffle of three rows of two", "Shuffle", arguments, honest, True, "shuffle")
    row = len(encode_ciphertexts(shufflers.PILE[0]))
    swapped = honest[row : 2 * row] + honest[:row] + honest[2 * row :]
    yield _vector("two rows are swapped after the proof", "Shuffle", arguments, swapped, kind="shuffle")
    for about, cheat in shufflers.CHEATS.items():
        yield _vector(about, "Shuffle", arguments, shufflers.dealt(*cheat), kind="shuffle")
