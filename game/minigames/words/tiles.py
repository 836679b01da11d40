"""Letter tiles. Shape and letter case say what colour says: square capital, round small, "?"."""

from game.i18n import _
from game.minigames.words.clues import NOTHING
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import GREEN, INK, MUTED, STONE, SUN, WHITE, Colour

TYPED, GHOST = "typed", "ghost"  # tiles with no mark yet


def look(mark: str) -> tuple[Colour, str]:
    """The colour of a mark, and its icon on a key."""
    if mark == NOTHING:
        return STONE, "question"
    return (GREEN, "check-circle") if mark.isupper() else (SUN, "circle")


def tile(canvas: Canvas, box: Box, letter: str, mark: str, squash: float = 1) -> None:
    def paint(on: Canvas, whole: Box) -> None:
        face = whole.inset(5)
        size = max(18, round(face.w * 0.56))
        if mark in (TYPED, GHOST):
            on.sticker(face, radius=face.w / 5, shadow=0)
            on.text(
                letter.upper(), face, size, MUTED if mark == GHOST else INK, heavy=mark == TYPED
            )
            if mark == GHOST:
                on.icon("lightbulb", (face.x2 - 12, face.y + 13), 16, MUTED)
        elif mark == NOTHING:
            on.sticker(face, STONE, radius=face.w / 5, shadow=0, outline=2)
            on.text(letter.upper(), face, size, MUTED)
            if letter != NOTHING and face.w >= 40:  # on a small tile it would hide the letter
                disc = around((face.x2 - 7, face.y2 - 7), 24)
                on.patch(disc, INK, 12)
                on.text(NOTHING, disc, 18, WHITE)
        else:
            radius = face.w / 5 if mark.isupper() else face.w
            on.sticker(face, look(mark)[0], radius=radius, shadow=4)
            on.text(mark, face, size)

    side = round(box.w) + 10
    canvas.place(canvas.sprite(("tile", letter, mark), (side, side), paint), box.centre, squash)


def row_of_tiles(box: Box, length: int) -> list[Box]:
    """Squares as high as `box`, side by side in its middle."""
    gap = box.h / 6
    return box.centred(length * (box.h + gap) - gap).columns(length, gap)


def paint_legend(canvas: Canvas, box: Box, *, count_repeats: bool) -> None:
    canvas.sticker(box)
    canvas.text(_("Clues"), box.inset(16, 12).top(36), 25)
    meanings = {"A": _("In its place"), "a": _("Somewhere else"), NOTHING: _("Nothing to tell")}
    rows = box.inset(20, 0).trim(top=52, bottom=92).rows(3)
    for (mark, meaning), row in zip(meanings.items(), rows, strict=True):
        tile(canvas, row.left(46).centred(h=46), mark, mark)
        canvas.text(meaning, row.trim(left=62), 21, align="left", heavy=False)
    if count_repeats:
        rule = _("Repeated letters are counted: one mark for each copy.")
    else:
        rule = _("Clues do not give away repeated letters.")
    canvas.note(rule, box.inset(18, 10).bottom(76), 18)
