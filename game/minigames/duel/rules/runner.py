"""One player's way through Classic or Contest: a warm-up for newcomers, 3-2-1, and the race."""

from collections.abc import Sequence
from enum import StrEnum

from game.decks.question import Question
from game.minigames.duel.rules import rivals
from game.minigames.duel.rules.answering import Answer, Quiz
from game.minigames.duel.rules.curriculum import deck_called
from game.minigames.duel.rules.detail import Company, to_detail
from game.minigames.duel.rules.race import OPERATIONS, PC, Ending, Race, place
from game.minigames.duel.rules.rivals import Opponent, RecentForm
from game.minigames.values import CLASSIC, Context, Distance, Result

WARM_UP = 5
BEAT_MS = 800  # of the 3-2-1
COUNTDOWN_MS = 3 * BEAT_MS


class RacePhase(StrEnum):
    WARM_UP = "warm-up"
    COUNTDOWN = "countdown"
    RACE = "race"


_FIRST_PHASE = {"": RacePhase.WARM_UP, "pair": RacePhase.COUNTDOWN, "class": RacePhase.RACE}


class Runner(Quiz):
    """A player in a race. Each phase has its own clock, which starts at 0.

    Alone, they meet the PC or three rivals whose runs are fixed before the start. In `company`
    the others are real. A live race starts at once, since the class has counted down together.
    """

    def __init__(self, context: Context, company: Company = "") -> None:
        super().__init__()
        self.context = context
        self.company: Company = "class" if context.classmates else company
        self.deck = deck_called(context.options["level"])
        self.race = Race(self.deck.deal(context.rng), strikes=not context.support.no_strikes)
        self._warm_up = self.deck.deal(context.rng)[:WARM_UP]
        self.warm_up_answers: list[Answer] = []
        self.rivals: list[Opponent] = []
        self.phase = _FIRST_PHASE[self.company]
        if self.against_pc:
            self._line_up([Opponent(PC, None)])
        elif not self.company:
            form = rivals.recent_form(context)
            if len(form.answers) >= WARM_UP - 1:
                self._line_up(rivals.line_up(context, form))

    @property
    def against_pc(self) -> bool:
        return self.context.mode == CLASSIC and not self.company

    @property
    def question(self) -> Question | None:
        if self.phase is RacePhase.WARM_UP:
            return self._warm_up[len(self.warm_up_answers)]
        return self.race.question if self.phase is RacePhase.RACE and not self.is_over else None

    @property
    def answers(self) -> Sequence[Answer]:
        return self.race.answers

    @property
    def race_ms(self) -> int:
        return self.now_ms if self.phase is RacePhase.RACE else 0

    @property
    def ending(self) -> Ending | None:
        return self.race.ending(self.race_ms)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    def tick(self, ms: int) -> None:
        if self.is_over:
            return
        self.now_ms += ms
        if self.phase is RacePhase.COUNTDOWN and self.now_ms >= COUNTDOWN_MS:
            self.phase, self.now_ms = RacePhase.RACE, 0

    def swap(self) -> None:
        """Put another question, just as hard, in place of the one on show."""
        if self.phase is RacePhase.RACE and not self.is_over:
            questions, at = self.race.questions, len(self.answers)
            questions[at] = self.deck.spare(questions[at], questions, self.context.rng)
            self.typed = self.other_form = ""

    def _take(self, answer: Answer) -> None:
        if self.phase is RacePhase.RACE:
            self.race.submit(answer)
            return
        self.warm_up_answers.append(answer)
        if len(self.warm_up_answers) == WARM_UP:
            # The first one is spent finding the keys, so it says nothing about pace.
            form = RecentForm(rivals.timed(self.warm_up_answers)[1:])
            self._line_up(rivals.line_up(self.context, form))

    def _line_up(self, opponents: list[Opponent]) -> None:
        self.rivals, self.phase, self.now_ms = opponents, RacePhase.COUNTDOWN, 0

    @property
    def place(self) -> int:
        return place(self.race.run, [rival.run for rival in self.rivals])

    @property
    def won(self) -> bool:
        """Whether the player won. False in `company`, where one player's round cannot tell."""
        if self.against_pc:
            return self.race.beat_the_pc
        return not self.company and self.place == 1 and self.race.run.right > 0

    def result(self) -> Result:
        outcome = "won" if self.won else "lost" if self.against_pc else "finished"
        return Result(outcome, self.race.run.score, to_detail(self.answers, self.company))

    def distance(self) -> Distance:
        # When time runs out, the player is still on the question that they did not answer.
        at = min(len(self.answers) + (self.ending in (None, Ending.TIME_UP)), OPERATIONS)
        short = self.is_over and self.ending is not Ending.FINISHED
        return Distance(self.race.run.right, OPERATIONS, at, short)
