import pytest
from msgspec.structs import replace

from lanfox import wire
from lanfox.crypto import envelopes
from lanfox.crypto.group import encode_number
from lanfox.crypto.hashing import framed
from lanfox.errors import Refused
from lanfox.events import GhostSaid, Guessed, GuessSealed, Said
from lanfox.log.notary import sign
from lanfox.log.records import Aside, GhostLine, GuessSeal, Signed
from lanfox.sealed.floor import BURST
from tests.sealed.cheats import Cheat, assert_caught, doing
from tests.sealed.haunted import Testified as Told
from tests.sealed.haunted import answer, haunted_table, play_on_without_the_ghosts, watch


def say(table, seat, text):
    table.laptop(seat).node.say(seat, text)
    table.settle()


def who_heard(table, text):
    heard = {
        seat: [event.text for event in table.players[seat].seen(GhostSaid | Said)] for seat in table.seats
    }
    return [seat for seat, texts in heard.items() if text in texts]


def sent(table, seat, kind):
    statements = [item.statement for item in table.laptop(seat).items() if isinstance(item, Signed)]
    return [each for each in statements if isinstance(each, kind)]


def last_line(table, seat):
    return [aside for aside in sent(table, seat, Aside) if isinstance(aside.remark, GhostLine)][-1]


def broadcast(table, seat, statement):
    laptop = table.laptop(seat)
    table.post(laptop, wire.encode(sign(laptop.signer, statement)))
    table.settle()


def test_the_living_and_a_watcher_cannot_read_a_ghost():
    table, text = haunted_table(), "Ben ate me 🐔" + "𝕩" * 228
    answer(table, "Cy", "up", "up")
    say(table, "Eve", text)
    assert who_heard(table, text) == ["Cy", "Eve"]
    assert not any(isinstance(event, GhostSaid | Said) for event in watch(table))
    assert not any(b"Ben ate" in item for laptop in table.laptops for item in laptop.sent + laptop.journal)

    line, dealer = last_line(table, "Eve").remark, table.laptop("Eve").run.dealer
    keys = [table.laptop(seat).run.dealer.ours[seat].key.point for seat in ("Cy", "Eve")]
    context = framed("ghost line", dealer.chain.game, 4)

    def opens(seat):
        secret = table.laptop(seat).run.dealer.ours[seat].secret
        return any(envelopes.unseal(keys, index, secret, context, line.envelope) for index in range(2))

    assert [seat for seat in table.seats if opens(seat)] == ["Cy", "Eve"]


def test_a_ghost_hears_the_others_only_once_its_guess_is_sealed():
    table = haunted_table()
    answer(table, "Di", "up")
    say(table, "Eve", "It is Ada")
    answer(table, "Di", "down")
    say(table, "Eve", "Told you")
    say(table, "Cy", "Let me think")
    assert who_heard(table, "It is Ada") == ["Eve"]
    assert who_heard(table, "Told you") == ["Di", "Eve"]
    assert who_heard(table, "Let me think") == ["Cy", "Di", "Eve"]
    assert not table.laptop("Eve").prompts


def test_a_laptop_with_a_living_player_gets_no_key_for_its_ghosts():
    table = haunted_table(apart=["Ben", "Cy", "Eve"])
    answer(table, "Di", "up", "up")
    say(table, "Eve", "Boo")
    assert last_line(table, "Eve").remark.readers == (4,)


@pytest.mark.parametrize("readers", [(0, 4), (4, 19)])
def test_a_line_for_someone_who_is_no_ghost_is_not_shown(readers):
    table = haunted_table()
    laptop = table.laptop("Eve")
    dealer = laptop.run.dealer
    keys = [table.laptop(seat).run.dealer.ours[seat].key.point for seat in ("Ada", "Eve")]
    context = framed("ghost line", dealer.chain.game, 4)
    line = GhostLine(readers, envelopes.seal(keys, context, b"Psst", dealer.ours["Eve"].entropy))
    broadcast(table, "Eve", Aside(dealer.chain.game, 4, 1, "", line))
    assert who_heard(table, "Psst") == []


