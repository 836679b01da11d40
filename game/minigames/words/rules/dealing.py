"""Choosing the words to be found."""

import random
from collections.abc import Sequence

from game.letters import fold
from game.minigames.words.rules.vocabulary import CONTEST_WORDS, Vocabulary


def draw_answer(answers: Sequence[str], used: list[str], rng: random.Random) -> str:
    """A word that is not in `used`, which is added to. The list starts over once it runs out."""
    seen = set(used)
    fresh = [word for word in answers if fold(word) not in seen]
    if not fresh:
        fresh = [word for word in answers if fold(word) != used[-1]] or list(answers)
        used.clear()
    answer = rng.choice(fresh)
    used.append(fold(answer))
    return answer


def deal_contest(vocabulary: Vocabulary, rng: random.Random) -> list[str]:
    """Three words, different if the list allows.

    What was played before has no say. So nobody can narrow the choice by using words up, and
    the same seed deals the same words on any PC.
    """
    deal: dict[str, str] = {}
    for words in (vocabulary.answers, vocabulary.spares):
        for word in rng.sample(words, len(words)):
            deal.setdefault(fold(word), word)
    return (list(deal.values()) * CONTEST_WORDS)[:CONTEST_WORDS]
