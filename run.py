#!/usr/bin/env python3
"""Runs lanfox from a checkout, and keeps what it needs in .venv.

python3 run.py [ARGUMENTS]    play: the same as `lanfox [ARGUMENTS]`
python3 run.py test [...]     the quick tests, with any of pytest's arguments
python3 run.py test --all     the slow ones too, and each guard taken out in turn
python3 run.py lint           style, types and the order of imports
python3 run.py bench [...]    the benchmarks

It uses only the standard library, and syntax that an old Python can read far enough to say so.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / ("python.exe" if os.name == "nt" else "python"))
OLDEST = (3, 11)


def find_python() -> str:
    """This one, or else a newer one that is installed beside it."""
    if sys.version_info[:2] >= OLDEST:
        return sys.executable
    for minor in range(OLDEST[1], OLDEST[1] + 10):
        found = shutil.which(f"python3.{minor}")
        if found and succeeds([found, "-c", ""]):
            return found
    have = ".".join(map(str, sys.version_info[:2]))
    sys.exit(f"lanfox needs Python 3.{OLDEST[1]} or later, and this is {have}: get one from python.org.")


def succeeds(command: "list[str]") -> bool:
    """Says nothing on standard output, which may be someone's JSON lines."""
    # zeroconf has no wheel for Intel Macs, and with this it builds there without a compiler.
    environment = dict(os.environ, SKIP_CYTHON="1", PIP_DISABLE_PIP_VERSION_CHECK="1")
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=environment) == 0
    except OSError:
        return False


def set_up(extra: str) -> None:
    """Install the package with this extra, unless that was done since pyproject.toml last changed."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra or 'game'}"

    def is_done() -> bool:
        return Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted

    if is_done():
        return
    with Path(__file__).open() as lock:
        if sys.platform != "win32":  # several players may start at once from one checkout
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_done():
            install(extra)
            for done in (VENV / "installed-game", stamp):
                done.write_text(wanted)


def install(extra: str) -> None:
    python = find_python()
    print("Setting up .venv. This needs the internet, just this once.", file=sys.stderr)
    has_pip = succeeds([PYTHON, "-c", "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"])
    if not has_pip and not succeeds([python, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"Can't make {VENV}. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    package = f"{ROOT}[{extra}]" if extra else str(ROOT)
    if not succeeds([PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", package]):
        sys.exit("Can't install what lanfox needs: check your internet connection, and run this again.")


def become(command: "list[str]") -> int:
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, and is its business
    return subprocess.call(command)


def lint() -> int:
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    return max(abs(subprocess.call([str(TOOLS / tool), *rest])) for tool, *rest in checks)


def main(arguments: "list[str]") -> int:
    task, rest = "".join(arguments[:1]), arguments[1:]
    if task not in ("test", "lint", "bench"):
        set_up("")
        return become([PYTHON, "-P", "-m", "lanfox", *arguments])  # -P: a folder here may be called lanfox
    set_up("lint" if task == "lint" else "test")
    os.chdir(ROOT)
    if task == "lint":
        return lint()
    if task == "bench":
        return become([PYTHON, "-m", "tests.benchmarks", *rest])
    tests = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal", "-ra", *rest]
    if "--all" not in rest:
        return become(tests)
    return subprocess.call(tests) or become([PYTHON, "-m", "tests.guards"])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    except OSError as error:
        sys.exit(f"Can't set up lanfox: {error}")
