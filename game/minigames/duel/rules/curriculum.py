"""Finds the duel's decks, and names what they ask. The skills are loaded on first use."""

import random
from functools import lru_cache

from game.decks.card_deck import CardDeck
from game.decks.deck import Deck
from game.minigames.duel.questions import LEVELS, Level
from game.minigames.values import DECK_NAME, PRACTICE, Options

PATH_OPTIONS = {"deck": "path"}  # the options of a Practice in which the tutor chooses
TABLES = range(2, 13)
TIMES = range(1, 11)
LEVEL_DECKS = {str(number): Level(number) for number in LEVELS}


def deck_called(deck_id: str) -> Deck:
    """A level or a skill."""
    if deck_id in LEVEL_DECKS:
        return LEVEL_DECKS[deck_id]
    from game.decks.skills.catalogue import BY_ID

    return BY_ID[deck_id]


def options_for(deck: Deck, mode: str) -> Options:
    options = {"deck" if mode == PRACTICE else "level": deck.id}
    return options | {DECK_NAME: deck.name} if isinstance(deck, CardDeck) else options


@lru_cache(maxsize=1024)
def deck_with(key: str) -> Deck | None:
    """The first deck that asks this question, if any does: a saved round may hold anything."""
    from game.decks.skills.catalogue import skill_with

    return skill_with(key) or next((each for each in LEVEL_DECKS.values() if key in each), None)


def fact_of(skill_id: str, key: str) -> str:
    """What an answer tells a teacher about: the question itself, or else its whole skill."""
    if not skill_id:
        return key
    from game.decks.skills.catalogue import BY_ID

    return key if skill_id in BY_ID and BY_ID[skill_id].facts else skill_id


def describe_fact(fact: str) -> str:
    if " " in fact:  # an operation, which is its own name
        return fact
    from game.decks.skills.catalogue import BY_ID, skill_with

    if fact in BY_ID:
        return BY_ID[fact].name
    skill = skill_with(fact)
    return str(skill.question(fact, random.Random(0))) if skill else fact
