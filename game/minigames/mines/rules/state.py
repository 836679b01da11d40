"""A round of minesweeper as a state and its moves."""

from collections.abc import Callable
from random import Random

from game.minigames.mines import generator
from game.minigames.mines.grid import Cell
from game.minigames.mines.rules import hints
from game.minigames.mines.rules.board import Board, Rings
from game.minigames.values import CONTEST, PRACTICE, Distance, Options, Result

SIZES = (10, 15, 20)  # a Classic board has as many mines as it has rows


def new_board(mode: str, options: Options, rng: Random) -> Board:
    if mode == PRACTICE:
        rows, columns = int(options["rows"]), int(options["columns"])
        wanted = rows * columns * int(options["percent"]) // 100
        count = min(wanted, generator.most_mines(rows, columns))
        return Board(
            rows, columns, count, lambda at: generator.no_guess(rows, columns, count, at, rng)
        )
    size = int(options["board"])
    if mode == CONTEST:
        return Board(
            size, size, generator.CONTEST[size].mines, lambda at: generator.contest(size, at, rng)
        )
    return Board(
        size, size, size, lambda at: generator.scatter(size, size, size, at, rng), flags_win=True
    )


class MinesState:
    """The board, and what its mode adds: when the clock runs, what may be undone, the score.

    It holds no clock. Whoever plays it counts the time while `clock_runs`, and gives it to
    `result`. The same random source and first click always lay the same mines. So that
    everyone has the same board, a `daily` one comes with its first click made.
    """

    def __init__(self, mode: str, options: Options, rng: Random, *, daily: bool = False) -> None:
        self.board = new_board(mode, options, rng)
        self.coached = mode == PRACTICE
        self.mines_hit = 0  # those that were undone too
        self._hint: hints.Hint | None = None
        self._owes_hint = False
        while daily and self.board.state != "playing":  # one click may clear a small board
            self.board.undo()
            self.board.discover((self.board.rows // 2, self.board.columns // 2))
        self._clicks_given = self.board.clicks

    @property
    def hint(self) -> hints.Hint | None:
        """The hint on show. After a mine it is the missed safe move, found on first use."""
        if self._owes_hint:
            self.hint = hints.safe_move(self.board)
        return self._hint

    @hint.setter
    def hint(self, hint: hints.Hint | None) -> None:
        self._hint, self._owes_hint = hint, False

    @property
    def begun(self) -> bool:
        return self.board.state != "ready" and self.board.clicks > self._clicks_given

    @property
    def clock_runs(self) -> bool:
        return self.board.state == "playing"

    @property
    def is_over(self) -> bool:
        """Whether the round has ended. In Practice a mine can be undone, so only a win ends it."""
        return self.board.state == "won" or (self.board.state == "lost" and not self.coached)

    @property
    def can_undo(self) -> bool:
        return self.coached and not self.is_over and self.board.clicks > self._clicks_given

    def discover(self, cell: Cell) -> Rings:
        """Open a covered cell, or the cells around a number that has all its flags."""
        if cell in self.board.opened:
            return self.chord(cell)
        return self._open(self.board.discover, cell)

    def chord(self, cell: Cell) -> Rings:
        return self._open(self.board.chord, cell)

    def mark(self, cell: Cell) -> bool:
        changed = self.board.toggle_flag(cell)
        if changed:
            self.hint = None
        return changed

    def ask_for_hint(self) -> None:
        if self.coached:
            self.hint = hints.hint(self.board)

    def undo(self) -> None:
        if self.can_undo:
            self.board.undo()
            self.hint = None

    def distance(self) -> Distance:
        board = self.board
        safe = board.rows * board.columns - board.count
        done = safe if board.state == "won" else len(board.opened)
        return Distance(done, safe, out=board.state == "lost")

    def result(self, elapsed_ms: int) -> Result:
        """Score the round. Wins rank by time, and after them losses by cells cleared."""
        board = self.board
        cleared = len(board.opened)
        detail = {"v": 1, "mines": board.count, "cleared": cleared, "clicks": board.clicks}
        detail["marked"] = len(board.flags & board.mines)
        if board.state == "won":
            return Result("won", (0, elapsed_ms), detail)
        return Result("lost", (1, -cleared), detail)

    def _open(self, move: Callable[[Cell], Rings], cell: Cell) -> Rings:
        if self.board.exploded:
            return []
        rings = move(cell)
        if self.board.exploded:
            self.mines_hit += 1
            self._owes_hint = True
        elif rings:
            self.hint = None
        return rings
