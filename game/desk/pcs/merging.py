"""Event files, one by one: the way to other PCs that needs neither a network nor a share folder."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common import saving
from game.desk.common.controls import tile
from game.desk.common.dialogs import Choose, Note
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.pcs import by_file
from game.desk.pcs.other_events import OtherEvents
from game.desk.pcs.taking_in import FileOutcome, take_in
from game.i18n import _, plural
from game.school.model import OPEN_EVENT, Pc
from game.school.school import School
from game.school.sharing import exchange
from game.school.wording import event_name
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CREAM, INK, MUTED, PAPER, RED, SUN
from game.ui.widgets import Button, Widget


def open_dropped(arcade: Arcade, paths: list[Path]) -> None:
    def take(how: str) -> None:
        if how == "event":
            _open_event_file(arcade, paths)
        else:
            merge = Merge(arcade)
            arcade.app.push(merge)
            merge.dropped(paths)

    ways = {"results": _("Merge its results"), "event": _("Play its event on this PC")}
    if arcade.event.id == OPEN_EVENT:
        ways = dict(reversed(ways.items()))
    if len(paths) > 1:
        take("results")
    else:
        arcade.app.push(Choose(paths[0].name, ways, take))


def _open_event_file(arcade: Arcade, paths: list[Path]) -> None:
    def opened(outcomes: list[FileOutcome]) -> None:
        (outcome,) = outcomes
        text = _("This PC plays {event}.", event=event_name(arcade.event))
        if arcade.event.id == OPEN_EVENT:
            text = _("The file has no event, or its event has been erased on this PC.")
        if outcome.merged:
            arcade.app.push(Note(_("File opened"), f"{text}\n{outcome.text}"))
        elif not outcome.would_erase:
            arcade.app.push(Note(_("That did not work"), outcome.refusal))

    take_in(arcade, paths[:1], opened, adopt=True)


class EventFiles(DeskPage):
    """A .recreo file goes out with the event, and another comes back with each PC's results."""

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "open-event" if arcade.event.id == OPEN_EVENT else "save-event")

    def _cells(self) -> list[Box]:
        room = self.body.trim(bottom=110)
        return [cell for row in room.rows(2, 20) for cell in row.trim(top=44).columns(2, 22)]

    def widgets(self) -> Iterator[Widget]:
        arcade = self.arcade
        save, load, export, merge = self._cells()
        yield tile(
            "save-event", _("Save the event file"), "",
            _("On the main PC. It holds the event, the pupils and your word lists."),
            save, partial(saving.save_event_file, arcade), icon="usb",
        )  # fmt: skip
        yield tile(
            "open-event", _("Open an event file"), "", _("On each of the other PCs."),
            load, self._pick, icon="folder-open",
        )  # fmt: skip
        yield tile(
            "export", _("Export results"), "", _("On each of the other PCs."),
            export, partial(saving.export_results, arcade), icon="export",
        )  # fmt: skip
        yield tile(
            "merge", _("Merge results"), "", _("On the main PC, with all their files at once."),
            merge, self.opens(Merge), icon="arrows-merge",
        )  # fmt: skip
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Event files"))
        for title, cell in zip(
            (_("Before play"), _("After play")), self._cells()[::2], strict=True
        ):
            canvas.text(title, cell.top(36).move(0, -44), 26, align="left")
        strip = self.body.bottom(84)
        if behind := by_file.behind(self.school):
            canvas.sticker(strip, CREAM, shadow=0)
            canvas.icon("warning", strip.left(76).centre, 36)
            words = strip.trim(6, 6, 72, 18)
            canvas.text(behind, words, 22, align="left", heavy=False, may_cut=True)
        else:
            canvas.note(_("You can also drop a file on this window."), strip, align="left")

    def dropped(self, paths: list[Path]) -> None:
        open_dropped(self.arcade, paths)

    def _pick(self) -> None:
        title, then = _("Open an event file"), partial(_open_event_file, self.arcade)
        self.app.push(OpenFiles(self.arcade, title, [exchange.SUFFIX], then))


class Heard(NamedTuple):
    pcs: list[Pc]
    outside: int  # rounds of other events
    brought_in: bool


