"""How a pupil gets in with no account: class, name, "is this you?"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.engine.input import Input
from game.i18n import _
from game.school.model import PORTRAITS, Player
from game.school.names import public_name
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.lobby import enter_lobby
from game.shell.play.match import Match
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.layout import Box
from game.ui.parts import Page, Pager, heading
from game.ui.theme import MUTED, PARTY, STONE, SUN, WHITE
from game.ui.widgets import Button, Widget


class Picker(Page):
    """A grid of buttons that uses the room it has: few items make large buttons."""

    shapes: Sequence[tuple[int, int]]  # columns and rows, from the roomiest

    def __init__(self, arcade: Arcade, title: str, count: int) -> None:
        super().__init__()
        self.arcade = arcade
        self.title = title
        self.shape = next((s for s in self.shapes if s[0] * s[1] >= count), self.shapes[-1])
        self.pager = Pager(range(count), self.shape[0] * self.shape[1])

    def shown(self) -> None:
        self.focus = self.focus or next(self.widgets()).name

    def button(self, number: int, box: Box) -> Button:
        raise NotImplementedError

    def widgets(self) -> Iterator[Widget]:
        room = self.body.centred(h=min(self.body.h, 220 * self.shape[1]))
        for number, box in zip(self.pager.visible, room.grid(*self.shape, 16), strict=False):
            yield self.button(number, box)
        yield from self.pager.buttons(self.area.top(60).right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=560), self.title)
        self.pager.paint(canvas, self.area.top(60).right(240))

    def react(self, event: Input) -> bool:
        return self.pager.react(event)


class PickClass(Picker):
    shapes = ((3, 2), (4, 3), (5, 4), (6, 6))

    def __init__(self, arcade: Arcade) -> None:
        self.classes = arcade.school.players.classes()
        super().__init__(arcade, _("Which is your class?"), len(self.classes))

    def button(self, number: int, box: Box) -> Button:
        name = self.classes[number]
        return Button(
            f"class:{name}",
            name or _("No class"),
            box,
            lambda: self.app.push(PickName(self.arcade, name)),
            colour=PARTY[number % len(PARTY)],
            size=min(72, box.h * 0.45),
            may_cut=True,
        )


class PickName(Picker):
    shapes = ((3, 5), (4, 6), (4, 8), (5, 8))

    def __init__(self, arcade: Arcade, school_class: str) -> None:
        self.pupils = arcade.school.players.in_class(school_class)
        self.played = arcade.school.rounds.who_played(arcade.event.id)
        # Children look for their own name here, even where the rankings show aliases.
        short = [public_name(p, replace(arcade.event, aliases=False)) for p in self.pupils]
        shared = Counter(short)
        self.labels = [
            name if shared[name] == 1 else pupil.name
            for name, pupil in zip(short, self.pupils, strict=True)
        ]
        super().__init__(arcade, joined(school_class, _("Find your name")), len(self.pupils))

    def button(self, number: int, box: Box) -> Button:
        pupil = self.pupils[number]
        played = pupil.id in self.played

        def face(canvas: Canvas, box: Box) -> None:
            side = min(box.h - 10, 72)
            pictures.portrait(canvas, pupil.portrait, box.trim(left=8).left(side).centred(h=side))
            room = box.trim(4, 4, side + 18, 40 if played else 8)
            canvas.text(self.labels[number], room, 24, align="left", may_cut=True)
            if played:
                canvas.icon("check-circle", box.right(44).centre, 28)

        def ask() -> None:
            self.app.push(IsThisYou(self.arcade, pupil))

        colour = STONE if played else WHITE
        return Button(f"pupil:{pupil.id}", "", box, ask, colour=colour, face=face)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        key = self.area.top(60).trim(right=260 if self.pager.pages > 1 else 0).right(260)
        canvas.icon("check-circle", key.left(28).centre, 28, MUTED)
        canvas.note(_("Has already played"), key.trim(left=36), align="left")


class IsThisYou(Dialog):
    def __init__(self, arcade: Arcade, pupil: Player) -> None:
        super().__init__(_("Is this you?"), (640, 530), "yes")
        self.arcade = arcade
        self.pupil = pupil

    def widgets(self) -> Iterator[Widget]:
        left, right = self.button_row.columns(2, 22)
        yield Button("cancel", _("No"), left, self.back)
        yield Button("yes", _("Yes, it's me!"), right, self._begin, colour=SUN)
        # The list says nothing of how anyone looks, so the portrait that we gave may not suit.
        row = self.body.top(190).centred(360, 56)
        for name, box, step in (("left", row.left(56), -1), ("right", row.right(56), 1)):
            turn = partial(self._other_portrait, step)
            yield Button(f"portrait:{name}", "", box, turn, icon=f"caret-{name}")

    def _other_portrait(self, step: int) -> None:
        self.pupil = replace(self.pupil, portrait=(self.pupil.portrait + step) % PORTRAITS)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        pupil, body = self.pupil, self.body
        pictures.portrait(canvas, pupil.portrait, body.top(190))
        canvas.text(pupil.name, body.trim(top=200).top(70), 32, may_cut=True)
        alias = self.arcade.person(pupil).name if self.arcade.event.aliases else ""
        known_as = alias and _("Today you are {alias}", alias=alias)
        line = joined(pupil.school_class, known_as)
        canvas.text(line, body.bottom(40), 24, MUTED, heavy=False, may_cut=True)

    def _begin(self) -> None:
        arcade = self.arcade
        change = arcade.school.players.change
        self.app.worker.submit(lambda: change(self.pupil.id, portrait=self.pupil.portrait))
        turn = enter_lobby(arcade, self.pupil)
        pairs = [(game, mode) for game in arcade.open_games() for mode in arcade.open_modes(game)]
        if len(pairs) == 1:  # nothing to choose, and a queue is waiting
            Match(arcade, turn, *pairs[0]).begin()
