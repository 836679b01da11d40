"""Layouts: items that place other items.

A page is a `Frame`, which mostly holds a `Form` or a `Listing`, and a dialog is a `Prompt`.
`Stack`, `Split`, `Bar` and `Section` divide the room of a page that holds more.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic, TypeVar

from game.desk.common.items import (
    BUTTON_HEIGHT,
    LABEL_HEIGHT,
    Item,
    Items,
    Label,
    Placement,
    PushButton,
    headline,
)
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.theme import PAPER, RED, SUN, WHITE, Colour

T = TypeVar("T")
GAP = 20
ROW_GAP = 14
TITLE_HEIGHT = 86


class Stack(Item):
    """Items from top to bottom. Those with no height of their own share what is left."""

    def __init__(self, *items: Item | None, gap: float = GAP, height: float = 0) -> None:
        self.items, self.gap, self.height = [item for item in items if item], gap, height

    def place(self, box: Box, out: Placement) -> None:
        spare = box.h - sum(item.height + self.gap for item in self.items) + self.gap
        share = spare / max(1, sum(not item.height for item in self.items))
        for item in self.items:
            item.place(box.top(item.height or share), out)
            box = box.trim(top=(item.height or share) + self.gap)


def labelled(label: str, item: Item) -> Stack:
    """An item under a label, like a TextField's."""
    above = Label(label, 20, may_cut=True, height=LABEL_HEIGHT - 4)
    return Stack(above, Form([item]), gap=4, height=LABEL_HEIGHT + BUTTON_HEIGHT)


class Split(Item):
    """Items side by side, in equal columns or in these `shares` of the width."""

    def __init__(
        self, *items: Item | None, shares: Sequence[float] = (), height: float = 0
    ) -> None:
        self.items, self.shares = [item for item in items if item], shares
        heights = [item.height for item in self.items]
        self.height = height or (max(heights, default=0) if all(heights) else 0)

    def widths(self, width: float, out: Placement) -> Sequence[float]:
        return self.shares[: len(self.items)] or [1] * len(self.items)

    def place(self, box: Box, out: Placement) -> None:
        widths = self.widths(box.w - 16 * (len(self.items) - 1), out)
        for item, column in zip(self.items, box.columns(widths, 16), strict=True):
            # At the bottom, so that a button lines up with a field under its label.
            item.place(column.bottom(min(column.h, item.height or column.h)), out)


class Bar(Split):
    """A row in which buttons are as wide as their labels, and texts and fields take the rest."""

    def __init__(self, *items: Item | None, height: float = 0) -> None:
        tallest = max([BUTTON_HEIGHT, *(item.height for item in items if item)])
        super().__init__(*items, height=height or tallest)

    def widths(self, width: float, out: Placement) -> Sequence[float]:
        asked = [item.bar_width(out) for item in self.items]
        spare = max(0, width - sum(asked)) / max(1, sum(item.stretches for item in self.items))
        return [own + spare * item.stretches for own, item in zip(asked, self.items, strict=True)]


class Section(Stack):
    """A Stack on a white card. A text among its items is a heading."""

    def __init__(
        self, *items: Item | str | None, colour: Colour = WHITE, height: float = 0
    ) -> None:
        inside = (headline(item) if isinstance(item, str) else item for item in items)
        super().__init__(*inside, gap=12, height=height)
        self.colour = colour

    def place(self, box: Box, out: Placement) -> None:
        out.paintings.append((self.paint, box))
        super().place(box.inset(20, 14).trim(bottom=6), out)

    def paint(self, canvas: Canvas, box: Box) -> None:
        canvas.sticker(box, self.colour)


@dataclass
class Form(Item):
    """A few items, all on view, in equal cells that fill the room but are at most `tallest`."""

    items: Items
    _: KW_ONLY
    columns: int = 1
    tallest: float = 150
    gap: float = GAP
    height: float = 0

    def place(self, box: Box, out: Placement) -> None:
        items = [item for item in self.items if item]
        rows = math.ceil(len(items) / self.columns)
        room = box.top(min(box.h, rows * (self.tallest + self.gap) - self.gap))
        for item, cell in zip(items, room.grid(self.columns, rows, self.gap), strict=False):
            item.place(cell, out)


