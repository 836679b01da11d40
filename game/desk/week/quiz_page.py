"""A quiz: each question with its right answer, and what was left out of its file and why."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.decks.card import Card
from game.decks.own import MAX_DECK_NAME, OwnDeck
from game.desk.common.dialogs import Ask, AskText, Note, choose_encoding, menu
from game.desk.common.items import Label, ListRow, PushButton
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.common.picker import SaveFile
from game.desk.week.card_form import CardForm
from game.desk.week.work import size_of
from game.files.questions.drafts import Draft
from game.files.questions.reading import QuestionList, read_questions
from game.files.questions.writing import write_questions
from game.i18n import _, plural
from game.school.saving import Progress
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.plain_text import showable, signs_shown_by_name
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM


class SetIt(NamedTuple):
    """The button that ends the making of a deck."""

    label: str
    use: Callable[[str], object]  # takes the deck's id


def ask_to_delete(page: DeskPage, deck: OwnDeck) -> None:
    delete = partial(page.store, partial(page.school.decks.delete, deck.id), page.close)
    text = _("It goes for every class. The rounds that were played are kept.")
    page.app.push(Ask(_("Delete “{name}”?", name=deck.name), text, _("Delete"), delete))


class QuizPage(DeskPage):
    """Every change is saved at once. `found` and `path` say what it has just been read from."""

    def __init__(
        self,
        arcade: Arcade,
        deck: OwnDeck,
        set_it: SetIt | None,
        found: QuestionList | None = None,
        path: Path | None = None,
    ) -> None:
        super().__init__(arcade, "done")
        self.deck, self.set_it = deck, set_it
        self.left_out = list(found.left_out) if found else []
        self.notes = found.notes if found else []
        self.accented_file = path if found and found.has_accents else None
        self.encoding = ""

    def content(self) -> Frame:
        lines: list[Draft | int] = [*self.left_out, *range(len(self.deck.cards))]
        left_out = plural("{n} was left out", "{n} were left out", len(self.left_out))
        add = partial(self._edit, Card("", ()), len(self.deck.cards))
        return Frame(
            self.deck.name,
            Listing(lines, self._row, row_height=72),
            subtitle=joined(size_of(self.deck), left_out if self.left_out else ""),
            tools=[PushButton("more", "", self._more, icon="dots-three")],
            hint=Label(_("Press a question to mend it or remove it."), 20),
            actions=[*self._about_the_file(), PushButton("add", _("Add one"), add, icon="plus")],
            main=PushButton("done", self.set_it.label, partial(self.set_it.use, self.deck.id))
            if self.set_it
            else PushButton("done", _("Done"), self.back),
        )

    def _about_the_file(self) -> Iterator[PushButton]:
        if self.notes:
            note = Note(_("Left out"), "\n".join(self.notes[:6]))
            yield PushButton(
                "notes", "", partial(self.app.push, note), icon="warning", colour=CREAM
            )
        if path := self.accented_file:
            ask = choose_encoding(self.encoding, partial(self._read_again, path))
            yield PushButton("accents", _("Accents look wrong?"), partial(self.app.push, ask))

    def _row(self, line: Draft | int) -> ListRow:
        if isinstance(line, Draft):
            name, mend = f"left-out:{self.left_out.index(line)}", partial(self._mend, line)
            title = line.card.prompt or " ".join(line.card.options or line.card.answers)
            note = joined(_("Left out"), line.where, line.reason)
            return ListRow(name, title, note, mend, icon="warning", colour=CREAM)
        card = self.deck.cards[line]
        wrong = _("Wrong: {options}", options=" | ".join(card.wrong)) if card.wrong else ""
        note = joined(_("Right: {answers}", answers=" | ".join(card.answers)), wrong)
        edit = partial(self._edit, card, line)
        name, title = f"card:{line}", showable(f"{line + 1}. {card.prompt}")
        if signs := signs_shown_by_name("".join((card.prompt, *card.options, *card.answers))):
            note = _("Recreo cannot draw a sign, so pupils see its name: {name}", name=signs[0])
            return ListRow(name, title, note, edit, icon="warning", colour=CREAM)
        return ListRow(name, title, showable(note), edit)

    def _edit(self, card: Card, at: int) -> None:
        def save(new: Sequence[Card]) -> None:
            self._save([*self.deck.cards[:at], *new, *self.deck.cards[at + 1 :]])

        self.app.push(CardForm(self.arcade, card, save))

    def _mend(self, draft: Draft) -> None:
        def save(new: Sequence[Card]) -> None:
            self._save([*self.deck.cards, *new])
            self.left_out = [each for each in self.left_out if each is not draft]

        self.app.push(CardForm(self.arcade, draft.card, save, draft.reason))

    def _read_again(self, path: Path, encoding: str) -> None:
        def read() -> None:
            found = read_questions(path, encoding)
            self._save(found.cards)
            self.encoding, self.left_out = encoding, list(found.left_out)

        self.store(read)

    def _save(self, cards: Sequence[Card]) -> None:
        """Runs on the worker, while the page takes no input."""
        self.deck = self.school.decks.save(replace(self.deck, cards=tuple(cards)))

    def _more(self) -> None:
        choices = (
            PushButton("rename", _("Change the name"), self._rename),
            PushButton("export", _("Save as a file, for a colleague"), self._export),
            PushButton("delete", _("Delete"), partial(ask_to_delete, self, self.deck)),
        )
        self.app.push(menu(self.deck.name, *choices))

    def _rename(self) -> None:
        def save(name: str) -> None:
            self.deck = self.school.decks.save(replace(self.deck, name=name))

        typed = TextBuffer(self.deck.name, MAX_DECK_NAME)
        self.app.push(AskText(_("Change the name"), _("Name"), typed, save))

    def _export(self) -> None:
        def write(path: Path, _report: Progress) -> str:
            write_questions(path, deck.name, deck.cards)
            return _("A colleague can open it under This week, or in a spreadsheet.")

        deck = self.deck
        self.app.push(SaveFile(self.arcade, _("Save as a file"), deck.name, ".xlsx", write))
