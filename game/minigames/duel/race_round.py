"""Classic and Contest: a warm-up for newcomers, 3-2-1, and the race."""

from game.i18n import _, plural
from game.minigames.contract import CONTEST, PRACTICE, Context, Distance, Result, Summary
from game.minigames.duel import panels
from game.minigames.duel.card import CardRound
from game.minigames.duel.lanes import Lane, paint_countdown, paint_hearts, paint_lanes
from game.minigames.duel.questions import Question, deal
from game.minigames.duel.rules import rivals
from game.minigames.duel.rules.race import (
    OPERATIONS,
    PC,
    RACE_MS,
    STRIKES,
    Answer,
    Race,
    Run,
    from_detail,
    place,
    times,
    to_detail,
)
from game.person import Person
from game.ui.canvas import Canvas
from game.ui.layout import Box

WARM_UP = 5
BEAT_MS = 800  # of the 3-2-1


def timed(answers: list[Answer]) -> list[tuple[int, bool]]:
    return [(ms, answer.right) for ms, answer in zip(times(answers), answers, strict=True)]


def recent_form(context: Context) -> rivals.Form:
    races = [p for p in context.own if p.mode != PRACTICE and p.options == context.options]
    answers = [move for past in races[:3] for move in timed(from_detail(past.result.detail))]
    finished = [p for p in races if p.mode == CONTEST and p.result.outcome != "left"]
    return rivals.Form(answers, [past.result.outcome == "won" for past in finished[:10]])


def rival_lanes(context: Context, form: rivals.Form) -> list[Lane]:
    # One replay of each other player, so that no alias runs in two lanes.
    replays = {
        past.person.name: Lane(past.person, Run.of(from_detail(past.result.detail)[:OPERATIONS]))
        for past in reversed(context.others)
        if past.result.outcome != "left"
    }
    lanes = list(replays.values())
    chosen = rivals.choose(form, [lane.run for lane in lanes], context.rng)
    robots = (Person(_("Robot {n}", n=n), None, "") for n in (1, 2, 3))
    return [Lane(next(robots), run) if at is None else lanes[at] for run, at in chosen]


