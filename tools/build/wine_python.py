"""A Windows Python under Wine, so that Linux can build and try the real Recreo.exe."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL

from game.refusal import Refusal

ROOT = Path(__file__).resolve().parents[2]
PYTHON_VERSION = "3.11"  # 3.12 crashes Wine 8
HOW_TO_GET = {
    "wine": "Wine (on Debian or Ubuntu: apt-get install wine wine64)",
    "micromamba": "micromamba (see the Mamba project's installation guide)",
}


def need_tools() -> None:
    if missing := [how for tool, how in HOW_TO_GET.items() if not shutil.which(tool)]:
        raise Refusal(f"To build Recreo.exe here, install {' and '.join(missing)}.")


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


@contextmanager
def prefix(folder: Path, display: str = "") -> Iterator[dict[str, str]]:
    """A Windows 10 of our own in a folder. Gives the environment that runs programs in it."""
    not_ours = ("WINE", "PYTHON", "WAYLAND_", "SDL_", "LANG", "XMODIFIERS")
    env = {key: value for key, value in os.environ.items() if not key.startswith(not_ours)}
    env |= {
        "WINEPREFIX": str(folder),
        "DISPLAY": display,
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",  # or Wine cannot read accents in paths
        # No offers to install Mono or Gecko, no menu entries, and no debugger waiting on a crash.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
    }
    folder.mkdir(parents=True, exist_ok=True)
    quietly = {"env": env, "timeout": 300, "stdout": DEVNULL, "stderr": DEVNULL}
    try:
        subprocess.run(["wine", "wineboot", "--init"], check=True, **quietly)
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quietly)
        yield env
    finally:
        subprocess.run(["wineserver", "--kill"], check=False, **quietly)  # this prefix's only


def windows_python(folder: Path) -> Path:
    """Fetch Python and our libraries for Windows, unless pyproject.toml is as it was."""
    settings = (ROOT / "pyproject.toml").read_bytes()
    stamp = folder / f"installed-{hashlib.sha256(settings).hexdigest()[:16]}"
    if not stamp.exists():
        print("Fetching Python for Windows ...", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={PYTHON_VERSION}"], check=True)
        # To Windows this is the same name as Lib, which is the one that matters.
        if (folder / "lib").exists() and not (folder / "lib").samefile(folder / "Lib"):
            shutil.rmtree(folder / "lib")
        project = tomllib.loads(settings.decode())["project"]
        # pip judges PyInstaller's needs by the system it runs on, so name the Windows ones.
        wanted = [*project["dependencies"], *project["optional-dependencies"]["build"]]
        wanted += ["pefile", "pywin32-ctypes"]
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        wheels = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--no-compile"]
        target = ["--only-binary=:all:", "--target", folder / "Lib" / "site-packages"]
        subprocess.run([*pip, *wheels, *target, *wanted], check=True)
        stamp.touch()
    return folder / "python.exe"
