"""Saving a copy of the school as a file, and opening copies, from this school or another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common import saving
from game.desk.common.dialogs import Ask, with_progress
from game.desk.common.items import Notice, PushButton, Tile
from game.desk.common.layouts import Frame, Listing, Split
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.event.other_events import OtherEvents, has_other_events
from game.i18n import _, plural
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.saving import Progress
from game.school.school import School
from game.school.sharing import exchange
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import CREAM, INK, RED, WHITE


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
    """Merge each file, on the worker. One that is refused does not stop the others."""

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


class Copies(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "choose" if arcade.school.ownership.is_empty else "copy")
        self.other_events = False
        self.files: list[OpenedFile] = []

    def reload(self) -> None:
        job = partial(has_other_events, self.school)
        self.in_background(job, partial(setattr, self, "other_events"))

    def dropped(self, paths: list[Path]) -> None:
        self.files = []
        self._open(paths, erasures=False)

    def _open(self, paths: list[Path], *, erasures: bool) -> None:
        def done(opened: list[OpenedFile]) -> None:
            self.arcade.apply_event()
            files = {each.path: each for each in (*self.files, *opened)}.values()
            self.files = sorted(files, key=lambda f: (not self._button(f), not f.is_troubled))
            self.pager.page = 0

        with_progress(self.app, _("Merging…"), partial(_merge, self.school, paths, erasures), done)

    def content(self) -> Frame:
        note = _("One file with the pupils, events and results. It is not sealed: keep it safe.")
        save = Tile(
            "copy", _("Save a copy"), note, partial(saving.save_copy, self.arcade), icon="export"
        )
        note = _("Adds what this PC lacks, in any order. It deletes nothing.")
        load = Tile("choose", _("Open a copy"), note, self._pick, icon="folder-open")
        height = 150 if any(each.is_troubled for each in self.files) else 72
        bring_in = PushButton("bring-in", _("Rounds of other events"), self._bring_in)
        return Frame(
            _("Copies"),
            Split(save, load, height=124),
            Listing(self.files, self._row, row_height=height),
            hint=_("You can also drop a file on this window."),
            actions=[bring_in if self.other_events else None],
        )

    def _row(self, opened: OpenedFile) -> Notice:
        button = self._button(opened)
        return Notice(
            opened.path.name,
            opened.text,
            ink=INK if opened.merged else RED,
            icon="warning" if opened.is_troubled else "check-circle",
            colour=CREAM if opened.is_troubled else WHITE,
            buttons=[replace(button, name=f"{button.name}:{self.files.index(opened)}")]
            if button
            else [],
            may_cut=True,
        )

    def _button(self, opened: OpenedFile) -> PushButton | None:
        """The button beside a file, if it leaves something to decide."""
        if (merged := opened.merged) is None:
            return None
        if merged.held:
            erase = partial(self._ask_to_erase, opened.path, merged)
            return PushButton("erase", _("Erase them here too"), erase, size=20)
        is_other = merged.event not in (OPEN_EVENT, self.arcade.event.id)
        if is_other and self.school.events.get(merged.event):
            play = partial(self.switch_event, merged.event)
            return PushButton("event", _("Play its event on this PC"), play, size=20)
        return None

    def _pick(self) -> None:
        title, kinds = _("Open a copy"), [exchange.SUFFIX]
        self.app.push(OpenFiles(self.arcade, title, kinds, self.dropped, many=True))

    def _ask_to_erase(self, path: Path, merged: exchange.Merged) -> None:
        warning = _("Erasing also removes this PC's backups, and cannot be undone.")
        erase = partial(self._open, [path], erasures=True)
        text = f"{merged.held_back()}\n\n{warning}"
        self.app.push(Ask(_("Erase them here too"), text, _("Erase"), erase))

    def _bring_in(self) -> None:
        self.files = []  # their warnings are about to be out of date
        self.app.push(OtherEvents(self.arcade))
