"""Long work, done off the loop behind a progress bar."""

import math
from collections.abc import Callable
from typing import TypeVar

from game.desk.common.dialogs import Note
from game.engine.scene import Stage
from game.i18n import _
from game.school.saving import Progress
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.parts import bar
from game.ui.theme import LILAC, WHITE

T = TypeVar("T")


class Working(Dialog):
    idle_timeout_s = math.inf

    def __init__(self, title: str) -> None:
        super().__init__(title, (720, 270), "")
        self.share = 0.0

    def report(self, share: float) -> None:
        """Called from the worker's thread."""
        self.share = share

    def step(self) -> None:
        self.stale = True

    def back(self) -> None:
        """Work that has begun is always finished."""

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        # Work that cannot say how far it has got still shows that it is alive.
        share = self.share or 0.9 * self.age / (self.age + 3000)
        bar(canvas, self.body.trim(top=14).top(36), share, LILAC, WHITE)
        canvas.note(_("One moment. Leave the USB stick where it is."), self.button_row)


def with_progress(
    app: Stage, title: str, job: Callable[[Progress], T], done: Callable[[T], object]
) -> None:
    dialog = Working(title)

    def finished(result: T) -> None:
        dialog.close()
        done(result)

    def refused(why: str) -> None:
        dialog.close()
        app.push(Note(_("That did not work"), why))

    app.push(dialog)
    dialog.in_background(lambda: job(dialog.report), finished, refused)
