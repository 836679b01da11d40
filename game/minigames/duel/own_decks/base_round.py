"""The base of Practice and races with a teacher's deck: a wide card, and the review panel."""

from collections.abc import Hashable, Iterator, Sequence

from game.i18n import _
from game.minigames.duel import coach
from game.minigames.duel.card import CardRound
from game.minigames.duel.own_decks.text_answer import TextAnswerBox
from game.minigames.duel.rules.answering import Answer
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import pill, titled_card
from game.ui.plain_text import paint_plain
from game.ui.theme import GREEN, LILAC, MUTED, PAPER
from game.ui.widgets import Button


class OwnDeckRound(CardRound):
    box_type = TextAnswerBox
    answer_box: TextAnswerBox
    signs = ""

    @property
    def card(self) -> Box:
        stage = self.area.trim(top=104)
        return stage.centred(h=min(stage.h, 680))

    @property
    def inside(self) -> Box:
        """Where the question goes."""
        return self.card.trim(26, 20, 22, 22)

    @property
    def question_key(self) -> Hashable:
        return len(self.quiz.answers), self.quiz.question is None

    def buttons(self) -> Iterator[Button]:
        self.answer_box.has_keyboard = self.has_keypad
        return self.answer_box.buttons(self.inside, self.play)

    def paint_frame(self, canvas: Canvas, label: str) -> None:
        """Draw the card, under its `label` or, just after a right answer, some praise."""
        praise = self.answer_box.praise
        canvas.sticker(self.card, radius=30, shadow=8)
        top = (self.card.centre[0], self.card.y)
        canvas.part(pill, praise or label, top, GREEN if praise else LILAC)

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        if missed := _missed(self.quiz.answers):
            canvas.note(_("One to go over"), box.top(28), align="left")
            _paint_line(canvas, box.trim(top=30), missed[-1])
        else:
            coach.paint_lesson(canvas, box, self.quiz.answers)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        room, missed = titled_card(canvas, box, _("To go over")), _missed(self.quiz.answers)
        if not missed:
            told = _("No mistakes. Well done!") if self.quiz.answers else _("No answers this time.")
            canvas.note(told, room, 24)
        for answer, cell in zip(missed, room.grid(2, max(2, int(room.h // 96)), 10), strict=False):
            canvas.sticker(cell, PAPER, radius=14, shadow=0, outline=2)
            _paint_line(canvas, cell.inset(14, 4), answer)


def _missed(answers: Sequence[Answer]) -> list[Answer]:
    return list({each.question.key: each for each in answers if not each.right}.values())


def _paint_line(canvas: Canvas, box: Box, answer: Answer) -> None:
    prompt, right = answer.question.prompt, answer.question.answer
    if prompt != right:
        above, box = box.rows((3, 2))
        paint_plain(canvas, prompt, above, 22, MUTED, align="left", heavy=False, may_cut=True)
    paint_plain(canvas, right, box, 30, align="left", may_cut=True)
