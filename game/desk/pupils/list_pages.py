"""The pages behind a class list's preview: who it would add, move or mark as left, and the rows
that it left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from game.desk.common.controls import line, switch
from game.desk.common.dialogs import Ask, Choose
from game.desk.common.page import DeskPage
from game.desk.pupils.list_review import Answers, Review, outcome, review, suggested
from game.files.class_lists.left_out import LeftOut
from game.i18n import _
from game.school.model import Entry, Player
from game.school.rules.matching import ListedPupil
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, MUTED, RED, SUN, WHITE
from game.ui.widgets import Button, Widget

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
        # Once it is ticked no class is untouched, and the tick must stay on view.
        self.unlisted = first.changes.untouched
        self.tab: Tab = "moved" if first.moves else "left" if first.changes.left else "new"
        self._open(self.tab)

    def reload(self) -> None:
        answers = self.answers

        def reviewed(found: Review) -> None:
            if answers == self.answers:
                self.review = found
                self.pager.items = self._people()

        job = partial(review, self.school.players, self.entries, answers)
        self.in_background(job, reviewed, self.refuse, wait=True)

    def _people(self) -> Sequence[Entry | ListedPupil | Player]:
        changes = self.review.changes
        if self.tab == "new":
            return sorted(changes.new, key=lambda entry: entry.school_class)
        return self.review.moves if self.tab == "moved" else changes.left

    def _open(self, tab: Tab) -> None:
        self.tab = tab
        self.pager.items, self.pager.page = self._people(), 0

    def _answer(self, answers: Answers) -> None:
        self.answers = answers
        self.reload()

    @property
    def _hint_row(self) -> Box:
        return self.body.trim(top=80).top(54)

    def _cells(self) -> Iterator[tuple[Entry | ListedPupil | Player, Box]]:
        columns = 2 if self.tab == "moved" else 3  # a move names two classes
        return self.cells(self.body.trim(top=148, bottom=84), columns, 62)

    def widgets(self) -> Iterator[Widget]:
        counts = outcome(self.review.changes, self.answers)
        tabs: dict[Tab, str] = {
            "new": _("New: {n}", n=counts.added),
            "moved": _("Changing class: {n}", n=counts.moved),
            "left": _("Leaving: {n}", n=counts.left),
        }
        for (tab, label), box in zip(tabs.items(), self.body.top(62).columns(3, 14), strict=True):
            yield Button(f"tab:{tab}", label, box, partial(self._open, tab), chosen=tab == self.tab)
        if self.tab == "left" and counts.left > 1:
            everyone = frozenset(player.id for player in self.review.changes.left)
            keep = partial(self._answer, replace(self.answers, staying=everyone))
            yield Button("keep-all", _("Keep them all"), self._hint_row.right(300), keep, size=22)
        for person, box in self._cells():
            if isinstance(person, ListedPupil):
                yield self._move_button(person, box)
            elif isinstance(person, Player):
                yield self._leaver_button(person, box)
        if self.unlisted:
            on = self.answers.whole_school
            flip = partial(self._answer, replace(self.answers, whole_school=not on))
            yield switch("whole-school", _("This is the whole school"), self._switch, on, flip)
        yield from self.pager.buttons(self.corner.right(240))
        yield Button("import", _("Import"), self.foot.right(280), self._import, colour=SUN)
        yield self.back_button()

    @property
    def _switch(self) -> Box:
        return self.foot.left(390)

    def _move_button(self, move: ListedPupil, box: Box) -> Button:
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
        return line(
            f"move:{player.id}",
            player.name,
            box,
            partial(self._ask_about, move),
            portrait=player.face,
            note=note,
            mark="caret-down",
            colour=WHITE if overruled else CREAM,
            may_cut=True,
        )

    def _leaver_button(self, player: Player, box: Box) -> Button:
        stays = player.id in self.answers.staying
        flipped = replace(self.answers, staying=self.answers.staying ^ {player.id})
        return line(
            f"leaver:{player.id}",
            player.name,
            box,
            partial(self._answer, flipped),
            icon="square" if stays else "check-square",
            note=joined(_class_of(player), _("No change")) if stays else _class_of(player),
            colour=WHITE if stays else CREAM,
            may_cut=True,
        )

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

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Check the changes"))
        self.pager.paint(canvas, self.corner.right(240))
        file = self.corner.trim(right=260 if self.pager.pages > 1 else 0)
        canvas.text(self.file, file, 22, MUTED, align="right", heavy=False, may_cut=True)
        warning = self.review.warning
        hint = self._hint_row.trim(right=320 if self.tab == "left" else 0)
        colour = RED if warning else MUTED
        canvas.text(warning or self._hint(), hint, 22, colour, align="left", heavy=bool(warning))
        for person, box in self._cells():
            if isinstance(person, Entry):
                canvas.sticker(box, shadow=0)
                room = box.inset(16, 0).centred(h=52)
                canvas.text(person.name, room.top(28), 22, align="left", may_cut=True)
                name, under = _class_of(person), room.bottom(24)
                canvas.text(name, under, 18, MUTED, align="left", heavy=False, may_cut=True)
        room = self.foot.trim(left=self._switch.w + 20 if self.unlisted else 0, right=300)
        canvas.text(
            self._about_the_rest(), room, 20, MUTED, align="left", heavy=False, may_cut=True
        )

    def _hint(self) -> str:
        if not self.pager.items:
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
    """A tick puts a person in `taken_back`, which belongs to the preview."""

    def __init__(self, arcade: Arcade, rows: Sequence[LeftOut], taken_back: set[int]) -> None:
        super().__init__(arcade, "done")
        self.pager.items, self.taken_back = rows, taken_back
        self.people = [row.at for row in rows if row.at is not None]

    def _cells(self) -> Iterator[tuple[LeftOut, Box]]:
        return self.cells(self.body.trim(bottom=84), 2, 62)

    def widgets(self) -> Iterator[Widget]:
        for row, box in self._cells():
            if row.at is not None:
                back = row.at in self.taken_back
                yield line(
                    f"row:{row.at}",
                    row.who,
                    box,
                    partial(self.taken_back.symmetric_difference_update, {row.at}),
                    icon="check-square" if back else "square",
                    note=str(row.reason),
                    colour=CREAM if back else WHITE,
                    may_cut=True,
                )
        if len(self.people) > 1:
            take_all = partial(self.taken_back.update, self.people)
            yield Button("all", _("Tick them all"), self.foot.trim(right=300).right(280), take_all)
        yield from self.pager.buttons(self.corner.right(240))
        yield Button("done", _("Done"), self.foot.right(280), self.back, colour=SUN)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Left out of the list"))
        self.pager.paint(canvas, self.corner.right(240))
        for row, box in self._cells():
            if row.at is None:
                canvas.sticker(box, shadow=0)
                room = box.inset(16, 0).centred(h=52)
                why = joined(str(row.reason), row.where) if row.who else str(row.reason)
                canvas.text(row.who or row.where, room.top(28), 22, align="left", may_cut=True)
                canvas.text(
                    why, room.bottom(24), 18, MUTED, align="left", heavy=False, may_cut=True
                )
        if self.people:
            text = _("Tick anyone who should be imported all the same.")
            canvas.note(text, self.foot.trim(right=600), 22, align="left")
