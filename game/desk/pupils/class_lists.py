"""Importing a class list: what was understood, and a chance to correct it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.controls import dropdown
from game.desk.common.dialogs import Choose, Note, Offer
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.common.progress_bar import with_progress
from game.desk.event import planning
from game.desk.event.divisions import NO_CLASS_NOTE
from game.desk.event.events import open_event, start_event
from game.engine.input import Input
from game.i18n import _, plural
from game.school.class_lists import rosters, school_years
from game.school.class_lists.class_names import class_in_file_name
from game.school.class_lists.rosters import MAX_CLASS, ClassList, Role
from game.school.model import OPEN_EVENT, Entry
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CREAM, INK, MUTED, RED, SUN, WHITE
from game.ui.widgets import Button, Field, Typed, Widget

TABLES = (".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt")


def pick_class_lists(arcade: Arcade) -> None:
    then = partial(open_class_lists, arcade)
    arcade.app.push(OpenFiles(arcade, _("Choose a class list"), TABLES, then))


def open_class_lists(arcade: Arcade, paths: Sequence[Path]) -> None:
    """Preview the first. The others follow, each once the one before it is imported."""
    with_progress(
        arcade.app,
        _("Reading…"),
        lambda _report: rosters.open_list(paths[0]),
        lambda found: arcade.app.push(Preview(arcade, found, paths)),
    )


class Reading(NamedTuple):
    """What the list holds, with the columns and the class as the teacher now has them."""

    entries: Sequence[Entry] = ()
    classes: int = 0
    new: int = 0
    erased: int = 0
    needs_class: bool = False  # the list names none
    either_order: int | None = None  # the column whose names may be back to front
    problem: str = ""


class Preview(DeskPage):
    def __init__(self, arcade: Arcade, found: ClassList, paths: Sequence[Path]) -> None:
        super().__init__(arcade, "import")
        self.found = found
        self.paths = paths
        self.roles = list(found.roles)
        self.doubt = found.doubt or ""
        self.school_class = Typed(class_in_file_name(paths[0].stem), MAX_CLASS)
        self.reading = Reading()
        self.imported = False
        # The columns in use come first: a school's export may have fifty.
        self.pager.items = sorted(
            range(len(self.roles)), key=lambda n: self.roles[n] is Role.IGNORE
        )
        if self.doubt and self.roles:
            self.focus = f"column:{self.pager.items[0]}"

    def shown(self) -> None:
        if self.imported:  # it only stayed as the backdrop of what came next
            self.close()
            return
        choices = self._choices()

        def understood(reading: Reading) -> None:
            if choices == self._choices():
                self.reading = reading

        self.in_background(
            partial(self._read, *choices), understood, lambda why: understood(Reading(problem=why))
        )

    def handle(self, event: Input) -> None:
        before = self._choices()
        super().handle(event)
        if self._choices() != before:
            self.shown()

    def _choices(self) -> tuple[tuple[Role, ...], str]:
        return tuple(self.roles), self.school_class.text.strip()

    def _entries(self, roles: Sequence[Role], typed: str) -> tuple[list[Entry], bool]:
        """The pupils, and whether their class is the typed one."""
        entries = self.found.entries(roles)
        if any(entry.school_class for entry in entries):
            return entries, False
        return [replace(entry, school_class=typed) for entry in entries], True

    def _read(self, roles: Sequence[Role], typed: str) -> Reading:
        entries, needs_class = self._entries(roles, typed)
        return Reading(
            entries,
            len({entry.school_class for entry in entries} - {""}),
            self.school.players.count_new(entries),
            self.school.players.count_erased(entries),
            needs_class,
            self.found.either_order(roles),
        )

    def _pupils_card(self) -> tuple[Box, Box]:
        """The card, and beside it the room for the questions that the list leaves open."""
        room, reading = self.body.trim(top=232, bottom=88), self.reading
        asks = reading.needs_class or reading.either_order is not None
        return room.trim(right=300 if asks else 0), room.right(280)

    def _columns(self) -> Iterator[tuple[int, Box]]:
        return self.cells(self.body.top(212), 4, 212)

    def widgets(self) -> Iterator[Widget]:
        for number, card in self._columns():
            box, ask = card.inset(14).top(56), partial(self._ask, number)
            yield dropdown(f"column:{number}", self.roles[number].label, box, ask)
        side = self._pupils_card()[1]
        if self.reading.needs_class:
            yield Field("class", _("Class"), side.trim(top=34).top(62), self.school_class)
            side = side.trim(top=120)
        if self.reading.either_order is not None:
            swap = partial(self._swap, self.reading.either_order)
            yield Button("swap", _("Swap the order"), side.top(62), swap, size=24)
        yield from self.pager.buttons(self.corner.right(240))
        box, ready = self.foot.right(280), bool(self.reading.entries)
        yield Button("import", _("Import"), box, self._import, colour=SUN, enabled=ready)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Check the columns"))
        self.pager.paint(canvas, self.corner.right(240))
        file = self.corner.trim(right=260 if self.pager.pages > 1 else 0)
        canvas.text(self.paths[0].name, file, 22, MUTED, align="right", heavy=False, may_cut=True)
        for number, card in self._columns():
            used, column = self.roles[number] is not Role.IGNORE, self.found.columns[number]
            canvas.sticker(card, CREAM if used else WHITE)
            title = column.heading or _("Column {n}", n=number + 1)
            rows = card.inset(20, 12).trim(top=76).rows(4)
            for at, (text, row) in enumerate(zip((title, *column.samples), rows, strict=False)):
                ink = INK if used else MUTED
                canvas.text(text, row, 20, ink, align="left", heavy=not at, may_cut=True)
        self._paint_pupils(canvas, self._pupils_card()[0])
        warning = self.reading.problem or self.doubt or "\n".join(self._cautions())
        text = warning or _("Only names and classes are kept. The other columns are not.")
        colour = RED if warning else MUTED
        room = self.foot.trim(right=300)
        canvas.text(text, room, 22, colour, align="left", heavy=False, may_cut=True)

    def _cautions(self) -> Iterator[str]:
        reading = self.reading
        if reading.either_order is not None:
            yield _("The surnames may come first. Check that the first names are the ones in bold.")
        if reading.erased:
            yield plural(
                "{n} pupil was erased earlier, and will be added again.",
                "{n} pupils were erased earlier, and will be added again.",
                reading.erased,
            )
        if not all(entry.school_class for entry in reading.entries):
            yield _(NO_CLASS_NOTE)

    def _paint_pupils(self, canvas: Canvas, card: Box) -> None:
        entries = self.reading.entries
        counts = joined(
            plural("{n} pupil", "{n} pupils", len(entries)),
            plural("{n} class", "{n} classes", self.reading.classes),
            plural("{n} is new here", "{n} are new here", self.reading.new),
        )
        room = titled_card(canvas, card, counts if entries else "")
        rows = int(room.h // 32)
        cells = [
            cell for column in room.columns(int(room.w // 520), 40) for cell in column.rows(rows)
        ]
        # Taken from all through the list, so that its last class shows as well as its first.
        sample = entries[:: max(1, len(entries) // len(cells))]
        for entry, cell in zip(sample, cells, strict=False):
            given, surname, group = cell.columns((3, 5, 3), 10)
            canvas.text(entry.given, given, 20, align="left", may_cut=True)
            canvas.text(entry.surname, surname, 20, align="left", heavy=False, may_cut=True)
            name = entry.school_class or _("No class")
            canvas.text(name, group, 20, MUTED, align="left", heavy=False, may_cut=True)

    def _ask(self, number: int) -> None:
        def pick(name: str) -> None:
            self.roles[number], self.doubt = Role[name], ""

        labels, chosen = {role.name: role.label for role in Role}, self.roles[number].name
        self.app.push(Choose(_("What is in this column?"), labels, pick, chosen=chosen))

    def _swap(self, number: int) -> None:
        swapped = self.roles[number] is Role.SURNAME_FIRST
        self.roles[number] = Role.FULL_NAME if swapped else Role.SURNAME_FIRST

    def _import(self) -> None:
        # Read again, since the preview may be a keystroke behind.
        choices = self._choices()
        with_progress(self.app, _("Saving…"), lambda _report: self._add(*choices), self._imported)

    def _add(self, roles: Sequence[Role], typed: str) -> int:
        entries = self._entries(roles, typed)[0]
        players, event = self.school.players, self.arcade.event
        known = {*players.classes(), *planning.bands_of(event)}
        added = players.add(entries)
        classes = players.classes()
        new = [name for name in classes if name not in known]
        moves = planning.suggestions(new, school_years.likely_stage(classes))
        if moves and event.id != OPEN_EVENT:
            self.school.events.save(planning.regroup(self.arcade, event, moves))
        return added

    def _imported(self, added: int) -> None:
        arcade, title = self.arcade, plural("{n} pupil added", "{n} pupils added", added)
        self.imported = True
        if self.paths[1:]:
            self.close()
            open_class_lists(arcade, self.paths[1:])
        elif arcade.event.id == OPEN_EVENT:
            text = _("Next comes the event: which games are open, and how long a turn lasts.")
            like = planning.for_a_queue(arcade)
            start = partial(start_event, arcade, like, partial(open_event, arcade))
            self.app.push(Offer(title, text, _("Set up the event"), start))
        else:
            self.app.push(Note(title, _("Check in Divisions that each class is with its own age.")))
