"""Keeps a seat going with nobody watching: turns, idle players, errors and the kiosk's lock."""

import logging
import math
from collections.abc import Iterator

from game.engine.app import Supervisor
from game.engine.input import Input, Pointer
from game.engine.painting import Painting
from game.engine.scene import STEP_MS
from game.i18n import _, plural
from game.minigames.contract import Round
from game.school.settings import KIOSK_SETTING
from game.shell.arcade import Arcade
from game.shell.entry.welcome import Welcome
from game.shell.hall.projector import Projector
from game.shell.pin import AskPin
from game.shell.room.alone import LinkableRoom
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog, Message
from game.ui.layout import viewport
from game.ui.screen import Screen
from game.ui.theme import INK, SUN, WHITE
from game.ui.widgets import Button, Widget

log = logging.getLogger(__name__)

PROJECTOR_AFTER_MS = 20_000  # of idleness on the welcome screen
# Once a turn is up: to start a round that is on the screen, to finish it, to see its results.
START_MS, FINISH_MS, LAST_LOOK_MS = 60_000, 600_000, 20_000
STILL_THERE_MS = 10_000
# Of idleness in a show, after which the desk needs the PIN again. Rankings are often left running.
TEACHER_GONE_MS, RANKINGS_LEFT_MS = 90_000, 30_000
MOST_FAILURES = 20  # errors with no good frame between them


class SeatSupervisor(Supervisor):
    """Looks after one seat: its room, its round, its turn, idleness and errors."""

    def __init__(self, arcade: Arcade, *, forgiving: bool) -> None:
        """Only a real run is forgiving: tests and the self-check must fail on any error."""
        super().__init__(arcade.app)
        self.arcade = arcade
        self.forgiving = forgiving
        self._saving = True
        self._failures = 0

    def watch(self, elapsed_ms: float) -> None:
        self.arcade.room.watch(elapsed_ms)
        if playing := self.arcade.round:
            playing.host.watch(elapsed_ms)
        if self.arcade.school.saving != self._saving:
            self._saving = self.arcade.school.saving
            self.saving_changed()
        self._watch_turn(elapsed_ms, playing)
        if self.arcade.kiosk or self.desk_is_open:
            self._watch_idleness()

    def saving_changed(self) -> None:
        """Called when the data folder has gone, or has come back."""
        self.app.top.stale = True

    def draw(self, painting: Painting) -> None:
        self._failures = 0
        if not self._saving:
            view = viewport(painting.size)
            canvas, strip = Canvas(painting, view.scale), view.whole.bottom(28)
            canvas.patch(strip.trim(bottom=-2), INK)
            canvas.icon("warning", strip.left(60).centre, 22, SUN)
            text = _("Results are not being saved. Tell a teacher, and leave Recreo open.")
            canvas.text(text, strip.inset(60, 0), 18, WHITE)

    def scene_failed(self, error: Exception) -> None:
        self._failures += 1
        if not self.forgiving or self._failures > MOST_FAILURES:
            raise error
        log.error("A screen failed", exc_info=error)
        self.app.show(Welcome(self.arcade))  # the broken round is not saved, so it costs no try
        self.arcade.sign_out()
        text = _("Something went wrong, and it was not your fault. Finished rounds are safe.")
        self.app.push(Message(_("Oops!"), text))

    @property
    def desk_is_open(self) -> bool:
        return any(isinstance(scene, Screen) and scene.behind_pin for scene in self.app.stack)

    def _watch_turn(self, elapsed_ms: float, playing: Round | None) -> None:
        turn = self.arcade.turn
        if turn and not playing and not self.arcade.school.players.get(turn.player.id):
            self.arcade.sign_out()  # they have been erased from another PC
            return
        if turn is None or self.arcade.room.holds_player():
            return
        turn.spend(elapsed_ms)
        if turn.left_ms is None or not turn.is_up:
            return
        from game.shell.results.screen import Results  # the first screen does without it

        # The album may lie on the results, and has a last look of its own.
        reading = self.app.top.age < LAST_LOOK_MS and any(
            isinstance(scene, Results) and scene.age < LAST_LOOK_MS for scene in self.app.stack
        )
        grace = (FINISH_MS if playing.begun else START_MS) if playing else 0
        if turn.left_ms <= -grace and not reading:
            self.arcade.sign_out()
            self.app.push(Goodbye())

    def _watch_idleness(self) -> None:
        app, top = self.app, self.app.planned[-1]
        if self.arcade.turn and self.arcade.room.holds_player():
            app.idle_ms = 0
        elif isinstance(top, Welcome):
            if app.idle_ms >= PROJECTOR_AFTER_MS:
                app.idle_ms = 0
                app.push(Projector(self.arcade, once=True))
        elif isinstance(top, Screen) and app.idle_ms >= top.idle_timeout_s * 1000:
            app.idle_ms = 0
            top.interrupted("choice")
            app.push(StillThere(self.arcade))


