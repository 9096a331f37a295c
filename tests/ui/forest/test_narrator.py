import re

import pytest

from lanfox.events import Started
from lanfox.games.forest import FOREST
from lanfox.ui.games.forest import words
from lanfox.ui.games.forest.narrator import ForestNarrator
from tests.games.forest.stacked import SEATS, cards, careless_match
from tests.ui.forest.glade import told_to_ada


def narrated(moves, **settings):
    started, *told = told_to_ada(moves, **settings)
    narrator, lines = ForestNarrator(started), []
    for event in told:
        narrator.tell(event)
        lines += narrator.describe(event)
    return narrator, lines, told[-1]


def test_plain_lines_speak_all_that_the_screen_draws():
    narrator, lines, prompt = narrated("1b 7b 6k 3k 2b 5b")
    assert lines == [
        "The first to 21 points wins.",
        "The decree is the 2 of Moons: Moons are trumps.",
        "Ada plays the 1 of Bells, a Swan.",
        "Ben plays the 7 of Bells, a Treasure.",
        "Ben wins trick 1: the 7 of Bells is the higher card.",
        "Treasure: 1 point. Swan: the loser leads. Tricks: Ada 0, Ben 1.",
        "Ada plays the 6 of Keys.",
        "Ben plays the 3 of Keys, a Fox.",
        "Ben takes the 2 of Moons and lays down the 2 of Bells: Bells are trumps.",
        "Ada wins trick 2: the 6 of Keys is the higher card.",
        "Tricks: Ada 1, Ben 1.",
        "Ada plays the 5 of Bells, a Woodcutter.",
    ]
    assert list(narrator.introduce(prompt)) == [
        "You drew the 6 of Bells.",
        "Bells are trumps.",
        "Your hand: Bells 3, 6, 8, 11; Keys 2, 7, 11; Moons 4, 6, 9, 11.",
        "Bury a card under the deck.",
    ]


def test_a_fox_is_told_which_card_it_could_take():
    narrator, _, prompt = narrated("3b")
    assert "The decree is the 2 of Moons." in narrator.introduce(prompt)


@pytest.mark.parametrize(
    ("lead", "duty"),
    [
        ("4b", "must follow Bells"),
        ("11b", "your 1 or your highest of Bells"),
        ("11k", "no Keys, so play any"),
    ],
)
def test_the_duty_of_a_hand(lead, duty):
    assert duty in words.duty(*cards(lead), cards("1b 6b 2m"))


@pytest.mark.parametrize("review", ["on", "off"])
def test_the_situation_recalls_finished_tricks_only_if_the_table_chose_so(review):
    narrator, _, _ = narrated("8b 9b 7m", review=review)
    situation = list(narrator.situation())
    assert "Ben has played the 7 of Moons." in situation
    assert ("Trick 1: Ada's 8 of Bells and Ben's 9 of Bells, won by Ben." in situation) == (review == "on")


def test_a_buried_card_is_told_only_on_asking():
    narrator, lines, _ = narrated("5b 11k")
    assert "You buried: Keys 11." in narrator.secrets()
    assert not any("11" in line for line in [*lines, *narrator.situation()])


def test_the_story_names_no_card():
    _, players, run = careless_match(0)
    run()
    narrator = ForestNarrator(Started(SEATS, "forest", FOREST.tidy({}), ("Ada",)))
    story = [line for event in players["Ada"].seen for line in narrator.tell(event)]
    assert "walks out of the forest ahead" in story[-1]
    assert not re.search("(?i)bells|keys|moons", " ".join(story))
