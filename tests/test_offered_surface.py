"""What a release has offered must keep working. Add to this file, and never take away."""

from random import Random

from game.minigames import contract
from game.minigames.duel.questions import deal
from game.minigames.mines.generator import no_guess
from game.minigames.mines.solver import solvable
from game.minigames.words.clues import clue

OFFERED = """BACKSPACE CLASSIC CONTEST ENTER N_ PRACTICE Box Button Canvas Context Game Input Option
Options Past Person Pointer Result Round Score Summary Text WordSource _ plural theme Distance"""


def test_the_four_functions_keep_their_names_and_arguments():
    first = deal(level=1, rng=Random(1))[0]
    assert first.answer == (first.left + first.right * (1 if first.operator == "+" else -1))
    assert clue(answer="cosa", guess="casa", count_repeats=True) == "C?SA"
    mines = no_guess(rows=9, columns=12, count=15, first=(8, 11), rng=Random(1))
    assert isinstance(mines, frozenset) and len(mines) == 15
    assert solvable(rows=9, columns=12, mines=set(mines), first=(8, 11))


def test_the_contract_keeps_its_names():
    assert set(OFFERED.split()) <= set(contract.__all__) <= set(vars(contract))
