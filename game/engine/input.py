"""The input events that scenes receive.

Details such as `keypad` take no part in comparing, so `event == ENTER` holds for both Enter keys.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import pygame

Point = tuple[float, float]
LEFT, MIDDLE, RIGHT = 1, 2, 3


@dataclass(frozen=True)
class Key:
    """A key that types no text, such as Enter or an arrow. Letters and digits arrive as Text."""

    code: int
    shift: bool = False
    ctrl: bool = False
    keypad: bool = field(default=False, compare=False)
    again: bool = field(default=False, compare=False)  # pressed soon after another key
    held: bool = field(default=False, compare=False)  # the repeat of a held key


@dataclass(frozen=True)
class Text:
    """One typed character."""

    char: str
    keypad: bool = field(default=False, compare=False)
    again: bool = field(default=False, compare=False)
    held: bool = field(default=False, compare=False)  # the system's repeat of a held key
    # What an English keyboard has in this place on its number row, if Shift was not held
    place: str = field(default="", compare=False)

    @property
    def digit(self) -> str:
        """The digit that is meant, or "". It may be full-width, or a French key without Shift."""
        if self.char.isdecimal():
            return str(int(self.char))
        return self.place if self.place.isdecimal() else ""


@dataclass(frozen=True)
class Pointer:
    """The mouse or a finger."""

    action: Literal["press", "release", "move"]
    pos: Point
    button: int = 0
    touch: bool = False
    finger: int = field(default=0, compare=False)  # 0 is the mouse; each finger has a number
    again: bool = field(default=False, compare=False)  # the second press of a double click


class Wheel(NamedTuple):
    down: int


class Drop(NamedTuple):
    path: Path


Input = Key | Text | Pointer | Wheel | Drop

ENTER = Key(pygame.K_RETURN)
ESCAPE = Key(pygame.K_ESCAPE)
BACKSPACE = Key(pygame.K_BACKSPACE)
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}


def erases(event: Input) -> bool:
    """Backspace, or the keys that stand in for it on the number pad: Del (the dot) and plus."""
    return event == BACKSPACE or (isinstance(event, Text) and event.keypad and event.char in ".+")
