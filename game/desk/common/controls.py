"""Buttons of the kinds that a form needs."""

from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED, WHITE, Colour
from game.ui.widgets import Action, Button


def label_above(canvas: Canvas, text: str, box: Box) -> None:
    """Where a field has its own label."""
    canvas.text(text, box.top(28).move(0, -32), 20, MUTED, align="left", heavy=False, may_cut=True)


def _icon(canvas: Canvas, name: str, box: Box) -> None:
    if name in ("square", "circle"):  # the font's own are filled in, which looks ticked
        radius = 4 if name == "square" else box.w
        canvas.sticker(box.inset(box.w / 10), radius=radius, shadow=0, outline=2)
    else:
        canvas.icon(name, box.centre, box.w)


def line(
    name: str,
    text: str,
    box: Box,
    action: Action,
    *,
    icon: str = "",
    portrait: int | None = None,
    note: str = "",
    mark: str = "",
    colour: Colour = WHITE,
    may_cut: bool = False,
) -> Button:
    """A button that reads from the left: a picture, a text with a note under it, and a mark."""

    def face(canvas: Canvas, box: Box) -> None:
        room = box.inset(16, 3)
        if portrait is not None:
            pictures.portrait(canvas, portrait, room.left(44).move(-4, 0))
            room = room.trim(left=50)
        elif icon:
            _icon(canvas, icon, room.left(28).centred(h=28))
            room = room.trim(left=40)
        if mark:
            _icon(canvas, mark, room.right(24).centred(h=24))
            room = room.trim(right=30)
        if note:
            room = room.centred(h=52)
            under = room.bottom(24)
            canvas.text(note, under, 18, MUTED, align="left", heavy=False, may_cut=may_cut)
            room = room.top(28)
        canvas.text(text, room, 22, align="left", may_cut=may_cut)

    return Button(name, "", box, action, colour=colour, face=face)


def tile(
    name: str,
    title: str,
    value: str,
    why: str,
    box: Box,
    action: Action,
    *,
    icon: str = "",
    mark: str = "caret-right",
    colour: Colour = WHITE,
) -> Button:
    """A choice: its name, how it stands, and a line on what it is for. Give it 88 units."""

    def face(canvas: Canvas, box: Box) -> None:
        room = box.inset(20, 6)
        if icon:
            _icon(canvas, icon, room.left(34).centred(h=34))
            room = room.trim(left=50)
        lines = 1 + int(1.1 * canvas.measure(why, 19, heavy=False) / room.w)
        room = room.centred(h=min(room.h, 34 + 25 * lines))
        head = room.top(32)
        if mark:
            _icon(canvas, mark, head.right(24).centred(h=24))
            head = head.trim(right=32)
        canvas.text(title, head, 24, align="left")
        rest = head.trim(left=canvas.measure(title, 24) + 20)
        canvas.text(value, rest, 22, align="right", heavy=False, may_cut=True)
        canvas.note(why, room.trim(top=32), 19, align="left")

    return Button(name, "", box, action, colour=colour, face=face)


def switch_tile(name: str, title: str, why: str, box: Box, on: bool, flip: Action) -> Button:
    icon, colour = ("check-square", CREAM) if on else ("square", WHITE)
    return tile(name, title, "", why, box, flip, icon=icon, mark="", colour=colour)


def switch(name: str, text: str, box: Box, on: bool, flip: Action) -> Button:
    icon, colour = ("check-square", CREAM) if on else ("square", WHITE)
    return line(name, text, box, flip, icon=icon, colour=colour)


def dropdown(name: str, text: str, box: Box, action: Action) -> Button:
    return line(name, text, box, action, mark="caret-down", may_cut=True)
