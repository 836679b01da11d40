"""Buttons of the kinds that a form needs."""

from game.ui import pictures, typeface
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, INK, MUTED, SUN, WHITE, Colour
from game.ui.widgets import Action, Button


def label_above(canvas: Canvas, text: str, box: Box) -> None:
    """Where a field has its own label."""
    canvas.text(text, box.top(28).move(0, -32), 20, MUTED, align="left", heavy=False, may_cut=True)


def quiet_ink(on: Colour) -> Colour:
    """For secondary text. Grey is too faint on yellow."""
    return INK if on == SUN else MUTED


def caution(canvas: Canvas, box: Box) -> Box:
    """Marks something to check, which is no mistake and so is not red. Returns the text's room."""
    canvas.sticker(box, CREAM, radius=16, shadow=0, outline=2)
    canvas.icon("warning", box.left(56).centre, 30)
    return box.trim(left=54, right=10)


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
            under, ink = room.bottom(24), quiet_ink(colour)
            canvas.text(note, under, 18, ink, align="left", heavy=False, may_cut=may_cut)
            room = room.top(28)
        elif room.h < 72:  # two lines at full size would touch the edges
            room = room.centred(h=28 if canvas.measure(text, 18) <= room.w else min(room.h, 44))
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
        big, small = (28, 22) if room.h >= 116 else (24, 19)
        if icon:
            _icon(canvas, icon, room.left(big + 10).centred(h=big + 10))
            room = room.trim(left=big + 26)
        most = round(room.h - big - 8)
        lines = len(
            typeface.fit(why, typeface.BOLD, small, round(room.w), most, canvas.scale).lines
        )
        room = room.centred(h=min(room.h, big + 10 + (small + 6) * lines))
        head = room.top(big + 8)
        if mark:
            _icon(canvas, mark, head.right(24).centred(h=24))
            head = head.trim(right=32)
        canvas.text(title, head, big, align="left")
        rest = head.trim(left=canvas.measure(title, big) + 20)
        canvas.text(value, rest, 22, align="right", heavy=False, may_cut=True)
        under, ink = room.trim(top=head.h), quiet_ink(colour)
        canvas.text(why, under, small, ink, align="left", heavy=False, top=True)

    return Button(name, "", box, action, colour=colour, face=face)


def switch_tile(name: str, title: str, why: str, box: Box, on: bool, flip: Action) -> Button:
    icon, colour = ("check-square", CREAM) if on else ("square", WHITE)
    return tile(name, title, "", why, box, flip, icon=icon, mark="", colour=colour)


def switch(name: str, text: str, box: Box, on: bool, flip: Action) -> Button:
    icon, colour = ("check-square", CREAM) if on else ("square", WHITE)
    return line(name, text, box, flip, icon=icon, colour=colour)


def dropdown(name: str, text: str, box: Box, action: Action) -> Button:
    return line(name, text, box, action, mark="caret-down", may_cut=True)
