"""The pages behind a class list's preview: the changes that it makes, and the rows left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from game.desk.common.dialogs import Ask, Choose
from game.desk.common.items import Checkbox, Item, Label, ListRow, Notice, PushButton
from game.desk.common.layouts import Bar, Frame, Listing, Split
from game.desk.common.page import DeskPage
from game.desk.pupils.list_review import Answers, Review, outcome, review, suggested
from game.files.class_lists.left_out import LeftOut
from game.i18n import _
from game.school.model import Entry, Player
from game.school.rules.matching import ListedPupil
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import MUTED, RED

Tab = Literal["new", "moved", "left"]
_NAMED = 5  # of the classes that the list does not cover


class ListChangesPage(DeskPage):
    """Every move and every leaver can be overruled. `accept` gets the answers, and stores."""

    def __init__(
        self,
        arcade: Arcade,
        file: str,
        first: Review,
        answers: Answers,
        accept: Callable[[Answers], object],
    ) -> None:
        super().__init__(arcade, "import")
        self.entries, self.review = first.entries, first
        self.accept, self.file = accept, file
        self.answers = suggested(first, answers)
        # Kept from the first review, or ticking "whole school" would hide its own checkbox.
        self.unlisted = first.changes.untouched
        self.tab: Tab = "moved" if first.moves else "left" if first.changes.left else "new"

    def reload(self) -> None:
        answers = self.answers

        def reviewed(found: Review) -> None:
            if answers == self.answers:
                self.review = found

        job = partial(review, self.school.players, self.entries, answers)
        self.in_background(job, reviewed, self.refuse, wait=True)

    def _people(self) -> Sequence[Entry | ListedPupil | Player]:
        changes = self.review.changes
        if self.tab == "new":
            return sorted(changes.new, key=lambda entry: entry.school_class)
        return self.review.moves if self.tab == "moved" else changes.left

    def _open(self, tab: Tab) -> None:
        self.tab, self.pager.page = tab, 0

    def _answer(self, answers: Answers) -> None:
        self.answers = answers
        self.reload()

    def content(self) -> Frame:
        counts, warning = outcome(self.review.changes, self.answers), self.review.warning
        tabs = Split(
            self._tab("new", _("New: {n}", n=counts.added)),
            self._tab("moved", _("Changing class: {n}", n=counts.moved)),
            self._tab("left", _("Leaving: {n}", n=counts.left)),
        )
        about = Label(warning, colour=RED, heavy=True) if warning else Label(self._hint())
        keep_all = PushButton("keep-all", _("Keep them all"), self._keep_all)
        columns = 2 if self.tab == "moved" else 3  # a move names two classes
        return Frame(
            _("Check the changes"),
            tabs,
            Bar(about, keep_all if self.tab == "left" and counts.left > 1 else None, height=54),
            Listing(self._people(), self._row, columns=columns),
            subtitle=self.file,
            hint=Label(self._about_the_rest(), 20, may_cut=True),
            actions=[self._whole_school() if self.unlisted else None],
            main=PushButton("import", _("Import"), self._import),
        )

    def _tab(self, tab: Tab, label: str) -> PushButton:
        return PushButton(f"tab:{tab}", label, partial(self._open, tab), chosen=tab == self.tab)

    def _whole_school(self) -> Checkbox:
        on = self.answers.whole_school
        flip = partial(self._answer, replace(self.answers, whole_school=not on))
        return Checkbox("whole-school", _("This is the whole school"), "", flip, chosen=on)

    def _keep_all(self) -> None:
        everyone = frozenset(player.id for player in self.review.changes.left)
        self._answer(replace(self.answers, staying=everyone))

    def _row(self, person: Entry | ListedPupil | Player) -> Item:
        if isinstance(person, ListedPupil):
            return self._move_row(person)
        if isinstance(person, Player):
            return self._leaver_row(person)
        return Notice(person.name, _class_of(person), ink=MUTED, may_cut=True)

    def _move_row(self, move: ListedPupil) -> ListRow:
        player, old, new = move.player, _class_of(move.player), _class_of(move.entry)
        overruled = player.id in self.answers.unmoved | self.answers.namesakes
        if player.id in self.answers.namesakes:
            note = _("Another pupil with this name is in {new}", new=new)
        elif overruled:
            note = joined(old, _("No change"))
        elif player.left:
            note = _("Back, in {new}", new=new)
        else:
            note = _("From {old} to {new}", old=old, new=new)
        ask = partial(self._ask_about, move)
        row = ListRow(f"move:{player.id}", player.name, note, ask, portrait=player.face)
        return replace(row, mark="caret-down", chosen=not overruled)

    def _leaver_row(self, player: Player) -> Checkbox:
        stays = player.id in self.answers.staying
        flip = partial(
            self._answer, replace(self.answers, staying=self.answers.staying ^ {player.id})
        )
        name = f"leaver:{player.id}"
        note = joined(_class_of(player), _("No change") if stays else "")
        return Checkbox(name, player.name, note, flip, chosen=not stays, may_cut=True)

    def _ask_about(self, move: ListedPupil) -> None:
        key, answers = {move.player.id}, self.answers

        def pick(choice: str) -> None:
            unmoved = answers.unmoved | key if choice == "stay" else answers.unmoved - key
            apart = answers.namesakes | key if choice == "namesake" else answers.namesakes - key
            self.answers = replace(answers, unmoved=unmoved, namesakes=apart)

        labels = {
            "move": _("Move to {new}", new=_class_of(move.entry)),
            "stay": _("No change"),
            "namesake": _("They are two pupils with one name"),
        }
        now = "stay" if key & answers.unmoved else "namesake" if key & answers.namesakes else "move"
        self.app.push(Choose(move.player.name, labels, pick, chosen=now))

    def _import(self) -> None:
        accept = partial(self.accept, self.answers)
        if self.review.warning:
            self.app.push(Ask(_("Import this list?"), self.review.warning, _("Import"), accept))
        else:
            accept()

    def _hint(self) -> str:
        if not self._people():
            return _("Nobody.")
        if self.tab == "new":
            return _("They are not here yet, and will be added.")
        if self.tab == "moved":
            return _("They keep their results. Choose anyone who should not move.")
        return _("Not on this list. Their results are kept, and a later list can bring them back.")

    def _about_the_rest(self) -> str:
        untouched = self.review.changes.untouched
        if not untouched:
            return _("Nothing changes until you import.")
        names = ", ".join(name or _("No class") for name in untouched[:_NAMED])
        names += "…" * (len(untouched) > _NAMED)
        return _("Not on the list, and left as they are: {classes}", classes=names)


def _class_of(who: Entry | Player) -> str:
    return who.school_class or _("No class")


class LeftOutPage(DeskPage):
    """Lists the rows left out. Ticking one adds it to the preview's own `taken_back`."""

    def __init__(self, arcade: Arcade, rows: Sequence[LeftOut], taken_back: set[int]) -> None:
        super().__init__(arcade, "done")
        self.rows, self.taken_back = rows, taken_back
        self.people = [row.at for row in rows if row.at is not None]

    def content(self) -> Frame:
        tick_all = PushButton(
            "all", _("Tick them all"), partial(self.taken_back.update, self.people)
        )
        return Frame(
            _("Left out of the list"),
            Listing(self.rows, self._row, columns=2),
            hint=_("Tick anyone who should be imported all the same.") if self.people else "",
            actions=[tick_all if len(self.people) > 1 else None],
            main=PushButton("done", _("Done"), self.back),
        )

    def _row(self, row: LeftOut) -> Item:
        if row.at is None:
            why = joined(str(row.reason), row.where if row.who else "")
            return Notice(row.who or row.where, why, ink=MUTED, may_cut=True)
        flip = partial(self.taken_back.symmetric_difference_update, {row.at})
        ticked = row.at in self.taken_back
        return Checkbox(
            f"row:{row.at}", row.who, str(row.reason), flip, chosen=ticked, may_cut=True
        )
