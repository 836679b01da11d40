"""One game of minesweeper: what is open, what is flagged, and the moves that change them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.minigames.mines.grid import Cell

State = Literal["ready", "playing", "won", "lost"]
Rings = list[list[Cell]]

# Each ring is one recursive call. The most winding region that fits on a board of this size
# has a few hundred rings, well inside Python's limit of a thousand calls.
LONGEST_SIDE = 30


class _Move(NamedTuple):
    """What it takes to undo a move."""

    cell: Cell
    state_before: State
    opened: frozenset[Cell]
    toggled: frozenset[Cell]


def _neighbours(rows: int, columns: int) -> dict[Cell, list[Cell]]:
    """Worked out once, so that even the largest ripple fits in a frame."""
    return {
        (row, column): [
            (r, c)
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(column - 1, 0), min(column + 2, columns))
            if (r, c) != (row, column)
        ]
        for row in range(rows)
        for column in range(columns)
    }


class Board:
    """The mines come from `lay(first)` at the first discover, so that it can be made safe.

    Opening every safe cell wins. With `flags_win`, so does marking every mine and nothing else.
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        count: int,
        lay: Callable[[Cell], frozenset[Cell]],
        *,
        flags_win: bool = False,
    ) -> None:
        if not (1 <= rows <= LONGEST_SIDE and 1 <= columns <= LONGEST_SIDE):
            raise ValueError(
                f"A board has 1 to {LONGEST_SIDE} rows and columns, not {rows}×{columns}."
            )
        if not 0 <= count < rows * columns:
            raise ValueError(f"A {rows}×{columns} board cannot hold {count} mines.")
        self.rows = rows
        self.columns = columns
        self.count = count
        self.mines: frozenset[Cell] = frozenset()
        self.opened: frozenset[Cell] = frozenset()
        self.flags: frozenset[Cell] = frozenset()
        self.state: State = "ready"
        self.exploded: Cell | None = None
        self._lay = lay
        self._flags_win = flags_win
        self._around = _neighbours(rows, columns)
        self._moves: list[_Move] = []

    @property
    def clicks(self) -> int:
        """The discovers, chords and flags that changed the board and were not undone."""
        return len(self._moves)

    @property
    def last_click(self) -> Cell | None:
        return self._moves[-1].cell if self._moves else None

    @property
    def mines_left(self) -> int:
        """What the counter shows. It believes the flags, so it can go below zero."""
        return self.count - len(self.flags)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return self._around[cell]

    def number(self, cell: Cell) -> int:
        return len(self.mines.intersection(self.neighbours(cell)))

    def discover(self, cell: Cell) -> Rings:
        """Open a cell. Gives the cells newly opened, ring by ring outwards."""
        if not self._can_play(cell) or cell in self.flags:
            return []
        if self.state == "ready":
            self.mines = self._lay(cell)
        return self._open(cell, [cell])

    def chord(self, cell: Cell) -> Rings:
        """Open the other neighbours of a number that has exactly its count of flags."""
        if self.state != "playing" or cell not in self.opened:
            return []
        covered = [near for near in self.neighbours(cell) if near not in self.opened]
        unflagged = [near for near in covered if near not in self.flags]
        if not unflagged or len(covered) - len(unflagged) != self.number(cell):
            return []
        return self._open(cell, unflagged)

    def toggle_flag(self, cell: Cell) -> bool:
        """Put a flag on a covered cell, or take it off. Says whether anything changed."""
        if not self._can_play(cell):
            return False
        self._make(cell, frozenset(), frozenset([cell]))
        if self.state == "playing" and self._all_marked():
            self.state = "won"
        return True

    def undo(self) -> bool:
        """Take back the last move, a losing one included. Says whether there was one."""
        if not self._moves:
            return False
        move = self._moves.pop()
        self.opened -= move.opened
        self.flags ^= move.toggled
        self.state = move.state_before
        self.exploded = None
        if self.state == "ready":
            self.mines = frozenset()  # The next click is a first click again, and must be safe.
        return True

    def _can_play(self, cell: Cell) -> bool:
        on_board = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns
        return on_board and self.state in ("ready", "playing") and cell not in self.opened

    def _all_marked(self) -> bool:
        return self._flags_win and self.flags == self.mines

    def _make(self, cell: Cell, opened: frozenset[Cell], toggled: frozenset[Cell]) -> None:
        self._moves.append(_Move(cell, self.state, opened, toggled))
        self.opened |= opened
        self.flags ^= toggled

    def _open(self, clicked: Cell, cells: list[Cell]) -> Rings:
        self.exploded = next((cell for cell in cells if cell in self.mines), None)
        # A fatal chord opens nothing, so the coach can reason from what the player saw.
        rings = [] if self.exploded else self._ripple(cells, {*self.opened, *cells})
        opened = frozenset(cell for ring in rings for cell in ring)
        # A flag inside an empty region is plainly wrong, and the ripple sweeps it away.
        self._make(clicked, opened, self.flags & opened)
        if self.exploded:
            self.state = "lost"
        elif len(self.opened) + len(self.mines) == self.rows * self.columns or self._all_marked():
            self.state = "won"
        else:
            self.state = "playing"
        return rings

    def _ripple(self, ring: list[Cell], reached: set[Cell]) -> Rings:
        """This ring, then by recursion the rings that its empty cells open."""
        if not ring:
            return []
        empty = (cell for cell in ring if self.mines.isdisjoint(self.neighbours(cell)))
        following = {near for cell in empty for near in self.neighbours(cell)} - reached
        reached |= following
        return [ring, *self._ripple(sorted(following), reached)]
