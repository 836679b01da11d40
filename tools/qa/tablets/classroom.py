"""A teacher's PC with Tablets open on loopback, in this process, and its real seats' process."""

from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

from game.link import linking
from game.link.wire.network import LOOPBACK
from game.school.model import Division, Entry, Event
from game.school.school import School
from game.school.sharing import feed
from game.tablets.process import Tablets
from tools.qa.tablets.client import TabletClient
from tools.qa.tablets.pupil import SEED, TabletPupil
from tools.qa.tours.staging import GIVEN, SURNAMES
from tools.qa.xserver import wait_for


def enrol(school: School, pupils: int) -> list[str]:
    """Classes of 20, and an event with every game. Returns the pupils' ids."""
    given, surnames = GIVEN.split(), SURNAMES.split()
    entries = [
        Entry(given[n % len(given)], surnames[n // len(given)], f"4{'ABCDEF'[n // 20]}")
        for n in range(pupils)
    ]
    school.players.add(entries)
    classes = tuple(school.players.named_classes())
    ages = Division("d", "10-11", classes, {"duel": {"level": "3"}})
    school.events.start(Event(flag="es", divisions=(ages,)))
    return [pupil.id for name in classes for pupil in school.players.in_class(name)]


def copy_of(school: School, folder: Path) -> School:
    copy, page = School(folder), feed.FeedPage([], "", more=True, school=school.ownership.ids)
    copy.ownership.adopt(page.school)
    while page.more:
        page = feed.read(school, page.cursor)
        rows, event = feed.check(page.rows, from_station=False), school.events.current().id
        feed.take(copy, rows, of_school=page.school, from_station=False, event=event)
    return copy


class TabletClassroom:
    def __init__(self, folder: Path, pupils: int = 4) -> None:
        self.folder, self._open, self._numbers = folder, ExitStack(), count()
        self.school = self._open.enter_context(School(folder / "pc"))
        self.pupils = enrol(self.school, pupils)
        self.refresh_twins()
        self.link = self._open.enter_context(closing(linking.for_tablets(self.school)))
        self.open_tablets()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._open.close()

    def refresh_twins(self) -> None:
        """Give the twins of later pupils the school as it is now."""
        folder = self.folder / f"twins-{next(self._numbers)}"
        self._copy = self._open.enter_context(copy_of(self.school, folder))

    def open_tablets(self) -> None:
        self.tablets = Tablets(self.school, self.link, LOOPBACK, seed=SEED)
        wait_for(lambda: self.tablets.view.port, "Tablets to open")
        self.url = self.tablets.url("127.0.0.1")

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.tablets._process.pid)

    def connect(self, url: str = "", *details: Any, **named: Any) -> TabletClient:
        return self._open.enter_context(closing(TabletClient(url or self.url, *details, **named)))

    def pupil_at(self, device: Any, language: str = "en") -> TabletPupil:
        return TabletPupil(device, self._copy, language)

    def seat(self, number: int, device: Any = None, language: str = "en") -> TabletPupil:
        """Sign in the pupil with this number, and wait until the PC knows."""
        pupil = self.pupil_at(device or self.connect(), language)
        pupil.sign_in(self.pupils[number])
        wait_for(lambda: self.pupils[number] in self.signed_in(), "the pupil to sign in")
        return pupil

    def signed_in(self) -> list[str]:
        return [player for seat in self.link.view.seats for player in seat.players]

    def start_race(self, countdown: float = 0.5) -> None:
        """Returns when every seat is playing."""
        racers = self.signed_in()
        self.link.start_race("duel", racers, countdown=countdown)
        wait_for(lambda: sum(s.playing for s in self.link.view.seats) == len(racers), "the start")

    def lanes(self) -> dict[str, Any]:
        return {lane.player: lane for lane in self.link.view.race.lanes}
