"""Each built program as a script would use it."""

import io
import os
import pty
import re
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from PyInstaller.archive.readers import CArchiveReader

from game import __version__
from game.resources import ASSETS
from game.school.school import School
from tools.build.program import ROOT, program_path
from tools.qa.xserver import wait_for

SYSTEMS = pytest.mark.parametrize("windows", [False, True], ids=["linux", "windows"])
FORMS = pytest.mark.parametrize("folder", [False, True], ids=["file", "folder"])
# The libraries that assets/licences covers. A new one needs its entry in tools/build/licences.py.
LICENSED = """
    python crypto sqlite z zlib bz lzma expat ffi uuid sdl freetype harfbuzz brotlicommon brotlidec
    png jpeg tiff webp webpdemux sharpyuv flac fluidsynth mpg ogg opus opusfile sndfile vorbis
    vorbisenc vorbisfile wavpack xmp xau xcb openjp zstd vcruntime bcryptprimitives
    zmq sodium msvcp
"""


@pytest.fixture(scope="module", autouse=True)
def wine_stays_up(display, wine):
    """As Windows would. Or it starts and stops around each command, and may hang in between."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    display.launch(["wine", "notepad"], env=wine, **nowhere)
    wait_for(lambda: display.run("wmctrl", "-l", check=False), "Wine's desktop")
    yield
    display.end_programs()
    for how in "--kill", "--wait":
        subprocess.run(["wineserver", how], env=wine, timeout=60, check=False)


def archive(windows):
    return CArchiveReader(str(program_path(windows=windows, folder=False)))


@SYSTEMS
@FORMS
def test_check_passes_from_an_empty_folder(copy, windows, folder):
    program = copy(windows=windows, folder=folder)
    done = program.run("check", "--report", "informe año.txt")
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["PASSED"]), done
    assert (program.home / "informe año.txt").read_text("utf-8") == done.stdout


@SYSTEMS
@FORMS
def test_commands_use_their_pipes_and_the_portable_folder(copy, windows, folder):
    program = copy(windows=windows, folder=folder)
    program.data.mkdir()
    (program.home / "clase ñ.csv").write_text("Nombre,Clase\nIñaki Muñoz,5A\n", "utf-8")
    assert program.run("roster", "clase ñ.csv", "--dry-run").stdout == "Iñaki Muñoz\t5A\n"
    assert program.run("pin", "--lang", "es", typed="2580\r\n").returncode == 0
    with School(program.data) as school:
        school.pin.check("2580")
    refused = program.run("pin", typed="12\n")
    assert (refused.returncode, refused.stderr) == (2, "recreo: A PIN is 4 to 12 digits.\n")


def test_without_a_portable_folder_the_exe_uses_local_app_data(copy, wine):
    assert copy().run("pin", typed="2580\n").returncode == 0
    users = Path(wine["WINEPREFIX"], "drive_c", "users")
    assert len(list(users.glob("*/AppData/Local/Recreo/recreo.sqlite3"))) == 1


@FORMS
def test_the_exe_prints_to_the_console_that_it_was_typed_in(copy, folder):
    program = copy(folder=folder)
    (program.home / "go.bat").write_text("start /wait Recreo.exe --version\n")
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = ["setsid", "--ctty", "--wait", "wine", "cmd", "/c", "go.bat"]
    subprocess.run(command, cwd=program.home, env=program.env, timeout=120, check=True, **streams)
    os.set_blocking(ours, False)
    shown = b""
    with suppress(OSError):
        while True:
            shown += os.read(ours, 4096)
    assert __version__.encode() in shown


def test_a_command_that_breaks_in_an_import_ends_without_a_dialog(copy):
    program = copy(folder=True)
    (program.home / "_internal" / "_sqlite3.pyd").unlink()
    done = program.run("history")
    assert (done.returncode, "_sqlite3" in done.stderr) == (1, True)


@SYSTEMS
def test_every_module_is_inside_even_if_imported_late(windows):
    inside = set(archive(windows).open_embedded_archive("PYZ.pyz").toc)
    files = (file.relative_to(ROOT).with_suffix("") for file in (ROOT / "game").rglob("*.py"))
    ours = {".".join(file.parts).removesuffix(".__init__") for file in files} - {"game.__main__"}
    assert ours | {"zmq", "xlsxwriter", "openpyxl", "xlrd", "ftfy", "reportlab"} <= inside


@SYSTEMS
def test_every_library_inside_has_its_licence_inside(windows):
    names = {name.replace("\\", "/") for name in archive(windows).toc}
    (packed,) = (name for name in archive(windows).toc if name.endswith("licences.zip"))
    licences = zipfile.ZipFile(io.BytesIO(archive(windows).extract(packed)))
    assert {name: licences.read(name) for name in licences.namelist()} == {
        file.name: file.read_bytes() for file in (ASSETS / "licences").iterdir()
    }
    files = [Path(name).name.lower() for name in names]
    libraries = [file for file in files if re.fullmatch(r"lib.*\.so.*|.*\.dll", file)]
    kinds = {re.match("[a-z]+", file.removeprefix("lib"))[0] for file in libraries}
    assert "sdl" in kinds
    assert kinds <= set(LICENSED.split())


def test_the_exe_has_no_console_and_carries_its_icon_and_version():
    exe = program_path(windows=True, folder=False).read_bytes()
    header = int.from_bytes(exe[60:64], "little")
    assert exe[header + 92] == 2  # the "window program" subsystem
    assert exe[header + 23] & 0x0C == 0x0C  # to be copied off a stick or a share as it starts
    assert f"ProductVersion\0{__version__}".encode("utf-16-le") in exe
    assert (ASSETS / "icon.ico").read_bytes()[-200:] in exe
