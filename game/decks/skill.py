"""A skill: a deck made of one kind of question and the numbers that go into it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from game.decks.deck import Deck
from game.decks.operation import Operation
from game.decks.question import Question
from game.i18n import _, decimal_mark

Numbers = tuple[int | str, ...]  # the arguments of a kind of question


@dataclass(eq=False)
class Skill(Deck):
    """Its pools are built when it is first dealt, since most pupils meet only a few skills."""

    id: str
    age: int
    title: str  # marked with N_()
    sample: str  # a few signs that stand for it
    ask: Callable[..., Question]  # a function of kinds/
    numbers: Callable[[], Iterable[Iterable[Numbers]]]  # for each pool; of facts, the easiest first
    _: KW_ONLY
    facts: bool = False
    seconds: float = 3
    signs: str = ""

    @property
    def name(self) -> str:
        return _(self.title)

    @property
    def shown_sample(self) -> str:
        return self.sample.replace(".", decimal_mark())

    @cached_property
    def _numbers(self) -> list[Mapping[str, Numbers]]:
        return [{self._key(each): each for each in pool} for pool in self.numbers()]

    @cached_property
    def pools(self) -> Sequence[Sequence[str]]:
        return [list(pool) for pool in self._numbers]

    @cached_property
    def keys(self) -> Sequence[str]:
        return [key for pool in self.pools for key in pool]

    def __contains__(self, key: str) -> bool:
        return any(key in pool for pool in self._numbers)

    def question(self, key: str, rng: random.Random) -> Question:
        numbers = next(pool[key] for pool in self._numbers if key in pool)
        if self.facts and isinstance(numbers, Operation):
            numbers = numbers.either_way(rng)
        asked = self.ask(*numbers)
        return replace(asked, key=key, skill=self.id, seconds=self.seconds, signs=self.signs)

    def _key(self, numbers: Numbers) -> str:
        # 7 × 8 is one fact, whichever table or level asks it.
        if self.facts and isinstance(numbers, Operation):
            return numbers.key
        return ":".join(map(str, (self.id, *numbers)))
