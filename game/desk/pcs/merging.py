"""Bringing in what other PCs have saved: their event, or their results."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.dialogs import Ask, Choose, Note
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.common.progress_bar import with_progress
from game.desk.common.saving import SHARED_EVENT
from game.i18n import _, plural
from game.refusal import Refusal
from game.school import exchange
from game.school.model import OPEN_EVENT, Pc
from game.school.rankings import pc_name
from game.school.saving import Progress
from game.school.school import School
from game.school.wording import event_name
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
        arcade.app.push(Note(_("File opened"), "\n".join([in_force, text, *merged.warnings()])))

    with_progress(arcade.app, _("Reading…"), adopt, adopted)


def _merge_one(school: School, path: Path, report: Progress) -> Outcome:
    """A file that is refused does not stop the others."""
    try:
        merged = exchange.merge(school, path, progress=report)
    except Refusal as refusal:
        return Outcome(path.name, str(refusal), trouble=True)
    text = plural("{n} new round", "{n} new rounds", merged.rounds)
    warnings = merged.warnings()
    return Outcome(path.name, "\n".join([text, *warnings]), trouble=bool(warnings))


class Merge(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "choose")
        self.pcs: list[Pc] = []
        self.outside: list[tuple[str, str, int]] = []  # other events' rounds, by event and PC

    def shown(self) -> None:
        self.in_background(self._read, self._loaded)

    def _read(self) -> tuple[list[Pc], list[tuple[str, str, int]]]:
        event = self.arcade.event.id
        outside = [] if event == OPEN_EVENT else self.school.rounds.outside(event)
        return self.school.rankings.pcs(event), outside

    def _loaded(self, found: tuple[list[Pc], list[tuple[str, str, int]]]) -> None:
        self.pcs, self.outside = found

    def dropped(self, paths: list[Path]) -> None:
        def merge_all(report: Progress) -> list[Outcome]:
            def report_on(number: int, share: float) -> None:
                report((number + share) / len(paths))

            return [_merge_one(self.school, p, partial(report_on, n)) for n, p in enumerate(paths)]

        with_progress(self.app, _("Merging…"), merge_all, self._merged)

    def _merged(self, outcomes: list[Outcome]) -> None:
        self.arcade.apply_event()
        self.pager.items = sorted(outcomes, key=lambda outcome: not outcome.trouble)
        self.pager.page = 0

    def _parts(self) -> list[Box]:
        return self.body.trim(bottom=88).columns((2, 3), 22)

    def widgets(self) -> Iterator[Widget]:
        box = self.foot.right(360)
        yield Button("choose", _("Choose files"), box, self._pick, colour=SUN, icon="folder-open")
        if self.outside:
            label, box = _("Count them in this event"), self._parts()[0].inset(24).bottom(64)
            yield Button("bring-in", label, box, self._choose_rounds, size=24)
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def _pick(self) -> None:
        title, kinds = _("Merge results"), [exchange.SUFFIX]
        self.app.push(OpenFiles(self.arcade, title, kinds, self.dropped, many=True))

    def _choose_rounds(self) -> None:
        """By event and PC, because a rehearsal's rounds are among them and must stay out."""
        events = {event.id: (n, event) for n, event in enumerate(self.school.events.all())}
        labels = {}
        for event_id, pc, rounds in sorted(self.outside, key=lambda row: -events[row[0]][0]):
            number, event = events[event_id]
            labels[f"{event_id}:{pc}"] = joined(
                pc_name(pc),
                plural("{n} round", "{n} rounds", rounds),
                _("Event {n}", n=number) if number else "",
                event_name(event)[:24],
            )

        def ask(choice: str) -> None:
            text = _(
                "These rounds will use up tries and count for prizes here. "
                "Leave out any rehearsal: this cannot be undone."
            )
            job = partial(self.school.rounds.bring_in, *choice.split(":"))
            bring = partial(
                with_progress, self.app, _("Saving…"), lambda _report: job(), self._brought
            )
            self.app.push(Ask(title, f"{labels[choice]}\n\n{text}", _("OK"), bring))

        title = _("Count them in this event")
        self.app.push(Choose(title, labels, ask))

    def _brought(self, _nothing: None) -> None:
        self.pager.items = []  # their warnings are out of date

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Merge results"))
        pcs, files = self._parts()
        room = titled_card(canvas, pcs, _("PCs heard from"))
        if self.outside:
            text = exchange.in_other_events(sum(rounds for *_where, rounds in self.outside))
            canvas.note(text, room.trim(bottom=76).bottom(80), align="left")
        self._paint_pcs(canvas, room.trim(bottom=160 if self.outside else 0))
        room = titled_card(canvas, files, _("Files just merged"))
        if not self.pager.items:
            text = _(
                "Export the results on each of the other PCs. "
                "Then choose those files here, or drop them on this window."
            )
            canvas.note(text, room.inset(40, 0), 24)
        height = 170 if any("\n" in outcome.text for outcome in self.pager.items) else 108
        for (file, text, trouble), box in self.cells(room, 1, height):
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
                _("{pc} (this one)", pc=pc.name) if pc.is_this else pc.name,
                plural("{n} round", "{n} rounds", pc.rounds),
            )
            for pc in self.pcs
        ]
        rows = room.rows(int(room.h // 48))
        if len(lines) > len(rows):  # a whole computer room
            text = ", ".join(pc.name for pc in self.pcs)
            canvas.text(text, room, 22, align="left", top=True, may_cut=True)
            return
        for (name, rounds), row in zip(lines, rows, strict=False):
            canvas.icon("desktop", row.left(30).centre, 28)
            canvas.text(name, row.trim(left=42, right=140), 22, align="left")
            canvas.text(rounds, row.right(136), 20, MUTED, align="right", heavy=False)
