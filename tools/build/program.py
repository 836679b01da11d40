"""Builds Recreo as a program that needs no Python. Run it as `python tools/run.py build`."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from game.refusal import Refusal
from tools.build import stand_in, wine_python

ROOT = Path(__file__).resolve().parents[2]
BUILD, DIST = ROOT / "build", ROOT / "dist"
BARE_DIST = BUILD / "bare"  # for the benchmark's empty window
MOST_BYTES = 30_000_000
MOST_SECONDS = 1200


def program_path(*, windows: bool, folder: bool, bare: bool = False) -> Path:
    name = "Recreo.exe" if windows else "recreo"
    home = "Recreo-windows" if windows else f"recreo-{sys.platform}"
    dist = BARE_DIST if bare else DIST
    return dist / home / name if folder else dist / name


def pyinstaller(
    python: list[str], work: str, folder: bool, env: dict[str, str] | None, bare: bool = False
) -> None:
    command = [*python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec"]
    if bare:
        command += [f"--workpath=build/bare-{work}", "--distpath=build/bare", "--", "--bare"]
    else:
        command += [f"--workpath=build/{work}", "--"]
    command += ["--folder"] if folder else []
    print("Building ...", flush=True)
    # Python under Wine needs all three of its streams to be pipes.
    done = subprocess.run(
        command, cwd=ROOT, env=env, input=b"", capture_output=True, timeout=MOST_SECONDS
    )
    judge(done.returncode, (done.stdout + done.stderr).decode(errors="replace"))


def judge(status: int, output: str) -> None:
    # PyInstaller only warns of a missing library, and then builds a program that cannot start.
    lost = set(re.findall("Library not found: could not resolve '(.*?)'", output))
    if status or lost - {stand_in.NAME}:
        raise Refusal(f"PyInstaller failed:\n{output}")


def check_size(program: Path) -> None:
    size = program.stat().st_size
    if size > MOST_BYTES:
        raise Refusal(f"{program.name} is {size:,} bytes, and the limit is {MOST_BYTES:,}.")


def build(*, windows: bool, folder: bool, bare: bool = False) -> Path:
    if windows and sys.platform != "win32":
        wine_python.need_tools()
        python = wine_python.windows_python(BUILD / "windows-python")
        with wine_python.prefix(BUILD / "wine") as env:
            env["WINEPATH"] = wine_python.windows_path(python.parent / "Library" / "bin")
            pyinstaller(["wine", str(python)], "windows", folder, env, bare)
    else:
        pyinstaller([sys.executable], sys.platform, folder, None, bare)
    return program_path(windows=windows or sys.platform == "win32", folder=folder, bare=bare)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python tools/run.py build", description=__doc__)
    parser.add_argument("--windows", action="store_true", help="Recreo.exe, under Wine if need be")
    parser.add_argument("--folder", action="store_true", help="one folder instead of one file")
    args = parser.parse_args()
    try:
        program = build(windows=args.windows, folder=args.folder)
        check_size(program)
    except (Refusal, subprocess.SubprocessError) as refusal:
        print(refusal, file=sys.stderr)
        return 2
    files = program.parent.rglob("*") if args.folder else [program]
    size = sum(file.lstat().st_size for file in files)
    print(f"Built {program.relative_to(ROOT)} ({size / 1e6:.1f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
