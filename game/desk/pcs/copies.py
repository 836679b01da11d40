"""Saving a copy of the school as a file, and opening copies, from this school or another."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common import saving
from game.desk.common.controls import tile
from game.desk.common.dialogs import Ask, with_progress
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.event.other_events import OtherEvents
from game.i18n import _, plural
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.saving import Progress
from game.school.school import School
from game.school.sharing import exchange
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, INK, RED, WHITE
from game.ui.widgets import Action, Button, Widget


class OpenedFile(NamedTuple):
    path: Path
    merged: exchange.Merged | None = None
    refusal: str = ""

    @property
    def is_troubled(self) -> bool:
        return self.merged is None or bool(self.merged.warnings() or self.merged.held)

    @property
    def text(self) -> str:
        if not (merged := self.merged):
            return self.refusal
        players = plural("{n} new player", "{n} new players", merged.players)
        matched = plural(
            "{n} pupil was here already", "{n} pupils were here already", merged.matched
        )
        counts = joined(
            plural("{n} new round", "{n} new rounds", merged.rounds),
            players if merged.players else "",
            matched if merged.matched else "",
        )
        held = [merged.held_back()] if merged.held else []
        return f"{counts}\n{' '.join([*held, *merged.warnings()])}".strip()


def open_copies(arcade: Arcade, paths: list[Path]) -> None:
    page = Copies(arcade)
    arcade.app.push(page)
    page.dropped(paths)


def _merge(
    school: School, paths: Sequence[Path], erasures: bool, report: Progress
) -> list[OpenedFile]:
    """A file that is refused does not stop the others."""

    def report_on(number: int, share: float) -> None:
        report((number + share) / len(paths))

    opened = []
    for number, path in enumerate(paths):
        try:
            step = partial(report_on, number)
            opened.append(
                OpenedFile(path, exchange.merge(school, path, erasures=erasures, progress=step))
            )
        except Refusal as refusal:
            opened.append(OpenedFile(path, refusal=str(refusal)))
    return opened


def _has_other_events(school: School) -> bool:
    event, rounds = school.events.current().id, school.rounds
    outside = event != OPEN_EVENT and rounds.count() > rounds.count(event)
    return outside or bool(rounds.brought_in(event))


class Copies(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "choose" if arcade.school.ownership.is_empty else "copy")
        self.other_events = False

    def reload(self) -> None:
        job = partial(_has_other_events, self.school)
        self.in_background(job, partial(setattr, self, "other_events"))

    def dropped(self, paths: list[Path]) -> None:
        self.pager.items = []
        self._open(paths, erasures=False)

    def _open(self, paths: list[Path], *, erasures: bool) -> None:
        def done(opened: list[OpenedFile]) -> None:
            self.arcade.apply_event()
            files = {each.path: each for each in (*self.pager.items, *opened)}.values()
            self.pager.items = sorted(files, key=lambda f: (not self._offer(f), not f.is_troubled))
            self.pager.page = 0

        with_progress(self.app, _("Merging…"), partial(_merge, self.school, paths, erasures), done)

    def _opened(self) -> Iterator[tuple[OpenedFile, Box]]:
        height = 150 if any(each.is_troubled for each in self.pager.items) else 84
        return self.cells(self.body.trim(top=150, bottom=84), 1, height)

    def widgets(self) -> Iterator[Widget]:
        save, load = self.body.top(124).columns(2, 22)
        why = _("One file with the pupils, events and results. It is not sealed: keep it safe.")
        yield tile(
            "copy",
            _("Save a copy"),
            "",
            why,
            save,
            partial(saving.save_copy, self.arcade),
            icon="export",
        )
        why = _("Adds what this PC lacks, in any order. It deletes nothing.")
        yield tile("choose", _("Open a copy"), "", why, load, self._pick, icon="folder-open")
        for number, (opened, box) in enumerate(self._opened()):
            if offer := self._offer(opened):
                name, label, action = offer
                place = box.inset(16, 0).right(330).centred(h=62)
                yield Button(f"{name}:{number}", label, place, action, size=20)
        if self.other_events:
            label = _("Rounds of other events")
            yield Button("bring-in", label, self.foot.right(420), self._bring_in, size=24)
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Copies"))
        self.pager.paint(canvas, self.corner.right(240))
        for opened, box in self._opened():
            troubled, ink = opened.is_troubled, INK if opened.merged else RED
            canvas.sticker(box, CREAM if troubled else WHITE, radius=16, shadow=0, outline=2)
            canvas.icon(
                "warning" if troubled else "check-circle", box.top(76).left(70).centre, 34, ink
            )
            words = box.trim(8, 8, 68, 360 if self._offer(opened) else 14)
            canvas.text(opened.path.name, words.top(32), 21, align="left", may_cut=True)
            under = words.trim(top=34)
            canvas.text(
                opened.text, under, 20, ink, align="left", heavy=False, top=True, may_cut=True
            )
        canvas.note(
            _("You can also drop a file on this window."), self.foot.trim(right=440), align="left"
        )

    def _offer(self, opened: OpenedFile) -> tuple[str, str, Action] | None:
        """The button beside a file, if it leaves something to decide."""
        merged, events = opened.merged, self.school.events
        if merged and merged.held:
            return (
                "erase",
                _("Erase them here too"),
                partial(self._ask_to_erase, opened.path, merged),
            )
        if (
            merged
            and merged.event not in (OPEN_EVENT, self.arcade.event.id)
            and events.get(merged.event)
        ):
            return "event", _("Play its event on this PC"), partial(self._play, merged.event)
        return None

    def _play(self, event: str) -> None:
        def chosen(_nothing: None) -> None:
            self.arcade.apply_event()
            self.close()

        self.in_background(
            partial(self.school.events.choose, event), chosen, self.refuse, wait=True
        )

    def _pick(self) -> None:
        title, kinds = _("Open a copy"), [exchange.SUFFIX]
        self.app.push(OpenFiles(self.arcade, title, kinds, self.dropped, many=True))

    def _ask_to_erase(self, path: Path, merged: exchange.Merged) -> None:
        warning = _("Erasing also removes this PC's backups, and cannot be undone.")
        erase = partial(self._open, [path], erasures=True)
        text = f"{merged.held_back()}\n\n{warning}"
        self.app.push(Ask(_("Erase them here too"), text, _("Erase"), erase))

    def _bring_in(self) -> None:
        self.pager.items = []  # their warnings are about to be out of date
        self.app.push(OtherEvents(self.arcade))
