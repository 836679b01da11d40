"""The base class of decks, from which every mode deals its questions."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.decks.question import Question

DEAL = 30  # questions


class RaceLength(NamedTuple):
    questions: int = DEAL
    ms: int = 60_000


class Deck(ABC):
    """A set of questions, each with a key. Races, pairs and Practice know nothing more of it.

    A deck is shared by every seat and thread, so it keeps keys, and never translated questions.
    """

    id: str  # stored with every round, so it never changes
    facts = False  # each question is learnt by heart, so it is tracked by itself

    @property
    @abstractmethod
    def name(self) -> str:
        """Translated."""

    @property
    @abstractmethod
    def pools(self) -> Sequence[Sequence[str]]:
        """Its keys, in groups that are about as hard as each other. No key is in two."""

    @property
    def length(self) -> RaceLength:
        return RaceLength()

    def __contains__(self, key: str) -> bool:
        return any(key in pool for pool in self.pools)

    @abstractmethod
    def question(self, key: str, rng: random.Random) -> Question:
        """The question for one of its keys. `rng` may turn it round."""

    def seeded(self, key: str, seed: int) -> Question:
        """The question as every seat that has this seed shows it."""
        return self.question(key, random.Random(f"{seed} {key}"))

    def deal(self, rng: random.Random) -> list[Question]:
        """Thirty questions, from each pool in turn, so that any two deals are as hard.

        None repeats until its pool has run out, and then never twice running.
        """
        piles: list[list[str]] = [[] for _pool in self.pools]
        keys: list[str] = []
        while len(keys) < DEAL:
            for at in rng.sample(range(len(piles)), len(piles)):
                pool = self.pools[at]
                pile = piles[at] = piles[at] or rng.sample(pool, min(len(pool), DEAL))
                keys.append(pile.pop(0 if keys[-1:] == pile[-1:] else -1))
        return [self.question(key, rng) for key in keys[:DEAL]]

    def spare(self, like: Question, dealt: Iterable[Question], rng: random.Random) -> Question:
        """Another question that is as hard and, if the deck has one, not among those dealt."""
        pool = next(pool for pool in self.pools if like.key in pool)
        taken = {question.key for question in dealt}
        unused = [key for key in pool if key not in taken]
        others = [key for key in pool if key != like.key]
        return self.question(rng.choice(unused or others or pool), rng)
