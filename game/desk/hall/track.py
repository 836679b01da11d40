"""Draws a live race for the back of a hall: the leaders' lanes, and the whole class's total."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.person import Person
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.parts import bar
from game.ui.theme import CORAL, GREEN, INK, PARTY, SUN

Faces = tuple[int | None, ...]


class HallRow(NamedTuple):
    """The lane of one place. Runners move between lanes, which is cheaper than moving lanes."""

    place: str  # empty for a low place
    done: int
    share: float


class HallRunner(NamedTuple):
    person: Person
    share: float
    row: float  # between two rows while they overtake


def paint_lanes(
    canvas: Canvas, box: Box, rows: Sequence[HallRow], runners: Sequence[HallRunner]
) -> None:
    canvas.sticker(box, radius=24, shadow=7)
    room = box.inset(18, 12)
    height = min(room.h / len(rows), 120)
    first, size = room.centred(h=height * len(rows)).top(height), min(38, height * 0.52)
    for number, row in enumerate(rows):
        strip = first.move(0, height * number)
        canvas.part(_paint_figures, strip, row.place, row.done, size)
        canvas.part(bar, _road(strip), row.share, PARTY[number % len(PARTY)])
    for runner in runners:
        strip = first.move(0, height * runner.row)
        canvas.part(_paint_name, strip, runner.person.name, size)
        road = _road(strip)
        x = road.x + road.h / 2 + (road.w - road.h) * runner.share
        face = around((x, road.centre[1]), min(84, height - 4))
        pictures.portrait(canvas, runner.person.portrait, face)


def _road(strip: Box) -> Box:
    return strip.trim(left=334, right=136).centred(h=min(36, strip.h * 0.5))


def _paint_figures(canvas: Canvas, strip: Box, place: str, done: int, size: float) -> None:
    canvas.text(place, strip.left(46), size)
    finish = canvas.sprite("finish", (24, 48), _paint_finish)
    canvas.place(finish, strip.trim(right=96).right(24).centre)
    canvas.text(str(done), strip.right(90), size * 1.15, align="right")


def _paint_name(canvas: Canvas, strip: Box, name: str, size: float) -> None:
    line = strip.trim(left=54).left(270).centred(h=size * 1.2)  # one line, even if it shrinks
    canvas.text(name, line, size * 0.85, align="left", may_cut=True)


def _paint_finish(canvas: Canvas, box: Box) -> None:
    for number, square in enumerate(box.grid(2, 4)):
        if number in (1, 2, 5, 6):
            canvas.patch(square, INK)


def paint_together(
    canvas: Canvas, box: Box, words: str, best: str, share: float, faces: Faces
) -> None:
    """Draw the class's total as a bar, under its faces in an order that reveals no scores."""
    canvas.sticker(box, radius=24, shadow=7)
    room = box.inset(24, 14)
    title, record = room.top(42).columns((3, 2), 12)
    canvas.text(words, title, 32, align="left")
    canvas.note(best, record, 24, align="right")
    track = room.bottom(36).trim(right=76)
    bar(canvas, track, share, GREEN)
    emoji.draw(canvas, "hall/trophy", room.bottom(68).right(68))
    # They stand still, so that a frame does not draw forty faces again for every answer.
    crowd = track.top(52).move(0, -49)
    picture = canvas.sprite(("crowd", faces), crowd[2:], partial(_paint_crowd, faces))
    canvas.place(picture, crowd.centre)


def _paint_crowd(faces: Faces, canvas: Canvas, box: Box) -> None:
    step = min(46, (box.w - 46) / max(1, len(faces) - 1))
    for number, face in enumerate(faces):
        pictures.portrait(canvas, face, around((23 + step * number, 23 + 6 * (number % 2)), 44))


def paint_news(canvas: Canvas, box: Box, picture: str, text: str) -> None:
    canvas.sticker(box, SUN)
    emoji.draw(canvas, picture, box.inset(14).left(56))
    canvas.text(text, box.trim(6, 6, 82, 14), 28, may_cut=True)


def paint_clock(canvas: Canvas, box: Box, text: str, share: float) -> None:
    canvas.sticker(box, radius=box.w, shadow=7)
    canvas.arc(box.inset(8), share, 11, CORAL)
    canvas.text(text, box.centred(box.w * 0.66, 50), 42 if len(text) < 3 else 28)
