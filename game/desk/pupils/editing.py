"""Editing a player: their name and class, their picture, and joining two records of one pupil."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.animals import ANIMALS, FIRST_ANIMAL
from game.desk.common.dialogs import Ask, Choose, DeskDialog
from game.desk.common.finder import PlayerFinder, group_of
from game.desk.common.items import Item, Label, PushButton, TextField
from game.desk.common.layouts import ROW_GAP, Form, Frame, Prompt, Split
from game.desk.common.page import DeskPage
from game.files.class_lists.rosters import MAX_CLASS
from game.i18n import _
from game.refusal import Refusal
from game.school.model import PORTRAITS, Entry, Player
from game.school.school import School
from game.school.storage.row_format import MAX_NAME
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Action

FACES = (*range(FIRST_ANIMAL, FIRST_ANIMAL + len(ANIMALS)), *range(PORTRAITS))
COLUMNS = 12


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


def face_button(name: str, face: int, action: Action) -> PushButton:
    def paint(canvas: Canvas, box: Box) -> None:
        pictures.portrait(canvas, face, box.inset(9))

    return PushButton(name, "", action, face=paint, height=112)


class FacePage(DeskPage):
    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, f"face:{player.face}" if player.face in FACES else "back")
        self.player = player
        classmates = self.school.players.in_class(player.school_class)
        self.taken = {each.face for each in classmates if each.id != player.id}

    def content(self) -> Frame:
        faces = Form(map(self._button, FACES), columns=COLUMNS, gap=ROW_GAP)
        legend = Label(_("A classmate has this one."), icon="user") if self.taken else ""
        return Frame(_("Animal or portrait"), faces, subtitle=self.player.name, hint=legend)

    def _button(self, face: int) -> PushButton:
        change = partial(self.school.players.change, self.player.id, face=face)
        button = face_button(f"face:{face}", face, partial(self.store, change, self.close))
        return replace(
            button, chosen=face == self.player.face, badge="user" if face in self.taken else ""
        )


def ask_same_pupil(page: DeskPage, pupil: Player) -> None:
    players = page.school.players
    records = players.joined_to(pupil.id)

    def pick(choice: str) -> None:
        if choice in records:
            page.store(partial(players.separate, choice))
        else:
            _find_other(page, pupil)

    labels = {"join": _("Find another record of this pupil")}
    for key, entry in records.items():
        labels[key] = _("Not the same as {pupil}", pupil=joined(entry.name, entry.school_class))
    if records:
        page.app.push(Choose(pupil.name, labels, pick))
    else:
        _find_other(page, pupil)


def _find_other(page: DeskPage, pupil: Player) -> None:
    players = page.school.players

    def ask(other: Player) -> None:
        text = _(
            "{first} and {second} become one pupil, with the rounds of both. You can undo it here.",
            first=f"{pupil.name} ({group_of(pupil)})",
            second=f"{other.name} ({group_of(other)})",
        )
        page.app.push(Ask(_("Same pupil"), text, _("Same pupil"), partial(join, other)))

    def join(other: Player) -> None:
        finder.close()
        page.store(partial(players.join, pupil.id, other.id))

    others = [each for each in players.all() if each.kind == "pupil" and each.id != pupil.id]
    finder = PlayerFinder(page.arcade, _("Who else is {name}?", name=pupil.given), ask, only=others)
    if any(each.name.casefold() == pupil.name.casefold() for each in others):
        finder.search.text = pupil.name[: finder.search.limit]
    page.app.push(finder)
