"""Keeps the arcade going with nobody watching: idle players, turns, saving, errors, the lock."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module

from game.engine import memory
from game.engine.app import Supervisor
from game.engine.input import Input, Pointer
from game.engine.painting import Painting
from game.engine.scene import STEP_MS
from game.i18n import _, plural
from game.minigames.contract import Round
from game.school.settings import KIOSK_SETTING
from game.shell.arcade import Arcade
from game.shell.entry.welcome import Welcome
from game.shell.pin import AskPin
from game.shell.room.alone import LinkableRoom
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog, Message
from game.ui.layout import viewport
from game.ui.screen import Screen
from game.ui.theme import INK, SUN, WHITE
from game.ui.widgets import Button, Widget

log = logging.getLogger(__name__)

RETRY_MS = 3000
FIRST_UPKEEP_MS, UPKEEP_MS = 1000, 300_000
READING_MS, QUIET_MS, ATTRACT_MS = 250, 1000, 20_000
# Once a turn is up: to start a round that is on the screen, to finish it, to see its results.
START_MS, FINISH_MS, LAST_LOOK_MS = 60_000, 600_000, 20_000
STILL_THERE_MS = 10_000
HOPELESS = 20  # errors with no good frame between them


class ArcadeSupervisor(Supervisor):
    """The loop calls `watch` once a frame, after the top screen's steps."""

    def __init__(self, arcade: Arcade, *, forgiving: bool, ahead: Sequence[str] = ()) -> None:
        """Only a real run is forgiving: tests and the self-check must fail on any error.

        `ahead` names modules that the first screen does without and a player will soon need.
        """
        super().__init__(arcade.app)
        self.arcade = arcade
        self.forgiving = forgiving
        self._saving = True
        self._retry_in = 0.0
        self._upkeep_in = float(FIRST_UPKEEP_MS)
        self._failures = 0
        self._ahead = list(ahead)
        self._still_ms, self._untidy = 0.0, True

    def watch(self, elapsed_ms: float) -> None:
        self.arcade.room.watch(elapsed_ms)
        if playing := self.arcade.round:
            playing.host.watch(elapsed_ms)
        self._watch_storage(elapsed_ms, playing)
        self._watch_turn(elapsed_ms, playing)
        self._still_ms = 0 if self.app.top.stale else self._still_ms + elapsed_ms
        self._tidy_memory(playing)
        if self._ahead and not playing:
            self._import_ahead()
        if self.arcade.kiosk or self._desk_is_open:
            self._watch_idleness()

    def needs_every_frame(self) -> bool:
        """A linked PC's screens, such as the hall's, show the other PCs' news at once."""
        room = self.arcade.room
        if isinstance(room, LinkableRoom) and room.link:
            return not isinstance(self.app.top, Welcome)
        return self.arcade.round is not None

    def draw(self, painting: Painting) -> None:
        self._failures = 0
        if not self._saving:
            view = viewport(painting.size)
            canvas, strip = Canvas(painting, view.scale), view.whole.bottom(28)
            canvas.patch(strip.trim(bottom=-2), INK)
            canvas.icon("warning", strip.left(60).centre, 22, SUN)
            text = _("Results are not being saved. Tell a teacher, and leave Recreo open.")
            canvas.text(text, strip.inset(60, 0), 18, WHITE)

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

    def scene_failed(self, error: Exception) -> None:
        self._failures += 1
        if not self.forgiving or self._failures > HOPELESS:
            raise error
        log.error("A screen failed", exc_info=error)
        self.app.show(Welcome(self.arcade))  # the broken round is not saved, so it costs no try
        self.arcade.sign_out()
        text = _("Something went wrong, and it was not your fault. Finished rounds are safe.")
        self.app.push(Message(_("Oops!"), text))

    def _tidy_memory(self, playing: Round | None) -> None:
        """Once in each quiet spell, where no round can feel it and nothing is moving."""
        if not isinstance(self.app.top, Welcome):
            memory.limit_large_blocks()
        if self.app.idle_ms < QUIET_MS:
            self._untidy = True
        elif self._untidy and not playing and self._still_ms >= READING_MS:
            self._untidy = False
            memory.release()

    def _import_ahead(self) -> None:
        """One at a time, while someone who has come past the first screen is reading the next."""
        app = self.app
        reading = self._still_ms >= READING_MS and not isinstance(app.top, Welcome)
        if reading and not app.worker.busy:
            app.worker.submit(partial(_try_to_import, self._ahead.pop(0)))

    def _watch_storage(self, elapsed_ms: float, playing: Round | None) -> None:
        school, worker = self.arcade.school, self.app.worker
        if school.saving != self._saving:
            self._saving = school.saving
            self._lock_if_told()
            self.app.top.stale = True
        self._retry_in -= elapsed_ms
        self._upkeep_in -= elapsed_ms
        if not school.saving and self._retry_in <= 0 and not worker.busy:
            self._retry_in = RETRY_MS
            worker.submit(school.retry)
        if playing:
            return
        if self._upkeep_in <= 0 and not worker.busy:
            self._upkeep_in = UPKEEP_MS
            worker.submit(school.upkeep)
        if school.notices and isinstance(self.app.top, Welcome):
            self.app.push(Message(_("For the teacher"), school.notices.pop(0)))

    @property
    def _desk_is_open(self) -> bool:
        return any(isinstance(scene, Screen) and scene.behind_pin for scene in self.app.stack)

    def _lock_if_told(self) -> None:
        """A folder that was missing at start-up may turn out to belong to a locked PC."""
        school = self.arcade.school
        if not self.arcade.kiosk and school.settings.get(KIOSK_SETTING) and school.pin.is_set:
            self.arcade.set_kiosk(True)
            if self._desk_is_open:  # with a PIN that was not the teacher's
                self.arcade.sign_out()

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
        from game.shell.results.screen import Results  # not needed for the first screen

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
            if app.idle_ms >= ATTRACT_MS:
                from game.shell.hall.projector import Projector

                app.idle_ms = 0
                app.push(Projector(self.arcade, once=True))
        elif isinstance(top, Screen) and app.idle_ms >= top.idle_timeout_s * 1000:
            app.idle_ms = 0
            top.interrupted("choice")
            app.push(StillThere(self.arcade))


def _try_to_import(module: str) -> None:
    with suppress(ImportError, OSError):  # whatever needs it will try again, and say so
        import_module(module)


class StillThere(Dialog):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(_("Still there?"), (620, 330), "stay")
        self.arcade = arcade
        self.left_ms = STILL_THERE_MS

    def widgets(self) -> Iterator[Widget]:
        yield Button("stay", _("I'm here!"), self.button_row.centred(300), self.back, colour=SUN)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        seconds = -(-self.left_ms // 1000)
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
    """Goes away by itself, so that the next child finds the welcome screen."""

    def __init__(self) -> None:
        super().__init__(_("Your turn is up"), _("Thanks for playing! Who is next?"))

    def step(self) -> None:
        if self.age > 4000:
            self.back()
