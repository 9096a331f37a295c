import pytest

from lanfox.crypto import sigma
from lanfox.crypto.group import ORDER, G, encode_points, encode_scalars, generator, short_scalar
from lanfox.crypto.sigma import And, Equation, Or, Relation, any_of, same_logarithm
from tests.crypto.kit import CONTEXT, accepts, entropy, flipped, provable, prove

H = generator("test")


def leaf(number, known=True):
    """The logarithm of number·G, and of number·H."""
    return same_logarithm((G, G.times(number)), (H, H.times(number)), witness=number if known else None)


def tree(*known):
    """2 or (3 and (4 or 5)) or 6."""
    two, three, four, five, six = (leaf(number, number in known) for number in range(2, 7))
    return Or([two, And([three, Or([four, five])]), six])


TRUE = [(2,), (3, 4), (3, 5), (6,), (2, 3, 4, 5, 6), (3, 6), (4, 5, 6)]


@pytest.mark.parametrize("known", TRUE)
def test_any_true_branch_convinces_a_verifier_that_has_no_witness(known):
    assert accepts(tree(), prove(tree(*known)))


@pytest.mark.parametrize("known", [(), (3,), (4,), (4, 5)])
def test_an_or_with_no_true_branch_is_refused(known):
    assert not provable(tree(*known))


def test_an_empty_and_is_true_and_an_empty_or_is_false():
    assert provable(And([]))
    assert provable(any_of([any_of([]), leaf(2)]))
    assert not provable(any_of([]))
    assert not provable(And([leaf(2), any_of([])]))


def test_a_wrong_witness_is_refused():
    assert not provable(same_logarithm((G, G.times(2)), witness=3))


@pytest.mark.parametrize("witness", [2, 3])
def test_one_witness_must_fit_every_equation(witness):
    assert not provable(same_logarithm((G, G.times(2)), (H, H.times(3)), witness=witness))


def test_unknowns_keep_their_places():
    equations = [Equation(G.times(2) + H.times(3), [(0, G), (1, H)])]
    assert provable(Relation(2, equations, [2, 3]))
    assert not provable(Relation(2, equations, [3, 2]))


def test_a_proof_is_bound_to_its_kind_and_context():
    proof = prove(leaf(2), "key", b"seat 1")
    assert accepts(leaf(2), proof, "key", b"seat 1")
    assert not accepts(leaf(2), proof, "open", b"seat 1")
    assert not accepts(leaf(2), proof, "key", b"seat 2")
    assert not accepts(leaf(2), proof, "keys", b"eat 1")


@pytest.mark.parametrize(
    "other",
    [
        pytest.param(leaf(3), id="other targets"),
        pytest.param(And([leaf(2)]), id="inside an and"),
        pytest.param(Or([leaf(2)]), id="inside an or"),
        pytest.param(same_logarithm((G, G.times(2))), id="an equation less"),
    ],
)
def test_a_proof_is_bound_to_its_statement(other):
    assert not accepts(other, prove(leaf(2)))


def test_a_target_cannot_be_chosen_after_the_challenge():
    """The forgery that works when a challenge doesn't hash the statement."""
    response, commitment = 7, H
    subject = sigma._subject("test", CONTEXT, same_logarithm((G, G)))
    challenge = sigma._challenge(subject, [commitment])
    scalar = short_scalar(challenge)
    target = (G.times(response) - commitment).times(pow(scalar, -1, ORDER))
    assert encode_points([G.times(response) - target.times(scalar)]) == bytes(commitment)
    assert not accepts(same_logarithm((G, target)), challenge.to_bytes(16) + encode_scalars([response]))


def test_every_scalar_of_a_proof_matters():
    proof = prove(tree(3, 5))
    assert len(proof) == 16 * (1 + 2 + 1) + 32 * 5
    for at in range(7, len(proof), 8):
        assert not accepts(tree(), flipped(proof, at))


def test_a_proof_has_one_length():
    proof = prove(tree(2))
    assert not accepts(tree(), proof[:-32])
    assert not accepts(tree(), proof + bytes(32))


def test_the_prover_does_the_same_work_whichever_branch_is_true(monkeypatch):
    statements, work, combine = [tree(*known) for known in TRUE], [], sigma.weighted_secretly
    monkeypatch.setattr(sigma, "weighted", None)  # which takes variable time
    monkeypatch.setattr(sigma, "weighted_secretly", lambda s, p: work.append((*s, *p)) or combine(s, p))
    traces = set()
    for statement in statements:
        work.clear()
        prove(statement)
        traces.add(tuple(work))
    (trace,) = traces
    assert len(trace) == 5 * 2


def test_statements_that_differ_only_in_their_shape_have_different_subjects():
    two, three, (first, second) = leaf(2), leaf(3), leaf(2).equations
    shapes = [
        *(And([two, three]), Or([two, three]), And([And([two]), three]), And([And([two, three])])),
        *(two, Relation(2, two.equations), And([Relation(1, [first]), Relation(1, [second])])),
        Relation(2, [Equation(first.target, [(1, G)]), second]),
    ]
    assert len({sigma._subject("test", CONTEXT, shape) for shape in shapes}) == len(shapes)


def test_no_scalar_is_used_in_two_proofs_from_one_entropy():
    """A simulated branch shows its draws, and a true one would then give its witness away."""
    source = entropy()
    proofs = [sigma.prove("test", context, tree(2), source) for context in (b"one", b"two")]
    pieces = [proof[at : at + 16] for proof in proofs for at in range(0, len(proof), 16)]
    assert len(set(pieces)) == len(pieces) == 2 * (4 + 2 * 5)
