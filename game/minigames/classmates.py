"""Small lanes for a live race, for games that have no track of their own."""

from game.minigames.values import Classmate, Context, Distance
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar
from game.ui.theme import CREAM, PARTY, STONE

LANES = 4
LANE_HEIGHT = 64


def paint_classmates(canvas: Canvas, box: Box, context: Context, distance: Distance) -> None:
    """Draw lanes for the player and three classmates: a column or, in a wide box, a row.

    A column needs about 240 by 280 units, and a row 900 by 80. Outside a race it draws nothing.
    """
    if context.classmates is None:
        return
    lanes = [Classmate(context.player, distance), *context.classmates()][:LANES]
    canvas.sticker(box)
    room = box.inset(8)
    cells = room.columns(LANES, 6) if room.w > 3 * room.h else room.rows(LANES, 2)
    for number, ((person, far), cell) in enumerate(zip(lanes, cells, strict=False)):
        cell = cell.centred(h=min(cell.h, LANE_HEIGHT))
        if number == 0:
            canvas.patch(cell, CREAM, 14)
        avatar(canvas, person, cell.trim(left=4).left(46))
        name, track = cell.trim(4, 4, 56, 6).rows(2)
        canvas.text(person.name, name, 18, align="left", may_cut=True)
        colour = STONE if far.out else PARTY[number]
        bar(canvas, track.trim(right=48).centred(h=16), far.done / max(1, far.goal), colour)
        canvas.text(str(far.done), track.right(44), 22)
