"""One word to find: its guesses, what they have shown, and the coach's help."""

from collections.abc import Iterable
from itertools import chain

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
        self.filled: set[int] = set()  # the places whose letters fill themselves in
        self.hints = 0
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
        return best | {self.letters[at]: self.letters[at].upper() for at in self.filled}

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

    def count_fitting(self, words: Iterable[str]) -> int:
        """How many of these words fit all that is known now, from clues and from hints."""
        for constraint in chain(self._from_hints(), *self._constraints()):
            words = constraint.keep(words)
        return len(list(words))

    def _from_hints(self) -> list[Constraint]:
        return [Constraint("at", self.letters[at], at) for at in sorted(self.filled)]

    def ignored_by(self, word: str) -> Constraint | None:
        """Something that a clue or a hint has said and that this guess forgets."""
        known = chain(*self._constraints(), self._from_hints())
        return next((each for each in known if not each.keep([word])), None)

    def forgotten(self) -> list[Constraint]:
        """Each time that a guess went against the clue to an earlier one."""
        clues = self._constraints()
        return [
            each
            for number, guess in enumerate(self.guesses)
            for each in chain(*clues[:number])
            if not each.keep([guess])
        ]

    def _placed(self) -> set[int]:
        return {n for marks in self.clues for n, mark in enumerate(marks) if mark.isupper()}

    def keep_placed(self) -> None:
        """Have the letters that are in their places fill themselves in, but never all of them."""
        if len(known := self.filled | self._placed()) < len(self.letters):
            self.filled = known

    def hint(self) -> int | None:
        """Give away the place of one letter. The last unknown one is left to the player."""
        unknown = [n for n in range(len(self.letters)) if n not in self._placed() | self.filled]
        if len(unknown) < 2:
            return None
        self.filled.add(unknown[0])
        self.hints += 1
        return unknown[0]


def _worth(mark: str) -> int:
    return 2 if mark.isupper() else mark != NOTHING
