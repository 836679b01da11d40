"""Turns SDL's key events into Key and Text, the same on every system and layout."""

import math
import unicodedata
from dataclasses import replace

import pygame

from game.engine.altgr import with_altgr
from game.engine.input import ARROWS, Input, Key, Text

_KEYPAD = {
    **{getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)},
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_PERIOD: ".",
    pygame.K_KP_DIVIDE: "/",
}
_NUMBER_ROW = {
    **{getattr(pygame, f"KSCAN_{digit}"): str(digit) for digit in range(10)},
    pygame.KSCAN_MINUS: "-",
}
# Only these repeat. SDL's own repeat would turn a held Enter into a run of answers.
_REPEATING = {pygame.K_BACKSPACE, pygame.K_DELETE, *ARROWS}
_COMMANDS = {
    *_REPEATING,
    pygame.K_RETURN,
    pygame.K_ESCAPE,
    pygame.K_TAB,
    pygame.K_F1,
    pygame.K_F11,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_HOME,
    pygame.K_END,
}
_WITH_SHIFT = {pygame.K_TAB, pygame.K_HOME, pygame.K_END, *ARROWS}
_WITH_CTRL = {pygame.K_a, pygame.K_c, pygame.K_v, pygame.K_x}
_SHIFTS = {pygame.K_LSHIFT, pygame.K_RSHIFT}
_CTRLS = {pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LGUI, pygame.K_RGUI}
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # a Mac's shortcuts use Command
FIRST_REPEAT_MS, NEXT_REPEAT_MS = 400, 60
HAMMERING_MS = 700  # a key this soon after another is marked `again`


class Keys:
    def __init__(self) -> None:
        self._last_down: int | None = None  # until it comes up; the system repeats only this one
        self._typed = ""  # what that key has typed
        self._place = ""  # of that key, for `Text.place`
        self._from_keypad = self._with_ctrl = self._with_altgr = False  # of that key
        self._repeating: Key | None = None
        self._repeat_in = 0.0
        self._since_key_ms = math.inf
        self._again = False

    def translate(self, event: pygame.Event) -> list[Input]:
        match event.type:
            case pygame.KEYDOWN if event.key not in _SHIFTS:
                plain = not event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_ALT | pygame.KMOD_MODE)
                self._place = _NUMBER_ROW.get(getattr(event, "scancode", 0), "") if plain else ""
                return self._key_down(event.key, event.mod)
            case pygame.KEYUP:
                if self._repeating and self._repeating.code == event.key:
                    self._repeating = None
                if self._last_down == event.key:
                    self.release()
            case pygame.TEXTINPUT:
                return self._text(unicodedata.normalize("NFC", event.text))
        return []

    def advance(self, ms: float) -> list[Input]:
        """Call it each frame. Returns the repeat of a held arrow, Backspace or Delete, if due."""
        self._since_key_ms += ms
        self._repeat_in -= ms
        if self._repeating is None or self._repeat_in > 0:
            return []
        self._repeat_in = NEXT_REPEAT_MS
        return [self._repeating]

    def stop_repeating(self) -> None:
        self._repeating = None

    def release(self) -> None:
        """Take the held key as released. Call it on losing the focus, when no release may come."""
        self._last_down, self._place = None, ""
        self._from_keypad = self._with_ctrl = self._with_altgr = False

    def start_afresh(self) -> None:
        """Do not mark the next key as `again`, however soon it comes."""
        self._since_key_ms, self._again = math.inf, False

    def _key_down(self, code: int, modifiers: int) -> list[Input]:
        self._again, self._since_key_ms = self._since_key_ms < HAMMERING_MS, 0
        self._last_down, self._typed = code, ""
        # The number pad sends text only with Num Lock on, so take its key and drop that echo.
        # With Alt, Windows is spelling a character by its number.
        alt = modifiers & pygame.KMOD_ALT
        self._from_keypad = code in _KEYPAD and not alt
        # Windows reports AltGr, which types @ and €, as the right Alt or as Ctrl with Alt.
        ctrl = modifiers & _CTRL and code not in _CTRLS
        self._with_ctrl = bool(ctrl and not alt)
        self._with_altgr = bool((ctrl and alt) or modifiers & pygame.KMOD_RALT)
        if self._from_keypad:
            self._typed = _KEYPAD[code]
            return [Text(self._typed, keypad=True, again=self._again)]
        if code == pygame.K_KP_ENTER:
            return [Key(pygame.K_RETURN, keypad=True, again=self._again)]
        if code in _WITH_CTRL and self._with_ctrl:
            return [Key(code, ctrl=True)]
        if code not in _COMMANDS:
            return []
        key = Key(code, shift=code in _WITH_SHIFT and bool(modifiers & pygame.KMOD_SHIFT))
        self._repeating = replace(key, held=True) if code in _REPEATING else None
        self._repeat_in = FIRST_REPEAT_MS
        return [replace(key, again=self._again)]

    def _text(self, text: str) -> list[Input]:
        # While the keyboard is grabbed, Windows does not see Ctrl, and so Ctrl+V also types a v.
        if self._with_ctrl:
            return []
        if self._with_altgr:
            text = with_altgr(text)
        # In some countries the number pad's dot types a comma.
        if self._from_keypad and text.replace(",", ".") == self._typed:
            return []
        held = self._last_down is not None and text.lower() == self._typed.lower()
        self._typed = self._typed if self._from_keypad else text
        chars = filter(str.isprintable, text)
        return [Text(char, again=self._again, held=held, place=self._place) for char in chars]
