"""Transcripts and records that were changed on their way."""

import zipfile

import pytest

from lanfox.cli import main
from lanfox.log.transcript import framed
from tests.tournament.sample import FROZEN

TRANSCRIPT = next(
    path for path in sorted(FROZEN.parents[1].glob("transcripts/*/*.lanfox")) if b"\r\n" in path.read_bytes()
)
READERS = [
    (TRANSCRIPT, ["verify"]),
    (TRANSCRIPT, ["replay"]),
    (FROZEN, ["verify"]),
    (FROZEN, ["tournament", "standings"]),
    (FROZEN, ["replay", "--round", "2", "--player", "Nobody"]),
]


@pytest.fixture
def refusal(tmp_path, capsys):
    def of(data, command=("verify",)):
        (tmp_path / "sent").write_bytes(data)
        assert main([*command, str(tmp_path / "sent")]) == 1
        return capsys.readouterr().err

    return of


@pytest.mark.parametrize(("old", "new"), [(b"\n", b"\r\n"), (b"\r\n", b"\n"), (b"\n", b"\r")])
@pytest.mark.parametrize(("path", "command"), READERS)
def test_changed_line_ends_are_named_with_the_cure(path, command, old, new, refusal):
    said = refusal(path.read_bytes().replace(old, new), command)
    assert "line ends" in said and "zip" in said


def test_a_line_end_may_be_lost_in_the_last_frame(refusal):
    assert "line ends" in refusal(b"lanfox transcript 1\n" + framed(b"a\r\nb").replace(b"\r\n", b"\n"))


def test_other_damage_is_not_blamed_on_line_ends(refusal):
    whole = (FROZEN.parents[1] / "transcripts/version-1/chicken-too-few.lanfox").read_bytes()
    assert b"\r\n" not in whole
    forged = whole[:100] + bytes([whole[100] ^ 1]) + whole[101:]
    for damaged in (forged, whole[:1000], whole[:20], b"", b"a letter\r\n"):
        assert "line ends" not in refusal(damaged)


def test_a_zip_file_must_be_unpacked(tmp_path, refusal):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as packed:
        packed.write(TRANSCRIPT, "game.lanfox")
    assert "Unzip it" in refusal((tmp_path / "game.zip").read_bytes())