def test_a_line_cannot_be_passed_off_as_anothers():
    table = haunted_table()
    answer(table, "Cy", "up", "up")
    say(table, "Eve", "Boo")
    for seat, place in [("Di", 3), ("Ada", 0)]:
        broadcast(table, seat, replace(last_line(table, "Eve"), seat=place))
    assert table.players["Cy"].seen(GhostSaid) == [GhostSaid("Eve", "Boo")]


def test_a_ghost_has_a_pace_and_no_say_in_the_game():
    node = haunted_table().laptop("Eve").node
    with pytest.raises(Refused, match="out"):
        node.point("Eve", "left")
    with pytest.raises(Refused, match="too fast"):
        for _ in range(BURST + 1):
            node.say("Eve", "Boo")


def test_a_guess_is_logged_for_all_and_hidden_until_the_end():
    table = haunted_table()
    answer(table, "Cy", "down", "down")
    assert table.players["Cy"].seen(Guessed) == [Guessed("Cy", ("down", "down"))]
    play_on_without_the_ghosts(table)
    assert all(table.players[seat].seen(GuessSealed) == [GuessSealed("Cy")] for seat in table.seats)
    assert not any(b"down" in item for item in table.laptop("Cy").sent)
    answer(table, "Ada", "left")
    assert not table.laptop("Di").prompts
    assert table.outcome().events[-1].testimonies["Cy"][1] == ("down", "down")


def test_a_guess_after_the_last_confirmation_is_not_logged():
    table = haunted_table()
    play_on_without_the_ghosts(table)
    answer(table, "Cy", "up", "down")
    answer(table, "Ada", "left")
    assert not any(isinstance(event, GuessSealed) for event in table.outcome().events)


def test_one_living_seat_is_enough_to_log_a_seal_and_a_lost_one_is_sent_again():
    table = haunted_table()
    post, table.post = table.post, lambda sender, item: None
    answer(table, "Cy", "up", "up")
    table.post = post
    for item in table.laptop("Cy").node.catch_up(table.laptop("Ben").node.position()):
        table.laptop("Ben").node.receive(item, table.laptop("Cy").signer.key)
    play_on_without_the_ghosts(table)
    assert table.players["Ada"].seen(GuessSealed) == [GuessSealed("Cy")]


def test_a_second_seal_changes_nothing():
    table = haunted_table()
    answer(table, "Cy", "up", "up")
    broadcast(table, "Cy", replace(sent(table, "Cy", GuessSeal)[0], commitment=bytes(32)))
    assert table.play()
    assert table.players["Ada"].seen(Told)[0].testimonies["Cy"][1] == ("up", "up")


@pytest.mark.parametrize("forgery", ["signature", "living", "twice", "cut"])
def test_carrying_a_false_seal_is_a_foul(forgery):
    table = haunted_table()
    game = table.charter.charter.id

    def item(signer, place):
        signed = sign(table.laptop(signer).signer, GuessSeal(game, place, bytes(32)))
        return encode_number(place) + bytes(32) + signed.signature

    bodies = {
        "signature": item("Ben", 2),
        "living": item("Ben", 1),
        "twice": item("Cy", 2) * 2,
        "cut": item("Cy", 2)[:-1],
    }
    assert_caught(table, Cheat(table.laptop("Ben").node, "Ben", doing("confirm"), lambda *_: bodies[forgery]))


@pytest.mark.parametrize("given", [1, 2])
def test_a_ghost_that_crashes_keeps_its_answers_its_seal_and_its_chat(given):
    table = haunted_table()
    answer(table, "Cy", *["down", "up"][:given])
    table.laptop("Cy").start()
    table.settle()
    answer(table, "Cy", *["down", "up"][given:])
    say(table, "Eve", "Back again?")
    assert table.players["Cy"].seen(Guessed | GhostSaid) == [
        Guessed("Cy", ("down", "up")),
        GhostSaid("Eve", "Back again?"),
    ]
    assert len(sent(table, "Cy", GuessSeal)) == 1 and table.play()
    assert table.outcome().events[-1].testimonies["Cy"][1] == ("down", "up")
