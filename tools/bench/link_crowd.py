"""Some of the link benchmark's stations, in a process of their own.

Each is a real `StationRunner`, with its own thread, keys and connection. The first few have a
process and a data folder each. The rest keep their rounds in memory: 400 disks' worth of commits on
the main PC's own processor would measure this machine, where a school has a processor for each.
"""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from game.link.settings import LinkSettings
from game.link.station.station_runner import StationRunner
from game.link.sync_store import Outgoing, SyncStore
from game.link.view import Lane
from game.link.wire.keys import new_keys
from game.link.wire.messages import AheadPage, Download
from game.link.wire.network import LOOPBACK
from game.school.model import Play
from game.school.round_rows import to_row
from game.school.school import School
from game.school.storage.row_format import new_id, to_line
from tools.bench.storage import duel
from tools.qa.netroom import until

ON_DISK = 4


class NoDisk:
    """Stands in for `SyncStore`, on a station that has had everything up to `cursor`."""

    def __init__(self, name: str, event: str, cursor: str) -> None:
        self.name = self.pc = name
        self.keys, self.changes, self.event_name = new_keys(), 0, ""
        self.membership, self.secret = self, None
        self._event, self._cursor, self._rows = event, cursor, []

    def may_enter(self, school: list[str], *_details: object) -> bool:
        self._school = school
        return True

    def save(self, player: str, play: Play) -> None:
        row = to_row(new_id(), self._event, self.pc, len(self._rows) + 1, player, play)
        self._rows.append(to_line(row))
        self.changes += 1
        self._changed()

    def watch(self, changed: Callable[[], None]) -> None:
        self._changed = changed

    def upload(self, after: str, *, teacher: bool) -> Outgoing:
        changes, rows = self.changes, list(self._rows)
        return Outgoing(rows[int(after or 0) :], str(len(rows)), False, changes, 0, self._school)

    def cursor_of(self, key: str) -> str:
        return self._cursor

    def take_download(self, key: str, page: Download) -> int:
        self._cursor = page.cursor
        return 0

    def take_ahead(self, page: AheadPage) -> int:
        return 0

    def _nothing(self, *_details: object) -> bool:
        return False

    save_settings = unwatch = adopt_pin = handed_over = has_unsent = enter = _nothing


class Timed(StationRunner):
    """Notes the moment at which its view first shows each answer of a neighbour."""

    def __init__(self, *arguments: Any) -> None:
        self.seen: list[tuple[str, int, float]] = []
        self.told = 0.0  # of the race
        self._shown: dict[str, int] = {}
        super().__init__(*arguments)

    def _publish(self) -> None:
        before = self.view.race
        super()._publish()
        if (race := self.view.race) and race is not before:
            now, shown = time.monotonic(), self._shown
            if not before or before.id != race.id:
                self.told, shown = now, {}
            self._shown = {lane.player: lane.done for near in race.near.values() for lane in near}
            for player in self._shown.keys() & shown.keys():
                steps = range(shown[player] + 1, self._shown[player] + 1)
                self.seen += [(player, done, now) for done in steps]


def run(
    pipe: Connection, folder: Path, tie: LinkSettings, event: str, cursor: str, seats: dict
) -> None:
    """`seats` has a pupil for each station's number."""
    rng, stations, savers = random.Random(min(seats)), {}, {}
    for number, pupil in seats.items():
        if number < ON_DISK:
            school = School(folder / f"station-{number}")
            records: Any = SyncStore(school, is_main=False)
            savers[pupil] = school.rounds.save
        else:
            records = NoDisk(f"pc{number}", event, cursor)
            savers[pupil] = records.save
        stations[pupil] = Timed(records, tie, LOOPBACK)
        stations[pupil].report([pupil], playing=True)
    until(lambda: all(each.view.whole for each in stations.values()), "the stations", 600)
    pipe.send("ready")

    def sleep_until(instant: float) -> None:
        time.sleep(max(0.0, instant - time.monotonic()))

    def finish(pupil: str, play: Play, end: float) -> None:
        sleep_until(end)
        savers[pupil](pupil, play)

    while order := pipe.recv():
        race, start, end = order
        for station in stations.values():
            station.seen = []
            until(lambda s=station, race=race: s.view.race and s.view.race.id == race, "the race")
        for pupil in stations:
            play = replace(duel(rng), category=race)
            threading.Thread(target=finish, args=(pupil, play, end), daemon=True).start()
        answers, answered = [], {}
        for pupil in stations:
            at, done = start, 0
            while (at := at + rng.uniform(0.5, 3.5)) < end:
                answers.append((at, pupil, done := done + 1))
        for at, pupil, done in sorted(answers):
            sleep_until(at)
            answered[pupil, done] = at
            stations[pupil].report_lane(race, Lane(pupil, done, 30, done + 1))
        pipe.recv()
        starts = [max(each.told, each.view.race.start) for each in stations.values()]
        pipe.send((starts, answered, [row for each in stations.values() for row in each.seen]))
