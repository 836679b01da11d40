"""Installed by pip, `recreo` runs from any folder with all its files. pip fetches hatchling."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

import pytest

from tools.qa.tablets.client import TabletClient
from tools.qa.xserver import wait_for

ROOT = Path(__file__).resolve().parents[2]
DATA = ("assets", "fonts", "wordlists")


def run(*command, cwd):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, timeout=600)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


def files_in(folder):
    found = (file for name in DATA for file in (folder / name).rglob("*"))
    return {file.relative_to(folder) for file in found}


@pytest.fixture
def source(tmp_path):
    """A copy, so that what is tested is today's files whether or not they are committed."""
    copy = tmp_path / "source"
    for name in ("game", *DATA):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=source)
    (built,) = source.glob("recreo-*.whl")
    return built


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *who, "commit", "--no-gpg-sign", "--message=Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("form", [wheel, git_url])
def test_recreo_runs_from_any_folder(source, tmp_path, form):
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    programs, libraries = Path(paths["scripts"]), Path(paths["purelib"])
    python = shutil.which("python", path=programs)
    run(sys.executable, "-m", "pip", "--python", python, "install", form(source), cwd=tmp_path)
    shipped = files_in(source)
    source.rename(tmp_path / "gone")

    elsewhere = tmp_path / "otra carpeta"
    elsewhere.mkdir()
    assert files_in(libraries / "game" / "_data") == shipped
    assert (
        run(shutil.which("recreo", path=programs), "check", cwd=elsewhere).split()[-1] == "PASSED"
    )
    command = [shutil.which("recreo", path=programs), "--data-dir=data", "host"]
    command += ["--listen=127.0.0.1:0", "--tablets=127.0.0.1:0"]
    with subprocess.Popen(command, cwd=elsewhere, stdout=subprocess.PIPE, text=True) as host:
        try:
            _ready, url = host.stdout.readline(), host.stdout.readline().strip()
            with closing(TabletClient(url)) as tablet:
                wait_for(lambda: tablet.screen.strokes, "a tablet's first screen")
        finally:
            host.terminate()
