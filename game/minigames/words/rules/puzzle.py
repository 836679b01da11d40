"""One word to find: its guesses, what they have shown, and the coach's help."""

import random
from collections.abc import Iterable, Sequence

from game.letters import fold
from game.minigames.words.clues import NOTHING, Demand, clue, demands


def draw_answer(answers: Sequence[str], used: list[str], rng: random.Random) -> str:
    """A word that is not in `used`, which is added to. The list starts over once it runs out."""
    fresh = [word for word in answers if fold(word) not in used]
    if not fresh:
        fresh = [word for word in answers if fold(word) != used[-1]] or list(answers)
        used.clear()
    answer = rng.choice(fresh)
    used.append(fold(answer))
    return answer


class Puzzle:
    def __init__(self, answer: str, *, count_repeats: bool, most_tries: int | None = None) -> None:
        self.answer = answer  # with its accents
        self.letters = fold(answer)
        self.count_repeats = count_repeats
        self.most_tries = most_tries
        self.guesses: list[str] = []
        self.clues: list[str] = []
        self.hinted: set[int] = set()  # the places that hints have given away
        self.given_up = False

    @property
    def found(self) -> bool:
        return self.guesses[-1:] == [self.letters]

    @property
    def is_over(self) -> bool:
        return self.found or self.given_up or len(self.guesses) == self.most_tries

    def guess(self, word: str) -> None:
        self.clues.append(clue(self.letters, word, count_repeats=self.count_repeats))
        self.guesses.append(fold(word))

    def known(self) -> dict[str, str]:
        """The best mark that each letter has had, for the keyboard."""
        best: dict[str, str] = {}
        for guess, marks in zip(self.guesses, self.clues, strict=True):
            for letter, mark in zip(guess, marks, strict=True):
                best[letter] = max(mark, best.get(letter, NOTHING), key=_worth)
        return best | {self.letters[at]: self.letters[at].upper() for at in self.hinted}

    def _demands(self) -> list[list[Demand]]:
        pairs = zip(self.guesses, self.clues, strict=True)
        return [demands(guess, marks, count_repeats=self.count_repeats) for guess, marks in pairs]

    def still_fitting(self, words: Iterable[str]) -> list[int]:
        """How many of these words were still possible after each guess."""
        counts, left = [], list(words)
        for of_one_guess in self._demands():
            for demand in of_one_guess:
                left = demand.save_setting(left)
            counts.append(len(left))
        return counts

    def ignored_by(self, word: str) -> Demand | None:
        """Something that earlier clues said and that this guess forgets."""
        return next(
            (d for each in self._demands() for d in each if not d.save_setting([word])), None
        )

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
