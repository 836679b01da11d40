"""The screen for two at one PC: a card and a pad for each, above one track."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from game.decks.notation import as_shown
from game.engine.input import ENTER, Input, Key, Text
from game.engine.scene import STEP_MS
from game.i18n import _
from game.minigames.contract import Context, Result, Round, Summary
from game.minigames.duel import gauges, results
from game.minigames.duel.answer_box import STREAK_SHOWS, AnswerBox
from game.minigames.duel.lanes import COLOURS, paint_track
from game.minigames.duel.rules.pair import LEFT, RIGHT, PairRace
from game.minigames.duel.rules.race import Ending
from game.minigames.duel.rules.runner import BEAT_MS
from game.minigames.duel.track import LaneState, Track
from game.ui import keyboard, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.widgets import Button

SIDE_NAMES = ("left", "right")
LINGER_MS = 2000
HEAD, PAD = 66, 109


class PairRound(Round):
    """The number pad is the right player's, and all the rest of the keyboard the left's.

    Each also has keys on the screen, for a finger or the mouse.
    """

    can_swap_question = True
    box_type = AnswerBox

    def __init__(self, left: Context, right: Context) -> None:
        # This screen's clock is real time. PairRace slows each player's by their extra time.
        super().__init__(replace(left, time_percent=100))
        self.pair = PairRace(left, right)
        self.answer_boxes = [self.box_type(self, runner) for runner in self.pair.runners]
        self._limit_ms = self.pair.runners[LEFT].race.length.ms
        self.track = Track(2)
        self._update_track()

    @property
    def begun(self) -> bool:
        return any(runner.answers for runner in self.pair.runners)

    def player_results(self) -> Sequence[Result]:
        return [
            replace(self.pair.result(side), duration_ms=runner.race_ms, moved=bool(runner.answers))
            for side, runner in enumerate(self.pair.runners)
        ]

    def result(self) -> Result:
        return self.pair.result(LEFT)

    def summary(self) -> Summary:
        return results.in_company(self.pair.runners[LEFT])

    def swap_question(self) -> None:
        for runner in self.pair.runners:
            runner.swap()

    def react(self, event: Input) -> bool:
        # Tab lies beside the 1. After a slip onto it, an answer's keys must still get to it.
        meant = isinstance(event, Key | Text) and (event.keypad or self.pair.runners[LEFT].typed)
        if meant and not self.over:
            self.focus = ""
        return super().react(event)

    def play(self, event: Input) -> None:
        if isinstance(event, Key | Text):
            self._give(RIGHT if event.keypad else LEFT, ENTER if event == Text(" ") else event)

    def _give(self, side: int, event: Input) -> None:
        if self.answer_boxes[side].press(event):
            if self.pair.runners[side].ending is Ending.FINISHED:
                self.app.sound.play("finish")
            self._sync_with_rules()

    def tick(self) -> None:
        before = self._clocks()
        self.pair.tick(STEP_MS)
        self.animate(20)
        for now_ms in {now for now, was in zip(self._clocks(), before, strict=True) if now != was}:
            gauges.play_clock_sounds(self.app.sound, now_ms, self._limit_ms)
        if self.pair.is_over:
            self.app.sound.play("finish")
            self._sync_with_rules()

    def _clocks(self) -> list[int]:
        """Each player's own time, which is negative in the count-down."""
        return [min(runner.race_ms, self.pair.now_ms) for runner in self.pair.runners]

    def _sync_with_rules(self) -> None:
        if self._update_track():
            self.app.sound.play("overtake")
        if self.pair.is_over:
            self.animate(LINGER_MS)
            self.finish(LINGER_MS)

    def _update_track(self) -> bool:
        runners = zip(self.pair.runners, self.answer_boxes, strict=True)
        lanes = [LaneState.of_runner(runner, answer_box.streak) for runner, answer_box in runners]
        if (winner := self.pair.winner) is not None:
            lanes[winner] = lanes[winner]._replace(out=False)  # a winner is never drawn dizzy
        return self.track.update(lanes, self.age, either_side=True)

    @property
    def _track_box(self) -> Box:
        return self.area.bottom(140)

    @property
    def _cards(self) -> list[Box]:
        room = self.area.trim(top=116, bottom=self._track_box.h + 22)
        return room.centred(h=min(room.h, 520)).columns(2, 28)

    def buttons(self) -> Iterator[Button]:
        for side, card in enumerate(self._cards):
            digits, others = card.inset(18, 20).bottom(PAD).columns((5, 2.8), 14)
            press = partial(self._touch, side)
            signs = as_shown(self.pair.runners[side].race.question.signs)
            for key in (
                *keyboard.keys(digits, ("12345", "67890"), press),
                *keyboard.keys(others, (signs + keyboard.ERASE, keyboard.SEND), press),
            ):
                key.name = f"{SIDE_NAMES[side]}:{key.name}"
                yield key

    def _touch(self, side: int, key: str) -> None:
        self._give(side, keyboard.as_input(key))

    def paint_game(self, canvas: Canvas) -> None:
        self._paint_clocks(canvas)
        for side, card in enumerate(self._cards):
            canvas.sticker(card, radius=24, shadow=7)
            self._paint_head(canvas, card.top(HEAD), side)
            self._paint_question(canvas, card.trim(HEAD + 6, PAD + 26, 14, 14), side)
        paint_track(canvas, self._track_box, self.track, self, alone=False)

    def _paint_clocks(self, canvas: Canvas) -> None:
        """One clock, unless the players' times run at different speeds."""
        runners = self.pair.runners
        same = len({runner.context.time_percent for runner in runners}) == 1
        clocks = [max(r.race_ms for r in runners)] if same else [r.race_ms for r in runners]
        room = self.area.top(104).move(0, -8).centred(116 * len(clocks) - 12)
        for now_ms, box in zip(clocks, room.columns(len(clocks), 12), strict=True):
            gauges.paint_countdown(canvas, box, self, now_ms, self._limit_ms)

    def _paint_head(self, canvas: Canvas, box: Box, side: int) -> None:
        runner = self.pair.runners[side]
        player, hearts = runner.context.player, box.inset(14, 11).right(146)
        canvas.sticker(box, COLOURS[side], radius=24, shadow=0)
        pictures.portrait(canvas, player.portrait, box.inset(14, 6).left(54))
        canvas.text(player.name, box.trim(14, 14, 80, 170), 28, align="left", may_cut=True)
        canvas.sticker(hearts, radius=22, shadow=0)
        gauges.paint_hearts(canvas, hearts, runner.race.hearts, 34)

    def _news(self, side: int) -> str:
        """What stands in place of a side's question, before and after its race."""
        if not self.pair.started:
            return str(-(self.pair.now_ms // BEAT_MS))
        if self.pair.winner == side:
            return _("You win!")
        ending = self.pair.runners[side].ending
        return gauges.ending_text(ending) if ending else ""

    def _paint_question(self, canvas: Canvas, box: Box, side: int) -> None:
        runner, answer_box = self.pair.runners[side], self.answer_boxes[side]
        line, foot = box.trim(bottom=56).move(answer_box.wobble, 0), box.bottom(56)
        if news := self._news(side):
            canvas.text(news, line, 60 if self.pair.started else 84)
        else:
            answer_box.paint_question(canvas, line)
        if answer_box.paint_feedback(canvas, foot):
            return
        if runner.is_over:
            canvas.note("" if self.over else _("Wait for the other side to finish."), foot, 20)
        elif answer_box.streak >= STREAK_SHOWS:
            gauges.paint_streak(canvas, foot, answer_box.streak, answer_box.settled)
        elif self.app.display.fingertip and self.app.pointing:
            canvas.note(_("Tap the answer, and then the yellow key"), foot, 20)
        else:
            keys = (_("Number row, then Space"), _("Number pad, then Enter"))[side]
            erase = (_("Backspace erases"), _("The + key erases"))[side]
            canvas.note(keys, foot.top(28), 22)
            canvas.note(erase, foot.bottom(24), 18)
