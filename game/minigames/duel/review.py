"""After a live race, the hall goes over the three questions that most pupils missed."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.decks.deck import Deck
from game.decks.question import AnswerForm, Question
from game.i18n import _
from game.minigames.duel.big_question import paint_question
from game.minigames.duel.rules.curriculum import deck_with
from game.minigames.duel.rules.detail import from_detail
from game.minigames.values import Result
from game.ui.canvas import Canvas
from game.ui.parts import Page, heading
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

REVIEWED = 3


class Missed(NamedTuple):
    question: Question
    by: int  # pupils
    asked: int


def most_missed(results: Sequence[Result], deck: Deck | None) -> list[Missed]:
    """A pupil counts once for each question. One that has since left its deck is passed over.

    With no `deck`, each pupil has played their own level.
    """
    rounds = [from_detail(result.detail) for result in results]
    asked = Counter(key for marks in rounds for key in {mark.key for mark in marks})
    missed = Counter(key for marks in rounds for key in {m.key for m in marks if not m.right})
    decks = {key: found for key in missed if (found := deck or deck_with(key)) and key in found}
    worst = sorted(decks, key=lambda k: (-missed[k], asked[k], k))
    return [
        Missed(decks[key].question(key, random.Random(key)), missed[key], asked[key])
        for key in worst[:REVIEWED]
    ]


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
        paint_question(canvas, self.body, question, told=self.told)
