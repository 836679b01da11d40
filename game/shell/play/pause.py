"""What a pause does to a round's clock, and the pause screen."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.i18n import N_, _
from game.shell import toolbar
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CREAM, SUN, Colour
from game.ui.widgets import Action, Button, Widget


class Clock(Enum):
    STOPS = auto()  # nothing is at stake
    STOPS_THIS_ONCE = auto()  # the round's one free pause
    RUNS_ON = auto()  # otherwise a pause would give free thinking time


class PauseRules:
    """Decides whether a pause stops the clock. Esc, the help and a lost focus are all pauses.

    `can_swap` means that the round can replace its question, so a stopped clock gives no thinking
    time. Such a round has one free pause, unless it is a live race.
    """

    def __init__(self, *, contest: bool, can_swap: bool, live: bool) -> None:
        self._timed = contest or live
        self._has_free_pause = contest and can_swap and not live
        self.clock = Clock.STOPS  # while the round is covered; it has not been seen yet

    def resume(self) -> None:
        """Called while the round is on top. If it is timed, whatever covers it next costs time."""
        self.clock = Clock.RUNS_ON if self._timed else Clock.STOPS

    def pause(self, *, moved: bool, over: bool = False) -> bool:
        """Sets `clock`, and returns whether the question on show must be swapped."""
        if over or not self._timed:
            self.clock = Clock.STOPS
            return False
        if not self._has_free_pause:
            self.clock = Clock.RUNS_ON
            return False
        # Before a move it gains no more than a restart, which is free then, so it is not used up.
        self._has_free_pause = not moved
        self.clock = Clock.STOPS_THIS_ONCE if moved else Clock.STOPS
        return True

    @property
    def pauses_for_a_stall(self) -> bool:
        """Whether to pause after the PC stalls. In a timed round that would cost or give time."""
        return not self._timed


ABOUT_THE_CLOCK = {
    Clock.STOPS: N_("The clock has stopped. Take your time."),
    Clock.STOPS_THIS_ONCE: N_("The clock has stopped, just this once. Next time it will run on."),
    Clock.RUNS_ON: N_("The clock is still running! In a Contest it does not wait."),
}


class PauseActions(NamedTuple):
    """What the pause screen's buttons do. None greys a button out."""

    restart: Action | None
    help: Action | None
    leave: Action


class Pause(Screen):
    """The pause screen. It is not an overlay, so that nothing of the game shows through."""

    def __init__(self, arcade: Arcade, colour: Colour, clock: Clock, actions: PauseActions) -> None:
        super().__init__("resume")
        self.arcade = arcade
        self.colour = colour
        self.clock = clock
        self.actions = actions

    @property
    def card(self) -> Box:
        return self.area.trim(top=60).centred(560, 590)

    def widgets(self) -> Iterator[Widget]:
        resume, *boxes = self.card.inset(56, 40).bottom(328).rows(4, 20)
        yield Button("resume", _("Carry on"), resume, self.back, icon="play", colour=SUN)
        others = (
            ("restart", _("Restart"), "arrow-counter-clockwise"),
            ("help", _("How to play"), "question"),
            ("leave", _("Leave"), "sign-out"),
        )
        for (name, label, icon), action, box in zip(others, self.actions, boxes, strict=True):
            yield Button(name, label, box, action or self.back, icon=icon, enabled=bool(action))
        yield from toolbar.language_buttons(self.area)
        yield from toolbar.comfort_buttons(self.arcade, self.area.right(2 * toolbar.SLOT - 12))

    def paint(self, canvas: Canvas) -> None:
        card = self.card
        canvas.sticker(card, radius=28, shadow=8)
        band = card.inset(18).top(96)
        canvas.sticker(band, self.colour, radius=18, shadow=0)
        canvas.text(_("Paused"), band, 48)
        note, runs = card.inset(36, 0).trim(top=128).top(78), self.clock is Clock.RUNS_ON
        if runs:
            canvas.patch(note, CREAM, 16)
            canvas.icon("timer", note.left(80).centre, 46)
            note = note.trim(left=76, right=10)
        canvas.text(_(ABOUT_THE_CLOCK[self.clock]), note, 22, heavy=runs)
