"""Playing by keyboard: D or M and a cell, in either order."""

from typing import Literal, NamedTuple

from game.minigames.mines.grid import Cell
from game.minigames.mines.rules.address import TypedCell

# "tool" is whichever of the other two the buttons beside the board have chosen.
Verb = Literal["discover", "mark", "tool"]


class CellCommand(NamedTuple):
    verb: Verb
    cell: Cell


class TypedCommands:
    """The cursor's cell, and a command that is partly typed.

    A letter acts at once only on a cell that the player has just picked, by arrows or by numbers.
    Otherwise it waits for a row and a column, so `D 1 9` never digs where the cursor was left.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.cell: Cell = (rows // 2, columns // 2)
        self.address = TypedCell(rows, columns)
        self.waiting: Verb | None = None  # the letter that came first
        self._size = (rows, columns)
        self._moved_by: Literal["pointer", "arrows", "numbers"] = "pointer"
        self._picked = False  # by the arrows, since the last command

    @property
    def is_typing(self) -> bool:
        return bool(self.waiting or self.address.numbers)

    def point_at(self, cell: Cell) -> None:
        self._start_afresh()
        self.cell, self._moved_by = cell, "pointer"

    def step(self, across: int, down: int) -> None:
        self._start_afresh()
        (row, column), (rows, columns) = self.cell, self._size
        self.cell = ((row + down) % rows, (column + across) % columns)
        self._moved_by, self._picked = "arrows", True

    def digit(self, digit: int) -> None:
        self.address.digit(digit)
        self.cell, self._moved_by, self._picked = self.address.cell(self.cell), "numbers", False

    def erase(self) -> None:
        if not self.address.numbers:
            self.waiting = None
        self.address.erase()

    def letter(self, verb: Verb) -> CellCommand | None:
        typed, waiting = len(self.address.numbers), self.waiting
        if typed == 2 and waiting:  # the next command has begun with no Enter
            command = self._give(waiting)
            self.waiting = verb
            return command
        if typed == 2 or self._picked or (waiting == verb and not typed):
            return self._give(verb)
        self.waiting = verb
        # A second M takes a flag off again. That loses nothing if numbers follow after all.
        return (
            CellCommand(verb, self.cell) if (verb, self._moved_by) == ("mark", "arrows") else None
        )

    def space(self) -> CellCommand | None:
        if self.waiting:
            self.address.separate()
            return None
        return self.enter()

    def enter(self) -> CellCommand | None:
        if len(self.address.numbers) == 2:
            return self._give(self.waiting or "tool")
        self.address.separate()
        # After numbers, an Enter too many must not dig up the cell that they have just unmarked.
        return None if self.is_typing or self._moved_by == "numbers" else self._give("tool")

    def _give(self, verb: Verb) -> CellCommand:
        self._start_afresh()
        return CellCommand(verb, self.cell)

    def _start_afresh(self) -> None:
        self.address.clear()
        self.waiting, self._picked = None, False
