"""The show of a live race: what the hall sees and hears at each moment."""

import math
from collections import Counter
from collections.abc import Sequence

from game.decks.deck import Deck
from game.desk.hall import track
from game.desk.hall.line_up import SavedRace
from game.desk.hall.tally import Tally, leaders
from game.desk.hall.track import HallRow, LeaderLanes
from game.engine.painting import Painting
from game.i18n import _, minutes, plural
from game.link.view import Lane, LiveRace, RaceResult
from game.minigames.contract import Game
from game.person import Person
from game.school.model import PODIUM
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.start_line import teams_of, winners_in_words
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import CONFETTI_MS, confetti
from game.ui.parts import paint_count
from game.ui.screen import Screen
from game.ui.teams import MOST_TEAMS, TeamTrack

LAST_SECONDS = 10
CHEER_MS = 1800
JUMP, JUMP_MS = 14, 450
QUIET_MS = 2500  # between two sounds for a change of leader
TEAM_GOAL = 125  # the points at the end of a team's lane


class RaceView:
    """It shows the leaders and the class's total, or the teams, and never who is last of many.

    The banner is worked out from the lanes on show, so it cannot fall behind them.
    """

    def __init__(
        self,
        screen: Screen,
        arcade: Arcade,
        game: Game,
        race: LiveRace,
        tally: Tally,
        title: str,
        deck: Deck | None,
    ) -> None:
        self.screen, self.arcade, self.game, self.tally = screen, arcade, game, tally
        self.race, self.title = race._replace(lanes=()), title
        self.deck = deck  # of set work
        self.limit = deck.length.ms // 1000 if deck else game.contest_seconds
        self.people = arcade.people(tally.racers)
        self.lanes, self.teams = LeaderLanes(screen), TeamTrack(screen, teams_of(arcade, race))
        self.banner, self.note = ("", ""), ""  # a picture with a text, and a line under the title
        self.second: int | None = -1  # on the clock, which has gone once the race has ended
        self.total = 0
        self._cup = ""
        self._unseen = list(self.people)
        self._cheered_at = self._lead_changed_at = self._declared_at = -math.inf

    def count_down(self, seconds: float) -> None:
        if math.floor(seconds) != self.second:
            self.second, self.screen.stale = math.floor(seconds), True
            self.screen.app.sound.play("tick" if seconds < 0 else "go")
        if self._unseen and not self.race.teams:
            self._prerender(self._unseen.pop())

    def _prerender(self, player: str) -> None:
        """Draw a lane unseen, so that its face and name are ready when it is needed."""
        row = HallRow(player, self.people[player], "", len(self._unseen), 0.1)
        unseen = LeaderLanes(self.screen)
        unseen.move([row] * len(self._shown(self.tally.lanes(0))))
        canvas = Canvas(Painting(self.screen.app.display.size), self.screen.view.scale)
        unseen.paint(canvas, self._track_box)

    def run(self, at: float) -> None:
        """Show the race at this second of the hall's clock."""
        sound, banner, total = self.screen.app.sound, self.banner, self.total
        self.banner = self._move(at)
        if banner != self.banner and self.screen.age - self._lead_changed_at > QUIET_MS:
            self._lead_changed_at = self.screen.age
            sound.play("finish" if self.banner[0] == "chequered-flag" else "overtake")
        if total < self.tally.target <= self.total:
            self._cheer()
        if math.floor(at) != self.second:
            self.second, self.screen.stale = math.floor(at), True
            if 0 < self._left <= LAST_SECONDS:
                sound.play("drum" if self._left == 2 else "tick")
        if not self.screen.app.reduced_motion:
            self.screen.animate(20)  # for the crowd

    def await_result(self) -> None:
        self.second, self.banner = None, ("drum", _("And the winner is…"))

    def replay(self, at: float) -> None:
        self._move(at)
        self.banner = "camera-with-flash", _("That was close! Watch it again…")

    def missing(self, saved: SavedRace) -> int:
        """How many were seen to race, but have no round here."""
        raced = (lane.player for lane in self.race.lanes if lane.finished or lane.done)
        return len(set(raced) - saved.arrived)

    def declare(self, saved: SavedRace, result: RaceResult, *, cheer: bool) -> None:
        self._move(math.inf, saved, result)
        self.banner, self.note = ("trophy", winners_in_words(self.arcade, self.race, result)), ""
        if missing := self.missing(saved):
            self.note = plural(
                "{n} result has not arrived", "{n} results have not arrived", missing
            )
        elif leader := self._among_the_racers(saved.ranking_leader):
            self.note = _("{name} still leads the ranking", name=leader.name)
        if cheer:
            self._declared_at = self.screen.age
            self._cheer()
            self.screen.animate(0 if self.screen.app.reduced_motion else CONFETTI_MS + 100)

    def tell_cup(self, wins: Counter[str]) -> None:
        """Earlier races count for the cup too, and one of them may have been a rehearsal."""
        scores = joined(*(f"{name} {count}" for name, count in wins.most_common(MOST_TEAMS)))
        self._cup = _("Races won: {scores}", scores=scores) if wins.total() > 1 else ""

    def _among_the_racers(self, player: str) -> Person | None:
        return self.arcade.people({*self.people, player}).get(player)

    def _cheer(self) -> None:
        self._cheered_at = self.screen.age
        self.screen.app.sound.play("cheer")

    def _move(
        self, at: float, saved: SavedRace | None = None, result: RaceResult | None = None
    ) -> tuple[str, str]:
        """Move the lanes or the teams. Returns the banner that says who is ahead."""
        lanes = self.tally.lanes(at, saved)
        total, self.total = self.total, sum(lane.done for lane in lanes)
        self.screen.stale |= total != self.total
        if self.race.teams:
            points = self.tally.points(at, saved)
            self.teams.move(points, TEAM_GOAL)
            names = [
                t.name for t, n in zip(self.teams.teams, points, strict=True) if n == max(points)
            ]
        else:
            self.lanes.move(self._rows(lanes, result))
            level = (lane for lane in lanes if lane.fraction == lanes[0].fraction)
            names = [self.people[lane.player].name for lane in level]
            if lanes[0].fraction == 1:
                return "chequered-flag", _("{name} is over the line!", name=names[0])
        if not self.total:
            return "", ""
        return "crown", _("Neck and neck!") if names[1:] else _(
            "In the lead: {name}", name=names[0]
        )

    def _shown(self, lanes: Sequence[Lane]) -> Sequence[Lane]:
        return lanes if self.race.final else leaders(lanes)

    def _rows(self, lanes: Sequence[Lane], result: RaceResult | None) -> list[HallRow]:
        rows, lowest = [], PODIUM if self.race.final else len(lanes)
        for number, lane in enumerate(self._shown(lanes), 1):
            place = result.places.get(lane.player, 0) if result else number * (lane.done > 0)
            shown = str(place) if 0 < place <= lowest else ""
            rows.append(
                HallRow(lane.player, self.people[lane.player], shown, lane.done, lane.fraction)
            )
        return rows

    @property
    def _left(self) -> float:
        limit = self.limit
        return max(0, limit - self.second) if limit and self.second is not None else math.inf

    @property
    def _track_box(self) -> Box:
        foot = 52 if self.race.teams else 0 if self.race.final else 182
        return self.screen.area.trim(top=112, bottom=foot)

    def paint(self, canvas: Canvas) -> None:
        area, counting = self.screen.area, self.second is not None and self.second < 0
        canvas.part(self._paint_title, area.left(480), self.note or self._cup)
        if self.race.teams:
            self.teams.paint(canvas, self._track_box, self._lifts(len(self.race.teams)))
            rule = _("If everyone does as well as usual, the team gets 100. Can you beat that?")
            if self.second is not None:
                canvas.note(rule, area.bottom(38).move(0, 4), 28)
        elif not counting:
            self.lanes.paint(canvas, self._track_box)
            if not self.race.final:
                self._paint_class(canvas, area.bottom(160))
        if self.banner[1]:
            canvas.part(track.paint_banner, area.top(80).trim(left=500, right=190), *self.banner)
        if self.second is not None and counting:
            disc = area.top(104).move(0, -10) if self.race.teams else area.centred(h=380)
            paint_count(canvas, disc, -self.second, self.game.colour)
        elif self.second is not None:
            self._paint_clock(canvas, self.second)

    def _paint_title(self, canvas: Canvas, box: Box, note: str) -> None:
        canvas.text(self.title, box.top(54), 44, align="left", may_cut=True)
        racers = plural("{n} pupil", "{n} pupils", len(self.people))
        fun = "" if self.race.ranked or self.race.teams else _("Just for fun")
        about = note or joined(racers, self.deck.name if self.deck else fun or _(self.game.title))
        canvas.text(about, box.trim(top=54).top(34), 25, align="left", heavy=False, may_cut=True)

    def _paint_class(self, canvas: Canvas, box: Box) -> None:
        total, target = self.total, self.tally.target
        words = _("All together: {total}", total=self.game.describe_distance(total))
        aim = _("Target reached!") if total >= target > 0 else _("Target: {n}", n=target)
        canvas.part(track.paint_together, box, words, aim if target else "", total / max(1, target))
        faces = tuple(self.people[player].portrait for player in sorted(self.people))
        track.paint_crowd(canvas, box, faces, self._lifts(len(faces)))

    def _lifts(self, count: int) -> list[float]:
        """How high each of a crowd is. A wave runs along it, or all jump, whatever their scores."""
        age, racing = self.screen.age, self.second is not None and self.second >= 0
        cheering = age - self._cheered_at < CHEER_MS or self._left <= LAST_SECONDS
        if self.screen.app.reduced_motion or not (cheering or racing):
            return [0] * count
        turns = ((age / JUMP_MS - n * 0.27) % (1 if cheering else 7) for n in range(count))
        return [round(JUMP * math.sin(math.pi * min(1, turn))) for turn in turns]

    def _paint_clock(self, canvas: Canvas, second: int) -> None:
        limit, urgent = self.limit, self._left <= LAST_SECONDS
        shown = int(self._left) if limit else second
        text = str(shown) if limit and shown < 100 else minutes(shown * 1000)
        box = self.screen.area.top(104).right(104).move(0, -10)
        canvas.part(track.paint_clock, box, text, shown / limit if limit else 0, urgent=urgent)

    def paint_over(self, canvas: Canvas) -> None:
        if not self.screen.app.reduced_motion:
            confetti(canvas, self.screen.view.whole, self.screen.age - self._declared_at)
