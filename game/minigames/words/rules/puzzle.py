"""One word to find: its guesses, what they have shown, and the coach's help."""

from collections.abc import Iterable

from game.letters import fold
from game.minigames.words.clues import NOTHING, Constraint, clue, constraints


class Puzzle:
    """One hidden word and the guesses at it. `WordsState` decides whether a guess is allowed."""

    def __init__(
        self, answer: str, *, count_repeats: bool, most_guesses: int | None = None
    ) -> None:
        self.answer = answer  # with its accents
        self.letters = fold(answer)
        self.count_repeats = count_repeats
        self.most_guesses = most_guesses
        self.guesses: list[str] = []
        self.clues: list[str] = []
        self.hinted: set[int] = set()  # the places that hints have given away
        self.pictured = False  # its picture was asked for as a hint
        self.given_up = False

    @property
    def found(self) -> bool:
        return self.guesses[-1:] == [self.letters]

    @property
    def is_over(self) -> bool:
        return self.found or self.given_up or len(self.guesses) == self.most_guesses

    def guess(self, word: str) -> None:
        self.clues.append(clue(self.letters, word, count_repeats=self.count_repeats))
        self.guesses.append(fold(word))

    def known(self, guesses: int | None = None) -> dict[str, str]:
        """The best mark that each letter has had, in all guesses or in the first so many."""
        best: dict[str, str] = {}
        for guess, marks in zip(self.guesses[:guesses], self.clues, strict=False):
            for letter, mark in zip(guess, marks, strict=True):
                best[letter] = max(mark, best.get(letter, NOTHING), key=_worth)
        return best | {self.letters[at]: self.letters[at].upper() for at in self.hinted}

    def _constraints(self) -> list[list[Constraint]]:
        pairs = zip(self.guesses, self.clues, strict=True)
        return [
            constraints(guess, marks, count_repeats=self.count_repeats) for guess, marks in pairs
        ]

    def still_fitting(self, words: Iterable[str]) -> list[int]:
        """How many of these words were still possible after each guess."""
        counts, left = [], list(words)
        for of_one_guess in self._constraints():
            for constraint in of_one_guess:
                left = constraint.keep(left)
            counts.append(len(left))
        return counts

    def ignored_by(self, word: str) -> Constraint | None:
        """Something that earlier clues said and that this guess forgets."""
        return next((d for each in self._constraints() for d in each if not d.keep([word])), None)

    def hint(self) -> int | None:
        """Give away the place of one letter. The last unknown one is left to the player."""
        placed = {n for marks in self.clues for n, mark in enumerate(marks) if mark.isupper()}
        unknown = [n for n in range(len(self.letters)) if n not in placed | self.hinted]
        if len(unknown) < 2:
            return None
        self.hinted.add(unknown[0])
        return unknown[0]


def _worth(mark: str) -> int:
    return 2 if mark.isupper() else mark != NOTHING
