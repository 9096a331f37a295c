import pytest

from lanfox.games import GAMES
from tests.tournament.room import DUEL, share_checks


@pytest.fixture
def duel(monkeypatch):
    monkeypatch.setitem(GAMES, "forest", DUEL)
    share_checks(monkeypatch)
