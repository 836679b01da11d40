"""A simulated player. The self-check, the tests and the soak run all use it."""

from pathlib import Path
from typing import TypeVar

import pygame

from game.engine.input import LEFT, Point
from game.minigames.contract import Round
from game.shell.arcade import Arcade
from game.ui.screen import Screen
from game.ui.widgets import Widget

S = TypeVar("S", bound=Screen)
KEYS = {
    "enter": pygame.K_RETURN, "escape": pygame.K_ESCAPE, "tab": pygame.K_TAB,
    "backspace": pygame.K_BACKSPACE, "left": pygame.K_LEFT, "right": pygame.K_RIGHT,
    "up": pygame.K_UP, "down": pygame.K_DOWN, "f1": pygame.K_F1, "f11": pygame.K_F11,
    "home": pygame.K_HOME, "end": pygame.K_END, "delete": pygame.K_DELETE,
    "pageup": pygame.K_PAGEUP, "pagedown": pygame.K_PAGEDOWN, "f5": pygame.K_F5,
    "a": pygame.K_a, "c": pygame.K_c, "v": pygame.K_v, "x": pygame.K_x,
}  # fmt: skip
MODIFIERS = {"": 0, "shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL}
KEYPAD = {
    **{str(digit): getattr(pygame, f"K_KP{digit}") for digit in range(10)},
    "-": pygame.K_KP_MINUS,
    "+": pygame.K_KP_PLUS,
    ".": pygame.K_KP_PERIOD,
    "/": pygame.K_KP_DIVIDE,
    "\n": pygame.K_KP_ENTER,
}
FINGER_EVENTS = {
    pygame.MOUSEBUTTONDOWN: pygame.FINGERDOWN,
    pygame.MOUSEMOTION: pygame.FINGERMOTION,
    pygame.MOUSEBUTTONUP: pygame.FINGERUP,
}


class Failed(AssertionError):
    """The arcade did not do what the player expected."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failed(f"expected {what}")


class Driver:
    """Gives the real loop the events that SDL would, and reads the screen as a person would.

    No time passes unless it is told to `wait`, yet each press and click counts as a deliberate one.
    `double_click`, `hammer` and `hold` are the careless ones.
    """

    def __init__(self, arcade: Arcade, *, draws: bool = True) -> None:
        self.arcade = arcade
        self.app = arcade.app
        self.draws = draws  # drawing every frame is slower, and finds more
        self.send()

    @property
    def screen(self) -> Screen:
        return self.sees(Screen)

    def sees(self, kind: type[S]) -> S:
        top = self.app.top
        if not isinstance(top, kind):
            raise Failed(f"expected {kind.__name__}, found {type(top).__name__}")
        return top

    def send(self, *events: pygame.Event, ms: float = 0) -> None:
        """One frame of the real loop."""
        self.app.frame(events, ms, draw=self.draws)

    def wait(self, seconds: float, fps: float = 4) -> None:
        left = round(seconds * 1000, 6)
        while left > 0:
            self.send(ms=min(left, 1000 / fps))
            left -= 1000 / fps

    def press(self, *keys: str) -> None:
        """Press keys, each named as in KEYS, perhaps with a modifier: "enter", "ctrl+v"."""
        for key in keys:
            self.app.start_afresh()
            self.send(*_stroke(key))

    def hammer(self, key: str, seconds: float) -> None:
        """Press a key five times a second."""
        for _ in range(round(seconds * 5)):
            self.send(*_stroke(key), ms=200)

    def hold(self, char: str, seconds: float = 1) -> None:
        """Keep a letter or Space down, while the system repeats it."""
        self.send(pygame.Event(pygame.KEYDOWN, key=ord(char), mod=0))
        for _ in range(round(seconds * 25)):
            self.send(pygame.Event(pygame.TEXTINPUT, text=char), ms=40)
        self.send(pygame.Event(pygame.KEYUP, key=ord(char), mod=0))

    def keypad(self, text: str, *, num_lock: bool = True) -> None:
        """Type on the number pad: digits, "-", "+", ".", "/" and a line break for its Enter."""
        for char in text:
            self.app.start_afresh()
            echoes = char in "+-/" or (num_lock and char != "\n")
            self.send(
                pygame.Event(pygame.KEYDOWN, key=KEYPAD[char], mod=0),
                *[pygame.Event(pygame.TEXTINPUT, text=char)] * echoes,
                pygame.Event(pygame.KEYUP, key=KEYPAD[char], mod=0),
            )

    def type(self, text: str) -> None:
        """Type a text. A line break presses Enter."""
        for char in text:
            if char == "\n":
                self.press("enter")
            else:
                self.app.start_afresh()
                self.send(pygame.Event(pygame.TEXTINPUT, text=char))

    def resize(self, size: tuple[int, int]) -> None:
        self.app.display.resize(size)
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))

    def names(self) -> list[str]:
        return [widget.name for widget in self.screen.visible_widgets()]

    def widget(self, name: str) -> Widget:
        found = next(
            (widget for widget in self.screen.visible_widgets() if widget.name == name), None
        )
        if found is None:
            raise Failed(f"no {name!r} on {type(self.screen).__name__}: {self.names()}")
        return found

    def click(self, *names: str, touch: bool = False) -> None:
        for name in names:
            self.click_at(self.widget(name).box.centre, touch=touch)

    def click_at(self, point: Point, button: int = LEFT, *, touch: bool = False) -> None:
        self.app.start_afresh()
        self.send(*self._click(point, button, touch))

    def double_click(self, name: str, *, touch: bool = False) -> None:
        point = self.widget(name).box.centre
        self.click_at(point, touch=touch)
        self.send(ms=150)
        self.send(*self._click(point, LEFT, touch))

    def tap_together(self, *names: str) -> None:
        """A finger on each of these, all down before any comes up."""
        points = [self.widget(name).box.centre for name in names]
        self.app.start_afresh()
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            self.send(*(self.finger(kind, point, number) for number, point in enumerate(points)))

    def finger(self, kind: int, point: Point, number: int = 0) -> pygame.Event:
        """A FINGERDOWN, FINGERMOTION or FINGERUP event at a point in units."""
        scale, (width, height) = self.screen.view.scale, self.app.display.surface.size
        x, y = point[0] * scale / width, point[1] * scale / height
        return pygame.Event(kind, touch_id=1, finger_id=number, x=x, y=y)

    def mouse(self, kind: int, point: Point, button: int, *, touch: bool = False) -> pygame.Event:
        """A mouse event at a point in units, or the same thing done with a finger."""
        if touch:
            return self.finger(FINGER_EVENTS[kind], point)
        scale = self.screen.view.scale
        pos = (round(point[0] * scale), round(point[1] * scale))
        return pygame.Event(kind, pos=pos, button=button, touch=False)

    def _click(self, point: Point, button: int, touch: bool) -> list[pygame.Event]:
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        return [self.mouse(kind, point, button, touch=touch) for kind in kinds]

    def reads(self) -> str:
        """All the text on the screen."""
        self.app.draw()
        return "\n".join(written.text for written in self.screen.written)

    def shoot(self, file: Path) -> None:
        self.app.draw()
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream:
            pygame.image.save(self.app.display.surface, stream, file.name)

    def log_in(self, user: str = "progra02", password: str = "slot33") -> None:
        self.click("login")
        self.type(f"{user}\n{password}\n")

    def start(self, game: str, mode: str, *choices: str) -> None:
        """From the lobby into a round, past its guide or help if they show."""
        self.click(f"game:{game}", f"mode:{mode}", *choices, "play")
        while past := [name for name in ("skip", "done") if name in self.names()]:
            if isinstance(self.screen, Round):
                break
            self.click(past[0])


def _stroke(key: str) -> list[pygame.Event]:
    modifier, _plus, name = key.rpartition("+")
    kinds = (pygame.KEYDOWN, pygame.KEYUP)
    return [pygame.Event(kind, key=KEYS[name], mod=MODIFIERS[modifier]) for kind in kinds]
