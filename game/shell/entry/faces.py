"""Choosing an animal or a portrait."""

from collections.abc import Callable, Iterator
from functools import partial

from game.animals import ANIMALS, FIRST_ANIMAL
from game.i18n import _
from game.school.model import PORTRAITS
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.layout import Box
from game.ui.widgets import Button, Widget

ANIMAL_FACES = range(FIRST_ANIMAL, FIRST_ANIMAL + len(ANIMALS))
FACES = (*ANIMAL_FACES, *range(PORTRAITS))


def paint_face(face: int, canvas: Canvas, box: Box) -> None:
    pictures.portrait(canvas, face, box.inset(5))


class PickFace(Dialog):
    """Someone who goes by an alias chooses among the animals: its name and picture must agree."""

    def __init__(self, face: int, pick: Callable[[int], object], *, by_alias: bool) -> None:
        self.faces = ANIMAL_FACES if by_alias else FACES
        self.columns = 9 if by_alias else 12
        self.face = face
        self.pick = pick
        focus = face if face in self.faces else FIRST_ANIMAL
        super().__init__(_("Choose your picture"), (1200, 670), f"face:{focus}")

    def widgets(self) -> Iterator[Widget]:
        room = self.card.inset(36, 34).trim(top=66)
        cells = room.grid(self.columns, -(-len(self.faces) // self.columns), 14)
        for face, box in zip(self.faces, cells, strict=False):
            choose, paint = partial(self._choose, face), partial(paint_face, face)
            yield Button(f"face:{face}", "", box, choose, chosen=face == self.face, face=paint)
        yield Button(
            "cancel", "", self.card.inset(30, 24).top(54).left(60), self.back, icon="caret-left"
        )

    def _choose(self, face: int) -> None:
        self.close()
        self.pick(face)
