"""The rows of a class list that were left out, and why."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.desk.common.controls import line
from game.desk.common.page import DeskPage
from game.files.class_lists.left_out import LeftOut
from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED, SUN, WHITE
from game.ui.widgets import Button, Widget


class LeftOutPage(DeskPage):
    """A tick puts a person in `taken_back`, which belongs to the preview."""

    def __init__(self, arcade: Arcade, rows: Sequence[LeftOut], taken_back: set[int]) -> None:
        super().__init__(arcade, "done")
        self.pager.items, self.taken_back = rows, taken_back
        self.people = [row.at for row in rows if row.at is not None]

    def _cells(self) -> Iterator[tuple[LeftOut, Box]]:
        return self.cells(self.body.trim(bottom=84), 2, 62)

    def widgets(self) -> Iterator[Widget]:
        for row, box in self._cells():
            if row.at is not None:
                back = row.at in self.taken_back
                yield line(
                    f"row:{row.at}",
                    row.who,
                    box,
                    partial(self.taken_back.symmetric_difference_update, {row.at}),
                    icon="check-square" if back else "square",
                    note=str(row.reason),
                    colour=CREAM if back else WHITE,
                    may_cut=True,
                )
        if len(self.people) > 1:
            take_all = partial(self.taken_back.update, self.people)
            yield Button("all", _("Tick them all"), self.foot.trim(right=300).right(280), take_all)
        yield from self.pager.buttons(self.corner.right(240))
        yield Button("done", _("Done"), self.foot.right(280), self.back, colour=SUN)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Left out of the list"))
        self.pager.paint(canvas, self.corner.right(240))
        for row, box in self._cells():
            if row.at is None:
                canvas.sticker(box, shadow=0)
                room = box.inset(16, 0).centred(h=52)
                why = joined(str(row.reason), row.where) if row.who else str(row.reason)
                canvas.text(row.who or row.where, room.top(28), 22, align="left", may_cut=True)
                canvas.text(
                    why, room.bottom(24), 18, MUTED, align="left", heavy=False, may_cut=True
                )
        if self.people:
            text = _("Tick anyone who should be imported all the same.")
            canvas.note(text, self.foot.trim(right=600), 22, align="left")
