"""Shows the words that a file was read as, before they replace the list in use."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.dialogs import Choose, DeskDialog
from game.desk.common.encodings import choose_encoding
from game.files.word_lists import word_tables, wordlists
from game.files.word_lists.own_lists import use_list
from game.files.word_lists.wordlists import Choices
from game.i18n import _, plural
from game.refusal import Refusal
from game.school.school import School
from game.ui.canvas import Canvas
from game.ui.theme import MUTED, RED, SUN
from game.ui.widgets import Button, Widget

WORDS_SHOWN = 60


class WordFile(NamedTuple):
    path: Path
    choices: Choices
    columns: Mapping[int, list[str]]  # the first cells of those that hold words
    has_accents: bool  # and is text, so that its encoding matters
    words: Sequence[str] = ()
    notes: Sequence[str] = ()  # what was left out
    problem: str = ""
    needs_column: bool = False


def read_word_file(path: Path, choices: Choices) -> WordFile:
    """Runs off the loop. Raises a Refusal only if the file cannot be opened at all."""
    sheets = wordlists.open_sheets(path, choices.encoding)
    found = WordFile(
        path, choices, word_tables.columns_of(sheets), any(s.has_accents for s in sheets)
    )
    notes: list[str] = []
    try:
        lines = wordlists.from_sheets(sheets, path.name, notes.append, choices)
    except word_tables.WhichColumn:
        return found._replace(problem=_("Which column holds the words?"), needs_column=True)
    except Refusal as refusal:
        return found._replace(problem=str(refusal))
    return found._replace(words=[word for line in lines for word in line], notes=notes)


def shortened(notes: Sequence[str], letters: int) -> str:
    """A line for each note, in that many letters altogether."""
    share = letters // max(1, len(notes))
    return "\n".join(note if len(note) <= share else f"{note[:share]}…" for note in notes)


class WordListPreview(DeskDialog):
    def __init__(self, school: School, found: WordFile) -> None:
        super().__init__(found.path.name, (1120, 640), "use")
        self.school, self.found = school, found

    def widgets(self) -> Iterator[Widget]:
        found = self.found
        column, accents, cancel, use = self.button_row.columns((4, 5, 3, 4), 16)
        if len(found.columns) > 1:
            yield Button("column", _("Choose the column"), column, self._ask_column, size=22)
        if found.has_accents:
            yield Button("accents", _("Accents look wrong?"), accents, self._ask_encoding, size=22)
        yield Button("cancel", _("Cancel"), cancel, self.back)
        yield Button("use", _("Save"), use, self._use, colour=SUN, enabled=bool(found.words))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        found = self.found
        if found.problem:
            canvas.text(found.problem, self.body, 24, RED, heavy=False)
            return
        count = plural("Your list: {n} word", "Your list: {n} words", len(found.words))
        canvas.text(count, self.body.top(40), 26, align="left")
        words = ", ".join(found.words[:WORDS_SHOWN]) + "…" * (len(found.words) > WORDS_SHOWN)
        left = partial(canvas.text, align="left", heavy=False, top=True, may_cut=True)
        left(words, self.body.trim(top=48, bottom=200), 24)
        left(shortened(found.notes, 520), self.body.bottom(190).trim(bottom=10), 20, MUTED)

    def _ask_column(self) -> None:
        self.app.push(self.column_question())

    def column_question(self) -> Choose:
        def pick(column: str) -> None:
            self._read_again(self.found.choices._replace(column=int(column)))

        labels = {str(n): ", ".join(cells) for n, cells in self.found.columns.items()}
        labels[str(word_tables.ALL)] = _("All of them")
        chosen = str(self.found.choices.column)
        return Choose(_("Which column holds the words?"), labels, pick, chosen=chosen)

    def _ask_encoding(self) -> None:
        def pick(encoding: str) -> None:
            self._read_again(choices._replace(encoding=encoding))

        choices = self.found.choices
        self.app.push(choose_encoding(choices.encoding, pick))

    def _read_again(self, choices: Choices) -> None:
        job = partial(read_word_file, self.found.path, choices)
        self.in_background(job, partial(setattr, self, "found"), self._refused, wait=True)

    def _refused(self, why: str) -> None:
        self.found = self.found._replace(words=(), problem=why)

    def _use(self) -> None:
        job = partial(use_list, self.school, self.found.path, self.found.choices)
        self.in_background(job, lambda _none: self.close(), self._refused, wait=True)
