"""Races with a teacher's deck. Its texts need the room, so all the runners share one road."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.minigames.duel.gauges import ending_text, paint_countdown
from game.minigames.duel.lanes import COLOURS, paint_road
from game.minigames.duel.own_decks.base_round import OwnDeckRound
from game.minigames.duel.own_decks.text_answer import TextAnswerBox
from game.minigames.duel.pair_round import SIDE_NAMES, PairRound
from game.minigames.duel.race_round import RaceRound
from game.minigames.duel.rules.race import Ending
from game.minigames.duel.rules.runner import BEAT_MS, RacePhase
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.widgets import Button

HEAD = 50


class OwnDeckRace(OwnDeckRound, RaceRound):
    def paint_game(self, canvas: Canvas) -> None:
        runner, head, goal = self.runner, self.area.top(92).move(0, -10), self.race.length.questions
        paint_countdown(canvas, head.right(92), self, self.track_ms, self.race.length.ms)
        road = head.trim(left=520, right=110).centred(h=72)
        paint_road(canvas, road.trim(right=56), self.track, self, goal)
        canvas.text(str(self.race.run.right), road.right(56), 34)
        if runner.phase is RacePhase.COUNTDOWN:
            self.paint_frame(canvas, _("Get ready!"))
            canvas.text(str(3 - runner.now_ms // BEAT_MS), self.inside, 120)
            canvas.note(
                _("Read each one. The most right answers wins."), self.inside.bottom(80), 26
            )
            return
        number = len(runner.answers) if runner.correction else runner.distance().at
        self.paint_frame(canvas, _("Question {n} / {total}", n=number, total=goal))
        if runner.ending and not (runner.correction and runner.ending is Ending.FINISHED):
            canvas.text(ending_text(runner.ending), self.inside, 120)
        else:
            self.answer_box.paint(canvas, self.inside)


class PairAnswerBox(TextAnswerBox):
    digits_only = True


class OwnDeckPair(PairRound):
    """Two cannot type words on one keyboard, so every question has options."""

    box_type = PairAnswerBox

    @property
    def _cards(self) -> list[Box]:
        room = self.area.trim(top=108)
        return room.centred(h=min(room.h, 680)).columns(2, 20)

    def _sides(self) -> Iterator[tuple[int, TextAnswerBox, Box]]:
        for side, (answer_box, card) in enumerate(zip(self.answer_boxes, self._cards, strict=True)):
            assert isinstance(answer_box, TextAnswerBox)
            yield side, answer_box, card.trim(HEAD + 6, 16, 12, 12)

    def buttons(self) -> Iterator[Button]:
        for side, answer_box, box in self._sides():
            for button in answer_box.buttons(box, partial(self._give, side)):
                button.name, button.focusable = f"{SIDE_NAMES[side]}:{button.name}", False
                yield button

    def paint_game(self, canvas: Canvas) -> None:
        self._paint_clocks(canvas)
        road, goal = self.area.top(72).right(470), self.pair.runners[0].race.length.questions
        paint_road(canvas, road, self.track, self, goal)
        for (side, answer_box, box), card in zip(self._sides(), self._cards, strict=True):
            runner, (name, keys) = self.pair.runners[side], card.top(HEAD).inset(20, 6).columns(2)
            canvas.sticker(card, radius=24, shadow=7)
            canvas.sticker(card.top(HEAD), COLOURS[side], radius=24, shadow=0)
            canvas.text(str(runner.race.run.right), name.left(44), 30, align="left")
            canvas.text(
                runner.context.player.name, name.trim(left=48), 26, align="left", may_cut=True
            )
            hint = (_("Keys: the number row"), _("Keys: the number pad"))[side]
            canvas.text(
                answer_box.praise or hint, keys, 20, align="right", heavy=bool(answer_box.praise)
            )
            if news := self._news(side):
                canvas.text(news, box, 60)
            else:
                answer_box.paint(canvas, box)
