"""Practice of a teacher's deck. After a mistake, the owl gives the teacher's explanation."""

from collections.abc import Iterator
from functools import partial

from game.decks.card_deck import CardDeck
from game.engine.input import ENTER, Input
from game.engine.scene import STEP_MS
from game.i18n import _
from game.minigames.contract import Context, Result, Summary
from game.minigames.duel import coach
from game.minigames.duel.own_decks.base_round import OwnDeckRound
from game.minigames.duel.own_decks.drawing import paint_answer_told
from game.minigames.duel.panels import figures
from game.minigames.duel.results import headline_for
from game.minigames.duel.rules.curriculum import PATH_OPTIONS
from game.minigames.duel.rules.rewards import drill_stars
from game.minigames.duel.rules.study import Study
from game.minigames.duel.rules.tutor.standing import standing_of
from game.minigames.values import PRACTICE, Cheer, NextRound
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar
from game.ui.plain_text import showable
from game.ui.theme import LILAC, SUN, WHITE
from game.ui.widgets import Button

CORRECTION_STAYS_MS = 700  # a press this soon was meant for the question
FOOT, LONG_FOOT = 84, 130
LONG_TIP = 180  # characters. The wrong options make way for a longer explanation.


class StudyRound(OwnDeckRound):
    idle_timeout_s = 180

    def __init__(self, context: Context, deck: CardDeck) -> None:
        self.study = Study(context, deck)
        super().__init__(context, self.study)
        self._answered_at = 0.0

    def tick(self) -> None:
        was_open = self.study.may_answer
        self.study.tick(STEP_MS)
        self.stale |= self.study.may_answer != was_open

    def play(self, event: Input) -> None:
        if not self.study.correction:
            super().play(event)
        elif event == ENTER and self.age - self._answered_at >= CORRECTION_STAYS_MS:
            self.study.go_on()
            self.answered()

    def answered(self) -> None:
        self._answered_at = self.age
        if self.study.is_over:
            self.app.sound.play("finish")
            self.finish()

    @property
    def inside(self) -> Box:
        # Options stay where they are when they are corrected. A field's keys make way.
        question = self.study.question
        has_field = question and not question.options
        return super().inside.trim(bottom=0 if has_field else self._foot.h + 10)

    @property
    def _has_long_tip(self) -> bool:
        missed = self.study.correction
        return bool(missed and len(missed.question.explanation.tip) > LONG_TIP)

    @property
    def _foot(self) -> Box:
        return super().inside.bottom(LONG_FOOT if self._has_long_tip else FOOT)

    def buttons(self) -> Iterator[Button]:
        yield from super().buttons()
        if self.study.correction:
            covers = self.study.second_go
            label, icon = (_("Cover it"), "eye-slash") if covers else (_("Go on"), "play")
            box, go_on = self._foot.right(200).centred(h=66), partial(self.play, ENTER)
            yield Button("go-on", label, box, go_on, icon=icon, colour=SUN)

    def paint_game(self, canvas: Canvas) -> None:
        study, strip = self.study, self.area.top(60).right(620).centred(h=28)
        done = len(study.answers) - bool(study.correction or study.second_go)
        bar(canvas, strip.trim(right=104), done / study.length, LILAC, WHITE)
        count = f"{min(done + 1, study.length)} / {study.length}"
        canvas.text(count, strip.right(96), 22, align="right")
        self.paint_frame(canvas, self._label())
        if (missed := study.correction) and self._has_long_tip:
            canvas.part(paint_answer_told, self.inside, missed.question, missed.given)
        else:
            self.answer_box.paint(canvas, self.inside)
        if study.correction:
            comes_back = "" if study.second_go else _("Remember it: it will come back.")
            tip = study.correction.question.explanation.tip or comes_back
            tip = showable(tip) or _("Look at the green letters. Then write it once more.")
            canvas.part(coach.paint_tip, self._foot.trim(right=216), tip)
        elif study.question and study.question.options:
            canvas.note(_("Press an answer, or its key"), self._foot)
        elif study.is_over:
            canvas.text(_("The end!"), self.card, 120)

    def _label(self) -> str:
        study, question = self.study, self.study.question
        if question is None:
            return _("Not yet. Have a look.") if study.correction else _("Well practised!")
        if question.key in study.mastery.missed:
            return _("Here it is again")
        return _("Look, cover, write") if study.deck.own.kind == "spellings" else _("Practice")

    def result(self) -> Result:
        return self.study.result()

    def summary(self) -> Summary:
        standing = standing_of(self.study.mastery, self.study.deck)
        return Summary(_("Well practised!"), standing.words, figures(self.study.answers))

    def next_round(self) -> NextRound | None:
        has_all = standing_of(self.study.mastery, self.study.deck).right == 1
        return NextRound(_("Go on"), PRACTICE, PATH_OPTIONS) if has_all else None

    def make_cheer(self) -> Cheer:
        study, standing = self.study, standing_of(self.study.mastery, self.study.deck)
        target = _("Next: get the others right too")
        if standing.right == 1:
            another_day = _("Next: get them right on another day, and they are known")
            target = another_day if standing.due else _("You know them all!")
        headline = headline_for(sum(answer.right for answer in study.answers))
        return Cheer(headline, drill_stars(study.answers, study.mended), target)
