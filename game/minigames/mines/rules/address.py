"""Typing a row and a column, as they are numbered along the board's edges."""

from game.minigames.mines.grid import Cell


class TypedCell:
    """A number ends by itself once no more digits could fit, and otherwise at a separator.

    On a board of 15, "3", "7" is row 3 and column 7, and row 1 needs a space or a comma after it.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self._most = (rows, columns)
        self.numbers: list[int] = []  # the row and then the column, from 1
        self._growing = False  # the last number could take another digit

    def clear(self) -> None:
        self.numbers, self._growing = [], False

    def digit(self, digit: int) -> None:
        if self._growing and self.numbers[-1] * 10 + digit <= self._most[len(self.numbers) - 1]:
            self.numbers[-1] = self.numbers[-1] * 10 + digit
        else:
            earlier = self.numbers if len(self.numbers) == 1 else []
            if not 1 <= digit <= self._most[len(earlier)]:
                return
            self.numbers = [*earlier, digit]
        self._growing = self.numbers[-1] * 10 <= self._most[len(self.numbers) - 1]

    def separate(self) -> None:
        self._growing = False

    def erase(self) -> None:
        self.numbers, self._growing = self.numbers[:-1], False

    def cell(self, cursor: Cell) -> Cell:
        """The cursor, moved as far as has been typed."""
        row, column = (*(number - 1 for number in self.numbers), *cursor[len(self.numbers) :])
        return row, column
