"""The CPU time from starting lanfox to its home screen, against merely importing its dependencies.

Both run in a pseudo-terminal. lanfox stays on loopback, and has a name and no stored games.
"""

import os
import resource
import signal
import sys
import tempfile
from pathlib import Path
from statistics import median

import pexpect

RUNS = 15
ROOT = Path(__file__).parents[2]
# Each as lanfox first names it. Those that only a tournament imports are left out.
DEPENDENCIES = (
    "btclib_secp256k1",
    "cryptography.hazmat.primitives.asymmetric.ed25519",
    "filelock",
    "ifaddr",
    "msgpack",
    "msgspec",
    "platformdirs",
    "prompt_toolkit",
    "wcwidth",
    "zeroconf",
)
BARE = ["-c", f"import {', '.join(DEPENDENCIES)}; print('imported'); input()"]
HOME = ["-m", "lanfox", "--name", "Ada", "--interface", "127.0.0.1"]
LAST_WORD = "quit"  # of the home screen
SETTLE = 3  # seconds, by which the search for tables has loaded and started behind it


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_until(arguments, text, folder, linger=0):
    """The CPU time of all of a process's threads, which is killed `linger` seconds after it shows `text`."""
    environment = os.environ | {"LANFOX_HOME": folder, "PYTHONPYCACHEPREFIX": folder, "TERM": "xterm"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed lanfox isn't compiled at each start
    before = _children_seconds()
    with pexpect.spawn(sys.executable, arguments, cwd=ROOT, env=environment, dimensions=(24, 80)) as program:
        program.expect_exact(text)
        program.expect(pexpect.TIMEOUT, linger)
        program.kill(signal.SIGKILL)
        program.wait()
    return _children_seconds() - before


def figures():
    """In seconds: the bare imports, the home screen, and that with its search for tables."""
    with tempfile.TemporaryDirectory() as folder:
        # They take turns, so as to share any noise. The first turn only compiles.
        pairs = [
            (seconds_until(BARE, "imported", folder), seconds_until(HOME, LAST_WORD, folder))
            for _ in range(1 + RUNS)
        ]
        settled = median(seconds_until(HOME, LAST_WORD, folder, SETTLE) for _ in range(3))
    return *map(median, zip(*pairs[1:], strict=True)), settled
