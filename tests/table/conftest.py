import pytest

from lanfox.games import GAMES
from tests.table.parlour import PARLOUR, Glutton


@pytest.fixture(autouse=True)
def parlour(monkeypatch):
    monkeypatch.setitem(GAMES, PARLOUR.name, PARLOUR)
    monkeypatch.setattr(Glutton, "made", [])
