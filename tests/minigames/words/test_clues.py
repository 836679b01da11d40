from itertools import product
from random import Random

import pytest

from game.minigames.words.clues import clue, constraints
from game.minigames.words.coach import reminder
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.vocabulary import draw_answer


@pytest.mark.parametrize(
    ("answer", "guess", "hidden", "counted"),
    [
        ("cosa", "casa", "C?SA", "C?SA"),
        ("perro", "error", "e?Ro?", "erRo?"),
        ("carta", "araña", "?r??A", "ar??A"),
        ("mono", "moño", "MO?O", "MO?O"),
        ("melón", "limón", "l?mON", "l?mON"),
        ("playa", "amada", "??A?A", "??A?A"),
        ("CAÇA", "caca", "CA?A", "CA?A"),
        ("cel·la", "CELLA", "CELLA", "CELLA"),
        ("nin\u0303as", "NIÑAS", "NIÑAS", "NIÑAS"),
        ("aabb", "bbaa", "b?a?", "bbaa"),
    ],
)
def test_clues_by_example(answer, guess, hidden, counted):
    assert clue(answer, guess) == hidden
    assert clue(answer, guess, count_repeats=True) == counted


def test_a_guess_of_another_length_is_refused():
    with pytest.raises(ValueError, match="5 letters"):
        clue("gato", "perro")


@pytest.mark.parametrize("counted", [False, True])
def test_a_word_meets_the_demands_exactly_when_it_would_give_the_same_clue(counted):
    words = ["".join(letters) for letters in product("abñ", repeat=5)]
    rng = Random(1)
    for _case in range(120):
        answer, guess = rng.choice(words), rng.choice(words)
        marks, left = clue(answer, guess, count_repeats=counted), words
        for constraint in constraints(guess, marks, count_repeats=counted):
            left = constraint.keep(left)
        assert left == [word for word in words if clue(word, guess, count_repeats=counted) == marks]


def played(answer, *guesses):
    puzzle = Puzzle(answer, count_repeats=True)
    for guess in guesses:
        puzzle.guess(guess)
    return puzzle


def test_the_keyboard_keeps_the_best_mark_of_each_letter():
    assert played("playa", "amada", "yelmo").known() == {
        **dict.fromkeys("mdeo", "?"),
        **{"a": "A", "y": "y", "l": "l"},
    }


def test_the_count_of_fitting_words_shrinks_guess_by_guess():
    words = ["gato", "pato", "rato", "gata", "luna"]
    assert played("gato", "dato", "pato", "gato").still_fitting(words) == [3, 2, 1]


@pytest.mark.parametrize(
    ("guess", "note"),
    [
        ("pesa", "Remember: letter 2 is A."),
        ("mapa", "Remember: the word has no P."),
        ("bajo", "Remember: the word has the letter T."),
        ("tarn", "Remember: letter 1 is not T."),
    ],
)
def test_the_coach_names_the_clue_that_a_guess_forgets(guess, note):
    puzzle = played("gato", "papy", "tabe" if guess == "tarn" else "taxi")
    assert reminder(puzzle.ignored_by(guess)) == note
    assert puzzle.ignored_by("dato") is None


def test_hints_skip_what_is_known_and_leave_the_last_letter():
    puzzle = played("gato", "gris")
    assert [puzzle.hint() for _ in range(3)] == [1, 2, None]


def test_no_answer_comes_twice_before_the_list_is_used_up():
    words, used, rng = ["niño", "gato", "luna", "león"], [], Random(1)
    drawn = [draw_answer(words, used, rng) for _ in range(40)]
    assert all(sorted(drawn[at : at + 4]) == sorted(words) for at in range(0, 40, 4))
    assert all(drawn[at] != drawn[at + 1] for at in range(39))
    assert [draw_answer(["gato"], used, rng) for _ in range(2)] == ["gato", "gato"]
