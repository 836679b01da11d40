"""Pieces that many screens share."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

import pygame

from game.engine.input import Input, Key, Wheel
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.screen import Screen
from game.ui.theme import PAPER, Colour
from game.ui.widgets import Button

T = TypeVar("T")


def heading(canvas: Canvas, box: Box, title: str, subtitle: str = "") -> None:
    """A title beside the button in the top left corner of `box`."""
    room = box.top(62).trim(left=78)
    if subtitle:
        canvas.text(title, room.top(36), 28, align="left", may_cut=True)
        canvas.note(subtitle, room.bottom(26), 20, align="left")
    else:
        canvas.text(title, room.centred(h=46), 36, align="left", may_cut=True)


def pill(canvas: Canvas, text: str, centre: tuple[float, float], fill: Colour) -> None:
    box = around(centre, canvas.measure(text, 21) + 44, 44)
    canvas.sticker(box, fill, radius=22, shadow=0)
    canvas.text(text, box.inset(12, 8), 21)


def titled_card(canvas: Canvas, box: Box, title: str) -> Box:
    """Draws a white card with a title, and returns the room left inside it."""
    canvas.sticker(box)
    canvas.text(title, box.inset(24, 16).top(32), 23, align="left")
    return box.inset(24, 20).trim(top=38)


def meter(canvas: Canvas, box: Box, icon: str, value: str) -> None:
    """A card with an icon and one large figure, such as a clock."""
    canvas.sticker(box)
    canvas.icon(icon, box.left(92).centre, box.h * 0.5)
    canvas.text(
        value, box.trim(left=80, right=24).centred(h=56), min(48, box.h * 0.6), align="right"
    )


def bar(canvas: Canvas, box: Box, share: float, fill: Colour, track: Colour = PAPER) -> None:
    canvas.sticker(box, track, radius=box.h, shadow=0)
    if share > 0:
        canvas.bar_fill(box.left(box.h + (box.w - box.h) * min(share, 1)), fill)


class Page(Screen):
    """A whole screen with a way back in its corner, a title, and a body below them."""

    @property
    def body(self) -> Box:
        return self.area.trim(top=88)

    def back_button(self) -> Button:
        return Button("back", "", self.area.top(60).left(60), self.back, icon="caret-left")


class Pager(Generic[T]):
    """Shows a long list a page at a time."""

    def __init__(self, items: Sequence[T], per_page: int) -> None:
        self.items = items
        self.per_page = per_page
        self.page = 0

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.items) // self.per_page))

    @property
    def visible(self) -> Sequence[T]:
        start = min(self.page, self.pages - 1) * self.per_page
        return self.items[start : start + self.per_page]

    def turn(self, step: int) -> None:
        self.page = (min(self.page, self.pages - 1) + step) % self.pages

    def react(self, event: Input) -> bool:
        """The wheel, Page Up and Page Down turn pages too."""
        keys: dict[Input, int] = {Key(pygame.K_PAGEUP): -1, Key(pygame.K_PAGEDOWN): 1}
        step = event.down if isinstance(event, Wheel) else keys.get(event, 0)
        self.turn(step)
        return bool(step)

    def buttons(self, box: Box) -> Iterator[Button]:
        """Called "previous" and "next", at the ends of `box`. One page needs none."""
        if self.pages > 1:
            yield Button("previous", "", box.left(64), lambda: self.turn(-1), icon="caret-left")
            yield Button("next", "", box.right(64), lambda: self.turn(1), icon="caret-right")

    def paint(self, canvas: Canvas, box: Box) -> None:
        if self.pages > 1:
            number = min(self.page + 1, self.pages)
            canvas.note(f"{number} / {self.pages}", box.inset(68, 0).centred(h=30))


def paint_count(canvas: Canvas, box: Box, count: int, colour: Colour) -> None:
    disc = box.centred(box.h)
    canvas.sticker(disc, colour, radius=disc.h, shadow=10, outline=5)
    canvas.text(str(count), disc, disc.h * 0.62)
