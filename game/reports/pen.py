"""Puts marks on a page: text that fits its room in any alphabet, faces, stars and stickers."""

import io
import math
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from game.animals import FIRST_ANIMAL, animal_of
from game.reports.marks import BLACK, INK, WHITE, Caption, Inset, Panel, PaperPage, Polygon
from game.resources import ASSETS, FONTS, read
from game.school.model import PORTRAITS
from game.school.rules import logo

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

LETTERING_PIXELS = 160  # the size of the font in which an Artist letters a line
OUTLINE = 2.0
_OTHER_FONTS = ("Greek", "Arabic", "Chinese")
_JOINERS = "\u200c\u200d"  # these say where Persian and Urdu letters join


class Artist(NamedTuple):
    """Drawing that needs pygame, passed in by the desk. Pictures are transparent PNGs."""

    emoji: Callable[[str], bytes]  # from a name such as "animals/fox"
    lettering: Callable[[str], bytes]  # a line with Greek, Arabic or Chinese letters in it
    showable: Callable[[str], str]  # a question, with stand-ins for the signs that no font has


class Pen:
    """Fills one page. It reads fonts and pictures from disk, so use it on the worker."""

    def __init__(self, width: float, height: float, artist: Artist) -> None:
        self.page = PaperPage(width, height)
        self._artist = artist

    def add(self, *shapes: Panel | Polygon) -> None:
        self.page.shapes += shapes

    def rule(self, x: float, y: float, width: float, thickness: float = 1) -> None:
        self.add(Panel(x, y, width, thickness, INK))

    def sticker(
        self, x: float, y: float, width: float, height: float, fill: str, tilt: float = 0
    ) -> None:
        top = Panel(x, y, width, height, fill, min(14, height / 4.5), OUTLINE, tilt)
        self.add(top._replace(y=y + min(3.5, height / 16), fill=INK), top)

    def disc(self, x: float, y: float, size: float, fill: str, outline: float = OUTLINE) -> None:
        self.add(Panel(x, y, size, size, fill, size / 2, outline))

    def star(self, x: float, y: float, size: float, fill: str, tilt: float = 0) -> None:
        turns = (math.radians(36 * n - tilt) for n in range(10))
        reaches = (size / 2, size / 4) * 5
        corners = (
            (x + reach * math.sin(turn), y - reach * math.cos(turn))
            for turn, reach in zip(turns, reaches, strict=True)
        )
        self.add(Polygon(tuple(corners), fill, min(OUTLINE, size / 14)))

    def picture(self, picture: bytes, x: float, y: float, width: float, height: float) -> None:
        self.page.insets.append(Inset(picture, x, y, *fitted(picture, width, height)))

    def face(self, face: int, x: float, y: float, size: float) -> None:
        """A portrait or an animal, in a ring."""
        line = min(OUTLINE, size / 30)
        self.disc(x, y, size, WHITE, line)
        if face >= FIRST_ANIMAL:
            animal = self._artist.emoji(f"animals/{animal_of(face).picture}")
            self.picture(animal, x, y, size * 0.7, size * 0.7)
        else:
            self.picture(_round_portrait(face % PORTRAITS), x, y, size - line, size - line)

    def width(self, text: str, size: float, face: str = BLACK) -> float:
        """How wide `text` would set it, given room enough."""
        line = _drawable(text)
        if line is None:
            return size * 12  # a line to write on
        if set(line) <= _signs(BLACK):
            return font(face).stringWidth(line, size)
        return _sides(self._artist.lettering(line))[0] * size / LETTERING_PIXELS

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        room: float,
        face: str = BLACK,
        colour: str = INK,
        *,
        left: bool = False,
        tilt: float = 0,
    ) -> None:
        """One line, centred on `x` or starting there, and smaller than `size` if room is short."""
        line = _drawable(text)
        if line is None:  # no font of ours has its letters, so leave a line to write on
            self.rule(x + room / 2 if left else x, y + size * 0.45, room, 0.7)
        if not line:
            return
        wanted = self.width(line, size, face)
        shrink = room / max(room, wanted)
        size, width = size * shrink, wanted * shrink
        x += width / 2 if left else 0
        if set(line) <= _signs(BLACK):
            self.page.captions.append(Caption(line, x, y, width, size, face, colour, tilt))
        else:
            self.picture(self._artist.lettering(line), x, y, width, math.inf)

    def lines(self, text: str, size: float, room: float) -> tuple[list[str], float]:
        """One line, or two if it is too long to keep this size, and the size at which they fit."""
        spaces = [n for n, sign in enumerate(text) if sign == " "]
        lines = [text]
        if spaces and self.width(text, size) > room and _drawable(text):
            cut = min(spaces, key=lambda n: abs(2 * n - len(text)))
            lines = [text[:cut], text[cut + 1 :]]
        return lines, size * room / max(room, *(self.width(line, size) for line in lines))


def fitted(picture: bytes, width: float, height: float) -> tuple[float, float]:
    """The largest that a picture can be in this room, keeping its shape."""
    across, down = _sides(picture)
    scale = min(width / across, height / down)
    return across * scale, down * scale


@cache
def font(name: str) -> "TTFont":
    from reportlab.pdfbase.ttfonts import TTFont  # slow to load, and seldom needed

    return TTFont(name, io.BytesIO((FONTS / f"{name}.ttf").read_bytes()))


def _sides(picture: bytes) -> tuple[int, int]:
    return logo.size(picture) or (1, 1)


@cache
def _signs(*fonts: str) -> frozenset[str]:
    return frozenset(chr(code) for name in fonts for code in font(name).face.charToGlyph)


def _drawable(text: str) -> str | None:
    """Without the signs that no font has, such as emoji. None if any of those is a letter."""
    text, known = unicodedata.normalize("NFC", text), _signs(BLACK)
    if any(sign.isalpha() and sign not in known for sign in text):
        known = _signs(BLACK, *_OTHER_FONTS)
        if any(sign.isalpha() and sign not in known for sign in text):
            return None
        return "".join(sign for sign in text if sign in known or sign in _JOINERS).strip()
    return "".join(sign for sign in text if sign in known).strip()


@cache
def _round_portrait(number: int) -> bytes:
    from PIL import Image, ImageDraw

    with Image.open(io.BytesIO(read(ASSETS / "portraits" / f"{number}.png"))) as file:
        portrait = Image.new("RGBA", file.size, WHITE)
        portrait.alpha_composite(file.convert("RGBA"))
    mask = Image.new("L", (4 * portrait.width, 4 * portrait.height))
    ImageDraw.Draw(mask).ellipse((0, 0, *mask.size), 255)
    portrait.putalpha(mask.reduce(4))
    stream = io.BytesIO()
    portrait.save(stream, "PNG")
    return stream.getvalue()
