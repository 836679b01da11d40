"""One player's way through Classic or Contest: a warm-up for newcomers, 3-2-1, and the race."""

import random
from collections.abc import Sequence
from enum import StrEnum

from game.decks.card_deck import READ_A_SECOND, SLOW
from game.decks.deck import Deck
from game.decks.question import Question
from game.minigames.duel.rules import rivals
from game.minigames.duel.rules.answering import Answer, Quiz
from game.minigames.duel.rules.curriculum import deck_called
from game.minigames.duel.rules.detail import Company, to_detail
from game.minigames.duel.rules.race import PC, Ending, Race, place
from game.minigames.duel.rules.rivals import Opponent, RecentForm
from game.minigames.values import CLASSIC, Context, Distance, Result

WARM_UP = 5
BEAT_MS = 800  # of the 3-2-1
COUNTDOWN_MS = 3 * BEAT_MS
CORRECTION_MS, LONGEST_CORRECTION_MS = 2500, 8000  # with more for each letter of the answer


class RacePhase(StrEnum):
    WARM_UP = "warm-up"
    COUNTDOWN = "countdown"
    RACE = "race"


_FIRST_PHASE = {"": RacePhase.WARM_UP, "pair": RacePhase.COUNTDOWN, "class": RacePhase.RACE}


def _careful_reader(deck: Deck) -> RecentForm:
    """A fixed pace with four right in five. Rivals modelled on a guesser would let them win."""
    usual_ms = round(deck.length.ms / deck.length.questions / SLOW)
    return RecentForm([(usual_ms, number % 5 > 0) for number in range(100)])


class Runner(Quiz):
    """A player in a race. Each phase has its own clock, which starts at 0.

    Alone, they meet the PC or three rivals whose runs are fixed before the start. In `company`
    the others are real. A live race starts at once, since the class has counted down together.
    """

    def __init__(self, context: Context, company: Company = "") -> None:
        super().__init__()
        self.context = context
        self.company: Company = "class" if context.classmates else company
        own = context.own_deck
        self.deck: Deck = own or deck_called(context.options["level"])
        # A teacher's race takes minutes, and nobody should sit them out after three mistakes.
        strikes = not (own or context.support.no_strikes)
        self.race = Race(self._deal(), self.deck.length, strikes=strikes)
        self._warm_up = self.deck.deal(context.rng)[:WARM_UP]
        self.warm_up_answers: list[Answer] = []
        self.rivals: list[Opponent] = []
        self.phase = _FIRST_PHASE[self.company]
        if self.against_pc:
            self._line_up([Opponent(PC, None)])
        elif not self.company:
            form = _careful_reader(own) if own else rivals.recent_form(context)
            if len(form.answers) >= WARM_UP - 1:
                self._line_up(rivals.line_up(context, form, self.race))

    def _deal(self) -> list[Question]:
        """A class races the same few of a teacher's questions, each pupil in their own order."""
        context, deck = self.context, self.deck
        if not (context.own_deck and context.race):
            return deck.deal(context.rng)
        keys = [each.key for each in deck.deal(random.Random(context.race))]
        keys, once = keys[: deck.length.questions], min(deck.length.questions, len(set(keys)))
        keys[:once] = context.rng.sample(keys[:once], once)
        return [deck.question(key, context.rng) for key in keys]

    @property
    def against_pc(self) -> bool:
        return self.context.mode == CLASSIC and not self.company

    @property
    def question(self) -> Question | None:
        if self.phase is RacePhase.WARM_UP:
            return self._warm_up[len(self.warm_up_answers)]
        is_on = self.phase is RacePhase.RACE and not (self.is_over or self.correction)
        return self.race.question if is_on else None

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
        if missed := self.correction:
            reading_ms = CORRECTION_MS + 1000 * len(missed.question.answer) / READ_A_SECOND
            if self.now_ms - missed.at_ms >= min(reading_ms, LONGEST_CORRECTION_MS):
                self.go_on()

    def swap(self) -> None:
        """Put another question, just as hard, in place of the one on show."""
        if self.phase is RacePhase.RACE and self.question:
            questions, at = self.race.questions, len(self.answers)
            questions[at] = self.deck.spare(questions[at], questions, self.context.rng)
            self.other_form = ""
            self.go_on()

    def _take(self, answer: Answer) -> None:
        if self.phase is RacePhase.RACE:
            self.race.submit(answer)
            return
        self.warm_up_answers.append(answer)
        if len(self.warm_up_answers) == WARM_UP:
            # The first one is spent finding the keys, so it says nothing about pace.
            form = RecentForm(rivals.timed(self.warm_up_answers)[1:])
            self._line_up(rivals.line_up(self.context, form, self.race))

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
        goal = self.race.length.questions
        at = min(len(self.answers) + (self.ending in (None, Ending.TIME_UP)), goal)
        short = self.is_over and self.ending is not Ending.FINISHED
        return Distance(self.race.run.right, goal, at, short)
