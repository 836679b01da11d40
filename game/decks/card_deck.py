"""A teacher's questions or spellings, as a deck that any mode can deal."""

import hashlib
import random
import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from game.decks.card import Card
from game.decks.deck import Deck
from game.decks.explanation import Explanation
from game.decks.own import OwnDeck
from game.decks.question import AnswerForm, Question
from game.letters import fold

KEY_PREFIX = "card:"
THINKING_SECONDS = 3
READ_A_SECOND = 12  # characters, which is about 120 words a minute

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
    """It changes only with the card's own question or right answers."""
    text = "\n".join((card.prompt, *sorted(card.answers)))
    return KEY_PREFIX + hashlib.blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def names_others(option: str) -> bool:
    """Whether it makes sense only while the options keep their order."""
    return bool(_NAMES_OTHERS.search(fold(option)))


class CardDeck(Deck):
    """It holds the cards as they were when it was made, so an edit never changes a round."""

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
            seconds=THINKING_SECONDS + sum(map(len, (card.prompt, *options))) / READ_A_SECOND,
        )


_deck_of = lru_cache(maxsize=32)(CardDeck)


def find_deck(deck_id: str, own: Mapping[str, OwnDeck]) -> Deck | None:
    """A skill, or one of `school.decks.by_id()`. None if it is deleted, or is yet to arrive."""
    from game.decks.skills.catalogue import BY_ID

    return _deck_of(own[deck_id]) if deck_id in own else BY_ID.get(deck_id)
