"""Pictures that arrange numbers: on a line, in columns, on a balance and in lists."""

from fractions import Fraction

from game.decks.explanation import Balance, Between, NumberLists, PlaceValue
from game.decks.notation import written
from game.minigames.duel.diagrams.counting import paint_dot
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import BLUE, CREAM, FOCUS, INK, MUTED, PAPER, STONE, SUN, Colour


def _tile(canvas: Canvas, box: Box, text: str, fill: Colour) -> None:
    canvas.sticker(box, fill, radius=10, shadow=0, outline=2)
    canvas.text(text, box.inset(2, 0), min(34, box.h * 0.66) // 2 * 2)


def paint_between(canvas: Canvas, box: Box, between: Between) -> None:
    low, number, high = between
    road = box.centred(min(box.w - 110, 700), 4).move(0, 8)
    canvas.patch(road, INK)
    for tenth in range(11):
        centre = (road.x + road.w * tenth / 10, road.centre[1])
        canvas.patch(around(centre, 3, 16 if tenth % 5 else 34), INK)
        if tenth % 5 == 0:
            label, size = str(low + (high - low) * tenth // 10), 22 if tenth == 5 else 32
            canvas.text(
                label, around(centre, 110, 40).move(0, 42), size, MUTED if tenth == 5 else INK
            )
    place = (road.x + road.w * (number - low) / (high - low), road.centre[1])
    paint_dot(canvas, around(place, 30), SUN)
    canvas.text(str(number), around(place, 110, 40).move(0, -42), 32, FOCUS)


def paint_place_value(canvas: Canvas, box: Box, figure: PlaceValue, *, told: bool) -> None:
    """The digits in their columns, and under them the places that they move to."""
    digits = str(figure.digits).rstrip("0")
    first = figure.exponent + len(str(figure.digits)) - 1
    places = {first - at: digit for at, digit in enumerate(digits)}
    moved = {power + figure.shift: digit for power, digit in places.items()}
    powers = range(max(0, *places, *moved), min(0, *places, *moved) - 1, -1)
    table = box.centred(min(box.w, 104 * len(powers)), min(box.h, 200))
    for power, column in zip(powers, table.columns(len(powers), 12), strict=True):
        head, before, arrow, after = column.rows((3, 5, 3, 5))
        canvas.text(written(Fraction(10) ** power), head.inset(-4, 0), 20, MUTED)
        _tile(canvas, before, _digit_at(power, places), BLUE if power in places else PAPER)
        _tile(
            canvas, after, _digit_at(power, moved) if told else "", SUN if power in moved else PAPER
        )
        if min(first, first + figure.shift) <= power <= max(first, first + figure.shift):
            way = "arrow-left" if figure.shift > 0 else "arrow-right"
            if power != first:
                canvas.icon(way, arrow.centre, 26, FOCUS)
        if power == 0 and powers[-1] < 0:
            for row in (before, after):
                canvas.patch(around((row.x2 + 6, row.y2 - 6), 9), INK, 5)


def _digit_at(power: int, places: dict[int, str]) -> str:
    """A zero holds each empty place between the digits and the point."""
    return places.get(power, "0" if min(0, *places) <= power <= max(0, *places) else "")


def paint_balance(canvas: Canvas, box: Box, balance: Balance) -> None:
    box = box.centred(min(box.w, 760), min(box.h, 150))
    pans, stand = box.trim(bottom=62), box.bottom(44)
    canvas.sticker(stand.centred(22), STONE, radius=4, shadow=0)
    canvas.sticker(stand.bottom(12).centred(130), STONE, radius=6, shadow=0)
    canvas.sticker(stand.top(12).inset(box.w / 4.4, 0), STONE, radius=6, shadow=0)
    canvas.text("=", pans.centred(44), 40)
    for (xs, number), pan in zip(balance, pans.columns(2, 56), strict=True):
        canvas.sticker(pan.bottom(0).move(0, 14).centred(14, 20), STONE, radius=3, shadow=0)
        canvas.sticker(pan.bottom(10), INK, radius=5, shadow=0)
        side = min(56, (pan.w - 84) / max(1, xs) - 4)
        load = pan.trim(bottom=12).bottom(56).centred((side + 4) * xs + 76)
        *boxes, weight = load.columns([side] * xs + [76], 4)
        for each in boxes:
            _tile(canvas, each, "x", BLUE)
        _tile(canvas, weight, written(number), SUN)


def paint_lists(canvas: Canvas, box: Box, figure: NumberLists) -> None:
    shared, longest = set(figure.lists[0]) & set(figure.lists[1]), max(map(len, figure.lists))
    box = box.centred(min(box.w, 84 * (longest + 1)), min(box.h, 150))
    for of, numbers, row in zip(figure.of, figure.lists, box.rows(2, 14), strict=True):
        head, *cells = row.columns(longest + 1, 6)
        canvas.text(f"{of}:", head, 32)
        for number, cell in zip(numbers, cells, strict=False):
            if number in shared:
                _tile(canvas, cell, str(number), SUN)
            else:
                canvas.patch(cell, CREAM, 10)
                canvas.text(str(number), cell, 28, MUTED)
