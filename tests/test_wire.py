import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanfox import wire


class Pair(wire.Record, frozen=True, tag="pair"):
    number: int
    rest: tuple[bytes, ...]


GOOD = b"\x93\xa4pair\x05\x91\xc4\x01a"


def test_a_record_is_an_array_after_its_tag():
    assert wire.encode(Pair(5, (b"a",))) == GOOD
    assert wire.decode(GOOD, Pair) == Pair(5, (b"a",))


@pytest.mark.parametrize(
    "data",
    [
        GOOD.replace(b"\x05", b"\xcc\x05"),  # a padded integer
        GOOD.replace(b"\x05", b"\xc3"),  # true for a number
        GOOD.replace(b"\x05", b"\xca\x40\xa0\x00\x00"),  # 5.0
        GOOD.replace(b"\xc4\x01", b"\xa1"),  # text for bytes
        GOOD.replace(b"\x93", b"\x94") + b"\x00",  # one field more
        GOOD.replace(b"pair", b"pa\xffr"),
        GOOD + b"\x00",
        GOOD[:-1],
        b"",
        b"\x81\xa1a\x01",  # a map
        b"\xd6\xff\x00\x00\x00\x01",  # a timestamp
        b"\x91" * 100_000,
    ],
    ids=range(12),
)
def test_any_other_spelling_is_refused(data):
    with pytest.raises(wire.Malformed):
        wire.decode(data, Pair)


@pytest.mark.parametrize("filler", [b"\x90", b"\x80", b"\xe0"])
def test_a_frame_cannot_allocate_much_more_than_its_size(filler):
    bomb = b"\xdc\x04\x00" + (b"\xdc\x04\x00" + filler * 1024) * 1024
    tracemalloc.start()
    with pytest.raises(wire.Malformed):
        wire.decode(bomb, Pair)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * len(bomb)


@pytest.mark.parametrize("size", [0, 1, 15, 16, 31, 32, 127, 128, 255, 256, 65_535, 65_536])
def test_each_value_is_written_in_msgpacks_shortest_form(size):
    value = (
        size,
        -size - 1,
        size << 16,
        size << 32,
        "é" * (size // 2),
        "x" * size,
        bytes(size),
        (None,) * size,
        True,
    )
    assert wire.encode(value) == msgpack.packb(value)


PAIRS = st.builds(
    Pair, st.integers(-(2**63), 2**64 - 1), st.lists(st.binary(max_size=300), max_size=20).map(tuple)
)


@given(PAIRS)
def test_every_record_reads_back(pair):
    assert wire.decode(wire.encode(pair), Pair) == pair


@given(PAIRS, st.integers(0, 40), st.integers(0, 3), st.binary(max_size=3))
def test_a_changed_record_is_refused_or_is_the_one_encoding_of_another(pair, at, cut, put):
    data = (whole := wire.encode(pair))[:at] + put + whole[at + cut :]
    try:
        value = wire.decode(data, Pair)
    except wire.Malformed:
        assert data != whole
    else:
        assert msgpack.packb(("pair", value.number, value.rest)) == data
