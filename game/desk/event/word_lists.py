"""The teacher's own word lists, one for each language."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.dialogs import Ask, Choose
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles
from game.desk.common.progress_bar import with_progress
from game.desk.pupils.class_lists import TABLES
from game.i18n import LANGUAGES, _, plural
from game.school.words import wordlists
from game.school.words.own_lists import use_list
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED, RED, WHITE
from game.ui.widgets import Button, Widget


class InUse(NamedTuple):
    words: list[str]
    own: bool
    problem: str


class WordLists(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.in_use: dict[str, InUse] = {}

    def shown(self) -> None:
        self.in_background(self._read, partial(setattr, self, "in_use"))

    def _read(self) -> dict[str, InUse]:
        folder, carried, found = self.school.folder, self.school.events.word_lists(), {}
        for language in LANGUAGES:
            rows, problem = wordlists.load(folder, language, carried.get(language))
            own = language in carried or wordlists.teachers_file(folder, language) is not None
            found[language] = InUse([word for row in rows for word in row], own, problem or "")
        return found

    def _rows(self) -> Iterator[tuple[str, Box]]:
        return zip(self.in_use, self.body.trim(bottom=80).rows(len(LANGUAGES), 18), strict=False)

    def widgets(self) -> Iterator[Widget]:
        for language, card in self._rows():
            pick, remove = card.inset(20, 0).right(440).centred(h=58).columns((3, 2), 14)
            choose, ask = partial(self._pick, language), partial(self._ask_remove, language)
            yield Button(f"pick:{language}", _("Choose a list"), pick, choose, size=22)
            own = self.in_use[language].own
            yield Button(f"remove:{language}", _("Remove"), remove, ask, size=22, enabled=own)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Word lists"))
        for language, card in self._rows():
            words, own, problem = self.in_use[language]
            canvas.sticker(card, CREAM if own else WHITE)
            canvas.text(LANGUAGES[language], card.inset(24, 0).left(160), 26, align="left")
            room = card.trim(left=196, right=480).centred(h=72)
            if problem:
                canvas.text(problem, room, 20, RED, align="left", heavy=False, may_cut=True)
                continue
            title = plural("Recreo's list: {n} word", "Recreo's list: {n} words", len(words))
            if own:
                title = plural("Your list: {n} word", "Your list: {n} words", len(words))
            canvas.text(title, room.top(38), 22, align="left")
            sample = ", ".join(words[:6]) + "…"
            canvas.text(sample, room.bottom(32), 20, MUTED, align="left", heavy=False, may_cut=True)
        text = _(
            "Each line of a list has three words, of 4, 5 and 6 letters. "
            "Your lists travel to the other PCs in the event file."
        )
        canvas.note(text, self.foot, align="left")

    def dropped(self, paths: list[Path]) -> None:
        title = _("Which language are its words in?")
        self.app.push(Choose(title, LANGUAGES, lambda language: self._use(language, paths[0])))

    def _pick(self, language: str) -> None:
        def picked(paths: list[Path]) -> None:
            self._use(language, paths[0])

        self.app.push(OpenFiles(self.arcade, _("Choose a word list"), (*TABLES, ""), picked))

    def _ask_remove(self, language: str) -> None:
        text = _("Recreo's own words come back. Your file is not deleted.")
        self.app.push(
            Ask(_("Remove your list?"), text, _("Remove"), partial(self._use, language, None))
        )

    def _use(self, language: str, path: Path | None) -> None:
        with_progress(
            self.app,
            _("Saving…"),
            lambda _report: use_list(self.school, language, path),
            lambda _done: None,
        )
