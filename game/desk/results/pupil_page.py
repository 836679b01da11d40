"""One pupil's grid of facts, and their trend over all their rounds."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import dropdown
from game.desk.common.dialogs import Choose
from game.desk.common.finder import group_of
from game.desk.pupils.support import ExtraHelp
from game.desk.results import charts
from game.desk.results.facts_page import FactsPage
from game.desk.results.knowledge import Knowledge, knowledge_of
from game.desk.results.trend import Trend, trends_of
from game.i18n import _, date_in_words, plural
from game.minigames.contract import MODE_NAMES, Game
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.widgets import Button, Widget


class PupilRecord(NamedTuple):
    knowledge: Knowledge
    trends: Sequence[Trend]


def read_pupil(school: School, games: Mapping[str, Game], player_id: str) -> PupilRecord:
    rounds = school.rounds.of_player(player_id)
    return PupilRecord(knowledge_of(rounds, games), trends_of(rounds, games))


class PupilResults(FactsPage):
    one_pupil = True

    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, "back")
        self.player = player
        self.trends: Sequence[Trend] = ()
        self.chosen = ""  # the first round of the trend that the teacher chose, if any

    def reload(self) -> None:
        job = partial(read_pupil, self.school, self.arcade.games, self.player.id)
        self.in_background(job, self._loaded)

    def _loaded(self, record: PupilRecord) -> None:
        self.trends = record.trends
        self.show({self.player.id: record.knowledge})

    def _title(self, trend: Trend) -> str:
        play = trend.last.play
        game, category, _score = self.arcade.describe(play.game, play.options, play.score)
        return joined(game, _(MODE_NAMES.get(play.mode, play.mode)), category)

    @property
    def trend(self) -> Trend | None:
        chosen = (each for each in self.trends if each.first.id == self.chosen)
        return next(chosen, self.trends[0] if self.trends else None)

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        if self.trend:
            box = self.halves[1].inset(18, 14).top(48)
            yield dropdown("trend", self._title(self.trend), box, self._ask_trend)
        helps = self.opens(partial(ExtraHelp, player=self.player))
        yield Button(
            "help", _("Extra help"), self.corner.right(320), helps, icon="lifebuoy", size=24
        )
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        heading(canvas, self.area.trim(right=340), self.player.name, group_of(self.player))
        card = self.halves[1]
        canvas.sticker(card)
        if self.trend:
            self._paint_trend(canvas, card.inset(24, 14).trim(top=64), self.trend)
        else:
            canvas.note(_("No rounds to go by yet."), card.inset(24), 24)

    def _paint_trend(self, canvas: Canvas, room: Box, trend: Trend) -> None:
        then, now = map(charts.figure, trend.then_and_now())
        n = len(trend.points)
        text = _("At first {then}; now {now} {what}", then=then, now=now, what=trend.label)
        canvas.text(text if n > 1 else f"{now} {trend.label}", room.top(38), 26, align="left")
        text = plural("{n} round", "{n} rounds", n)
        if n > charts.MOST_BARS:
            text = joined(text, _("each bar is the average of a few"))
        canvas.note(text, room.trim(top=38).top(28), 19, align="left")
        charts.paint_trend(canvas, room.trim(top=72, bottom=34), trend)
        first, last = room.trim(left=48).bottom(26).columns(2)
        canvas.note(_day(trend.first.played_at), first, 18, align="left")
        canvas.note(_day(trend.last.played_at) if n > 1 else "", last, 18, align="right")

    def _ask_trend(self) -> None:
        labels = {each.first.id: self._title(each) for each in self.trends}
        pick, chosen = partial(setattr, self, "chosen"), self.trend and self.trend.first.id
        columns = 1 if len(labels) <= 5 else 2
        self.app.push(Choose(_("Which rounds?"), labels, pick, chosen=chosen, columns=columns))


def _day(moment: str) -> str:
    return date_in_words(datetime.fromisoformat(moment))
