"""Keys drawn on the screen, for players with only a finger or a mouse."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from game.engine.input import BACKSPACE, ENTER, Key, Text
from game.ui.layout import Box
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Button

ERASE, SEND, SHIFT, SPACE = "⌫", "⏎", "⇧", " "
TEXT_ROWS = ("1234567890-_'⌫", "qwertyuiopáéíóú", "asdfghjklñàèòïü", "⇧zxcvbnmç·. ⏎")
DIGIT_ROWS = ("12345⌫", "67890⏎")

_NAMES = {ERASE: "erase", SEND: "enter", SHIFT: "shift", SPACE: "space"}
_ICONS = {ERASE: "backspace", SEND: "key-return", SHIFT: "arrow-fat-up"}
_WIDTHS = {ERASE: 1.6, SEND: 1.6, SPACE: 2.4}


def keys(box: Box, rows: Sequence[str], press: Callable[[str], object]) -> Iterator[Button]:
    """Buttons called "key:a", "key:enter" and so on, with a row of them for each string."""
    for key, place in _places(box, tuple(rows)):
        yield Button(
            f"key:{_NAMES.get(key, key.lower())}",
            "" if key in _NAMES else key,
            place,
            partial(press, key),
            icon=_ICONS.get(key, ""),
            colour=SUN if key == SEND else WHITE,
            focusable=False,
        )


@lru_cache(maxsize=8)
def _places(box: Box, rows: tuple[str, ...]) -> list[tuple[str, Box]]:
    return [
        placed
        for row, strip in zip(rows, box.rows(len(rows), 13), strict=True)
        for placed in zip(row, strip.columns([_WIDTHS.get(key, 1) for key in row], 7), strict=True)
    ]


def as_input(key: str) -> Key | Text:
    """What the same key would send from a real keyboard."""
    return {ERASE: BACKSPACE, SEND: ENTER}.get(key) or Text(key)


class TouchKeyboard:
    """The on-screen keyboard that opens when a text field is touched."""

    def __init__(self, digits: bool) -> None:
        self.rows: Sequence[str] = DIGIT_ROWS if digits else TEXT_ROWS
        self.capitals = False

    def box(self, whole: Box) -> Box:
        return whole.bottom(len(self.rows) * 67 + 24)

    def buttons(self, whole: Box, give: Callable[[Key | Text], object]) -> Iterator[Button]:
        def press(key: str) -> None:
            self.capitals = key == SHIFT and not self.capitals
            if key != SHIFT:
                give(as_input(key))

        rows = [row.upper() if self.capitals else row for row in self.rows]
        width = 80 * max(map(len, rows))
        return keys(self.box(whole).trim(top=16, bottom=20).centred(width), rows, press)
