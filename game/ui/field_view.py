"""Lays out a text field: which part is visible, and where each character lies."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from game.engine.input import Point
from game.ui import scripts, typeface
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import BLUE, INK, MUTED, WHITE, mix

Span = tuple[int, int]  # where a row starts and ends in the text
SELECTED = mix(BLUE, WHITE, 0.45)
SPARE = 12  # units at the end of a row, for the caret


class FieldView:
    """The layout at one moment. Making one scrolls the buffer to keep the caret visible."""

    def __init__(self, typed: TextBuffer, box: Box, scale: float) -> None:
        self.typed, self.scale = typed, scale
        self.text = "•" * len(typed.text) if typed.secret else typed.text
        self.size, self.pitch = (24, 32) if typed.lines else (28, 36)
        room = box.trim(left=20, right=60)
        self.room = room.inset(0, 12) if typed.lines else room.centred(h=self.pitch)
        self.rows: tuple[Span, ...]
        if typed.lines:
            self.rows = _wrapped(self.text, self.room.w - SPARE, self.size, scale)
            most, row = max(1, int(self.room.h / self.pitch)), self._caret_row()
            typed.scrolled = max(0, row - most + 1, min(typed.scrolled, row, len(self.rows) - most))
            self.visible_rows = range(typed.scrolled, min(len(self.rows), typed.scrolled + most))
        else:
            earliest, latest = self._earliest_start(typed.caret), self._earliest_start(None)
            start = typed.scrolled = max(earliest, min(typed.scrolled, typed.caret, latest))
            ends = range(start + 1, len(self.text) + 1)
            fitting = bisect_left(ends, True, key=lambda end: not self._fits(start, end))
            self.rows, self.visible_rows = ((start, start + fitting),), range(1)

    def place_at(self, point: Point) -> int:
        """The caret position nearest a point. Past an edge, it is the next hidden position."""
        row = self.visible_rows.start + int((point[1] - self.room.y) // self.pitch)
        row = max(
            0, self.visible_rows.start - 1, min(row, self.visible_rows.stop, len(self.rows) - 1)
        )
        place = self._nearest(row, point[0])
        if not self.typed.lines:
            place += (point[0] > self.room.x2) - (point[0] < self.room.x)
        return max(0, min(place, len(self.text)))

    def place_by_rows(self, down: int) -> int | None:
        """Where the caret would be so many rows further on, or None if it is on the last."""
        row = self._caret_row()
        wanted = max(0, min(row + down, len(self.rows) - 1))
        return None if wanted == row else self._nearest(wanted, self._x(row, self.typed.caret))

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        if not (focused or self.typed.lines):  # at rest, it shows how its text begins
            text = typeface.shorten(self.text[:200], self._has_room_for)
            canvas.text(text, self.room, self.size, align="left", heavy=False, may_cut=True)
            return
        first, last = self.typed.selection
        for number, row in enumerate(self.visible_rows):
            (start, end), strip = self.rows[row], self.room.top(self.pitch)
            strip = strip.move(0, number * self.pitch)
            if focused and max(first, start) < min(last, end):
                left, right = sorted(self._x(row, at) for at in (max(first, start), min(last, end)))
                canvas.patch(strip._replace(x=left, w=right - left), SELECTED)
            line = self.text[start:end]
            canvas.text(line, strip, self.size, align="left", heavy=False, may_cut=True)
            if focused and row == self._caret_row():
                canvas.patch(strip._replace(x=self._x(row, self.typed.caret) - 1, w=3), INK)
        if len(self.visible_rows) < len(self.rows):
            length = max(20, self.room.h * len(self.visible_rows) / len(self.rows))
            share = self.visible_rows.start / (len(self.rows) - len(self.visible_rows))
            top = self.room.y + share * (self.room.h - length)
            canvas.patch(Box(self.room.x2 - 4, top, 5, length), MUTED)

    def _width(self, start: int, end: int) -> float:
        return typeface.width(self.text[start:end], typeface.BOLD, self.size, self.scale)

    def _has_room_for(self, line: str) -> bool:
        return typeface.width(line, typeface.BOLD, self.size, self.scale) <= self.room.w - SPARE

    def _fits(self, start: int, end: int) -> bool:
        short = end - start < self.room.w / 4  # no letter is narrower, so do not measure a novel
        return short and self._has_room_for(self.text[start:end])

    def _earliest_start(self, end: int | None) -> int:
        last = len(self.text) if end is None else end
        return bisect_left(range(last), True, key=lambda start: self._fits(start, last))

    def _caret_row(self) -> int:
        return bisect_right(self.rows, self.typed.caret, key=lambda span: span[0]) - 1

    def _x(self, row: int, place: int) -> float:
        start, end = self.rows[row]
        if scripts.is_right_to_left(self.text[start:end]):
            return self.room.x + self._width(start, end) - self._width(start, place)
        return self.room.x + self._width(start, place)

    def _nearest(self, row: int, x: float) -> int:
        start, end = self.rows[row]
        # Where a long line wraps, its end is also the start of the next row.
        wraps = row + 1 < len(self.rows) and self.rows[row + 1][0] == end
        places = range(start, max(start, end - wraps) + 1)
        return min(places, key=lambda place: abs(self._x(row, place) - x))


@lru_cache(maxsize=2)
def _wrapped(text: str, room: float, size: float, scale: float) -> tuple[Span, ...]:
    """Wrap text into rows. It adds up letter widths, which stays quick for thousands of words."""
    widths = {char: typeface.width(char, typeface.BOLD, size, scale) for char in set(text)}
    rows: list[Span] = []
    start = word = 0  # where this row, and its last word, begin
    used = 0.0
    for at, char in enumerate(text):
        if char == "\n":
            rows.append((start, at))
            start, used = at + 1, 0
            continue
        used += widths[char]
        if used > room and at > start:
            end = word if word > start else at
            rows.append((start, end))
            start, used = end, sum(map(widths.__getitem__, text[end : at + 1]))
        if char in " \t":
            word = at + 1
    return (*rows, (start, len(text)))
