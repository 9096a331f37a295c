from lanfox.events import Started
from lanfox.games.outfoxed.board import PLACES
from lanfox.games.outfoxed.cast import SUSPECTS
from lanfox.ui.games.outfoxed import story
from lanfox.ui.games.outfoxed.narrator import OutfoxedNarrator
from tests.games.outfoxed.rig import MISS, Rig


def follow(rig):
    """The narrator, and its lines for each event."""
    narrator = OutfoxedNarrator(Started(("Ada", "Ben"), "outfoxed", {"fox-speed": "3"}, you=("Ada",)))
    return narrator, [[*narrator.tell(event), *narrator.describe(event)] for event in rig.events]


def test_plain_lines_speak_of_every_event_and_of_no_face_down_suspect():
    searches = ["search", "done", "search", "well", "Alder", "Basil", "accuse Alder", "no"]
    rig = Rig(
        *searches, "accuse Alder", ("no", "Ben"), "search", "I9", "accuse Alder", throws=MISS, markers=["hat"]
    )
    _, lines = follow(rig)
    text = " ".join(line for told in lines for line in told)
    assert all(lines) and len({type(event) for event in rig.events}) == 15
    assert [suspect for suspect in SUSPECTS if suspect in text] == ["Alder", "Basil"]
    assert "Ada rolls an eye, a paw and an eye: 1 of 3 dice show paws." in text


def test_a_move_lists_the_places_and_how_far_they_are():
    rig = Rig("search", throws=["paw paw paws"])
    narrator, _ = follow(rig)
    labels = [narrator.label(rig.prompt, option) for option in narrator.shortlist(rig.prompt)]
    assert labels[:3] == ["well (you can get there)", "pond (you can get there)", "barn (5 squares away)"]
    assert len(labels) == len(PLACES)


def test_ruling_out_repeats_the_evidence():
    rig = Rig("search", "well", markers=["boa"])
    narrator, _ = follow(rig)
    assert list(narrator.introduce(rig.prompt)) == [
        "The thief has no boa.",
        "Suspect: Alder, with a hat, a tie and a drum.",
        "Suspect: Basil, with a cap, a boa and a book.",
        "Who does not fit the clues? Cross them out.",
        "A good choice is: do it for me",
    ]
    assert "On the board: Ada on M9 and Ben on J9." in narrator.situation()


def test_plain_lines_name_the_suggestion_rather_than_the_default():
    rig = Rig("search", "well", "do it for me", thief="Poppy", markers=["fez"])
    narrator, _ = follow(rig)
    assert list(narrator.introduce(rig.prompt)) == ["What will you do?", "A good choice is: reveal"]


def test_the_bell_rings_once_for_your_own_turn():
    rig = Rig("search", "I9", "done")
    narrator, _ = follow(rig)
    assert [event.seat for event in [*rig.events, *rig.prompts] if narrator.rings(event)] == ["Ada"]


def test_every_suspect_has_a_habit():
    assert tuple(story.HABITS) == SUSPECTS
