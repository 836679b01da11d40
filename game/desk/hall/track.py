"""Draws a live race for the back of a hall: the leaders' lanes, the crowd, banner and clock."""

from collections.abc import Sequence
from typing import NamedTuple

from game.person import Person
from game.ui import emoji, pictures
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import GLIDE_MS, Glide
from game.ui.parts import bar
from game.ui.screen import Screen
from game.ui.teams import Faces
from game.ui.theme import CORAL, GREEN, INK, PARTY, SUN, WHITE

MOST_IN_THE_CROWD = 60


class HallRow(NamedTuple):
    player: str
    person: Person
    place: str  # empty for a low place
    done: int
    share: float


class LeaderLanes:
    """A lane for each place. Runners move between lanes, which is cheaper than moving lanes."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.rows: Sequence[HallRow] = ()
        self._bars: list[Glide] = []
        self._runners: dict[str, tuple[Glide, Glide]] = {}  # along its lane, and between rows

    def move(self, rows: Sequence[HallRow]) -> None:
        if rows == self.rows:
            return
        age, bars, runners = self.screen.age, dict(enumerate(self._bars)), self._runners
        self.rows, self._bars, self._runners = rows, [], {}
        for number, row in enumerate(rows):
            filled = bars.get(number, Glide(row.share, row.share))
            # A newcomer takes over the end of the bar.
            along, down = runners.get(row.player, (filled, Glide(number, number)))
            self._runners[row.player] = along.towards(row.share, age), down.towards(number, age)
            self._bars.append(filled.towards(row.share, age))
        self.screen.animate(0 if self.screen.app.reduced_motion else GLIDE_MS)

    def paint(self, canvas: Canvas, box: Box) -> None:
        canvas.sticker(box, radius=24, shadow=7)
        room, count = box.inset(18, 12), max(1, len(self.rows))
        height = min(room.h / count, 120)
        first, size = room.centred(h=height * count).top(height), min(38, height * 0.52)
        for number, (row, filled) in enumerate(zip(self.rows, self._bars, strict=True)):
            strip = first.move(0, height * number)
            canvas.part(_paint_figures, strip, row.place, row.done, size)
            canvas.part(bar, _road(strip), self._at(filled), PARTY[number % len(PARTY)])
        for row in self.rows:
            along, down = map(self._at, self._runners[row.player])
            strip = first.move(0, height * down)
            canvas.part(_paint_name, strip, row.person.name, size)
            road = _road(strip)
            x = road.x + road.h / 2 + (road.w - road.h) * along
            face = around((x, road.centre[1]), min(84, height - 4))
            avatar(canvas, row.person, face)

    def _at(self, glide: Glide) -> float:
        return glide.at(self.screen.progress(glide.since, GLIDE_MS))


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


def paint_together(canvas: Canvas, box: Box, words: str, target: str, share: float) -> None:
    """Draw the class's total as a bar, with room for the crowd to stand on it."""
    canvas.sticker(box, radius=24, shadow=7)
    room = box.inset(24, 10)
    title, note = room.top(42).columns((3, 2), 12)
    canvas.text(words, title, 32, align="left")
    canvas.note(target, note, 26, align="right")
    bar(canvas, room.bottom(32).trim(right=76), share, GREEN)
    emoji.draw(canvas, "hall/trophy", room.bottom(68).right(68))


def paint_crowd(canvas: Canvas, box: Box, faces: Faces, lifts: Sequence[float]) -> None:
    faces, row = faces[:MOST_IN_THE_CROWD], box.inset(24, 10).trim(right=76, bottom=30).bottom(46)
    step = min(50, (row.w - 46) / max(1, len(faces) - 1))
    for number, (face, lift) in enumerate(zip(faces, lifts, strict=False)):
        canvas.part(pictures.portrait, face, row.left(46).move(step * number, -lift))


def paint_banner(canvas: Canvas, box: Box, picture: str, text: str) -> None:
    canvas.sticker(box, SUN)
    canvas.patch(disc := box.inset(8).left(64), WHITE, 32)
    emoji.draw(canvas, f"hall/{picture}", disc.inset(9))
    canvas.text(text, box.trim(6, 6, 82, 14), 32, may_cut=True)


def paint_clock(canvas: Canvas, box: Box, text: str, share: float, *, urgent: bool) -> None:
    canvas.sticker(box, SUN if urgent else WHITE, radius=box.w, shadow=7)
    canvas.arc(box.inset(8), share, 11, CORAL)
    size = box.w * (0.48 if urgent else 0.4 if len(text) < 3 else 0.27)
    canvas.text(text, box.centred(box.w * 0.66, size * 1.3), size)
