"""What lanfox 0.1.0 stored. Every later lanfox must verify, replay and resume it, under its own rules."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from lanfox.crypto.signing import Signer
from lanfox.events import Prompt
from lanfox.tournament.consensus.facts import Timeout
from lanfox.tournament.consensus.record import verify_record
from lanfox.tournament.events import Resign, RoundPaired, Scoreboard
from lanfox.tournament.past import read_recorded_game
from lanfox.tournament.scoring.results import Outcome
from lanfox.tournament.scoring.standings import standings
from lanfox.tournament.service import TournamentService
from tests.simulator.world import simulated
from tests.tournament import sample
from tests.tournament.room import NAMES, Room, until

FROZEN = Path(__file__).with_name("frozen")
RECORDS = sample.FROZEN.with_name("version-1")
INDEX = json.loads((RECORDS / "index.json").read_text())


@pytest.mark.parametrize("name", INDEX)
async def test_a_record_of_version_1_verifies_and_replays_as_it_did(name):
    path, told = RECORDS / f"{name}.lanfox", INDEX[name]
    with path.open("rb") as stream:
        checked = verify_record(stream)
    assert checked.digest.hex() == told["digest"]
    assert json.loads(msgspec.json.encode(standings(checked.history))) == told["standings"]
    for game in told["games"]:
        end = (await read_recorded_game(path, game["round"], game["player"], None)).events[-1]
        assert ([*end.winners], end.verdict, end.digest) == (game["winners"], game["verdict"], game["digest"])


@simulated
async def test_a_room_that_has_upgraded_finishes_its_tournament_under_protocol_1(world):
    """Ben resigned round 1. Cy and Ada were in the middle of round 2, and Ben had timed out Cy."""
    room = Room(world, 3, people=NAMES[:3])
    for number, laptop in enumerate(room.laptops, 1):
        laptop.signer = Signer(Ed25519PrivateKey.from_private_bytes(bytes([number]) * 32))
        shutil.copytree(FROZEN / "version-1-swiss" / laptop.name, laptop.home)
        room.resume(laptop)
    room["Cy"].face.answer_with(lambda prompt: prompt.options[0])
    await room["Ada"].face.sees(Prompt)
    saved = Timeout(room["Cy"].replica.me, False)
    await until(lambda: room["Ada"].replica.facts.timeouts.get(saved) == {room["Ben"].replica.me})
    room["Ada"].face.act(Resign())
    await room.finish()
    assert room.record.read_bytes().startswith(b"lanfox tournament 1\n")
    assert (room.fates("Cy"), room.standings["Cy"].tie_breaks[2].value) == (["won", "won"], 0)


@simulated
async def test_a_frozen_journal_resumes_with_its_results_and_its_round(world):
    ada = world.laptop("Ada")
    ada.signer = Signer(Ed25519PrivateKey.from_private_bytes(bytes(32)))
    (folder := ada.home / "tournaments" / "forest-version-1").mkdir(parents=True)
    shutil.copy(FROZEN / "tournament.journal", folder)
    service = TournamentService(ada.tables, ada.check)
    face = ada.sit(service.resume(*service.interrupted()))
    history = (await face.sees(Scoreboard)).history
    paired = await face.sees(RoundPaired)
    assert history.rounds[0].outcomes == (Outcome(("Ada",), (4, 2)), Outcome(("Ben",), (2, 2)))
    assert (history.seeded, history.late, history.withdrawn) == (
        ("Dee", "Cy", "Ada", "Ben"),
        ("Eve",),
        {"Dee"},
    )
    assert (paired.round, paired.pairing.tables) == (2, (("Ada", "Ben"), ("Eve", "Cy")))
