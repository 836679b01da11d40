"""Which browser gets a seat, which waits for the teacher, and which is turned away."""

import hmac
import time
from collections import Counter
from collections.abc import Iterable
from itertools import count

from game.link.wire.messages import MOST_TABLETS
from game.tablets.control import SeatsConfig
from game.tablets.seats.schedule import FrameSchedule
from game.tablets.seats.seat import OpenArcade, TabletSeat
from game.tablets.seats.station import SharedStation
from game.tablets.web.browser import Browser
from game.tablets.web.inputs import BrowserWindow, Received, Visible

MOST_WAITING = 60
# Seconds for which a seat is kept for a browser that has gone, with a pupil and without.
KEPT_FOR_A_PUPIL, KEPT_EMPTY = 900, 30


class TabletSeating:
    """A browser is known by its key. Until it has a seat it is sent notices, and nothing else."""

    def __init__(
        self, config: SeatsConfig, station: SharedStation, open_arcade: OpenArcade
    ) -> None:
        self.waiting: dict[str, Browser] = {}
        self.let_in, self.put_out = set(config.let_in), set(config.put_out)
        self._seats: dict[str, TabletSeat] = {}
        self._secret, self._station, self._open_arcade = config.secret, station, open_arcade
        self._schedule, self._is_closed = FrameSchedule(), False

    def arrive(self, browser: Browser, secret: str) -> None:
        key = browser.key
        if self._is_closed:
            browser.turn_away("closed")
        elif secret and not hmac.compare_digest(secret, self._secret):
            browser.turn_away("wrong")
        elif secret and key in self.put_out:
            browser.turn_away("out")
        elif secret or key in self.let_in:
            self._seat(browser)
        else:
            self._keep_waiting(browser)

    def hear(self, browser: Browser, sent_at: float, message: Received) -> None:
        if isinstance(message, BrowserWindow):
            browser.window = message
        elif isinstance(message, Visible):
            browser.visible = message.visible
        if seat := self._seat_of(browser):
            seat.hear(browser, sent_at, message)

    def leave(self, browser: Browser) -> None:
        if seat := self._seat_of(browser):
            seat.detach()
        if self.waiting.get(browser.key) is browser:
            del self.waiting[browser.key]

    def admit(self, keys: Iterable[str]) -> None:
        for key in keys:
            if browser := self.waiting.pop(key, None):
                self.let_in.add(key)
                self.put_out.discard(key)
                self._seat(browser)

    def dismiss(self, number: int) -> None:
        for key in [key for key, seat in self._seats.items() if seat.number == number]:
            self.let_in.discard(key)
            self.put_out.add(key)
            self._vacate(key, "out")

    def watch(self) -> None:
        """Call it about once a second."""
        now = time.monotonic()
        for key, seat in list(self._seats.items()):
            kept = KEPT_FOR_A_PUPIL if seat.arcade.turn else KEPT_EMPTY
            if not seat.arcade.app.running or (now - seat.heard_at > kept and not seat.browser):
                self._vacate(key, "lost")
        for browser in self.waiting.values():
            browser.tell("waiting")  # or the page would take the silence for a lost connection

    def close(self) -> None:
        self._is_closed = True
        for key in list(self._seats):
            self._vacate(key, "closed")
        for browser in self.waiting.values():
            browser.turn_away("closed")

    def _seat_of(self, browser: Browser) -> TabletSeat | None:
        seat = self._seats.get(browser.key)
        return seat if seat and seat.browser is browser else None

    def _seat(self, browser: Browser) -> None:
        seat = self._seats.get(browser.key)
        if seat is None:
            if len(self._seats) >= MOST_TABLETS and not self._free_a_seat(browser.host):
                browser.turn_away("full")
                return
            number = next(n for n in count(1) if n not in self._station.seats)
            link = self._station.add(number)
            seat = TabletSeat(link, self._schedule, self._open_arcade, browser.language)
            self._seats[browser.key] = seat
        elif seat.browser:
            seat.browser.turn_away("elsewhere")
        seat.attach(browser)

    def _free_a_seat(self, host: str) -> bool:
        """Take one whose browser has gone, or one from an address that holds many."""
        gone = [key for key, seat in self._seats.items() if not seat.link.tablet.online]
        empty = [key for key, seat in self._seats.items() if not (seat.browser or seat.arcade.turn)]
        browsers = [seat.browser for seat in self._seats.values() if seat.browser]
        spare = [*empty, *gone, *_keys_of_busiest_host(browsers, host)]
        if spare:
            self._vacate(spare[0], "full")
        return bool(spare)

    def _keep_waiting(self, browser: Browser) -> None:
        if earlier := self.waiting.pop(browser.key, None):
            earlier.turn_away("elsewhere")
        if len(self.waiting) >= MOST_WAITING:
            spare = _keys_of_busiest_host(list(self.waiting.values()), browser.host)
            (self.waiting.pop(spare[0]) if spare else browser).turn_away("full")
        if len(self.waiting) < MOST_WAITING:
            self.waiting[browser.key] = browser
            browser.tell("waiting")

    def _vacate(self, key: str, notice: str) -> None:
        seat = self._seats.pop(key)
        if seat.browser:
            seat.browser.turn_away(notice)
        seat.close()


def _keys_of_busiest_host(browsers: list[Browser], newcomer: str) -> list[str]:
    """The keys, newest first, from an address that has at least two more than the newcomer's."""
    held = Counter(browser.host for browser in browsers)
    greedy = [host for host, n in held.most_common(1) if n > held[newcomer] + 1]
    return [browser.key for browser in reversed(browsers) if browser.host in greedy]
