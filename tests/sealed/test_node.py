"""What a Node refuses, from its players and from its neighbours, and the limits on what it keeps."""

from random import Random

import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.errors import LanfoxError, Refused
from lanfox.events import ClockChanged, Pointed, Said, SeatLeft
from lanfox.games.chicken import CHICKEN
from lanfox.log.notary import sign
from lanfox.log.pool import MAX_HELD, MAX_OFFERED, MAX_OFFERERS
from lanfox.log.records import MAX_BODY, MAX_ITEM, Aside, Chat, Clash, Farewell, Item, Packet, Pointing, Step
from lanfox.sealed.floor import BURST, SLACK
from lanfox.sealed.node import Node
from lanfox.sealed.outputs import Ended, Relay, Save, Send, Show
from lanfox.text import MAX_LINE
from tests.sealed.table import Table
from tests.sealed.toy import TALK, play_to, rounds, talking, toy_table


@pytest.fixture
def table():
    table = toy_table(3, talking)
    table.settle()
    return table


def aside(table, seat, number, remark):
    laptop = table.laptop(seat)
    topic = laptop.run.turn.prompts["Ada"].key
    return wire.encode(
        sign(laptop.signer, Aside(laptop.run.chain.game, table.seats.index(seat), number, topic, remark))
    )


def drain(node):
    return [output for outputs in iter(node.work, None) for output in outputs]


def test_talk_reaches_everyone_once(table):
    ben = table.laptop("Ben")
    ben.node.say("Ben", "  Hello \x1b[31m‮there ")
    ben.node.point("Ben", "left")
    ben.node.ask_clock("Ben", "extend")
    table.settle()
    for item in ben.sent:
        table.post(ben, item)
    table.settle()
    for player in table.players.values():
        assert player.events == [
            Said("Ben", "Hello [31mthere"),
            Pointed("Ben", "left"),
            ClockChanged("extend", "Ben"),
        ]


def test_a_peers_text_is_cleaned_and_its_stale_or_unknown_pointing_ignored(table):
    remarks = {5: Chat("a\x1b]0;b\x07‮c"), 4: Pointing("right"), 3: Pointing("left"), 6: Pointing("\x1b")}
    for number, remark in remarks.items():
        table.post(table.laptop("Ben"), aside(table, "Ben", number, remark))
    table.settle()
    assert table.players["Ada"].events == [Said("Ben", "a]0;bc"), Pointed("Ben", "right")]


def test_a_player_who_is_out_cannot_write_to_the_living(table):
    assert table.play(until=lambda: all(len(laptop.node.roster) == 2 for laptop in table.laptops))
    with pytest.raises(Refused, match="out"):
        table.laptop("Cy").node.say("Cy", "It was Ben!")
    table.post(table.laptop("Cy"), aside(table, "Cy", 1, Chat("It was Ben!")))
    table.settle()
    assert not table.players["Ada"].seen(Said)


def test_bad_actions_change_nothing(table):
    ada = table.laptop("Ada")
    node, key = ada.node, ada.prompts["Ada"].key
    for act in (
        lambda: node.choose("Ada", key, "maybe"),
        lambda: node.choose("Ada", "another prompt", "ready"),
        lambda: node.choose("Ben", key, "ready"),
        lambda: node.say("Ada", " "),
        lambda: node.say("Ada", "x" * (MAX_LINE + 1)),
        lambda: node.say("Ben", "I am Ben"),
        lambda: node.point("Ada", "up"),
    ):
        with pytest.raises(Refused):
            act()
    assert node.work() is None


def test_a_flood_of_chat_is_cut_off_at_both_ends(table):
    ada, ben = table.laptop("Ada").node, table.laptop("Ben").node
    for number in range(BURST):
        ben.say("Ben", str(number))
    with pytest.raises(Refused, match="too fast"):
        ben.say("Ben", "more")
    for number in range(500):
        ada.receive(aside(table, "Cy", number, Chat("spam")), b"cy")
    outputs = drain(ada)
    assert [sum(isinstance(each, kind) for each in outputs) for kind in (Show, Relay)] == [SLACK * BURST] * 2
    assert table.play()


def test_junk_accuses_nobody(table):
    ada, ben, stranger = table.laptop("Ada"), table.laptop("Ben"), toy_table(3, seed=9).laptop("Ben")
    message, random = ben.run.chain.message(1, b""), Random(0)
    good = sign(ben.signer, message)
    junk = [
        sign(stranger.signer, message),
        sign(stranger.signer, Farewell(message.game, 1)),
        sign(ben.signer, replace(message, seat=0)),
        sign(ben.signer, replace(message, seat=7)),
        sign(ben.signer, replace(message, game=bytes(32))),
        sign(ben.signer, replace(message, body=bytes(MAX_BODY + 1))),
        Clash(good, good),
        Clash(good, sign(ben.signer, replace(message, step=9))),
        Clash(good, sign(stranger.signer, replace(message, body=b"?"))),
    ]
    data = wire.encode(good)
    mutants = [
        data[:at] + bytes([data[at] ^ random.randrange(1, 256)]) + data[at + 1 :] for at in range(len(data))
    ]
    for item in [*map(wire.encode, junk), *mutants, b"", bytes(MAX_ITEM + 1), b"\x91" * 5000]:
        with pytest.raises(wire.Malformed):
            ada.node.receive(item, b"stranger")
    with pytest.raises(wire.Malformed):
        ada.node.catch_up(b"junk")
    assert table.play()
    assert not [event for event in table.outcome().events if isinstance(event, SeatLeft)]


