"""Taking in event files, with a question first if their erasures would delete anything here."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from game.desk.common.dialogs import DeskDialog
from game.desk.common.progress_bar import with_progress
from game.desk.pcs import by_file
from game.i18n import _, plural
from game.refusal import Refusal
from game.school.saving import Progress
from game.school.school import School
from game.school.sharing import exchange
from game.school.sharing.erasures import WouldErase
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

Erasures = Literal["ask", "apply", "skip"]
NAMES_SHOWN = 12


class FileOutcome(NamedTuple):
    path: Path
    merged: exchange.Merged | None = None
    refusal: str = ""
    would_erase: WouldErase | None = None  # then nothing of the file has been taken

    @property
    def trouble(self) -> bool:
        return self.merged is None or bool(self.merged.warnings())

    @property
    def text(self) -> str:
        if self.merged is None:
            return self.refusal
        rounds, players = self.merged.rounds, self.merged.players
        counts = joined(
            plural("{n} new round", "{n} new rounds", rounds),
            plural("{n} new player", "{n} new players", players) if players else "",
        )
        return "\n".join([counts, *self.merged.warnings()])


def _merge_all(
    school: School, files: Sequence[tuple[Path, Erasures]], adopt: bool, report: Progress
) -> list[FileOutcome]:
    """A file that is refused does not stop the others."""

    def report_on(number: int, share: float) -> None:
        report((number + share) / len(files))

    outcomes, before = [], school.events.current().id
    for number, (path, erasures) in enumerate(files):
        step = partial(report_on, number)
        try:
            merged = exchange.merge(school, path, adopt=adopt, progress=step, erasures=erasures)
        except WouldErase as loss:
            outcomes.append(FileOutcome(path, None, _("Left out, as you chose."), loss))
        except Refusal as refusal:
            outcomes.append(FileOutcome(path, None, str(refusal)))
        else:
            outcomes.append(FileOutcome(path, merged))
    if adopt and school.events.current().id != before:
        by_file.note_received(school)
    return outcomes


def take_in(
    arcade: Arcade,
    paths: Sequence[Path],
    done: Callable[[list[FileOutcome]], object],
    *,
    adopt: bool = False,
) -> None:
    """With `adopt`, the file's event becomes this PC's."""
    settled: list[FileOutcome] = []

    def merge(files: Sequence[tuple[Path, Erasures]]) -> None:
        job = partial(_merge_all, arcade.school, files, adopt)
        with_progress(arcade.app, _("Merging…"), job, merged)

    def merged(outcomes: list[FileOutcome]) -> None:
        arcade.apply_event()
        held = [outcome for outcome in outcomes if outcome.would_erase]
        settled.extend(outcome for outcome in outcomes if not outcome.would_erase)
        if held and held[0].would_erase:
            arcade.app.push(AskErasures(held[0].path, held[0].would_erase, partial(answer, held)))
        else:
            done(settled)

    def answer(held: list[FileOutcome], erasures: Erasures | None) -> None:
        first, *rest = (outcome.path for outcome in held)
        # A yes covers only what the teacher has seen, so the other files may ask again.
        others: Erasures = "skip" if erasures == "skip" else "ask"
        if erasures:
            merge([(first, erasures), *((path, others) for path in rest)])
        else:
            done([*settled, *held])

    merge([(path, "ask") for path in paths])


class AskErasures(DeskDialog):
    def __init__(
        self, path: Path, loss: WouldErase, answer: Callable[[Erasures | None], object]
    ) -> None:
        super().__init__(_("This file would erase things here"), (1060, 500), "skip")
        self.answer = answer
        names = [*loss.events, *loss.players]
        listed = ", ".join(names[:NAMES_SHOWN]) + "…" * (len(names) > NAMES_SHOWN)
        amount = joined(
            plural("{n} player", "{n} players", len(loss.players)) if loss.players else "",
            plural("{n} round", "{n} rounds", loss.rounds) if loss.rounds else "",
            plural("{n} event", "{n} events", len(loss.events)) if loss.events else "",
        )
        amount = _("Someone erased these on another PC: {what}", what=amount)
        self.file, self.text = path.name, f"{amount}\n{listed}".strip()

    def widgets(self) -> Iterator[Widget]:
        cancel, erase, skip = self.button_row.columns((2, 3, 3), 20)
        yield Button("cancel", _("Cancel"), cancel, self.back)
        yield Button("apply", _("Merge and erase"), erase, partial(self._say, "apply"), size=24)
        label = _("Merge without erasing")
        yield Button("skip", label, skip, partial(self._say, "skip"), size=24, colour=SUN)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(self.file, self.body.top(36), 22, may_cut=True)
        canvas.text(self.text, self.body.trim(top=40, bottom=64), 24, heavy=False, may_cut=True)
        text = _("Erasing also removes this PC's backups, and cannot be undone.")
        canvas.note(text, self.body.bottom(60))

    def back(self) -> None:
        self._say(None)

    def _say(self, erasures: Erasures | None) -> None:
        self.close()
        self.answer(erasures)
