"""The words that a game may ask for: the teacher's lists or ours, and the dictionaries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import chain
from typing import NamedTuple, Self

from game.decks.card_deck import CardDeck
from game.files.word_lists import dictionary
from game.i18n import LANGUAGES
from game.letters import fold
from game.school.model import Player
from game.school.rules import profanity
from game.school.school import School
from game.shell.week.work import set_decks

ByLength = Mapping[int, Sequence[str]]


class _Answers(NamedTuple):
    by_length: ByLength
    own: bool  # the teacher's
    plain: bool
    problem: str


class SchoolWords:
    """A `WordSource` that reads each file on first use, which must therefore be on the worker.

    One is made for each round, so that a list which the teacher has just edited is read afresh.
    """

    def __init__(self, school: School, player: Player | None = None) -> None:
        self._school = school
        self._work = set_decks(school, player) if player else []
        self.problems: list[str] = []  # why a list that a game asked for was passed over
        self._lists: dict[str, _Answers] = {}
        self._contest: dict[str, ByLength] = {}
        self._accepted: dict[tuple[str, int], Set[str]] = {}

    def read_lists(self) -> Self:
        """Read every language's list, so that `answers` and `is_plain` are safe on the loop."""
        for language in LANGUAGES:
            self._list(language)
        return self

    def answers(self, language: str, length: int) -> Sequence[str]:
        found = self._list(language)
        if found.problem and found.problem not in self.problems:
            self.problems.append(found.problem)
        return found.by_length.get(length, ())

    def contest_answers(self, language: str, length: int) -> Sequence[str]:
        if self._list(language).own:
            return self.answers(language, length)
        if language not in self._contest:
            self._contest[language] = _by_length(dictionary.contest_words(language))
        return self._contest[language].get(length, ())

    def spellings(self, language: str) -> Sequence[str]:
        lists = (deck for deck in self._work if isinstance(deck, CardDeck))
        words = (deck.hidden_words for deck in lists if deck.own.language == language)
        return list(dict.fromkeys(chain.from_iterable(words)))

    def is_plain(self, language: str) -> bool:
        return self._list(language).plain

    def accepted(self, language: str, length: int) -> Set[str]:
        if (language, length) not in self._accepted:
            spellings = (
                word for word in map(fold, self.spellings(language)) if len(word) == length
            )
            answers = {*map(fold, self.answers(language, length)), *spellings}
            self._accepted[language, length] = dictionary.accepted(language, length, answers)
        return self._accepted[language, length]

    def is_rude(self, word: str, language: str) -> bool:
        return profanity.rude_guess(word, language)

    def picture(self, word: str, language: str) -> str:
        return dictionary.pictures(language).get(word, "")

    def _list(self, language: str) -> _Answers:
        from game.files.word_lists import wordlists  # it brings the readers of workbooks with it

        if language not in self._lists:
            carried = self._school.events.word_lists().get(language)
            found = wordlists.load(self._school.word_lists_folder, language, carried)
            by_length = _by_length(found.words)
            self._lists[language] = _Answers(by_length, found.own, found.plain, found.problem)
        return self._lists[language]


def _by_length(words: Sequence[str]) -> ByLength:
    found = defaultdict(list)
    for word in words:
        found[len(fold(word))].append(word)
    return dict(found)
