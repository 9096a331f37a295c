"""`python -m tests.guards [WORD]` takes each guard out of a copy of the code, where its test must fail."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.guards.guards import GUARDS, ROOT


def status(copy, *tests):
    command = [sys.executable, "-B", "-m", "pytest", "-qx", *(f"tests/{test}" for test in tests)]
    return subprocess.run(command, cwd=copy, capture_output=True, check=False).returncode


def is_missed(copy, guard):
    path = copy / "lanfox" / guard.file
    source = path.read_text(encoding="utf-8")
    path.write_text(source.replace(guard.code, guard.without), encoding="utf-8")
    try:
        return status(copy, guard.test) == pytest.ExitCode.TESTS_FAILED
    finally:
        path.write_text(source, encoding="utf-8")


def main(word=""):
    guards, unnoticed = [guard for guard in GUARDS if word in guard.about], 0
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("lanfox", "tests", "protocol"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if not guards or status(copy, *{guard.test for guard in guards}) != pytest.ExitCode.OK:
            return "There is no such guard, or its test fails as it is."
        for guard in guards:
            missed = is_missed(copy, guard)
            unnoticed += not missed
            print("noticed  " if missed else "UNNOTICED", guard.about, flush=True)
    print(f"{len(guards) - unnoticed} of {len(guards)} were noticed.")
    return bool(unnoticed)


sys.exit(main(*sys.argv[1:]))
