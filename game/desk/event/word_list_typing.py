"""Typing or pasting this week's words."""

from collections.abc import Callable, Sequence
from functools import partial

from game.desk.common.dialogs import DeskDialog
from game.desk.common.items import PushButton, TextField
from game.desk.common.layouts import Prompt
from game.files.word_lists.own_lists import use_typed
from game.i18n import LANGUAGES, _
from game.school.school import School
from game.ui.text_buffer import TextBuffer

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
