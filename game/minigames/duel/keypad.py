"""The keys on the screen: digits, and only those signs that the deck needs."""

from collections.abc import Callable, Iterator
from functools import partial

from game.decks.notation import as_shown
from game.engine.input import Input
from game.ui import keyboard
from game.ui.layout import Box
from game.ui.theme import SUN
from game.ui.widgets import Button

WIDTH = 356
GAP, ROW_GAP = 12, 17
_SIGN_NAMES = {"-": "minus", ".": "point", "/": "bar"}


def keypad(box: Box, signs: str, give: Callable[[Input], object]) -> Iterator[Button]:
    """As on a calculator. The digits, Erase and the tick never move, whatever the `signs`."""

    def key(char: str, place: Box) -> Button:
        action = partial(give, keyboard.as_input(char))
        name = f"key:{_SIGN_NAMES.get(char, char)}"
        return Button(name, as_shown(char), place, action, size=46, focusable=False)

    *rows, fourth, last = box.rows(5, ROW_GAP)
    for digits, row in zip(("789", "456", "123"), rows, strict=True):
        yield from map(key, digits, row.columns(3, GAP))
    corner, zero, erase = fourth.columns(3, GAP)
    yield key("0", zero)
    yield from map(key, signs[:1], [corner])
    for sign in signs[1:]:
        yield key(sign, last.left(corner.w))
        last = last.trim(left=corner.w + GAP)
    rub_out, send = (partial(give, keyboard.as_input(k)) for k in (keyboard.ERASE, keyboard.SEND))
    yield Button("key:erase", "", erase, rub_out, icon="backspace", size=40, focusable=False)
    yield Button(
        "key:enter", "", last, send, icon="check-fat", colour=SUN, size=40, focusable=False
    )
