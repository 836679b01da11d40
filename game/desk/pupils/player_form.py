"""A player's name and class: for adding a pupil, or correcting anyone."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Choose, DeskDialog
from game.desk.common.items import Item, PushButton, TextField
from game.desk.common.layouts import Prompt, Split
from game.files.class_lists.rosters import MAX_CLASS
from game.i18n import _
from game.refusal import Refusal
from game.school.model import Entry, Player
from game.school.school import School
from game.school.storage.row_format import MAX_NAME
from game.ui.text_buffer import TextBuffer


class PlayerForm(DeskDialog):
    """With no `player`, it adds a pupil."""

    def __init__(self, school: School, player: Player | None, school_class: str = "") -> None:
        self.is_pupil = player is None or player.kind == "pupil"
        super().__init__("given")
        self.school = school
        self.player = player
        self.classes = school.players.named_classes()
        self.given = TextBuffer(player.given if player else "", MAX_NAME)
        self.surname = TextBuffer(player.surname if player else "", MAX_NAME)
        self.school_class = TextBuffer(player.school_class if player else school_class, MAX_CLASS)

    def content(self) -> Prompt:
        return Prompt(
            _("Edit the player") if self.player else _("Add a pupil"),
            *self._fields(),
            problem=self.problem,
            actions=[self.cancel_button()],
            main=PushButton("ok", _("Save"), self._save),
        )

    def _fields(self) -> Iterator[Item]:
        if not self.is_pupil:
            yield TextField("given", _("Nickname"), self.given, self._save)
            return
        yield Split(
            TextField("given", _("First name"), self.given),
            TextField("surname", _("Surname"), self.surname),
        )
        yield Split(
            TextField("class", _("Class"), self.school_class, self._save),
            PushButton("classes", _("Choose a class"), self._ask_class, enabled=bool(self.classes)),
        )

    def _ask_class(self) -> None:
        labels, typed = {name: name for name in self.classes}, self.school_class
        self.app.push(
            Choose(_("Class"), labels, partial(setattr, typed, "text"), chosen=typed.text)
        )

    def _save(self) -> None:
        entry = Entry(self.given.text, self.surname.text, self.school_class.text.strip())
        self.submit(partial(self._write, entry))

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
