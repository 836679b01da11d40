"""A live race on the hall screen, from the count-down to the winner."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

from game.desk.hall import track
from game.desk.hall.tally import RaceNews, Tally
from game.desk.hall.track import HallRow, HallRunner
from game.engine.painting import Painting
from game.i18n import _, minutes, plural
from game.link.roles import MainLink
from game.link.view import Lane, LiveRace
from game.minigames.contract import Game
from game.person import Person
from game.school.model import PODIUM, Score
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import CONFETTI_MS, GLIDE_MS, Glide, confetti
from game.ui.parts import paint_count
from game.ui.screen import Screen
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

NEWS_MS = 2500  # the least that one piece of news stays up


def saved_scores(school: School, race: LiveRace) -> dict[str, Score]:
    return {
        player: played.play.score
        for player in race.players
        for played in school.rounds.recent(race.game, player=player, limit=2)
        if played.play.race == race.id
    }


class RaceScreen(Screen):
    """Shows the leaders and the class's total, but never who is last. A final shows everyone."""

    idle_timeout_s = 600

    def __init__(
        self, arcade: Arcade, link: MainLink, race_id: str, game: Game, title: str
    ) -> None:
        super().__init__()
        self.arcade, self.link, self.race_id = arcade, link, race_id
        self.game, self.title = game, title
        self.clock: Callable[[], float] = time.monotonic
        self.race: LiveRace | None = None
        self.tally = Tally()
        self.over_at: float | None = None
        self._best_key = f"race-best:{arcade.event.id}:{game.id}"
        self.best: int = arcade.school.settings.get(self._best_key, 0)
        self._people: dict[str, Person] = {}
        self._glides: dict[str, tuple[Glide, Glide]] = {}  # along its lane, and between rows
        self._bars: list[Glide] = []
        self._news: RaceNews | None = None
        self._next_news: RaceNews | None = None
        self._news_at = -math.inf
        self._second = 0
        self._changes = -1
        self._prerendered = self._total = 0
        self._updated_at = -1.0

    @property
    def seconds(self) -> float:
        return self.clock() - self.race.start if self.race else -1

    def step(self) -> None:
        race = self.link.view.race
        if race and race.id == self.race_id and race is not self.race:
            self.race = race
            self._update()
            if race.over and self.over_at is None and self.seconds > 0:
                self._finish()
        if self.over_at is None and math.floor(self.seconds) != self._second:
            self._second, self.stale = math.floor(self.seconds), True
            self.app.sound.play("tick" if self._second < 0 else "go" if self._second == 0 else "")
        if self.race and self._prerendered < len(self.race.players) and self._shown_lanes:
            self._prerender(self.race.players[self._prerendered])
            self._prerendered += 1
        # Words are slow to draw, so they follow the lanes a frame later.
        if self.age > self._updated_at or self.over_at is not None:
            self.stale |= self._total != self.tally.total
            self._total = self.tally.total
            if self._next_news and self.age - self._news_at > NEWS_MS:
                self._announce(self._next_news)
        if self.race and self.over_at is not None and self._changes != self.arcade.school.changes:
            self._changes = self.arcade.school.changes
            self.in_background(partial(saved_scores, self.arcade.school, self.race), self._settle)

    def _prerender(self, player: str) -> None:
        """Draw a lane unseen during the count-down, so that its face and name are ready."""
        unseen = Canvas(Painting(self.app.display.size), self.view.scale)
        rows = [HallRow("", self._prerendered, 0.1)] * len(self._shown_lanes)
        track.paint_lanes(unseen, self._lanes_box, rows, [HallRunner(self._person(player), 0, 0)])

    @property
    def _lanes_box(self) -> Box:
        return self.area.trim(top=112, bottom=0 if self.race and self.race.final else 182)

    def _update(self) -> None:
        assert self.race
        if self._total == self.tally.total:  # otherwise the total is already a frame late
            self._updated_at = self.age
        self._next_news = self.tally.update(self.race.lanes) or self._next_news
        bars, self._bars = dict(enumerate(self._bars)), []
        for row, lane in enumerate(self._shown_lanes):
            there = Glide(lane.fraction, lane.fraction)
            bar = there if self.app.reduced_motion else bars.get(row, there)
            new = (bar, Glide(row, row))  # a newcomer takes over the end of the bar
            along, down = new if self.app.reduced_motion else self._glides.get(lane.player, new)
            moved = (along.towards(lane.fraction, self.age), down.towards(row, self.age))
            self._glides[lane.player] = moved
            self._bars.append(bar.towards(lane.fraction, self.age))
            if moved != (along, down) or self._bars[row] != bar:
                self.animate(GLIDE_MS)
        shown = {lane.player for lane in self._shown_lanes}
        self._glides = {player: each for player, each in self._glides.items() if player in shown}
        self.stale = True

    @property
    def _shown_lanes(self) -> list[Lane]:
        return list(self.race.lanes) if self.race and self.race.final else self.tally.leaders

    def _announce(self, news: RaceNews) -> None:
        self._next_news = None
        if news != self._news and self.over_at is None:
            self._news, self._news_at, self.stale = news, self.age, True
            self.app.sound.play("finish" if news.finished else "overtake")

    def _settle(self, scores: dict[str, Score]) -> None:
        self.tally.scores = scores
        self._update()

    def _finish(self) -> None:
        self.over_at, self.focus = self.age, "continue"
        self.app.sound.play("cheer")
        self.animate(0 if self.app.reduced_motion else CONFETTI_MS + 100)
        if self.race and not self.race.final and self.tally.total > self.best:
            self.arcade.save_setting(self._best_key, self.tally.total)

    def back(self) -> None:
        """Stop the race, or leave once it is over. Started rounds play on, and are saved."""
        if self.over_at is None and self.seconds > 0:
            self._finish()
        else:
            self.link.end_race()
            self.close()

    def widgets(self) -> Iterator[Widget]:
        if self.over_at is not None:
            box = self.area.top(80).right(110)
            yield Button("continue", "", box, self.back, icon="caret-right", colour=SUN, size=34)
        # These take no focus, so that a second Enter on Start cannot stop the race. Esc can.
        elif self.seconds < 0:
            box = self.area.bottom(60).right(260)
            yield Button("call-off", _("Call it off"), box, self.back, size=22, focusable=False)
        else:
            box = self.area.top(80).trim(right=116).right(56).centred(h=52)
            yield Button("stop", "", box, self.back, icon="stop", focusable=False)

    def _person(self, player_id: str) -> Person:
        if player_id not in self._people and (who := self.arcade.school.players.get(player_id)):
            self._people[player_id] = self.arcade.person(who)
        return self._people.get(player_id) or Person("", None, "")

    def paint(self, canvas: Canvas) -> None:
        area, race = self.area, self.race
        canvas.text(self.title, area.left(520).top(54), 44, align="left", may_cut=True)
        racers = plural("{n} pupil", "{n} pupils", len(race.players)) if race else ""
        about = joined(racers, _(self.game.title))
        canvas.note(about, area.left(520).trim(top=54).top(34), 25, align="left")
        if race is None or self.seconds < 0:
            if race:
                paint_count(canvas, area.centred(h=380), -self._second, self.game.colour)
            return
        self._paint_top(canvas)
        track.paint_lanes(canvas, self._lanes_box, list(self._rows()), list(self._runners()))
        if not race.final:
            total, record = self._total, self._total > self.best > 0
            words = _("All together: {total}", total=self.game.describe_distance(total))
            best = _("Best class so far: {n}", n=self.best) if self.best else ""
            share = total / max(1, total, self.best or self.tally.goal)
            faces = tuple(self._person(player).portrait for player in sorted(race.players))
            best = _("A new record!") if record else best
            canvas.part(track.paint_together, area.bottom(160), words, best, share, faces)

    def _at(self, glide: Glide) -> float:
        return glide.at(self.progress(glide.since, GLIDE_MS))

    def _rows(self) -> Iterator[HallRow]:
        assert self.race
        places = {lane.player: place for place, lane in enumerate(self.tally.lanes, 1)}
        lowest = min(PODIUM, len(places) - 1) if self.race.final else len(places)
        for lane, bar in zip(self._shown_lanes, self._bars, strict=True):
            place = places[lane.player]
            shown = str(place) if lane.done and place <= lowest else ""
            yield HallRow(shown, lane.done, self._at(bar))

    def _runners(self) -> Iterator[HallRunner]:
        for lane in self._shown_lanes:
            along, down = self._glides[lane.player]
            yield HallRunner(self._person(lane.player), self._at(along), self._at(down))

    def _paint_top(self, canvas: Canvas) -> None:
        box, leaders = self.area.top(80).trim(left=540, right=190), self.tally.leaders
        if self.over_at is not None:
            text = _("Well done, everyone!")
            if leaders and leaders[0].done and not (self.race and self.race.final):
                text = _("{name} wins!", name=self._person(leaders[0].player).name)
            track.paint_news(canvas, box, "hall/trophy", text)
            return
        if self._news:
            name = self._person(self._news.player).name
            if self._news.finished:
                text = _("{name} is over the line!", name=name)
                track.paint_news(canvas, box, "hall/chequered-flag", text)
            else:
                text = _("{name} takes the lead!", name=name)
                track.paint_news(canvas, box, "hall/rocket", text)
        limit = self.game.contest_seconds
        shown = max(0, limit - self._second) if limit else self._second
        text = str(shown) if limit and limit < 100 else minutes(shown * 1000)
        clock = self.area.top(104).right(104).move(0, -10)
        track.paint_clock(canvas, clock, text, shown / limit if limit else 0)

    def paint_over(self, canvas: Canvas) -> None:
        if self.over_at is not None and not self.app.reduced_motion:
            confetti(canvas, self.view.whole, self.age - self.over_at)
