import faulthandler
import hashlib
import sys

import psutil
import pytest

from game.school.model import Entry, Play
from game.school.school import School
from game.school.sharing import feed
from game.school.sharing.exchange import export, merge


@pytest.fixture
def pc(tmp_path):
    """Open the data folder of that name. Opening it again is a restart."""
    running = {}

    def start(name="a", **options):
        if name in running:
            running[name].close()
        running[name] = School(tmp_path / name, **options)
        return running[name]

    yield start
    for school in running.values():
        school.close()


@pytest.fixture
def school(pc):
    return pc()


@pytest.fixture
def send(tmp_path):
    def carry(source, target, **options):
        export(source, tmp_path / "stick")
        return merge(target, tmp_path / "stick", **options)

    return carry


@pytest.fixture
def take():
    """Take checked rows as a link does. A PC with no school takes that of the `source`."""

    def rows_from(source, target, rows, from_station=False, **options):
        if not source.ownership.ids:
            source.ownership.found()
        if not target.ownership.ids:
            target.ownership.adopt(source.ownership.ids)
        ids = target.ownership.ids
        return feed.take(target, rows, of_school=ids, from_station=from_station, **options)

    return rows_from


@pytest.fixture
def play():
    def make(*score, word=None, **changes):
        words = [{"answer": word, "found": True, "guesses": ["playa", word]}]
        fields = {
            "game": "words" if word else "duel",
            "mode": "contest",
            "category": "3",
            "options": {"level": "3"},
            "outcome": "finished",
            "score": score,
            "duration_ms": 60_000,
            "ranked": True,
            "detail": {"words": words} if word else {"missed": ["7 × 8"]},
        }
        return Play(**fields | changes)

    return make


@pytest.fixture
def enrol():
    """Import pupils given as "Ana Gómez/1A", and return their ids."""

    def add(school, *lines):
        entries = [Entry(*line.replace(" ", "/", 1).split("/")) for line in lines]
        ids = {player.name: player.id for player in school.players.add(entries)}
        return [ids[entry.name] for entry in entries]

    return add


@pytest.fixture
def contents():
    """All that a school shows which should be the same on every PC."""

    def read(school):
        events = school.events.all()
        return {
            "players": school.players.all(),
            "events": events,
            "lists": school.events.word_lists(),
            "rounds": list(school.rounds.all()),
            "prizes": [school.rankings.prizes(event) for event in events],
            "all time": [school.rankings.table(g, c) for g, c, _ in school.rankings.categories()],
            "history": school.history.read(0, 10_000),
        }

    return read


@pytest.fixture
def files():
    """A fingerprint of every file under a folder."""
    return lambda folder: {
        path: hashlib.sha256(path.read_bytes()).digest()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }


@pytest.fixture
def clock():
    class Clock:
        now = 0.0

        def __call__(self):
            return self.now

    return Clock()


@pytest.fixture
def capped():
    """Number the cases of a fuzz test, each of which gets 20 s and 512 MB more than is in use."""

    def cases(count):
        for case in range(count):
            faulthandler.dump_traceback_later(20, exit=True, file=sys.__stderr__)
            yield case

    if sys.platform == "linux":  # the others have no such cap, or do not enforce it
        process = psutil.Process()
        soft, hard = process.rlimit(psutil.RLIMIT_AS)
        process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 512 * 2**20, hard))
    yield cases
    faulthandler.cancel_dump_traceback_later()
    if sys.platform == "linux":
        process.rlimit(psutil.RLIMIT_AS, (soft, hard))
