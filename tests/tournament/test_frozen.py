"""A tournament's journal of version 1, as its laptop lost power. Every later lanfox must resume it."""

import shutil
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from lanfox.crypto.signing import Signer
from lanfox.tournament.events import RoundPaired, Scoreboard
from lanfox.tournament.results import Outcome
from tests.simulator.world import simulated


@simulated
async def test_a_frozen_journal_resumes_with_its_results_and_its_round(world):
    ada = world.laptop("Ada")
    ada.signer = Signer(Ed25519PrivateKey.from_private_bytes(bytes(32)))
    shutil.copytree(Path(__file__).with_name("frozen"), ada.home / "tournaments" / "forest-version-1")
    clubhouse = ada.clubhouse()
    face = ada.sit(clubhouse.resume(*clubhouse.interrupted()))
    history = (await face.sees(Scoreboard)).history
    paired = await face.sees(RoundPaired)
    assert history.rounds[0].outcomes == (Outcome(("Ada",), (4, 2)), Outcome(("Ben",), (2, 2)))
    assert (history.seeded, history.late, history.withdrawn) == (
        ("Dee", "Cy", "Ada", "Ben"),
        ("Eve",),
        {"Dee"},
    )
    assert (paired.round, paired.pairing.tables) == (2, (("Ada", "Ben"), ("Eve", "Cy")))
