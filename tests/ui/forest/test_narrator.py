import re

import pytest

from lanfox.events import Prompt, Started
from lanfox.games.forest import FOREST, events
from lanfox.ui.games.forest import words
from lanfox.ui.games.forest.narrator import ForestNarrator
from tests.games.forest.stacked import SEATS, cards, careless_match
from tests.ui.forest.glade import told_to_ada


def narrated(moves, **settings):
    started, *told = told_to_ada(moves, **settings)
    narrator, lines = ForestNarrator(started), []
    for event in told:
        lines += [*narrator.tell(event), *narrator.describe(event)]
    return narrator, lines, told[-1]


def test_plain_lines_speak_all_that_the_screen_draws():
    narrator, lines, prompt = narrated("1b 7b 6k 3k 2b 5b")
    goal, opening, *rest = lines
    assert goal == "Get 21 points to win the game." and re.fullmatch(r"Deal 1 .*\. Ada starts\.", opening)
    assert rest == [
        "The decree is the 2 of Moons, so Moons are trumps.",
        "A trick is one card from each player. A deal is 13 tricks.",
        "For the most points, win 7 to 9 tricks, or 0 to 3. 10 or more score nothing.",
        "The decree is the card that lies face up. A trump beats any other suit.",
        "Ada plays the 1 of Bells, a Swan.",
        "Ben plays the 7 of Bells, a Treasure.",
        "Ben wins trick 1, and 1 point for Treasure.",
        "Ada lost with a Swan, and so starts the next trick.",
        "The 7 of Bells is the higher card. Tricks won: 0 for Ada, 1 for Ben.",
        "Ada plays the 6 of Keys.",
        "Ben plays the 3 of Keys, a Fox.",
        "Ben's Fox swaps the decree, and takes the 2 of Moons.",
        "The decree is the 2 of Bells, so Bells are trumps.",
        "Ada wins trick 2.",
        "The 6 of Keys is the higher card. Tricks won: 1 for Ada, 1 for Ben.",
        "Ada plays the 5 of Bells, a Woodcutter.",
    ]
    assert list(narrator.introduce(prompt)) == [
        "You drew the 6 of Bells.",
        "Bells are trumps.",
        "Your cards: Bells 3, 6, 8, 11; Keys 2, 7, 11; Moons 4, 6, 9, 11.",
        "Put one card back under the deck.",
    ]


def test_a_fox_is_told_which_card_it_could_take():
    narrator, _, prompt = narrated("3b")
    assert "The decree is the 2 of Moons, so Moons are trumps." in narrator.introduce(prompt)


@pytest.mark.parametrize(
    ("lead", "duty"),
    [
        ("4b", "must play Bells"),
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
    assert "You put back: Keys 11." in narrator.secrets()
    assert not any("11" in line for line in [*lines, *narrator.situation()])


def test_the_story_tells_all_that_is_public_but_the_cards_played():
    _, players, run = careless_match(0)
    run()
    narrator = ForestNarrator(Started(SEATS, "forest", FOREST.tidy({}), ("Ada",)))
    story = [(type(event), " ".join(narrator.tell(event))) for event in players["Ada"].seen]
    private = {Prompt, events.HandDealt, events.CardDrawn, events.CardBuried}
    assert {kind for kind, text in story if not text} == {*private, events.CardPlayed}
    assert {kind for kind, text in story if text} >= {events.DecreeKept, events.WoodcutterWorked}
    naming_cards = {kind for kind, text in story if re.search("(?i)bells|keys|moons", text)}
    assert naming_cards == {events.DecreeTurned, events.DecreeSwapped}
    assert not any(re.search(r"(?i)\b(round|match)", text) for _, text in story)
