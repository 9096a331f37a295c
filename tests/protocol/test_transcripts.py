"""The frozen transcripts. If one of these fails, a released lanfox and this one can't read each other."""

import json

import pytest

from lanfox.errors import LanfoxError
from lanfox.games import GAMES
from tests.protocol import transcripts
from tests.protocol.second import verifier as second
from tests.protocol.transcripts import FOLDER, INDEX, outcome

FROZEN = json.loads(INDEX.read_text(encoding="utf-8"))
VALID = [name for name in FROZEN if FROZEN[name]["valid"]]

# What each verifier must object to, so that no file is refused for some other reason than its own.
OBJECTIONS = {
    "cut": ("cut short", "too short"),
    "extended": ("something follows its end", "too short"),
    "newer": ("a format that this lanfox doesn't know", "another format"),
    "charter": ("isn't what the seats signed", "a false signature"),
    "foreign": ("another game", "another log"),
    "body": ("a signature is false", "a false signature"),
    "speakers": ("the wrong seats speak", "the wrong seats speak"),
    "gap": ("another place in the log", "another log"),
    "early-end": ("ends before the game does", "the ending is false"),
    "hidden-result": ("hides the result", "the ending is false"),
    "late-entry": ("the game is over", "entries follow the end"),
    "minority": ("half of the roster or fewer", "rule 6"),
    "framed": ("without grounds", "rule 2"),
    "handover": ("not every remaining seat", "rule 4"),
    "undone": ("the best log", "rule 5"),
}


def test_every_file_is_checked_and_every_game_has_one():
    assert {path.name for path in FOLDER.glob("*.lanfox")} == set(FROZEN)
    assert set(FROZEN) == {*VALID, *(f"refused-{name}.lanfox" for name in OBJECTIONS)}
    assert {FROZEN[name]["game"] for name in VALID} == set(GAMES)


@pytest.mark.parametrize("name", VALID)
def test_a_frozen_game_ends_as_it_did(name):
    found = outcome((FOLDER / name).read_bytes())
    assert found == {field: FROZEN[name][field] for field in found}


@pytest.mark.parametrize("name", [name for name in VALID if FROZEN[name]["game"] in second.SCRIPTS])
def test_the_pages_lead_to_the_same_ending(name):
    verdict, winners, digest = second.verify((FOLDER / name).read_bytes())
    assert [verdict, winners, digest.hex()] == [
        FROZEN[name][field] for field in ("verdict", "winners", "digest")
    ]


@pytest.mark.parametrize("name", OBJECTIONS)
def test_a_false_transcript_is_refused(name):
    transcript, (ours, theirs) = (FOLDER / f"refused-{name}.lanfox").read_bytes(), OBJECTIONS[name]
    with pytest.raises(LanfoxError, match=ours):
        outcome(transcript)
    with pytest.raises(ValueError, match=theirs):
        second.verify(transcript)


def test_what_is_frozen_is_only_replaced_on_request(tmp_path):
    def freeze(content, *names, overwrite=False):
        transcripts.freeze(
            [(f"refused-{name}", content, content.encode()) for name in names], tmp_path, overwrite
        )
        index = json.loads((tmp_path / INDEX.name).read_text(encoding="utf-8"))
        return [((tmp_path / name).read_text(), entry["about"]) for name, entry in index.items()]

    freeze("old", "a")
    assert freeze("new", "a", "b") == [("old", "old"), ("new", "new")]
    assert freeze("newer", "a", "b", overwrite=True) == [("newer", "newer")] * 2
