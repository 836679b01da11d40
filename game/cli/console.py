"""Standard input, output and error, wherever the program was started from.

Recreo.exe is a window program, so Windows gives it no console. It gets the pipes and files that
it was started with, and for the rest it borrows the console of whoever started it.
"""

import io
import os
import sys
from contextlib import suppress

_STREAMS = {"stdin": ("CONIN$", "r"), "stdout": ("CONOUT$", "w"), "stderr": ("CONOUT$", "w")}
_borrowed: list[str] = []


class _Unread(io.StringIO):
    """Keeps what was printed when there was nowhere to print it."""


def prepare() -> None:
    missing = [name for name in _STREAMS if getattr(sys, name) is None]
    if missing and _attach():
        for name in missing:
            stream = open(*_STREAMS[name], encoding="utf-8", buffering=1)  # noqa: SIM115, PTH123
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)  # getpass hides typing only on the original
        _borrowed.extend(missing)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, _Unread())
        elif isinstance(stream, io.TextIOWrapper):
            # Pupils' names must survive a pipe, whatever the system's code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def let_go() -> None:
    """Give a borrowed console back: closing its window would end the arcade, with no PIN."""
    if sys.platform == "win32" and _borrowed:
        import ctypes

        while _borrowed:
            name = _borrowed.pop()
            getattr(sys, name).close()
            setattr(sys, name, None if name == "stdin" else _Unread())
        ctypes.windll.kernel32.FreeConsole()


def tell(text: str) -> None:
    """Show a dialog to someone who double-clicked, and so has no terminal to read."""
    if sys.platform == "win32":
        if isinstance(sys.stderr, _Unread):
            import ctypes

            warning_on_top = 0x30 | 0x10000 | 0x40000
            ctypes.windll.user32.MessageBoxW(None, text, "Recreo", warning_on_top)
            sys.stderr = io.StringIO()  # said once
    elif _from_a_launcher():
        with suppress(Exception):  # pygame may be the very thing that failed
            import textwrap

            import pygame

            lines = "\n".join(textwrap.wrap(text, 80, break_long_words=False))
            pygame.display.message_box("Recreo", lines, message_type="warn")


def show_unread() -> None:
    if isinstance(sys.stderr, _Unread) and (text := sys.stderr.getvalue().strip()):
        tell(text)


def _from_a_launcher() -> bool:
    """A desktop sends standard error nowhere, or to the system's journal."""
    with suppress(OSError, ValueError):
        target = os.fstat(sys.stderr.fileno())
        journal = os.environ.get("JOURNAL_STREAM") == f"{target.st_dev}:{target.st_ino}"
        return journal or os.path.samestat(target, os.stat(os.devnull))  # noqa: PTH116
    return False


def _attach() -> bool:
    attached = False
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        # A one-file program is the child of its own unpacker, which has no console either.
        parent = os.getppid()
        attached = bool(kernel.AttachConsole(parent) or kernel.AttachConsole(_parent_of(parent)))
    return attached


def _parent_of(process: int) -> int:
    parent = 0
    if sys.platform == "win32":
        import ctypes

        kernel, may_ask = ctypes.windll.kernel32, 0x1000
        handle = ctypes.c_void_p(kernel.OpenProcess(may_ask, False, process))
        facts = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION, which ends with the parent
        ctypes.windll.ntdll.NtQueryInformationProcess(handle, 0, facts, ctypes.sizeof(facts), None)
        kernel.CloseHandle(handle)
        parent = facts[5]
    return parent
