"""A round of minesweeper, by mouse, touch or keyboard."""

from collections.abc import Iterator
from functools import partial

from game.engine.input import ARROWS, ENTER, LEFT, RIGHT, Input, Key, Pointer, Text
from game.i18n import _, decimal, minutes, plural
from game.minigames.contract import PRACTICE, Context, Result, Round, Summary
from game.minigames.mines.board_view import POP_MS, BoardView, paint_map
from game.minigames.mines.generator import effort
from game.minigames.mines.grid import Cell
from game.minigames.mines.rules import hints
from game.minigames.mines.rules.board import Board
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, meter, titled_card
from game.ui.theme import BLUE, CREAM, GREEN, SUN, WHITE
from game.ui.widgets import Button

RING_MS = 30
SIDE = 256  # the width of the panels beside the board


class MinesRound(Round):
    patience_s = 180

    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context)
        self.board = board
        self.practice = context.mode == PRACTICE
        self.clock_runs = False
        self.marking = False  # what a tap, a left click or Enter does
        self.cursor: Cell = (board.rows // 2, board.columns // 2)
        self.hint: hints.Hint | None = None
        self._buttons_down: set[int] = set()
        self._chorded = False
        self._ripple: list[tuple[float, list[Cell]]] = []  # each ring, and when it opens
        self._field: BoardView | None = None

    @property
    def begun(self) -> bool:
        return self.board.state != "ready"

    def shown(self) -> None:
        self._buttons_down.clear()  # their release went to the pause screen

    def play(self, event: Input) -> None:
        if isinstance(event, Pointer):
            self._point_at_board(event)
        elif isinstance(event, Key) and event.code in ARROWS:
            across, down = ARROWS[event.code]
            row, column = self.cursor
            self.cursor = ((row + down) % self.board.rows, (column + across) % self.board.columns)
        elif event in (ENTER, Text(" ")):
            self._use_tool()
        elif event in (Text("d"), Text("D")):
            self._discover()
        elif event in (Text("m"), Text("M")):
            self._mark()

    def _point_at_board(self, event: Pointer) -> None:
        cell = self.field.cell_at(event.pos)
        if cell and cell != self.cursor:
            self.cursor, self.stale = cell, True
        if event.action == "press" and cell:
            self._chorded &= bool(self._buttons_down)
            self._buttons_down.add(event.button)
        elif event.action == "release" and event.button in self._buttons_down:
            both = {LEFT, RIGHT} <= self._buttons_down
            self._buttons_down.discard(event.button)
            if not cell or self._chorded:
                return  # the second of two buttons to come up does nothing
            if both or event.button not in (LEFT, RIGHT):
                self._chorded = both
                self._show(self.board.chord(cell))
            elif event.button == RIGHT:
                self._mark()
            else:
                self._use_tool()

    def _use_tool(self) -> None:
        if self.marking and self.cursor not in self.board.opened:
            self._mark()
        else:
            self._discover()

    def _discover(self) -> None:
        board, cell = self.board, self.cursor
        self._show(board.chord(cell) if cell in board.opened else board.discover(cell))

    def _mark(self) -> None:
        if self.board.toggle_flag(self.cursor):
            self.hint = None
            self.app.sound.play("flag")

    def _show(self, rings: list[list[Cell]]) -> None:
        """Let the screen and the clock follow a move."""
        was_playing, state = self.clock_runs, self.board.state
        self.clock_runs = state == "playing"
        if rings:
            self.hint = None
            self._ripple = [(self.age + n * RING_MS, ring) for n, ring in enumerate(rings)]
            self.animate(len(rings) * RING_MS + POP_MS)
            self.app.sound.play("open")
        if state == "won":
            self.finish(1400)
        elif state == "lost" and was_playing:
            self.app.sound.play("boom")
            self.hint = hints.safe_move(self.board)
            self.focus = "undo" if self.practice else "results"
            if not self.practice:
                self.finish(None)

    def _ask_for_hint(self) -> None:
        self.hint, self.focus = hints.hint(self.board), ""

    def _undo(self) -> None:
        self.board.undo()
        self.hint, self.focus, self._ripple = None, "", []
        self.clock_runs = self.board.state == "playing"

    def _see_results(self) -> None:
        self.finish(None)
        self.host.show_results()

    def _choose_tool(self, marking: bool) -> None:
        self.marking = marking
        self.focus = self.focus if self.over else ""

    def tick(self) -> None:
        self.stale |= self.elapsed_ms % 1000 == 0

    def result(self) -> Result:
        board = self.board
        detail = {
            "v": 1,
            "mines": board.count,
            "cleared": len(board.opened),
            "clicks": board.clicks,
        }
        if board.state == "won":
            return Result("won", (0, self.elapsed_ms), detail)
        return Result("lost", (1, -len(board.opened)), detail)

    def summary(self) -> Summary:
        board = self.board
        time = (f"{decimal(self.elapsed_ms / 1000)} s", _("time"))
        clicks = (str(board.clicks), plural("click", "clicks", board.clicks))
        if board.state == "won":
            fewest = (str(self._fewest_clicks), _("fewest possible without flags"))
            return Summary(_("Board cleared!"), _("Not one mine went off."), [time, clicks, fewest])
        right = len(board.flags & board.mines)
        flags = (str(right), plural("mine marked", "mines marked", right))
        cleared = (str(len(board.opened)), _("cells cleared"))
        note = _("That was a mine. Next time, look for a number that already has all its mines.")
        return Summary(_("Good effort!"), note, [cleared, time, flags])

    @property
    def _fewest_clicks(self) -> int:
        return effort(self.board.rows, self.board.columns, self.board.mines)

    def _parts(self) -> tuple[Box, Box, Box]:
        """The board, the coach's words and the coach's buttons."""
        room = self.area.trim(left=SIDE + 28)
        if self.board.columns > max(self.board.rows, 20):  # a wide board has the coach below it
            strip = room.bottom(128)
            return room.trim(bottom=146), strip.trim(right=SIDE + 20), strip.right(SIDE)
        side = room.right(SIDE).trim(top=92)
        return room.trim(right=SIDE + 24), side.trim(bottom=156), side.bottom(132)

    @property
    def field(self) -> BoardView:
        layout = (self._parts()[0], self.view.scale)
        if self._field is None or self._field.laid_for != layout:
            self._field = BoardView(self.board, *layout)
        return self._field

    def buttons(self) -> Iterator[Button]:
        upper, lower = self._parts()[2].rows(2, 18)
        lost = self.board.state == "lost"
        if self.practice and not self.over:
            if not lost:
                yield Button("hint", _("Hint"), lower, self._ask_for_hint, icon="lightbulb")
            undo, can = "arrow-u-up-left", self.begun or bool(self.board.flags)
            yield Button("undo", _("Undo"), upper, self._undo, icon=undo, enabled=can)
        if lost:
            yield Button("results", _("See results"), lower, self._see_results, colour=SUN, size=24)
        column = self.area.left(SIDE)
        tools = (("discover", _("Discover (D)"), "shovel"), ("mark", _("Mark (M)"), "flag"))
        for (name, label, icon), box in zip(
            tools, column.trim(top=326).top(146).rows(2, 20), strict=True
        ):
            chosen, choose = (
                self.marking == (name == "mark"),
                partial(self._choose_tool, name == "mark"),
            )
            colour = SUN if chosen and not lost else WHITE
            yield Button(name, label, box, choose, icon=icon, size=23, colour=colour, chosen=chosen)
        again = "arrow-counter-clockwise"
        yield Button("restart", _("Restart"), column.bottom(57), self.host.restart, icon=again)

    def _coach_says(self) -> str:
        if self.board.state == "lost" and self.hint:
            return _("There was a safe move, shown with a tick.") + " " + self.hint.text()
        if self.board.state == "lost":
            return _("Bad luck! We could not see a safe move either.")
        if self.hint:
            return self.hint.text()
        if not self.begun:
            return hints.Hint("start").text()
        return _("A number counts the mines around it. Mark them all, then click the number.")

    def paint_game(self, canvas: Canvas) -> None:
        column = self.area.left(SIDE).trim(top=92)
        meter(canvas, column.top(92), "timer", minutes(self.elapsed_ms))
        left = 0 if self.board.state == "won" else self.board.mines_left
        meter(canvas, column.top(92).move(0, 112), "bomb", str(left).replace("-", "−"))
        rings = ((self.progress(at, POP_MS), ring) for at, ring in self._ripple)
        opening = {cell: share for share, ring in rings if share < 1 for cell in ring}
        active = not self.focus and self.board.state in ("ready", "playing")
        self.field.paint(canvas, self.hint, self.cursor if active else None, opening)
        coach = self._parts()[1]
        if coach.h > coach.w:
            coach = coach.top(min(coach.h, 440 if self.hint else 270))
            icon, words = coach.top(84), coach.trim(78, 14, 16, 16)
        else:
            icon, words = coach.left(84), coach.trim(8, 8, 78, 16)
        canvas.sticker(coach, CREAM if self.hint else WHITE)
        canvas.icon("lightbulb", icon.centre, 48)
        canvas.text(self._coach_says(), words, 24 if self.hint else 21, heavy=False)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        board = self.board
        if board.state == "won":
            title, most = (
                _("Your clicks against the fewest"),
                max(board.clicks, self._fewest_clicks),
            )
            lines = [(_("You"), board.clicks, most), (_("Fewest"), self._fewest_clicks, most)]
        else:
            title, safe = _("How far you got"), board.rows * board.columns - board.count
            marked = len(board.flags & board.mines)
            lines = [(_("Cells"), len(board.opened), safe), (_("Mines"), marked, board.count)]
        side = min(box.h, 420)
        picture = box.left(side * max(1, min(1.6, board.columns / board.rows)))
        canvas.sticker(picture)
        paint_map(canvas, picture.inset(16), board)
        room = titled_card(canvas, box.trim(left=picture.w + 22), title)
        rows = room.centred(h=min(room.h, 220)).rows(2)
        for (label, value, whole), row, colour in zip(lines, rows, (BLUE, GREEN), strict=True):
            canvas.text(label, row.left(150), 28, align="left")
            bar(canvas, row.trim(left=160, right=170).centred(h=44), value / whole, colour)
            shown = str(value) if board.state == "won" else f"{value} / {whole}"
            canvas.text(shown, row.right(160), 30, align="right")
