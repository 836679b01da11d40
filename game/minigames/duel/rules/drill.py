"""Practice: chosen facts with no clock, where the missed and the slow ones come back."""

import random
from collections.abc import Collection, Iterable, Sequence

from game.minigames.duel.questions import Question, either_way
from game.minigames.duel.rules.answering import Answer, Quiz, times
from game.minigames.duel.rules.curriculum import every_fact, name_of, to_practise
from game.minigames.duel.rules.detail import from_detail, to_detail
from game.minigames.duel.rules.race import Run
from game.minigames.values import Context, Result

LENGTH, LONGEST = 20, 30
MOST_DUE = 8
COMES_BACK_AFTER = 3
SLOW_MS = 6000
MISSES_TO_TELL = 2  # after so many, the coach gives the answer, to be copied

Mastery = dict[Question, bool]  # by fact: was the last try both right and quick?


def is_mastered(answer: Answer, took_ms: int) -> bool:
    question = answer.question
    recalled = abs(question.right) <= 12 and abs(question.answer) <= 144
    return answer.right and took_ms <= (SLOW_MS if recalled else 2 * SLOW_MS)


def mastery(rounds: Iterable[Sequence[Answer]]) -> Mastery:
    """What these rounds, oldest first, say about each fact."""
    return {
        answer.question.fact: is_mastered(answer, took)
        for answers in rounds
        for answer, took in zip(answers, times(answers), strict=True)
    }


class Drill(Quiz):
    """A round of Practice.

    Only the first answer to an operation counts. After a mistake the operation stays, with the
    clock stopped, while the coach explains and the player tries again.
    """

    def __init__(
        self,
        level: int,
        signs: Sequence[str],
        tables: Collection[int],
        known: Mastery,
        rng: random.Random,
        set_by_teacher: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.level, self.signs, self.tables = level, signs, tables
        self.known = dict(known)
        self.misses: list[int] = []  # what was given for the operation on show
        self.mended = 0
        self._answers: list[Answer] = []
        facts = every_fact()
        leading = [facts[name] for name in dict.fromkeys(set_by_teacher) if name in facts]
        leading = rng.sample(leading, min(len(leading), LENGTH))
        usual = self._choose(rng)[: LENGTH - len(leading)]
        self.questions = [either_way(fact, rng) for fact in (*leading, *usual)]

    @staticmethod
    def of(context: Context) -> "Drill":
        options = context.options
        return Drill(
            int(options["level"]),
            options["operations"].split(","),
            [int(table) for table in options["tables"].split(",")],
            mastery(from_detail(past.result.detail) for past in reversed(context.own)),
            context.rng,
            context.support.practise,
        )

    def _choose(self, rng: random.Random) -> list[Question]:
        """Some facts that are due, and then each operation in turn, repeating as few as we can."""
        pools = [to_practise(self.level, sign, self.tables) for sign in self.signs]
        due = [
            fact
            for fact, mastered in self.known.items()
            if not mastered
            and fact.operator in self.signs
            and name_of(fact) in every_fact()  # a round from another PC may hold anything
            and (fact.operator not in "*/" or any(fact in pool for pool in pools))
        ]
        chosen = rng.sample(due, min(len(due), MOST_DUE))
        while len(chosen) < LENGTH:
            pool = pools[len(chosen) % len(pools)]
            chosen.append(min(rng.sample(pool, min(len(pool), 24)), key=chosen.count))
        rng.shuffle(chosen)
        return chosen

    @property
    def answers(self) -> Sequence[Answer]:
        return self._answers

    @property
    def done(self) -> int:
        """How many operations are behind the player."""
        return len(self._answers) - bool(self.misses)

    @property
    def is_over(self) -> bool:
        return self.done == len(self.questions)

    @property
    def question(self) -> Question | None:
        return None if self.is_over else self.questions[self.done]

    @property
    def answer_is_told(self) -> bool:
        return len(self.misses) >= MISSES_TO_TELL

    @property
    def shaky(self) -> list[Question]:
        """The facts that were missed or slow in this round, and will come back next time."""
        return [fact for fact, mastered in mastery([self._answers]).items() if not mastered]

    def tick(self, ms: int) -> None:
        if not self.misses:
            self.now_ms += ms

    def _take(self, answer: Answer) -> None:
        if not self.misses:
            self._count(answer)
        elif answer.right:
            self.mended += 1
        # Nobody is kept at an operation for ever, not even one who cannot copy its answer.
        self.misses = [] if answer.right or self.answer_is_told else [*self.misses, answer.given]

    def _count(self, answer: Answer) -> None:
        self._answers.append(answer)
        mastered = self.known[answer.question.fact] = is_mastered(answer, times(self._answers)[-1])
        if not mastered and len(self.questions) < LONGEST:
            self.questions.insert(len(self._answers) + COMES_BACK_AFTER, answer.question)

    def result(self) -> Result:
        detail = to_detail(self._answers, mended=self.mended)
        return Result("finished", Run.of(self._answers).score, detail)
