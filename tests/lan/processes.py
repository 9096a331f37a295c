"""A real process, watched through what it prints."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Condition, Thread

ROOT = Path(__file__).parents[2]
PATIENCE = 200  # seconds without a line, only to end a hang with the evidence


class Process:
    def __init__(self, command, home, name="lanfox"):
        self.name, self.lines, self.events, self.errors = name, [], [], ""
        self._news = Condition()
        self._ended = False
        self._answering = None
        self._open_prompts = {}
        self.popen = subprocess.Popen(
            command,
            cwd=ROOT,
            env=os.environ | {"LANFOX_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._readers = [Thread(target=read, daemon=True) for read in (self._read_output, self._read_errors)]
        for reader in self._readers:
            reader.start()

    def _read_output(self):
        for line in self.popen.stdout:
            with self._news:
                self.lines.append(line.rstrip("\n"))
                if line.startswith("{"):
                    self._see(json.loads(line))
                self._news.notify_all()
        with self._news:
            self._ended = True
            self._news.notify_all()

    def _read_errors(self):
        self.errors = self.popen.stderr.read()

    def _see(self, event):
        self.events.append(event)
        if event["event"] == "prompt":
            self._open_prompts[event["id"]] = event
            self._answer_open_prompts()
        elif event["event"] == "prompt_closed":
            self._open_prompts.pop(event["id"], None)

    def _answer_open_prompts(self):
        for id, prompt in list(self._open_prompts.items()):
            if self._answering and (option := self._answering(prompt)) is not None:
                del self._open_prompts[id]
                self.send(id=id, choose=option)

    def answer(self, policy):
        """Answer prompts, the open ones too, with `policy(prompt)`. None leaves one open."""
        with self._news:
            self._answering = policy
            self._answer_open_prompts()
        return self

    def send(self, **line):
        with suppress(BrokenPipeError):
            print(json.dumps(line), file=self.popen.stdin, flush=True)

    def until(self, condition):
        with self._news:
            while not (found := condition()):
                assert not self._ended and self._news.wait(PATIENCE), self.evidence()
            return found

    def wait_for(self, name, check=lambda event: True, /, **fields):
        """The first event, past or future, with this name and these fields."""
        wanted = (fields | {"event": name}).items()
        return self.until(lambda: next((e for e in self.events if wanted <= e.items() and check(e)), None))

    def finish(self, status=0):
        """Wait for the exit, and return what was printed."""
        self.until(lambda: self._ended)
        self._reap()
        assert self.popen.returncode == status and "Traceback" not in self.errors, self.evidence()
        return "\n".join(self.lines)

    def kill(self):
        self.popen.kill()
        self._reap()

    def _reap(self):
        self.popen.wait()
        for reader in self._readers:
            reader.join()
        for pipe in (self.popen.stdin, self.popen.stdout, self.popen.stderr):
            with suppress(BrokenPipeError):
                pipe.close()

    def evidence(self):
        last = "\n".join(line[:300] for line in self.lines[-15:])
        return f"{self.name}, exit status {self.popen.poll()}, last said:\n{last}\n{self.errors}"
