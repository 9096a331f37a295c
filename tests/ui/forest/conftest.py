import pytest

from lanfox.ui.games.forest import view


@pytest.fixture(autouse=True)
def nothing_is_held_up(monkeypatch):
    for pause in ("GLANCE", "TRICK_READ", "SCORE_READ"):
        monkeypatch.setattr(view, pause, 0)
