"""The display that frames are drawn on: a real window, or an off-screen surface."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import pygame

from game.engine import patches
from game.engine.painting import Painting
from game.engine.shortcuts import AccessibilityShortcuts
from game.i18n import _
from game.refusal import Refusal
from game.resources import ASSETS

Size = tuple[int, int]
SMALLEST = (640, 480)

_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_ALLOW_ALT_TAB_WHILE_GRABBED": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_TOUCH_MOUSE_EVENTS": "0",  # we read each finger ourselves
    # One request to close is enough, and we answer the system's signals ourselves.
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


class Display:
    """An off-screen display, for checks and screenshots, and the base class of the others."""

    fingertip = 0.0  # in pixels: the least that a finger can hit, on a small touch screen

    def __init__(self, size: Size) -> None:
        self.resize(size)
        self._copied = ""

    def resize(self, size: Size) -> None:
        self._surface = pygame.Surface(size, depth=32)

    @property
    def surface(self) -> pygame.Surface:
        return self._surface

    @property
    def size(self) -> Size:
        return self.surface.size

    def present(self, painting: Painting, last: Painting | None) -> None:
        """Show a frame. `last` is the one on show, if that can be relied on."""
        if changed := painting.render(self.surface, over=last):
            self.show(changed)

    def show(self, changed: Sequence[pygame.Rect] | None = None) -> None:
        """Put the surface on the screen. Only `changed` differs from the last time, if given."""

    def toggle_fullscreen(self) -> None:
        """Go from a window to the whole screen, or back."""

    def lock(self, locked: bool) -> None:
        """Grab the keyboard and the mouse for a kiosk, or release them."""

    def renew_lock(self) -> None:
        """Called after a stall, during which Windows may have dropped the keyboard grab."""

    def copy(self, text: str) -> None:
        self._copied = text

    def paste(self) -> str:
        """The text on the clipboard, if any."""
        return self._copied


class Window(Display):
    def __init__(self, size: Size, *, fullscreen: bool, display: int) -> None:
        _start_video()
        count = pygame.display.get_num_displays()
        if not 0 <= display < count:
            raise Refusal(
                _("There is no display {n}: choose from 0 to {last}.", n=display, last=count - 1)
            )
        centre = pygame.WINDOWPOS_CENTERED | display
        self._fullscreen = self._chose_fullscreen = fullscreen
        self._locked, self._shortcuts = False, AccessibilityShortcuts()
        self._window = pygame.Window(
            "Recreo", size, (centre, centre), fullscreen_desktop=fullscreen, resizable=True
        )
        self._window.minimum_size = SMALLEST
        self._window.set_icon(pygame.image.load(ASSETS / "icon.png"))
        pygame.key.start_text_input()

    def resize(self, size: Size) -> None:
        self._window.size = size

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def show(self, changed: Sequence[pygame.Rect] | None = None) -> None:
        whole = self.surface.get_rect()
        parts = [part for part in map(whole.clip, changed or ()) if part]
        if changed is None or not patches.show(self._window, parts):
            self._window.flip()

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def lock(self, locked: bool) -> None:
        if locked and self._chose_fullscreen and not self._fullscreen:
            self.toggle_fullscreen()
        self._locked = self._window.grab_keyboard = locked
        self._window.grab_mouse = locked  # a click on another monitor would take the keyboard too
        if locked:
            self._shortcuts.disable()
        else:
            self._shortcuts.restore()

    def renew_lock(self) -> None:
        # Windows drops a keyboard hook that is slow to answer. X11 keeps a grab, and letting go
        # of it there would only open a gap.
        if self._locked and sys.platform == "win32":
            self._window.grab_keyboard = False
            self._window.grab_keyboard = True

    def copy(self, text: str) -> None:
        with suppress(pygame.error):  # another program may be holding the clipboard
            pygame.scrap.put_text(text)

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""

    def close(self) -> None:
        self._shortcuts.restore()
        self._window.destroy()


def _start_video() -> None:
    no_display = Refusal(_("There is no display to open a window on."))
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    # Left to itself SDL would fall back to a driver that shows nothing.
    if sys.platform == "linux" and not os.environ.get("SDL_VIDEODRIVER"):
        servers = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        drivers = [driver for driver, variable in servers.items() if os.environ.get(variable)]
        if not drivers:
            raise no_display
        os.environ["SDL_VIDEODRIVER"] = ",".join(drivers)
    try:
        pygame.display.init()
    except pygame.error:
        raise no_display from None
    # Without a graphics card, X11 shows a frame in 0.5 ms this way and 23 ms through OpenGL.
    # Wayland and macOS can show one only through the graphics driver.
    if pygame.display.get_driver() == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
