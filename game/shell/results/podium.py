"""The podium after a race: the player beside their rivals."""

from collections.abc import Sequence

from game.minigames.round import Finisher
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.theme import BRONZE, CREAM, INK, SILVER, STONE, SUN, WHITE, Colour

STEPS = {1: (0.4, SUN), 2: (0.31, SILVER), 3: (0.24, BRONZE)}  # a share of the height, and a colour
GROUND = (0.17, STONE)


def paint_finishers(
    canvas: Canvas, box: Box, finishers: Sequence[Finisher], shown: float, ink: Colour
) -> None:
    """They drop onto their steps from last to first, as `shown` goes from 0 to 1."""
    count = len(finishers)
    columns = box.centred(min(box.w, 190 * count)).columns(count, 8)
    columns[:2] = reversed(columns[:2])  # the winner stands between the second and the third
    for number, (finisher, column) in enumerate(zip(finishers, columns, strict=True)):
        landed = max(0.0, min(1.0, shown * count - (count - 1 - number)))
        share, colour = STEPS.get(finisher.place, GROUND)
        step = column.bottom(box.h * share)
        canvas.part(Canvas.sticker, step, colour, radius=14, shadow=0)
        if landed:
            canvas.part(_paint_labels, step, finisher.name, finisher.score, finisher.is_player, ink)
            side = min(column.w * 0.82, box.h * 0.6 - 84)
            face = around((step.centre[0], step.y - 62 - side / 2 - 60 * (1 - ease(landed))), side)
            if ink == WHITE and not finisher.is_player:  # a robot's outline needs a pale ground
                canvas.patch(face.inset(-4), STONE, side / 4)
            finisher.paint_face(canvas, face)
            if finisher.place == 1 and landed == 1:
                emoji.draw(canvas, "shell/trophy", step.inset(8).bottom(step.h - 66))


def _paint_labels(
    canvas: Canvas, step: Box, name: str, score: str, is_player: bool, ink: Colour
) -> None:
    canvas.text(score, step.top(min(step.h, 56)), 36)
    label = step.top(54).move(0, -57)
    if is_player:
        canvas.sticker(label, CREAM, radius=14, shadow=0, outline=2)
    canvas.text(name, label.inset(4, 5), 20, INK if is_player else ink, may_cut=True)
