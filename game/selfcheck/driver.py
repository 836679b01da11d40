"""A pretend person at the keyboard. The self-check, the tests and the soak run all use it."""

from pathlib import Path
from typing import TypeVar

import pygame

from game.engine.input import LEFT, Point
from game.shell.arcade import Arcade
from game.ui.screen import Screen
from game.ui.widgets import Widget

S = TypeVar("S", bound=Screen)
KEYS = {
    "enter": pygame.K_RETURN, "escape": pygame.K_ESCAPE, "tab": pygame.K_TAB,
    "backspace": pygame.K_BACKSPACE, "left": pygame.K_LEFT, "right": pygame.K_RIGHT,
    "up": pygame.K_UP, "down": pygame.K_DOWN, "f1": pygame.K_F1, "f11": pygame.K_F11,
}  # fmt: skip


class Failed(AssertionError):
    """The arcade did not do what the player expected."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failed(f"expected {what}")


class Driver:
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
        for key in keys:
            self.send(
                pygame.Event(pygame.KEYDOWN, key=KEYS[key], mod=0),
                pygame.Event(pygame.KEYUP, key=KEYS[key], mod=0),
            )

    def type(self, text: str) -> None:
        """A line break is Enter."""
        for char in text:
            if char == "\n":
                self.press("enter")
            else:
                self.send(pygame.Event(pygame.TEXTINPUT, text=char))

    def resize(self, size: tuple[int, int]) -> None:
        self.app.display.resize(size)
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))

    def names(self) -> list[str]:
        return [widget.name for widget in self.screen.on_view()]

    def widget(self, name: str) -> Widget:
        found = next((widget for widget in self.screen.on_view() if widget.name == name), None)
        if found is None:
            raise Failed(f"no {name!r} on {type(self.screen).__name__}: {self.names()}")
        return found

    def click(self, *names: str, touch: bool = False) -> None:
        for name in names:
            self.click_at(self.widget(name).box.centre, touch=touch)

    def click_at(self, point: Point, button: int = LEFT, *, touch: bool = False) -> None:
        self.send(
            self.mouse(pygame.MOUSEBUTTONDOWN, point, button, touch=touch),
            self.mouse(pygame.MOUSEBUTTONUP, point, button, touch=touch),
        )

    def mouse(self, kind: int, point: Point, button: int, *, touch: bool = False) -> pygame.Event:
        """An event at a point in units."""
        scale = self.screen.view.scale
        pos = (round(point[0] * scale), round(point[1] * scale))
        return pygame.Event(kind, pos=pos, button=button, touch=touch)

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
        """From the lobby into a round, past its help if that shows."""
        self.click(f"game:{game}", f"mode:{mode}", *choices, "play")
        if "done" in self.names():
            self.click("done")
