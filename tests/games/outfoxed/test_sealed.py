from collections import Counter

import pytest

from lanfox.crypto.group import encode_number
from lanfox.games.outfoxed import OUTFOXED, events
from lanfox.games.outfoxed.cast import ITEMS, OUTFITS, SUSPECTS, alibi
from tests.games.outfoxed.fairness import chi_square, play_and_keep_piles, pooled, unevenness
from tests.sealed.cheats import Cheat, assert_caught, doing, false_share, other_reveal
from tests.sealed.table import Table

QUICK = {"fox-speed": "5", "first": "Ben"}


def clues(told):
    return {event.item: event.worn for event in told if isinstance(event, events.ClueDecoded)}


def assert_every_clue_is_true(verified):
    [closed] = [event for event in verified.events if isinstance(event, events.CaseClosed)]
    assert closed.thief and clues(verified.events)
    assert alibi(OUTFITS[closed.thief], clues(verified.events)) is None


def test_all_nodes_but_one_together_open_nothing_that_is_face_down():
    table = Table(OUTFOXED, 3, QUICK)
    piles = play_and_keep_piles(table, until=lambda: len(clues(table.players["Ada"].events)) == 2)
    face_down = [piles.thief, *piles.wears.values(), *piles.cards.values(), *piles.markers.values()]
    for honest in table.seats:
        others = [seat for seat in table.seats if seat != honest]
        assert {pooled(table, others, value) for value in face_down} == {None}

    thief = SUSPECTS[pooled(table, table.seats, piles.thief)]
    assert [item for item in ITEMS if pooled(table, table.seats, piles.wears[item])] == [*OUTFITS[thief]]
    assert table.play()
    assert table.players["Ada"].seen(events.CaseClosed)[0].thief == thief

    # The only shares of the thief card ever sent are those of its name and of the clues' bits.
    sent = b"".join(table.laptop("Cy").sent)
    secret = table.laptop("Cy").run.dealer.ours["Cy"].secret
    shared = {item for item, bit in piles.wears.items() if bytes(bit.ciphertext.a.times(secret)) in sent}
    assert shared == set(clues(table.players["Ada"].events)) != set(ITEMS)


@pytest.mark.slow
def test_one_honest_laptop_makes_the_thief_and_the_dice_uniform():
    thieves, dice = unevenness(40)
    # The bounds that fair draws pass 999 times in 1,000.
    assert thieves < 37.7 and dice < 13.8
    assert chi_square(Counter(SUSPECTS[:8] * 5), SUSPECTS) > 37.7, "too few games to notice a bias"


def lie_about_a_clue(table):
    def decoding(turn):
        told = table.laptop("Ben").run.dealer.story
        return turn.doing == "share" and isinstance(told[-1].event, events.MarkerDrawn)

    return decoding, false_share


def change_a_roll(table):
    return doing("reveal"), other_reveal


def move_too_far(table):
    """A move is an index into the legal ones, so any further square lies past the end of the list."""
    return (
        lambda turn: turn.doing == "move" and turn.prompts["Ben"].kind == "move",
        lambda turn, voice: encode_number(len(turn.prompts["Ben"].options)),
    )


@pytest.mark.parametrize(
    ("trick", "foul"),
    [(lie_about_a_clue, "false share"), (change_a_roll, "another roll"), (move_too_far, "illegal move")],
)
def test_a_modified_node_is_stopped_and_named_and_the_others_finish(trick, foul):
    table = Table(OUTFOXED, 3, QUICK, apart=["Ben"])
    verified = assert_caught(table, Cheat(table.laptop("Ben").node, "Ben", *trick(table)), foul)
    assert_every_clue_is_true(verified)
    if trick is move_too_far:
        assert "Ben" not in [event.seat for event in verified.events if isinstance(event, events.PawnMoved)]


@pytest.mark.parametrize(("size", "go"), [(2, Table.leave), (3, Table.drop)])
def test_after_a_departure_the_others_finish_with_every_clue_still_true(size, go):
    table = Table(OUTFOXED, size, QUICK, apart=["Ben"])
    table.play(until=lambda: len(clues(table.players["Ada"].events)) == 2)
    go(table, "Ben")
    assert table.play()
    verified = table.outcome()
    assert events.CaseResealed(("Ben",)) in verified.events
    assert_every_clue_is_true(verified)
