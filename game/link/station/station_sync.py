"""A station's side of one connection's rows: sending its rounds, and taking everything in."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.engine.worker import Worker
from game.link.station.head_start import FACTS, HeadStart
from game.link.sync_store import Outgoing, SyncStore
from game.link.wire.messages import AheadPage, Download, PageRequest, Upload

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
        self.behind = True  # more pages of the feed are to come
        self.failed = False  # the main PC sent something that it should not
        self.rounds = 0  # that were new here
        self._store, self._disk, self._send, self._key = store, disk, send, main_key
        self._teacher = teacher
        self._cursor = self._told = cursor
        self._next_cursor = 0.0
        self._reading = self._asked = self._gap = False
        self._taking = 0
        self._on_its_way: Outgoing | None = None
        self._head_start: HeadStart | None = None
        disk.submit(lambda: store.cursor_of(main_key), self._begin, failed=self._fail)

    @property
    def ready(self) -> bool:
        """Whether the school's facts are here, so that pupils can sign in."""
        return self.has_rounds_of(FACTS, 0)

    @property
    def flushed(self) -> bool:
        return self.sent >= self._store.changes and not self._on_its_way

    @property
    def unsent(self) -> bool:
        return bool(self._on_its_way and self._on_its_way.rows)

    def has_rounds_of(self, player: str, changes: int) -> bool:
        """Whether they are here, with the facts, up to this count of the main PC's commits."""
        return self.has >= changes or bool(
            self._head_start and self._head_start.has(player, changes)
        )

    def turn(self, claims: Mapping[str, int], now: float) -> None:
        """`claims` is as in `HeadStart.turn`."""

        def read(outgoing: Outgoing) -> None:
            self._reading = False
            moved = outgoing.cursor != self._told and now >= self._next_cursor
            if outgoing.rows or (moved and self.has >= 0):
                self._on_its_way, self._told = outgoing, outgoing.cursor
                self._next_cursor = now + CURSOR_EVERY
                self._send(Upload(outgoing.cursor, outgoing.rows, outgoing.school))
            else:
                self._advance(outgoing)

        if self._head_start and self.behind:
            self._head_start.turn(claims, now)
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
                return
            self.behind = page.more
            if not asks_at_once:
                self.has = self.has if page.more else page.changes
                self._ask(page.cursor)

        if not self._asked:
            self._fail()
            return
        # In a long catch-up, the main PC reads the next page while we store this one.
        self._asked, asks_at_once = False, page.more and not self._taking
        self._taking += 1
        self._disk.submit(take, taken, failed=self._fail)
        if asks_at_once:
            self._ask(page.cursor)

    def ahead(self, page: AheadPage) -> None:
        def taken(rounds: int | None) -> None:
            self.rounds += rounds or 0
            if rounds is None:
                self._fail()
            elif self._head_start:
                self._head_start.taken(page)

        if self._head_start and self._head_start.asked == page.player:
            self._disk.submit(lambda: self._store.take_ahead(page), taken, failed=self._fail)
        else:
            self._fail()

    def _begin(self, cursor: str) -> None:
        self._head_start = HeadStart(self._send, cursor)
        self._ask(cursor)

    def _ask(self, cursor: str) -> None:
        self._asked = True
        self._send(PageRequest(cursor))

    def _advance(self, outgoing: Outgoing) -> None:
        self._cursor = outgoing.cursor
        if not outgoing.more:
            self.sent = outgoing.changes

    def _fail(self) -> None:
        self.failed = True