def test_a_seat_cannot_fill_memory_with_messages_or_entries_for_later(table):
    keeper, ben = table.laptop("Ada").node._keeper, table.laptop("Ben")
    for step in range(100, 100 + MAX_OFFERED + 20):
        signed = sign(ben.signer, replace(ben.run.chain.message(1, b""), step=step))
        table.laptop("Ada").node.receive(wire.encode(signed), b"ben")
        table.laptop("Ada").node.receive(wire.encode(Step(bytes(32), (signed,))), b"ben")
    assert (len(keeper.pool._held[1]), len(list(keeper._offered))) == (MAX_HELD, MAX_OFFERED)
    for source in range(20):
        table.laptop("Ada").node.receive(wire.encode(Step(bytes(32), (signed,))), bytes([source]))
    assert len(list(keeper._offered)) == MAX_OFFERERS
    assert table.play()


def test_each_message_is_saved_before_it_is_sent():
    table = toy_table(2, rounds(1, deal=True), apart=())
    node, saved, sent = table.laptops[0].node, set(), 0
    for output in drain(node):
        if isinstance(output, Save):
            saved.add(output.record)
        elif isinstance(output, Send):
            assert output.item in saved
            sent += 1
    assert sent == 8


def test_a_node_that_lost_the_end_of_its_journal_signs_the_same_bytes_again():
    table = toy_table(3, rounds(1, deal=True))
    play_to(table, "move")
    table.settle()
    ada = table.laptop("Ada")
    before, ada.journal, ada.sent = set(ada.sent), [], []
    ada.start()
    assert table.play()
    assert set(ada.sent) & before
    assert not table.players["Ben"].seen(SeatLeft)


@pytest.mark.parametrize("damage", [lambda records: [b"junk"], lambda records: records[-1:]])
def test_records_that_make_no_sense_stop_the_node(damage):
    table = toy_table(2)
    assert table.play()
    ada = table.laptop("Ada")
    ada.journal = damage([wire.encode(entry) for entry in ada.run.chain.entries])
    with pytest.raises(LanfoxError, match="saved game is damaged"):
        ada.start()


def test_a_spectator_follows_from_any_moment_and_sends_nothing():
    table = toy_table(4, rounds(30, deal=True))
    play_to(table, "vote")
    table.leave("Di")
    assert table.play()
    watcher, outputs = Node(table.charter, table.script, None, bytes(32)), []
    for _ in range(5):
        for item in table.laptop("Ada").node.catch_up(watcher.position()):
            watcher.receive(item, b"ada")
        outputs += drain(watcher)
    assert [each for each in outputs if isinstance(each, Ended)] == [table.laptop("Ada").ended]
    assert tuple(each.event for each in outputs if isinstance(each, Show)) == table.outcome().events
    assert not [each for each in outputs if isinstance(each, Send)]


def test_a_script_cannot_show_one_value_to_two_seats():
    async def careless(dealer):
        value = await dealer.noise()
        await dealer.show({"Ada": [value], "Ben": [value]})

    with pytest.raises(AssertionError, match="shown to two seats"):
        toy_table(2, careless).settle()


def test_a_modified_node_is_not_heard_during_a_hush():
    async def hushed(dealer):
        dealer.hush(True)
        await dealer.talk(TALK)
        dealer.hush(False)
        await dealer.talk(TALK)

    table = toy_table(3, hushed)
    table.settle()
    with pytest.raises(Refused, match="Nobody can chat"):
        table.laptop("Ben").node.say("Ben", "Psst")
    table.post(table.laptop("Ben"), aside(table, "Ben", 1, Chat("Psst")))
    table.settle()
    assert not table.players["Ada"].seen(Said)
    assert table.play(until=lambda: not table.laptop("Ada").run.dealer.quiet)
    assert table.players["Ada"].seen(Said) == [Said("Ben", "Psst")]


def test_a_line_quoted_from_an_earlier_talk_is_shown_again():
    async def quoting(dealer):
        first = await dealer.talk(TALK)
        await dealer.quote(first)
        await dealer.talk(TALK)
        await dealer.quote(first)
        await dealer.finish("done")
        return ()

    table = toy_table(2, quoting)
    table.settle()
    table.laptop("Ben").node.say("Ben", "fox")
    table.settle()
    assert table.play()
    assert table.players["Ada"].seen(Said) == [Said("Ben", "fox")] * 2


def test_a_den_packet_counts_only_if_it_is_signed_or_comes_from_its_own_laptop():
    table = Table(CHICKEN, 5, apart=["Ada", "Ben"])
    assert table.play(until=lambda: all(laptop.node.awaited.den for laptop in table.laptops))
    table.settle()
    ada, ben = table.laptop("Ada").node, table.laptop("Ben")
    unsigned = wire.decode(aside(table, "Ben", 100, Packet(b"")), Item)
    unsigned = wire.encode(replace(unsigned, signature=bytes(64)))
    for item, source, taken in [
        (unsigned, b"a relay", False),
        (unsigned, ben.signer.key, True),
        (aside(table, "Ben", 101, Packet(b"")), b"a relay", True),
    ]:
        ada.receive(item, source)
        assert drain(ada) == [Relay(item, ben.signer.key)] * taken
