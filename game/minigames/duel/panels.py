"""The duel's statistics: the pace chart, the mistakes and the finishing order."""

from collections.abc import Sequence

from game.decks.notation import as_shown
from game.i18n import _, decimal, plural
from game.minigames.duel.characters import Character, Mood, name_of, paint_face
from game.minigames.duel.rules.answering import Answer, times
from game.minigames.duel.rules.race import PC_MS, Run, place
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CORAL, CREAM, GREEN, INK, PAPER


def figures(answers: Sequence[Answer]) -> list[tuple[str, str]]:
    run, count = Run.of(answers), len(answers)
    accuracy = _("{n}%", n=round(100 * run.right / count)) if count else "–"
    pace = f"{decimal(answers[-1].at_ms / count / 1000)} s" if count else "–"
    in_words = any(not answer.question.formula for answer in answers)
    return [
        (str(run.right), plural("right answer", "right answers", run.right)),
        (str(run.wrong), plural("mistake", "mistakes", run.wrong)),
        (accuracy, _("accuracy")),
        (pace, _("per question") if in_words else _("per operation")),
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
    lines = {a.question.key: (a, _you_put(a)) for a in answers if not a.right}
    if answers and not lines:
        taken = times(answers)
        slowest = answers[taken.index(max(taken))]
        lines[slowest.question.key] = (slowest, _("your slowest"))
        canvas.note(_("No mistakes. Well done!"), room.trim(top=80), 24)
    rows = room.rows(max(3, int(room.h // 70)), 10)
    for (answer, remark), row in zip(lines.values(), rows, strict=False):
        canvas.sticker(row, PAPER, radius=14, shadow=0, outline=2)
        row, solved = row.inset(14, 0), answer.question.solved
        # A long formula needs the whole row.
        if maths.measure(canvas, solved, 22).w < row.w - 110:
            canvas.note(remark, row.right(104).centred(h=48), 20, align="right")
            row = row.trim(right=110)
        maths.draw(canvas, solved, row.inset(0, 4), 30, align="left")


def _you_put(answer: Answer) -> str:
    return _("you put {n}", n=as_shown(answer.given)) if answer.given else ""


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
