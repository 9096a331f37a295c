"""Transcripts that lanfox 0.1.0 wrote. Every later lanfox must tell them as that one did."""

import json
from hashlib import sha256

import pytest

from lanfox.errors import LanfoxError
from lanfox.table.past import read_past_game
from tests.protocol.transcripts import FOLDER, outcome

RELEASED = FOLDER / "version-1"
INDEX = json.loads((RELEASED / "index.json").read_text(encoding="utf-8"))
VALID = [name for name in INDEX if INDEX[name]["valid"]]


@pytest.mark.parametrize("name", VALID)
def test_it_verifies_with_the_result_and_the_digest_that_it_had(name):
    found = outcome((RELEASED / name).read_bytes())
    assert found == {field: INDEX[name][field] for field in found}


@pytest.mark.parametrize("name", VALID)
async def test_it_replays_with_the_events_that_it_had(name):
    *story, result = (await read_past_game(RELEASED / name, None)).events
    kinds = " ".join(type(event).__name__ for event in story)
    assert sha256(kinds.encode()).hexdigest()[:16] == INDEX[name]["events"]
    assert result.digest == INDEX[name]["digest"]


@pytest.mark.parametrize("name", [name for name in INDEX if name not in VALID])
def test_what_was_refused_is_still_refused(name):
    with pytest.raises(LanfoxError):
        outcome((RELEASED / name).read_bytes())
