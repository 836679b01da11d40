"""A teacher's questions or spellings, as a deck that any mode can deal."""

import hashlib
import math
import random
import re
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from statistics import fmean

from game import languages
from game.decks.card import Card
from game.decks.deck import Deck, RaceLength
from game.decks.explanation import Explanation
from game.decks.own import OwnDeck
from game.decks.question import AnswerForm, Question, Verdict
from game.decks.typed import as_spelt
from game.letters import fold, is_word

KEY_PREFIX = "card:"
THINKING_SECONDS = 3
READ_A_SECOND = 12  # characters, which is about 120 words a minute
FEWEST_QUESTIONS, MOST_QUESTIONS, LONGEST_ROUND_S = 10, 15, 300
SLOW = 1.5  # a slow reader takes this many times as long
MOST_SIGNS = 12  # on the keys, unless one answer needs more
ROOM_FOR_TWO, LONGEST_MADE_OPTION = 560, 60  # characters
_ON_EVERY_KEYBOARD = set(string.ascii_lowercase + string.digits + " '-")

_LABEL = r"\(?[a-f1-6][.)]?"
_AND = r"(?:,| (?:&|and|n?or|y|e|i|o|ou|nin?))"
_OPTION = r"(?:options?|answers?|opcion(?:e?s)?|opcio|resp[a-z]+st[ae]s?|only|solo|so|nomes)"
_NAMES_OTHERS = re.compile(
    # "all of the above", "ninguna de las anteriores", "totes són correctes"
    r"\b(?:all|none|both|neither|any|either)\b.*\b(?:above|below|previous|preceding|these|them)\b"
    r"|\b(?:tod[ao]s|totes|tots|ning\w+|cap|amb\w+|d[ou][aeo]?s)\b.*\b(?:anterior|primeir|primer)"
    r"|^(?:all|none|both|neither|tod[ao]s|totes|ning\w+|cap|amb[ao]s|ambdues|las dos|as duas)\b"
    r"(?:\W*$|.*\b(?:correct|right|true|ciert|cert|verda|fals|wrong|incorrect))"
    # "A and B", "la a y la c", "only B", "option 2"
    rf"|(?<![\w'])\(?[a-f][.)]?{_AND} (?:la |a )?{_LABEL}(?!\w)"
    rf"|\b{_OPTION} (?:la )?{_LABEL}(?:\W*$|{_AND} )"
)


def is_card(key: str) -> bool:
    """Whether a saved answer was to a teacher's question or spelling, and not to maths."""
    return key.startswith(KEY_PREFIX)


def key_of(card: Card) -> str:
    """A card's id: a hash of its prompt and right answers, so other edits keep its history."""
    text = "\n".join((card.prompt, *sorted(card.answers)))
    return KEY_PREFIX + hashlib.blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def names_others(option: str) -> bool:
    """Whether an option refers to others, as "all of the above" does. They are not shuffled."""
    return bool(_NAMES_OTHERS.search(fold(option)))


def _reading_seconds(prompt: str, options: Sequence[str]) -> float:
    return THINKING_SECONDS + sum(map(len, (prompt, *options))) / READ_A_SECOND


