"""Standard input, output and error, wherever the program was started from.

Recreo.exe is a window program, so Windows gives it no console. It gets the pipes and files that
it was started with, and for the rest it attaches to the console of its parent process.
"""

import ctypes
import io
import os
import sys
import textwrap
from contextlib import suppress

_STREAMS = {"stdin": ("CONIN$", "r"), "stdout": ("CONOUT$", "w"), "stderr": ("CONOUT$", "w")}
_attached_streams: list[str] = []


class _Buffer(io.StringIO):
    """Stands in for a missing stream, and keeps what is printed to it."""


def prepare() -> None:
    """Make standard output and error usable, in UTF-8. Call it before anything prints."""
    missing = [name for name in _STREAMS if getattr(sys, name) is None]
    if missing and _attach():
        for name in missing:
            stream = open(*_STREAMS[name], encoding="utf-8", buffering=1)  # noqa: SIM115, PTH123
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)  # getpass hides typing only on the original
        _attached_streams.extend(missing)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, _Buffer())
        elif isinstance(stream, io.TextIOWrapper):
            # Pupils' names must survive a pipe, whatever the system's code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def detach() -> None:
    """Leave the parent's console: closing its window would end the arcade, with no PIN."""
    if sys.platform == "win32" and _attached_streams:
        while _attached_streams:
            name = _attached_streams.pop()
            getattr(sys, name).close()
            setattr(sys, name, None if name == "stdin" else _Buffer())
        ctypes.windll.kernel32.FreeConsole()


def show_dialog(text: str) -> None:
    """Show `text` in a message box and wait, but only if nobody can read standard error."""
    if sys.platform == "win32":
        if isinstance(sys.stderr, _Buffer):
            warning_on_top = 0x30 | 0x10000 | 0x40000
            ctypes.windll.user32.MessageBoxW(None, text, "Recreo", warning_on_top)
            sys.stderr = io.StringIO()  # so that show_buffered_errors does not repeat it
    elif _started_by_a_desktop():
        with suppress(Exception):  # pygame may be the very thing that failed
            import pygame

            lines = "\n".join(textwrap.wrap(text, 80, break_long_words=False))
            pygame.display.message_box("Recreo", lines, message_type="warn")


def show_buffered_errors() -> None:
    if isinstance(sys.stderr, _Buffer) and (text := sys.stderr.getvalue().strip()):
        show_dialog(text)


def _started_by_a_desktop() -> bool:
    """A desktop sends standard error nowhere, or to the system's journal."""
    with suppress(OSError, ValueError):
        target = os.fstat(sys.stderr.fileno())
        journal = os.environ.get("JOURNAL_STREAM") == f"{target.st_dev}:{target.st_ino}"
        return journal or os.path.samestat(target, os.stat(os.devnull))  # noqa: PTH116
    return False


def _attach() -> bool:
    attached = False
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        # A one-file program is the child of its own unpacker, which has no console either.
        parent = os.getppid()
        attached = bool(kernel.AttachConsole(parent) or kernel.AttachConsole(_parent_of(parent)))
    return attached


def _parent_of(process: int) -> int:
    parent = 0
    if sys.platform == "win32":
        kernel, may_ask = ctypes.windll.kernel32, 0x1000
        handle = ctypes.c_void_p(kernel.OpenProcess(may_ask, False, process))
        facts = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION, which ends with the parent
        ctypes.windll.ntdll.NtQueryInformationProcess(handle, 0, facts, ctypes.sizeof(facts), None)
        kernel.CloseHandle(handle)
        parent = facts[5]
    return parent
