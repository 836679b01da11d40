"""The teacher's own word lists, one for each language."""

from functools import partial
from pathlib import Path

from game.desk.common.dialogs import Ask, Choose, Note
from game.desk.common.items import Notice, PushButton
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.common.picker import TABLES, OpenFiles
from game.desk.event.word_list_dialogs import (
    TypeWords,
    WordFile,
    preview_words,
    shortened,
)
from game.files.word_lists import wordlists
from game.files.word_lists.own_lists import remove_list, use_list
from game.files.word_lists.wordlists import Choices, ListInUse
from game.i18n import LANGUAGES, _, plural
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import CREAM, MUTED, RED, WHITE


def _lists_in_use(school: School) -> dict[str, ListInUse]:
    carried = school.events.word_lists()
    return {code: wordlists.load(school.folder, code, carried.get(code)) for code in LANGUAGES}


class WordLists(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.in_use: dict[str, ListInUse] = {}

    def shown(self) -> None:
        self.in_background(partial(_lists_in_use, self.school), partial(setattr, self, "in_use"))

    def content(self) -> Frame:
        hint = _(
            "Any list of words of 3 to 20 letters will do. "
            "It replaces Recreo's words in every mode, and goes to your other PCs."
        )
        return Frame(
            _("Word lists"), Listing(list(self.in_use), self._row, row_height=100), hint=hint
        )

    def _row(self, code: str) -> Notice:
        found = self.in_use[code]
        remove, own = partial(self._ask_remove, code), found.own or bool(found.problem)
        buttons = [
            PushButton(f"type:{code}", _("Type words"), partial(self._type, code)),
            PushButton(f"pick:{code}", _("Choose a file"), partial(self._pick, code)),
            PushButton(f"remove:{code}", _("Remove"), remove, enabled=own),
        ]
        if found.problem:
            return Notice(LANGUAGES[code], found.problem, ink=RED, buttons=buttons, may_cut=True)
        count = plural("Your list: {n} word", "Your list: {n} words", len(found.words))
        title = joined(LANGUAGES[code], count if found.own else _("Recreo's own words"))
        sample, colour = ", ".join(found.words[:12]), CREAM if found.own else WHITE
        return Notice(title, sample, ink=MUTED, colour=colour, buttons=buttons, may_cut=True)

    def dropped(self, paths: list[Path]) -> None:
        title = _("Which language are its words in?")
        self.app.push(Choose(title, LANGUAGES, lambda language: self._preview(language, paths[0])))

    def _type(self, language: str) -> None:
        found = self.in_use[language]
        words = found.words if found.own else []
        self.app.push(TypeWords(self.school, language, words, self._say_what_was_left_out))

    def _pick(self, language: str) -> None:
        def picked(paths: list[Path]) -> None:
            self._preview(language, paths[0])

        self.app.push(OpenFiles(self.arcade, _("Choose a word list"), (*TABLES, ""), picked))

    def _ask_remove(self, language: str) -> None:
        text = _("Recreo's own words come back. Your file is not deleted.")
        remove = partial(self.store, partial(remove_list, self.school, language))
        self.app.push(Ask(_("Remove your list?"), text, _("Remove"), remove))

    def _preview(self, language: str, path: Path) -> None:
        def save(found: WordFile) -> None:
            use_list(self.school, found.path, found.choices)

        preview_words(self.app, path, Choices(language), save=save)

    def _say_what_was_left_out(self, notes: list[str]) -> None:
        if notes:
            self.app.push(Note(_("Your list is saved"), shortened(notes, 520)))
