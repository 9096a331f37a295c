import asyncio
import shutil
import subprocess

import pytest

from lanfox.errors import LanfoxError
from lanfox.events import SeatLeft
from lanfox.table.events import Notice
from lanfox.ui.stage import voice as voices
from lanfox.ui.stage.teller import read_aloud
from lanfox.ui.stage.voice import MAX_SPOKEN, MAX_WAITING, SystemVoice, find_voice, speakable
from tests.ui.fakes import FakeService
from tests.ui.stage.audience import opening

HOSTILE = '-o x [[volm 0]] <break/> $(reboot) `id` "; \x01 ［［h@loU］］ Zoë 山田 राम'


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@pytest.mark.parametrize("platform", ["darwin", "win32", "linux"])
async def test_text_goes_to_standard_input_alone_and_with_no_markup(booth, platform):
    command = find_voice(platform)
    voice = SystemVoice(command)
    speaking = asyncio.create_task(voice.run())
    voice.say(HOSTILE)
    await until(lambda: not voice.busy)
    speaking.cancel()
    assert booth.calls == [[" ".join(command[1:]), "-o x volm 0 break, reboot, id ; h loU Zoë 山田 राम"]]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng isn't installed")
def test_the_real_espeak_obeys_brackets_unless_they_are_taken_out():
    def phonemes(text):
        command = [*find_voice("linux"), "-q", "-x"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout

    assert phonemes("[[k'a:t]]").strip() == "k'a:t"
    assert "k'a:t" not in phonemes(speakable("[[k'a:t]]"))


@pytest.mark.parametrize(
    ("platform", "name"), [("darwin", "say"), ("win32", "powershell"), ("linux", "espeak-ng")]
)
def test_a_missing_voice_is_named(platform, name, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LanfoxError, match=f"needs the program `{name}`"):
        find_voice(platform)


async def test_a_slow_voice_skips_the_oldest_sentences(booth, voice):
    booth.busy.touch()
    voice.say("x" * 9999)
    await until(lambda: booth.heard)
    voice.say(*map(str, range(100)))
    booth.busy.unlink()
    await until(lambda: not voice.busy)
    assert booth.heard == ["x" * MAX_SPOKEN, *map(str, range(100 - MAX_WAITING, 100))]


async def test_a_voice_that_hangs_is_stopped(booth, voice, monkeypatch):
    monkeypatch.setattr(voices, "MAX_SECONDS", 0.05)
    booth.busy.touch()
    voice.say("one")
    await until(lambda: not voice.busy)
    assert "failed" in voice.problem


async def test_a_voice_that_has_gone_is_a_problem_and_no_crash(booth, voice):
    (booth.folder / "say").unlink()
    voice.say("one")
    await until(lambda: not voice.busy)
    assert voice.problem == "The voice can't be started."


async def test_other_faces_get_the_voice_too_and_hear_once_of_its_failure(booth, voice):
    service, (started, caught_up) = FakeService(), opening("forest", ("Ada", "Ben"))
    ada, ben = SeatLeft("Ada", "left", 1), SeatLeft("Ben", "left", 2)
    booth.broken.touch()
    service.table.send(started, ada, caught_up, ben)
    told = []
    async with read_aloud(service.sit, voice)() as table:
        async for event in table.events():
            told.append(event)
            if event is ben:
                await until(lambda: not voice.busy)
                service.table.send(caught_up, caught_up, None)
    assert booth.heard == ["Ben has left the game."]
    assert told == [started, ada, caught_up, ben, Notice(voice.problem), caught_up, caught_up]
