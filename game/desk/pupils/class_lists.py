"""Importing a class list: what was understood, and a chance to correct it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from game.desk.common.dialogs import Choose, Note, choose_encoding, with_progress
from game.desk.common.items import (
    BUTTON_HEIGHT,
    Item,
    Label,
    ListRow,
    Picture,
    PushButton,
    TextField,
    Tile,
    caution,
    mistake,
)
from game.desk.common.layouts import Bar, Form, Frame, Listing, Section, Split, Stack
from game.desk.common.page import DeskPage
from game.desk.common.picker import TABLES, OpenFiles
from game.desk.event.divisions import NO_CLASS_NOTE
from game.desk.pupils import list_review
from game.desk.pupils.list_pages import LeftOutPage, ListChangesPage
from game.desk.pupils.list_review import (
    Answers,
    Corrections,
    ListContents,
    Outcome,
    Review,
    read_contents,
)
from game.desk.pupils.what_next import WhatNext
from game.files.class_lists import rosters
from game.files.class_lists.class_names import class_in_file_name
from game.files.class_lists.headings import Role
from game.files.class_lists.rosters import MAX_CLASS, ClassList
from game.files.tables.sheets import excerpt
from game.i18n import _, plural
from game.school.model import OPEN_EVENT, Entry
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, INK, MUTED, SUN, WHITE

COLUMNS_SHOWN = 4


def pick_class_lists(arcade: Arcade) -> None:
    then = partial(open_class_lists, arcade)
    arcade.app.push(
        OpenFiles(arcade, _("Choose a class list"), (*TABLES, ".xml", ".html", ".htm"), then)
    )


def open_class_lists(
    arcade: Arcade, paths: Sequence[Path], settled: frozenset[str] = frozenset()
) -> None:
    """Preview the first. The others follow, each once the one before it is imported.

    Those `settled` were on an earlier one, so their names in another class are namesakes.
    """
    with_progress(
        arcade.app,
        _("Reading…"),
        lambda _report: rosters.open_list(paths[0]),
        lambda found: arcade.app.push(ClassListPreview(arcade, found, paths, Answers(settled))),
    )


class ClassListPreview(DeskPage):
    """The columns and a sample of the pupils. Each correction reads the list again."""

    def __init__(
        self,
        arcade: Arcade,
        found: ClassList,
        paths: Sequence[Path],
        answers: Answers,
        encoding: str = "",
    ) -> None:
        super().__init__(arcade, "import")
        self.found, self.encoding = found, encoding
        self.paths, self.answers = paths, answers
        self.roles = list(found.roles)
        self.questions = dict(found.questions)  # those still open, by column
        self.school_class = TextBuffer(class_in_file_name(paths[0].stem), MAX_CLASS)
        self.taken_back: set[int] = set()
        self.reading = ListContents()
        self.imported = False
        # A school's export may have fifty columns, and then those that matter come first.
        self.columns = list(range(len(self.roles)))
        if len(self.roles) > COLUMNS_SHOWN:
            self.columns.sort(key=lambda n: (n not in self.questions, self.roles[n] is Role.IGNORE))

    def shown(self) -> None:
        if self.imported:  # it stayed open only as the backdrop of the last dialog
            self.close()
        else:
            super().shown()

    def reload(self) -> None:
        choices = self._choices()

        def understood(reading: ListContents) -> None:
            if choices == self._choices():
                self.reading = reading
                if reading.problem and self.focus == "import" and not self.questions:
                    self.focus = "accents" if self.found.has_accents else "back"

        if not self.imported:
            self.in_background(
                self._job(), understood, lambda why: understood(ListContents(problem=why))
            )

    def _choices(self) -> Corrections:
        typed = self.school_class.text.strip()
        return Corrections(tuple(self.roles), typed, frozenset(self.taken_back))

    def _job(self) -> Callable[[], ListContents]:
        return partial(
            read_contents, self.found, self._choices(), self.school.players, self.answers
        )

    def content(self) -> Frame:
        columns = Listing(self.columns, self._column_card, columns=COLUMNS_SHOWN, row_height=212)
        pupils, side = self._pupils_card(), list(self._side())
        return Frame(
            _("Check the columns"),
            Stack(columns, height=212),
            Split(pupils, Stack(*side, gap=10) if side else None, shares=(13, 4)),
            subtitle=self.paths[0].name,
            hint=self._hint(),
            main=self._main_button(),
        )

    def _column_card(self, number: int) -> Section:
        role, column = self.roles[number], self.found.columns[number]
        name, ask = f"column:{number}", partial(self._ask, number)
        top: Item = ListRow(name, role.label, "", ask, mark="caret-down", height=56)
        if number in self.questions:
            top = Tile(name, _("What is this?"), "", ask, mark="caret-down", colour=SUN, height=56)
        elif column.hidden:
            top = Label(_("Not shown"), icon="lock", height=56)
        ink, colour = (MUTED, WHITE) if role is Role.IGNORE else (INK, CREAM)
        texts = [column.heading or _("Column {n}", n=number + 1), *column.samples[:3]]
        lines = (
            # No font has the sign for an unreadable accent.
            Label(text.replace("\ufffd", "?"), 20, ink, heavy=not at, may_cut=True)
            for at, text in enumerate(texts)
        )
        return Section(top, Form(lines, tallest=28, gap=0), colour=colour)

    def _pupils_card(self) -> Section:
        reading = self.reading
        counts = joined(
            plural("{n} pupil", "{n} pupils", len(reading.entries)),
            plural("{n} class", "{n} classes", reading.classes),
            plural("{n} is new here", "{n} are new here", len(reading.new)),
        )
        title = Label(counts if reading.entries else "", 23, INK, heavy=True)
        accents = PushButton("accents", _("Accents look wrong?"), self._ask_encoding, size=20)
        top = Bar(title, accents if self.found.has_accents else None, height=48)
        return Section(top, Picture(self._paint_pupils))

    def _side(self) -> Iterator[Item]:
        """The class's field and the buttons, beside the pupils."""
        if self.reading.needs_class:
            typed = self.school_class
            yield TextField(
                "class", _("Class"), typed, changed=lambda _text: self.reload(), height=80
            )
        if buttons := list(self._side_buttons()):
            yield Form(buttons, tallest=BUTTON_HEIGHT, gap=10)

    def _side_buttons(self) -> Iterator[PushButton]:
        reading = self.reading
        if self._columns_may_be_swapped() or reading.either_order is not None:
            yield PushButton("swap", _("Swap the order"), self._swap)
        if reading.left_out:
            page = partial(LeftOutPage, rows=reading.left_out, taken_back=self.taken_back)
            out = sum(row.at not in self.taken_back for row in reading.left_out)
            yield PushButton("left-out", _("Left out: {n}", n=out), self.opens(page))
        found = None if self.questions else reading.review
        if (
            found
            and not reading.moves_or_removes
            and (found.changes.same or found.changes.untouched)
        ):
            yield PushButton("changes", _("See the changes"), partial(self._show_changes, found))

    def _main_button(self) -> PushButton:
        if self.questions:
            label = plural("Answer {n} question", "Answer {n} questions", len(self.questions))
            return PushButton("import", label, self._ask_next)
        label = _("See the changes") if self.reading.moves_or_removes else _("Import")
        return PushButton("import", label, self._import, enabled=bool(self.reading.entries))

    def _hint(self) -> Item:
        if self.questions:
            return caution(next(iter(self.questions.values())), may_cut=True)
        if self.reading.problem:
            return mistake(self.reading.problem, may_cut=True)
        if cautions := "\n".join(self._cautions()):
            return caution(cautions, may_cut=True)
        return Label(_("Only names, classes, years and houses are kept."))

    def _cautions(self) -> Iterator[str]:
        reading = self.reading
        if reading.either_order is not None or self.found.assumed:
            yield _("The surnames may come first. If they are in bold, press Swap the order.")
        if reading.doubts:
            yield _("Some rows were not clear. Check them under Left out.")
        if not all(entry.school_class for entry in reading.entries):
            yield _(NO_CLASS_NOTE)

    def _paint_pupils(self, canvas: Canvas, room: Box) -> None:
        entries = self.reading.entries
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

    def _ask_next(self) -> None:
        if self.questions:
            self._ask(min(self.questions))

    def _ask(self, number: int) -> None:
        def pick(name: str) -> None:
            self.roles[number] = Role[name]
            if self.questions.pop(number, None):
                self._ask_next()

        samples = " · ".join(excerpt(c) for c in self.found.columns[number].samples[:3] if c)
        text = f"{self.questions[number]}\n{samples}" if number in self.questions else ""
        labels, chosen = {role.name: role.label for role in Role}, self.roles[number].name
        self.app.push(Choose(_("What is in this column?"), labels, pick, chosen=chosen, text=text))

    def _ask_encoding(self) -> None:
        def reopen(encoding: str) -> None:
            def show(found: ClassList) -> None:
                self.close()
                self.app.push(
                    ClassListPreview(self.arcade, found, self.paths, self.answers, encoding)
                )

            job = partial(rosters.open_list, self.paths[0], encoding)
            with_progress(self.app, _("Reading…"), lambda _report: job(), show)

        self.app.push(choose_encoding(self.encoding, reopen))

    def _columns_may_be_swapped(self) -> bool:
        return bool(self.found.assumed) and {Role.GIVEN, Role.SURNAME} <= {*self.roles}

    def _swap(self) -> None:
        """Swap first names and surnames, whether they are in two columns or in one."""
        if self._columns_may_be_swapped():
            other = {Role.GIVEN: Role.SURNAME, Role.SURNAME: Role.GIVEN}
            self.roles = [other.get(role, role) for role in self.roles]
        elif (number := self.reading.either_order) is not None:
            swapped = self.roles[number] is Role.SURNAME_FIRST
            self.roles[number] = Role.FULL_NAME if swapped else Role.SURNAME_FIRST
        self.reload()

    def _import(self) -> None:
        # Read again, since the preview may be a keystroke behind.
        job = self._job()
        with_progress(self.app, _("Reading…"), lambda _report: job(), self._go_on)

    def _go_on(self, reading: ListContents) -> None:
        """A list that only adds is stored at once. Any other shows its changes first."""
        if reading.review is None:
            self.refuse(reading.problem)
        elif reading.moves_or_removes:
            self._show_changes(reading.review)
        else:
            self._store(reading.entries, self.answers)

    def _show_changes(self, found: Review) -> None:
        accept = partial(self._store, found.entries)
        self.app.push(ListChangesPage(self.arcade, self.paths[0].name, found, self.answers, accept))

    def _store(self, entries: Sequence[Entry], answers: Answers) -> None:
        arcade, more = self.arcade, bool(self.paths[1:])

        def job(_report: object) -> tuple[Outcome, frozenset[str]]:
            done = list_review.follow(arcade.school, arcade.games.values(), entries, answers)
            return done, list_review.on_the_list(arcade.school.players, entries if more else ())

        with_progress(self.app, _("Saving…"), job, lambda result: self._imported(*result))

    def _imported(self, done: Outcome, listed: frozenset[str]) -> None:
        arcade, title = self.arcade, plural("{n} pupil added", "{n} pupils added", done.added)
        lines = done.notes()
        for screen in list(self.app.planned):
            if isinstance(screen, ListChangesPage):
                screen.close()
        self.imported = True
        if self.paths[1:]:
            self.close()
            open_class_lists(arcade, self.paths[1:], self.answers.settled | listed)
        elif arcade.event.id == OPEN_EVENT:
            self.app.push(WhatNext(arcade, title, " ".join(lines)))
        else:
            text = _("Under Age groups, check that each class is in the right one.")
            if done.moved:
                text += " " + _("If this is a new school year, end last year's event at the desk.")
            self.app.push(Note(title, " ".join((*lines, text))))
