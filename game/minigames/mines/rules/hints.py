"""Hints, and the move that was missed: the solver's reasons put in a child's words."""

from dataclasses import dataclass, replace
from typing import Literal

from game.i18n import _, plural
from game.minigames.mines.grid import Cell, Grid, places
from game.minigames.mines.rules.board import Board
from game.minigames.mines.rules.coach import Coach, rests_on
from game.minigames.mines.solver import Deduction, Kind, Position


@dataclass(frozen=True)
class Hint:
    """Cells to highlight, and the numbers to ring that explain them."""

    kind: Kind | Literal["start", "flag"]
    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    because: frozenset[Cell] = frozenset()
    wrong_flag: Cell | None = None
    # The figures that the text quotes.
    number: int = 0  # the ringed number; of two, the one that needs more
    needed: int = 0  # the mines it still needs; for "count", the mines left
    shared: int = 0  # how many of those the other ringed numbers account for
    guessed_flags: bool = False  # flags that nothing proves would give other figures

    def text(self) -> str:
        if self.kind == "start":
            return _("Start wherever you like: the first cell is always safe.")
        if self.kind == "flag":
            return self._about_flag()
        if self.kind == "one":
            return self._from_one()
        reason = self._from_two() if self.kind == "two" else self._from_count()
        return " ".join([*self._preface(), reason, self._conclusion()])

    def _about_flag(self) -> str:
        if self.because:
            return _(
                "The ringed {n} touches too many flags. Take off the highlighted one.",
                n=self.number,
            )
        return _("There is no mine under the highlighted flag. Take it off and look again.")

    def _from_one(self) -> str:
        if self.safe:
            return plural(
                "The ringed {n} already touches its mine, so its other neighbours are safe.",
                "The ringed {n} already touches its {n} mines, so its other neighbours are safe.",
                self.number,
            )
        return plural(
            "The ringed {n} touches just one unopened cell, so that is its mine. Flag it!",
            "The ringed {n} touches just {n} unopened cells, so they are all mines. Flag them!",
            self.number,
        )

    def _from_two(self) -> str:
        if self.safe:
            return plural(
                "Each ringed number needs {n} more mine, which can only be in a cell they share.",
                "Each ringed number needs {n} more mines, which can only be in cells they share.",
                self.needed,
            )
        return _(
            "A ringed {number} still needs {n} mines, but only {few} can touch the other ring too.",
            number=self.number,
            n=self.needed,
            few=self.shared,
        )

    def _from_count(self) -> str:
        if not self.needed:
            return _("Count the mines: there are none left to find.")
        if self.safe:
            return plural(
                "Only {n} mine is left, and it must touch a ringed number.",
                "Only {n} mines are left, and each must touch a ringed number.",
                self.needed,
            )
        return _(
            "There are {n} mines left, but only {few} can touch a ringed number.",
            n=self.needed,
            few=self.shared,
        )

    def _preface(self) -> list[str]:
        """Explain a figure that differs from what the flags on the board suggest."""
        if self.guessed_flags:
            return [_("Leave out the flags that you guessed.")]
        if self.kind == "count" and self.safe and self.mines:
            return [
                plural(
                    "The highlighted cell had to be a mine.",
                    "The highlighted cells had to be mines.",
                    len(self.mines),
                )
            ]
        return []

    def _conclusion(self) -> str:
        if not self.safe:
            return plural(
                "So flag the highlighted cell.", "So flag the highlighted cells.", len(self.mines)
            )
        if self.kind == "two":
            return _("So their other cells are safe.")
        return _("So every other cell is safe.")


def hint(board: Board) -> Hint | None:
    """The next thing to do: take off a wrong flag, flag mines, or open safe cells.

    None once the game is over, or where the three rules find nothing.
    """
    if board.state == "ready":
        middle = (board.rows // 2, board.columns // 2)
        return Hint("start", safe=frozenset([middle]) - board.flags)
    if board.state != "playing":
        return None
    if wrong := board.flags - board.mines:
        return _wrong_flag(board, wrong)
    seen = _seen(board)
    coach = Coach(seen, near=board.last_click or (0, 0))
    # A reason may lean on a mine only if it is proved, and flagged so that the child sees it.
    flags = seen.grid.bits(board.flags)
    flagged = replace(seen, found=flags & coach.position.found)
    reason = coach.next_step(flagged)
    if reason is None:
        return None
    guesses = rests_on(replace(seen, found=flags & ~flagged.found), reason)
    return replace(_explain(board, flagged, reason), guessed_flags=bool(guesses))


def safe_move(board: Board) -> Hint | None:
    """After a loss, safe cells that could have been worked out, as near the blast as may be.

    Its `mines` are those that the reason leans on. None if there was nothing to find.
    """
    if board.exploded is None:
        return None
    coach = Coach(_seen(board), near=board.exploded)
    reason = coach.nearest_safe()
    if reason is None:
        return None
    support = coach.position.grid.cells(rests_on(coach.position, reason))
    return replace(_explain(board, coach.position, reason), mines=support)


def _seen(board: Board) -> Position:
    grid = Grid(board.rows, board.columns)
    return Position(grid, grid.bits(board.mines), grid.bits(board.opened))


def _wrong_flag(board: Board, wrong: frozenset[Cell]) -> Hint:
    """Prefer a flag that the child can see is one too many."""
    for flag in sorted(wrong):
        for cell in board.opened.intersection(board.neighbours(flag)):
            number = board.number(cell)
            if len(board.flags.intersection(board.neighbours(cell))) > number:
                return Hint("flag", because=frozenset([cell]), wrong_flag=flag, number=number)
    return Hint("flag", wrong_flag=min(wrong))


def _explain(board: Board, position: Position, reason: Deduction) -> Hint:
    grid = position.grid
    ringed = sorted(places(reason.numbers), key=position.needs)
    if reason.kind == "count":
        number, needed = 0, (position.mines & ~position.found).bit_count()
    else:
        neediest = ringed.pop()
        number, needed = board.number(grid.cell(neediest)), position.needs(neediest)
    return Hint(
        reason.kind,
        safe=grid.cells(reason.safe),
        mines=grid.cells(reason.mines),
        because=grid.cells(reason.numbers),
        number=number,
        needed=needed,
        shared=sum(map(position.needs, ringed)),
    )
