"""Who made what Recreo uses, with the full text of each licence."""

import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game import __version__
from game.engine.input import Input
from game.i18n import _
from game.resources import ASSETS, files_in, read
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, Pager, heading
from game.ui.widgets import Button, Widget

LINES_PER_PAGE, LINE_LENGTH = 22, 104


class Reader(Page):
    """A page with arrows in its top right corner."""

    idle_timeout_s = 120
    pager: Pager[str] | Pager[Path]

    @property
    def corner(self) -> Box:
        return self.area.top(60).right(260)

    def widgets(self) -> Iterator[Widget]:
        yield self.back_button()
        yield from self.pager.buttons(self.corner)

    def react(self, event: Input) -> bool:
        return self.pager.react(event)


class Credits(Reader):
    def __init__(self) -> None:
        super().__init__("back")
        files = sorted(files_in(ASSETS / "licences", ".txt"), key=lambda file: file.stem.lower())
        # The first line of each file is "name | what it is | licence".
        self.heads = {file: _first_line(file).split(" | ") for file in files}
        self.pager: Pager[Path] = Pager(files, 18)

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        cells = self.body.trim(bottom=64).grid(3, 6, 14)
        for file, box in zip(self.pager.visible, cells, strict=False):
            action, face = partial(self._open, file), partial(self._paint_entry, file)
            yield Button(f"licence:{file.stem}", "", box, action, face=face)

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=280), _("Credits"), f"Recreo {__version__} · MIT")
        self.pager.paint(canvas, self.corner)
        text = _("The translations and word choices are model-written and await a native speaker.")
        canvas.note(text, self.body.bottom(44), 20)

    def _paint_entry(self, file: Path, canvas: Canvas, box: Box) -> None:
        name, licence = box.inset(16, 0).centred(h=56).rows(2)
        canvas.text(self.heads[file][0], name, 22, align="left", may_cut=True)
        canvas.text(self.heads[file][-1], licence, 18, align="left", heavy=False, may_cut=True)

    def _open(self, file: Path) -> None:
        self.app.push(Licence(self.heads[file][0], read(file).decode().partition("\n")[2]))


class Licence(Reader):
    def __init__(self, title: str, text: str) -> None:
        super().__init__("back")
        self.title = title
        lines = []
        for line in text.strip().splitlines():
            # Capitals are wider, and licences are fond of them.
            length = LINE_LENGTH - 24 * sum(map(str.isupper, line)) // max(len(line), 1)
            lines += textwrap.wrap(line, length) or [""]
        self.pager: Pager[str] = Pager(lines, LINES_PER_PAGE)

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=280), self.title)
        self.pager.paint(canvas, self.corner)
        canvas.sticker(self.body)
        rows = self.body.inset(28, 16).rows(LINES_PER_PAGE)
        for line, row in zip(self.pager.visible, rows, strict=False):
            canvas.text(line, row, 20, align="left", heavy=False, may_cut=True)


def _first_line(file: Path) -> str:
    return read(file).partition(b"\n")[0].decode().rstrip()
