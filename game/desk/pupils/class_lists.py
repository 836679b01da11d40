"""Importing a class list: what was understood, and a chance to correct it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from game.desk.common.controls import caution, dropdown, line
from game.desk.common.dialogs import Choose, Note, Suggestion, choose_encoding, with_progress
from game.desk.common.page import DeskPage
from game.desk.common.picker import TABLES, OpenFiles
from game.desk.event import planning
from game.desk.event.divisions import NO_CLASS_NOTE
from game.desk.event.events import open_event, start_event
from game.desk.pupils import list_review
from game.desk.pupils.list_pages import LeftOutPage, ListChangesPage
from game.desk.pupils.list_review import Answers, Corrections, ListContents, Outcome, Review, read
from game.engine.input import Input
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
from game.ui.parts import titled_card
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, INK, MUTED, RED, SUN, WHITE
from game.ui.widgets import Action, Button, Field, Widget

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
        self.pager.items = list(range(len(self.roles)))
        if len(self.roles) > COLUMNS_SHOWN:
            self.pager.items = sorted(
                self.pager.items,
                key=lambda n: (n not in self.questions, self.roles[n] is Role.IGNORE),
            )

    def shown(self) -> None:
        if self.imported:  # it only stayed as the backdrop of what came next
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

    def handle(self, event: Input) -> None:
        before = self._choices()
        super().handle(event)
        if self._choices() != before:
            self.shown()

    def _choices(self) -> Corrections:
        typed = self.school_class.text.strip()
        return Corrections(tuple(self.roles), typed, frozenset(self.taken_back))

    def _job(self) -> Callable[[], ListContents]:
        return partial(read, self.found, self._choices(), self.school.players, self.answers)

    def _pupils_card(self) -> tuple[Box, Box]:
        """The card, and beside it the room for the questions that the list leaves open."""
        room, reading = self.body.trim(top=232, bottom=88), self.reading
        asks = reading.needs_class or reading.either_order is not None or any(self._offers())
        return room.trim(right=300 if asks else 0), room.right(280)

    def _offers(self) -> Iterator[tuple[str, str, Action]]:
        """The buttons beside the card."""
        reading = self.reading
        if self.found.assumed and {Role.GIVEN, Role.SURNAME} <= {*self.roles}:
            yield "swap", _("Swap the order"), self._swap_columns
        elif reading.either_order is not None:
            yield "swap", _("Swap the order"), partial(self._swap, reading.either_order)
        if reading.left_out:
            page = partial(LeftOutPage, rows=reading.left_out, taken_back=self.taken_back)
            out = sum(row.at not in self.taken_back for row in reading.left_out)
            yield "left-out", _("Left out: {n}", n=out), self.opens(page)
        found = None if self.questions else reading.review
        if found and not reading.disturbs and (found.changes.same or found.changes.untouched):
            yield "changes", _("See the changes"), partial(self._show_changes, found)

    def _columns(self) -> Iterator[tuple[int, Box]]:
        return self.cells(self.body.top(212), COLUMNS_SHOWN, 212)

    def widgets(self) -> Iterator[Widget]:
        for number, card in self._columns():
            box, ask = card.inset(14).top(56), partial(self._ask, number)
            if number in self.questions:
                yield line(
                    f"column:{number}", _("What is this?"), box, ask, mark="caret-down", colour=SUN
                )
            elif not self.found.columns[number].hidden:
                yield dropdown(f"column:{number}", self.roles[number].label, box, ask)
        card, side = self._pupils_card()
        if self.found.has_accents:
            box = card.inset(14, 8).top(48).right(260)
            yield Button("accents", _("Accents look wrong?"), box, self._ask_encoding, size=20)
        if self.reading.needs_class:
            yield Field("class", _("Class"), side.trim(top=20).top(50), self.school_class)
            side = side.trim(top=82)
        offers = list(self._offers())
        step = min(76, (side.h + 14) / max(1, len(offers)))
        for n, (name, label, action) in enumerate(offers):
            box = side.trim(top=n * step).top(max(48, step - 14))
            yield Button(name, label, box, action, size=24)
        yield from self.pager.buttons(self.corner.right(240))
        box, ready = self.foot.right(280), bool(self.reading.entries)
        label = _("See the changes") if self.reading.disturbs else _("Import")
        if self.questions:
            label = plural("Answer {n} question", "Answer {n} questions", len(self.questions))
            yield Button("import", label, box, self._ask_next, colour=SUN)
        else:
            yield Button("import", label, box, self._import, colour=SUN, enabled=ready)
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
            if column.hidden:
                canvas.icon("lock", card.inset(14).top(56).left(44).centre, 28)
                canvas.note(_("Not shown"), card.inset(14).top(56).trim(left=48), 22, align="left")
            rows = card.inset(20, 12).trim(top=76).rows(4)
            for at, (text, row) in enumerate(zip((title, *column.samples), rows, strict=False)):
                ink = INK if used else MUTED
                text = text.replace("\ufffd", "?")  # an unreadable accent, which no font has
                canvas.text(text, row, 20, ink, align="left", heavy=not at, may_cut=True)
        self._paint_pupils(canvas, self._pupils_card()[0])
        question = next(iter(self.questions.values()), "")
        problem = "" if question else self.reading.problem
        warning = question or problem or "\n".join(self._cautions())
        text = warning or _("Only names and classes are kept. The other columns are not.")
        colour = RED if problem else INK if warning else MUTED
        room = self.foot.trim(right=300)
        if colour == INK:
            room = caution(canvas, room)
        canvas.text(text, room, 22, colour, align="left", heavy=False, may_cut=True)

    def _cautions(self) -> Iterator[str]:
        reading = self.reading
        if reading.either_order is not None or self.found.assumed:
            yield _("The surnames may come first. If they are in bold, press Swap the order.")
        if reading.doubts:
            yield _("Some rows were not clear. Check them under Left out.")
        if not all(entry.school_class for entry in reading.entries):
            yield _(NO_CLASS_NOTE)

    def _paint_pupils(self, canvas: Canvas, card: Box) -> None:
        entries = self.reading.entries
        counts = joined(
            plural("{n} pupil", "{n} pupils", len(entries)),
            plural("{n} class", "{n} classes", self.reading.classes),
            plural("{n} is new here", "{n} are new here", len(self.reading.new)),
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

    def _swap(self, number: int) -> None:
        swapped = self.roles[number] is Role.SURNAME_FIRST
        self.roles[number] = Role.FULL_NAME if swapped else Role.SURNAME_FIRST

    def _swap_columns(self) -> None:
        other = {Role.GIVEN: Role.SURNAME, Role.SURNAME: Role.GIVEN}
        self.roles = [other.get(role, role) for role in self.roles]

    def _import(self) -> None:
        # Read again, since the preview may be a keystroke behind.
        job = self._job()
        with_progress(self.app, _("Reading…"), lambda _report: job(), self._go_on)

    def _go_on(self, reading: ListContents) -> None:
        """A list that only adds is stored at once. Any other shows its changes first."""
        if reading.review is None:
            self.refuse(reading.problem)
        elif reading.disturbs:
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
            text = _("Next comes the event: which games are open, and how long a turn lasts.")
            like = planning.for_a_queue(arcade)
            start = partial(start_event, arcade, like, partial(open_event, arcade))
            self.app.push(Suggestion(title, " ".join((*lines, text)), _("Set up the event"), start))
        else:
            text = _("Under Age groups, check that each class is in the right one.")
            self.app.push(Note(title, " ".join((*lines, text))))
