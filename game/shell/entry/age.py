"""Asks a child's age, in a way that needs no reading."""

from collections.abc import Callable, Iterator
from functools import partial

from game.i18n import _
from game.school.model import AGE_BANDS
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page
from game.ui.theme import BLUE, CORAL, GREEN, LILAC, STONE, WHITE, mix
from game.ui.widgets import Button, Widget

PLANTS = ("seedling", "herb", "potted-plant", "evergreen-tree", "deciduous-tree")
COLOURS = (CORAL, GREEN, BLUE, LILAC, STONE)


class AskAge(Page):
    """A card for each age band, each taller than the last. None is yellow, as none suits all."""

    ignores_hammered_keys = True

    def __init__(self, pick: Callable[[str], object]) -> None:
        super().__init__(f"age:{AGE_BANDS[0]}")
        self.pick = pick

    def widgets(self) -> Iterator[Widget]:
        room = self.body.trim(top=70).centred(h=490)
        for number, (band, column) in enumerate(zip(AGE_BANDS, room.columns(5, 20), strict=True)):
            yield Button(
                f"age:{band}",
                "",
                column.bottom(290 + 50 * number),
                partial(self.pick, band),
                colour=mix(COLOURS[number], WHITE, 0.6),
                face=partial(_paint_band, number),
            )
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        top = self.area.top(130).centred(760)
        emoji.draw(canvas, "shell/birthday-cake", top.left(130))
        canvas.text(_("How old are you?"), top.trim(left=160), 56, align="left")


def _paint_band(number: int, canvas: Canvas, box: Box) -> None:
    youngest, oldest = map(int, AGE_BANDS[number].split("-"))
    ages = [str(age) for age in range(youngest, oldest + 1)]
    if number == len(AGE_BANDS) - 1:
        ages[-1] += "+"
    for age, disc in zip(ages, box.inset(10, 18).bottom(96).columns(len(ages), 6), strict=True):
        canvas.sticker(disc, radius=22, shadow=0)
        canvas.text(age, disc.inset(4), 64 if len(ages) == 2 else 40)
    side = 110 + 25 * number
    emoji.draw(canvas, f"shell/{PLANTS[number]}", box.trim(bottom=134).bottom(side).centred(side))
