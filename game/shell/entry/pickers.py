"""Dialogs for choosing a face (an animal or a portrait) and a flag."""

from collections.abc import Callable, Iterator
from functools import partial

from game.animals import ANIMALS, FIRST_ANIMAL
from game.i18n import _
from game.school.model import PORTRAITS
from game.shell.labels import COUNTRIES, country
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
    """With `by_alias` it offers only animals, since an alias's name and picture must agree."""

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


def flag_button(name: str, box: Box, flag: str, action: Callable[[], object]) -> Button:
    def face(canvas: Canvas, box: Box) -> None:
        pictures.flag(canvas, flag, box.inset(16, 0).left(48))
        canvas.text(country(flag), box.trim(left=80, right=50).centred(h=32), 24, align="left")
        canvas.icon("caret-down", box.right(56).centre, 26)

    return Button(name, "", box, action, face=face)


class PickFlag(Dialog):
    def __init__(self, flag: str, pick: Callable[[str], object]) -> None:
        super().__init__(_("Flag"), (1080, 600), f"flag:{flag}")
        self.flag = flag
        self.pick = pick

    def widgets(self) -> Iterator[Widget]:
        for code, box in zip(COUNTRIES, self.body.grid(10, 4, 16), strict=False):
            yield Button(
                f"flag:{code}",
                "",
                box,
                partial(self._choose, code),
                chosen=code == self.flag,
                face=partial(_flag_face, code),
            )
        yield Button("cancel", _("Cancel"), self.button_row.right(240), self.back)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        name = country(self.focus.removeprefix("flag:"))
        canvas.text(name, self.button_row.trim(right=260), 28, align="left")

    def _choose(self, code: str) -> None:
        self.pick(code)
        self.back()


def _flag_face(code: str, canvas: Canvas, box: Box) -> None:
    pictures.flag(canvas, code, box.centred(64))
