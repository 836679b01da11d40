"""Practice: the question on its card, and the coach after a mistake or before a new skill."""

from collections.abc import Iterator

from game.decks.question import Question
from game.decks.skills.catalogue import BY_ID
from game.engine.input import ENTER, Input, Text
from game.engine.scene import STEP_MS
from game.i18n import _
from game.minigames.contract import Context, Result, Summary
from game.minigames.duel import coach, known, panels, practice_results
from game.minigames.duel.answer_box import (
    other_form_advice,
    paint_prompt,
    paint_solved,
    paint_struck,
)
from game.minigames.duel.card import CardRound
from game.minigames.duel.rules.drill import Drill
from game.minigames.duel.rules.tutor.choosing import LENGTH
from game.minigames.values import Cheer, NextRound
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, pill
from game.ui.theme import CORAL, CREAM, SUN, WHITE
from game.ui.widgets import Button

EXAMPLE_STAYS_MS = 500  # a press this soon was meant for the question before


class DrillRound(CardRound):
    idle_timeout_s = 120

    def __init__(self, context: Context) -> None:
        self.drill = Drill(context)
        super().__init__(context, self.drill)
        self._answered_at = 0.0

    def tick(self) -> None:
        self.drill.tick(STEP_MS)

    def play(self, event: Input) -> None:
        if self.drill.example and event == ENTER:
            self._go_on()
        elif event == Text("?"):
            self.drill.ask_for_help()
        else:
            super().play(event)

    def _go_on(self) -> None:
        if self.age - self._answered_at >= EXAMPLE_STAYS_MS:
            self.drill.go_on()

    def answered(self) -> None:
        self._answered_at = self.age
        if self.drill.is_over:
            self.app.sound.play("finish")
            self.finish()

    def result(self) -> Result:
        return self.drill.result()

    def summary(self) -> Summary:
        return practice_results.summary(self.drill)

    def make_cheer(self) -> Cheer:
        return practice_results.cheer(self.drill)

    def next_round(self) -> NextRound | None:
        return practice_results.next_round(self.drill)

    @property
    def signs(self) -> str:
        return self.question.signs if self.question else ""

    @property
    def room(self) -> Box:
        return self.area if self.drill.example else super().room

    @property
    def card(self) -> Box:
        stage = self.room.trim(top=self.keypad_top, bottom=48)
        tallest = 700 if self.drill.misses or self.drill.example else 440
        return stage.centred(min(stage.w, 1000), min(stage.h, tallest))

    def buttons(self) -> Iterator[Button]:
        corner = self.area.top(60).right(300)
        if self.drill.example:
            box = self.card.inset(22, 20).bottom(66).right(220)
            yield Button("go-on", _("My turn"), box, self._go_on, icon="play", colour=SUN)
            return
        yield from super().buttons()
        if self.question and not self.drill.answer_is_told:
            yield Button("show", "", corner, self.drill.ask_for_help, face=_paint_show_me)

    def paint_game(self, canvas: Canvas) -> None:
        drill, question = self.drill, self.question
        foot = self.card._replace(y=self.area.y2 - 26, h=28)
        bar(canvas, foot.trim(right=104), drill.done / LENGTH, CORAL, WHITE)
        canvas.text(f"{min(drill.done + 1, LENGTH)} / {LENGTH}", foot.right(96), 22, align="right")
        if drill.example:
            self._paint_example(canvas, drill.example)
        elif question and drill.misses:
            self._paint_second_go(canvas, question)
        elif question:
            self.paint_card(canvas, self._label(question))
        else:
            self.paint_card(canvas, _("Well practised!"), _("The end!"))

    def _label(self, question: Question) -> str:
        tutor, skill = self.drill.tutor, BY_ID.get(question.skill)
        if tutor.is_challenge(question):
            return _("A challenge!")
        if question.key in self.drill.mastery.missed:
            return _("Here it is again")
        return skill.name if skill else tutor.chosen.name if tutor.chosen else _("Practice")

    def _paint_coach(self, canvas: Canvas, label: str, question: Question, *, told: bool) -> Box:
        """Draw the card with the working, and return the room for the question at its top."""
        card = self.card
        canvas.sticker(card, radius=30, shadow=8)
        canvas.part(pill, label, (card.centre[0], card.y), CREAM)
        room = card.inset(22, 14).trim(top=14)
        height = (126 if "/" in question.signs else 92) + 34 * bool(question.prompt)
        working = room.trim(top=height + 8, bottom=86)
        canvas.part(coach.paint_working, working, question, told=told)
        return room.top(height)

    def _paint_tip(self, canvas: Canvas, tip: str) -> None:
        box = self.card.inset(22, 14).bottom(74).trim(right=240 if self.drill.example else 0)
        canvas.part(coach.paint_tip, box, tip)

    def _paint_example(self, canvas: Canvas, example: Question) -> None:
        label = _("Something new: {skill}", skill=BY_ID[example.skill].name)
        line = paint_prompt(canvas, self._paint_coach(canvas, label, example, told=True), example)
        paint_solved(canvas, line, example.formula, example.answer, 60)
        self._paint_tip(canvas, example.explanation.tip)

    def _paint_second_go(self, canvas: Canvas, question: Question) -> None:
        drill, given = self.drill, self.drill.misses[-1]
        label = _("Not yet. Look, and try again.") if given else _("Look, and have a go.")
        if drill.answer_is_told:
            label = _("Here it is. Type the green number.")
        line = self._paint_coach(canvas, label, question, told=drill.answer_is_told)
        line = line.move(self.answer_box.wobble, 0)
        asked = self.answer_box.paint_question(canvas, line.trim(right=150))
        if given:
            paint_struck(canvas, asked.right(140).move(150, 0), given, 44)
        advice = other_form_advice(question) if drill.other_form else ""
        self._paint_tip(canvas, advice or question.explanation.tip)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        left, review = box.columns((17, 10), 22)
        panels.paint_review(canvas, review, self.drill.answers)
        if sum(answer.question.skill.startswith("table") for answer in self.drill.answers) >= 5:
            known.paint_tables(canvas, left, self.drill.mastery.recalls)
        elif skills := practice_results.skills_met(self.drill):
            known.paint_skills(canvas, left, skills)
        else:
            panels.paint_pace(canvas, left, self.drill.answers, with_pc=False)


def _paint_show_me(canvas: Canvas, box: Box) -> None:
    emoji.draw(canvas, "duel/owl", box.inset(14, 6).left(48))
    canvas.text(_("Show me how"), box.trim(6, 6, 70, 12), 24)
