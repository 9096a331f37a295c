import asyncio
import sys

import pytest

from lanfox.ui.stage import show
from lanfox.ui.stage.voice import SystemVoice

# It notes its arguments and input, then stays until the file "busy" is gone.
STAND_IN = """#!/bin/sh
text=$(cat)
printf '%s\\t%s\\n' "$*" "$text" >> "{folder}/heard"
while [ -e "{folder}/busy" ]; do sleep 0.01; done
[ ! -e "{folder}/broken" ]
"""


class Booth:
    """A folder of stand-ins for each system's voice."""

    def __init__(self, folder):
        self.folder = folder
        self.busy, self.broken = folder / "busy", folder / "broken"
        (folder / "heard").touch()
        for name in ("say", "powershell", "espeak-ng"):
            (folder / name).write_text(STAND_IN.format(folder=folder))
            (folder / name).chmod(0o755)

    @property
    def calls(self):
        return [line.split("\t") for line in (self.folder / "heard").read_text("utf-8").splitlines()]

    @property
    def heard(self):
        return [text for _, text in self.calls]


@pytest.fixture(autouse=True)
def pages_stay_up(monkeypatch):
    monkeypatch.setattr(show, "SLIDE_SECONDS", 600)


@pytest.fixture
def booth(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in voices are shell scripts")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    return Booth(tmp_path)


@pytest.fixture
async def voice(booth):
    voice = SystemVoice([str(booth.folder / "say")])
    speaking = asyncio.create_task(voice.run())
    yield voice
    speaking.cancel()
    await asyncio.wait([speaking])
