"""Practice: the card beside the times tables filling up, and the coach after a mistake."""

from game.engine.scene import STEP_MS
from game.i18n import _
from game.minigames.contract import Context, Result, Summary
from game.minigames.duel import coach, panels, results
from game.minigames.duel.answer_box import paint_struck
from game.minigames.duel.card import CardRound
from game.minigames.duel.questions import Question
from game.minigames.duel.rules.drill import Drill
from game.minigames.values import Cheer
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, titled_card
from game.ui.theme import CORAL, WHITE


class DrillRound(CardRound):
    idle_timeout_s = 120

    def __init__(self, context: Context) -> None:
        self.drill = Drill.of(context)
        super().__init__(context, self.drill)

    def tick(self) -> None:
        self.drill.tick(STEP_MS)

    def answered(self) -> None:
        if self.drill.is_over:
            self.app.sound.play("finish")
            self.finish()

    def result(self) -> Result:
        return self.drill.result()

    def summary(self) -> Summary:
        return results.after_practice(self.drill)

    def make_cheer(self) -> Cheer:
        return results.cheer_practice(self.drill)

    @property
    def _shows_tables(self) -> bool:
        return "*" in self.drill.signs

    @property
    def stage(self) -> Box:
        if self.drill.misses:
            return self.area.trim(top=86, bottom=54)
        return self.area.trim(top=110, bottom=70, right=450 if self._shows_tables else 0)

    @property
    def card(self) -> Box:
        """The card's box, which fills the stage while the coach is explaining."""
        if not self.drill.misses:
            return super().card
        room = self.stage.trim(bottom=76 if self.has_keypad else 0)
        return room.centred(h=min(room.h, 620))

    def paint_game(self, canvas: Canvas) -> None:
        drill, question = self.drill, self.question
        done, total = drill.done, len(drill.questions)
        bar(canvas, self.card._replace(y=self.area.y2 - 30, h=28), done / total, CORAL, WHITE)
        if question and drill.misses:
            asking, showing = self.card.columns((2, 3), 26)
            self._paint_second_go(canvas, asking, question)
            canvas.sticker(showing, radius=24)
            room = showing.inset(26, 22)
            canvas.part(coach.paint_working, room, question, told=drill.answer_is_told)
            return
        label = _("Operation {n} / {total}", n=min(done + 1, total), total=total)
        self.paint_card(canvas, label, _("The end!") if self.over else "")
        if self._shows_tables:
            box = self.area.right(426).centred(h=min(self.area.h, 700))
            room = titled_card(canvas, box, _("Your times tables")).inset(-10, 0)
            # The grid must not give away the answer that is being asked for.
            asked = question and question.fact
            shown = {fact: mastered for fact, mastered in drill.known.items() if fact != asked}
            panels.paint_tables(canvas, room.trim(bottom=104), shown)
            canvas.part(panels.paint_tables_key, tuple(room.bottom(92).trim(left=38).rows(3)))

    def _paint_second_go(self, canvas: Canvas, box: Box, question: Question) -> None:
        canvas.sticker(box, radius=24)
        asked, typing, words, tip = box.inset(22, 18).rows((10, 10, 6, 12), 6)
        canvas.text(f"{question} =", asked.centred(h=96), 80 if len(str(question)) < 8 else 60)
        typing = typing.move(self.answer_box.wobble, 0)
        given, answer = typing.centred(h=min(typing.h, 104)).columns((2, 3), 14)
        paint_struck(canvas, given, self.drill.misses[-1], 52)
        self.answer_box.paint_box(canvas, answer)
        again = _("Not yet. Look, and try again.")
        told = _("Here it is. Type the green number.")
        canvas.text(told if self.drill.answer_is_told else again, words, 25, heavy=False)
        canvas.part(coach.paint_tip, tip.centred(h=min(tip.h, 130)), question)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        tables, review = box.columns((17, 10), 22)
        panels.paint_review(canvas, review, self.drill.answers)
        if not self._shows_tables:
            panels.paint_pace(canvas, tables, self.drill.answers, with_pc=False)
            return
        canvas.sticker(tables)
        side = tables.inset(22, 16).left(200)
        canvas.text(_("Your times tables"), side.top(64), 23, align="left", top=True)
        panels.paint_tables_key(canvas, side.bottom(140).rows(3))
        panels.paint_tables(canvas, tables.trim(8, 12, 224, 16), self.drill.known)
