"""Transcripts that lanfox 0.1.0 wrote. Every later lanfox must tell them as that one did."""

import json
from hashlib import sha256

import pytest

from lanfox import wire
from lanfox.errors import LanfoxError
from lanfox.events import SeatLeft
from lanfox.log.notary import sign
from lanfox.log.records import Forfeit
from lanfox.table.past import read_past_game
from tests.protocol.transcripts import FOLDER, outcome
from tests.sealed.toy import toy_table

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


def test_a_forfeit_is_no_statement_of_protocol_1(monkeypatch):
    monkeypatch.setattr("tests.sealed.table.PROTOCOL", 1)
    ada, ben = toy_table(2).laptops
    forfeit = sign(ben.signer, Forfeit(ben.run.chain.game, 1, "absent"))
    with pytest.raises(wire.Malformed, match="a later protocol"):
        ada.node.receive(wire.encode(forfeit), ben.signer.key)
    ben.node.leave("absent")
    assert ben.table.play()
    assert [left.reason for left in ben.table.players["Ada"].seen(SeatLeft)] == ["left"]
