"""One browser's seat: an ordinary arcade, whose frames and input cross the network."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import pygame

from game.engine.window import Display
from game.shell.arcade import Arcade
from game.shell.room.alone import loopback
from game.shell.room.linked import LinkedRoom
from game.tablets.seats.fair_clock import FairClock
from game.tablets.seats.frames import FrameEncoder, RemoteDisplay, RemoteSound
from game.tablets.seats.schedule import FrameSchedule
from game.tablets.seats.station import SeatLink
from game.tablets.web.browser import Browser
from game.tablets.web.inputs import BrowserWindow, FrameShown, Received, Touch, Visible
from game.tablets.web.server import SILENCE, TokenBucket

log = logging.getLogger(__name__)

OpenArcade = Callable[[Display, str], Arcade]  # given the language
FRAME_SECONDS = 0.049  # just over 20 a second
LATE, STALLED = 0.05, 0.25  # seconds past the time for a frame
# A browser is asked to confirm a frame this often, and is sent no more while it owes this many.
CONFIRM_EVERY, MOST_UNCONFIRMED = 0.5, 4
IDLE_FRAME_EVERY = 1.0  # so that the page can tell a still screen from a lost connection
CPU_SHARE, CPU_BURST = 0.2, 0.5  # of a core for one seat, and seconds at once
_CAN_WAIT = (pygame.MOUSEMOTION, pygame.FINGERMOTION, pygame.KEYUP)  # for the next frame
_LOST_FOCUS = pygame.Event(pygame.WINDOWFOCUSLOST)


class TabletSeat:
    """A browser's arcade. It outlives the connection, so a reload returns to the same screen.

    It runs a frame every FRAME_SECONDS, or as often as the schedule has room, and one at once for
    each press. Seats take turns on asyncio's loop, each with its own timer.
    """

    def __init__(
        self, link: SeatLink, schedule: FrameSchedule, open_arcade: OpenArcade, language: str
    ) -> None:
        self.link, self._schedule = link, schedule
        self.display, self._sound = RemoteDisplay(), RemoteSound()
        self.arcade = arcade = open_arcade(self.display, language)
        self._sound.muted, arcade.app.sound = arcade.app.sound.muted, self._sound
        arcade.room = LinkedRoom(arcade, arcade.welcome, loopback, link)
        self.browser: Browser | None = None
        self.heard_at = now = time.monotonic()
        self._clock, self._cpu = FairClock(now), TokenBucket(CPU_SHARE, CPU_BURST)
        self._inbox: list[tuple[float, pygame.Event]] = []  # with when each should have come
        self._question: object = None
        self._stream = _Stream()
        self._frames = 0
        self._loop, self._due, self._rests = asyncio.get_running_loop(), now, False
        self._timer: asyncio.Handle = self._loop.call_soon(self._tick)

    @property
    def number(self) -> int:
        return self.link.tablet.number

    def attach(self, browser: Browser) -> None:
        self.browser, self._stream = browser, _Stream()
        self.link.is_attended, self.heard_at = True, time.monotonic()
        if browser.window:
            self._resize(browser.window)

    def detach(self) -> None:
        self.browser, self.link.is_attended = None, False
        self._queue(time.monotonic(), _LOST_FOCUS)

    def hear(self, browser: Browser, sent_at: float, message: Received) -> None:
        self.heard_at, at = time.monotonic(), browser.due_at(sent_at)
        match message:
            case FrameShown(number):
                self._clock.frame_shown(number, self.heard_at)
                self._stream.confirmed(number)
            case Touch(kind, finger, x, y):
                width, height = self.display.size
                event = pygame.Event(kind, touch_id=1, finger_id=finger, x=x / width, y=y / height)
                self._queue(at, event)
            case BrowserWindow():
                self._resize(message)
            case Visible(visible):
                self._queue(at, pygame.Event(pygame.WINDOWEXPOSED) if visible else _LOST_FOCUS)
            case pygame.Event():
                self._queue(at, message)

    def close(self) -> None:
        """Save any round as it stands, and stop."""
        self._timer.cancel()
        self.link.sign_out()
        try:
            self.arcade.app.frame([], 0, draw=False)
        except Exception:
            log.exception("A tablet's seat failed")
        self.arcade.app.stop()
        self.link.close()

    def _resize(self, window: BrowserWindow) -> None:
        self.display.fit(window)
        self._queue(time.monotonic(), pygame.Event(pygame.WINDOWSIZECHANGED))

    def _queue(self, at: float, event: pygame.Event) -> None:
        self._inbox.append((at, event))
        if not (event.type in _CAN_WAIT or self._rests) and self.arcade.app.running:
            self._timer.cancel()
            self._timer = self._loop.call_soon(self._tick)

    def _tick(self, waits: int = 3) -> None:
        now = time.monotonic()
        if now - self._due > LATE and waits:
            # The process was held up. What the pupil did meanwhile takes a few turns to be read.
            self._timer = self._loop.call_soon(self._tick, waits - 1)
            return
        started = time.thread_time()
        try:
            self._run(now)
        except Exception:
            log.exception("A tablet's seat failed")
            self.arcade.app.stop()
            return
        # A seat that asks for too much, as by resizing without end, slows only itself.
        rest = self._cpu.spend(time.thread_time() - started)
        self._schedule.note_frame(time.monotonic() - now)
        if now >= self._due - FRAME_SECONDS / 2:
            wanted = min(self._due, now) + FRAME_SECONDS
            self._due = self._schedule.book(max(wanted, now))
        self._due, self._rests = max(self._due, now + rest), rest > 0
        self._timer = self._loop.call_at(self._due, self._tick)

    def _run(self, now: float) -> None:
        inbox, self._inbox, behind = self._inbox, [], now - self._due
        # Trust the browser's timestamps only for one frame, and for as long as we were late.
        earliest = min(self._due, now) - FRAME_SECONDS
        for at, event in inbox:
            self._advance(min(now, max(at, earliest)))
            self.arcade.app.frame([event], 0, draw=False)
            self._note_question()
        if behind > STALLED and any(event.type not in _CAN_WAIT for _at, event in inbox):
            self._clock.hold(now)  # the pupil has been waiting to see what their press did
        self._advance(now)
        self._note_presence(now)
        self._draw(now)

    def _advance(self, moment: float) -> None:
        for ms, counts in self._clock.run_to(moment):
            self.arcade.app.frame([], ms, draw=False, clock_runs=counts)
            self._note_question()

    def _note_question(self) -> None:
        played = self.arcade.round
        question = played and (id(played), played.question_key)
        if question != self._question:
            self._question = question
            self._clock.new_question()

    def _note_presence(self, now: float) -> None:
        link, online = self.link, now - self.heard_at < SILENCE
        link.is_attended = online and self.browser is not None
        if online != link.tablet.online:
            link.tablet = link.tablet._replace(online=online)
            for turn in (self.arcade.turn, self.arcade.partner):
                if turn and online:  # they may have gone to a PC meanwhile
                    self.arcade.room.admit(
                        turn.player, lambda why: link.sign_out() if why else None
                    )

    def _draw(self, now: float) -> None:
        browser, stream, app = self.browser, self._stream, self.arcade.app
        sounds, self._sound.played = self._sound.played, []
        is_question = self._clock.awaits_frame
        if not (browser and browser.window and stream.has_room):
            if is_question:
                self._clock.frame_sent(self._frames, now, 0)
            return
        message: dict[str, Any] = {}
        files: list[bytes] = []
        if app.top.stale and browser.visible:
            self._frames += 1
            app.guarded(app.draw)
            message, files = stream.encoder.encode(self.display.painting)
        if sounds:
            message["sounds"] = sounds
        if (screen := (self.display.painting.size, app.locale.code)) != stream.screen:
            message["size"], message["language"] = stream.screen = screen
        since = now - stream.asked_at
        if is_question or since >= (CONFIRM_EVERY if message else IDLE_FRAME_EVERY):
            message["confirm"] = self._frames
            stream.ask(self._frames, now)
        if message:
            browser.send(message, files)
        if is_question:
            self._clock.frame_sent(self._frames, time.monotonic(), browser.round_trip)


class _Stream:
    """What one connection has been sent. A slow browser skips frames, so nothing piles up."""

    def __init__(self) -> None:
        self.encoder = FrameEncoder()
        self.screen: tuple[tuple[int, int], str] | None = None  # its size and language
        self.asked_at = 0.0
        self._unconfirmed: deque[int] = deque()

    @property
    def has_room(self) -> bool:
        return len(self._unconfirmed) < MOST_UNCONFIRMED

    def ask(self, frame: int, now: float) -> None:
        self._unconfirmed.append(frame)
        self.asked_at = now

    def confirmed(self, frame: int) -> None:
        if self._unconfirmed and self._unconfirmed[0] == frame:
            self._unconfirmed.popleft()
