import pytest

from lanfox.games.forest import FOREST, rules
from lanfox.games.forest.cards import PACK, Suit
from tests.games.forest.stacked import cards


def trick(lead_and_answer, decree="2m"):
    round = rules.begin_round("Ada", "Ben", *cards(decree))
    for card in cards(lead_and_answer):
        round = rules.play(round, card)
    return round


@pytest.mark.parametrize(
    ("played", "winner", "why"),
    [
        pytest.param("4b 6b", "Ben", "higher", id="the higher card of the led suit"),
        pytest.param("4b 10k", "Ada", "led_suit", id="another suit can't win"),
        pytest.param("10b 4m", "Ben", "trump", id="a low trump beats a high card"),
        pytest.param("4m 11b", "Ada", "trump", id="a led trump that isn't followed"),
        pytest.param("4m 6m", "Ben", "higher_trump", id="the higher trump"),
        pytest.param("9b 10b", "Ada", "witch", id="a lone Witch beats the 10 of her own suit"),
        pytest.param("11b 9b", "Ben", "witch", id="and its Monarch"),
        pytest.param("9b 10m", "Ben", "higher_trump", id="a lone Witch loses to the 10 of trumps"),
        pytest.param("10m 9k", "Ada", "higher_trump", id="also as the answer"),
        pytest.param("8m 9k", "Ben", "witch", id="a lone Witch beats the 8 of trumps"),
        pytest.param("10b 9k", "Ben", "witch", id="a lone Witch wins from another suit"),
        pytest.param("9m 10b", "Ada", "trump", id="the Witch of trumps is just a trump"),
        pytest.param("9b 9k", "Ada", "led_suit", id="two Witches cancel out"),
        pytest.param("9b 9m", "Ben", "trump", id="of two Witches the real trump wins"),
    ],
)
def test_who_wins_a_trick_when_moons_are_trumps(played, winner, why):
    assert rules.outcome(trick(played))[:2] == (winner, why)


@pytest.mark.parametrize(
    ("played", "winner", "leader"),
    [
        pytest.param("4b 6b", "Ben", "Ben", id="the winner leads"),
        pytest.param("1b 6b", "Ben", "Ada", id="a led Swan that loses"),
        pytest.param("6b 1b", "Ada", "Ben", id="an answering Swan that loses"),
        pytest.param("6b 1m", "Ben", "Ben", id="a Swan that wins"),
        pytest.param("1b 1k", "Ada", "Ben", id="two Swans: the loser leads"),
        pytest.param("1b 1m", "Ben", "Ada", id="two Swans, one of them a trump"),
    ],
)
def test_who_leads_next(played, winner, leader):
    after = rules.gather_trick(trick(played))
    assert (after.tricks[winner], after.leader) == (1, leader)
    assert {after.leader, after.follower} == {"Ada", "Ben"}


@pytest.mark.parametrize(
    ("played", "ada", "ben"),
    [
        pytest.param("7b 4b", 1, 0, id="the winner's 7"),
        pytest.param("7b 8b", 0, 1, id="the loser's 7"),
        pytest.param("7b 7m", 0, 2, id="two 7s"),
        pytest.param("6b 8b", 0, 0, id="no 7"),
    ],
)
def test_treasures_go_to_the_winner(played, ada, ben):
    assert rules.gather_trick(trick(played)).treasures == {"Ada": ada, "Ben": ben}


def test_the_ladder():
    assert [rules.rung(tricks).points for tricks in range(14)] == [6, 6, 6, 6, 1, 2, 3, 6, 6, 6, 0, 0, 0, 0]


def test_a_greedy_player_keeps_their_treasures():
    round = rules.Round("Ada", "Ben", PACK[0], {"Ada": 10, "Ben": 3}, {"Ada": 2, "Ben": 1})
    assert rules.points(round) == {"Ada": 2, "Ben": 7}


@pytest.mark.parametrize(
    ("totals", "last_round", "goal", "ending"),
    [
        pytest.param((20, 19), (6, 3), 21, None, id="nobody is there yet"),
        pytest.param((21, 19), (1, 6), 21, ("Ada", "points"), id="exactly the goal"),
        pytest.param((22, 23), (6, 3), 21, ("Ben", "points"), id="both pass it"),
        pytest.param((22, 22), (3, 6), 21, ("Ben", "tiebreak"), id="a tie goes to the last round"),
        pytest.param((22, 22), (6, 6), 21, None, id="tied twice: another round"),
        pytest.param((16, 9), (6, 3), 16, ("Ada", "points"), id="a short match"),
        pytest.param((34, 9), (6, 3), 35, None, id="a long match"),
    ],
)
def test_the_end_of_a_match(totals, last_round, goal, ending):
    tallies = [dict(zip(("Ada", "Ben"), tally, strict=True)) for tally in (totals, last_round)]
    assert rules.decide_match(*tallies, goal) == ending


def test_the_pack():
    assert sorted(set(PACK)) == [(suit, rank) for suit in Suit for rank in range(1, 12)]


def test_the_rules_text_fits_and_credits_the_maker():
    assert max(map(len, FOREST.rules.splitlines())) <= 76
    assert "Joshua Buergel" in FOREST.rules
