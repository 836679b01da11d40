"""The main loop: input, then fixed steps, then a picture if anything changed."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import pygame

from game import i18n
from game.engine import log_off
from game.engine.input import Drop, Input, Key, Pointer
from game.engine.keys import Keys
from game.engine.painting import Painting
from game.engine.pointers import Pointers
from game.engine.scene import STEP_MS, Cause, Stage
from game.engine.window import Display
from game.engine.worker import Worker

FRAME_SECONDS = 1 / 60
LONGEST_FRAME_MS = 250
DOZE_AFTER_SECONDS, DOZE_FRAMES = 1.5, 9
_REDRAW = {
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
}


class Supervisor:
    """Hooks for decisions that belong to no single scene. All are called on the loop."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def watch(self, elapsed_ms: float) -> None:
        """Called once a frame, after the steps. After a stall, no time has passed."""

    def draw(self, painting: Painting) -> None:
        """Paint over the scene."""

    def needs_every_frame(self) -> bool:
        """Whether something is being timed, so that the loop must not doze on a still screen."""
        return False

    def asked_to_close(self) -> None:
        """Called for the window's close button and Alt+F4."""
        self.app.stop()

    def asked_for_fullscreen(self) -> None:
        """Called for F11."""
        self.app.display.toggle_fullscreen()

    def scene_failed(self, error: Exception) -> None:
        """Called for an error anywhere in a frame. If this returns, the loop goes on."""
        raise error


