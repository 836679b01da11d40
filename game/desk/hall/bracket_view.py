"""Draws a final: a knock-out's bracket, or the finalists side by side."""

from collections.abc import Callable
from typing import NamedTuple

from game.i18n import _
from game.person import Person
from game.school.prizes.finals_rules import Bracket, Heat
from game.ui import emoji, pictures
from game.ui.avatars import avatar, fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, INK, MUTED, SUN, WHITE

GAP = 56  # between stages, for the lines


class Finalist(NamedTuple):
    person: Person | None  # None until an earlier heat fills the place
    note: str
    won: bool


Describe = Callable[[Heat, str], Finalist]


def paint_bracket(canvas: Canvas, box: Box, bracket: Bracket, describe: Describe) -> None:
    if len(bracket.stages) == 1:
        _paint_line_up(canvas, box, bracket.stages[0][0], describe)
        return
    height = min(190, box.h / len(bracket.stages[0]) - 14)
    earlier: list[Box] = []
    for stage, column in zip(bracket.stages, box.columns(len(bracket.stages), GAP), strict=True):
        cards = [row.centred(h=height) for row in column.rows(len(stage))]
        if len(stage) == 1:  # higher than the middle, to leave room for third place
            cards = [cards[0].move(0, min(0, box.h / 2 - 1.5 * height - 44))]
            canvas.note(_("For first place"), cards[0].top(28).move(0, -32), 20)
        for number, source in enumerate(earlier):
            _paint_line(canvas, source, cards[number // 2])
        for heat, card in zip(stage, cards, strict=True):
            _paint_heat(canvas, card, heat, describe, is_next=heat is bracket.next_heat)
        earlier = cards
    if bracket.third:
        card = earlier[0]._replace(y=box.y2 - height)
        canvas.note(_("For third place"), card.top(28).move(0, -32), 20)
        _paint_heat(
            canvas, card, bracket.third, describe, is_next=bracket.third is bracket.next_heat
        )


def _paint_line(canvas: Canvas, source: Box, target: Box) -> None:
    start, end, middle = source.centre[1], target.centre[1], source.x2 + GAP / 2
    canvas.patch(Box(source.x2, start - 2, GAP / 2 + 2, 4), INK)
    canvas.patch(Box(middle - 2, min(start, end), 4, abs(end - start)), INK)
    canvas.patch(Box(middle - 2, end - 2, GAP / 2 + 2, 4), INK)


def _paint_heat(canvas: Canvas, box: Box, heat: Heat, describe: Describe, *, is_next: bool) -> None:
    canvas.sticker(box, SUN if is_next else WHITE, radius=18, shadow=5)
    for player, row in zip(heat.players, box.inset(7).rows(2, 2), strict=True):
        person, note, won = describe(heat, player)
        if won:
            canvas.patch(row, CREAM, 12)
            canvas.icon("check-circle", row.right(40).centre, 28)
        if person is None:
            canvas.text("?", row, 28, MUTED)
            continue
        side = min(row.h - 4, 76)
        pictures.portrait(canvas, person.portrait, row.trim(left=4).left(side))
        words = row.trim(left=side + 14, right=42).centred(h=min(row.h, 66))
        name = words.trim(bottom=22) if note else words
        canvas.text(person.name, name, min(32, row.h * 0.46), align="left", may_cut=True)
        canvas.text(note, words.bottom(22), 18, align="left", heavy=False, may_cut=True)


def _paint_line_up(canvas: Canvas, box: Box, heat: Heat, describe: Describe) -> None:
    count = len(heat.players)
    columns, rows = min(count, 4), -(-count // 4)
    room = box.centred(min(box.w, 440 * columns), min(box.h, 400 * rows))
    for player, card in zip(heat.players, room.grid(columns, rows, 20), strict=True):
        person, note, won = describe(heat, player)
        canvas.sticker(card, SUN if won else WHITE, radius=24)
        side = min(card.h - 112, card.w - 60)
        inside = card.inset(12, 0).centred(h=side + 88)
        if person:
            avatar(canvas, person, fitted(person, inside.top(side)))
            canvas.text(person.name, inside.trim(top=side + 6).top(44), 34, may_cut=True)
        canvas.text(note, inside.bottom(36), 21, heavy=False, may_cut=True)
        if won:
            emoji.draw(canvas, "hall/trophy", card.inset(10).top(70).right(70))
