"""What a pupil sees before a live race."""

import math
from collections.abc import Callable, Iterator

from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.play.match import Match
from game.shell.turn import Turn
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.parts import paint_count
from game.ui.screen import Screen
from game.ui.widgets import Button, Widget


class Waiting(Screen):
    def __init__(self, arcade: Arcade, turn: Turn) -> None:
        super().__init__()
        self.arcade = arcade
        self.turn = turn

    def widgets(self) -> Iterator[Widget]:
        box = self.area.top(56).right(220)
        # Out of the focus, so that an impatient Enter signs nobody out. Esc does the same.
        yield Button(
            "finish", _("Finish"), box, self.back, icon="sign-out", size=23, focusable=False
        )

    def back(self) -> None:
        self.arcade.sign_out()

    def paint(self, canvas: Canvas) -> None:
        person, room = self.arcade.person(self.turn.player), self.area.centred(1000, 540)
        face = room.top(280).centred(280)
        pictures.portrait(canvas, person.portrait, face)
        emoji.draw(canvas, "hall/chequered-flag", face.right(130).top(130).move(110, 0))
        canvas.text(person.name, room.trim(top=296).top(70), 52, may_cut=True)
        canvas.text(_("You are in the race!"), room.trim(top=380).top(64), 44)
        canvas.note(_("It starts when your teacher says so."), room.bottom(80), 30)


class Countdown(Screen):
    """Counts down to the room's shared start, while the worker prepares the round."""

    def __init__(
        self, match: Match, seconds_left: Callable[[], float], is_on: Callable[[], bool]
    ) -> None:
        super().__init__()
        self.match = match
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
        paint_count(canvas, room.trim(top=100).top(320), self.count, match.game.colour)
        canvas.text(_("Get ready!"), room.trim(top=440).top(64), 48)
        if self.ready and match.race_setup and not match.race_setup.final:
            text = match.participants[0].eligibility.in_words()
            canvas.note(text, room.bottom(80), 28)
