"""Choosing, of all that can be worked out on a board, the one step worth showing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.minigames.mines.grid import Bits, Cell, places
from game.minigames.mines.solver import RULES, Deduction, Position, Rule

_DIFFICULTY = {"one": 1, "two": 2, "count": 3}


def rests_on(position: Position, reason: Deduction) -> Bits:
    """The mines that must be found before a reason makes sense."""
    if reason.kind == "count":
        return position.found
    return position.found & position.grid.spread(reason.numbers)


def _steps(position: Position, rules: Iterable[Rule] = RULES) -> Iterator[Deduction]:
    """Every deduction, split so that each has one number, or finds only mines."""
    grid, unknown = position.grid, position.unknown
    for rule in rules:
        for reason in rule(position):
            if reason.kind == "one":
                for place in places(reason.numbers):
                    group = grid.around(place) & unknown
                    yield Deduction("one", 1 << place, reason.safe & group, reason.mines & group)
            else:
                yield reason._replace(safe=0) if reason.mines else reason


def _easiest_mines(position: Position) -> list[Deduction]:
    for rule in RULES:
        if steps := [step for step in _steps(position, [rule]) if step.mines]:
            return steps
    return []


class Coach:
    """Works out every mine that the open numbers prove, and remembers how."""

    def __init__(self, seen: Position, near: Cell) -> None:
        self.position = position = replace(seen)
        self._near = near
        # For each mine: how hard its proof is, and the other mines that the proof takes.
        self._proofs: dict[int, tuple[int, Bits]] = {}
        while easiest := _easiest_mines(position):
            for step in easiest:
                proof = self._proof(step, granted=0)
                for place in places(step.mines):
                    self._proofs.setdefault(place, proof)
            for step in easiest:
                position.found |= step.mines

    def nearest_safe(self) -> Deduction | None:
        """A reason for safe cells: the closest, and then the easiest."""
        return min(
            _steps(self.position),
            key=lambda step: (self._distance(step), self._cost(step, granted=0)),
            default=None,
        )

    def next_step(self, flagged: Position) -> Deduction | None:
        """A reason that rests only on the mines found in `flagged`, on the way to a safe cell.

        Having a safe cell as the goal spares a player who uses no flags a tour of old mines.
        """
        goal = min(
            _steps(self.position),
            key=lambda step: (self._cost(step, flagged.found), self._distance(step)),
            default=None,
        )
        useful = goal.safe | self._proof(goal, flagged.found)[1] if goal else 0
        return min(
            _steps(flagged),
            key=lambda step: (
                not (step.safe | step.mines) & useful,
                _DIFFICULTY[step.kind],
                not step.safe,
                self._distance(step),
            ),
            default=None,
        )

    def _proof(self, step: Deduction, granted: Bits) -> tuple[int, Bits]:
        """The hardest rule behind a step, and the mines it takes beyond those granted."""
        difficulty = _DIFFICULTY[step.kind]
        mines = rests_on(self.position, step) & ~granted
        for place in places(mines):
            hardest, earlier = self._proofs[place]
            difficulty = max(difficulty, hardest)
            mines |= earlier & ~granted
        return difficulty, mines

    def _cost(self, step: Deduction, granted: Bits) -> tuple[int, int]:
        difficulty, mines = self._proof(step, granted)
        return difficulty, mines.bit_count()

    def _distance(self, step: Deduction) -> int:
        row, column = self._near
        cells = self.position.grid.cells(step.safe | step.mines)
        return min(max(abs(r - row), abs(c - column)) for r, c in cells)
