"""A journal of version 1, from a game of the Forest against a bot. Every later lanfox must resume it."""

import shutil
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from lanfox.actions import Choose
from lanfox.crypto.signing import Signer
from lanfox.events import Prompt
from lanfox.games.forest.events import HandDealt
from tests.simulator.world import simulated


@simulated
async def test_a_frozen_journal_resumes_with_the_same_hand_and_the_same_question(world):
    ada = world.laptop("Ada")
    ada.signer = Signer(Ed25519PrivateKey.from_private_bytes(bytes(32)))
    shutil.copytree(Path(__file__).with_name("frozen"), ada.home / "journals")
    face = ada.resume()
    hand = (await face.sees(HandDealt)).cards
    assert ", ".join(hand) == (
        "2 bells, 6 bells, 9 bells, 3 keys, 5 keys, 9 keys, 10 keys, 11 keys, "
        "3 moons, 5 moons, 8 moons, 10 moons, 11 moons"
    )
    prompt = await face.sees(Prompt)
    assert (prompt.kind, prompt.options) == ("follow", hand[3:8])
    face.act(Choose(prompt.id, "10 keys"))
    assert "10 keys" not in (await face.sees(Prompt)).options
