import sys

import pytest

from lanfox.errors import LanfoxError
from lanfox.net.words import WORDS, key_words
from lanfox.storage import identity
from lanfox.storage.identity import claim_identity


def test_two_copies_differ_and_each_keeps_its_identity(tmp_path):
    with claim_identity(tmp_path) as first, claim_identity(tmp_path) as second:
        assert first.key != second.key
    with claim_identity(tmp_path, second.key) as resumed, claim_identity(tmp_path) as again:
        assert (again.key, resumed.key) == (first.key, second.key)


def test_an_identity_in_use_or_unknown_cannot_be_claimed(tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "MAX_COPIES", 1)
    with claim_identity(tmp_path) as held:
        for key, why in [(held.key, "Another copy"), (bytes(32), "missing"), (None, "running already")]:
            with pytest.raises(LanfoxError, match=why), claim_identity(tmp_path, key):
                pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_user_can_read_it(tmp_path):
    with claim_identity(tmp_path):
        assert (tmp_path / "identities/1.pem").stat().st_mode & 0o077 == 0


def test_a_damaged_file_is_passed_over_and_kept(tmp_path):
    damaged = tmp_path / "identities/1.pem"
    damaged.parent.mkdir()
    damaged.write_text("-----BEGIN PRI")
    with claim_identity(tmp_path):
        assert damaged.read_text() == "-----BEGIN PRI"


def test_an_unusable_folder_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LanfoxError, match="can't save this laptop's key"), claim_identity(tmp_path / "file"):
        pass


def test_words_are_short_distinct_and_the_same_in_every_release():
    assert len(set(WORDS)) == len(WORDS) == 256
    assert max(map(len, WORDS)) <= 6
    assert key_words(bytes(32)) == "owl wolf cobweb"


def test_an_identity_of_the_first_release_still_opens(tmp_path):
    """A sample, whose secret is the bytes 0 to 31."""
    body = "MC4CAQAwBQYDK2VwBCIEIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
    (tmp_path / "identities").mkdir()
    lines = [f"-----{edge} PRIVATE KEY-----" for edge in ("BEGIN", "END")]
    (tmp_path / "identities" / "1.pem").write_text(f"\n{body}\n".join(lines) + "\n")
    with claim_identity(tmp_path) as signer:
        assert signer.key.hex() == "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"
