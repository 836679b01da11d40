"""What a pupil sees before a live race, and after it."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from game.i18n import _
from game.link.view import LiveRace, RaceResult, RaceState
from game.shell.arcade import Arcade
from game.shell.play.eligibility import Eligibility
from game.shell.play.match import Match
from game.shell.turn import Turn
from game.ui import emoji
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.dialog import Message
from game.ui.layout import Box
from game.ui.motion import CONFETTI_MS, confetti
from game.ui.parts import paint_count
from game.ui.screen import Screen
from game.ui.teams import Team, make_teams
from game.ui.widgets import Button, Widget


class HeldSeat(Screen):
    """A pupil waits here for the teacher. The only way out is to sign out."""

    arcade: Arcade

    def widgets(self) -> Iterator[Widget]:
        box = self.area.top(56).right(220)
        # Out of the focus, so that an impatient Enter signs nobody out. Esc does the same.
        yield Button(
            "finish", _("Finish"), box, self.back, icon="sign-out", size=23, focusable=False
        )

    def back(self) -> None:
        self.arcade.sign_out()


class Waiting(HeldSeat):
    """Holds a pupil until the next race, so that nobody spends a try on a round of their own."""

    def __init__(self, arcade: Arcade, turn: Turn, race_is_on: Callable[[], bool]) -> None:
        super().__init__()
        self.arcade = arcade
        self.turn = turn
        self.race_is_on = race_is_on
        self.finalist = False
        self._changes = -1

    def step(self) -> None:
        """The call to the start line can get here before the final that it is for."""
        if self._changes != self.arcade.school.changes and not self.app.worker.busy:
            self.shown()

    def shown(self) -> None:
        school, event, player = self.arcade.school, self.arcade.event.id, self.turn.player.id
        self._changes = school.changes
        self.in_background(
            lambda: school.rankings.finals.awaits(event, player), partial(setattr, self, "finalist")
        )

    def paint(self, canvas: Canvas) -> None:
        person, room = self.arcade.person(self.turn.player), self.area.centred(1000, 540)
        face = room.top(280).centred(280)
        avatar(canvas, person, face.inset(24))
        emoji.draw(canvas, "hall/chequered-flag", face.right(130).top(130).move(110, 0))
        canvas.text(person.name, room.trim(top=296).top(70), 52, may_cut=True)
        title, note = _("Ready to race!"), _("It starts when your teacher says so.")
        if self.race_is_on():
            title, note = _("A race is on!"), _("Watch the big screen, and wait for the next one.")
        elif self.finalist:
            title = _("You're in the final!")
        canvas.text(title, room.trim(top=380).top(64), 44)
        canvas.note(note, room.bottom(80), 30)


class Countdown(Screen):
    """Counts down to the room's shared start, while the worker prepares the round."""

    def __init__(
        self,
        match: Match,
        team: Team | None,
        seconds_left: Callable[[], float],
        is_on: Callable[[], bool],
    ) -> None:
        super().__init__()
        self.match = match
        self.team = team
        self.seconds_left = seconds_left
        self.is_on = is_on
        self.ready = False
        self.count = self._count_now()

    def _count_now(self) -> int:
        return max(1, math.ceil(self.seconds_left()))

    def get_set(self) -> None:
        self.ready = True

    def back(self) -> None:
        """Ignore Esc: the race starts anyway."""

    def step(self) -> None:
        if self.seconds_left() <= 0:
            if self.ready:
                self.app.sound.play("go")
                self.close()
                self.match.start()
        elif not self.is_on():
            self.close()
        elif self._count_now() != self.count:
            self.count, self.stale = self._count_now(), True
            self.app.sound.play("tick")

    def paint(self, canvas: Canvas) -> None:
        match, room = self.match, self.area.centred(1100, 600)
        canvas.text(match.title, room.top(76), 60)
        colour = self.team.colour if self.team else match.game.colour
        paint_count(canvas, room.trim(top=100).top(320), self.count, colour)
        canvas.text(_("Get ready!"), room.trim(top=440).top(64), 48)
        if self.team:
            canvas.text(
                _("Your team: {name}", name=self.team.name), room.bottom(80), 40, may_cut=True
            )
        elif match.race_setup and not match.race_setup.final:
            text = Eligibility().in_words() if match.race_setup.ranked else _("Just for fun")
            canvas.note(text, room.bottom(80), 28)


class RaceVerdict(Message):
    """Tells one racer how the race ended. It gives no place that the hall has not shown."""

    ignores_hammered_keys = True

    def __init__(self, arcade: Arcade, race: LiveRace, player: str) -> None:
        place, points = race.result.places.get(player), race.result.points
        self.won = place == 1
        if race.state is RaceState.VOID:
            title, text = _("The race was stopped"), _("It does not count, and it used no try.")
        elif race.teams:
            own = next(n for n, team in enumerate(race.teams) if player in team.players)
            self.won = min(points) < points[own] == max(points)
            title = _("Your team wins!") if self.won else _("Well raced!")
            scores = zip(teams_of(arcade, race), points, strict=True)
            text = "\n".join(f"{team.name}: {score}" for team, score in scores)
        else:
            title = _("No. {n} in the race!", n=place) if place else _("Well raced!")
            title = _("You win!") if self.won else title
            text = winners_in_words(arcade, race, race.result)
        super().__init__(title, text)
        self.size = (self.size[0], self.size[1] + 130)
        self.picture = "raised-hand" if race.state is RaceState.VOID else "clapping-hands"

    @property
    def body(self) -> Box:
        return super().body.trim(top=130)

    def shown(self) -> None:
        if self.won and not self.age:
            self.app.sound.play("win")
            self.animate(0 if self.app.reduced_motion else CONFETTI_MS + 100)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        picture = "trophy" if self.won else self.picture
        emoji.draw(canvas, f"hall/{picture}", super().body.top(120))

    def paint_over(self, canvas: Canvas) -> None:
        if self.won and not self.app.reduced_motion:
            confetti(canvas, self.view.whole, self.age)


def teams_of(arcade: Arcade, race: LiveRace) -> list[Team]:
    players = (filter(None, map(arcade.school.players.get, team.players)) for team in race.teams)
    faces = [tuple(arcade.person(player).portrait for player in each) for each in players]
    return make_teams([team.name for team in race.teams], faces)


def winners_in_words(arcade: Arcade, race: LiveRace, result: RaceResult) -> str:
    """The one sentence that the hall and every racer get."""
    best, teams = max([1, *result.points]), zip(teams_of(arcade, race), result.points, strict=True)
    people = arcade.people(race.players)
    pupils = [
        people[key].name for key, place in result.places.items() if place == 1 and key in people
    ]
    names = pupils or [team.name for team, points in teams if points == best]
    if len(pupils) == 1:
        return _("{name} wins!", name=pupils[0])
    if names and len(names) == len(race.teams):
        return _("It's a draw!")
    return _("Victory for {names}!", names=", ".join(names)) if names else _("Well done, everyone!")
