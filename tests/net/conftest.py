import pytest

from lanfox.net import frames
from tests.net.nodes import node


@pytest.fixture(autouse=True)
def short_goodbyes(monkeypatch):
    monkeypatch.setattr(frames, "LINGER_SECONDS", 0.05)


@pytest.fixture
async def ada():
    async with node() as it:
        yield it


@pytest.fixture
async def ben():
    async with node() as it:
        yield it
