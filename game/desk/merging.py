"""Bringing in what other PCs have saved: their event, or their results."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.dialogs import Note
from game.desk.page import DeskPage
from game.desk.picker import OpenFiles
from game.desk.planning import event_name
from game.desk.saving import SHARED_EVENT
from game.desk.work import work
from game.i18n import _, plural
from game.refusal import Refusal
from game.school import exchange
from game.school.documents import Progress
from game.school.model import OPEN_EVENT, Kiosk
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import INK, MUTED, PAPER, RED, SUN
from game.ui.widgets import Button, Widget


class Outcome(NamedTuple):
    file: str
    text: str
    trouble: bool


def pick_event_file(arcade: Arcade) -> None:
    title, then = _("Open an event file"), partial(open_event_file, arcade)
    arcade.app.push(OpenFiles(arcade, title, [exchange.SUFFIX], then))


def open_event_file(arcade: Arcade, paths: list[Path]) -> None:
    school = arcade.school

    def adopt(report: Progress) -> exchange.Merged:
        merged = exchange.merge(school, paths[0], adopt=True, progress=report)
        school.settings.set(SHARED_EVENT, arcade.event.id)
        return merged

    def adopted(merged: exchange.Merged) -> None:
        arcade.apply_event()
        text = joined(
            plural("{n} new player", "{n} new players", merged.players),
            plural("{n} new round", "{n} new rounds", merged.rounds),
        )
        in_force = _("In force on this PC: {event}", event=event_name(arcade.event))
        if arcade.event.id == OPEN_EVENT:
            in_force = _("The file has no event, or its event has been erased on this PC.")
        arcade.app.push(Note(_("File opened"), f"{in_force}\n{text}"))

    work(arcade.app, _("Reading…"), adopt, adopted)


def _merge_one(school: School, path: Path, report: Progress) -> Outcome:
    """A file that is refused does not stop the others."""
    try:
        merged = exchange.merge(school, path, progress=report)
    except Refusal as refusal:
        return Outcome(path.name, str(refusal), trouble=True)
    text = plural("{n} new round", "{n} new rounds", merged.rounds)
    if merged.other_events:
        text += "\n" + plural(
            "{n} belongs to another event, so it is not in these rankings.",
            "{n} belong to another event, so they are not in these rankings.",
            merged.other_events,
        )
    return Outcome(path.name, text, trouble=merged.other_events > 0)


class Merge(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "choose")
        self.kiosks: list[Kiosk] = []

    def shown(self) -> None:
        read = self.school.rankings.kiosks
        self.later(lambda: read(self.arcade.event.id), partial(setattr, self, "kiosks"))

    def dropped(self, paths: list[Path]) -> None:
        def merge_all(report: Progress) -> list[Outcome]:
            def report_on(number: int, share: float) -> None:
                report((number + share) / len(paths))

            return [_merge_one(self.school, p, partial(report_on, n)) for n, p in enumerate(paths)]

        work(self.app, _("Merging…"), merge_all, self._merged)

    def _merged(self, outcomes: list[Outcome]) -> None:
        self.arcade.apply_event()
        self.pager.items = sorted(outcomes, key=lambda outcome: not outcome.trouble)
        self.pager.page = 0

    def _parts(self) -> list[Box]:
        return self.body.trim(bottom=88).columns((2, 3), 22)

    def widgets(self) -> Iterator[Widget]:
        box = self.foot.right(360)
        yield Button("choose", _("Choose files"), box, self._pick, colour=SUN, icon="folder-open")
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def _pick(self) -> None:
        title, kinds = _("Merge results"), [exchange.SUFFIX]
        self.app.push(OpenFiles(self.arcade, title, kinds, self.dropped, many=True))

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Merge results"))
        pcs, files = self._parts()
        self._paint_pcs(canvas, titled_card(canvas, pcs, _("PCs heard from")))
        room = titled_card(canvas, files, _("Files just merged"))
        if not self.pager.items:
            text = _(
                "Export the results on each of the other PCs. "
                "Then choose those files here, or drop them on this window."
            )
            canvas.note(text, room.inset(40, 0), 24)
        for (file, text, trouble), box in self.cells(room, 1, 108):
            canvas.sticker(box, PAPER, radius=16, shadow=0, outline=2)
            ink, words = RED if trouble else INK, box.trim(8, 8, 68, 14)
            canvas.icon("warning" if trouble else "check-circle", box.left(70).centre, 34, ink)
            canvas.text(file, words.top(32), 21, align="left", may_cut=True)
            canvas.text(text, words.trim(top=32), 20, ink, align="left", heavy=False, may_cut=True)
        self.pager.paint(canvas, self.corner.right(240))
        text = _("The order does not matter, and merging a file twice does no harm.")
        canvas.note(text, self.foot.trim(right=380), align="left")

    def _paint_pcs(self, canvas: Canvas, room: Box) -> None:
        lines = [
            (
                _("{pc} (this one)", pc=kiosk.name) if kiosk.is_this else kiosk.name,
                plural("{n} round", "{n} rounds", kiosk.rounds),
            )
            for kiosk in self.kiosks
        ]
        rows = room.rows(int(room.h // 48))
        if len(lines) > len(rows):  # a whole computer room
            text = ", ".join(kiosk.name for kiosk in self.kiosks)
            canvas.text(text, room, 22, align="left", top=True, may_cut=True)
            return
        for (name, rounds), row in zip(lines, rows, strict=False):
            canvas.icon("desktop", row.left(30).centre, 28)
            canvas.text(name, row.trim(left=42, right=140), 22, align="left")
            canvas.text(rounds, row.right(136), 20, MUTED, align="right", heavy=False)
