"""Times that a person sees: from launch to the first screen, and from a key to its answer.

Both are read off the X display's own pixels, so they hold for any program, however it was built.
"""

import ctypes
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_uint, c_ulong, c_void_p
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple, TypeVar

from tools.bench import programs
from tools.qa.xserver import PATIENCE_S, XServer, wait_for

T = TypeVar("T")
SIZE = (1920, 1080)
ENTER = 0xFF0D
STILL_S = 2.5  # long enough for the loop to doze


class Program(NamedTuple):
    command: Sequence[str | Path]
    env: Mapping[str, str]


class _Image(ctypes.Structure):
    _fields_ = (("size_and_format", c_int * 4), ("data", c_void_p))


class Onlooker:
    """Reads pixels and presses keys through Xlib: starting xdotool takes longer than either."""

    def __init__(self, display: str) -> None:
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = c_void_p
        self._x.XDefaultRootWindow.restype = c_ulong
        self._x.XGetImage.restype = ctypes.POINTER(_Image)
        self._display = c_void_p(self._x.XOpenDisplay(c_char_p(display.encode())))
        self._root = c_ulong(self._x.XDefaultRootWindow(self._display))

    def close(self) -> None:
        self._x.XCloseDisplay(self._display)

    def middle_row(self) -> bytes:
        width, all_planes, z_pixmap = SIZE[0], c_ulong(0xFFFFFF), 2
        place = (0, SIZE[1] // 2, c_uint(width), c_uint(1))
        image = self._x.XGetImage(self._display, self._root, *place, all_planes, z_pixmap)
        row = ctypes.string_at(image.contents.data, 4 * width)
        self._x.XDestroyImage(image)
        return row

    def sees_a_screen(self) -> bool:
        """The desktop and an undrawn window are black. A first screen is light at both ends."""
        row = self.middle_row()
        return min(row[0:3] + row[-4:-1]) > 128

    def press(self, keysym: int) -> None:
        key = self._x.XKeysymToKeycode(self._display, c_ulong(keysym)) & 0xFF
        for down in (True, False):
            self._test.XTestFakeKeyEvent(self._display, key, down, c_ulong(0))
        self._x.XFlush(self._display)


def _ms_until(evidence: Callable[[], bool], since: float, what: str) -> float:
    while not evidence():
        if time.perf_counter() > since + PATIENCE_S:
            raise TimeoutError(f"waited {PATIENCE_S} s for {what}")
        time.sleep(0.002)
    return 1000 * (time.perf_counter() - since)


@contextmanager
def _opened(x: XServer, onlooker: Onlooker, program: Program) -> Iterator[float]:
    """Gives the time to its first screen. It is closed as a person would, and can tidy up."""
    wait_for(lambda: not onlooker.sees_a_screen(), "an empty desktop")
    root, began = Path(__file__).resolve().parents[2], time.perf_counter()
    child = x.launch(program.command, env=program.env, cwd=root, stdout=DEVNULL, stderr=DEVNULL)
    yield _ms_until(onlooker.sees_a_screen, began, f"the first screen of {program.command}")
    listed = wait_for(lambda: x.run("wmctrl", "-l", check=False), "its window")
    x.ask_to_close(int(listed.split()[0], 16))
    child.wait(PATIENCE_S)


def to_first_screen(x: XServer, timed: Mapping[T, Program], runs: int) -> dict[T, float]:
    """Medians in ms, after a first run that warms the caches. The programs take turns."""
    onlooker, found = Onlooker(x.display), {name: list[float]() for name in timed}
    for _run in range(runs + 1):
        for name, program in timed.items():
            with _opened(x, onlooker, program) as ms:
                found[name].append(ms)
    onlooker.close()
    return {name: statistics.median(times[1:]) for name, times in found.items()}


def _answer_ms(onlooker: Onlooker) -> float:
    before, began = onlooker.middle_row(), time.perf_counter()
    onlooker.press(ENTER)
    return _ms_until(lambda: onlooker.middle_row() != before, began, "an answer")


def first_key(runs: int = 9) -> list[float]:
    """From Enter on a still first screen until the next one starts to show, in ms."""
    times = []
    with XServer(SIZE) as x, tempfile.TemporaryDirectory() as folder:
        env = x.environment() | {"HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
        onlooker, recreo = Onlooker(x.display), Program(programs.recreo(Path(folder, "data")), env)
        for run in range(runs + 1):
            with _opened(x, onlooker, recreo):
                time.sleep(STILL_S + run / runs / 60)  # at each point between two looks for input
                times.append(_answer_ms(onlooker))
        onlooker.close()
    return times[1:]


def main() -> None:
    times = first_key()
    print("| The first key | Median, ms | Slowest, ms |\n|---|---:|---:|")
    print(f"| Enter, to the next screen | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
