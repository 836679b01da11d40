"""Sets up .venv, then runs one task in it. Needs nothing but Python 3.11 or later.

python tools/run.py play [recreo's arguments]
python tools/run.py test [pytest's arguments]
python tools/run.py lint
python tools/run.py build [--windows] [--folder]
python tools/run.py bench [arguments]
python tools/run.py soak [arguments]
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
OLDEST_PYTHON = (3, 11)
REFUSED = 2

# The extra of pyproject.toml that each task needs.
EXTRAS = {
    "play": "",
    "test": "test",
    "lint": "lint",
    "build": "build",
    "bench": "test,build",
    "soak": "test",
}
MODULES = {"build": "tools.build.program", "bench": "tools.bench.report", "soak": "tools.qa.soak"}


class Stop(Exception):
    """Set-up cannot go on. The message says what to do."""


def say(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(*command):
    """Run a step of the set-up, leaving standard input and output to the task itself."""
    try:
        return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0
    except OSError:
        return False


def set_up(extra):
    if sys.version_info < OLDEST_PYTHON:
        raise Stop(f"Recreo needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # A .venv that was left half made, was moved, or has lost its Python is made again.
    made, place = VENV / "made-for", os.fsencode(ROOT)
    if not (holds(made, place) and succeeds(PYTHON, "-c", "")):
        say("Making .venv ...")
        if not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
            raise Stop("Could not make .venv. On Debian or Ubuntu, install python3-venv.")
        made.write_bytes(place)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).digest()
    # Any extra brings the arcade's own libraries with it.
    if not any(holds(stamp, wanted) for stamp in VENV.glob(f"installed-{extra}*")):
        say("Installing libraries into .venv ...")
        pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        if not succeeds(*pip, "--editable", f".[{extra}]" if extra else "."):
            raise Stop("Could not install the libraries. This step needs the internet.")
        point_at_checkout()
        (VENV / f"installed-{extra}").write_bytes(wanted)


def point_at_checkout():
    """Give .venv the way back here as a relative path, which has no accent to misread.

    pip writes the whole path in UTF-8, and Python 3.11 on Windows reads it in the local code page.
    """
    for packages in (*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")):
        for file in packages.glob("*recreo*.pth"):
            file.write_text(os.path.relpath(ROOT, packages) + "\n", encoding="ascii")


def holds(file, content):
    return file.is_file() and file.read_bytes() == content


def lint():
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    statuses = [subprocess.call([PROGRAMS / tool, *rest], cwd=ROOT) for tool, *rest in checks]
    return int(any(statuses))


def become(*arguments):
    """Hand over to .venv's Python, so that a signal meant for the task reaches it."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    return subprocess.call([PYTHON, *arguments])


def main(task="", *arguments):
    if task in ("-h", "--help"):
        print(__doc__)
        return 0
    if task not in EXTRAS or (task == "lint" and arguments):
        raise Stop(__doc__)
    set_up(EXTRAS[task])
    if task == "lint":
        return lint()
    if task == "play":  # stays in the user's folder, which their file names are relative to
        return become("-P", "-m", "game", *arguments)
    os.chdir(ROOT)
    if task == "test":
        workers = min(4, (os.cpu_count() or 1) + 1)  # many tests wait for a window or a link
        return become("-m", "pytest", "-n", str(workers), "--dist", "worksteal", *arguments)
    return become("-m", MODULES[task], *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except Stop as stop:
        say(stop)
        sys.exit(REFUSED)
    except KeyboardInterrupt:
        sys.exit(130)