class PcSupervisor(SeatSupervisor):
    """Looks after the PC's own window, which also runs the upkeep, and can be a locked kiosk."""

    def watch(self, elapsed_ms: float) -> None:
        super().watch(elapsed_ms)
        self.arcade.upkeep.watch(elapsed_ms)
        self._watch_show()
        notices = self.arcade.school.notices
        if notices and isinstance(self.app.planned[-1], Welcome):
            self.app.push(Message(_("For the teacher"), notices.pop(0)))

    def _watch_show(self) -> None:
        arcade, desk = self.arcade, self.arcade.desk_put_aside
        patience = RANKINGS_LEFT_MS if isinstance(self.app.top, Projector) else TEACHER_GONE_MS
        if desk and (self.app.idle_ms >= patience or arcade.round or arcade.turn):
            arcade.desk_put_aside = ()  # the teacher has gone, or pupils have had the keyboard
        elif desk and isinstance(self.app.planned[-1], Welcome):
            arcade.desk_put_aside = ()
            self.app.show(*desk)

    def saving_changed(self) -> None:
        """A folder that was missing at start-up may turn out to belong to a locked PC."""
        super().saving_changed()
        school = self.arcade.school
        if not self.arcade.kiosk and school.settings.get(KIOSK_SETTING) and school.pin.is_set:
            self.arcade.set_kiosk(True)
            if self.desk_is_open:  # with a PIN that was not the teacher's
                self.arcade.sign_out()

    def needs_every_frame(self) -> bool:
        """True in a round, and on a linked PC, whose screens must show others' news at once."""
        room = self.arcade.room
        if isinstance(room, LinkableRoom) and room.link:
            return not isinstance(self.app.top, Welcome)
        return self.arcade.round is not None

    def asked_to_close(self) -> None:
        if not self.arcade.kiosk:
            self.arcade.quit()
        elif not isinstance(self.app.top, AskPin):
            # One request at a time, and never over a board that the player could go on studying.
            self.app.show(*(s for s in self.app.planned if not isinstance(s, AskPin | StillThere)))
            self.app.planned[-1].interrupted("choice")
            self.app.push(AskPin(self.arcade, _("Leave Recreo"), self.arcade.quit))

    def asked_for_fullscreen(self) -> None:
        if not self.arcade.kiosk:
            super().asked_for_fullscreen()


class StillThere(Dialog):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(_("Still there?"), (620, 330), "stay")
        self.arcade = arcade
        self.left_ms = STILL_THERE_MS

    def widgets(self) -> Iterator[Widget]:
        yield Button("stay", _("I'm here!"), self.button_row.centred(300), self.back, colour=SUN)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        seconds = math.ceil(self.left_ms / 1000)
        text = plural(
            "Back to the start in {n} second.", "Back to the start in {n} seconds.", seconds
        )
        canvas.text(text, self.body, 26, heavy=False)

    def react(self, event: Input) -> bool:
        if not isinstance(event, Pointer) or event.action == "release":
            self.back()
        return True

    def step(self) -> None:
        self.left_ms -= STEP_MS
        self.stale |= self.left_ms % 1000 == 0
        if self.left_ms <= 0:
            self.arcade.sign_out()


class Goodbye(Message):
    """Closes by itself, so that the next child finds the welcome screen."""

    def __init__(self) -> None:
        super().__init__(_("Your turn is up"), _("Thanks for playing! Who is next?"))

    def step(self) -> None:
        if self.age > 4000:
            self.back()
