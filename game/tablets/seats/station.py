"""Lets many seats share one station's link, while each sees a link of its own."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Literal

from game.i18n import language
from game.link.station.station_runner import StationRunner
from game.link.view import Lane, Order, StationView, Tablet, Vote

CLAIM_HOLDS = 5.0  # seconds for which a pupil who is signing in can take no other seat


class SharedStation:
    def __init__(self, link: StationRunner) -> None:
        self.link = link
        self.seats: dict[int, SeatLink] = {}
        self._reported: list[Tablet] = []

    def add(self, number: int) -> "SeatLink":
        seat = self.seats[number] = SeatLink(self, number)
        return seat

    def watch(self) -> None:
        """Call it several times a second. It passes orders on, and says who is here."""
        while self.link.next_order():
            for seat in self.seats.values():
                seat.sign_out()  # a tablet cannot be closed, so that order means the same
        self.report()

    def report(self) -> None:
        tablets = sorted(seat.tablet for seat in self.seats.values())
        if tablets != self._reported:
            self._reported = tablets
            self.link.report_tablets(tablets)


class SeatLink:
    """A `StationLink` for one seat."""

    is_main: Literal[False] = False

    def __init__(self, station: SharedStation, number: int) -> None:
        self.tablet = Tablet(number)
        self.is_attended = True  # a browser is there
        self._station = station
        self._orders: deque[Order] = deque(maxlen=1)
        self._claimed = ("", 0.0)  # whom, and until when
        self._whole_view, self._view = StationView(), StationView()
        self._language = ""  # of the seat's name in that view

    @property
    def view(self) -> StationView:
        """Only what concerns this seat, so that a classmate's answer does not redraw every one."""
        whole = self._station.link.view
        if whole is not self._whole_view or self._language != language():
            self._whole_view, self._language, race = whole, language(), whole.race
            if race:
                near = {who: race.near[who] for who in self.tablet.players if who in race.near}
                race = race._replace(near=near)
            own = whole._replace(race=race, name=self.tablet.name, unsent=False, locked=None)
            self._view = self._view if own == self._view else own
        return self._view

    def report(self, players: Sequence[str], playing: bool = False) -> None:
        self.tablet = self.tablet._replace(players=tuple(players), playing=playing)
        self._claimed = ("", 0.0) if self._claimed[0] in players else self._claimed
        self._station.report()

    def claim(self, player: str) -> Future[str]:
        """Claim a pupil for this seat. A tablet that has them but is offline is signed out."""
        for other in self._station.seats.values():
            if other is not self and other.has(player):
                if other.is_attended:
                    taken: Future[str] = Future()
                    taken.set_result(other.tablet.name)
                    return taken
                other.sign_out()
        self._claimed = (player, time.monotonic() + CLAIM_HOLDS)
        return self._station.link.claim(player)

    def has(self, player: str) -> bool:
        claimed, until = self._claimed
        return player in self.tablet.players or (player == claimed and time.monotonic() < until)

    def report_lane(self, race: str, lane: Lane) -> None:
        self._station.link.report_lane(race, lane)

    def vote(self, vote: Vote) -> None:
        self._station.link.vote(vote)

    def sign_out(self) -> None:
        self._orders.append(Order.SIGN_OUT)

    def next_order(self) -> Order | None:
        return self._orders.popleft() if self._orders else None

    def use_folder(self, where: Path | None) -> None:
        """A tablet has no folder."""

    def close(self) -> None:
        del self._station.seats[self.tablet.number]
