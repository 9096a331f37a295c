"""Counts the work of one Node, in multiplications."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from lanfox.p2p.frames import Hello
from lanfox.sealed.outputs import Save, Send
from lanfox.storage.journal import Journal, create_journal
from lanfox.table.runtime import Runtime
from tests.benchmarks.unit import multiplication

SLICE = 0.01  # seconds of work between two readings of the unit, which drifts on a shared runtime


class Meter:
    """The CPU time of one Node: all that it decodes, checks, proves, signs, encodes and journals."""

    def __init__(self, node, journal):
        self._work, self._seconds, self._idle, self._journal = 0, 0, False, journal
        for name in ("work", "receive", "beat", "choose", "say", "point"):
            setattr(node, name, self._timed(getattr(node, name)))

    def _timed(self, method):
        def timed(*arguments):
            if self._idle and method.__name__ == "work":
                return None  # The test table polls. The shell sleeps until there is an input.
            began = process_time()
            if result := method(*arguments):
                self._journal.append(output.record for output in result if isinstance(output, Save))
                if any(isinstance(output, Send) for output in result):
                    self._journal.flush()
            self._seconds += process_time() - began
            if self._seconds > SLICE:
                self._convert()
            self._idle = method.__name__ == "work" and result is None
            return result

        return timed

    def read(self):
        """The work since the last reading."""
        self._convert()
        work, self._work = self._work, 0
        return work

    def _convert(self):
        self._work, self._seconds = self._work + self._seconds / multiplication(100), 0


@contextmanager
def metered(node):
    with TemporaryDirectory() as folder:
        path, sync = Path(folder, "game.journal"), Runtime().sync
        create_journal(path, Hello(), sync)
        with closing(Journal(path, sync)) as journal:
            yield Meter(node, journal)
