"""The Results card: what a class knows, who needs help with what, and who has not played."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.desk.common import saving
from game.desk.common.controls import dropdown, line
from game.desk.common.dialogs import Choose
from game.desk.common.finder import PlayerFinder, by_group
from game.desk.results.facts_page import FactsPage
from game.desk.results.knowledge import Knowledge, in_need, knowledge_of
from game.desk.results.pupil_page import PupilResults
from game.i18n import _, plural
from game.minigames.contract import Game
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.theme import MUTED
from game.ui.widgets import Button, Widget

LAST_CLASS = "results_class"  # a setting: most teachers look only at their own


class ClassRecord(NamedTuple):
    knowledge: Mapping[str, Knowledge]  # by player, from all their rounds
    not_played: Sequence[Player]  # in the current event


def read_class(school: School, games: Mapping[str, Game], players: Sequence[Player]) -> ClassRecord:
    played = school.rounds.who_played(school.events.current().id)
    rounds = school.rounds.of_players([each.id for each in players])
    return ClassRecord(
        {each.id: knowledge_of(rounds.get(each.id, ()), games) for each in players},
        [each for each in players if each.id not in played],
    )


class ClassResults(FactsPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "class")
        groups, last = by_group(self.school), self.school.settings.get(LAST_CLASS)
        self.group: str = last if last in groups else next(iter(groups), "")
        self.record: ClassRecord | None = None

    def reload(self) -> None:
        group = self.group
        players = by_group(self.school).get(group, [])

        def loaded(record: ClassRecord) -> None:
            if group == self.group:
                self.record, self.pager.items = record, in_need(players, record.knowledge)
                self.show(record.knowledge)

        self.in_background(partial(read_class, self.school, self.arcade.games, players), loaded)

    def _parts(self) -> tuple[Box, Box]:
        """Who needs help, and who has not played."""
        half = self.halves[1]
        return half.trim(bottom=146), half.bottom(126)

    def widgets(self) -> Iterator[Widget]:
        group, pupil, report = self.area.top(60).right(880).columns((6, 5, 5), 16)
        yield dropdown("class", self.group, group, self._ask_group)
        yield Button("pupil", _("One pupil"), pupil, self._find, icon="student", size=24)
        save = partial(saving.save_report, self.arcade)
        yield Button("report", _("Report"), report, save, icon="table", size=24)
        need, absent = self._parts()
        for player, box in self.cells(need.inset(20).trim(top=54), 1, 56):
            yield line(
                f"player:{player.id}", player.name, box, partial(self._open, player),
                portrait=player.face, note=self._trouble(player), may_cut=True,
            )  # fmt: skip
        yield from self.pager.buttons(need.inset(20, 12).top(48).right(210))
        if self.record and self.record.not_played:
            face = partial(self._paint_absent, self.record)
            yield Button("absent", "", absent, partial(self._list_absent, self.record), face=face)
        yield from super().widgets()
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        heading(canvas, self.area.trim(right=890), _("Results"))
        need, absent = self._parts()
        canvas.sticker(need)
        top = need.inset(20, 12).top(48)
        canvas.text(_("Who needs help"), top.trim(left=4, right=220), 23, align="left")
        self.pager.paint(canvas, top.right(210))
        if self.record and not self.pager.items:
            some = any(own.rounds for own in self.knowledge.values())
            text = _("Nobody stands out.") if some else _("No rounds to go by yet.")
            canvas.note(text, need.inset(24), 24)
        if self.record and not self.record.not_played:
            canvas.sticker(absent, shadow=0)
            canvas.note(_("Everyone has played."), absent.inset(20), 24)

    def _trouble(self, player: Player) -> str:
        own = self.knowledge[player.id]
        games = (_(self.arcade.games[game_id].title) for game_id in own.stuck)
        stuck = (_("No score in {game}", game=title) for title in games)
        return joined(*stuck, ",  ".join(fact.text for fact in own.missed[:6]))

    def _paint_absent(self, record: ClassRecord, canvas: Canvas, box: Box) -> None:
        room, names = box.inset(24, 10), ", ".join(each.name for each in record.not_played)
        canvas.text(_not_played(record), room.top(32), 23, align="left")
        room = room.trim(top=32)
        canvas.text(names, room, 19, MUTED, align="left", heavy=False, top=True, may_cut=True)

    def _list_absent(self, record: ClassRecord) -> None:
        finder = PlayerFinder(self.arcade, _not_played(record), self._open, only=record.not_played)
        self.app.push(finder)

    def _open(self, player: Player) -> None:
        self.app.push(PupilResults(self.arcade, player))

    def _find(self) -> None:
        self.app.push(PlayerFinder(self.arcade, _("Whose results?"), self._open, group=self.group))

    def _ask_group(self) -> None:
        def pick(group: str) -> None:
            self.group, self.record, self.undo = group, None, None
            self.pager.items, self.pager.page = (), 0
            self.show({})
            self.arcade.save_setting(LAST_CLASS, group)

        labels = {group: group for group in by_group(self.school)}
        self.app.push(Choose(_("Class"), labels, pick, chosen=self.group))


def _not_played(record: ClassRecord) -> str:
    return plural("{n} has not played", "{n} have not played", len(record.not_played))
