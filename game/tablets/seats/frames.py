"""A display in a browser: each frame goes as its differences from the last, and each picture once.

A frame is a list in which `[first, count]` repeats strokes of the last frame, and
`[kind, x, y, width, height, ...details]` is a new stroke. assets/tablets/strokes.js draws them.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import pygame

from game.engine.painting import Painting, Stroke
from game.engine.sound import Sound
from game.engine.window import Display, Size
from game.tablets.seats.png import png_file
from game.tablets.web.inputs import BrowserWindow
from game.ui import shapes
from game.ui.theme import DUSK, GRID, INK, PAPER, Colour

# Each kind of stroke, with the colours that its function takes for granted.
KINDS: dict[Callable[..., object], tuple[str, tuple[Colour, ...]]] = {
    shapes.paper: ("paper", (PAPER, GRID)),
    shapes.dim: ("dim", (DUSK,)),
    shapes.flood: ("flood", ()),
    shapes.sticker: ("sticker", ()),
    shapes.slice_of_bar: ("bar", (INK,)),
    shapes.arc: ("arc", ()),
    shapes.stamp: ("picture", ()),
    shapes.squashed: ("picture", ()),
    shapes.tiles: ("tiles", ()),
}
MOST_PIXELS = 2_500_000  # that a browser keeps: 10 MB
FINGERTIP = 30  # CSS pixels, which is about 6 mm on a tablet


class _Png(NamedTuple):
    number: int
    file: bytes
    pixels: int


_pngs: WeakKeyDictionary[pygame.Surface, _Png] = WeakKeyDictionary()  # all seats share them
_numbers = count()


def _png(picture: pygame.Surface) -> _Png:
    found = _pngs.get(picture)
    if found is None:
        file = png_file(picture if all(picture.size) else shapes.blank((1, 1)))
        pixels = picture.width * picture.height + 200  # even a tiny one takes room
        found = _pngs[picture] = _Png(next(_numbers), file, pixels)
    return found


@lru_cache(maxsize=512)
def _css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


class FrameEncoder:
    """Knows what one browser holds. A new connection needs a new one."""

    def __init__(self) -> None:
        self._last: Sequence[Stroke] = ()
        self._held: OrderedDict[int, int] = OrderedDict()  # pixels by number, least recent first
        self._pixels = 0
        self._new: list[_Png] = []

    def encode(self, painting: Painting) -> tuple[dict[str, Any], list[bytes]]:
        """Returns the fields of a message, which are none if nothing changed, and its files."""
        strokes, last = painting.strokes, self._last
        if strokes == last:
            return {}, []
        message: dict[str, Any] = {"strokes": self._differences(strokes, last)}
        self._last, new, self._new = strokes, self._new, []
        if new:
            message["pictures"] = [(png.number, len(png.file)) for png in new]
            if self._pixels > MOST_PIXELS:
                message["forget"] = self._make_room()
        return message, [png.file for png in new]

    def _differences(self, strokes: Sequence[Stroke], last: Sequence[Stroke]) -> list[list[Any]]:
        places: Iterable[int | None]
        if len(strokes) == len(last):  # as in most frames, where each stroke keeps its place
            places = [n if stroke == last[n] else None for n, stroke in enumerate(strokes)]
        else:
            places = map(dict(zip(last, count())).get, strokes)
        differences: list[list[Any]] = []
        follows = -1  # the place in the last frame that would lengthen the latest run
        for stroke, place in zip(strokes, places, strict=True):
            if place is None:
                differences.append(self._encode_stroke(stroke))
                follows = -1
                continue
            if place == follows:
                differences[-1][1] += 1
            else:
                differences.append([place, 1])
            follows = place + 1
        return differences

    def _encode_stroke(self, stroke: Stroke) -> list[Any]:
        bounds, paint, details = stroke
        kind, colours = KINDS[paint]
        return [kind, *bounds, *map(self._detail, details + colours)]

    def _detail(self, value: Any) -> object:
        if not isinstance(value, pygame.Surface):
            return _css(value) if isinstance(value, tuple) else value
        png = _png(value)
        if png.number in self._held:
            self._held.move_to_end(png.number)
        else:
            self._held[png.number] = png.pixels
            self._pixels += png.pixels
            self._new.append(png)
        return png.number

    def _make_room(self) -> list[int]:
        """Forget the pictures that were used longest ago, and none that is on show."""
        details = (detail for stroke in self._last for detail in stroke[2])
        on_show = {_png(each).number for each in details if isinstance(each, pygame.Surface)}
        forgotten = []
        for number in list(self._held):
            if self._pixels > 0.8 * MOST_PIXELS and number not in on_show:
                self._pixels -= self._held.pop(number)
                forgotten.append(number)
        return forgotten


class RemoteDisplay(Display):
    """It paints no pixels, and only keeps the latest frame for the encoder."""

    def __init__(self) -> None:
        super().__init__((1280, 720))
        self.painting = Painting(self.size)

    def resize(self, size: Size) -> None:
        self._size = size

    @property
    def size(self) -> Size:
        return self._size

    def present(self, painting: Painting, last: Painting | None) -> None:
        self.painting = painting

    def fit(self, window: BrowserWindow) -> None:
        """Choose one of two scales and a few shapes, so that seats share their cached pictures.

        The browser stretches the frame, and goes on with the paper to its own edges.
        """
        unit = min(window.width / 1280, window.height / 720)  # in CSS pixels
        scale = 1.5 if unit * window.density > 120 else 1
        width = min(1440, round(window.width / unit) // 80 * 80)
        height = min(920, round(window.height / unit) // 40 * 40)
        self.resize((round(width * scale), round(height * scale)))
        self.fingertip = FINGERTIP / unit * scale if window.touch else 0


class RemoteSound(Sound):
    """Collects the names of the sounds, for the browser to play."""

    def __init__(self) -> None:
        super().__init__()
        self.played: list[str] = []

    def play(self, name: str) -> None:
        if not self.muted and name not in self.played:
            self.played.append(name)
