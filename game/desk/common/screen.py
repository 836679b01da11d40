"""The base of the desk's pages and dialogs, which say what they hold and let a layout place it."""

from collections.abc import Iterator
from typing import Any

from game.desk.common.items import Item, Placement
from game.engine.input import Input
from game.ui.canvas import Canvas
from game.ui.parts import Pager
from game.ui.screen import Screen
from game.ui.widgets import Widget

IDLE_TIMEOUT_S = 180  # a teacher is often called away


class DeskScreen(Screen):
    """A subclass gives `content`, and its widgets and painting follow from that."""

    idle_timeout_s = IDLE_TIMEOUT_S

    def __init__(self, focus: str) -> None:
        super().__init__(focus)
        self.pager: Pager[Any] = Pager((), 1)  # a Listing fills it

    def content(self) -> Item:
        """What is on the screen now. It runs on the loop for each input and each drawing."""
        raise NotImplementedError

    def _place(self) -> Placement:
        out = Placement(self.app, self.view.scale, self.pager)
        self.content().place(self.area, out)
        return out

    def widgets(self) -> Iterator[Widget]:
        out = self._place()
        yield from out.widgets
        if out.pager_box:
            yield from self.pager.buttons(out.pager_box)

    def paint(self, canvas: Canvas) -> None:
        out = self._place()
        for paint, box in out.paintings:
            paint(canvas, box)
        if out.pager_box:
            self.pager.paint(canvas, out.pager_box)

    def react(self, event: Input) -> bool:
        return self.pager.react(event)
