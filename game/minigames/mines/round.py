"""A round of minesweeper, by mouse, touch or keyboard."""

from collections.abc import Iterator
from functools import partial

from game.engine.input import ARROWS, BACKSPACE, ENTER, LEFT, RIGHT, Input, Key, Pointer, Text
from game.i18n import _, minutes, plural
from game.minigames.classmates import paint_classmates
from game.minigames.contract import Context, Distance, Result, Round, Summary
from game.minigames.mines import effects, results
from game.minigames.mines.board_view import POP_MS, BoardView, paint_cell
from game.minigames.mines.grid import Cell
from game.minigames.mines.rules import hints, rewards
from game.minigames.mines.rules.board import Rings
from game.minigames.mines.rules.commands import CellCommand, TypedCommands, Verb
from game.minigames.mines.rules.state import MinesState
from game.minigames.values import Cheer
from game.ui import cache
from game.ui.canvas import Canvas
from game.ui.layout import Box, fingertip
from game.ui.parts import meter
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Button

RING_MS = 30
CLEARED_MS = 1900
SIDE = 256  # the width of the panels beside the board
LETTERS: dict[str, Verb] = {"d": "discover", "m": "mark"}


class MinesRound(Round):
    """Turns input into a `MinesState`'s moves, and shows what follows from them."""

    idle_timeout_s = 180

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.state = MinesState(context.mode, context.options, context.rng, daily=context.daily)
        self.board = board = self.state.board
        self.clock_runs = self.state.clock_runs
        self.marking = False  # what a tap, a left click or Enter does
        self.keys = TypedCommands(board.rows, board.columns)
        self._buttons_down: set[int] = set()
        self._chorded = False
        self._fingers: dict[int, Cell | None] = {}  # where each came down
        self._opens_at: dict[Cell, float] = {}  # the age at which a ripple reaches each cell
        self._ended_at = 0.0
        self._field: BoardView | None = None
        self._blast_pictures: cache.Pictures = {}  # held here, as a long round outlasts the cache

    @property
    def cursor(self) -> Cell:
        return self.keys.cell

    @property
    def hint(self) -> hints.Hint | None:
        return self.state.hint

    @property
    def begun(self) -> bool:
        return self.state.begun

    def distance(self) -> Distance:
        return self.state.distance()

    def shown(self) -> None:
        self._buttons_down.clear()  # their release went to the pause screen
        self._fingers.clear()
        if not (self._blast_pictures or self.app.reduced_motion):
            effects.prepare_blast(self, partial(setattr, self, "_blast_pictures"))

    def play(self, event: Input) -> None:
        if isinstance(event, Pointer):
            self._point_at_board(event)
        elif command := self._read_key(event):
            self._obey(command)

    def _read_key(self, event: Input) -> CellCommand | None:
        keys = self.keys
        char = (event.digit or event.char.lower()) if isinstance(event, Text) else ""
        if event == ENTER:
            return keys.enter()
        if char == " ":
            return keys.space()
        if char in LETTERS:
            return keys.letter(LETTERS[char])
        if isinstance(event, Key) and event.code in ARROWS:
            keys.step(*ARROWS[event.code])
        elif event == BACKSPACE:
            keys.erase()
        elif char.isdecimal():
            keys.digit(int(char))
        elif char:
            keys.address.separate()
        return None

    def _point_at_board(self, event: Pointer) -> None:
        cell = self.field.cell_at(event.pos)
        if event.action == "press":
            self.keys.point_at(self.cursor)
        if event.finger:
            self._touch(event, cell)
            return
        # A nudged mouse must not move the cursor off a cell that has just been typed.
        if cell and cell != self.cursor and not self.keys.is_typing:
            self.keys.point_at(cell)
            self.stale = True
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
                self._show(self.state.chord(cell))
            else:
                self._obey(CellCommand("mark" if event.button == RIGHT else "tool", cell))

    def _touch(self, event: Pointer, cell: Cell | None) -> None:
        """Handle a finger. It taps a cell only if it lifts where it came down.

        A teacher's board may be too fine for a phone. There, a first tap only moves the cursor.
        """
        if event.action == "press":
            self._fingers[event.finger] = cell
        elif event.action == "release" and self._fingers.pop(event.finger, None) == cell and cell:
            is_aimed = cell == self.cursor or self.field.side >= fingertip(self.app.display)
            self.keys.point_at(cell)
            if is_aimed:
                self._obey(CellCommand("tool", cell))

    def _obey(self, command: CellCommand) -> None:
        verb, cell = command
        if verb == "tool":
            verb = "mark" if self.marking and cell not in self.board.opened else "discover"
        if verb == "discover":
            self._show(self.state.discover(cell))
        elif self.state.mark(cell):
            self.app.sound.play("flag")
            self._show([])

    def _show(self, rings: Rings) -> None:
        """Update the screen and the clock after a move."""
        was_lost = not self.clock_runs and self.board.state == "lost"
        self.clock_runs, board = self.state.clock_runs, self.board
        if rings:
            delays = ((n * RING_MS, cell) for n, ring in enumerate(rings) for cell in ring)
            self._opens_at = {cell: self.age + ms for ms, cell in delays}
            self.animate(len(rings) * RING_MS + POP_MS)
            self.app.sound.play("open")
        if board.state in ("won", "lost") and not was_lost:
            self._end()

    def _end(self) -> None:
        board, self._ended_at = self.board, self.age
        shown = board.mines - {board.exploded} if self.state.is_over else frozenset()
        wave = effects.shock_wave(board.exploded or self.cursor, shown)
        self._opens_at |= {cell: self.age + ms for cell, ms in wave.items()}
        self.app.sound.play("boom" if board.exploded else "cheer")
        self.animate(effects.BLAST_MS + POP_MS if board.exploded else CLEARED_MS)
        if not board.exploded:
            self.finish(CLEARED_MS)
            return
        cache.keep(self._blast_pictures)
        self.focus = "undo" if self.state.coached else "results"
        if self.state.is_over:
            self.finish(None)

    def _ask_for_hint(self) -> None:
        self.state.ask_for_hint()
        self.focus = ""

    def _undo(self) -> None:
        self.state.undo()
        self.focus, self._opens_at, self.clock_runs = "", {}, self.state.clock_runs

    def _see_results(self) -> None:
        self.finish(None)
        self.host.show_results()

    def _choose_tool(self, marking: bool) -> None:
        self.marking = marking
        self.focus = self.focus if self.over else ""

    def tick(self) -> None:
        self.stale |= self.elapsed_ms % 1000 == 0

    def result(self) -> Result:
        return self.state.result(self.elapsed_ms)

    def make_cheer(self) -> Cheer:
        far = self.distance()
        cells = plural("{n} cell!", "{n} cells!", far.done)
        headline = _("Board cleared!") if self.board.state == "won" else cells
        target = rewards.target(self.result().score, self.context.best, far.goal)
        return Cheer(headline, rewards.stars(far, self.state.mines_hit), target)

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        results.paint_lesson(canvas, box, self.board, self.distance())

    def summary(self) -> Summary:
        return results.summary(self.state, self.elapsed_ms)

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
            self._field = BoardView(self.board, *layout, keeps_secrets=self.state.coached)
        return self._field

    def buttons(self) -> Iterator[Button]:
        upper, lower = self._parts()[2].rows(2, 18)
        lost = self.board.state == "lost"
        if self.state.coached and not self.over:
            if not lost:
                yield Button("hint", _("Hint"), lower, self._ask_for_hint, icon="lightbulb")
            undo, can = "arrow-u-up-left", self.state.can_undo
            fill = SUN if lost else WHITE
            yield Button("undo", _("Undo"), upper, self._undo, icon=undo, enabled=can, colour=fill)
        if lost:
            label, fill = _("See results"), SUN if self.over else WHITE
            yield Button("results", label, lower, self._see_results, icon="star", colour=fill)
        column = self.area.left(SIDE)
        tools = (("discover", _("Discover (D)"), "shovel"), ("mark", _("Mark (M)"), "flag"))
        for (name, label, icon), box in zip(() if lost else tools, self._tool_boxes, strict=False):
            chosen = self.marking == (name == "mark")
            choose = partial(self._choose_tool, name == "mark")
            colour = SUN if chosen else WHITE
            yield Button(name, label, box, choose, icon=icon, size=23, colour=colour, chosen=chosen)
        again = "arrow-counter-clockwise"
        if self.context.classmates is None:
            yield Button("restart", _("Restart"), column.bottom(57), self.host.restart, icon=again)

    @property
    def _tool_boxes(self) -> list[Box]:
        return self.area.left(SIDE).trim(top=326).top(146).rows(2, 20)

    def _typed_so_far(self) -> str:
        row, column, *_spare = (*self.keys.address.numbers, "…", "…")
        place = _("Row {row}, column {column}", row=row, column=column)
        if not self.keys.waiting:
            return place
        verb = _("Mark (M)") if self.keys.waiting == "mark" else _("Discover (D)")
        return f"{verb}\n{place}\n{_('Then press Enter.')}"

    def _coach_says(self) -> str:
        if self.keys.is_typing:
            return self._typed_so_far()
        if self.board.state == "lost" and self.hint:
            return _("There was a safe move, shown with a tick.") + " " + self.hint.text()
        if self.board.state == "lost":
            return _("Bad luck! We could not see a safe move either.")
        if self.hint:
            return self.hint.text()
        if self.board.state == "ready":
            return hints.Hint("start").text()
        return _("A number counts the mines around it. Mark them all, then tap the number.")

    def paint_game(self, canvas: Canvas) -> None:
        column = self.area.left(SIDE).trim(top=92)
        canvas.part(meter, column.top(92), "timer", minutes(self.elapsed_ms))
        left = 0 if self.board.state == "won" else self.board.mines_left
        canvas.part(meter, column.top(92).move(0, 112), "bomb", str(left).replace("-", "−"))
        self._paint_board(canvas)
        blast = self._blast  # what explains it comes piece by piece, once the tiles have landed
        if self.board.state == "lost" and self.over and blast > 0.9:
            canvas.part(self._paint_key, *self._tool_boxes)
        coach = self._parts()[1]
        if self.context.classmates:
            paint_classmates(canvas, coach.top(280), self.context, self.distance())
            if self.keys.is_typing:
                canvas.note(self._coach_says(), coach.trim(top=296).top(100))
            return
        found = self.hint if blast > 0.65 else None  # looking for it is enough work for one frame
        hint = found if blast > 0.7 else None
        if coach.h > coach.w:
            coach = coach.top(min(coach.h, 440 if hint else 270))
            icon, words = coach.top(84), coach.trim(78, 14, 16, 16)
        else:
            icon, words = coach.left(84), coach.trim(8, 8, 78, 16)
        canvas.sticker(coach, CREAM if hint else WHITE)
        canvas.icon("lightbulb", icon.centre, 48)
        if blast > 0.8:
            canvas.text(self._coach_says(), words, 24 if hint else 21, heavy=False)

    @property
    def _blast(self) -> float:
        """How far a mine's blast has got, from 0 to 1. With no blast, 1."""
        return self.progress(self._ended_at, effects.BLAST_MS) if self.board.exploded else 1

    def _paint_board(self, canvas: Canvas) -> None:
        blast, board, age = self._blast, self.board, self.age
        rippling = self._opens_at.items() if self.progress(age, POP_MS) < 1 else ()
        opening = {cell: max(0, age - at) / POP_MS for cell, at in rippling if age < at + POP_MS}
        playing = not self.focus and board.state in ("ready", "playing")
        cursor = self.cursor if playing else None
        self.field.paint(canvas, None if blast < 1 else self.hint, cursor, opening)
        if board.exploded:
            self.field.paint_thrown(canvas, effects.thrown(board.exploded, blast))

    @staticmethod
    def _paint_key(canvas: Canvas, *boxes: Box) -> None:
        meanings = {"right": _("Right flag"), "wrong": _("No mine here")}
        for (look, meaning), box in zip(meanings.items(), boxes, strict=True):
            paint_cell(canvas, box.left(56).centred(h=56), look)
            canvas.text(meaning, box.trim(left=68), 23, align="left")

    def paint_over(self, canvas: Canvas) -> None:
        if self.board.exploded:
            centre = self.field.cell_box(self.board.exploded).centre
            effects.paint_blast(canvas, centre, self._blast)
        elif self.board.state == "won":
            share = self.progress(self._ended_at + effects.SHOCK_MS, effects.BANNER_MS)
            effects.paint_cleared(canvas, self.field.box, share)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        results.paint_panel(canvas, box, self.board)
