"""Signing in with no typing: a child picks their class, then their name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from game.engine.input import Input
from game.i18n import _
from game.school.model import Player
from game.school.rules.names import public_name, short_name
from game.shell.arcade import Arcade
from game.shell.entry.is_this_you import IsThisYou
from game.shell.entry.signing_in import OnSignedIn
from game.shell.labels import joined
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, Pager, heading
from game.ui.screen import Screen
from game.ui.theme import MUTED, PARTY, STONE, WHITE
from game.ui.widgets import Button, Widget

T = TypeVar("T")


def find_your_name(arcade: Arcade, on_signed_in: OnSignedIn) -> Screen:
    """The first screen after Play."""
    called = arcade.room.called_class()
    if called is None and arcade.school.players.has_pupils():
        return PickClass(arcade, on_signed_in)
    return PickName(arcade, on_signed_in, called)


class Picker(Page, Generic[T]):
    """A paged grid of buttons. The fewer the items, the larger the buttons.

    It reads its items again whenever the school changes, as when a linked PC sends a latecomer.
    """

    shapes: Sequence[tuple[int, int]]  # columns and rows, from the roomiest

    def __init__(self, arcade: Arcade, on_signed_in: OnSignedIn, title: str) -> None:
        super().__init__()
        self.arcade = arcade
        self.on_signed_in = on_signed_in
        self.title = title
        self.shape = self.shapes[0]
        self.pager: Pager[T] = Pager((), 1)
        self._changes = arcade.school.changes
        self._called = arcade.room.called_class()

    def read(self) -> Sequence[T]:
        raise NotImplementedError

    def button(self, item: T, box: Box) -> Button:
        raise NotImplementedError

    def shown(self) -> None:
        self._changes, items = self.arcade.school.changes, self.read()
        self.shape = next((s for s in self.shapes if s[0] * s[1] >= len(items)), self.shapes[-1])
        self.pager.items, self.pager.per_page = items, self.shape[0] * self.shape[1]
        self.focus, self.stale = self.focus or next(self.widgets()).name, True

    def step(self) -> None:
        if self.arcade.room.called_class() != self._called:
            beneath = (scene for scene in self.app.planned if not isinstance(scene, Picker))
            self.app.show(*beneath, find_your_name(self.arcade, self.on_signed_in))
        elif self.arcade.school.changes != self._changes:
            self.shown()

    def widgets(self) -> Iterator[Widget]:
        room = self.body.centred(h=min(self.body.h, 220 * self.shape[1]))
        for item, box in zip(self.pager.visible, room.grid(*self.shape, 16), strict=False):
            yield self.button(item, box)
        yield from self.pager.buttons(self.area.top(60).right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=560), self.title)
        self.pager.paint(canvas, self.area.top(60).right(240))

    def react(self, event: Input) -> bool:
        return self.pager.react(event)


class PickClass(Picker[str | None]):
    """Lists the classes. The item None stands for the guests."""

    shapes = ((3, 2), (4, 3), (5, 4), (6, 6))

    def __init__(self, arcade: Arcade, on_signed_in: OnSignedIn) -> None:
        super().__init__(arcade, on_signed_in, _("Which is your class?"))

    def read(self) -> Sequence[str | None]:
        players = self.arcade.school.players
        has_guests = self.arcade.event.guests and players.returning_guests()
        return [*players.classes(), *([None] if has_guests else [])]

    def button(self, item: str | None, box: Box) -> Button:
        def pick() -> None:
            self.app.push(PickName(self.arcade, self.on_signed_in, item))

        size = min(72, box.h * 0.45)
        if item is None:
            return Button("guests", _("Guests"), box, pick, size=size * 0.6, icon="paw-print")
        colour = PARTY[self.pager.items.index(item) % len(PARTY)]
        label = item or _("No class")
        return Button(f"class:{item}", label, box, pick, colour=colour, size=size, may_cut=True)


class PickName(Picker[Player]):
    """Lists the pupils of one class or, given None, the guests who have no password."""

    shapes = ((3, 3), (3, 5), (4, 6), (4, 8), (5, 8))

    def __init__(self, arcade: Arcade, on_signed_in: OnSignedIn, school_class: str | None) -> None:
        title = joined(school_class or "", _("Find your name"))
        super().__init__(
            arcade, on_signed_in, _("Tap your picture") if school_class is None else title
        )
        self.school_class = school_class
        self.played: set[str] = set()
        self.labels: dict[str, str] = {}

    def read(self) -> Sequence[Player]:
        school, event, players = self.arcade.school, self.arcade.event, self.arcade.school.players
        if self.school_class is None:
            found = players.returning_guests()
        else:
            found = players.in_class(self.school_class)
        # Children look for their own name here, even where the rankings show aliases.
        short = {p.id: short_name(p) if p.kind == "pupil" else public_name(p, event) for p in found}
        shared = Counter(short.values())
        self.labels = {p.id: short[p.id] if shared[short[p.id]] == 1 else p.name for p in found}
        if self.school_class is not None:
            job = partial(school.rounds.who_played, event.id)
            self.in_background(job, partial(setattr, self, "played"))
        return found

    def button(self, item: Player, box: Box) -> Button:
        played = item.id in self.played

        def face(canvas: Canvas, box: Box) -> None:
            side = min(box.h - 10, 120 if self.shape == self.shapes[0] else 72)
            pictures.portrait(canvas, item.face, box.trim(left=8).left(side).centred(h=side))
            room = box.trim(4, 4, side + 18, 40 if played else 8)
            canvas.text(self.labels[item.id], room, 24, align="left", may_cut=True)
            if played:
                canvas.icon("check-circle", box.right(44).centre, 28)

        def ask() -> None:
            self.app.push(IsThisYou(self.arcade, item, self.on_signed_in))

        colour = STONE if played else WHITE
        return Button(f"pupil:{item.id}", "", box, ask, colour=colour, face=face)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.school_class is None:
            return
        key = self.area.top(60).trim(right=260 if self.pager.pages > 1 else 0).right(260)
        canvas.icon("check-circle", key.left(28).centre, 28, MUTED)
        canvas.note(_("Has already played"), key.trim(left=36), align="left")
