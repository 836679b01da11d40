"""The dialogs that replace a word list: the preview of a file, and typing the words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.dialogs import Choose, DeskDialog, choose_encoding, with_progress
from game.desk.common.items import Item, Label, PushButton, TextField, headline
from game.desk.common.layouts import Prompt, Stack
from game.engine.scene import Stage
from game.files.word_lists import word_tables, wordlists
from game.files.word_lists.own_lists import use_typed
from game.files.word_lists.wordlists import Choices
from game.i18n import LANGUAGES, _, plural
from game.refusal import Refusal
from game.school.school import School
from game.ui.text_buffer import TextBuffer
from game.ui.theme import INK, RED

WORDS_SHOWN = 60
MOST_TYPED = 100_000  # characters: room for the longest list, numbered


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
    """Runs on the worker. Raises a Refusal only if the file cannot be opened at all."""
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
    """Put each note on a line, cut so that together they have about `letters` characters."""
    share = letters // max(1, len(notes))
    return "\n".join(note if len(note) <= share else f"{note[:share]}…" for note in notes)


def preview_words(
    app: Stage,
    path: Path,
    choices: Choices,
    *,
    save: Callable[[WordFile], object] = lambda _found: None,
    then: Callable[[WordFile], object] = lambda _found: None,
) -> None:
    """Show a file's words. If they are accepted, `save` runs on the worker, before `then`."""

    def show(found: WordFile) -> None:
        preview = WordListPreview(found, save, then)
        app.push(preview)
        if found.needs_column:
            preview.ask_column()

    with_progress(app, _("Reading…"), lambda _report: read_word_file(path, choices), show)


class WordListPreview(DeskDialog):
    def __init__(
        self,
        found: WordFile,
        save: Callable[[WordFile], object],
        then: Callable[[WordFile], object],
    ) -> None:
        super().__init__("use")
        self.found, self.save, self.then = found, save, then

    def content(self) -> Prompt:
        found = self.found
        save = partial(self.submit, partial(self.save, found), lambda _saved: self.then(found))
        return Prompt(
            found.path.name,
            Stack(*self._texts(), height=430),
            actions=self._actions(),
            main=PushButton("use", _("Save"), save, enabled=bool(found.words)),
            width=1120,
        )

    def _texts(self) -> Iterator[Label]:
        found = self.found
        if found.problem:
            yield Label(found.problem, 24, RED, align="centre")
            return
        yield headline(plural("Your list: {n} word", "Your list: {n} words", len(found.words)), 26)
        words = ", ".join(found.words[:WORDS_SHOWN]) + "…" * (len(found.words) > WORDS_SHOWN)
        yield Label(words, 24, INK, top=True, may_cut=True)
        yield Label(shortened(found.notes, 520), 20, top=True, may_cut=True)

    def _actions(self) -> Iterator[Item]:
        if len(self.found.columns) > 1:
            yield PushButton("column", _("Choose the column"), self.ask_column)
        if self.found.has_accents:
            ask = choose_encoding(self.found.choices.encoding, self._pick_encoding)
            yield PushButton("accents", _("Accents look wrong?"), partial(self.app.push, ask))
        yield from (Item(), self.cancel_button())

    def ask_column(self) -> None:
        def pick(column: int) -> None:
            self._reread(self.found.choices._replace(column=column))

        labels = {n: ", ".join(cells) for n, cells in self.found.columns.items()}
        labels[word_tables.ALL] = _("All of them")
        title = _("Which column holds the words?")
        self.app.push(Choose(title, labels, pick, chosen=self.found.choices.column))

    def _pick_encoding(self, encoding: str) -> None:
        self._reread(self.found.choices._replace(encoding=encoding))

    def _reread(self, choices: Choices) -> None:
        job = partial(read_word_file, self.found.path, choices)
        self.in_background(job, partial(setattr, self, "found"), self.complain, wait=True)

    def complain(self, why: str) -> None:
        self.found = self.found._replace(words=(), problem=why)


class TypeWords(DeskDialog):
    """Starts with the list in use, to add to or correct. `saved` is told what was left out."""

    def __init__(
        self,
        school: School,
        language: str,
        words: Sequence[str],
        saved: Callable[[list[str]], object],
    ) -> None:
        super().__init__("words")
        self.school, self.language, self.saved = school, language, saved
        self.typed = TextBuffer("".join(f"{word}, " for word in words), MOST_TYPED, lines=True)

    def content(self) -> Prompt:
        label = _("Type or paste them, one a line or with commas between.")
        clear = PushButton("clear", _("Clear the list"), self._clear, enabled=bool(self.typed.text))
        return Prompt(
            _("Your words: {language}", language=LANGUAGES[self.language]),
            TextField("words", label, self.typed, height=330),
            problem=self.problem,
            actions=[clear, self.cancel_button()],
            main=PushButton("save", _("Save"), self._save),
            width=1000,
        )

    def _clear(self) -> None:
        self.typed, self.focus = TextBuffer("", MOST_TYPED, lines=True), "words"

    def _save(self) -> None:
        self.submit(partial(use_typed, self.school, self.language, self.typed.text), self.saved)
