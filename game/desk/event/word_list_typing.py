"""Typing or pasting this week's words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.desk.common.dialogs import DeskDialog
from game.files.word_lists.own_lists import use_typed
from game.i18n import LANGUAGES, _
from game.school.school import School
from game.ui.text_buffer import TextBuffer
from game.ui.theme import SUN
from game.ui.widgets import Button, Field, Widget

MOST_TYPED = 100_000  # characters: room for the longest list, numbered


class TypeWords(DeskDialog):
    """Starts with the list in use, to add to or correct. `saved` is told what was left out."""

    def __init__(
        self,
        school: School,
        language: str,
        words: Sequence[str],
        saved: Callable[[list[str]], object],
    ) -> None:
        super().__init__(
            _("Your words: {language}", language=LANGUAGES[language]), (1000, 600), "words"
        )
        self.school, self.language, self.saved = school, language, saved
        self.typed = TextBuffer("".join(f"{word}, " for word in words), MOST_TYPED, lines=True)

    def widgets(self) -> Iterator[Widget]:
        label = _("Type or paste them, one a line or with commas between.")
        yield Field("words", label, self.body.trim(top=32, bottom=54), self.typed)
        clear, cancel, save = self.button_row.columns(3, 22)
        yield Button(
            "clear", _("Clear the list"), clear, self._clear, enabled=bool(self.typed.text)
        )
        yield Button("cancel", _("Cancel"), cancel, self.back)
        yield Button("save", _("Save"), save, self._save, colour=SUN)

    def _clear(self) -> None:
        self.typed, self.focus = TextBuffer("", MOST_TYPED, lines=True), "words"

    def _save(self) -> None:
        def done(notes: list[str]) -> None:
            self.close()
            self.saved(notes)

        job = partial(use_typed, self.school, self.language, self.typed.text)
        self.in_background(job, done, self.complain, wait=True)
