"""A pupil's side of a live race: waiting, counting down with the room, and reporting their lane."""

import time
from collections.abc import Callable, Sequence

from game.i18n import _
from game.link.roles import Link
from game.link.view import Lane, LiveRace
from game.minigames.values import CONTEST, Classmate, Distance
from game.shell.arcade import Arcade
from game.shell.play.match import Match, RaceSetup
from game.shell.results.screen import Results
from game.shell.room.start_line import Countdown, Waiting
from game.shell.turn import Turn

LATEST_START_S = 10  # a PC that hears of a race later than this sits it out
READING_MS = 15_000  # how long results stay up before the next race replaces them


class Racing:
    """Enters this seat in live races. Each is an ordinary Contest round with a shared start."""

    def __init__(self, arcade: Arcade, link: Link) -> None:
        self.arcade = arcade
        self.link = link
        self.clock: Callable[[], float] = time.monotonic
        self._race = ""  # the id of the latest race
        self._entered: tuple[Match, str] | None = None  # its round here, and whose it is
        self._lane: Lane | None = None
        self._near: Sequence[Lane] = ()

    @property
    def holds_player(self) -> bool:
        counting = any(isinstance(scene, Countdown) for scene in self.arcade.app.planned)
        return counting or (self.link.view.gathering and not self.arcade.round)

    def watch(self) -> None:
        view, turn = self.link.view, self.arcade.turn
        if view.race and view.race.id != self._race:
            self._race, self._entered = view.race.id, None
            if turn and turn.player.id in view.race.players:
                self._enter(view.race, turn)
        if self._entered:
            self._report(*self._entered, view.race)
        app = self.arcade.app
        if view.gathering and turn and self._is_free():
            app.show(app.planned[0], Waiting(self.arcade, turn))
        elif not view.gathering and isinstance(app.planned[-1], Waiting):
            app.show(app.planned[0])

    def _is_free(self) -> bool:
        played, stack = self.arcade.round, self.arcade.app.planned
        reading = any(isinstance(s, Results) and s.age < READING_MS for s in stack[-1:])
        held = any(isinstance(scene, Waiting | Countdown) for scene in stack)
        return not (played or reading or held)

    def _enter(self, race: LiveRace, turn: Turn) -> None:
        arcade, player = self.arcade, turn.player.id
        game, played = arcade.games.get(race.game), arcade.round
        # To cut a Contest round short would spend the pupil's try for them.
        at_stake = played and played.context.mode == CONTEST and played.begun and not played.over
        if game is None or at_stake or self.clock() > race.start + LATEST_START_S:
            self.link.report_lane(race.id, Lane(player, away=True))
            return
        if played and played.begun:
            arcade.save_round()
        race_setup = RaceSetup(
            race=race.id,
            final=race.final,
            options=race.options or None,
            classmates=self._classmates,
            subtitle=_("Final") if race.final else _("Live race"),
        )
        match = Match(arcade, turn, game, CONTEST, race_setup=race_setup)
        self._entered, self._lane, self._near = (match, player), None, ()
        countdown = Countdown(match, lambda: race.start - self.clock(), lambda: self._is_on(race))
        arcade.partner = None
        arcade.app.show(arcade.app.planned[0], countdown)
        match.prepare(countdown.get_set)

    def _is_on(self, race: LiveRace) -> bool:
        """Whether the race is still on: the teacher can cancel it until it starts."""
        now = self.link.view.race
        return now is not None and now.id == race.id

    def _report(self, match: Match, player: str, race: LiveRace | None) -> None:
        if race and race.id == self._race:  # or else the lanes stay where they last were
            self._near = race.near.get(player, self._near)
        played = self.arcade.round
        if played and played.host is match:
            far = played.distance() or Distance(0, 0)
            lane = Lane(player, *far, finished=played.over)
        elif any(isinstance(scene, Countdown) for scene in self.arcade.app.planned):
            return
        else:
            self._entered, lane = None, self._lane or Lane(player)
            lane = lane._replace(away=not lane.finished)
        if lane != self._lane:
            self._lane = lane
            self.link.report_lane(self._race, lane)

    def _classmates(self) -> list[Classmate]:
        players = self.arcade.school.players
        return [
            Classmate(self.arcade.person(who), Distance(lane.done, lane.goal, lane.at, lane.out))
            for lane in self._near
            if (who := players.get(lane.player))
        ]
