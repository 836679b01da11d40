"""What a desk page can hold: buttons, tiles, fields and texts. `layouts` gives each its box."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from game.engine.input import Key, Text, Wheel
from game.engine.scene import Stage
from game.engine.window import Display
from game.ui import emoji, pictures, typeface
from game.ui.canvas import Align, Canvas
from game.ui.layout import Box
from game.ui.parts import Pager
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, INK, MUTED, RED, SUN, WHITE, Colour
from game.ui.widgets import Action, Button, Field, Widget

Paint = Callable[[Canvas, Box], object]
BUTTON_HEIGHT = 62
LABEL_HEIGHT = 28  # of the label above a field


@dataclass
class Placement:
    """Collects a screen's widgets and paintings as its items are placed."""

    app: Stage
    scale: float
    pager: Pager[Any]
    pager_box: Box | None = None  # where the page buttons go
    widgets: list[Widget] = field(default_factory=list)
    paintings: list[tuple[Paint, Box]] = field(default_factory=list)

    def measure(self, text: str, size: float) -> float:
        return typeface.width(text, typeface.BLACK, size, self.scale)


class Item:
    """Anything on a desk page. Items are made afresh for each frame, so they keep no state."""

    height: float = 0  # with 0, it shares the height that the others leave
    stretches = True  # in a Bar, it shares the width that the others leave

    def bar_width(self, out: Placement) -> float:
        """The width that it asks for in a Bar."""
        return 0

    def place(self, box: Box, out: Placement) -> None:
        """Add its widgets and paintings to `out`."""
        out.paintings.append((self.paint, box))

    def paint(self, canvas: Canvas, box: Box) -> None:
        """Draw it. A plain Item is empty space."""


Items = Iterable[Item | None]  # None is left out, so `item if shown else None` works


@dataclass
class Picture(Item):
    """Whatever `draw` paints by hand, such as a chart."""

    draw: Paint
    height: float = 0
    width: float = 0  # in a Bar

    def __post_init__(self) -> None:
        self.stretches = not self.width

    def bar_width(self, out: Placement) -> float:
        return self.width

    def paint(self, canvas: Canvas, box: Box) -> None:
        self.draw(canvas, box)


@dataclass
class Label(Item):
    """A text. By default it is grey, as a hint is."""

    text: str
    size: float = 22
    colour: Colour = MUTED
    _: KW_ONLY
    icon: str = ""
    heavy: bool = False
    align: Align = "left"
    top: bool = False
    may_cut: bool = False  # it holds a user's text, so it may end in "…"
    height: float = 0

    def bar_width(self, out: Placement) -> float:
        return min(300, out.measure(self.text, self.size))

    def paint(self, canvas: Canvas, box: Box) -> None:
        if self.icon:
            canvas.icon(self.icon, box.left(28).centre, 26, self.colour)
            box = box.trim(left=36)
        canvas.text(
            self.text,
            box,
            self.size,
            self.colour,
            align=self.align,
            heavy=self.heavy,
            top=self.top,
            may_cut=self.may_cut,
        )


def headline(text: str, size: float = 23, *, align: Align = "left", may_cut: bool = False) -> Label:
    """One line in heavy type."""
    return Label(text, size, INK, heavy=True, align=align, may_cut=may_cut, height=1.3 * size)


def advice(text: str, *, may_cut: bool = False) -> Label:
    """A hint that matters enough to be in black."""
    return Label(text, colour=INK, may_cut=may_cut)


def mistake(text: str, *, may_cut: bool = False) -> Label:
    """A hint in red."""
    return Label(text, colour=RED, may_cut=may_cut)


@dataclass
class PushButton(Item):
    """A button as wide as its label. The other fields are those of `Button`."""

    name: str
    label: str
    action: Action
    _: KW_ONLY
    icon: str = ""
    colour: Colour | None = None  # by default yellow for the main action, and otherwise white
    chosen: bool = False
    enabled: bool = True
    badge: str = ""
    may_cut: bool = False
    face: Paint | None = None
    size: float = 23
    height: float = BUTTON_HEIGHT
    least_width: float = 150
    stretches = False

    def bar_width(self, out: Placement) -> float:
        if not self.label:
            return self.height
        width = out.measure(self.label, self.size) + (90 if self.icon else 50)
        return max(self.least_width, width)

    def place(self, box: Box, out: Placement) -> None:
        button = Button(
            self.name,
            self.label,
            box,
            self.action,
            icon=self.icon,
            colour=self.colour or WHITE,
            size=self.size,
            chosen=self.chosen,
            badge=self.badge,
            enabled=self.enabled,
            may_cut=self.may_cut,
            face=self.face,
        )
        out.widgets.append(button)


@dataclass
class _WatchedField(Field):
    changed: Callable[[str], object] | None = None

    def edit(self, event: Key | Text | Wheel, scale: float, clipboard: Display) -> bool:
        before = self.typed.text
        used = super().edit(event, scale, clipboard)
        if self.changed and self.typed.text != before:
            self.changed(self.typed.text)
        return used


@dataclass
class TextField(Item):
    """A field under its label. `enter` is called for Enter, and `changed` after each edit."""

    name: str
    label: str
    typed: TextBuffer
    enter: Action | None = None
    changed: Callable[[str], object] | None = None
    height: float = LABEL_HEIGHT + BUTTON_HEIGHT

    def place(self, box: Box, out: Placement) -> None:
        box = box.trim(top=LABEL_HEIGHT)
        out.widgets.append(
            _WatchedField(self.name, self.label, box, self.typed, self.enter, changed=self.changed)
        )


