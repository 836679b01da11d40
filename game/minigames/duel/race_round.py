"""The screen of Classic and Contest: the card above, and the track below."""

from collections.abc import Hashable

from game.engine.scene import STEP_MS
from game.i18n import _
from game.minigames.contract import Context, Distance, Result, Summary
from game.minigames.duel import characters, panels, results
from game.minigames.duel.card import CardRound
from game.minigames.duel.characters import Character
from game.minigames.duel.gauges import ending_text, paint_countdown, paint_hearts, play_clock_sounds
from game.minigames.duel.lanes import paint_track
from game.minigames.duel.rules.race import OPERATIONS, Ending, Race, Run
from game.minigames.duel.rules.rewards import best_before
from game.minigames.duel.rules.runner import BEAT_MS, COUNTDOWN_MS, WARM_UP, RacePhase, Runner
from game.minigames.duel.track import LaneState, Track
from game.minigames.round import Finisher
from game.minigames.values import Cheer, NextRound
from game.ui.canvas import Canvas
from game.ui.layout import Box

# After the player's last answer: a short wait, the rivals' remaining race sped up, another wait.
BREATH_MS, PLAY_OUT_MS, LOOK_MS = 600, 1800, 1200


class RaceRound(CardRound):
    can_swap_question = True
    keypad_top = 150

    def __init__(self, context: Context) -> None:
        self.runner = Runner(context)
        super().__init__(context, self.runner)
        self.track = Track(2 if self.runner.against_pc else 4)
        self._over_at = 0.0

    @property
    def phase(self) -> RacePhase:
        return self.runner.phase

    @property
    def race(self) -> Race:
        return self.runner.race

    @property
    def rivals(self) -> list[tuple[Character, Run]]:
        """The PC, or replays and robots. Live classmates are not among them."""
        machines = iter([characters.PC] if self.runner.against_pc else characters.ROBOTS)
        return [(rival.person or next(machines), rival.run) for rival in self.runner.rivals]

    def result(self) -> Result:
        return self.runner.result()

    def distance(self) -> Distance:
        return self.runner.distance()

    @property
    def question_key(self) -> Hashable:
        return self.phase, len(self.runner.warm_up_answers), len(self.runner.answers)

    def swap_question(self) -> None:
        self.runner.swap()

    def answered(self) -> None:
        self._sync_with_rules()
        self._update_track()

    def tick(self) -> None:
        runner = self.runner
        runner.tick(STEP_MS)
        self._sync_with_rules()
        if runner.phase is not RacePhase.WARM_UP and not self.over:
            self.animate(20)
            before_start = COUNTDOWN_MS if runner.phase is RacePhase.COUNTDOWN else 0
            play_clock_sounds(self.app.sound, runner.now_ms - before_start, self.race.length.ms)

    def _sync_with_rules(self) -> None:
        self.elapsed_ms = self.runner.now_ms
        if self.runner.is_over and not self.over:
            self._over_at = self.age
            plays_out = self._last_move_ms > self.elapsed_ms and not self.app.reduced_motion
            linger = BREATH_MS + PLAY_OUT_MS * plays_out + LOOK_MS
            self.animate(linger)
            if self.runner.ending is not Ending.STRUCK_OUT:
                self.app.sound.play("finish")
            self.finish(linger)

    # The track is decoration: it follows the rules once a frame, and they never look at it.

    def shown(self) -> None:
        super().shown()
        self._update_track()

    def advance_age(self, ms: float) -> None:
        super().advance_age(ms)
        self._update_track()

    def _update_track(self) -> None:
        if self.track.update(self._lanes(), self.age) and not self.over:
            self.app.sound.play("overtake")

    @property
    def _last_move_ms(self) -> int:
        """When the last rival stops. A race against the PC stops with the player."""
        runs = () if self.runner.against_pc else (rival.run for rival in self.runner.rivals)
        length = self.race.length
        return min(length.ms, max((run.end_ms(length) for run in runs), default=0))

    @property
    def _left_to_play_out(self) -> float:
        """The share of the rivals' remaining race that has not been shown yet."""
        if not self.over or self._last_move_ms <= self.elapsed_ms:
            return 0
        return 1 - self.progress(self._over_at + BREATH_MS, PLAY_OUT_MS)

    @property
    def track_ms(self) -> float:
        """The moment of the race that the track shows."""
        if not self.over:
            return self.runner.race_ms
        end = max(self._last_move_ms, self.elapsed_ms)
        return end - (end - self.elapsed_ms) * self._left_to_play_out

    def _lanes(self) -> list[LaneState]:
        runner, ms = self.runner, self.track_ms
        me = LaneState.of_runner(runner, self.answer_box.streak)
        if self.context.classmates:
            classmates = map(LaneState.of_classmate, self.context.classmates())
            return [me._replace(order=(-me.right,)), *classmates]
        rivals = [LaneState.of_run(who, run, ms) for who, run in self.rivals]
        if runner.phase is RacePhase.COUNTDOWN:
            return [me, *(lane._replace(says=characters.greeting(lane.who)) for lane in rivals)]
        if not self.over or self._left_to_play_out:
            return [me, *rivals]
        if runner.against_pc:  # where finishing first or striking out outweighs the count
            first_or_last = -OPERATIONS - 1 if runner.won else 1
            me = me._replace(order=(first_or_last,), crosses=runner.won)
        words = [characters.parting(lane.who, ahead=lane.order <= me.order) for lane in rivals]
        return [me, *(lane._replace(says=says) for lane, says in zip(rivals, words, strict=True))]

    @property
    def _track_box(self) -> Box:
        return self.room.bottom(self.area.h * (0.27 if self.runner.against_pc else 0.4))

    @property
    def card(self) -> Box:
        stage = self.room.trim(top=104, bottom=self._track_box.h + 24)
        return stage.centred(min(stage.w, 1000), min(stage.h, 380))

    @property
    def signs(self) -> str:
        return self.race.question.signs

    def paint_game(self, canvas: Canvas) -> None:
        area, runner = self.area, self.runner
        if runner.phase is RacePhase.WARM_UP:
            self._paint_warm_up(canvas)
            return
        label = _("Operation {n} / {total}", n=runner.distance().at, total=OPERATIONS)
        if runner.phase is RacePhase.COUNTDOWN:
            self.paint_card(canvas, _("Get ready!"), str(3 - runner.now_ms // BEAT_MS))
        elif runner.ending:
            foot = _("The others are finishing…") if self._left_to_play_out else ""
            self.paint_card(canvas, label, ending_text(runner.ending), foot)
        else:
            self.paint_card(canvas, label)
        canvas.part(paint_hearts, area.top(60).move(90, 0), self.race.hearts)
        paint_countdown(canvas, area.top(128).right(128), self, self.track_ms, self.race.length.ms)
        paint_track(canvas, self._track_box, self.track, self, best=best_before(self.context))

    def _paint_warm_up(self, canvas: Canvas) -> None:
        number = len(self.runner.warm_up_answers) + 1
        self.paint_card(canvas, _("Warm-up {n} / {total}", n=number, total=WARM_UP))
        box = self._track_box.centred(self.card.w, 150)
        canvas.sticker(box)
        faces = box.inset(24).left(240).columns(len(characters.ROBOTS), 6)
        for robot, face in zip(characters.ROBOTS, faces, strict=True):
            characters.paint_face(canvas, robot, face)
        text = _("These do not count. Answer at your own pace, and we will find rivals to match.")
        canvas.text(text, box.trim(16, 16, 290, 24), 26, align="left", heavy=False)

    def summary(self) -> Summary:
        if self.runner.company:
            return results.in_company(self.runner)
        if self.runner.against_pc:
            return results.against_the_pc(self.runner)
        return results.against_rivals(self.runner, self.rivals)

    def finishers(self) -> list[Finisher]:
        return results.finishers(self.runner, self.rivals) if self.rivals else []

    def make_cheer(self) -> Cheer:
        return results.cheer_race(self.runner)

    def next_round(self) -> NextRound | None:
        return results.after_this_race(self.runner)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        if self.runner.against_pc or self.runner.company:
            pace, review = box.columns((17, 10), 22)
        else:
            order, pace, review = box.columns((9, 11, 10), 22)
            panels.paint_order(canvas, order, [(self.context.player, self.race.run), *self.rivals])
        panels.paint_pace(canvas, pace, self.race.answers, with_pc=self.runner.against_pc)
        panels.paint_review(canvas, review, self.race.answers)
