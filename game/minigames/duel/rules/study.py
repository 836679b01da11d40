"""Practice of a teacher's questions or spellings: a few new ones a round, among known ones."""

from collections.abc import Sequence

from game.decks.card_deck import CardDeck
from game.decks.question import AnswerForm, Question
from game.minigames.duel.rules.answering import Answer, Quiz
from game.minigames.duel.rules.detail import to_detail
from game.minigames.duel.rules.race import Run
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.values import Context, Learner, Result

MOST_NEW = 4  # new cards that may be missed in a round, before no more new ones are asked
COMES_BACK_AFTER = 3  # questions
MOST_REPEATS = 3


class Study(Quiz):
    """Only the first answer counts. A missed spelling is corrected, and written once more."""

    def __init__(self, context: Context, deck: CardDeck) -> None:
        super().__init__()
        self.deck, self.rng = deck, context.rng
        self.mastery = Mastery(Learner(context.age_band, context.today, context.own))
        self.length = deck.length.questions
        self.mended = 0
        self.second_go = False
        self._answers: list[Answer] = []
        self._new = 0
        self._question: Question | None = deck.question(self._next_key(), self.rng)

    @property
    def answers(self) -> Sequence[Answer]:
        return self._answers

    @property
    def question(self) -> Question | None:
        return None if self.correction else self._question

    @property
    def is_over(self) -> bool:
        return self._question is None and not self.correction

    def tick(self, ms: int) -> None:
        if not (self.correction or self.second_go):
            self.now_ms += ms

    def go_on(self) -> None:
        super().go_on()
        self.covered = self.second_go  # the correction has already shown the word

    def _take(self, answer: Answer) -> None:
        if self.second_go:
            self.mended += answer.right
        else:
            self._new += not answer.right and answer.question.key not in self.mastery.recalls
            self.mastery.add(answer.mark, 0)
            self._answers.append(answer)
        is_spelling = answer.question.form is AnswerForm.SPELLING
        self.second_go = is_spelling and not (answer.right or self.second_go)
        if not self.second_go:
            self.covered, has_more = False, len(self._answers) < self.length
            self._question = self.deck.question(self._next_key(), self.rng) if has_more else None

    def _next_key(self) -> str:
        mastery, recalls, done = self.mastery, self.mastery.recalls, len(self._answers)
        asked = [answer.question.key for answer in self._answers]
        last_asked = {key: number for number, key in enumerate(asked)}
        # Those asked in this round, longest ago first, and then the others, most overdue first.
        again = sorted(last_asked, key=last_asked.__getitem__)
        rested = [key for key in again if done - last_asked[key] > COMES_BACK_AFTER]
        met = [key for key in self.deck.keys if key in recalls and key not in last_asked]
        met.sort(key=lambda key: -mastery.overdue(recalls[key]))
        unseen = [key for key in self.deck.keys if key not in recalls]

        missed_now = [key for key in rested if not recalls[key].right]
        missed_before = [key for key in met if key in mastery.missed]
        due = [key for key in met if mastery.overdue(recalls[key]) >= 1]
        new = unseen if self._new < MOST_NEW else []
        in_turn = [(missed_before, new, due), (new, missed_before, due), (due, missed_before, new)]
        spare = [key for key in again[:-1] if asked.count(key) < MOST_REPEATS]
        wishes = (missed_now, *in_turn[done % 3], met, spare, unseen, again)
        return next(keys[0] for keys in wishes if keys)

    def result(self) -> Result:
        detail = to_detail(self._answers, mended=self.mended)
        return Result("finished", Run.of(self._answers).score, detail)
