"""No test touches the real network or the user's own data folder."""

import gc
import os
import sys

import pytest

from tests import loopback

sys.addaudithook(loopback.guard)
# Tests start hundreds of processes, and each would compile lanfox anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(20_000)  # or the collector walks pytest's large heap again and again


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
