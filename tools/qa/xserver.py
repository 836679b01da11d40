"""A real X display with a window manager, on which to run a program and press its keys.

with XServer() as x:
    x.launch([sys.executable, "-m", "game"])
    x.window()
    x.keys("Return")
    x.screenshot(Path("login.png"))
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")
PATIENCE_S = 60
# Each program that this needs, and the Debian package that has it.
TOOLS = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "xdotool": "xdotool",
    "wmctrl": "wmctrl",
    "setxkbmap": "x11-xkb-utils",
    "xprop": "x11-utils",
    "import": "imagemagick",
}
XORG = "/usr/lib/xorg/Xorg"
FOR_MONITORS = {
    "/usr/lib/xorg/modules/drivers/dummy_drv.so": "xserver-xorg-video-dummy",
    "/usr/bin/xrandr": "x11-xserver-utils",
}
XORG_SETTINGS = """
Section "Device"
    Identifier "memory"
    Driver "dummy"
    VideoRam 131072
EndSection
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
"""


def missing(monitors: int = 1) -> list[str]:
    """The packages that have yet to be installed."""
    packages = [package for tool, package in TOOLS.items() if not shutil.which(tool)]
    if monitors > 1:
        packages += [package for file, package in FOR_MONITORS.items() if not Path(file).exists()]
    return packages


def wait_for(evidence: Callable[[], T], what: str, seconds: float = PATIENCE_S) -> T:
    """Look again and again until there is something to see, and return it."""
    deadline = time.monotonic() + seconds
    while not (found := evidence()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.01)
    return found


class XServer:
    def __init__(self, *monitors: tuple[int, int], keyboard: str = "us") -> None:
        """Several monitors stand side by side, from the left."""
        self.monitors = monitors or ((1280, 720),)
        self.keyboard = keyboard
        self.display = ""
        self._started = ExitStack()
        self._desktop = ExitStack()

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self._started.close()
            raise
        self._desktop = self._started.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        with self._desktop:
            self.end_programs()

    def end_programs(self) -> None:
        """End all that has been launched, and keep the display."""
        self._started.close()

    def _start(self) -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # The server picks a free display, and prints its number once it is ready.
        command = [*self._server(), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        server = self.launch(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.display = f":{int(server.stdout.readline())}"
        if len(self.monitors) > 1:
            self._plug_in_monitors()
        self.run("setxkbmap", self.keyboard)
        self.launch(["openbox", "--sm-disable"], **quiet)
        # Openbox can miss a window that opens while it is starting. Its client list comes last.
        wait_for(lambda: "#" in self.run("xprop", "-root", "_NET_CLIENT_LIST"), "openbox")

    def _server(self) -> list[str | Path]:
        if len(self.monitors) == 1:
            return ["Xvfb", "-screen", "0", "{}x{}x24".format(*self.monitors[0])]
        # SDL counts RandR outputs, and Xvfb has only one. Xorg's dummy driver has many.
        folder = Path(self._started.enter_context(tempfile.TemporaryDirectory()))
        (folder / "xorg.conf").write_text(XORG_SETTINGS)
        return [XORG, "-config", folder / "xorg.conf", "-logfile", folder / "xorg.log"]

    def _plug_in_monitors(self) -> None:
        left, layout = 0, []
        for number, (width, height) in enumerate(self.monitors):
            output, mode = f"DUMMY{number}", f"monitor{number}"
            self.run("xrandr", "--newmode", mode, 60, *[width] * 4, *[height] * 4)
            self.run("xrandr", "--addmode", output, mode)
            layout += ["--output", output, "--mode", mode, "--pos", f"{left}x0"]
            left += width
        self.run("xrandr", *layout)
        self.run("xrandr", "--query")  # only now does the driver call them connected

    def environment(self, base: Mapping[str, str] = os.environ) -> dict[str, str]:
        """One that leads to this display, whatever display or desktop `base` has."""
        elsewhere = ("SDL_", "WAYLAND_", "XMODIFIERS", "LANG", "LC_", "DBUS_")
        env = {key: value for key, value in base.items() if not key.startswith(elsewhere)}
        return env | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}

    def launch(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        """Start a program, which ends when the display does. The options are Popen's."""
        options.setdefault("env", self.environment())
        options.setdefault("stdin", subprocess.DEVNULL)
        process = subprocess.Popen(command, start_new_session=True, **options)
        self._started.callback(end_program, process)
        return process

    def run(self, *command: object, check: bool = True) -> str:
        return subprocess.run(
            [str(word) for word in command],
            env=self.environment(),
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=check,
        ).stdout

    def keys(self, *keys: str | int) -> None:
        """Press keys by name ("Return", "alt+F4") or by their number on the keyboard."""
        self.run("xdotool", "key", *keys)

    def type(self, text: str) -> None:
        self.run("xdotool", "type", "--", text.replace("\n", "\r"))  # which is Enter

    def click(self, x: float, y: float, button: int = 1) -> None:
        self.run("xdotool", "mousemove", round(x), round(y), "click", button)

    def windows(self, title: str = "Recreo") -> list[int]:
        """Those on view with this title, oldest first."""
        rows = self.run("wmctrl", "-l", check=False).splitlines()
        return [int(row.split()[0], 16) for row in rows if row.endswith(f" {title}")]

    def window(self, title: str = "Recreo") -> int:
        return wait_for(lambda: self.windows(title), f"a window called {title}")[-1]

    def size(self, window: int) -> tuple[int, int]:
        lines = self.run("xdotool", "getwindowgeometry", "--shell", window).split()
        found = dict(line.split("=") for line in lines)
        return int(found["WIDTH"]), int(found["HEIGHT"])

    def ask_to_close(self, window: int) -> None:
        """What the cross in the title bar does."""
        self.run("wmctrl", "-i", "-c", hex(window))

    def screenshot(self, file: Path) -> Path:
        self.run("import", "-silent", "-window", "root", file)
        return file


def end_program(process: subprocess.Popen[bytes]) -> None:
    """End a program that we started, with its children."""
    for how in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, how)
                process.wait(10)
    for stream in filter(None, (process.stdin, process.stdout, process.stderr)):
        stream.close()
