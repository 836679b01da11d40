"""Lays out a diploma. The paper stays white, to spare the school's ink.

Every shape has an outline and every text is dark, so nothing is lost in black and white.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.i18n import N_, _
from game.reports import marks
from game.reports.letterhead import Letterhead
from game.reports.marks import BOLD, MUTED, SUN, WHITE, Panel, PaperPage, Polygon
from game.reports.pen import OUTLINE, Artist, Pen, fitted

WIDTH, HEIGHT = marks.A4_LONG, marks.A4_SHORT
MIDDLE = WIDTH / 2
MARGIN = 28  # which no printer reaches
NAME_ROOM = 505

_MOST_STRIPS = 4
_PARTY = (marks.CORAL, SUN, marks.GREEN, marks.BLUE, marks.LILAC)
_TILTS = (5, -3, 2, -4, 4, -2, 3)
_PLACES = {
    1: (N_("First place"), SUN),
    2: (N_("Second place"), marks.STONE),
    3: (N_("Third place"), "#F3C3A1"),
}
# Beside the title, and mirrored on its other side: how far in, y, size and tilt.
_STARS = ((128, 176, 44, 14), (78, 214, 24, -10), (74, 142, 17, 25))


class Win(NamedTuple):
    place: int
    game: str
    detail: str  # "Level 3 · Ages 8–9 · 24 right"


class Diploma(NamedTuple):
    name: str
    school_class: str
    face: int | None  # a class or a house has a cup instead
    wins: Sequence[Win] = ()  # best first; none for taking part


def lay_out(head: Letterhead, diploma: Diploma, artist: Artist) -> PaperPage:
    pen = Pen(WIDTH, HEIGHT, artist)
    for inset, thickness in ((MARGIN, 3), (MARGIN + 6, 0.8)):
        sides = (WIDTH - 2 * inset, HEIGHT - 2 * inset)
        pen.add(Panel(MIDDLE, HEIGHT / 2, *sides, WHITE, 52 - inset, thickness))
    _school(pen, head)
    _title(pen, head.event)
    _name(pen, diploma, artist)
    if 2 <= len(diploma.wins) <= _MOST_STRIPS:
        _strips(pen, diploma.wins)
    elif diploma.wins:
        _cards(pen, diploma.wins)
    else:
        _thanks(pen)
    pen.text(head.day, 205, 510, 15, 220, BOLD)
    for x, label in ((205, _("Date")), (WIDTH - 205, _("Teacher's signature"))):
        pen.rule(x, 523, 230)
        pen.text(label, x, 537, 12, 220, BOLD, MUTED)
    pen.text("Recreo", MIDDLE, 537, 12, 100, colour=MUTED)
    return pen.page


def _school(pen: Pen, head: Letterhead) -> None:
    """The logo and the name, side by side in the middle. With neither, some bunting."""
    if not head.logo and not head.school:
        _bunting(pen)
        return
    y = 88
    logo = fitted(head.logo, 200 if head.school else 300, 80)[0] if head.logo else 0
    gap = 20 if head.logo and head.school else 0
    room = 690 - logo - gap
    lines, size = pen.lines(head.school, 28, room)
    words = min(room, max(pen.width(line, size) for line in lines))
    left = MIDDLE - (logo + gap + words) / 2
    if head.logo:
        pen.picture(head.logo, left + logo / 2, y, logo, 80)
    for n, line in enumerate(lines):
        down = 1.2 * size * (n - (len(lines) - 1) / 2)
        x = left + logo + gap if head.logo else MIDDLE
        pen.text(line, x, y + down, size, words, left=bool(head.logo))


def _bunting(pen: Pen) -> None:
    def string(x: float) -> tuple[float, float]:
        return x, 74 - 22 * ((x - MIDDLE) / 340) ** 2

    for n in range(15):
        x = MIDDLE + 45 * (n - 7)
        corners = (string(x - 22.5), string(x + 22.5), (x, string(x)[1] + 40))
        pen.add(Polygon(corners, _PARTY[n % len(_PARTY)], 1.5))


def _title(pen: Pen, event: str) -> None:
    letters = _("Diploma").upper()
    y = 172 if event else 184
    for n, letter in enumerate(letters):
        x, tilt = MIDDLE + 62 * (n - (len(letters) - 1) / 2), _TILTS[n % len(_TILTS)]
        pen.sticker(x, y, 55, 55, _PARTY[n % len(_PARTY)], tilt)
        pen.text(letter, x, y, 37, 50, tilt=tilt)
    for n, (x, y, size, tilt) in enumerate(_STARS):
        pen.star(x, y, size, _PARTY[n + 1], tilt)
        pen.star(WIDTH - x, y, size, _PARTY[n + 1], -tilt)
    pen.text(event, MIDDLE, 228, 21, 600)


def _name(pen: Pen, diploma: Diploma, artist: Artist) -> None:
    """The face and the name stand together in the middle, however long the name."""
    face, gap, intro = 108, 26, _("This diploma goes to")
    lines, size = pen.lines(diploma.name, 30, NAME_ROOM)
    size = 44 if len(lines) == 1 else min(size, 28)
    words = min(NAME_ROOM, max(240, *(pen.width(line, size) for line in lines)))
    left = MIDDLE - (face + gap + words) / 2
    if diploma.face is None:
        pen.picture(artist.emoji("hall/trophy"), left + face / 2, 312, face, face)
    else:
        pen.face(diploma.face, left + face / 2, 312, face)
    x = left + face + gap
    pen.text(intro, x, 268, 15, words, BOLD, MUTED, left=True)
    for line, y in zip(lines, (307,) if len(lines) == 1 else (297, 327), strict=True):
        pen.text(line, x, y, size, words, left=True)
    pen.text(diploma.school_class, x, 357, 18, words, BOLD, left=True)


def _thanks(pen: Pen) -> None:
    pen.sticker(MIDDLE, 432, 500, 78, WHITE)
    for side in (-1, 1):
        pen.star(MIDDLE + 208 * side, 433, 42, SUN, -10 * side)
    pen.text(_("Thank you for playing!"), MIDDLE, 420, 25, 350)
    pen.text(_("You took part and gave it your best."), MIDDLE, 449, 15, 350, BOLD, MUTED)


def _strips(pen: Pen, wins: Sequence[Win]) -> None:
    """A few wins, one above another."""
    pitch = min(52, 114 / len(wins))
    for n, win in enumerate(wins):
        y, (label, colour) = 433 + pitch * (n - (len(wins) - 1) / 2), _PLACES[win.place]
        pen.sticker(MIDDLE, y, 700, pitch - 8, WHITE)
        _medal(pen, MIDDLE - 322, y, (pitch - 8) / 76, win.place, colour)
        title, size = f"{_(label)} · {win.game}", min(19, pitch * 0.42)
        pen.text(title, MIDDLE - 294, y, size, 290, left=True)
        pen.text(win.detail, MIDDLE + 8, y, 13, 330, BOLD, MUTED, left=True)


def _cards(pen: Pen, wins: Sequence[Win]) -> None:
    """One large card, or many small ones."""
    width, height, gap = 480, 78, 16

    def scale_for(across: int) -> float:
        down = -(-len(wins) // across)
        return min(1, 750 / (across * (width + gap)), 120 / (down * (height + gap)))

    across = max(range(1, len(wins) + 1), key=scale_for)
    rows, scale = [wins[n : n + across] for n in range(0, len(wins), across)], scale_for(across)
    for r, row in enumerate(rows):
        for c, win in enumerate(row):
            x = MIDDLE + scale * (c - (len(row) - 1) / 2) * (width + gap)
            y = 434 + scale * (r - (len(rows) - 1) / 2) * (height + gap)
            label, colour = _PLACES[win.place]
            pen.sticker(x, y, scale * width, scale * height, WHITE)
            _medal(pen, x - 196 * scale, y, scale, win.place, colour)
            x, room = x + 34 * scale, 380 * scale
            pen.text(f"{_(label)} · {win.game}", x, y - 13 * scale, 24 * scale, room)
            pen.text(win.detail, x, y + 17 * scale, 16 * scale, room, BOLD, MUTED)


def _medal(pen: Pen, x: float, y: float, scale: float, place: int, colour: str) -> None:
    for side in (-scale, scale):
        ribbon = ((2, 8), (14, 2), (24, 25), (15, 24), (11, 32))
        corners = tuple((x + side * dx, y + scale * dy) for dx, dy in ribbon)
        pen.add(Polygon(corners, marks.CORAL, 1.5 * scale))
    pen.disc(x, y - 8 * scale, 46 * scale, colour, OUTLINE * scale)
    pen.text(str(place), x, y - 8 * scale, 29 * scale, 40)
