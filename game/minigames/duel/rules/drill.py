"""Practice: twenty questions with no clock, chosen by the tutor and explained by the coach."""

from collections.abc import Sequence

from game.decks.question import Question
from game.decks.skills.catalogue import PATH
from game.minigames.duel.rules.answering import Answer, Quiz, times
from game.minigames.duel.rules.curriculum import PATH_OPTIONS, deck_called
from game.minigames.duel.rules.detail import to_detail
from game.minigames.duel.rules.race import Run
from game.minigames.duel.rules.tutor.choosing import LENGTH, Tutor
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.values import Context, Learner, Result

MISSES_TO_TELL = 2  # after so many, the coach gives the answer, to be copied


class Drill(Quiz):
    """A round of Practice.

    Only the first answer to a question counts. After a mistake the question stays, with the clock
    stopped, while the coach explains and the player tries again. A new skill opens with an
    `example`, which stays until `go_on`.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.mastery = Mastery(Learner(context.age_band, context.today, context.own))
        chosen = None if context.options == PATH_OPTIONS else deck_called(context.options["deck"])
        self.tutor = Tutor(self.mastery, chosen, context.rng, context.support.practise)
        self.passed_before = [self.mastery.has_passed(skill) for skill in PATH]
        self.misses: list[str] = []  # what was given for the question on show
        self.mended = 0  # put right before the answer was told
        self.example: Question | None = None
        self._question: Question | None = None
        self._move_on()

    @property
    def answers(self) -> Sequence[Answer]:
        return self.tutor.answers

    @property
    def done(self) -> int:
        """How many questions are behind the player."""
        return len(self.answers) - bool(self.misses)

    @property
    def is_over(self) -> bool:
        return self.done == LENGTH

    @property
    def question(self) -> Question | None:
        return None if self.example else self._question

    @property
    def answer_is_told(self) -> bool:
        return len(self.misses) >= MISSES_TO_TELL

    def tick(self, ms: int) -> None:
        if not self.misses and not self.example:
            self.now_ms += ms

    def go_on(self) -> None:
        self.example = None

    def ask_for_help(self) -> None:
        """Open the coach, or have it tell the answer. The question counts as missed."""
        if self.question and not self.answer_is_told:
            self.typed = self.other_form = ""
            self._take(Answer(self.question, "", False, self.now_ms))

    def _take(self, answer: Answer) -> None:
        if not self.misses:
            self.tutor.add(answer, times([*self.answers[-1:], answer])[-1])
        elif answer.right and not self.answer_is_told:
            self.mended += 1
        # Nobody is kept at a question for ever, not even one who cannot copy its answer.
        if answer.right or self.answer_is_told:
            self._move_on()
        else:
            self.misses.append(answer.given)

    def _move_on(self) -> None:
        self.misses = []
        self._question = None if self.is_over else self.tutor.next_question()
        self.example = self._question and self.tutor.example_before(self._question)

    def result(self) -> Result:
        answers, is_ahead = self.answers, self.tutor.is_ahead
        ahead = [n for n, each in enumerate(answers) if not each.right and is_ahead(each.question)]
        milestones = self.mastery.milestones()
        detail = to_detail(answers, mended=self.mended, ahead=ahead, milestones=milestones)
        return Result("finished", Run.of(answers).score, detail)
