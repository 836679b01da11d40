"""Reasoning as a person does: from one number, from two, or from the mines left.

The same three rules accept the generator's boards and give the hints their reasons. Knowing more
never stops a rule from working, so a board that they finish in one order they finish in any.

Two rules look at the hidden mines for speed, but only to answer a question that the visible
numbers answer in the same way. Each says how.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.minigames.mines.grid import Bits, Cell, Grid, places

Kind = Literal["one", "two", "count"]

# The most numbers that we ask a child to add up against the mines left.
MOST_ADDED = 8


class Deduction(NamedTuple):
    """These numbers prove that these cells are safe and that those are mines."""

    kind: Kind
    numbers: Bits
    safe: Bits
    mines: Bits


@dataclass(slots=True)
class Position:
    """A board part of the way through. `found` holds the mines proved so far, never flags."""

    grid: Grid
    mines: Bits
    opened: Bits
    found: Bits = 0

    @property
    def unknown(self) -> Bits:
        return self.grid.everything ^ (self.opened | self.found)

    def needs(self, place: int) -> int:
        """A number, less the mines already found beside it."""
        return (self.grid.around(place) & self.mines & ~self.found).bit_count()

    def groups(self) -> dict[int, Bits]:
        """The unknown neighbours of each number that still has some."""
        unknown, around = self.unknown, self.grid.around
        edge = self.opened & self.grid.spread(unknown)
        return {place: around(place) & unknown for place in places(edge)}


def one_number(position: Position) -> Iterator[Deduction]:
    """A number with all its mines clears its other cells; one with no cell to spare fills them.

    "Has all its mines" is the same as "touches no unknown mine", and "no cell to spare" the same
    as "touches no unknown safe cell". Put that way, every number is checked at once.
    """
    spread, unknown = position.grid.spread, position.unknown
    by_mine = position.opened & spread(unknown & position.mines)
    by_safe = position.opened & spread(unknown & ~position.mines)
    if full := by_safe & ~by_mine:
        yield Deduction("one", full, spread(full) & unknown, 0)
    if tight := by_mine & ~by_safe:
        yield Deduction("one", tight, 0, spread(tight) & unknown)


def two_numbers(position: Position) -> Iterator[Deduction]:
    """Two numbers share some cells, which can hold no more mines than the lesser one needs.

    If the greater then needs every cell of its own, those are mines, the shared cells fill the
    lesser, and the lesser's own cells are safe.
    """
    groups = position.groups()
    missing = position.mines & ~position.found
    needs = {place: (group & missing).bit_count() for place, group in groups.items()}
    # Numbers can share a cell from up to two steps apart. Looking ahead meets each pair once.
    stride = position.grid.stride
    ahead = [1, 2, *range(stride - 2, stride + 3), *range(2 * stride - 2, 2 * stride + 3)]
    for a, group in groups.items():
        for step in ahead:
            b = a + step
            if b not in groups or group == groups[b] or not (shared := group & groups[b]):
                continue
            only_a, only_b = group ^ shared, groups[b] ^ shared
            if needs[a] - needs[b] == only_a.bit_count():
                yield Deduction("two", 1 << a | 1 << b, only_b, only_a)
            elif needs[b] - needs[a] == only_b.bit_count():
                yield Deduction("two", 1 << a | 1 << b, only_a, only_b)


def mines_left(position: Position) -> Iterator[Deduction]:
    """Add up what some numbers with no cell in common need, and compare with the mines left.

    If they need them all, every other cell is safe. If they leave just one for each other cell,
    those are all mines. The first is the same as "their cells take in every unknown mine" and the
    second as "every unknown safe cell", which is far quicker to search for than a sum.
    """
    unknown, groups = position.unknown, position.groups()
    edge = position.grid.spread(position.opened)
    for wanted in (unknown & position.mines, unknown & ~position.mines):
        if wanted & ~edge:
            continue
        numbers = {group: place for place, group in groups.items() if group & wanted}
        if cover := _cover(wanted, unknown, numbers, MOST_ADDED):
            chosen, rest = cover
            yield Deduction("count", chosen, rest & ~position.mines, rest & position.mines)


def _cover(
    wanted: Bits, rest: Bits, numbers: dict[Bits, int], most: int
) -> tuple[Bits, Bits] | None:
    """Numbers whose groups take in `wanted` without overlapping, and the cells they leave over."""
    if not wanted:
        return (0, rest) if rest else None
    usable = {group: place for group, place in numbers.items() if group & rest == group}
    reach = 0
    for group in usable:
        reach |= group
    if most == 0 or wanted & ~reach:
        return None
    lowest = wanted & -wanted
    for group, place in usable.items():
        if group & lowest and (cover := _cover(wanted & ~group, rest ^ group, usable, most - 1)):
            return cover[0] | 1 << place, cover[1]
    return None


Rule = Callable[[Position], Iterator[Deduction]]
RULES: tuple[Rule, ...] = (one_number, two_numbers, mines_left)  # easiest first


def solve(position: Position) -> bool:
    """Play on for as long as a rule applies. Says whether every safe cell was opened."""
    every_safe_cell = position.grid.everything & ~position.mines
    while position.opened != every_safe_cell:
        safe = mines = 0
        for rule in RULES:
            for reason in rule(position):
                safe |= reason.safe
                mines |= reason.mines
            if safe or mines:
                break
        else:
            return False
        position.opened |= safe
        position.found |= mines
    return True


def solvable(rows: int, columns: int, mines: Set[Cell], first: Cell) -> bool:
    """Whether the three rules clear this board from its first click, with no guess."""
    grid = Grid(rows, columns)
    position = Position(grid, grid.bits(mines), opened=grid.bits([first]))
    return not position.opened & position.mines and solve(position)