def _heard(school: School) -> Heard:
    event, rounds = school.events.current().id, school.rounds
    outside = 0 if event == OPEN_EVENT else rounds.count() - rounds.count(event)
    return Heard(school.pcs.of_event(event), outside, bool(rounds.brought_in(event)))


class Merge(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "choose")
        self.heard = Heard([], 0, False)

    def read_again(self) -> None:
        self.in_background(partial(_heard, self.school), partial(setattr, self, "heard"))

    def dropped(self, paths: list[Path]) -> None:
        take_in(self.arcade, paths, self._merged)

    def _merged(self, outcomes: list[FileOutcome]) -> None:
        self.pager.items = sorted(outcomes, key=lambda outcome: not outcome.trouble)
        self.pager.page = 0

    def _parts(self) -> list[Box]:
        return self.body.trim(bottom=88).columns((2, 3), 22)

    def _outcomes(self) -> Iterator[tuple[FileOutcome, Box]]:
        height = 170 if any("\n" in outcome.text for outcome in self.pager.items) else 108
        return self.cells(self._parts()[1].inset(24, 20).trim(top=38), 1, height)

    def widgets(self) -> Iterator[Widget]:
        self._outcomes()  # which tells the pager how many fit
        box = self.foot.right(360)
        yield Button("choose", _("Choose files"), box, self._pick, colour=SUN, icon="folder-open")
        if self.heard.outside or self.heard.brought_in:
            label, box = _("Rounds of other events"), self._parts()[0].inset(24).bottom(64)
            yield Button("bring-in", label, box, self._other_events, size=24)
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def _pick(self) -> None:
        title, kinds = _("Merge results"), [exchange.SUFFIX]
        self.app.push(OpenFiles(self.arcade, title, kinds, self.dropped, many=True))

    def _other_events(self) -> None:
        self.pager.items = []  # their warnings are about to be out of date
        self.app.push(OtherEvents(self.arcade))

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Merge results"))
        pcs, files = self._parts()
        room = titled_card(canvas, pcs, _("Results here"))
        if self.heard.outside:
            text = exchange.in_other_events(self.heard.outside)
            canvas.note(text, room.trim(bottom=76).bottom(80), align="left")
        busy = self.heard.outside or self.heard.brought_in
        self._paint_pcs(canvas, room.trim(bottom=160 if busy else 0))
        room = titled_card(canvas, files, _("Files just merged"))
        if not self.pager.items:
            text = _(
                "Export the results on each of the other PCs. "
                "Then choose those files here, or drop them on this window."
            )
            canvas.note(text, room.inset(40, 0), 24)
        for outcome, box in self._outcomes():
            file, text, trouble = outcome.path.name, outcome.text, outcome.trouble
            canvas.sticker(box, CREAM if trouble else PAPER, radius=16, shadow=0, outline=2)
            ink, words = INK if outcome.merged else RED, box.trim(8, 8, 68, 14)
            canvas.icon(
                "warning" if trouble else "check-circle", box.top(76).left(70).centre, 34, ink
            )
            canvas.text(file, words.top(32), 21, align="left", may_cut=True)
            under = words.trim(top=34)
            canvas.text(text, under, 20, ink, align="left", heavy=False, top=True, may_cut=True)
        self.pager.paint(canvas, self.corner.right(240))
        text = _("The order does not matter, and merging a file twice does no harm.")
        canvas.note(text, self.foot.trim(right=380), align="left")

    def _paint_pcs(self, canvas: Canvas, room: Box) -> None:
        lines = [
            (
                _("{pc} (this one)", pc=pc.name) if pc.is_this else pc.name,
                plural("{n} round", "{n} rounds", pc.rounds),
            )
            for pc in self.heard.pcs
        ]
        rows = room.rows(int(room.h // 48))
        if len(lines) > len(rows):  # a whole computer room
            text = ", ".join(pc.name for pc in self.heard.pcs)
            canvas.text(text, room, 22, align="left", top=True, may_cut=True)
            return
        for (name, rounds), row in zip(lines, rows, strict=False):
            canvas.icon("desktop", row.left(30).centre, 28)
            canvas.text(name, row.trim(left=42, right=140), 22, align="left")
            canvas.text(rounds, row.right(136), 20, MUTED, align="right", heavy=False)
