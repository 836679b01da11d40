"""The panel of a Practice's results that shows what the player knows."""

from collections.abc import Mapping, Sequence

from game.decks.operation import Operation
from game.i18n import _
from game.minigames.duel.rules.curriculum import TABLES, TIMES
from game.minigames.duel.rules.tutor.mastery import Recall
from game.minigames.values import PathStep
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, titled_card
from game.ui.theme import GREEN, MUTED, STONE, SUN


def paint_skills(canvas: Canvas, box: Box, steps: Sequence[PathStep]) -> None:
    """For each skill, how near it is to being passed, and its stars."""
    room = titled_card(canvas, box, _("Your skills"))
    for step, row in zip(steps, room.rows(max(3, int(room.h // 52)), 4), strict=False):
        name, meter, stars = row.columns((10, 6, 4), 14)
        canvas.text(step.name, name.centred(h=48), 22, align="left", heavy=False)
        bar(canvas, meter.centred(h=22), step.progress, GREEN if step.passed else SUN)
        for number, place in enumerate(stars.centred(h=36).columns(3, 2)):
            emoji.draw(canvas, "duel/star", place, faint=number >= step.stars)


def paint_tables(canvas: Canvas, box: Box, recalls: Mapping[str, Recall]) -> None:
    """The times tables: a fact that was last right shows its answer, and a missed one a "?"."""
    canvas.sticker(box)
    side = box.inset(22, 16).left(200)
    canvas.text(_("Your times tables"), side.top(64), 23, align="left", top=True)
    meanings = {"56": _("You got it right"), "?": _("Keep practising"), "": _("Not met yet")}
    for (text, meaning), line in zip(meanings.items(), side.bottom(140).rows(3), strict=True):
        _paint_fact(canvas, line.left(36).centred(h=26), text)
        canvas.note(meaning, line.trim(left=42), 18, align="left")
    head, *rows = box.trim(8, 12, 224, 16).rows(len(TABLES) + 1, 2)
    for factor, cell in zip(("×", *TIMES), head.columns(len(TIMES) + 1, 2), strict=True):
        canvas.text(str(factor), cell, 18, MUTED)
    for table, row in zip(TABLES, rows, strict=True):
        first, *cells = row.columns(len(TIMES) + 1, 2)
        canvas.text(str(table), first, 18, MUTED)
        for factor, cell in zip(TIMES, cells, strict=True):
            recall = recalls.get(Operation(table, "*", factor).key)
            _paint_fact(
                canvas, cell, (str(table * factor) if recall.right else "?") if recall else ""
            )


def _paint_fact(canvas: Canvas, cell: Box, text: str) -> None:
    def paint(on: Canvas, box: Box) -> None:
        on.patch(box, {"": STONE, "?": SUN}.get(text, GREEN), 6)
        on.text(text, box.inset(-4, 0), 18)

    canvas.place(canvas.sprite(("fact", text), (round(cell.w), round(cell.h)), paint), cell.centre)
