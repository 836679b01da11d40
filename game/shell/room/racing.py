"""A pupil's side of a live race: waiting, counting down, reporting their lane, and the end."""

import time
from collections.abc import Callable, Sequence

from game.i18n import _
from game.link.roles import Link
from game.link.view import Lane, LiveRace, RaceState
from game.minigames.values import CONTEST, Classmate, Distance
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.play.match import Match, RaceSetup
from game.shell.results.screen import Results
from game.shell.room.start_line import Countdown, RaceVerdict, Waiting, teams_of
from game.shell.turn import Turn

LATEST_START_S = 10  # a PC that hears of a race later than this sits it out
READING_MS = 15_000  # of the last results, before the next race takes their place


class Racing:
    """Enters this seat in live races. Each is an ordinary Contest round with a shared start."""

    def __init__(self, arcade: Arcade, link: Link) -> None:
        self.arcade = arcade
        self.link = link
        self.clock: Callable[[], float] = time.monotonic
        self._race = ""  # the last one that was heard of
        self._match: Match | None = None  # its round here
        self._lane: Lane | None = None  # as last reported; None until the round starts
        self._near: Sequence[Lane] = ()
        self._obeyed: object = None  # the state and the result that were last acted on
        self._looked_up: tuple[Sequence[Lane], list[Classmate]] = ((), [])

    @property
    def holds_player(self) -> bool:
        return self._shows(Countdown) or (self.link.view.gathering and not self.arcade.round)

    def watch(self) -> None:
        race, turn = self.link.view.race, self.arcade.turn
        racer = turn if race and turn and turn.player.id in race.players else None
        if race and race.id != self._race:
            self._race, self._match, self._lane, self._near = race.id, None, None, ()
            self._obeyed = None
            if racer and race.state is RaceState.RUNNING:
                self._enter(race, racer)
        if match := self._match:
            self._report(match, race)
        if race and racer and match and racer.player.id == match.turns[0].player.id:
            self._obey(match, race)
        elif race and racer:  # they were busy at the start, or have come from another seat
            self.link.report_lane(race.id, Lane(racer.player.id, away=True))
        self._hold()

    def _shows(self, kind: type) -> bool:
        return any(isinstance(scene, kind) for scene in self.arcade.app.planned)

    def _hold(self) -> None:
        view, turn, app = self.link.view, self.arcade.turn, self.arcade.app
        top = app.planned[-1]
        if not view.gathering and isinstance(top, Waiting):
            app.show(app.planned[0])
        if not (view.gathering and turn) or self.arcade.round or self._shows(Countdown):
            return
        reading = isinstance(top, Results) and top.age < READING_MS
        if turn.player.kind == "pupil" and view.called not in ("", turn.player.school_class):
            self.arcade.sign_out()  # the seat is for the class that has been called since
        elif not (reading or self._shows(Waiting) or self._shows(RaceVerdict)):
            app.show(app.planned[0], Waiting(self.arcade, turn, self._is_on))

    def _is_on(self) -> bool:
        race = self.link.view.race
        return race is not None and race.state is RaceState.RUNNING

    def _enter(self, race: LiveRace, turn: Turn) -> None:
        arcade, game, played = self.arcade, self.arcade.games.get(race.game), self.arcade.round
        # To cut a Contest round short would spend the pupil's try for them.
        at_stake = played and played.context.mode == CONTEST and played.begun and not played.over
        if game is None or at_stake or self.clock() > race.start + LATEST_START_S:
            return
        if played and played.begun:
            arcade.save_round()
        teams = zip(teams_of(arcade, race), race.teams, strict=True)
        team = next((team for team, listed in teams if turn.player.id in listed.players), None)
        race_setup = RaceSetup(
            race=race.id,
            final=race.final,
            options=race.options or None,
            classmates=self._classmates,
            ranked=race.ranked,
            subtitle=_("Final")
            if race.final
            else joined(_("Live race"), team.name if team else ""),
        )
        self._match = match = Match(arcade, turn, game, CONTEST, race_setup=race_setup)
        countdown = Countdown(match, team, lambda: race.start - self.clock(), self._is_on)
        arcade.partner = None
        arcade.app.show(arcade.app.planned[0], countdown)
        match.prepare(countdown.get_set)

    def _report(self, match: Match, race: LiveRace | None) -> None:
        player, played, lane = match.turns[0].player.id, self.arcade.round, self._lane
        if race:  # or else the lanes stay where they last were
            self._near = race.near.get(player, self._near)
        if played and played.host is match:
            distance = played.distance() or Distance(0, 0)
            lane = Lane(player, *distance, finished=played.over, idle=not played.begun)
        elif lane and lane.finished:
            return
        elif lane and match.round.begun:  # cut short, and saved as it stood
            lane = lane._replace(finished=True, away=self._is_on())
        elif not self._shows(Countdown):
            self.link.report_lane(self._race, Lane(player, away=True))
            return
        if lane and lane != self._lane:
            self._lane = lane
            self.link.report_lane(self._race, lane)

    def _obey(self, match: Match, race: LiveRace) -> None:
        """Do what the race's state asks for, once. A verdict waits for the round to leave."""
        app, played = self.arcade.app, self.arcade.round
        if (race.state, race.result) == self._obeyed or (played and played.host is not match):
            return
        if race.state is RaceState.TIME_UP and played and not played.over:
            match.save()
            app.show(app.planned[0])
        elif race.state is RaceState.VOID:
            app.show(app.planned[0])  # so an unfinished round is never saved
        if race.state is RaceState.DECIDED and played:
            return
        self._obeyed = race.state, race.result
        if self._lane and race.state in (RaceState.DECIDED, RaceState.VOID):
            self._hold()
            beneath = (scene for scene in app.planned if not isinstance(scene, RaceVerdict))
            app.show(*beneath, RaceVerdict(self.arcade, race, self._lane.player))

    def _classmates(self) -> list[Classmate]:
        """A round asks in every frame, so they are looked up only when a lane has moved."""
        near, found = self._looked_up
        if near is not self._near:
            players, person = self.arcade.school.players, self.arcade.person
            found = [
                Classmate(person(who), Distance(lane.done, lane.goal, lane.at, lane.out))
                for lane in self._near
                if (who := players.get(lane.player))
            ]
            self._looked_up = (self._near, found)
        return found
