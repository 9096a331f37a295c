"""Enter alone plays well, and risks nothing."""

import pytest

from lanfox.app.table_state import TableState
from lanfox.dealer.open import OpenDealer
from lanfox.events import Started
from lanfox.games.outfoxed import OUTFOXED
from lanfox.ui.games.outfoxed.view import OutfoxedView
from tests.games.outfoxed.rig import MISS, Rig
from tests.games.outfoxed.test_bot import MARKERS, PROOF
from tests.games.outfoxed.test_bot import answer as bots_answer
from tests.luck import SeededLuck

LAST_CHANCE = ["search", "done"] * 11


class Presser:
    """Answers for every seat through the view: with `keys`, and then with Enter."""

    def __init__(self, seats=("Ada", "Ben")):
        self._actions, self._latest = [], None
        self.state = TableState(self._actions.append)
        self.view = OutfoxedView(Started(seats, "outfoxed", {}, seats), self.state)

    def see(self, event):
        if event is not self._latest:
            self._latest = event
            self.state.see(event, 0)
            self.view.see(event)

    def choose(self, prompt, *keys):
        self.see(prompt)
        for key in (*keys, "enter", "enter"):
            self.view.press(key)
        return self._actions.pop().option


def verdict(seed, seats=("Ada", "Ben")):
    dealer = OpenDealer(dict.fromkeys(seats, Presser(seats)), SeededLuck(seed))
    dealer.run(OUTFOXED.prepare({}, seats))
    return dealer.verdict


def answer(rig, *keys):
    presser = Presser()
    for event in rig.events:
        presser.see(event)
    return presser.choose(rig.prompt, *keys)


def test_enter_alone_wins_most_games_and_never_accuses_the_wrong_fox():
    verdicts = [verdict(seed) for seed in range(60)]
    assert verdicts.count("solved") >= 48 and "mistaken" not in verdicts


def test_enter_accuses_and_agrees_once_the_clues_prove_it():
    assert answer(Rig(*PROOF, markers=MARKERS)) == "accuse Alder"
    assert answer(Rig(*PROOF, "accuse Alder", markers=MARKERS)) == "yes"


@pytest.mark.parametrize(("more", "safe"), [((), "done"), (("accuse Alder",), "no")])
def test_enter_takes_none_of_the_chances_that_the_bot_takes_with_the_fox_nearly_home(more, safe):
    rig = Rig(*LAST_CHANCE, *PROOF[:6], *more, throws=MISS * 11, markers=MARKERS)
    assert answer(rig) == safe != bots_answer(rig)


def test_a_walk_that_ends_on_a_clue_is_named_for_it():
    rig = Rig("search")
    assert (bots_answer(rig), answer(rig)) == ("dock", "pond")


def test_opening_the_accusation_by_mistake_does_no_harm():
    assert answer(Rig(), "left", "enter") == "search"
