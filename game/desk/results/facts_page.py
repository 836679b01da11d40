"""What the pages of a class and of a pupil share: the grid of facts, and setting practice."""

from collections.abc import Iterable, Mapping
from functools import partial

from game.desk.common.dialogs import Dropdown
from game.desk.common.items import Item, Items, Picture, PushButton, advice
from game.desk.common.layouts import Frame, Section, Split
from game.desk.common.page import DeskPage
from game.desk.results import charts
from game.desk.results.knowledge import GameFact, GameGrid, Knowledge, grids_for, heat_of
from game.desk.results.practice import Homework, homework_for, set_homework
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.ui.theme import SUN, WHITE


class FactsPage(DeskPage):
    """A results page with the grid of facts on the left. A subclass fills the right."""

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
    def grid(self) -> GameGrid | None:
        chosen = (each for each in self.grids if each.grid.title == self.grid_title)
        return next(chosen, self.grids[0] if self.grids else None)

    def _practising(self) -> dict[str, tuple[str, ...]]:
        players = map(self.school.players.get, self.knowledge)
        return {player.id: tuple(player.practise) for player in players if player}

    def frame(self, title: str, beside: Item, tools: Items, subtitle: str = "") -> Frame:
        """The page, with `beside` to the right of the grid."""
        hint = advice(self._summary(), may_cut=True)
        body = Split(self._grid_card(), beside)
        return Frame(title, body, subtitle=subtitle, tools=tools, hint=hint, main=self._practise())

    def _grid_card(self) -> Section:
        if (grid := self.grid) is None:
            return Section()
        titles = [each.grid.title for each in self.grids]
        pick = partial(setattr, self, "grid_title")
        return Section(
            Dropdown("grid", _("Which facts?"), titles, grid.grid.title, pick, height=48),
            Picture(
                partial(charts.paint_heat, grid=grid, heat=self.heat, one_pupil=self.one_pupil)
            ),
        )

    def _practise(self) -> PushButton:
        now, wanted = self._practising(), self.homework.facts
        if self.undo:
            label, icon, action = _("Undo"), "arrow-u-up-left", partial(self._set, self.undo)
        elif any(now.values()) and all(now.get(who) for who in wanted):
            nothing = Homework(dict.fromkeys(now, ()))
            label, icon, action = _("Stop the practice"), "stop", partial(self._set, nothing)
        else:
            before = Homework({who: now.get(who, ()) for who in wanted})
            label, icon = _("Practise what they miss"), "barbell"
            action = partial(self._set, self.homework, before)
        colour, enabled = SUN if icon == "barbell" else WHITE, bool(wanted or any(now.values()))
        return PushButton("practise", label, action, icon=icon, colour=colour, enabled=enabled)

    def in_words(self, facts: Iterable[GameFact]) -> str:
        return ",  ".join(self.arcade.games[game].describe_fact(text) for game, text in facts)

    def _summary(self) -> str:
        if n := sum(map(bool, self._practising().values())):
            return plural(
                "In Practice, {n} pupil will go over what they miss.",
                "In Practice, {n} pupils will go over what they miss.",
                n,
            )
        if missed := self.heat.most_missed(8):
            return _("Most missed: {facts}", facts=self.in_words(missed))
        return _("Nothing missed so far.") if self.heat.met else ""

    def _set(self, homework: Homework, undo: Homework | None = None) -> None:
        self.store(
            partial(set_homework, self.school, homework), partial(setattr, self, "undo", undo)
        )
