"""Sets of cells held as big integers, one bit a cell.

`a & b` is then the cells in both sets, `a | b` those in either and `a & ~b` those only in `a`.
One such step handles the whole board, which is what lets plain Python lay a board within a frame.
"""

from collections.abc import Iterable, Iterator

Cell = tuple[int, int]  # (row, column), from 0
Bits = int  # a set of cells

LONGEST_SIDE = 50  # so that even a hopeless search for a board ends within seconds


def places(bits: Bits) -> Iterator[int]:
    """The position of each bit in a set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Grid:
    """The shape of a board: where each cell's bit lies, and which cells touch."""

    def __init__(self, rows: int, columns: int) -> None:
        if not (1 <= rows <= LONGEST_SIDE and 1 <= columns <= LONGEST_SIDE):
            raise ValueError(
                f"A grid has 1 to {LONGEST_SIDE} rows and columns, not {rows}×{columns}."
            )
        self.rows = rows
        self.columns = columns
        # A spare bit ends each row, so that a step sideways never lands in the next one.
        self.stride = columns + 1
        self.everything = sum(((1 << columns) - 1) << row * self.stride for row in range(rows))
        self._square = 0b111 | 0b111 << self.stride | 0b111 << 2 * self.stride

    def bits(self, cells: Iterable[Cell]) -> Bits:
        bits = 0
        for row, column in cells:
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise ValueError(f"({row}, {column}) is not on a {self.rows}×{self.columns} board.")
            bits |= 1 << (row * self.stride + column)
        return bits

    def cell(self, place: int) -> Cell:
        return divmod(place, self.stride)

    def cells(self, bits: Bits) -> frozenset[Cell]:
        return frozenset(map(self.cell, places(bits)))

    def around(self, place: int) -> Bits:
        """One cell and its neighbours."""
        return (self._square << place >> (self.stride + 1)) & self.everything

    def spread(self, bits: Bits) -> Bits:
        """Some cells and all their neighbours."""
        wide = bits | bits << 1 | bits >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything
