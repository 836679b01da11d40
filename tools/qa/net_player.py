"""A PC of the lab, with no window: it does what each line of JSON on standard input says.

It uses the real network, broadcasts and all, so it refuses to run outside tools/qa/netlab.py.
"""

import json
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any

from game.link import linking
from game.link.view import Lane
from game.link.wire.network import SCHOOL_NETWORK
from game.school.school import School
from tools.qa.netlab import CARD
from tools.qa.netroom import duel, until


class Puppet:
    def __init__(self, school: School) -> None:
        self._school = school
        self._link: Any = linking.resume(school, SCHOOL_NETWORK)
        self._raced: list[str] = []
        self._go_on = threading.Event()

    def become_main(self) -> None:
        self._link = linking.become_main(self._school, SCHOOL_NETWORK)

    def join(self, address: str = "") -> None:
        where = address or until(lambda: linking.search(SCHOOL_NETWORK), "a main PC")[0]
        self._link = linking.join(self._school, where, SCHOOL_NETWORK)

    def do(self, command: str, *arguments: object) -> object:
        return getattr(self._link, command)(*arguments)

    def look(self) -> dict[str, object]:
        view = self._link.view
        seen = {"rounds": self._school.rounds.count(), "raced": self._raced, **view._asdict()}
        if view.race:
            seen |= {"start_in": view.race.start - time.monotonic(), "lanes": view.race.lanes}
        return {"start_in": None, "lanes": ()} | seen

    def sign_in(self, pupil: str) -> dict[str, object]:
        elsewhere = self._link.claim(pupil).result()
        if not elsewhere:
            self._link.report([pupil])
        return {"elsewhere": elsewhere, "tries": self._school.rounds.tries_left(pupil, "duel")}

    def play(self, pupil: str, right: int, ms: int) -> str:
        played = self._school.rounds.save(pupil, duel(right, ms))
        self._link.report([])
        return played.id

    def race(self, pupil: str, right: int, ms: int) -> None:
        """Wait for the start, get halfway, and run the rest when told to `go_on`."""

        def run() -> None:
            race = until(lambda: self._link.view.race, "a race", 120)
            time.sleep(max(0.0, race.start - time.monotonic()))
            for done in range(right + 1):
                self._link.report_lane(race.id, Lane(pupil, done, 30, finished=done == right))
                self._go_on.wait(120 if done == right // 2 else 0.05)
            self._raced.append(self.play(pupil, right, ms))

        threading.Thread(target=run, daemon=True).start()

    def go_on(self) -> None:
        self._go_on.set()


def main(folder: str, clock_error: str) -> None:
    if CARD not in {name for _index, name in socket.if_nameindex()}:
        sys.exit("This runs only inside the lab.")
    true_time = time.time
    time.time = lambda: true_time() + float(clock_error)
    with School(Path(folder)) as school:
        puppet = Puppet(school)
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            answer = getattr(puppet, name)(*arguments)
            print(json.dumps(answer, default=lambda odd: getattr(odd, "name", None) or dict(odd)))
            sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