@dataclass
class Listing(Item, Generic[T]):
    """Any number of `values`, a page at a time. A screen can have one Listing.

    `row` makes the item for a value, and is called only for those on view. While `values` is None
    they are still being read, and nothing shows.
    """

    values: Sequence[T] | None
    row: Callable[[T], Item]
    _: KW_ONLY
    columns: int = 1
    row_height: float = 62  # at the least: rows grow to fill the room
    empty: Item | str = ""
    height: float = 0

    def place(self, box: Box, out: Placement) -> None:
        rows = max(1, int((box.h + ROW_GAP) // (self.row_height + ROW_GAP)))
        out.pager.items, out.pager.per_page = self.values or (), self.columns * rows
        cells = box.grid(self.columns, rows, ROW_GAP)
        for value, cell in zip(out.pager.visible, cells, strict=False):
            self.row(value).place(cell, out)
        if self.values is not None and not self.values:
            empty = self.empty
            (Label(empty, 24, align="centre") if isinstance(empty, str) else empty).place(box, out)


class PageButtons(Item):
    """Where the Listing's page buttons go, if not beside the title."""

    stretches = False

    def bar_width(self, out: Placement) -> float:
        return 240

    def place(self, box: Box, out: Placement) -> None:
        out.pager_box = box


def _as_main(button: PushButton | None) -> PushButton | None:
    return button and replace(button, colour=button.colour or SUN, size=26, least_width=220)


class Frame(Item):
    """A whole page: its title and `tools`, its items in a Stack, and a row at the foot.

    That row holds the `hint`, the other `actions`, and the `main` action at the right.
    """

    def __init__(
        self,
        title: str,
        *items: Item | None,
        subtitle: str = "",
        tools: Items = (),
        hint: Item | str = "",
        actions: Items = (),
        main: PushButton | None = None,
    ) -> None:
        self.title, self.subtitle, self.tools = title, subtitle, tools
        others = [action for action in actions if action]
        if hint:
            foot = Bar(Label(hint) if isinstance(hint, str) else hint, *others, _as_main(main))
        else:
            foot = Bar(*others, Item(), _as_main(main))
        self.body = Stack(*items, foot if hint or others or main else None)

    def place(self, box: Box, out: Placement) -> None:
        self.body.place(
            box.trim(top=TITLE_HEIGHT), out
        )  # first, since it decides how many pages there are
        pages = PageButtons() if out.pager.pages > 1 and not out.pager_box else None
        Bar(_Title(self.title, self.subtitle), *self.tools, pages).place(box.top(60), out)


@dataclass
class _Title(Item):
    title: str
    subtitle: str

    def bar_width(self, out: Placement) -> float:
        return 80 + min(400, out.measure(self.title, 36))  # with the back button

    def paint(self, canvas: Canvas, box: Box) -> None:
        heading(canvas, box, self.title, self.subtitle)


class Prompt(Item):
    """A dialog: a card as tall as its items, which must each have a height, and its buttons.

    A `problem` shows in red above the buttons. Give "" to keep room for one.
    """

    def __init__(
        self,
        title: str,
        *items: Item | None,
        problem: str | None = None,
        actions: Items = (),
        main: PushButton | None = None,
        width: float = 820,
    ) -> None:
        self.width = width
        buttons = [item for item in (*actions, _as_main(main)) if item]
        self.body = Stack(
            headline(title, 38, align="centre", may_cut=True),
            *items,
            None if problem is None else Label(problem, 20, RED, align="centre", height=46),
            Split(*buttons) if len(buttons) == 2 else Bar(*buttons),
            gap=16,
        )

    def place(self, box: Box, out: Placement) -> None:
        height = sum(item.height + self.body.gap for item in self.body.items) - self.body.gap
        room = box.centred(self.width - 80, height)
        out.paintings.append((self.paint, room.inset(-40, -32)))
        self.body.place(room, out)

    def paint(self, canvas: Canvas, box: Box) -> None:
        canvas.sticker(box, PAPER, radius=28, shadow=8)
