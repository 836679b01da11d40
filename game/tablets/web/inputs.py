"""Reads what a browser sends: JSON of the form `[its clock in ms, kind, ...fields]`.

Any bytes give either a checked value or `Invalid`. Keys and pointers become the events that SDL
would have made, so a seat cannot tell a browser from a window.
"""

import json
import operator
from typing import Any, NamedTuple

import pygame

from game.school.storage.checks import Invalid, Rule, between, like, line, one_of, yes_no

LARGEST = 1000  # bytes in a message


class Join(NamedTuple):
    secret: str  # from the QR code, or none if the address was typed


class BrowserWindow(NamedTuple):
    width: int  # in CSS pixels
    height: int
    density: int  # the device's pixels for 100 of those
    touch: bool  # a finger is its main pointer


class FrameShown(NamedTuple):
    number: int


class Visible(NamedTuple):
    """Whether the tab is on view."""

    visible: bool


class Touch(NamedTuple):
    """A finger, at a pixel of the seat. SDL's event for it needs the seat's size."""

    kind: int
    finger: int
    x: int
    y: int


Received = Join | BrowserWindow | FrameShown | Visible | Touch | pygame.Event

_KEYS = {
    "Enter": pygame.K_RETURN, "Escape": pygame.K_ESCAPE, "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE, "Delete": pygame.K_DELETE, "F1": pygame.K_F1,
    "ArrowLeft": pygame.K_LEFT, "ArrowRight": pygame.K_RIGHT, "ArrowUp": pygame.K_UP,
    "ArrowDown": pygame.K_DOWN, "PageUp": pygame.K_PAGEUP, "PageDown": pygame.K_PAGEDOWN,
    "Home": pygame.K_HOME, "End": pygame.K_END, "Shift": pygame.K_LSHIFT,
    "NumpadEnter": pygame.K_KP_ENTER, "NumpadSubtract": pygame.K_KP_MINUS,
    "NumpadAdd": pygame.K_KP_PLUS, "NumpadDecimal": pygame.K_KP_PERIOD,
    **{f"Numpad{digit}": getattr(pygame, f"K_KP{digit}") for digit in range(10)},
}  # fmt: skip
# These come by their place, since a French keyboard needs Shift for its digits.
_NUMBER_ROW = {
    "Minus": pygame.KSCAN_MINUS,
    **{f"Digit{digit}": getattr(pygame, f"KSCAN_{digit}") for digit in range(10)},
}
_FINGER = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}
_MOUSE = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}
_is_count, _is_side, _is_place = between(0, 2**53), between(1, 20_000), between(-20_000, 20_000)
_is_action = one_of("down", "move", "up")
_FIELDS: dict[str, tuple[Rule, ...]] = {
    "join": (like("([0-9a-f]{32})?"),),
    "window": (_is_side, _is_side, between(10, 1000), yes_no),
    "shown": (_is_count,),
    "visible": (yes_no,),
    "blur": (),
    "key": (line(30, 1), yes_no, yes_no, yes_no),  # its name; whether it is down; Shift; Ctrl
    "text": (line(64, 1),),
    "finger": (_is_action, between(0, 9), _is_place, _is_place),
    "mouse": (_is_action, between(0, 3), _is_place, _is_place),
    "wheel": (between(-1, 1),),
}


def read(data: bytes) -> tuple[float, Received]:
    """Returns when it was sent, in seconds by the browser's clock, and what it says."""
    try:
        whole = json.loads(data.decode())
    except (ValueError, RecursionError):
        raise Invalid("JSON") from None
    match whole:
        case [ms, str(kind), *fields] if _is_count(ms) and kind in _FIELDS:
            rules = _FIELDS[kind]
            if len(fields) == len(rules) and all(map(operator.call, rules, fields)):
                return ms / 1000, _parse([kind, *fields])
    raise Invalid("message")


def _parse(message: list[Any]) -> Received:
    match message:
        case "shown", number:
            return FrameShown(number)
        case "join", secret:
            return Join(secret)
        case "window", *fields:
            return BrowserWindow(*fields)
        case "visible", visible:
            return Visible(visible)
        case "finger", action, finger, x, y:
            return Touch(_FINGER[action], finger, x, y)
        case "mouse", action, button, x, y:
            return pygame.Event(_MOUSE[action], pos=(x, y), button=button, touch=False)
        case "key", name, down, shift, ctrl:
            return _key_event(name, down, shift * pygame.KMOD_LSHIFT | ctrl * pygame.KMOD_LCTRL)
        case "text", text:
            return pygame.Event(pygame.TEXTINPUT, text=text)
        case "wheel", down:
            return pygame.Event(pygame.MOUSEWHEEL, y=-down)
    return pygame.Event(pygame.WINDOWFOCUSLOST)


def _key_event(name: str, down: bool, modifiers: int) -> pygame.Event:
    code = _KEYS.get(name) or (ord(name.lower()[0]) if len(name) == 1 else pygame.K_UNKNOWN)
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return pygame.Event(kind, key=code, mod=modifiers, scancode=_NUMBER_ROW.get(name, 0))
