"""Listens for Windows logging off or shutting down, which SDL does not report.

Windows ends a program as soon as its windows have answered that message. So a hidden window of our
own asks the loop to stop, and delays its answer while the round in play is saved.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from ctypes import wintypes

WM_ENDSESSION, GWLP_WNDPROC = 0x16, -4
BEFORE_OTHERS = 0x300  # programs start at 0x280, and higher ones are told first
GRACE_S = 4  # after five, Windows tells the user that a program is holding things up


def listen(stop: Callable[[], object]) -> None:
    """On Windows, start a thread that calls `stop` at log-off. Other systems send a signal."""
    if sys.platform == "win32":
        threading.Thread(target=_listen, args=(stop,), name="recreo-log-off", daemon=True).start()


def _listen(stop: Callable[[], object]) -> None:
    if sys.platform == "win32":
        # Be told before the one-file program's unpacker, which ends us a second after it hears.
        ctypes.windll.kernel32.SetProcessShutdownParameters(BEFORE_OTHERS, 0)
        user32 = ctypes.WinDLL("user32")
        details = (wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM)
        procedure = ctypes.WINFUNCTYPE(wintypes.LPARAM, *details)
        usual = procedure(("DefWindowProcW", user32))

        def answer(window: int, message: int, really: int, reason: int) -> int:
            if message == WM_ENDSESSION and really:
                stop()
                time.sleep(GRACE_S)  # cut short by the program's own end
            return int(usual(window, message, really, reason))

        ours = procedure(answer)
        user32.CreateWindowExW.restype = wintypes.HWND
        made = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, None, None, None, None)
        user32.SetWindowLongPtrW(wintypes.HWND(made), GWLP_WNDPROC, ours)
        message = wintypes.MSG()
        while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            user32.DispatchMessageW(ctypes.byref(message))
