import pytest

from lanfox.games.outfoxed import events
from lanfox.games.outfoxed.board import PLACES
from lanfox.games.outfoxed.cast import ITEMS, OUTFITS
from tests.games.outfoxed.rig import MISS, Rig

THREE = ("Ada", "Ben", "Cy")


class Plodder(Rig):
    """Sticks to one goal for as long as it is offered, and never accuses."""

    def __init__(self, goal, **stacked):
        self._goal = goal
        super().__init__(**stacked)

    def choose(self, prompt):
        self.prompts.append(prompt)
        return self._goal if self._goal in prompt.options else prompt.default

    def goals_offered(self):
        asked = [prompt for prompt in self.prompts if prompt.kind == "goal"]
        return {tuple(option for option in prompt.options if "accuse" not in option) for prompt in asked}


def test_a_right_accusation_wins_for_the_whole_team():
    rig = Rig("accuse Alder", "yes", "yes", thief="Alder", seats=THREE)
    assert [prompt.seat for prompt in rig.prompts if prompt.kind == "agree"] == ["Ben", "Cy"]
    assert rig.events[-1] == events.CaseClosed("solved", "Alder", OUTFITS["Alder"], 36)
    assert (rig.winners, rig.dealer.verdict) == (THREE, "solved")


def test_a_wrong_accusation_loses():
    rig = Rig("accuse Basil", "yes", thief="Poppy")
    assert (rig.winners, rig.dealer.verdict, rig.events[-1].thief) == ((), "mistaken", "Poppy")


def test_only_a_standing_suspect_can_be_accused_also_after_the_action():
    rig = Rig("search", "well", "Basil", markers=["hat"])
    assert rig.prompt.options == ("done", "accuse Alder")
    assert Rig("search", "accuse Alder", "yes", throws=MISS).dealer.verdict == "solved"


def test_with_nobody_to_accuse_the_turn_ends_by_itself():
    rig = Rig("search", "well", events.FOR_ME, thief="Poppy", markers=["fez"])
    assert (rig.prompt.seat, rig.prompt.options) == ("Ben", ("search", "reveal"))


def test_an_accusation_that_someone_refuses_opens_nothing_and_the_turn_goes_on():
    rig = Rig("accuse Alder", "yes", "no", seats=THREE)
    assert rig.events[-1] == events.AccusationAnswered("Alder", refused_by=("Cy",))
    assert (rig.prompt.seat, rig.prompt.options) == ("Ada", ("search", "reveal"))


def test_a_player_proposes_at_most_once_before_and_once_after_their_action():
    rig = Rig("accuse Alder", "no", "search", "I9", "accuse Basil", "no")
    assert (rig.prompt.seat, rig.prompt.kind) == ("Ben", "goal")
    assert "accuse Alder" in rig.prompt.options


@pytest.mark.parametrize(("speed", "misses"), [(2, 18), (3, 12), (4, 9), (5, 8)])
def test_the_team_loses_when_the_fox_reaches_the_foxhole(speed, misses):
    rig = Rig(*["search", "done"] * (misses - 1), "search", throws=MISS * misses, fox_speed=str(speed))
    assert rig.events[-1] == events.CaseClosed("escaped", "Alder", OUTFITS["Alder"], steps_left=0)
    assert rig.winners == ()


def test_with_every_suspect_face_up_only_searching_is_offered_until_one_is_left():
    rig = Plodder("reveal", thief="Kit")
    assert rig.goals_offered() == {("search", "reveal"), ("search",)}
    assert (rig.case.standing, rig.dealer.verdict) == (["Kit"], "solved")
    assert rig.told(events.AccusationProposed) == []


def test_with_every_clue_space_used_only_revealing_is_offered():
    rig = Plodder("search", thief="Kit")
    assert rig.goals_offered() == {("search", "reveal"), ("reveal",)}
    assert (set(rig.case.markers), sorted(rig.case.markers.values())) == (set(PLACES), sorted(ITEMS))
    assert rig.case.clues == {item: item in OUTFITS["Kit"] for item in ITEMS}


def test_the_last_suspect_still_face_down_is_shown_and_compared():
    rig = Plodder("search", thief="Poppy")
    cleared, last_card, closed = rig.events[-3:]
    assert (cleared.suspect, len(rig.case.cleared)) == ("Otto", 15)
    assert last_card == events.SuspectTurnedUp(16, "Poppy", OUTFITS["Poppy"])
    assert (closed.verdict, closed.thief, rig.winners) == ("solved", "Poppy", ("Ada", "Ben"))
