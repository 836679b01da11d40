"""The desk's small questions and answers."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from game.engine.input import Input
from game.i18n import _
from game.ui.canvas import Canvas
from game.ui.dialog import Confirm, Dialog, Message
from game.ui.parts import Pager
from game.ui.text_buffer import TextBuffer
from game.ui.theme import SUN
from game.ui.widgets import Action, Button, Field, Widget

IDLE_TIMEOUT_S = 180  # a teacher is often called away


class DeskDialog(Dialog):
    idle_timeout_s = IDLE_TIMEOUT_S

    def complain(self, why: str) -> None:
        self.problem = why


class Note(Message):
    idle_timeout_s = IDLE_TIMEOUT_S


class Ask(Confirm):
    idle_timeout_s = IDLE_TIMEOUT_S


class Offer(Note):
    """A next step that can wait."""

    def __init__(self, title: str, text: str, label: str, action: Action) -> None:
        super().__init__(title, text)
        self.focus = "yes"
        self.label, self.action = label, action

    def widgets(self) -> Iterator[Widget]:
        left, right = self.button_row.columns(2, 22)
        yield Button("cancel", _("Not now"), left, self.back)
        yield Button("yes", self.label, right, self._accept, colour=SUN)

    def _accept(self) -> None:
        self.close()
        self.action()


class AskText(DeskDialog):
    """One field. `save` runs off the loop and may refuse; `then` gets the text afterwards."""

    def __init__(
        self,
        title: str,
        label: str,
        typed: TextBuffer,
        save: Callable[[str], object],
        then: Callable[[str], object],
    ) -> None:
        super().__init__(title, (760, 372), "text")
        self.label, self.typed = label, typed
        self.save, self.then = save, then

    def widgets(self) -> Iterator[Widget]:
        yield Field("text", self.label, self.body.trim(top=36).top(62), self.typed, self._save)
        yield from self.cancel_or("ok", _("OK"), self._save)

    def _save(self) -> None:
        text = self.typed.text

        def saved(_result: object) -> None:
            self.close()
            self.then(text)

        self.in_background(partial(self.save, text), saved, self.complain, wait=True)


class Choose(DeskDialog):
    """One of several, as buttons called "choice:value"."""

    def __init__(
        self,
        title: str,
        labels: Mapping[str, str],
        pick: Callable[[str], object],
        *,
        chosen: str | None = None,
        text: str = "",
        columns: int = 0,
    ) -> None:
        self.columns = columns or (1 if len(labels) <= 5 else 3 if len(labels) <= 15 else 4)
        self.rows = min(5, -(-len(labels) // self.columns))
        self.text_height = 104 if text else 0
        narrow = self.columns == 1 and max(map(len, labels.values())) <= 56
        size = (820 if narrow else 1120, 216 + self.text_height + 76 * self.rows)
        first = next((value for value in labels if value == chosen), next(iter(labels)))
        super().__init__(title, size, f"choice:{first}")
        self.labels, self.pick, self.chosen, self.text = labels, pick, chosen, text
        self.pager = Pager(list(labels), self.columns * self.rows)
        self.pager.page = list(labels).index(first) // self.pager.per_page

    def widgets(self) -> Iterator[Widget]:
        grid = self.body.trim(top=self.text_height, bottom=16).grid(self.columns, self.rows, 16)
        for value, box in zip(self.pager.visible, grid, strict=False):
            yield Button(
                f"choice:{value}",
                self.labels[value],
                box,
                partial(self._pick, value),
                size=24,
                chosen=value == self.chosen,
                may_cut=self.columns > 1,
            )
        yield from self.pager.buttons(self.button_row.left(240))
        yield Button("cancel", _("Cancel"), self.button_row.right(240), self.back)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(self.text, self.body.top(self.text_height - 14), 22, heavy=False)
        self.pager.paint(canvas, self.button_row.left(240))

    def react(self, event: Input) -> bool:
        return self.pager.react(event)

    def _pick(self, value: str) -> None:
        self.close()
        self.pick(value)
