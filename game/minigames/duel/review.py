"""After a live race, the hall goes over the three questions that most pupils missed."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.decks.deck import Deck
from game.decks.notation import with_blank
from game.decks.question import AnswerForm, Question
from game.i18n import _
from game.minigames.duel import coach
from game.minigames.duel.answer_box import paint_prompt, paint_solved
from game.minigames.duel.own_decks import drawing
from game.minigames.duel.own_decks.slate import paint_told
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.curriculum import deck_with
from game.minigames.duel.rules.detail import from_detail
from game.minigames.values import Result
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.plain_text import paint_plain, showable
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

REVIEWED = 3


class Missed(NamedTuple):
    question: Question
    by: int  # pupils
    asked: int


def most_missed(results: Sequence[Result], deck: Deck | None) -> list[Missed]:
    """A pupil counts once for each question. One that has since left its deck is passed over."""
    rounds = [from_detail(result.detail) for result in results]
    asked = Counter(key for marks in rounds for key in {mark.key for mark in marks})
    missed = Counter(key for marks in rounds for key in {m.key for m in marks if not m.right})
    found = []
    for key in sorted(missed, key=lambda key: (-missed[key], asked[key], key)):
        if source := deck if deck and key in deck else deck_with(key):
            found.append(Missed(source.question(key, random.Random(key)), missed[key], asked[key]))
    return found[:REVIEWED]


class RaceReview(Page):
    """Each question is shown first, for the class to try, and then its answer. It names nobody."""

    idle_timeout_s = 600

    def __init__(self, missed: Sequence[Missed]) -> None:
        super().__init__("next")
        self.missed, self.at, self._revealed = missed, 0, False

    @property
    def told(self) -> bool:
        return self._revealed or self.missed[self.at].question.form is AnswerForm.SPELLING

    def _next(self) -> None:
        if not self.told:
            self._revealed = True
        elif self.at + 1 < len(self.missed):
            self.at, self._revealed = self.at + 1, False
        else:
            self.close()

    def widgets(self) -> Iterator[Widget]:
        label = _("Next one") if self.at + 1 < len(self.missed) else _("Done")
        label, box = label if self.told else _("Show the answer"), self.area.top(60).right(340)
        yield Button("next", label, box, self._next, colour=SUN)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        question, by, asked = self.missed[self.at]
        title = _("To go over: {n} of {total}", n=self.at + 1, total=len(self.missed))
        about = _("Missed by {n} of the {total} who had it", n=by, total=asked)
        heading(canvas, self.area.trim(right=360), title, about)
        canvas.sticker(self.body, radius=30, shadow=8)
        room, tip = self.body.inset(22), question.explanation.tip
        if tip:
            if self.told:
                coach.paint_tip(canvas, room.bottom(90), showable(tip))
            room = room.trim(bottom=104)
        if question.formula:
            self._paint_formula(canvas, room, question)
        elif self.told:
            paint_told(canvas, room, Answer(question, "", False, 0))
        elif question.options:
            words, places = drawing.option_places(room, question.options)
            paint_plain(canvas, question.prompt, words, 40)
            for option, label, place in zip(question.options, "ABCDEF", places, strict=False):
                canvas.sticker(place, radius=18, shadow=0)
                drawing.paint_option(canvas, place, option, label)
        else:
            paint_plain(canvas, question.prompt, room, 64)

    def _paint_formula(self, canvas: Canvas, room: Box, question: Question) -> None:
        if self.told:
            line = paint_prompt(canvas, room.top(160), question)
            paint_solved(canvas, line, question.formula, question.answer, 72)
            coach.paint_working(canvas, room.trim(top=170), question, told=True)
        else:
            line = paint_prompt(canvas, room.centred(h=340), question)
            maths.draw(canvas, with_blank(question.formula), line, 130)
