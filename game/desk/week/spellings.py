"""A spelling list: its name, its language, and its words as a text to type in."""

from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from game import i18n
from game.decks.own import MAX_DECK_NAME, OwnDeck, spelling
from game.desk.common.dialogs import Dropdown, Note
from game.desk.common.items import PushButton, TextField, mistake
from game.desk.common.layouts import Frame, Split, labelled
from game.desk.common.page import DeskPage
from game.desk.common.picker import TABLES, OpenFiles, SaveFile
from game.desk.event.word_list_dialogs import MOST_TYPED, WordFile, preview_words, shortened
from game.desk.week.quiz_page import SetIt, ask_to_delete
from game.files.word_lists import wordlists
from game.i18n import LANGUAGES, _, date_in_words
from game.school.saving import Progress, saving
from game.shell.arcade import Arcade
from game.ui.text_buffer import TextBuffer


class SpellingsPage(DeskPage):
    def __init__(self, arcade: Arcade, deck: OwnDeck, set_it: SetIt | None) -> None:
        super().__init__(arcade, "words")
        self.deck, self.set_it, self.problem = deck, set_it, ""
        name = deck.name or _("Spellings, {date}", date=date_in_words(date.today()))
        self.name = TextBuffer(name, MAX_DECK_NAME)
        self.language = deck.language or i18n.language()
        typed = TextBuffer(", ".join(card.prompt for card in deck.cards), MOST_TYPED, lines=True)
        self.words = typed if deck.id else arcade.drafts.setdefault("spellings", typed)

    def content(self) -> Frame:
        pick = partial(setattr, self, "language")
        language = Dropdown(
            "language", _("Language"), LANGUAGES, self.language, pick, lambda c: LANGUAGES.get(c, c)
        )
        label = _("Type or paste them, one a line or with commas between.")
        hint = _("Pupils look, cover and write each word. Their Word finder hides them too.")
        kept = [
            PushButton("export", _("Save as a file"), self._export, icon="export"),
            PushButton("delete", "", partial(ask_to_delete, self, self.deck), icon="trash"),
        ]
        file = PushButton("file", _("Choose a file"), self.pick_file, icon="folder-open")
        return Frame(
            _("Spellings"),
            Split(
                TextField("name", _("Name"), self.name),
                labelled(_("Language"), language),
                shares=(2, 1),
            ),
            TextField("words", label, self.words, height=0),
            tools=kept if self.deck.id else [file],
            hint=mistake(self.problem, may_cut=True) if self.problem else hint,
            main=PushButton("done", self.set_it.label if self.set_it else _("Save"), self._save),
        )

    def pick_file(self) -> None:
        title = _("Choose a word list")
        self.arcade.app.push(OpenFiles(self.arcade, title, (*TABLES, ""), self.dropped))

    def dropped(self, paths: list[Path]) -> None:
        def take(found: WordFile) -> None:
            self.words.text = ", ".join(found.words)
            self.name.text = self.deck.name or found.path.stem[:MAX_DECK_NAME]

        choices = wordlists.Choices(self.language, spellings=True)
        preview_words(self.arcade.app, paths[0], choices, then=take)

    def _save(self) -> None:
        deck = replace(self.deck, name=self.name.text, language=self.language)
        text = self.words.text
        notes: list[str] = []

        def save() -> OwnDeck:
            lines = wordlists.parse_typed(
                text, _("Your list"), notes.append, deck.language, spellings=True
            )
            new = replace(deck, cards=tuple(spelling(word) for (word,) in lines))
            return new if new == self.deck else self.school.decks.save(new)

        def saved(new: OwnDeck) -> None:
            self.arcade.drafts.pop("spellings", None)
            self.deck, self.problem = new, ""
            self.words.text = ", ".join(card.prompt for card in new.cards)
            if notes:  # The page stays, for what was left out to be typed again.
                self.app.push(Note(_("Some words were left out"), shortened(notes, 520)))
            elif self.set_it:
                self.set_it.use(new.id)
            else:
                self.close()

        self.in_background(save, saved, partial(setattr, self, "problem"), wait=True)

    def _export(self) -> None:
        def write(path: Path, _report: Progress) -> str:
            with saving(path) as file:
                file.write((", ".join(card.prompt for card in deck.cards) + "\n").encode())
            return _("A colleague can open it under This week, or in a spreadsheet.")

        deck = self.deck
        self.app.push(SaveFile(self.arcade, _("Save as a file"), deck.name, ".txt", write))
