from random import Random

import pytest

from lanfox import wire
from lanfox.log.charter import Chair, Charter
from lanfox.table.frames import (
    MAX_ADMITTED,
    MAX_COUNT,
    MAX_ROOM,
    MAX_SCORED,
    MAX_SMALL_FRAME,
    MAX_VISITORS,
    Arrivals,
    ChatLine,
    Endpoint,
    Heartbeat,
    Hello,
    ItemFrame,
    Person,
    PlayerScore,
    Poll,
    PollReply,
    Post,
    Request,
    Scoresheet,
    Seating,
    Showing,
    SignedPost,
    TableInfo,
    read_frame,
    read_hello,
)

KEY, SPOTS = bytes(range(32)), (Endpoint("10.0.0.1", 80), Endpoint("fe80::1", 81))
CHARTER = Charter(1, "parlour", (("china", "best"),), 60, (Chair("Ada", KEY, KEY, False),))
ROLL = Seating(
    1,
    2,
    "open",
    CHARTER,
    5,
    (Person(KEY, "Mal"),),
    (),
    (Person(KEY, "Cy"),),
    1,
    Scoresheet(1, (PlayerScore(None, "Pip", 1, 1),)),
)
SAMPLES = [
    (read_hello, Hello(bytes(16), TableInfo(0, "parlour", "Ada", KEY, 1, 6, False), SPOTS)),
    (read_frame, SignedPost(Post(KEY, 3, SPOTS, (KEY,), ROLL, (ChatLine(1, "hi"),)), bytes(64))),
    (read_frame, SignedPost(Post(KEY, lobby=Request(0, 0, ("Ben",), KEY, bytes(64))), bytes(64))),
    (read_frame, Heartbeat(0, b"here", "busy")),
    (read_frame, ItemFrame(0, b"item")),
    (read_frame, Poll(0, b"here")),
    (read_frame, PollReply(0, False, b"here", False, 300, True)),
]


@pytest.mark.parametrize(("read", "sample"), SAMPLES)
def test_a_mangled_frame_is_refused_cleanly_or_is_exactly_another_frame(read, sample):
    whole, random, refused = wire.encode(sample), Random(2), 0
    assert read(whole) == sample
    for _ in range(4000):
        start = random.randrange(len(whole))
        data = whole[:start] + random.randbytes(random.randrange(3)) + whole[start + random.randrange(3) :]
        try:
            assert wire.encode(read(data)) == data
        except wire.Malformed:
            refused += 1
    assert refused > 1000


@pytest.mark.parametrize("host", ["example.test", "", "fe80::1%\x1b[2J"])
def test_a_peer_cannot_make_us_look_up_a_name_or_show_an_escape(host):
    with pytest.raises(wire.Malformed):
        read_hello(wire.encode([None, None, [[host, 80]], False]))


@pytest.mark.parametrize(
    ("bench", "host_place"),
    [
        ([], 1),
        ([[KEY, ""]], 0),
        ([[KEY, "\x1b[2J"]], 0),
        ([[bytes([n]) * 32, "Cy"] for n in range(MAX_ROOM)], 0),
    ],
    ids=["no host", "no name", "an escape", "too many laptops"],
)
def test_a_roll_that_no_honest_host_would_write_is_refused(bench, host_place):
    def showing(bench, host_place):
        return wire.encode([3, [0, 0, 0, "open", CHARTER, None, [], [], bench, host_place, Scoresheet()]])

    assert isinstance(read_frame(showing([[KEY, "Cy"]], 1)), Showing)
    with pytest.raises(wire.Malformed):
        read_frame(showing(bench, host_place))


def test_only_an_item_may_be_long():
    assert read_frame(wire.encode(ItemFrame(0, bytes(MAX_SMALL_FRAME))))
    with pytest.raises(wire.Malformed):
        read_frame(wire.encode(Heartbeat(0, bytes(MAX_SMALL_FRAME), "idle")))


def test_the_largest_honest_post_fits():
    name = "🦊" * 18
    chairs = tuple(Chair(f"{name}{n:02}", KEY, KEY, False) for n in range(20))
    charter = Charter(1, "parlour", (("roles", "x" * 200),) * 8, 60, chairs)
    wishes, score = (
        (Person(KEY, name),),
        Scoresheet(9, (PlayerScore(KEY, name, MAX_COUNT, MAX_COUNT),) * MAX_SCORED),
    )
    roll = Seating(1, 2, "started", charter, 20, wishes * 64, (bytes(64),) * 20, wishes * MAX_ROOM, 0, score)
    arrivals = Arrivals(((KEY, KEY),) * (MAX_ROOM // 2), (KEY,) * MAX_VISITORS, (KEY,) * MAX_ADMITTED)
    lines = (ChatLine(1, "🦊" * 240),) * 8
    post = SignedPost(Post(KEY, 3, SPOTS * 4, (KEY,) * 64, roll, lines, False, arrivals), bytes(64))
    assert read_frame(wire.encode(post)) == post
