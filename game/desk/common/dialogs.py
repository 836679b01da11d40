"""The desk's dialogs: messages, questions, choices and the progress bar."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from game.desk.common.items import (
    BUTTON_HEIGHT,
    Item,
    Label,
    ListRow,
    Placement,
    PushButton,
    TextField,
    Tile,
)
from game.desk.common.layouts import ROW_GAP, Listing, PageButtons, Prompt
from game.desk.common.screen import IDLE_TIMEOUT_S, DeskScreen
from game.engine.scene import Stage
from game.i18n import _
from game.school.saving import Progress
from game.ui.canvas import Canvas
from game.ui.dialog import Confirm, Dialog, Message
from game.ui.layout import Box
from game.ui.parts import bar
from game.ui.text_buffer import TextBuffer
from game.ui.theme import INK, LILAC, WHITE
from game.ui.widgets import Action, Widget

T = TypeVar("T")


class DeskDialog(DeskScreen):
    """A card over a page. Its `content` is a Prompt."""

    overlay = True
    problem = ""

    def cancel_button(self) -> PushButton:
        return PushButton("cancel", _("Cancel"), self.back, size=26, least_width=220)

    def complain(self, why: str) -> None:
        self.problem = why

    def submit(self, job: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run `job` on the worker, then close. If it is refused, stay open and show why."""

        def done(result: T) -> None:
            self.close()
            if then:
                then(result)

        self.in_background(job, done, self.complain, wait=True)


class Note(Message):
    idle_timeout_s = IDLE_TIMEOUT_S


class Ask(Confirm):
    idle_timeout_s = IDLE_TIMEOUT_S


class Suggestion(Ask):
    """Proposes a next step that can wait."""

    def __init__(self, title: str, text: str, label: str, action: Action) -> None:
        super().__init__(title, text, label, action)
        self.focus = "yes"

    def widgets(self) -> Iterator[Widget]:
        cancel, yes = super().widgets()
        yield from (replace(cancel, label=_("Not now")), yes)


class AskText(DeskDialog):
    """One field. `save` runs on the worker and may refuse; `then` gets the text afterwards."""

    def __init__(
        self,
        title: str,
        label: str,
        typed: TextBuffer,
        save: Callable[[str], object],
        then: Callable[[str], object] = lambda _text: None,
    ) -> None:
        super().__init__("text")
        self.title, self.label, self.typed = title, label, typed
        self.save, self.then = save, then

    def content(self) -> Prompt:
        return Prompt(
            self.title,
            TextField("text", self.label, self.typed, self._save),
            problem=self.problem,
            actions=[self.cancel_button()],
            main=PushButton("ok", _("OK"), self._save),
        )

    def _save(self) -> None:
        text = self.typed.text
        self.submit(partial(self.save, text), lambda _result: self.then(text))


class Choose(DeskDialog, Generic[T]):
    """Asks for one of the keys of `labels`, with buttons called "choice:key"."""

    def __init__(
        self,
        title: str,
        labels: Mapping[T, str],
        pick: Callable[[T], object],
        *,
        chosen: T | None = None,
        text: str = "",
        columns: int = 0,
    ) -> None:
        self.keys = list(labels)
        first = next((n for n, key in enumerate(labels) if key == chosen), 0)
        super().__init__(f"choice:{self.keys[first]}")
        self.title, self.text = title, text
        self.labels, self.pick, self.chosen = labels, pick, chosen
        self.columns = columns or (1 if len(labels) <= 5 else 3 if len(labels) <= 15 else 4)
        self.rows = min(5, math.ceil(len(labels) / self.columns))
        self.pager.page = first // (self.columns * self.rows)

    def content(self) -> Prompt:
        narrow = self.columns == 1 and max(map(len, self.labels.values())) <= 56
        row = BUTTON_HEIGHT + 20 * (self.columns == 2)  # those labels take two lines
        height = self.rows * (row + ROW_GAP) - ROW_GAP
        return Prompt(
            self.title,
            Label(self.text, colour=INK, align="centre", may_cut=True, height=90)
            if self.text
            else None,
            Listing(self.keys, self._button, columns=self.columns, row_height=row, height=height),
            actions=[PageButtons(), Item(), self.cancel_button()],
            width=820 if narrow else 1120,
        )

    def _button(self, key: T) -> PushButton:
        label, pick = self.labels[key], partial(self._pick, key)
        chosen, may_cut = key == self.chosen, self.columns > 1
        return PushButton(f"choice:{key}", label, pick, chosen=chosen, may_cut=may_cut)

    def _pick(self, key: T) -> None:
        self.close()
        self.pick(key)


def menu(title: str, *choices: PushButton | None, text: str = "") -> Choose[str]:
    """Asks which of these things to do."""
    by_name = {choice.name: choice for choice in choices if choice}
    labels = {name: choice.label for name, choice in by_name.items()}
    return Choose(title, labels, lambda name: by_name[name].action(), text=text)


@dataclass
class Dropdown(Item, Generic[T]):
    """Shows the `chosen` one of its options, and asks for another when it is pressed.

    With a `note` it is a Tile of a form, and shows its title too.
    """

    name: str
    title: str
    options: Iterable[T]
    chosen: T
    pick: Callable[[T], object]
    label: Callable[[T], str] = str
    _: KW_ONLY
    note: str = ""
    icon: str = ""
    columns: int = 0
    height: float = BUTTON_HEIGHT
    stretches = False

    def bar_width(self, out: Placement) -> float:
        return 320

    def dialog(self) -> Choose[T]:
        labels = {option: self.label(option) for option in self.options}
        return Choose(self.title, labels, self.pick, chosen=self.chosen, columns=self.columns)

    def place(self, box: Box, out: Placement) -> None:
        def ask() -> None:
            out.app.push(self.dialog())

        value = self.label(self.chosen)
        tile: Tile = ListRow(self.name, value, "", ask)
        if self.note:
            tile = Tile(self.name, self.title, self.note, ask, icon=self.icon, value=value)
        replace(tile, mark="caret-down").place(box, out)


class ProgressDialog(Dialog):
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
        """Ignore Esc: the job cannot be cancelled."""

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        # For a job that reports no progress, the bar creeps on with time.
        share = self.share or 0.9 * self.age / (self.age + 3000)
        bar(canvas, self.body.trim(top=14).top(36), share, LILAC, WHITE)
        canvas.note(_("One moment. Leave the USB stick where it is."), self.button_row)


def with_progress(
    app: Stage, title: str, job: Callable[[Progress], T], done: Callable[[T], object]
) -> None:
    """Run `job` on the worker behind a progress bar, which it moves by calling its argument."""
    dialog = ProgressDialog(title)

    def finished(result: T) -> None:
        dialog.close()
        done(result)

    def refused(why: str) -> None:
        dialog.close()
        app.push(Note(_("That did not work"), why))

    app.push(dialog)
    dialog.in_background(lambda: job(dialog.report), finished, refused)


def choose_encoding(chosen: str, pick: Callable[[str], object]) -> Choose[str]:
    labels = {
        "cp1252": "Windows",
        "mac_roman": "Mac",
        "cp850": _("An old DOS program"),
        "utf-8": "Unicode (UTF-8)",
    }
    text = _("Try each until the accents are right.")
    return Choose(_("Where was this file saved?"), labels, pick, chosen=chosen, text=text)