class CardDeck(Deck):
    """A snapshot of a teacher's deck, so that an edit never changes a round in play."""

    facts = True

    def __init__(self, own: OwnDeck) -> None:
        self.own, self.id = own, own.id

    @property
    def name(self) -> str:
        return self.own.name

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """By key, in the teacher's order."""
        return {key_of(card): card for card in self.own.cards}

    @cached_property
    def keys(self) -> Sequence[str]:
        return list(self.cards)

    @property
    def pools(self) -> Sequence[Sequence[str]]:
        return [self.keys]

    @cached_property
    def length(self) -> RaceLength:
        """A race's questions and time limit, set so that a slow reader can finish it."""
        seconds = SLOW * fmean(
            _reading_seconds(card.prompt, card.options) + len(card.answers[0]) * (not card.options)
            for card in self.cards.values()  # typing takes a second a key
        )
        fitting = max(FEWEST_QUESTIONS, int(LONGEST_ROUND_S / seconds))
        questions = min(fitting, MOST_QUESTIONS, 2 * len(self.keys))
        return RaceLength(questions, 30_000 * math.ceil(questions * seconds / 30))

    def __contains__(self, key: str) -> bool:
        return key in self.cards

    def question(self, key: str, rng: random.Random) -> Question:
        card = self.cards[key]
        options, form = card.options, AnswerForm.CHOICE if card.options else AnswerForm.TEXT
        if not any(map(names_others, options)):
            options = tuple(rng.sample(options, len(options)))
        return Question(
            "",
            card.answers,
            Explanation(card.explanation),
            card.prompt,
            AnswerForm.SPELLING if self.own.kind == "spellings" else form,
            options,
            key=key,
            skill=self.id,
            seconds=_reading_seconds(card.prompt, options),
            signs="" if options else self._signs_for(card),
        )

    def _signs_in(self, card: Card) -> set[str]:
        typed = as_spelt(card.answers[0])
        return set(typed if self.own.kind == "spellings" else fold(typed)) - _ON_EVERY_KEYBOARD

    @cached_property
    def _common_signs(self) -> list[str]:
        typed = (card for card in self.own.cards if not card.options)
        counts = Counter(sign for card in typed for sign in sorted(self._signs_in(card)))
        language = languages.BY_CODE.get(self.own.language)
        return [sign for sign, _count in counts.most_common()] + [
            *(language.accents if language else "")
        ]

    def _signs_for(self, card: Card) -> str:
        """The extra on-screen keys for a card, padded with others so that they give no hint."""
        needed = self._signs_in(card)
        signs = list(dict.fromkeys((*needed, *self._common_signs)))[: max(MOST_SIGNS, len(needed))]
        return "".join(sorted(signs))

    @cached_property
    def hidden_words(self) -> Sequence[str]:
        """The spellings that suit the Word finder: not "is", nor "don't"."""
        is_list = self.own.kind == "spellings" and self.own.language in languages.BY_CODE
        words = (card.prompt.lower() for card in self.own.cards if is_list)
        return [word for word in words if is_word(fold(word)) and 3 <= len(fold(word)) <= 20]

    @cached_property
    def for_two(self) -> "ChoiceDeck":
        return ChoiceDeck(self.own)


class ChoiceDeck(CardDeck):
    """The cards that two can play at one PC, all as multiple choice. There may be none.

    A typed question takes its wrong options from the answers to the others.
    """

    @cached_property
    def _others(self) -> list[str]:
        typed = (card.answers[0] for card in self.own.cards if not card.options)
        short = {fold(as_spelt(each)): each for each in typed if len(each) <= LONGEST_MADE_OPTION}
        return [] if self.own.kind == "spellings" else list(short.values())

    def _suits(self, card: Card) -> bool:
        if not card.options:
            is_short = len(card.answers[0]) <= LONGEST_MADE_OPTION
            return is_short and len(self._others) > len(card.answers)
        places = len(card.options) + len(card.options) % 2
        return len(card.prompt) + places * max(map(len, card.options)) <= ROOM_FOR_TWO

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return {key_of(card): card for card in self.own.cards if self._suits(card)}

    def question(self, key: str, rng: random.Random) -> Question:
        asked = super().question(key, rng)
        if asked.options:
            return asked
        others = rng.sample(self._others, min(len(self._others), 40))
        others.sort(key=lambda each: each[0].isdigit() != asked.answer[0].isdigit())
        wrong = islice((each for each in others if asked.judge(each) is Verdict.WRONG), 3)
        options = [asked.answer, *wrong]
        rng.shuffle(options)
        return replace(asked, form=AnswerForm.CHOICE, options=tuple(options))


_deck_of = lru_cache(maxsize=32)(CardDeck)


def find_deck(deck_id: str, own: Mapping[str, OwnDeck]) -> Deck | None:
    """A skill, or one of `school.decks.by_id()`. None if it is deleted, or is yet to arrive."""
    from game.decks.skills.catalogue import BY_ID

    return _deck_of(own[deck_id]) if deck_id in own else BY_ID.get(deck_id)
