import pytest

from lanfox.errors import UsageError
from lanfox.games.outfoxed import OUTFOXED, events
from lanfox.games.outfoxed.board import TRAIL, Square
from lanfox.games.outfoxed.events import FOR_ME
from tests.games.outfoxed.rig import MISS, Rig


def test_two_suspects_are_turned_up_and_the_pawns_start_in_the_middle():
    rig = Rig(cards=["Kit", "Fern"], seats=("Ada", "Ben", "Cy", "Di"))
    assert rig.events == [
        events.CaseOpened({"Ada": "I9", "Ben": "J9", "Cy": "I10", "Di": "J10"}, fox_speed=3),
        events.SuspectTurnedUp(1, "Kit", ("bow", "bell", "book")),
        events.SuspectTurnedUp(2, "Fern", ("cap", "bell", "kite")),
        events.TurnBegan("Ada"),
    ]


@pytest.mark.parametrize(("first", "begins"), [(" BEN ", "Ben"), ("by lot", "Cy"), ("", "Cy")])
def test_the_host_names_who_begins_or_a_lot_is_drawn(first, begins):
    assert Rig(first=first, seats=("Ada", "Ben", "Cy")).prompt.seat == begins


@pytest.mark.parametrize(
    ("typed", "seats", "complaint"),
    [
        ({"first": "Zed"}, "AB", "can be A, B or anyone"),
        ({"fox-speed": "6"}, "AB", "can be 2, 3, 4 or 5"),
        ({}, "A", "2 to 4 players"),
        ({}, "ABCDE", "2 to 4 players"),
    ],
)
def test_a_table_that_cannot_play_is_told_why(typed, seats, complaint):
    with pytest.raises(UsageError, match=complaint):
        OUTFOXED.prepare(typed, tuple(seats))


def test_the_goal_comes_before_the_roll_and_nothing_is_timed():
    rig = Rig("search", "I9", "done", throws=["paw eye eye", "eye paw", "paws"])
    assert [prompt.kind for prompt in rig.prompts] == ["goal", *["roll"] * 3, "move", "end_turn", "goal"]
    assert rig.told(events.DiceThrown)[-1].dice == ("paw", "paws", "paw")
    assert {prompt.seconds for prompt in rig.prompts} == {None}


def test_turns_go_round_the_table():
    rig = Rig(*["search", "I9", "done"] * 3, seats=("Ada", "Ben", "Cy"))
    assert [turn.seat for turn in rig.told(events.TurnBegan)] == ["Ada", "Ben", "Cy", "Ada"]


@pytest.mark.parametrize("speed", [2, 3, 4, 5])
def test_after_three_failed_throws_the_fox_runs(speed):
    rig = Rig("search", throws=MISS, fox_speed=str(speed))
    assert rig.events[-1] == events.FoxRan(36 - speed)
    assert rig.prompt.kind == "end_turn"


def test_a_pawn_walks_up_to_as_many_squares_as_there_are_paws():
    options = Rig("search", throws=["paw paws paw"]).prompt.options
    assert {"I9", "I8", "I5", "K11"} <= set(options)
    assert not {"I4", "L11"} & set(options)
    assert options[:3] == ("well", "pond", "barn")  # 4, 4 and 5 squares away


def test_pawns_do_not_block_each_other_and_the_trail_may_be_crossed():
    rig = Rig("search", "J9", "done", "search", "J6")
    assert Square.named("J7") in TRAIL
    assert [move.square for move in rig.told(events.PawnMoved)] == ["J9", "J6"]


def test_walking_towards_a_far_clue_draws_nothing():
    rig = Rig("search", "farm")
    assert rig.events[-1] == events.PawnMoved("Ada", "I3")


def test_passing_over_a_clue_space_draws_nothing():
    assert Rig("search", "O9").told(events.MarkerDrawn) == []


@pytest.mark.parametrize(("item", "worn"), [("hat", True), ("fez", False)])
def test_ending_on_a_clue_space_draws_a_marker_and_decodes_it(item, worn):
    rig = Rig("search", "well", thief="Alder", markers=[item])
    assert rig.events[-2:] == [events.MarkerDrawn("well", item), events.ClueDecoded(item, worn)]
    assert rig.case.markers == {"well": item}


def test_a_clue_space_gives_one_clue():
    rig = Rig("search", "well", "done", "search", "N10", markers=["fez"])
    assert len(rig.told(events.MarkerDrawn)) == 1
    assert "well" not in rig.prompts[-2].options


def test_three_eyes_turn_up_any_two_face_down_cards():
    rig = Rig("reveal", "card 16", "card 7")
    assert list(rig.case.cards) == [1, 2, 16, 7]
    assert rig.prompts[-2].options == tuple(f"card {card}" for card in range(3, 16))
    assert rig.prompt.kind == "end_turn"


def test_players_tick_suspects_off_and_a_slip_is_corrected_at_no_cost():
    rig = Rig("search", "well", "Alder", "Basil", markers=["hat"])
    assert rig.events[-2:] == [
        events.SuspectKept("Ada", "Alder"),
        events.SuspectCleared("Basil", "hat", True),
    ]
    assert rig.prompts[-2].options == (FOR_ME, "Basil")
    assert (rig.case.standing, rig.case.steps_left, rig.prompt.kind) == (["Alder"], 36, "end_turn")


def test_one_answer_rules_out_everyone_who_has_an_alibi():
    rig = Rig("reveal", "card 3", "card 4", "done", "search", "well", FOR_ME, markers=["hat"])
    assert rig.case.cleared == {"Basil", "Cora", "Daisy"}


def test_a_suspect_turned_up_after_the_clue_that_clears_them_is_ruled_out():
    rig = Rig("search", "well", "done", "reveal", "card 3", "card 4", "Daisy", markers=["fez"])
    assert rig.events[-1] == events.SuspectCleared("Daisy", "fez", worn=False)
    assert rig.case.standing == ["Alder", "Basil", "Cora"]
