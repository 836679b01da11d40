"""Every fact that the duel can ask, under the name that teachers see: "7 × 8"."""

from collections.abc import Collection, Mapping
from functools import cache

from game.minigames.duel.questions import LEVELS, Question, blueprint, facts

TABLES = range(2, 13)
TIMES = range(1, 11)


def of_level(level: int) -> list[Question]:
    return [question for _count, pool in blueprint(level) for question in pool]


def to_practise(level: int, sign: str, tables: Collection[int]) -> list[Question]:
    """What Practice draws from, for one operation."""
    if sign in "*/":
        return facts(TIMES, sign, tables)
    # The first levels have no powers, so borrow from the first that does.
    pools = ([q for q in of_level(at) if q.operator == sign] for at in LEVELS[level - 1 :])
    return next(pool for pool in pools if pool)


def name_of(question: Question) -> str:
    """A fact's name, which is the same for 7 × 8 and 8 × 7."""
    return str(question.fact)


@cache
def every_fact() -> Mapping[str, Question]:
    """All that any level or any choice of tables deals, by name."""
    raced = (question for level in LEVELS for question in of_level(level))
    tables = (question for sign in "*/" for question in facts(TIMES, sign, TABLES))
    return {name_of(question): question for question in (*raced, *tables)}
