"""Where a built program starts.

An error that escaped from here would open PyInstaller's own dialog on Windows, which shows a
traceback and waits for ever, even under a script.
"""

import importlib
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.cli import console


def help_old_wine() -> None:
    """Make up for two ways in which Wine 8 is not Windows. On Windows this does nothing."""
    import ctypes
    import msvcrt

    if not hasattr(ctypes.windll.ntdll, "wine_get_version"):
        return
    system = Path(os.environ["SYSTEMROOT"], "System32")
    for stand_in in Path(sys._MEIPASS, "wine").glob("*.dll"):
        if not (system / stand_in.name).exists():
            os.add_dll_directory(stand_in.parent)

    def locking(*arguments: int, wines_own=msvcrt.locking) -> None:
        """Wine gives no reason when a file is already locked, and a second copy needs one."""
        try:
            wines_own(*arguments)
        except OSError as error:
            raise PermissionError from error

    msvcrt.locking = locking


def stop_needing_own_file() -> None:
    """Let the one-file program outlive the stick that it was started from.

    PyInstaller unpacks everything but the Python modules, for which it opens the program's file
    again at each import. So copy those too. It offers no setting for this; a test in .ci/programs
    would notice a version of PyInstaller whose insides differ.
    """
    import pyimod01_archive
    import pyimod02_importers

    unpacked, modules = Path(sys._MEIPASS), pyimod02_importers.pyz_archive
    if not unpacked.name.startswith("_MEI"):  # the one-folder form
        return
    copy = unpacked / "modules.pyz"
    if not copy.exists():  # the seats' process shares this folder with the PC's
        with Path(modules._filename).open("rb") as program:
            program.seek(modules._start_offset)
            length = max(at + size for _kind, at, size in modules.toc.values())
            copy.write_bytes(program.read(length))
    modules._filename, modules._start_offset = str(copy), 0
    # The copy stays open: on Windows, opening a file takes longer than importing a small module.
    stream, turn = copy.open("rb"), threading.Lock()

    @contextmanager
    def already_open(*_how: object) -> Iterator[BinaryIO]:
        with turn:
            yield stream

    pyimod01_archive.open = already_open


def survive_a_lost_module() -> None:
    """If the program's file has gone, PyInstaller ends the program. Fail the one import instead."""
    import logging.handlers  # noqa: F401 - now, or that failure could not be logged

    import pyimod02_importers

    modules = pyimod02_importers.pyz_archive

    def extract(name: str, raw: bool = False, pyinstallers_own=modules.extract) -> object:
        try:
            return pyinstallers_own(name, raw)
        except (SystemExit, OSError) as error:
            raise ImportError(f"{name} cannot be read from {sys.executable}") from error

    modules.extract = extract


class Unpacker:
    """Hears of each import first, and unpacks the libraries that build.spec left for that module.

    They are a third of the program, and most runs need none of them. They wait in the temporary
    folder, so this does not need the stick either.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting = {file.stem: file for file in folder.glob("later/*.zip")}

    def find_spec(self, module: str, *_where: object) -> None:
        if module in self._waiting:
            import zipfile

            with zipfile.ZipFile(self._waiting[module]) as archive:
                archive.extractall(self._folder)
            self._waiting.pop(module).unlink()  # or the seats' process would unpack it again
            importlib.invalidate_caches()


def start() -> int:
    console.prepare()
    # A command may be run by a script or a scheduled task, where nobody would close a dialog.
    # This guess serves only if the parser cannot be imported.
    is_command = any(not word.startswith("-") for word in sys.argv[1:])
    try:
        stop_needing_own_file()
        sys.meta_path.insert(0, Unpacker(Path(sys._MEIPASS)))
        survive_a_lost_module()
        if sys.platform == "win32":
            help_old_wine()
        from game.cli.main import main, parser

        is_command = not set(sys.argv[1:]).isdisjoint(parser().command_names)
        status = main()
    except Exception as error:
        if is_command:
            traceback.print_exc()
        else:
            from game.cli.window import explain

            explain(error, None)
        status = 1
    if status and not is_command:
        console.show_buffered_errors()  # such as a mistyped option in a shortcut
    return status


sys.exit(start())
