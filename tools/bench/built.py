"""From launch to the first screen for the built programs, each beside a bare one built alike.

Whatever is missing, or older than its sources, is built first.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from tools.bench import launch
from tools.build import program, wine_python
from tools.qa.xserver import XServer

FORMS = {"One file": False, "One folder": True}
RECIPE = ("build.spec", "pyproject.toml")
SOURCES = {
    True: (*RECIPE, "tools/bench/bare.py"),
    False: (*RECIPE, "tools/build/entry.py", "game", "assets", "fonts", "wordlists"),
}


def up_to_date(*, windows: bool, folder: bool, bare: bool) -> Path:
    path = program.program_path(windows=windows, folder=folder, bare=bare)
    sources = [program.ROOT / name for name in SOURCES[bare]]
    files = [f for each in sources for f in (each, *each.rglob("*")) if f.is_file()]
    changed = max(file.stat().st_mtime for file in files if file.suffix != ".pyc")
    if not path.exists() or path.stat().st_mtime < changed:
        with redirect_stdout(sys.stderr):
            program.build(windows=windows, folder=folder, bare=bare)
    return path


@contextmanager
def _system(x: XServer, scratch: Path, windows: bool) -> Iterator[Callable[[Path], launch.Program]]:
    """Gives the way to start a program as a teacher would: with no arguments."""
    if not windows:
        env = {"PATH": os.defpath, "HOME": str(scratch), "TMPDIR": str(scratch)}
        yield lambda path: launch.Program([path], x.environment(env) | {"LANGUAGE": "es"})
        return
    with wine_python.prefix(scratch / "wine", x.display) as env:
        quietly = {"env": env, "timeout": 60, "capture_output": True, "check": False}
        # Wine stays up between runs, as Windows would, so that its own start is not timed.
        subprocess.run(["wineserver", "--wait"], **quietly)
        subprocess.run(["wineserver", "--persistent"], env=env, timeout=60, check=True)
        subprocess.run(["wine", "wineboot"], env=env, timeout=60, stderr=subprocess.DEVNULL)
        yield lambda path: launch.Program(
            ["wine", "start", "/wait", wine_python.windows_path(path)], env | {"LANGUAGE": "es"}
        )


def table(*, windows: bool, runs: int) -> None:
    paths = {
        (form, bare): up_to_date(windows=windows, folder=folder, bare=bare)
        for form, folder in FORMS.items()
        for bare in (True, False)
    }
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        XServer(launch.SIZE) as x,
        _system(x, Path(scratch), windows) as start,
    ):
        ms = launch.to_first_screen(x, {key: start(path) for key, path in paths.items()}, runs)
    print("| | Bare, ms | Recreo, ms | Bare, MB | Recreo, MB |\n|---|---:|---:|---:|---:|")
    for form, folder in FORMS.items():
        bare, ours = ms[form, True], ms[form, False]
        sizes = " | ".join(f"{_mb(paths[form, each], folder):.1f}" for each in (True, False))
        name = f"{form}, {'Wine' if windows else 'Linux'}"
        print(f"| {name} | {bare:,.0f} | {ours:,.0f} ({ours / bare:.1f}×) | {sizes} |")


def _mb(path: Path, folder: bool) -> float:
    return sum(f.lstat().st_size for f in (path.parent.rglob("*") if folder else [path])) / 1e6


def linux() -> None:
    table(windows=False, runs=9)


def wine() -> None:
    if all(map(shutil.which, wine_python.HOW_TO_GET)):
        table(windows=True, runs=5)
    else:
        print(f"This needs {' and '.join(wine_python.HOW_TO_GET.values())}.")
