"""The programs in dist/, each copied to an empty folder. .ci/run builds them first."""

import os
import shutil
import subprocess

import psutil
import pytest

from tools.build import wine_python
from tools.build.program import program_path
from tools.qa.xserver import XServer


class Program:
    def __init__(self, home, env, *, windows, folder):
        built = program_path(windows=windows, folder=folder)
        if folder:
            shutil.copytree(built.parent, home, symlinks=True)
        else:
            home.mkdir()
            shutil.copy(built, home)
        self.home, self.env, self.file = home, env, home / built.name
        self.windows = windows
        self.command = ["wine", self.file] if windows else [self.file]
        self.data = home / "recreo-data"

    def run(self, *arguments, typed=""):
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.home,
            env=self.env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def processes(self):
        """Those that run this copy. Wine detaches them from the process that we started."""
        ours = {str(self.file), wine_python.windows_path(self.file)}
        running = psutil.process_iter(["cmdline"])
        return [each for each in running if ours & set(each.info["cmdline"] or ())]

    def double_click(self, x, *arguments):
        """As Explorer starts a program: with no console, pipe or file to print to."""
        if not self.windows:
            return x.launch([self.file, *arguments], env=x.environment(self.env), cwd=self.home)
        start = ["wine", "start", "/wait", wine_python.windows_path(self.file), *arguments]
        return x.launch(start, env=self.env, cwd=self.home.parent)


@pytest.fixture(scope="session")
def display():
    with XServer((1366, 768), keyboard="es") as x:
        yield x


@pytest.fixture(scope="session")
def wine(display, tmp_path_factory):
    """A prefix that has never seen Python."""
    with wine_python.prefix(tmp_path_factory.mktemp("wine"), display.display) as env:
        yield env


@pytest.fixture
def copy(request, tmp_path):
    def make(*, windows=True, folder=False):
        if windows:
            env = request.getfixturevalue("wine")
        else:
            env = {"PATH": os.defpath, "HOME": str(tmp_path)}
        return Program(tmp_path / "Día de las mates (5º A)", env, windows=windows, folder=folder)

    return make


@pytest.fixture
def x(display, wine):
    """The display, left with no window of the last test's."""
    yield display
    display.end_programs()
    subprocess.run(["wineserver", "--kill"], env=wine, timeout=60, check=False)
    subprocess.run(["wineserver", "--wait"], env=wine, timeout=60, check=False)
