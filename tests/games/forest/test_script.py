import pytest

from lanfox.events import Prompt
from lanfox.games.forest import events, rules
from lanfox.games.forest.cards import CARDS
from lanfox.games.forest.view import SeatView
from tests.games.forest.stacked import SEATS, careless_match, labels, play, stack

# Ben has no Bells. Moons are trumps, and the deck begins with the 4 of Bells.
ADA = "1b 3b 5b 6b 7b 8b 9b 11b 6k 11k 4m 6m 11m"
BEN = "1k 2k 3k 4k 5k 8k 9k 10k 3m 5m 7m 8m 9m"
PILE = stack(ADA, BEN, "2m", "4b 2b 10b")


def test_the_deal():
    ada, ben = play(PILE, "")
    assert ada.seen[:3] == [
        events.RoundBegan(1, dealer="Ben", leader="Ada"),
        events.HandDealt(tuple(labels(ADA))),
        events.DecreeTurned("2 moons"),
    ]
    assert ben.all(events.HandDealt) == [events.HandDealt(tuple(labels(BEN)))]
    assert ada.options == labels(ADA)


def test_a_hand_is_told_sorted_whatever_its_hidden_order():
    ada, _ = play(PILE[12::-1] + PILE[13:], "")
    assert list(ada.last(events.HandDealt).cards) == ada.options == labels(ADA)


@pytest.mark.parametrize(
    ("moves", "legal"),
    [
        pytest.param("6k", "1k 2k 3k 4k 5k 8k 9k 10k", id="follow suit"),
        pytest.param("6b", BEN, id="any card without the suit"),
        pytest.param("4m", "3m 5m 7m 8m 9m", id="a Witch of another suit is no trump when following"),
        pytest.param("9b", BEN, id="nor does a led Witch call for trumps"),
        pytest.param("11k", "1k 10k", id="a Monarch calls for the Swan or the highest"),
        pytest.param("11m", "9m", id="the highest, for lack of the Swan"),
        pytest.param("11b", BEN, id="a Monarch against a player without that suit"),
        pytest.param("3b 6k", BEN, id="a Fox's new trump doesn't change the led suit"),
    ],
)
def test_what_may_answer(moves, legal):
    _, ben = play(PILE, moves)
    assert (ben.last(Prompt).kind, ben.options) == ("follow", labels(legal))


def test_a_monarch_that_answers_calls_for_nothing():
    ada, _ = play(PILE, "6k 8k 2k 11k")
    assert ada.last(events.TrickWon).winner == "Ada"
    assert len(ada.options) == 11


@pytest.mark.parametrize(
    ("moves", "winner", "why"),
    [
        pytest.param("6b 3k keep", "Ada", "led_suit", id="kept"),
        pytest.param("6b 3k 2k", "Ben", "trump", id="the answering Fox makes itself a trump"),
        pytest.param("3b keep 7m", "Ben", "trump", id="a led Fox is trumped"),
        pytest.param("3b 6k 7m", "Ada", "led_suit", id="unless it changed the trump"),
    ],
)
def test_a_fox_changes_who_wins_the_present_trick(moves, winner, why):
    ada, _ = play(PILE, moves)
    won = ada.last(events.TrickWon)
    assert (won.winner, won.why) == (winner, why)


def test_two_foxes_swap_in_turn():
    ada, _ = play(PILE, "3b 6b 3k 2k")
    assert ada.all(events.DecreeSwapped) == [
        events.DecreeSwapped("Ada", taken="2 moons", decree="6 bells"),
        events.DecreeSwapped("Ben", taken="6 bells", decree="2 keys"),
    ]
    assert ada.last(events.TrickWon).winner == "Ben"


def test_a_5_swapped_onto_the_decree_does_nothing():
    ada, ben = play(PILE, "3b 5b")
    assert ada.seen[-1] == events.DecreeSwapped("Ada", taken="2 moons", decree="5 bells")
    assert ben.last(Prompt).kind == "follow"


@pytest.mark.parametrize(
    ("moves", "power"), [("6b 3k 3m", "swap"), ("6b 5k 3m", "bury"), ("6b 5k 5m", "bury")]
)
def test_a_3_or_5_that_is_swapped_or_buried_does_nothing(moves, power):
    ada, ben = play(PILE, moves)
    assert [prompt.kind for prompt in ben.all(Prompt)] == ["follow", power]
    assert ada.last(Prompt).kind == "lead"


def test_a_woodcutter_draws_and_buries_in_private():
    ada, ben = play(PILE, "5b 11k")
    assert set(ada.options) == set(labels(f"{ADA} 4b")) - {"5 bells"}
    assert ada.all((events.CardDrawn, events.CardBuried)) == [
        events.CardDrawn("4 bells"),
        events.CardBuried("11 keys"),
    ]
    assert ben.seen[-3:-1] == [events.CardPlayed("Ada", "5 bells"), events.WoodcutterWorked("Ada")]


def test_each_woodcutter_draws_the_next_card_and_never_a_buried_one():
    ada, ben = play(PILE, "5b 4b 5k 2b 6m 5m")
    drawn = ada.all(events.CardDrawn) + ben.all(events.CardDrawn)
    assert [event.card for event in drawn] == labels("4b 2b 10b")


@pytest.mark.parametrize(
    ("moves", "back"),
    [
        pytest.param("6b 5k 2k 7b", "4b", id="through a 5"),
        pytest.param("3b 1b 3k 7m 6b", "1b", id="through a 3"),
    ],
)
def test_a_suit_that_comes_back_must_be_followed(moves, back):
    _, ben = play(PILE, moves)
    assert ben.options == labels(back)


