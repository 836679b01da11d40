"""The set-up script's choices, and the reasons for which a build stops."""

import subprocess
import sys

import pytest

from game.refusal import Refusal
from tools import run
from tools.build import program as build
from tools.build import wine_python


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Points the script at an empty project. Gives a way to see what one set-up would do."""
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    (tmp_path / "pyproject.toml").write_text("one")

    def set_up(extra, failing=""):
        done = []

        def succeeds(*command):
            step = "venv" if "venv" in command else command[-1] if "pip" in command else "python"
            if step == "venv":
                run.VENV.mkdir(exist_ok=True)
                for stamp in run.VENV.iterdir():
                    stamp.unlink()
            done.append(step)
            return step != failing

        monkeypatch.setattr(run, "succeeds", succeeds)
        run.set_up(extra)
        return [step for step in done if step != "python"]

    return set_up


def test_each_extra_is_installed_once_until_the_project_changes(steps, tmp_path):
    assert steps("") == ["venv", "."]
    assert steps("") == []
    assert steps("test") == [".[test]"]
    assert steps("test") == []
    (tmp_path / "pyproject.toml").write_text("two")
    assert steps("lint") == [".[lint]"]
    assert steps("") == []
    assert steps("test") == [".[test]"]


def test_a_failed_install_is_tried_again(steps):
    with pytest.raises(run.Stop, match="internet"):
        steps("test", failing=".[test]")
    assert steps("test") == [".[test]"]


def test_a_venv_whose_python_has_gone_is_made_again(steps):
    steps("test")
    assert steps("test", failing="python") == ["venv", ".[test]"]


def test_under_an_accented_folder_the_venv_finds_the_game_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Ángela, Día 1"
    packages = root / ".venv" / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    (root / "pyproject.toml").write_text("one")
    pointer = packages / "_editable_impl_recreo.pth"
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    monkeypatch.setattr(run, "succeeds", lambda *_pip: pointer.write_text(str(root), "utf-8"))
    run.set_up("")
    assert (packages / pointer.read_text("cp1252").strip()).resolve() == root


def test_an_unknown_task_gets_the_list_of_tasks():
    done = subprocess.run([sys.executable, run.__file__, "dance"], capture_output=True, text=True)
    assert done.returncode == 2
    assert all(f"run.py {task}" in done.stderr for task in run.EXTRAS)


def test_a_program_over_30_mb_is_refused(tmp_path):
    program = tmp_path / "Recreo.exe"
    with program.open("wb") as file:
        file.truncate(30_000_000)
        build.check_size(program)
        file.truncate(30_000_001)
    with pytest.raises(Refusal, match="30,000,001 bytes"):
        build.check_size(program)


def test_a_lost_library_stops_the_build_unless_windows_itself_has_it():
    warning = "WARNING: Library not found: could not resolve '{}', dependency of 'x.pyd'."
    build.judge(0, warning.format("bcryptprimitives.dll"))
    with pytest.raises(Refusal, match="sqlite3"):
        build.judge(0, warning.format("sqlite3.dll"))


def test_without_wine_or_micromamba_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"install Wine .*apt-get install wine.* and micromamba"):
        wine_python.need_tools()
