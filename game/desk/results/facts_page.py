"""What the pages of a class and of a pupil share: the grid of facts, and setting practice."""

from collections.abc import Iterator, Mapping
from functools import partial

from game.desk.common.controls import dropdown
from game.desk.common.dialogs import Choose
from game.desk.common.page import DeskPage
from game.desk.results import charts
from game.desk.results.knowledge import GameGrid, Knowledge, grids_for, heat_of
from game.desk.results.practice import Homework, homework_for, set_homework
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Button, Widget


class FactsPage(DeskPage):
    """The grid takes the left half, and the right is the subclass's own."""

    reload_interval_ms = 5000
    one_pupil = False

    def __init__(self, arcade: Arcade, focus: str) -> None:
        super().__init__(arcade, focus)
        self.undo: Homework | None = None  # what was set before the last press
        self.grid_title = ""  # the teacher's choice, if any
        self.show({})

    def show(self, knowledge: Mapping[str, Knowledge]) -> None:
        self.knowledge = knowledge
        self.heat = heat_of(knowledge.values())
        self.grids = grids_for(self.heat, self.arcade.games)
        self.homework = homework_for(knowledge, self.arcade.games)

    @property
    def halves(self) -> list[Box]:
        return self.body.trim(bottom=84).columns(2, 22)

    @property
    def grid(self) -> GameGrid | None:
        chosen = (each for each in self.grids if each.grid.title == self.grid_title)
        return next(chosen, self.grids[0] if self.grids else None)

    def _practising(self) -> dict[str, tuple[str, ...]]:
        players = map(self.school.players.get, self.knowledge)
        return {player.id: tuple(player.practise) for player in players if player}

    def widgets(self) -> Iterator[Widget]:
        if self.grid:
            box = self.halves[0].inset(18, 14).top(48)
            yield dropdown("grid", self.grid.grid.title, box, self._ask_grid)
        now = self._practising()
        if self.undo:
            label, icon, action = _("Undo"), "arrow-u-up-left", partial(self._set, self.undo)
        elif any(now.values()) and all(now.get(who) for who in self.homework.facts):
            nothing = Homework(dict.fromkeys(now, ()))
            label, icon, action = _("Stop the practice"), "stop", partial(self._set, nothing)
        else:
            before = Homework({who: now.get(who, ()) for who in self.homework.facts})
            label, icon = _("Practise what they miss"), "barbell"
            action = partial(self._set, self.homework, before)
        yield Button(
            "practise", label, self.foot.bottom(60).right(400), action, icon=icon, size=24,
            colour=SUN if icon == "barbell" else WHITE,
            enabled=bool(self.homework.facts or any(now.values())),
        )  # fmt: skip

    def paint(self, canvas: Canvas) -> None:
        card = self.halves[0]
        canvas.sticker(card)
        if self.grid:
            room = card.inset(18, 12).trim(top=62)
            charts.paint_heat(canvas, room, self.grid, self.heat, one_pupil=self.one_pupil)
        if n := sum(map(bool, self._practising().values())):
            text = plural(
                "In Practice, {n} pupil will go over what they miss.",
                "In Practice, {n} pupils will go over what they miss.",
                n,
            )
        elif missed := self.heat.most_missed(8):
            text = _("Most missed: {facts}", facts=",  ".join(fact.text for fact in missed))
        else:
            text = _("Nothing missed so far.") if self.heat.met else ""
        room = self.foot.bottom(60).trim(right=420)
        canvas.text(text, room, 22, align="left", heavy=False, may_cut=True)

    def _set(self, homework: Homework, undo: Homework | None = None) -> None:
        def done(_nothing: None) -> None:
            self.undo = undo

        job = partial(set_homework, self.school, homework)
        self.in_background(job, done, self.refuse, wait=True)

    def _ask_grid(self) -> None:
        titles = {each.grid.title: each.grid.title for each in self.grids}
        pick, chosen = partial(setattr, self, "grid_title"), self.grid and self.grid.grid.title
        self.app.push(Choose(_("Which facts?"), titles, pick, chosen=chosen))
