"""Practice: the card, and beside it the times tables filling up."""

from game.i18n import _, plural
from game.minigames.contract import Context, Result, Summary
from game.minigames.duel import panels
from game.minigames.duel.card import CardRound
from game.minigames.duel.questions import Question
from game.minigames.duel.rules.drill import Drill, mastery
from game.minigames.duel.rules.race import Run, from_detail, to_detail
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, titled_card
from game.ui.theme import CORAL, WHITE


class DrillRound(CardRound):
    patience_s = 120

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        options = context.options
        self.before = mastery(from_detail(past.result.detail) for past in reversed(context.own))
        self.known = self.before
        self.signs = options["operations"].split(",")
        tables = [int(table) for table in options["tables"].split(",")]
        self.drill = Drill(int(options["level"]), self.signs, tables, self.before, context.rng)

    @property
    def question(self) -> Question:
        return self.drill.question

    @property
    def begun(self) -> bool:
        return bool(self.drill.answers)

    def submit(self, given: int) -> None:
        self.drill.submit(given, self.elapsed_ms)
        self.known = self.before | mastery([self.drill.answers])
        if self.drill.is_over:
            self.finish()

    def result(self) -> Result:
        return Result("finished", Run.of(self.drill.answers).score, to_detail(self.drill.answers))

    def summary(self) -> Summary:
        today = mastery([self.drill.answers])
        shaky = sum(not owned for owned in today.values())
        note = plural(
            "{n} operation will come back next time.",
            "{n} operations will come back next time.",
            shaky,
        )
        note = note if shaky else _("By the end, you knew them all. Try something new!")
        return Summary(_("Well practised!"), note, panels.figures(self.drill.answers))

    @property
    def _shows_tables(self) -> bool:
        return "*" in self.signs

    @property
    def stage(self) -> Box:
        return self.area.trim(top=110, bottom=70, right=450 if self._shows_tables else 0)

    def paint_game(self, canvas: Canvas) -> None:
        done, total = len(self.drill.answers), len(self.drill.questions)
        label = _("Operation {n} / {total}", n=min(done + 1, total), total=total)
        self.paint_card(canvas, label, _("The end!") if self.over else "")
        track = self.card._replace(y=self.area.y2 - 44, h=28)
        bar(canvas, track, done / total, CORAL, WHITE)
        if self._shows_tables:
            box = self.area.right(426).centred(h=min(self.area.h, 700))
            room = titled_card(canvas, box, _("Your times tables")).inset(-10, 0)
            # The grid must not give away the answer that is being asked for.
            shown = {
                fact: owned for fact, owned in self.known.items() if fact != self.question.fact
            }
            panels.paint_tables(canvas, room.trim(bottom=104), shown)
            panels.paint_tables_key(canvas, room.bottom(92).trim(left=38).rows(3))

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
        panels.paint_tables(canvas, tables.trim(8, 12, 224, 16), self.known)
