"""Ben's node is modified. It believes what it likes about its cards, and makes the best proof it can."""

from dataclasses import replace

import pytest

from lanfox.crypto.group import encode_number
from lanfox.dealer import ALWAYS
from lanfox.dealer.choices import without
from lanfox.games.forest import events
from lanfox.games.forest.hands import face_of
from lanfox.sealed.cards import _prove, _write_opening
from tests.games.forest.rigged import play_on, rigged_table, spy_of
from tests.games.forest.stacked import cards, stack
from tests.sealed.cheats import Cheat, Liar, assert_caught

PILE = stack(
    ada="1b 2b 3b 4b 5b 6b 7b 9b 11b 2k 6k 11k 4m",
    ben="8b 1k 3k 4k 5k 8k 10k 1m 3m 5m 7m 8m 9m",
    decree="2m",
    deck="10b",
)


def modified(before, honest, row, beliefs="", proves=True):
    """After the moves `before`, Ben picks `honest`, but his node plays the row that holds `row`.

    `beliefs` is pairs of cards: it reads the first of each as the second.
    """
    table = play_on(rigged_table(PILE, before))
    believed = [face_of(card) for card in cards(beliefs)]
    swaps = dict(zip(believed[::2], believed[1::2], strict=True))

    def forge(turn, voice):
        hand, _, _, *legal = spy_of(table, "Ben").calls[-1]["arguments"]
        truth = [tuple(map(voice.secrets.read, each)) for each in hand]
        faces = [swaps.get(face, face) for face in truth]
        lies = {
            cell: value for pair in zip(hand, faces, strict=True) for cell, value in zip(*pair, strict=True)
        }
        liar = replace(voice, secrets=Liar(voice.secrets, lambda cell, _: lies[cell]))
        place = truth.index(face_of(*cards(row)))
        condition = legal[0](faces[place], without(hand, place)) if legal and proves else ALWAYS
        return encode_number(place) + _write_opening(liar, hand[place]) + _prove(liar, "play", condition)

    cheat = Cheat(table.laptop("Ben").node, "Ben", lambda turn: turn.doing == "play", forge)
    table.moves += [card.label for card in cards(honest)]
    return table, cheat


@pytest.mark.parametrize(
    ("before", "honest", "row", "beliefs", "proves"),
    [
        pytest.param("6b", "8b", "7m", "8b 8k", True, id="revoke"),
        pytest.param("6b", "8b", "7m", "", False, id="revoke without a proof"),
        pytest.param("6b 8b 5k 1m 6k 4b", "10b", "7m", "10b 10m", True, id="revoke with a drawn card"),
        pytest.param("11k", "10k", "8k", "10k 7k", True, id="dodge a Monarch with a low card"),
        pytest.param("11k", "10k", "8k", "10k 10m", True, id="dodge a Monarch with another suit"),
        pytest.param("11k", "10k", "8k", "", False, id="dodge a Monarch without a proof"),
        pytest.param("4m", "7m", "7m", "7m 11m", True, id="play a card of the deck"),
        pytest.param("6b 8b", "4k", "4k", "4k 9b", True, id="play a card of the other hand"),
        pytest.param("6b 8b", "4k", "4k", "4k 8b", True, id="play a card twice"),
        pytest.param("2k 5k 9m", "4k", "4k", "4k 9m", True, id="play a buried card"),
        pytest.param("2k 3k", "4k", "4k", "4k 6m", True, id="lay down a decree that isn't held"),
    ],
)
def test_an_illegal_card_is_stopped_at_that_move_and_named(before, honest, row, beliefs, proves):
    table, cheat = modified(before, honest, row, beliefs, proves)
    moves = (events.CardPlayed, events.DecreeSwapped)
    so_far = table.players["Ada"].seen(moves)
    verified = assert_caught(table, cheat, "illegal card")
    assert (verified.verdict, verified.winners) == ("resigned", ("Ada",))
    assert table.players["Ada"].seen(moves) == so_far


@pytest.mark.parametrize(("before", "honest", "row"), [("11k", "1k", "10k"), ("6b 8b 4k 6k 4b", "1m", "7m")])
def test_the_same_node_is_believed_when_its_card_is_legal(before, honest, row):
    table, _ = modified(before, honest, row)
    assert play_on(table).players["Ada"].seen(events.CardPlayed)[-1] == events.CardPlayed(
        "Ben", cards(row)[0].label
    )


def test_the_message_that_played_a_card_does_not_play_it_again():
    table = play_on(rigged_table(PILE, "6b 8b"))
    bodies = [item.statement.body for item in table.laptop("Ben").items() if hasattr(item.statement, "body")]
    played = [body for body in bodies if body][-1]
    cheat = Cheat(table.laptop("Ben").node, "Ben", lambda turn: turn.doing == "play", lambda *_: played)
    table.moves.append("4 keys")
    assert_caught(table, cheat, "illegal card")
