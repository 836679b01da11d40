"""The teacher's own word lists, one for each language."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.desk.common.dialogs import Ask, Choose, Note, with_progress
from game.desk.common.page import DeskPage
from game.desk.common.picker import TABLES, OpenFiles
from game.desk.event.word_list_dialogs import (
    TypeWords,
    WordFile,
    WordListPreview,
    read_word_file,
    shortened,
)
from game.files.word_lists import wordlists
from game.files.word_lists.own_lists import remove_list
from game.files.word_lists.wordlists import Choices, ListInUse
from game.i18n import LANGUAGES, _, plural
from game.school.school import School
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED, RED, WHITE
from game.ui.widgets import Button, Widget

BUTTONS_WIDTH = 560


def _lists_in_use(school: School) -> dict[str, ListInUse]:
    carried = school.events.word_lists()
    return {code: wordlists.load(school.folder, code, carried.get(code)) for code in LANGUAGES}


class WordLists(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.in_use: dict[str, ListInUse] = {}

    def shown(self) -> None:
        self.in_background(partial(_lists_in_use, self.school), partial(setattr, self, "in_use"))

    def _rows(self) -> Iterator[tuple[str, Box]]:
        return zip(self.in_use, self.body.trim(bottom=80).rows(len(LANGUAGES), 18), strict=False)

    def widgets(self) -> Iterator[Widget]:
        for language, card in self._rows():
            room = card.inset(20, 0).right(BUTTONS_WIDTH).centred(h=58)
            write, pick, remove = room.columns((3, 3, 2), 14)
            found = self.in_use[language]
            typing, choose = partial(self._type, language), partial(self._pick, language)
            yield Button(f"type:{language}", _("Type words"), write, typing, size=22)
            yield Button(f"pick:{language}", _("Choose a file"), pick, choose, size=22)
            ask, own = partial(self._ask_remove, language), found.own or bool(found.problem)
            yield Button(f"remove:{language}", _("Remove"), remove, ask, size=22, enabled=own)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Word lists"))
        for language, card in self._rows():
            found = self.in_use[language]
            canvas.sticker(card, CREAM if found.own else WHITE)
            canvas.text(LANGUAGES[language], card.inset(24, 0).left(150), 26, align="left")
            room = card.trim(left=186, right=BUTTONS_WIDTH + 36).centred(h=76)
            if found.problem:
                canvas.text(found.problem, room, 20, RED, align="left", heavy=False, may_cut=True)
                continue
            title = _("Recreo's own words")
            if found.own:
                title = plural("Your list: {n} word", "Your list: {n} words", len(found.words))
            canvas.text(title, room.top(40), 22, align="left")
            sample = ", ".join(found.words[:12])
            canvas.text(sample, room.bottom(30), 20, MUTED, align="left", heavy=False, may_cut=True)
        text = _(
            "Any list of words of 3 to 10 letters will do. "
            "It replaces Recreo's words in every mode, and goes to your other PCs."
        )
        canvas.note(text, self.foot, align="left")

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
        def show(found: WordFile) -> None:
            preview = WordListPreview(self.school, found)
            self.app.push(preview)
            if found.needs_column:
                preview.ask_column()

        choices = Choices(language)
        with_progress(self.app, _("Reading…"), lambda _report: read_word_file(path, choices), show)

    def _say_what_was_left_out(self, notes: list[str]) -> None:
        if notes:
            self.app.push(Note(_("Your list is saved"), shortened(notes, 520)))
