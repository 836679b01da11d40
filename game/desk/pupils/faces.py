"""Choosing a player's animal or portrait."""

from collections.abc import Iterator
from functools import partial

from game.animals import ANIMALS, FIRST_ANIMAL
from game.desk.common.page import DeskPage
from game.i18n import _
from game.school.model import PORTRAITS, Player
from game.shell.arcade import Arcade
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.widgets import Button, Widget

FACES = (*range(FIRST_ANIMAL, FIRST_ANIMAL + len(ANIMALS)), *range(PORTRAITS))
COLUMNS = 12


def _paint_face(face: int, canvas: Canvas, box: Box) -> None:
    pictures.portrait(canvas, face, box.inset(8))


class FacePage(DeskPage):
    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, f"face:{player.face}" if player.face in FACES else "back")
        self.player = player
        classmates = self.school.players.in_class(player.school_class)
        self.taken = {each.face for each in classmates if each.id != player.id}

    def widgets(self) -> Iterator[Widget]:
        boxes = self.body.trim(bottom=50).grid(COLUMNS, -(-len(FACES) // COLUMNS), 14)
        for face, box in zip(FACES, boxes, strict=False):
            yield Button(
                f"face:{face}", "", box, partial(self._pick, face), face=partial(_paint_face, face),
                chosen=face == self.player.face, badge="user" if face in self.taken else "",
            )  # fmt: skip
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("Animal or portrait"), self.player.name)
        if self.taken:
            foot = self.foot.bottom(30)
            canvas.icon("user", foot.left(24).centre, 20)
            canvas.note(_("A classmate has this one."), foot.trim(left=32), 20, align="left")

    def _pick(self, face: int) -> None:
        job = partial(self.school.players.change, self.player.id, face=face)
        self.in_background(job, lambda _player: self.close(), self.refuse, wait=True)
