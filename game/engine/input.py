"""Turns SDL's events into the few that scenes need, with the keyboard's quirks ironed out."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pygame

Point = tuple[float, float]
LEFT, MIDDLE, RIGHT = 1, 2, 3


@dataclass(frozen=True)
class Key:
    """A key that commands, such as Enter or an arrow. Letters and digits arrive as Text."""

    code: int
    shift: bool = False


@dataclass(frozen=True)
class Text:
    char: str


@dataclass(frozen=True)
class Pointer:
    """The mouse or a finger."""

    action: Literal["press", "release", "move"]
    pos: Point
    button: int = 0
    touch: bool = False


@dataclass(frozen=True)
class Wheel:
    down: int


@dataclass(frozen=True)
class Drop:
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

_KEYPAD = {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}
# Only these repeat. SDL's own repeat would turn a held Enter into a run of answers.
_REPEATING = {pygame.K_BACKSPACE, *ARROWS}
_COMMANDS = {
    *_REPEATING,
    *(pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_TAB, pygame.K_F1, pygame.K_F11),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN),
}
_FIRST_REPEAT_MS, _NEXT_REPEAT_MS = 400, 60


class Translator:
    def __init__(self) -> None:
        self._keypad_echo = ""
        self._held: Key | None = None
        self._repeat_in = 0.0

    def translate(self, event: pygame.Event) -> list[Input]:
        match event.type:
            case pygame.KEYDOWN:
                return self._key_down(event.key, event.mod)
            case pygame.KEYUP:
                if self._held and self._held.code == event.key:
                    self._held = None
                if _KEYPAD.get(event.key) == self._keypad_echo:
                    self._keypad_echo = ""
            case pygame.TEXTINPUT if event.text != self._keypad_echo:
                text = unicodedata.normalize("NFC", event.text)
                return [Text(char) for char in text if char.isprintable()]
            case pygame.MOUSEMOTION:
                return [Pointer("move", event.pos, touch=event.touch)]
            # The wheel also arrives as buttons 4 and 5.
            case pygame.MOUSEBUTTONDOWN if event.button <= RIGHT:
                return [Pointer("press", event.pos, event.button, event.touch)]
            case pygame.MOUSEBUTTONUP if event.button <= RIGHT:
                return [Pointer("release", event.pos, event.button, event.touch)]
            case pygame.MOUSEWHEEL if event.y:
                return [Wheel(-1 if event.y > 0 else 1)]
            case pygame.DROPFILE:
                return [Drop(Path(event.file))]
        return []

    def repeats(self, elapsed_ms: float) -> list[Input]:
        self._repeat_in -= elapsed_ms
        if self._held is None or self._repeat_in > 0:
            return []
        self._repeat_in = _NEXT_REPEAT_MS
        return [self._held]

    def let_go(self) -> None:
        """Forget the held key: its release may never reach us."""
        self._held = None

    def _key_down(self, code: int, modifiers: int) -> list[Input]:
        self._keypad_echo = ""
        # The keypad sends text only with Num Lock on, so take its key and drop that echo.
        # With Alt, Windows is spelling a character by its number.
        if code in _KEYPAD and not modifiers & pygame.KMOD_ALT:
            self._keypad_echo = _KEYPAD[code]
            return [Text(_KEYPAD[code])]
        if code == pygame.K_KP_ENTER:
            code = pygame.K_RETURN
        if code not in _COMMANDS:
            return []
        key = Key(code, shift=code == pygame.K_TAB and bool(modifiers & pygame.KMOD_SHIFT))
        self._held = key if code in _REPEATING else None
        self._repeat_in = _FIRST_REPEAT_MS
        return [key]
