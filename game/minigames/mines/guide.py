"""A board of twelve cells, with a hand that points at each move. It needs no reading."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.input import RIGHT, Input, Pointer, Text
from game.i18n import N_, _
from game.minigames.mines.board_view import BoardView
from game.minigames.mines.grid import Cell
from game.minigames.mines.rules.board import Board
from game.minigames.mines.rules.hints import Hint
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.screen import Screen
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Button, Widget

START, MINE, SAFE = (2, 0), (0, 2), (0, 3)
_ONE_MINE = Hint("one", mines=frozenset([MINE]), because=frozenset([(1, 1)]))
_NO_MORE = Hint("one", safe=frozenset([SAFE]), because=frozenset([(1, 2)]))
POINTING_MS = 4000


class Step(NamedTuple):
    target: Cell | str  # a cell, or the name of a button
    hint: Hint | None
    words: str


STEPS = (
    Step(START, None, N_("Tap a cell to open it.")),
    Step("mark", _ONE_MINE, N_("This 1 touches one mine. Choose the flag.")),
    Step(MINE, _ONE_MINE, N_("Put the flag on the mine.")),
    Step("discover", _NO_MORE, N_("This 1 has its mine. Choose the spade.")),
    Step(SAFE, _NO_MORE, N_("So this cell is safe. Open it!")),
    Step("done", None, N_("Board cleared!")),
)


class MinesGuide(Screen):
    """Only the move that the hand points at does anything, and Enter always makes it."""

    idle_timeout_s = 120

    def __init__(self, done: Callable[[], object]) -> None:
        super().__init__("cell")
        self.done = done
        self.board = Board(3, 4, 1, lambda _first: frozenset([MINE]))
        self.at = 0
        self._view: BoardView | None = None
        self.animate(POINTING_MS)

    @property
    def now(self) -> Step:
        return STEPS[self.at]

    @property
    def field(self) -> BoardView:
        room = self.area.trim(top=110, bottom=110, left=300, right=300)
        if self._view is None or self._view.laid_for != (room, self.view.scale):
            self._view = BoardView(self.board, room, self.view.scale, largest=130)
        return self._view

    def widgets(self) -> Iterator[Widget]:
        target = self.now.target
        if isinstance(target, tuple):
            box = self.field.cell_box(target).inset(5).trim(bottom=6)
            yield Button("cell", "", box, self._move, colour=SUN, icon=self._tool, size=56)
        tools = (("discover", _("Discover (D)"), "shovel"), ("mark", _("Mark (M)"), "flag"))
        boxes = self.area.left(256).centred(h=250).rows(2, 90)
        for (name, label, icon), box in zip(tools, boxes, strict=True):
            chosen, colour = icon == self._tool, SUN if name == target else WHITE
            action = self._move if name == target else lambda: None
            yield Button(name, label, box, action, icon=icon, size=23, colour=colour, chosen=chosen)
        corner = self.area.bottom(70).right(280)
        if target == "done":
            yield Button("done", _("Play"), corner, self.done, icon="play", colour=SUN, size=32)
        else:
            yield Button("skip", _("Skip"), corner, self.done, icon="arrow-fat-right")
        yield Button("back", "", self.area.top(60).left(60), self.back, icon="caret-left")

    @property
    def _tool(self) -> str:
        return "flag" if self.now.target in (MINE, "discover") else "shovel"

    def react(self, event: Input) -> bool:
        """Accept the real game's right click, D and M, which skip choosing the tool."""
        on_mine = isinstance(event, Pointer) and self.field.cell_at(event.pos) == MINE
        right_click = isinstance(event, Pointer) and event.button == RIGHT and on_mine
        if right_click or event in (Text("m"), Text("M")):
            wanted: tuple[object, ...] = ("mark", MINE)
        elif event in (Text("d"), Text("D")):
            wanted = (START, "discover", SAFE)
        else:
            return False
        while self.now.target in wanted:
            self._move()
        return True

    def _move(self) -> None:
        target = self.now.target
        if target == MINE:
            self.board.toggle_flag(MINE)
            self.app.sound.play("flag")
        elif isinstance(target, tuple):
            self.board.discover(target)
            self.app.sound.play("cheer" if target == SAFE else "open")
        self.at += 1
        self.focus = self.now.target if isinstance(self.now.target, str) else "cell"
        self.animate(POINTING_MS)

    def paint(self, canvas: Canvas) -> None:
        canvas.text(_(self.now.words), self.area.inset(90, 0).top(70), 40)
        self.field.paint(canvas, self.now.hint, None, {})
        dots = self.area.bottom(70).centred(40 * len(STEPS), 24).columns(len(STEPS), 16)
        for number, dot in enumerate(dots):
            canvas.sticker(dot, SUN if number <= self.at else WHITE, radius=12, shadow=0)
        if self.now.target == "done":
            emoji.draw(canvas, "mines/party-popper", self.area.right(260).centred(h=220))

    def paint_over(self, canvas: Canvas) -> None:
        target = self.now.target
        if target != "done":
            name = target if isinstance(target, str) else "cell"
            box: Box = next(widget.box for widget in self.widgets() if widget.name == name)
            bob = 0 if self.app.reduced_motion else 8 * math.sin(self.age / 160)
            # The hand stops short of the button, which is as yellow as it is.
            if target in (MINE, SAFE):  # from below it would hide a number
                place = around((box.centre[0], box.y - 44 + bob), 76)
                emoji.draw(canvas, "word-game/backhand-index-pointing-down", place)
            else:
                place = around((box.centre[0] + 10, box.y2 + 50 + bob), 84)
                emoji.draw(canvas, "mines/backhand-index-pointing-up", place)
