"""The system's own voice. Text reaches it on standard input alone, and with nothing that it could obey."""

import asyncio
import shutil
import subprocess
import sys
import unicodedata
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from lanfox.errors import LanfoxError

MAX_WAITING = 12  # sentences; with more, the oldest go unsaid
MAX_SPOKEN = 400  # characters of one sentence
MAX_SECONDS = 60  # for one sentence

# Speak takes a string as plain text. It is SpeakSsml that reads markup.
_SAPI = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech; "
    "$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd(); "
    "[Speech.Synthesis.SpeechSynthesizer]::new().Speak($text)"
)
_COMMANDS = {
    "darwin": ("say", "-f", "-"),
    "win32": ("powershell", "-NoProfile", "-NonInteractive", "-Command", _SAPI),
}
_ESPEAK = ("espeak-ng", "-b", "1", "--stdin")  # in UTF-8
_PAUSES = dict.fromkeys("()", ", ") | {mark: mark for mark in ".,;:!?'-"} | {"&": " and "}


def find_voice(platform: str = sys.platform) -> list[str]:
    """The command that speaks its input. Raises LanfoxError."""
    name, *arguments = _COMMANDS.get(platform, _ESPEAK)
    if program := shutil.which(name):
        return [program, *arguments]
    cure = "put it on your PATH" if platform in _COMMANDS else "install it"
    raise LanfoxError(f"--speak needs the program `{name}`: {cure}, or watch without --speak.")


def speakable(text: str) -> str:
    """Only letters, digits and pauses are kept: `[[ ]]`, `< >` and control codes are orders to some voice."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else _PAUSES.get(c, " ") for c in text[:MAX_SPOKEN])
    return " ".join("".join(kept).split()).replace(" ,", ",")


class SystemVoice:
    def __init__(self, command: Sequence[str]) -> None:
        self.muted = False
        self.problem = ""  # why the last sentence wasn't heard
        self._command = command
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._wanted = asyncio.Event()
        self._speaking: asyncio.subprocess.Process | None = None

    @property
    def busy(self) -> bool:
        return self._wanted.is_set()

    def say(self, *sentences: str) -> None:
        """Returns at once."""
        if not self.muted:
            self._waiting.extend(filter(None, map(speakable, sentences)))
            self._wanted.set()

    def hush(self) -> None:
        self._waiting.clear()
        process, self._speaking = self._speaking, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()

    async def run(self) -> None:
        """Speaks until it is cancelled."""
        while True:
            await self._wanted.wait()
            while self._waiting:
                await self._speak(self._waiting.popleft())
            self._wanted.clear()

    async def _speak(self, sentence: str) -> None:
        try:
            self._speaking = process = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # or it shares our console
            )
        except OSError:
            self.problem = "The voice can't be started."
            return
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(MAX_SECONDS):
                    await process.communicate(f"{sentence}\n".encode())
            failed = process.returncode != 0 and self._speaking is process
            self.problem = "The voice has failed. Check this computer's sound." * failed
        finally:
            self._speaking = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
