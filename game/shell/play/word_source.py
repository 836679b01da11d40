"""The words that a game may ask for: the teacher's lists or ours, and the dictionaries."""

from collections.abc import Sequence

from game.letters import fold
from game.school.school import School
from game.school.words import dictionary, profanity


class SchoolWords:
    """Made for each round, so that a list which the teacher has just edited is read afresh."""

    def __init__(self, school: School) -> None:
        self._school = school
        self._rows: dict[str, Sequence[Sequence[str]]] = {}
        self.problems: list[str] = []  # why a teacher's list was passed over

    def answers(self, language: str, length: int) -> Sequence[str]:
        from game.school.words import wordlists  # it brings the readers of workbooks with it

        if language not in self._rows:
            carried = self._school.events.word_lists().get(language)
            self._rows[language], problem = wordlists.load(self._school.folder, language, carried)
            self.problems += [problem] if problem else []
        return [word for row in self._rows[language] for word in row if len(fold(word)) == length]

    def accepted(self, language: str, length: int) -> frozenset[str]:
        answers = map(fold, self.answers(language, length))
        return dictionary.accepted(language, length).union(answers)

    def is_rude(self, word: str, language: str) -> bool:
        return profanity.rude_guess(word, language)
