"""Laying mines: at random for Classic, with no guess for Practice, of equal effort for Contest."""

from collections.abc import Iterator, Set
from itertools import islice
from random import Random
from typing import NamedTuple

from game.minigames.mines.grid import Bits, Cell, Grid, places
from game.minigames.mines.solver import Position, solve


class Contest(NamedTuple):
    mines: int
    band: range  # of effort


CONTEST = {
    10: Contest(10, range(12, 16 + 1)),
    15: Contest(35, range(50, 61 + 1)),
    20: Contest(60, range(84, 102 + 1)),
}

MOST_PERCENT = 21

# Limits count boards tried, not seconds, so that a seed gives the same result on any PC.
FRESH_DEALS = 60
MENDED_DEALS = 4
MOVES_PER_DEAL = 120
# On a board fuller than this, mending would only herd the mines into one solid block.
MOST_MENDED_PERCENT = 45


def most_mines(rows: int, columns: int) -> int:
    """The most mines that Practice allows on a board."""
    return rows * columns * MOST_PERCENT // 100


def effort(rows: int, columns: int, mines: Set[Cell]) -> int:
    """The fewest discovers that clear a board, which players call its 3BV."""
    grid = Grid(rows, columns)
    return _effort(grid, grid.bits(mines))


def scatter(rows: int, columns: int, count: int, first: Cell, rng: Random) -> frozenset[Cell]:
    """Mines anywhere but around the first click. The board may need a guess."""
    grid = Grid(rows, columns)
    return grid.cells(next(_deals(grid, count, grid.bits([first]), rng)))


def no_guess(rows: int, columns: int, count: int, first: Cell, rng: Random) -> frozenset[Cell]:
    """Mines that reasoning alone can find, after a first click that opens a region.

    Raises ValueError if they do not fit, or are so dense that no such board turns up.
    """
    grid = Grid(rows, columns)
    start = grid.bits([first])
    deals = _deals(grid, count, start, rng)
    # Dealing afresh makes every no-guess board as likely as any other, so it comes first.
    won_at_once = None  # No fun, but a tiny board may offer nothing else.
    for mines in islice(deals, FRESH_DEALS):
        if solve(Position(grid, mines, start)):
            if _effort(grid, mines) > 1:
                return grid.cells(mines)
            won_at_once = mines
    if won_at_once is not None:
        return grid.cells(won_at_once)
    # A dense board seldom comes out right by luck, and has to be mended where it sticks.
    mendable = count * 100 <= rows * columns * MOST_MENDED_PERCENT
    for mines in islice(deals, MENDED_DEALS if mendable else 0):
        for _move in range(MOVES_PER_DEAL):
            position = Position(grid, mines, start)
            if solve(position):
                return grid.cells(mines)
            mines = _move_a_mine(position, start, rng)
    raise ValueError(
        f"Found no {rows}×{columns} board with {count} mines that needs no guess. Try fewer mines."
    )


def contest(size: int, first: Cell, rng: Random) -> frozenset[Cell]:
    """A square no-guess board whose effort lies in the band for its size."""
    if size not in CONTEST:
        raise ValueError(f"Contest boards have a side of {sorted(CONTEST)}, not {size}.")
    grid, (count, band) = Grid(size, size), CONTEST[size]
    start = grid.bits([first])
    # The bands lie around the usual effort, so one deal in a few passes both tests.
    return next(
        grid.cells(mines)
        for mines in _deals(grid, count, start, rng)
        if _effort(grid, mines) in band and solve(Position(grid, mines, start))
    )


def _deals(grid: Grid, count: int, start: Bits, rng: Random) -> Iterator[Bits]:
    """Random layouts, without end, that leave the first click and its neighbours clear."""
    room = list(places(grid.everything & ~grid.spread(start)))
    if not 0 <= count <= len(room):
        raise ValueError(
            f"Cannot lay {count} mines: a {grid.rows}×{grid.columns} board has room for "
            f"0 to {len(room)} once the first click has opened its region."
        )
    while True:
        yield sum(1 << place for place in rng.sample(room, count))


def _move_a_mine(stuck: Position, start: Bits, rng: Random) -> Bits:
    """Move one mine from where the solver stuck, if possible to where it has not yet looked."""
    grid, mines = stuck.grid, stuck.mines
    seen = grid.spread(stuck.opened)
    in_the_way = mines & seen & stuck.unknown or mines & seen & grid.spread(stuck.unknown)
    room = grid.everything & ~mines & ~grid.spread(start)
    source = rng.choice(list(places(in_the_way)))
    target = rng.choice(list(places(room & ~seen or room)))
    return mines ^ 1 << source | 1 << target


def _effort(grid: Grid, mines: Bits) -> int:
    """One click for each empty region, and one for each number that no region opens."""
    empty = grid.everything & ~grid.spread(mines)
    clicks = (grid.everything & ~mines & ~grid.spread(empty)).bit_count()
    while empty:
        region = empty & -empty
        while (wider := grid.spread(region) & empty) != region:
            region = wider
        empty ^= region
        clicks += 1
    return clicks