def test_both_powers_on_the_last_trick():
    ada = "1b 2b 3b 4b 6b 7b 8b 9b 10b 11b 2k 4k 6k"
    ben = "1k 5k 7k 8k 9k 10k 2m 4m 6m 7m 8m 10m 11m"
    tricks = "2b 2m  1k 2k  4m 1b  4b 6m  7k 4k  8k 6k  9k 6b  10k 7b  7m 8b  8m 10b  10m 11b  11m 9b  5k 3b"
    ada, ben = play(stack(ada, ben, "9m", "11k"), tricks)
    scored = ben.seen.index(ben.last(events.RoundScored))
    assert ben.seen[scored - 6 : scored] == [
        events.CardPlayed("Ben", "5 keys"),
        events.CardDrawn("11 keys"),
        events.CardBuried("11 keys"),
        events.WoodcutterWorked("Ben"),
        events.CardPlayed("Ada", "3 bells"),
        events.TrickWon(13, {"Ben": "5 keys", "Ada": "3 bells"}, "Ben", "led_suit", 0, None),
    ]
    assert ben.seen[scored].points == {"Ada": 6, "Ben": 3}
    assert not {"swap", "bury"} & {prompt.kind for prompt in ada.all(Prompt) + ben.all(Prompt)}


def test_a_woodcutter_that_ends_the_round_buries_its_card_unseen():
    """Showing it would take a step of the opponent's, after what may be the match's last move."""
    ada = "1b 2b 5b 4b 6b 7b 8b 9b 10b 11b 2k 4k 6k"
    ben = "1k 3m 7k 8k 9k 10k 2m 4m 6m 7m 8m 10m 11m"
    tricks = "2b 2m  1k 2k  4m 1b  4b 6m  7k 4k  8k 6k  9k 6b  10k 7b  7m 8b  8m 10b  10m 11b  11m 9b  3m 5b"
    ada, _ = play(stack(ada, ben, "9m", "11k"), tricks)
    scored = ada.seen.index(ada.last(events.RoundScored))
    assert ada.seen[scored - 3 : scored - 1] == [
        events.CardPlayed("Ada", "5 bells"),
        events.WoodcutterWorked("Ada"),
    ]


def test_the_first_dealer_is_drawn_by_lot_and_then_the_deal_alternates():
    first_dealers = set()
    for seed in range(6):
        _, players, run = careless_match(seed)
        run()
        dealers = [began.dealer for began in players["Ada"].all(events.RoundBegan)]
        assert len(dealers) > 1
        assert all(map(str.__ne__, dealers, dealers[1:]))
        first_dealers.add(dealers[0])
    assert first_dealers == set(SEATS)


@pytest.mark.parametrize("goal", [16, 21, 35])
def test_a_match_ends_with_the_round_that_reaches_the_goal(goal):
    dealer, players, run = careless_match(1, points=str(goal))
    winners = run()
    *earlier, last = players["Ben"].all(events.RoundScored)
    assert max(earlier[-1].totals.values()) < goal <= last.totals[winners[0]] == max(last.totals.values())
    assert players["Ben"].seen[-1] == events.MatchEnded(dealer.verdict, winners[0], last.totals)


@pytest.mark.parametrize(
    ("rounds", "verdict"),
    [
        pytest.param([(7, 3), (6, 6), (3, 7)], "tiebreak", id="the better last round wins a tie"),
        pytest.param([(6, 6), (6, 6), (6, 6), (3, 6)], "points", id="tied twice: another round"),
    ],
)
def test_both_tie_breaks(monkeypatch, rounds, verdict):
    scores = [dict(zip(SEATS, points, strict=True)) for points in rounds]
    monkeypatch.setattr(rules, "points", lambda round: scores.pop(0))
    dealer, _, run = careless_match(0, points="16")
    assert (run(), dealer.verdict, scores) == (("Ben",), verdict, [])


@pytest.mark.parametrize(("leavers", "winner"), [(["Ada"], "Ben"), (["Ben"], "Ada"), (SEATS, None)])
@pytest.mark.parametrize(
    "after", [events.RoundBegan, events.CardPlayed, events.CardDrawn, events.RoundScored]
)
def test_to_leave_is_to_resign(leavers, winner, after):
    dealer, players, run = careless_match(2)
    players["Ada"].see = lambda event: isinstance(event, after) and dealer.leave(*leavers)
    assert list(run()) == ([winner] if winner else [])
    ended = players["Ben"].seen[-1]
    assert (ended.verdict, ended.winner, dealer.verdict) == ("resigned", winner, "resigned")


def plainly_legal(hand, lead):
    followers = sorted(card for card in hand if card.suit == lead.suit)
    if followers and lead.rank == 11:
        return [card for card in followers if card.rank == 1 or card == followers[-1]]
    return followers or sorted(hand)


@pytest.mark.parametrize("seed", range(20))
def test_the_provable_answers_are_just_the_legal_ones(seed):
    """The conditions leave out cards that lie face up. That must never change what they allow."""
    _, players, run = careless_match(seed)
    run()
    view, checked = SeatView("Ada"), 0
    for event in players["Ada"].seen:
        view.see(event)
        if isinstance(event, Prompt) and event.kind == "follow":
            assert [CARDS[label] for label in event.options] == plainly_legal(view.hand, view.round.trick[0])
            checked += 1
    assert checked > 5
