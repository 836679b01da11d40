"""Linked PCs in one process, on loopback, for tests and benchmarks."""

import socket
import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from game.link import linking
from game.link.folder.share_files import RoomFiles, folder_in, listing
from game.link.membership import ROOM
from game.link.roles import Link, MainLink, StationLink
from game.link.view import Transport
from game.link.wire.sealing import RoomSecret
from game.school.model import Division, Entry, Event, Play
from game.school.school import School

T = TypeVar("T")
OPTIONS = {"level": "3"}


def until(evidence: Callable[[], T], what: str = "", seconds: float = 30) -> T:
    """Generous, since it only ever runs out when something is wrong."""
    end = time.monotonic() + seconds
    while not (found := evidence()):
        if time.monotonic() > end:
            raise TimeoutError(f"Waited {seconds} s for {what or evidence}")
        time.sleep(0.005)
    return found


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def duel(right: int, ms: int = 50_000, **changes: Any) -> Play:
    detail = {"v": 1, "answers": [], "missed": []}
    score = (-right, ms, 0)
    return Play(
        "duel", "contest", "level=3", OPTIONS, "finished", score, ms, True, detail, **changes
    )


def set_up(school: School, pupils: int, tries: int = 1) -> list[str]:
    """An event for so many pupils. Returns their ids, in order."""
    entries = [
        Entry(f"Alumna{n:03}", "Quiñónez", f"5º {'ABCDEFGHIJ'[n % 10]}") for n in range(pupils)
    ]
    ids = {player.name: player.id for player in school.players.add(entries)}
    division = Division("all", "10-11", tuple(school.players.classes()), {"duel": OPTIONS})
    school.events.start(Event(name="Olimpiada", tries=tries, divisions=(division,)))
    return [ids[entry.name] for entry in entries]


def room_files(school: School, where: Path) -> RoomFiles:
    """What a PC of the room can read in `where`/recreo-share."""
    folder = folder_in(where)
    return RoomFiles(folder, RoomSecret(*school.settings.get(ROOM)), listing(folder))


def room_code(school: School) -> str:
    return RoomSecret(*school.settings.get(ROOM)).code


def unsealed(school: School, where: Path) -> bytes:
    """All that the room's files say, under whatever names they are there."""
    secret = RoomSecret(*school.settings.get(ROOM))
    sealed = (path for path in folder_in(where).iterdir() if ".room" not in path.name)
    return b"".join(zlib.decompress(secret.unseal(path.read_bytes())) for path in sealed)


class SchoolPcs:
    """Data folders by name. Opening one again is a restart, and everything is closed at the end."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: dict[str, tuple[School, ExitStack]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for name in reversed(list(self._open)):
            self.switch_off(name)

    def school(self, name: str) -> School:
        self.switch_off(name)
        stack = ExitStack()
        self._open[name] = (stack.enter_context(School(self._folder / name)), stack)
        return self._open[name][0]

    def switch_off(self, name: str) -> None:
        if name in self._open:
            self._open.pop(name)[1].close()

    def link(
        self, start: Callable[..., Link | None], school: School, *more: Any, **options: Any
    ) -> Any:
        """Call one of `linking`'s functions, and close its link before the school."""
        if link := start(school, *more, **options):
            self._open[school.folder.name][1].callback(link.close)
        return link

    def station(self, name: str, main: MainLink) -> tuple[School, StationLink]:
        """A new one, which the teacher has let in and named, and which has had everything."""
        school = self.school(name)
        before = set(main.view.waiting)
        link = self.link(linking.join, school, main.view.addresses[0])
        (asking,) = until(lambda: set(main.view.waiting) - before, f"{name} to ask")
        main.let_in(asking.id)
        main.rename(asking.id, name)
        until(lambda: link.view.way is Transport.NETWORK and link.view.whole, f"{name} to be ready")
        until(lambda: link.view.name == name and asking not in main.view.waiting, "its name")
        return school, link
