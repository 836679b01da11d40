"""One pupil's grid of facts, and their trend over all their rounds."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Dropdown
from game.desk.common.finder import group_of
from game.desk.common.items import Label, Picture, PushButton, headline
from game.desk.common.layouts import Frame, Section
from game.desk.pupils.support import ExtraHelp
from game.desk.results import charts
from game.desk.results.facts_page import FactsPage
from game.desk.results.knowledge import Knowledge, knowledge_of
from game.desk.results.trend import Trend, trends_of
from game.i18n import _, figure, plural
from game.minigames.contract import Game
from game.minigames.values import MODE_NAMES
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.play.preparing import read_path


class PupilRecord(NamedTuple):
    knowledge: Knowledge
    trends: Sequence[Trend]
    steps: Sequence[
        str
    ]  # the skill that they have reached, in each game whose tutor has placed them


def read_pupil(school: School, games: Mapping[str, Game], player: Player) -> PupilRecord:
    rounds = school.rounds.of_player(player.id)
    paths = (read_path(school, game, player) for game in games.values() if game.has_path)
    steps = [path.steps[path.at].name for path in paths if not path.placing]
    return PupilRecord(knowledge_of(rounds, games), trends_of(rounds, games), steps)


class PupilResults(FactsPage):
    one_pupil = True

    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, "back")
        self.player = player
        self.trends: Sequence[Trend] = ()
        self.steps: Sequence[str] = ()
        self.chosen = ""  # the first round of the trend that the teacher chose, if any

    def reload(self) -> None:
        job = partial(read_pupil, self.school, self.arcade.games, self.player)
        self.in_background(job, self._loaded)

    def _loaded(self, record: PupilRecord) -> None:
        self.trends, self.steps = record.trends, record.steps
        self.show({self.player.id: record.knowledge})

    def _title(self, trend: Trend) -> str:
        play = trend.last.play
        game, category, _score = self.arcade.describe(play.game, play.options, play.score)
        return joined(game, _(MODE_NAMES.get(play.mode, play.mode)), category)

    def content(self) -> Frame:
        extra_help = self.opens(partial(ExtraHelp, player=self.player))
        tools = [PushButton("help", _("Extra help"), extra_help, icon="lifebuoy")]
        steps = (_("Working on: {skill}", skill=name) for name in self.steps)
        about = joined(group_of(self.player), *steps)
        return self.frame(self.player.name, self._trend_card(), tools, about)

    def _trend_card(self) -> Section:
        if not self.trends:
            return Section(Label(_("No rounds to go by yet."), 24, align="centre"))
        trends = {each.first.id: each for each in self.trends}
        trend = trends.get(self.chosen, self.trends[0])
        then, now = map(figure, trend.then_and_now())
        change = _("At first {then}; now {now} {what}", then=then, now=now, what=trend.label)
        n = len(trend.points)
        averaged = _("each bar is the average of a few") if n > charts.MOST_BARS else ""
        return Section(
            Dropdown(
                "trend",
                _("Which rounds?"),
                trends,
                trend.first.id,
                partial(setattr, self, "chosen"),
                lambda key: self._title(trends[key]),
                columns=1 if len(trends) <= 5 else 2,
                height=48,
            ),
            headline(change if n > 1 else f"{now} {trend.label}", 26),
            Label(joined(plural("{n} round", "{n} rounds", n), averaged), 19, height=20),
            Picture(partial(charts.paint_trend, trend=trend)),
        )