@dataclass(kw_only=True)
class _Captioned(Item):
    """Reads from the left: a picture, a title over a note, then a value and a mark.

    The taller its box, the larger its type.
    """

    icon: str = ""  # an icon's name, or an emoji's, such as "hall/trophy"
    portrait: int | None = None
    value: str = ""
    mark: str = ""  # an icon at the right
    colour: Colour = WHITE
    may_cut: bool = False
    height: float = 0

    def paint_text(self, canvas: Canvas, box: Box, title: str, note: str, ink: Colour) -> None:
        big, small = (22, 18) if box.h < 90 else (24, 19) if box.h < 128 else (28, 22)
        room = self._paint_picture(canvas, box.inset(14 if box.h < 90 else 20, 6), big + 8)
        above, size = (big + 6, small) if title else (0, big - 2)
        if note:
            most = round(room.h - above)
            fitted = typeface.fit(note, typeface.BOLD, size, round(room.w), most, canvas.scale)
            room = room.centred(h=min(box.h - 4, above + (size + 6) * len(fitted.lines)))
            head = room.top(above)
        else:  # the title may wrap, but two lines at full size would touch the edges
            fits = canvas.measure(title, 18) <= room.w - 32 * bool(self.mark)
            head = room.centred(h=above if fits else max(44, box.h - 28))
        if self.mark:
            _paint_icon(canvas, self.mark, head.right(24).centred(h=24))
            head = head.trim(right=32)
        canvas.text(title, head, big, align="left", may_cut=self.may_cut)
        rest, under = head.trim(left=canvas.measure(title, big) + 20), room.trim(top=above)
        canvas.text(self.value, rest, 22, align="right", heavy=False, may_cut=True)
        canvas.text(note, under, size, ink, align="left", heavy=False, may_cut=self.may_cut)

    def _paint_picture(self, canvas: Canvas, room: Box, side: float) -> Box:
        """Returns the room that is left."""
        if self.portrait is not None:
            pictures.portrait(canvas, self.portrait, room.left(44).move(-4, 0))
        elif "/" in self.icon:
            emoji.draw(canvas, self.icon, room.left(38))
        elif self.icon:
            _paint_icon(canvas, self.icon, room.left(side).centred(h=side))
        else:
            return room
        return room.trim(left=side + 16)


def _paint_icon(canvas: Canvas, name: str, box: Box) -> None:
    if name in ("square", "circle"):  # the font's own are filled in, which looks ticked
        radius = 4 if name == "square" else box.w
        canvas.sticker(box.inset(box.w / 10), radius=radius, shadow=0, outline=2)
    else:
        canvas.icon(name, box.centre, box.w)


@dataclass
class Tile(_Captioned):
    """A button of a form, with a note on what it is for."""

    name: str
    title: str
    note: str
    action: Action
    _: KW_ONLY
    mark: str = "caret-right"
    chosen: bool = False
    stretches = False

    def bar_width(self, out: Placement) -> float:
        return min(420, max(280, out.measure(self.title, 22) + 80))

    def place(self, box: Box, out: Placement) -> None:
        colour = CREAM if self.chosen else self.colour
        out.widgets.append(Button(self.name, "", box, self.action, colour=colour, face=self.paint))

    def paint(self, canvas: Canvas, box: Box) -> None:
        ink = INK if self.colour == SUN else MUTED  # grey is too faint on yellow
        self.paint_text(canvas, box, self.title, self.note, ink)


@dataclass(kw_only=True)
class ListRow(Tile):
    """A button of a list. Its texts are users' own, so they may be cut."""

    mark: str = ""
    may_cut: bool = True


@dataclass(kw_only=True)
class Checkbox(Tile):
    """A tile that is ticked if `chosen`. Of a `radio` group, only one is."""

    mark: str = ""
    radio: bool = False

    def __post_init__(self) -> None:
        shape = "circle" if self.radio else "square"
        self.icon = f"check-{shape}" if self.chosen else shape


@dataclass
class Notice(_Captioned):
    """A box of text that cannot be pressed, but may have `buttons` at its right."""

    title: str
    note: str = ""
    _: KW_ONLY
    ink: Colour = INK  # of the note
    buttons: Iterable[PushButton] = ()

    def place(self, box: Box, out: Placement) -> None:
        out.paintings.append((self.paint, box))
        buttons = list(self.buttons)
        widths = [button.bar_width(out) for button in buttons]
        width = sum(widths) + 12 * len(widths)
        row = box.right(width).trim(right=12).centred(h=min(58, box.h - 24)).move(0, -2)
        for button, place in zip(buttons, row.columns(widths, 12), strict=True):
            button.place(place, out)
        out.paintings.append((self._paint_words, box.trim(right=width)))

    def paint(self, canvas: Canvas, box: Box) -> None:
        canvas.sticker(box, self.colour, radius=16, shadow=0)

    def _paint_words(self, canvas: Canvas, box: Box) -> None:
        self.paint_text(canvas, box, self.title, self.note, self.ink)


def caution(text: str, *, may_cut: bool = False) -> Notice:
    """Something to check. It is no mistake, so it is not red."""
    return Notice("", text, icon="warning", colour=CREAM, may_cut=may_cut)


@dataclass
class Placeholder(Item):
    """Fills the room of a list that is still empty: an emoji over a title and a note."""

    picture: str
    title: str
    note: str

    def paint(self, canvas: Canvas, box: Box) -> None:
        room = box.centred(1000, 340)
        emoji.draw(canvas, self.picture, room.top(170))
        canvas.text(self.title, room.trim(top=186).top(66), 44)
        canvas.note(self.note, room.bottom(80), 25)
