"""The Results card: what a class knows, who needs help with what, and who has not played."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.desk.common import saving
from game.desk.common.dialogs import Dropdown
from game.desk.common.finder import PlayerFinder, by_group
from game.desk.common.items import Item, Label, ListRow, Notice, PushButton
from game.desk.common.layouts import Bar, Frame, Listing, PageButtons, Section, Stack
from game.desk.results.facts_page import FactsPage
from game.desk.results.knowledge import Knowledge, in_need, knowledge_of
from game.desk.results.pupil_page import PupilResults
from game.i18n import _, plural
from game.minigames.contract import Game
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import INK

LAST_CLASS = "results_class"  # a setting: most teachers look only at their own


class ClassRecord(NamedTuple):
    knowledge: Mapping[str, Knowledge]  # by player, from all their rounds
    in_need: Sequence[Player]
    not_played: Sequence[Player]  # in the current event


def read_class(school: School, games: Mapping[str, Game], players: Sequence[Player]) -> ClassRecord:
    played = school.rounds.who_played(school.events.current().id)
    rounds = school.rounds.of_players([each.id for each in players])
    knowledge = {each.id: knowledge_of(rounds.get(each.id, ()), games) for each in players}
    not_played = [each for each in players if each.id not in played]
    return ClassRecord(knowledge, in_need(players, knowledge), not_played)


class ClassResults(FactsPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "class")
        self.groups, last = by_group(self.school), self.school.settings.get(LAST_CLASS)
        self.group: str = last if last in self.groups else next(iter(self.groups), "")
        self.record: ClassRecord | None = None

    def reload(self) -> None:
        self.groups, group = by_group(self.school), self.group
        players = self.groups.get(group, [])

        def loaded(record: ClassRecord) -> None:
            if group == self.group:
                self.record = record
                self.show(record.knowledge)

        self.in_background(partial(read_class, self.school, self.arcade.games, players), loaded)

    def content(self) -> Frame:
        tools = [
            Dropdown("class", _("Class"), self.groups, self.group, self._pick_group),
            PushButton("pupil", _("One pupil"), self._find, icon="student"),
            PushButton(
                "report", _("Report"), partial(saving.save_report, self.arcade), icon="table"
            ),
        ]
        some = any(own.rounds for own in self.knowledge.values())
        empty = _("Nobody stands out.") if some else _("No rounds to go by yet.")
        players = self.record.in_need if self.record else None
        needy = Section(
            Bar(Label(_("Who needs help"), 23, INK, heavy=True), PageButtons(), height=48),
            Listing(players, self._row, row_height=56, empty=empty),
        )
        return self.frame(_("Results"), Stack(needy, self._absent()), tools)

    def _row(self, player: Player) -> ListRow:
        name, show = f"player:{player.id}", partial(self._open, player)
        return ListRow(name, player.name, self._trouble(player), show, portrait=player.face)

    def _absent(self) -> Item:
        if not (self.record and self.record.not_played):
            return Notice("", _("Everyone has played.") if self.record else "", height=126)
        absent = self.record.not_played
        title = plural("{n} has not played", "{n} have not played", len(absent))
        finder = partial(PlayerFinder, title=title, pick=self._open, only=absent)
        names = ", ".join(each.name for each in absent)
        return ListRow("absent", title, names, self.opens(finder), height=126)

    def _trouble(self, player: Player) -> str:
        own = self.knowledge[player.id]
        games = (_(self.arcade.games[game_id].title) for game_id in own.stuck)
        stuck = (_("No score in {game}", game=title) for title in games)
        return joined(*stuck, self.in_words(own.missed[:6]))

    def _open(self, player: Player) -> None:
        self.app.push(PupilResults(self.arcade, player))

    def _find(self) -> None:
        self.app.push(PlayerFinder(self.arcade, _("Whose results?"), self._open, group=self.group))

    def _pick_group(self, group: str) -> None:
        self.group, self.record, self.undo, self.pager.page = group, None, None, 0
        self.show({})
        self.arcade.save_setting(LAST_CLASS, group)