class App(Stage):
    """The loop of one seat. Sixty times a second, `frame` does these in order:

    1. gives the top scene each input;
    2. hands back the results of the worker's finished jobs;
    3. steps the top scene once for every STEP_MS that has passed;
    4. lets the supervisor watch;
    5. draws, if the top scene is stale.

    `frame` is told the events and the time, so a test can play an hour in a moment, and one
    thread can run many seats in turn. Inside a frame, texts are in the seat's own language.

    On a screen that has long been still, `run` dozes: it looks for input as often as ever, but
    makes up the frames between only a few times a second.
    """

    def __init__(self, display: Display, worker: Worker) -> None:
        super().__init__(display, worker)
        self.supervisor = Supervisor(self)
        self.locale = i18n.Locale(i18n.language())
        self.still_ms = 0.0  # since the picture last changed
        self._keys, self._pointers = Keys(), Pointers()
        self._unstepped_ms = 0.0
        self._scene_is_new = self._had_input = self._sound_is_open = False
        self._last_painting: Painting | None = None

    def frame(
        self,
        events: Iterable[pygame.Event],
        elapsed_ms: float,
        *,
        draw: bool = True,
        clock_runs: bool = True,
    ) -> None:
        """Without `clock_runs`, the time moves pictures but takes no steps."""

        def run() -> None:
            self._advance(events, elapsed_ms, clock_runs)
            if draw and self.top.stale:
                self.draw()

        self.guarded(run)

    def guarded(self, work: Callable[[], object]) -> None:
        """Do part of a frame in this seat's language, and hand any error to the supervisor."""
        with i18n.using(self.locale):
            try:
                work()
            except Exception as error:
                self.supervisor.scene_failed(error)
            except SystemExit as leaving:
                # Only `stop` may end the arcade. A built program raises this if it loses a module.
                failure = RuntimeError(str(leaving))
                failure.__cause__ = leaving
                self.supervisor.scene_failed(failure)

    def draw(self) -> None:
        self.top.stale = False
        # Forgotten first, so that a frame that fails halfway is painted over in full.
        last, self._last_painting = self._last_painting, None
        painting = Painting(self.display.size)
        with i18n.using(self.locale):
            self.top.draw(painting)
            self.supervisor.draw(painting)
        self.display.present(painting, last)
        self._last_painting = painting

    def start_afresh(self) -> None:
        """Treat the next press as deliberate, however soon it comes. For the `Driver`."""
        self._keys.start_afresh()
        self._pointers.start_afresh()

    def run(self) -> None:
        """Run frames until `stop`. No other code touches the real clock or SDL's event queue."""
        self.frame(pygame.event.get(), 0)  # a new window has news of its size before it is drawn
        log_off.listen(self.stop)
        last = active_at = time.perf_counter()
        while self.running:
            now, events, painting = time.perf_counter(), pygame.event.get(), self._last_painting
            self.frame(events, (now - last) * 1000)
            last = now
            if self._had_input and not self._sound_is_open:
                self._sound_is_open = True
                self.worker.submit(self.sound.open)
            if events or self._last_painting is not painting or self.worker.busy:
                active_at = now
            if now - active_at < DOZE_AFTER_SECONDS or self.supervisor.needs_every_frame():
                time.sleep(max(0.0, now + FRAME_SECONDS - time.perf_counter()))
            elif _doze():
                # The time slept passed before this input, not after it.
                now = time.perf_counter()
                self.frame([], (now - last) * 1000)
                last = now

    def _advance(self, events: Iterable[pygame.Event], elapsed_ms: float, clock_runs: bool) -> None:
        stalled = elapsed_ms > LONGEST_FRAME_MS
        # A new scene's slow first frame is our own doing, not an interruption.
        interrupted = stalled and not self._scene_is_new
        self._scene_is_new = False
        if stalled:
            self.display.renew_lock()
        elapsed_ms = min(elapsed_ms, LONGEST_FRAME_MS)
        counted_ms = elapsed_ms if clock_runs and not stalled else 0  # a stall costs no time
        self.idle_ms += elapsed_ms
        self._change_scene()
        for event in events:
            self._translate(event)
        for due in (*self._keys.advance(elapsed_ms), *self._pointers.advance(elapsed_ms)):
            self._dispatch(due)
        if interrupted:
            self._interrupt("delay")
        while self.worker.deliver():
            self._change_scene()
        self.top.advance_age(elapsed_ms)
        self._unstepped_ms += counted_ms
        while self._unstepped_ms >= STEP_MS:
            self._unstepped_ms -= STEP_MS
            self.top.step()
            self._change_scene()
        self.still_ms = 0 if self.top.stale else self.still_ms + counted_ms
        self.supervisor.watch(counted_ms)
        self._change_scene()

    def _translate(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.supervisor.asked_to_close()
            self._change_scene()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._keys.release()
            self._interrupt("focus")
        elif event.type in _REDRAW:
            self.top.stale, self._last_painting = True, None
        elif event.type == pygame.DROPFILE:
            self._dispatch(Drop(Path(event.file)))
        size = self.display.size
        for given in (*self._keys.translate(event), *self._pointers.translate(event, size)):
            self._dispatch(given)

    def _dispatch(self, event: Input) -> None:
        self.idle_ms = 0
        if not isinstance(event, Pointer) or event.action != "move":
            self.pointing = isinstance(event, Pointer)
            self.top.stale = self._had_input = True
        if event == Key(pygame.K_F11):
            self.supervisor.asked_for_fullscreen()
        else:
            self.top.handle(event)
        self._change_scene()

    def _interrupt(self, cause: Cause) -> None:
        self._keys.stop_repeating()  # the held key's release may never reach us
        self.top.interrupted(cause)
        self._change_scene()

    def _change_scene(self) -> None:
        while self._next_stack is not None:
            if self.stack and self.top is not self._next_stack[-1]:
                self.top.covered()
            self.stack, self._next_stack = self._next_stack, None
            self._scene_is_new = self.top.stale = True
            self._keys.stop_repeating()
            self._pointers.scene_changed()
            self.top.shown()


def _doze() -> bool:
    """Sleep for a few frames, and return True as soon as there is any input."""
    for _frame in range(DOZE_FRAMES):
        time.sleep(FRAME_SECONDS)
        if pygame.event.peek():
            return True
    return False
