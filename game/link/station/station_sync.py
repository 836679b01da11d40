"""A station's side of one connection's rows: sending its rounds, and taking everything in."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.worker import Worker
from game.link.sync_store import Outgoing, SyncStore
from game.link.wire.messages import Download, PageRequest, Upload

# The cursor also moves past rows that came from the main PC. That is worth a message, and a
# commit there, only now and then.
CURSOR_EVERY = 60.0


class StationSync:
    """Each side sends a page only when the other is ready for it, so neither is swamped."""

    def __init__(
        self,
        store: SyncStore,
        disk: Worker,
        send: Callable[[NamedTuple], None],
        main_key: str,
        cursor: str,
        *,
        teacher: bool,
    ) -> None:
        self.sent = -1  # every round up to this count of our commits is on the main PC's disk
        self.has = -1  # we have every row up to this count of the main PC's commits
        self.failed = False  # the main PC sent something that it should not
        self.rounds = 0  # that were new here
        self._store, self._disk, self._send, self._key = store, disk, send, main_key
        self._teacher = teacher
        self._cursor = self._told = cursor
        self._next_cursor = 0.0
        self._reading = self._asked = self._gap = False
        self._taking = 0
        self._on_its_way: Outgoing | None = None
        disk.submit(lambda: store.cursor_of(main_key), self._ask, failed=self._fail)

    @property
    def flushed(self) -> bool:
        return self.sent >= self._store.changes and not self._on_its_way

    @property
    def unsent(self) -> bool:
        return bool(self._on_its_way and self._on_its_way.rows)

    def turn(self, now: float) -> None:
        def read(outgoing: Outgoing) -> None:
            self._reading = False
            moved = outgoing.cursor != self._told and now >= self._next_cursor
            if outgoing.rows or (moved and self.has >= 0):
                self._on_its_way, self._told = outgoing, outgoing.cursor
                self._next_cursor = now + CURSOR_EVERY
                self._send(Upload(outgoing.cursor, outgoing.rows, outgoing.school))
            else:
                self._advance(outgoing)

        if not (self._reading or self._on_its_way or self.flushed):
            self._reading, cursor = True, self._cursor
            self._disk.submit(
                lambda: self._store.upload(cursor, teacher=self._teacher),
                read,
                failed=self._fail,
            )

    def stored(self) -> None:
        outgoing, self._on_its_way = self._on_its_way, None
        if outgoing:
            self._advance(outgoing)
            if outgoing.rows and not outgoing.more:
                self._disk.submit(lambda: self._store.handed_over(outgoing.newest))

    def download(self, page: Download) -> None:
        def take() -> int | None:
            # The cursor of a later page must not be stored past a page that was refused.
            if self._gap:
                return None
            self._gap = True
            rounds = self._store.take_download(self._key, page)
            self._gap = rounds is None
            return rounds

        def taken(rounds: int | None) -> None:
            self._taking -= 1
            self.rounds += rounds or 0
            if rounds is None:
                self._fail()
            elif not ahead:
                self.has = self.has if page.more else page.changes
                self._ask(page.cursor)

        if not self._asked:
            self._fail()
            return
        # In a long catch-up, the main PC reads the next page while we store this one.
        self._asked, ahead = False, page.more and not self._taking
        self._taking += 1
        self._disk.submit(take, taken, failed=self._fail)
        if ahead:
            self._ask(page.cursor)

    def _ask(self, cursor: str) -> None:
        self._asked = True
        self._send(PageRequest(cursor))

    def _advance(self, outgoing: Outgoing) -> None:
        self._cursor = outgoing.cursor
        if not outgoing.more:
            self.sent = outgoing.changes

    def _fail(self) -> None:
        self.failed = True
