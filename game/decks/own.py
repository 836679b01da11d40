"""A deck that a teacher wrote, as it is stored."""

from dataclasses import dataclass
from typing import Literal

from game.decks.card import Card

Kind = Literal["questions", "spellings"]
MAX_DECKS = 500  # in a school
MAX_DECK_NAME = 60  # characters


@dataclass(frozen=True)
class OwnDeck:
    """A spelling is a card whose prompt and only answer are the word."""

    id: str  # empty until it is first saved
    name: str
    kind: Kind
    cards: tuple[Card, ...]
    language: str = ""  # of spellings: which Word finder they feed
    saved: str = ""  # the day, in ISO form


def spelling(word: str) -> Card:
    return Card(word, (word,))
