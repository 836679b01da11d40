"""A player's name and class: for adding a pupil, or correcting anyone."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Choose, DeskDialog
from game.files.class_lists.rosters import MAX_CLASS
from game.i18n import _
from game.refusal import Refusal
from game.school.model import Entry, Player
from game.school.school import School
from game.school.storage.row_format import MAX_NAME
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Button, Field, Widget


class PlayerForm(DeskDialog):
    """With no `player`, it adds a pupil."""

    def __init__(self, school: School, player: Player | None, school_class: str = "") -> None:
        self.is_pupil = player is None or player.kind == "pupil"
        title = _("Edit the player") if player else _("Add a pupil")
        super().__init__(title, (820, 480 if self.is_pupil else 372), "given")
        self.school = school
        self.player = player
        self.classes = school.players.named_classes()
        self.given = TextBuffer(player.given if player else "", MAX_NAME)
        self.surname = TextBuffer(player.surname if player else "", MAX_NAME)
        self.school_class = TextBuffer(player.school_class if player else school_class, MAX_CLASS)
        self.saving = False

    def widgets(self) -> Iterator[Widget]:
        names = self.body.trim(top=36).top(62)
        if self.is_pupil:
            given, surname = names.columns(2, 22)
            typed, pick = names.move(0, 108).columns(2, 22)
            yield Field("given", _("First name"), given, self.given)
            yield Field("surname", _("Surname"), surname, self.surname)
            yield Field("class", _("Class"), typed, self.school_class, self._save)
            label, some = _("Choose a class"), bool(self.classes)
            yield Button("classes", label, pick, self._ask_class, size=24, enabled=some)
        else:
            yield Field("given", _("Nickname"), names, self.given, self._save)
        yield from self.cancel_or("ok", _("Save"), self._save)

    def _ask_class(self) -> None:
        labels, typed = {name: name for name in self.classes}, self.school_class
        self.app.push(
            Choose(_("Class"), labels, partial(setattr, typed, "text"), chosen=typed.text)
        )

    def _save(self) -> None:
        if not self.saving:
            self.saving = True
            entry = Entry(self.given.text, self.surname.text, self.school_class.text.strip())
            self.in_background(
                partial(self._write, entry), lambda _player: self.close(), self.complain
            )

    def _write(self, entry: Entry) -> Player:
        # Unless a list left others with none, an empty class is a slip.
        if self.is_pupil and not entry.school_class and not self.school.players.in_class(""):
            raise Refusal(_("A pupil needs a class, to find their name in it."))
        if self.player:
            return self.school.players.change(
                self.player.id,
                given=entry.given,
                surname=entry.surname,
                school_class=entry.school_class,
            )
        return self.school.players.add_one(entry)

    def complain(self, why: str) -> None:
        super().complain(why)
        self.saving = False
