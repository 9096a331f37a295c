"""No test touches the real network or the user's own data folder."""

import sys

import pytest

from tests import loopback

sys.addaudithook(loopback.guard)


@pytest.fixture(autouse=True)
def lanfox_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LANFOX_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def stays_on_loopback():
    yield
    escapes, loopback.escapes[:] = loopback.escapes[:], []
    assert not escapes, "the test tried to use the real network"
