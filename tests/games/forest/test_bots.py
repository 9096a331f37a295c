from random import Random

import pytest

from lanfox.dealer.open import OpenDealer
from lanfox.events import Prompt
from lanfox.games.forest import FOREST, events, rules
from lanfox.games.forest.bots import LEVELS, searching
from lanfox.games.forest.bots.playout import BIT, answers, bits
from lanfox.games.forest.cards import PACK
from tests.games.forest.stacked import SEATS, cards, labels, play, stack
from tests.luck import SeededLuck

ADA = "1b 3b 5b 6b 7b 8b 9b 11b 6k 11k 4m 6m 11m"
BEN = "1k 2k 3k 4k 5k 8k 3m 5m 7m 8m 9m 1m 10m"
PILE = stack(ADA, BEN, "2m", "4b")


def imagined_by_ada(moves):
    ada, _ = play(PILE, moves)
    bot = LEVELS["hard"]("Ada", 21, Random(0))
    for event in ada.seen:
        bot.see(event)
    hands = [bot.imagine(bot.view.round)[0] for _ in range(300)]
    return [{card for card in PACK if BIT[card] & hand} for hand in hands]


def test_an_imagined_hand_has_no_card_that_was_seen_and_any_that_was_not():
    hands = imagined_by_ada("5b 11k 8m 8k")
    assert {len(hand) for hand in hands} == {11}
    assert set().union(*hands) == set(PACK) - set(cards(f"{ADA} 2m 4b 8m 8k 2b 10b"))


def test_an_answer_to_a_monarch_rules_out_the_higher_cards():
    assert set().union(*imagined_by_ada("11k 8k")) & set(cards("7k 9k 10k")) == set(cards("7k"))
    assert set().union(*imagined_by_ada("11k 1k")) >= set(cards("7k 9k 10k"))


def test_a_card_taken_from_the_decree_is_held_until_a_woodcutter_may_have_buried_it():
    (taken,) = cards("2m")
    assert all(taken in hand for hand in imagined_by_ada("6k 3k 7m"))
    assert {taken in hand for hand in imagined_by_ada("6k 3k 7m 11k 8k 6m 5m 1m")} == {True, False}


def test_a_woodcutter_brings_back_one_card_of_a_void_suit_at_most():
    assert {sum(card.suit == "bells" for card in hand) for hand in imagined_by_ada("6b 5k 2k")} == {0, 1}


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(("tricks", "choice"), [((9, 2), "2b"), ((6, 5), "10b"), ((3, 8), "2b")])
def test_a_bot_takes_a_seventh_trick_but_neither_a_fourth_nor_a_tenth(level, tricks, choice):
    """Ben has only trumps left, so only this trick is Ada's to win."""
    bot = LEVELS[level]("Ada", 21, Random(0))
    bot.see(events.RoundBegan(1, "Ada", "Ben"))
    bot.see(events.HandDealt(tuple(labels("2b 10b"))))
    played = frozenset(PACK) - set(cards("2b 10b 2m 4m 6m 8m 10m 11m 1m 7m"))
    won = dict(zip(SEATS, tricks, strict=True))
    bot.view.round = rules.Round(
        "Ben", "Ada", *cards("2m"), won, dict.fromkeys(SEATS, 0), (*cards("6b"),), played
    )
    assert [bot.choose(Prompt("follow", "", tuple(labels("2b 10b")), ""))] == labels(choice)


def test_playouts_allow_the_same_answers_as_the_rules():
    random = Random(0)
    for _ in range(1000):
        lead, *hand = random.sample(PACK, random.randint(2, 14))
        legal = [card for card in hand if not rules.forbidding(lead, card).intersection(hand)]
        assert answers(bits(hand), BIT[lead]) == bits(legal)


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse", "matches"), [("medium", "easy", 30), ("hard", "medium", 10)])
def test_each_level_beats_the_one_below(monkeypatch, better, worse, matches):
    monkeypatch.setattr(searching, "PLAYOUTS", 56)
    wins = 0
    for seed in range(matches):
        levels = dict(zip(SEATS, (better, worse), strict=True))
        bots = {s: FOREST.bot(s, FOREST.tidy({"level": levels[s]}), Random(seed)) for s in SEATS}
        wins += OpenDealer(bots, SeededLuck(seed)).run(FOREST.prepare({}, SEATS)) == ("Ada",)
    assert wins >= 0.7 * matches
