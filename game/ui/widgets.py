"""Buttons and text fields, and how the focus moves between them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial

import pygame

from game.engine.input import Key, Pointer, Text, Wheel
from game.engine.window import Display
from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.field_view import FieldView
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, FOCUS, INK, MUTED, RED, STONE, SUN, WHITE, Colour, mix

Action = Callable[[], object]
DEPTH = 5  # of a button's shadow
_ROWS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


@dataclass(unsafe_hash=True)
class Button:
    """Calls `action` when it is clicked or tapped, or on Enter or Space while it has the focus."""

    name: str
    label: str
    box: Box
    action: Action = field(compare=False)  # buttons that look the same are equal
    _: KW_ONLY
    icon: str = ""
    colour: Colour = WHITE
    size: float = 26
    chosen: bool = False  # one of several choices, and the one in force
    badge: str = ""  # a small icon in the corner
    struck: bool = False  # its icon is crossed out: the thing is switched off
    round: bool = False
    enabled: bool = True
    focusable: bool = True  # on-screen keys are not: the keyboard has its own
    flat: bool = False  # only its face shows, until it is pointed at
    may_cut: bool = False  # the label is a user's text
    face: Callable[[Canvas, Box], object] | None = None  # draws in place of a label

    def draw(self, canvas: Canvas, *, focused: bool, hovered: bool, pressed: bool) -> None:
        if self.face:  # which may show anything, so it is painted afresh
            _paint_button(canvas, self, focused, hovered, pressed)
        else:
            canvas.part(_paint_button, self, focused, hovered, pressed)


def _paint_button(
    canvas: Canvas, button: Button, focused: bool, hovered: bool, pressed: bool
) -> None:
    radius = button.box.h / 2 if button.round else min(18, button.box.h / 3.5)
    if focused:
        ring = button.box.inset(-7).trim(bottom=-DEPTH)
        canvas.sticker(ring, None, radius=radius + 7, shadow=0, outline=4, ink=FOCUS)
    sunk = DEPTH if pressed or not button.enabled else 0
    box = button.box.move(0, sunk)
    fill = CREAM if button.chosen and button.colour == WHITE else button.colour
    if hovered:
        fill = mix(fill, SUN if fill == WHITE else WHITE, 0.18)
    ink = INK if button.enabled else MUTED
    fill = fill if button.enabled else STONE
    if hovered or pressed or not button.flat:
        canvas.part(Canvas.sticker, box, fill, radius=radius, shadow=DEPTH - sunk, ink=ink)
    if button.face:
        button.face(canvas, box)
    else:
        _paint_label(canvas, box, button.label, button.icon, button.size, ink, button.may_cut)
    if button.struck:
        canvas.place(canvas.sprite("stroke", (42, 8), _stroke, angle=-45), box.centre)
    if button.chosen:
        canvas.badge("check-circle", (box.x2 - 6, box.y + 6), 28)
    elif button.badge:
        canvas.icon(button.badge, (box.x2 - 15, box.y + 14), 16)


def _paint_label(
    canvas: Canvas, box: Box, label: str, icon: str, size: float, ink: Colour, may_cut: bool
) -> None:
    room = box.inset(min(14, box.w / 10), 4)
    icon_size = min(size * 1.2, box.h * 0.56)
    if icon and label:
        room = room.centred(min(room.w, canvas.measure(label, size) + icon_size + 16))
        canvas.icon(icon, room.left(icon_size).centre, icon_size, ink)
        room = room.trim(left=icon_size + 10)
    elif icon:
        canvas.icon(icon, box.centre, icon_size, ink)
    # One line reads better than two, so shrink a little before wrapping.
    if canvas.measure(label, size * 0.8) < room.w:
        room = room.centred(h=min(room.h, size * 1.3))
    canvas.text(label, room, size, ink, may_cut=may_cut)


def _stroke(canvas: Canvas, box: Box) -> None:
    canvas.sticker(box, INK, radius=4, shadow=0, outline=2, ink=WHITE)


@dataclass
class Field:
    """A box to type in. It is made afresh for each frame, so its state is kept in `typed`."""

    name: str
    label: str  # written above the box, so leave 32 units free there
    box: Box
    typed: TextBuffer
    action: Action | None = None  # what Enter does; with none it moves on
    enabled: bool = True
    focusable: bool = True

    @property
    def keyboard_switch(self) -> Box:
        """The corner that calls up the on-screen keyboard for someone with only a mouse."""
        return self.box.right(56).top(min(self.box.h, 66))

    def edit(self, event: Key | Text | Wheel, scale: float, clipboard: Display) -> bool:
        """Apply a key or the wheel. Returns False for a key that leaves the field, such as Tab."""
        if isinstance(event, Wheel):
            rows, selecting = 3 * event.down, False
        elif isinstance(event, Key) and event.code in _ROWS:
            rows, selecting = _ROWS[event.code], event.shift
        else:
            return self.typed.edit(event, clipboard)
        place = FieldView(self.typed, self.box, scale).place_by_rows(rows)
        if place is not None:
            self.typed.move_to(place, selecting=selecting)
        return place is not None

    def press(self, event: Pointer, scale: float, focused: bool) -> bool:
        """Set the caret, or on a double click select a word. True if a drag may follow."""
        if self.keyboard_switch.contains(event.pos):
            return False
        if not (focused or self.typed.lines):
            self.typed.move_to(0)  # it was showing its beginning
        self.typed.move_to(FieldView(self.typed, self.box, scale).place_at(event.pos))
        if event.again:
            self.typed.select_word(self.typed.caret)
        return not event.again

    def drag(self, event: Pointer, scale: float) -> None:
        place = FieldView(self.typed, self.box, scale).place_at(event.pos)
        self.typed.move_to(place, selecting=True)

    def draw(self, canvas: Canvas, *, focused: bool, hovered: bool, pressed: bool) -> None:
        above = self.box.top(28).move(0, -32)
        if self.typed.overflowed and focused:
            limit = _("Up to {n} characters", n=self.typed.limit)
            canvas.text(limit, above, 20, RED, align="left", heavy=False)
        else:
            canvas.note(self.label, above, 20, align="left")
        line, ink = (4, FOCUS) if focused else (3, INK)
        canvas.sticker(self.box, radius=14, shadow=0, outline=line, ink=ink)
        canvas.icon("keyboard", self.keyboard_switch.centre, 28, INK if hovered else MUTED)
        FieldView(self.typed, self.box, canvas.scale).draw(canvas, focused=focused)


Widget = Button | Field


def choices(
    name: str,
    box: Box,
    labels: Mapping[str, str],
    chosen: Collection[str],
    pick: Callable[[str], object],
    size: float = 24,
) -> Iterator[Button]:
    """A row of buttons called "name:value", with a tick on those that are chosen."""
    for (value, label), place in zip(labels.items(), box.columns(len(labels), 14), strict=True):
        action = partial(pick, value)
        yield Button(f"{name}:{value}", label, place, action, size=size, chosen=value in chosen)


def stepper(
    name: str, box: Box, labels: Mapping[str, str], chosen: str, pick: Callable[[str], object]
) -> Iterator[Button]:
    """One value of many, between "name:less" and "name:more". It goes round at the ends."""
    values = list(labels)
    at = values.index(chosen) if chosen in values else 0
    less, more = (partial(pick, values[(at + step) % len(values)]) for step in (-1, 1))
    middle = box.inset(74, 0)
    many = len(values) > 1
    yield Button(f"{name}:less", "", box.left(62), less, icon="caret-left", enabled=many)
    yield Button(name, labels[values[at]], middle, more, size=24, colour=CREAM, focusable=False)
    yield Button(f"{name}:more", "", box.right(62), more, icon="caret-right", enabled=many)


def next_in_order(names: Sequence[str], current: str, step: int) -> str:
    if current not in names:
        return names[0] if names else ""
    return names[(names.index(current) + step) % len(names)]


def next_towards(widgets: Sequence[Widget], current: Widget, direction: tuple[int, int]) -> str:
    """The nearest widget that way, preferring one in line. At the edge the focus stays put."""
    here, (dx, dy) = current.box, direction
    reachable = []
    for widget in widgets:
        there = widget.box
        gap_x = max(there.x - here.x2, here.x - there.x2)
        gap_y = max(there.y - here.y2, here.y - there.y2)
        off_x, off_y = (b - a for a, b in zip(here.centre, there.centre, strict=True))
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if off_x * dx + off_y * dy > 0 and ahead > -1:
            # Sideways, stay in the row if it goes on. Up and down, skip no row.
            cost = ahead + max(0.0, aside) * (20 if dx else 0.1)
            reachable.append((cost, abs(off_y if dx else off_x), widget.name))
    return min(reachable)[2] if reachable else current.name
