"""Practice: chosen facts with no clock, where the missed and the slow ones come back."""

import random
from collections.abc import Collection, Iterable, Sequence

from game.minigames.duel.questions import Question, either_way
from game.minigames.duel.rules.curriculum import to_practise
from game.minigames.duel.rules.race import Answer, times

LENGTH, LONGEST = 20, 30
MOST_DUE = 8
COMES_BACK_AFTER = 3
SLOW_MS = 6000

Mastery = dict[Question, bool]  # by fact: was the last try both right and quick?


def is_owned(answer: Answer, took_ms: int) -> bool:
    question = answer.question
    recalled = abs(question.right) <= 12 and abs(question.answer) <= 144
    return answer.right and took_ms <= (SLOW_MS if recalled else 2 * SLOW_MS)


def mastery(rounds: Iterable[Sequence[Answer]]) -> Mastery:
    """What these rounds, oldest first, say about each fact."""
    return {
        answer.question.fact: is_owned(answer, took)
        for answers in rounds
        for answer, took in zip(answers, times(answers), strict=True)
    }


class Drill:
    def __init__(
        self,
        level: int,
        signs: Sequence[str],
        tables: Collection[int],
        known: Mastery,
        rng: random.Random,
    ) -> None:
        self.answers: list[Answer] = []
        pools = [to_practise(level, sign, tables) for sign in signs]
        due = [
            fact
            for fact, owned in known.items()
            if not owned
            and fact.operator in signs
            and (fact.operator not in "*/" or any(fact in pool for pool in pools))
        ]
        chosen = rng.sample(due, min(len(due), MOST_DUE))
        while len(chosen) < LENGTH:
            pool = pools[len(chosen) % len(pools)]
            chosen.append(min(rng.sample(pool, min(len(pool), 24)), key=chosen.count))
        rng.shuffle(chosen)
        self.questions = [either_way(fact, rng) for fact in chosen]

    @property
    def is_over(self) -> bool:
        return len(self.answers) == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[min(len(self.answers), len(self.questions) - 1)]

    def submit(self, given: int, now_ms: int) -> None:
        answer = Answer(self.question, given, now_ms)
        self.answers.append(answer)
        if not is_owned(answer, times(self.answers)[-1]) and len(self.questions) < LONGEST:
            self.questions.insert(len(self.answers) + COMES_BACK_AFTER, answer.question)
