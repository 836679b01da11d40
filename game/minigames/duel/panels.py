"""The duel's statistics: the pace chart, the mistakes, the finishing order, the tables grid."""

from collections.abc import Sequence

from game.i18n import _, decimal, plural
from game.minigames.duel.characters import Character, Mood, name_of, paint_face
from game.minigames.duel.questions import Question, written
from game.minigames.duel.rules.answering import Answer, times
from game.minigames.duel.rules.curriculum import TABLES, TIMES
from game.minigames.duel.rules.drill import Mastery
from game.minigames.duel.rules.race import PC_MS, Run, place
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CORAL, CREAM, GREEN, INK, MUTED, PAPER, STONE, SUN


def figures(answers: Sequence[Answer]) -> list[tuple[str, str]]:
    run, count = Run.of(answers), len(answers)
    accuracy = _("{n}%", n=round(100 * run.right / count)) if count else "–"
    pace = f"{decimal(answers[-1].at_ms / count / 1000)} s" if count else "–"
    return [
        (str(run.right), plural("right answer", "right answers", run.right)),
        (str(run.wrong), plural("mistake", "mistakes", run.wrong)),
        (accuracy, _("accuracy")),
        (pace, _("per operation")),
    ]


def paint_pace(canvas: Canvas, box: Box, answers: Sequence[Answer], *, with_pc: bool) -> None:
    room = titled_card(canvas, box, _("Seconds per operation"))
    if not answers:
        canvas.note(_("No answers this time."), room)
        return
    taken = times(answers)
    chart = room.trim(top=24, right=52)
    tallest = max(*taken, PC_MS * 1.1 if with_pc else 1)
    columns = chart.columns(max(len(answers), 12), min(6, chart.w / 120))
    for answer, ms, column in zip(answers, taken, columns, strict=False):
        stick = column.bottom(max(6, chart.h * ms / tallest))
        canvas.patch(stick, GREEN if answer.right else CORAL, 5)
        if not answer.right:
            canvas.icon("x-circle", (stick.centre[0], stick.y - 13), 22)
    mark = PC_MS if with_pc else sum(taken) / len(taken)
    y = chart.y2 - chart.h * mark / tallest
    canvas.place(canvas.sprite("dashes", (chart.w, 2), _paint_dashes), (chart.centre[0], y))
    label = _("PC") if with_pc else decimal(mark / 1000)
    canvas.text(label, Box(chart.x2 + 6, y - 14, 54, 28), 20)


def _paint_dashes(canvas: Canvas, box: Box) -> None:
    for x in range(0, int(box.w), 14):
        canvas.patch(box.left(8).move(x, 0), INK)


def paint_review(canvas: Canvas, box: Box, answers: Sequence[Answer]) -> None:
    room = titled_card(canvas, box, _("To go over"))
    lines = {
        a.question.fact: (a, _("you put {n}", n=written(a.given))) for a in answers if not a.right
    }
    if answers and not lines:
        slowest = max(zip(times(answers), answers, strict=True))[1]
        lines[slowest.question] = (slowest, _("your slowest"))
        canvas.note(_("No mistakes. Well done!"), room.trim(top=80), 24)
    rows = room.rows(max(3, int(room.h // 70)), 10)
    for (answer, remark), row in zip(lines.values(), rows, strict=False):
        canvas.sticker(row, PAPER, radius=14, shadow=0, outline=2)
        fact, aside = row.inset(14, 0).columns((3, 2), 8)
        solved = f"{answer.question} = {written(answer.question.answer)}"
        canvas.text(solved, fact.centred(h=36), 30, align="left")
        canvas.note(remark, aside.centred(h=48), 20, align="right")


def paint_order(canvas: Canvas, box: Box, lanes: Sequence[tuple[Character, Run]]) -> None:
    """Draw the finishing order. `lanes` starts with the player's."""
    room = titled_card(canvas, box, _("Finishing order"))
    runs = [run for _who, run in lanes]
    ordered = sorted(lanes, key=lambda lane: lane[1].score)
    for lane, row in zip(ordered, room.inset(-8, 0).rows(len(lanes), 4), strict=True):
        who, run = lane
        if lane is lanes[0]:
            canvas.sticker(row, CREAM, radius=14, shadow=0, outline=2)
        canvas.text(str(place(run, runs)), row.left(44), 26)
        mood = Mood.HAPPY if lane is ordered[0] else Mood.CALM
        paint_face(canvas, who, row.trim(left=44).left(44).centred(h=44), mood)
        name = row.trim(left=98, right=56).centred(h=48)
        canvas.text(name_of(who), name, 22, align="left", may_cut=True)
        canvas.text(str(run.right), row.right(56), 26)


def paint_tables(canvas: Canvas, box: Box, known: Mastery) -> None:
    """Draw the times tables: a mastered fact shows its answer, and a missed one a "?"."""
    canvas.part(_paint_tables, box, *known.items())


def _paint_tables(canvas: Canvas, box: Box, *facts: tuple[Question, bool]) -> None:
    known = dict(facts)
    head, *rows = box.rows(len(TABLES) + 1, 2)
    for factor, cell in zip(("×", *TIMES), head.columns(len(TIMES) + 1, 2), strict=True):
        canvas.text(str(factor), cell, 18, MUTED)
    for table, row in zip(TABLES, rows, strict=True):
        first, *cells = row.columns(len(TIMES) + 1, 2)
        canvas.text(str(table), first, 18, MUTED)
        for factor, cell in zip(TIMES, cells, strict=True):
            mastered = known.get(Question(table, "*", factor).fact)
            text = "" if mastered is None else str(table * factor) if mastered else "?"
            _paint_fact(canvas, cell, text)


def _paint_fact(canvas: Canvas, cell: Box, text: str) -> None:
    def paint(on: Canvas, box: Box) -> None:
        on.patch(box, {"": STONE, "?": SUN}.get(text, GREEN), 6)
        on.text(text, box.inset(-4, 0), 18)

    canvas.place(canvas.sprite(("fact", text), (round(cell.w), round(cell.h)), paint), cell.centre)


def paint_tables_key(canvas: Canvas, boxes: Sequence[Box]) -> None:
    meanings = {"56": _("You know it"), "?": _("Keep practising"), "": _("Not met yet")}
    for (text, meaning), box in zip(meanings.items(), boxes, strict=True):
        _paint_fact(canvas, box.left(36).centred(h=26), text)
        canvas.note(meaning, box.trim(left=42), 18, align="left")