class RaceRound(CardRound):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        level = int(context.options["level"])
        self.contest = context.mode == CONTEST
        self.race = Race(deal(level, context.rng))
        self.warm_up = deal(level, context.rng)[:WARM_UP]
        self.warm_up_answers: list[Answer] = []
        self.rivals = [Lane(Person(_("PC"), None, ""), PC)]
        self.phase = "countdown"
        if self.contest:
            form = recent_form(context)
            if len(form.answers) < WARM_UP - 1:
                self.phase, self.rivals = "warm-up", []
            else:
                self.rivals = rival_lanes(context, form)

    @property
    def question(self) -> Question | None:
        if self.phase == "warm-up":
            return self.warm_up[len(self.warm_up_answers)]
        return self.race.question if self.phase == "race" else None

    @property
    def begun(self) -> bool:
        return self.phase == "race"

    @property
    def lanes(self) -> list[Lane]:
        return [Lane(self.context.player, self.race.run), *self.rivals]

    def _enter(self, phase: str) -> None:
        self.phase, self.elapsed_ms = phase, 0

    def submit(self, given: int) -> None:
        if self.phase == "race":
            self.race.submit(given, self.elapsed_ms)
            if self.race.is_over(self.elapsed_ms):
                self.finish(1600)
            return
        answers = self.warm_up_answers
        answers.append(Answer(self.warm_up[len(answers)], given, self.elapsed_ms))
        if len(answers) == WARM_UP:
            # The first one is spent finding the keys, so it says nothing about pace.
            self.rivals = rival_lanes(self.context, rivals.Form(timed(answers)[1:]))
            self._enter("countdown")

    def tick(self) -> None:
        now = self.elapsed_ms
        if self.phase == "warm-up":
            return
        self.animate(20)
        if self.phase == "countdown" and now >= 3 * BEAT_MS:
            self.app.sound.play("go")
            self._enter("race")
        elif self.phase == "countdown" and now % BEAT_MS == 10:
            self.app.sound.play("tick")
        elif now >= RACE_MS:
            self.finish()
        elif now >= RACE_MS - 5000 and now % 1000 == 0:
            self.app.sound.play("tick")

    def distance(self) -> Distance:
        run = self.race.run
        at = min(len(run.moves) + (not self.over), OPERATIONS)
        return Distance(run.right, OPERATIONS, at, self.over and len(run.moves) < OPERATIONS)

    def _place(self) -> int:
        return place(self.race.run, [lane.run for lane in self.rivals])

    def result(self) -> Result:
        if self.contest:
            outcome = "won" if self._place() == 1 and self.race.run.right else "finished"
        else:
            outcome = "won" if self.race.beat_the_pc else "lost"
        return Result(outcome, self.race.run.score, to_detail(self.race.answers))

    def summary(self) -> Summary:
        run, won = self.race.run, self.result().outcome == "won"
        if won:
            advice = _("Brilliant!")
        elif run.wrong >= STRIKES:
            advice = _("Three mistakes end a round. Take a little more time next go.")
        elif run.right >= 24:
            advice = _("So close!")
        elif run.right:
            advice = _("Good work. Practice will make you faster.")
        else:
            advice = _("Try an easier level, or Practice.")
        name = self.context.player.name
        if self.contest:
            places = (_("Second in the race!"), _("Third in the race!"), _("Good race!"))
            headline = _("You win the race!") if won else places[self._place() - 2]
            scores = plural("{n} right answer.", "{n} right answers.", run.right)
        else:
            headline = _("{name} wins!", name=name) if won else _("The PC wins")
            pc = PC.until(self.elapsed_ms).right
            scores = _("You {you}, PC {pc}.", you=run.right, pc=pc)
        return Summary(headline, f"{scores} {advice}", panels.figures(self.race.answers))

    @property
    def _lane_box(self) -> Box:
        return self.area.bottom(self.area.h * (0.385 if self.contest else 0.27))

    @property
    def stage(self) -> Box:
        return self.area.trim(top=108, bottom=self._lane_box.h + (16 if self.has_keypad else 34))

    def paint_game(self, canvas: Canvas) -> None:
        area, now = self.area, self.elapsed_ms if self.phase == "race" else 0
        if self.phase == "warm-up":
            self._paint_warm_up(canvas)
            return
        number = min(len(self.race.answers) + (not self.over), OPERATIONS)
        label = _("Operation {n} / {total}", n=number, total=OPERATIONS)
        if self.phase == "countdown":
            self.paint_card(canvas, _("Get ready!"), str(3 - self.elapsed_ms // BEAT_MS))
        elif self.over:
            self.paint_card(canvas, label, _("Time!") if now >= RACE_MS else _("The end!"))
        else:
            self.paint_card(canvas, label)
        paint_hearts(canvas, area.top(60), self.race.run.wrong)
        paint_countdown(canvas, area.top(128).right(128), now, pulse=not self.app.calm)
        best = -self.context.best[0] if self.context.best else 0
        wave = None if self.app.calm or self.over else self.age
        paint_lanes(canvas, self._lane_box, self.lanes, now, min(max(best, 0), OPERATIONS), wave)

    def _paint_warm_up(self, canvas: Canvas) -> None:
        number = len(self.warm_up_answers) + 1
        self.paint_card(canvas, _("Warm-up {n} / {total}", n=number, total=WARM_UP))
        box = self._lane_box.centred(900, 150)
        canvas.sticker(box)
        canvas.icon("lightning", box.left(130).centre, 70)
        text = _("These do not count. Answer at your own pace, and we will find rivals to match.")
        canvas.text(text, box.trim(16, 16, 124, 30), 26, align="left", heavy=False)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        if self.contest:
            order, pace, review = box.columns((9, 11, 10), 22)
            panels.paint_order(canvas, order, self.lanes)
        else:
            pace, review = box.columns((17, 10), 22)
        panels.paint_pace(canvas, pace, self.race.answers, with_pc=not self.contest)
        panels.paint_review(canvas, review, self.race.answers)
