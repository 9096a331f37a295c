"""A wheel, and run.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import run


def test_a_wheel_holds_the_whole_package_and_plays_away_from_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        run.ROOT / "lanfox", source / "lanfox", ignore=shutil.ignore_patterns("__pycache__", ".*")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(run.ROOT / name, source)
    wanted = {path.relative_to(source).as_posix() for path in source.glob("lanfox/**/*") if path.is_file()}
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        wheel.extractall(site)

    script = (
        "import importlib.metadata as m, lanfox; print(lanfox.__file__);"
        "raise SystemExit(m.distribution('lanfox').entry_points['lanfox'].load()())"
    )
    played = subprocess.check_output(
        [sys.executable, "-c", script, "solo", "chicken", "--players", "5", "--auto"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        text=True,
    )
    assert played.startswith(str(site)) and "Digest: " in played


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """run.py in an empty checkout, where installing only takes a note."""
    extras = []
    (tmp_path / "pyproject.toml").write_text("first")
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": str(tmp_path / "python")}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "install", lambda extra: (extras.append(extra), Path(run.PYTHON).touch()))
    return extras


def test_run_installs_once_and_again_when_the_project_changes_or_python_is_gone(installs):
    for extra in ("test", "", "test"):
        run.set_up(extra)
    assert installs == ["test"]
    (run.ROOT / "pyproject.toml").write_text("second")
    for extra in ("", "", "test"):
        run.set_up(extra)
    assert installs == ["test", "", "test"]
    Path(run.PYTHON).unlink()
    run.set_up("")
    assert len(installs) == 4


def test_an_old_python_looks_for_a_newer_one_or_says_what_is_needed(monkeypatch):
    monkeypatch.setattr(run.sys, "version_info", (3, 9, 6))
    monkeypatch.setattr(run.shutil, "which", {"python3.13": sys.executable}.get)
    assert run.find_python() == sys.executable
    monkeypatch.setattr(run.shutil, "which", {}.get)
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is 3\.9"):
        run.find_python()
