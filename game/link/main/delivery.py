"""The main PC's side of moving rows: taking stations' pages in, and handing its own out."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from game.engine.worker import Worker
from game.link.main.members import Member
from game.link.sync_store import SyncStore
from game.link.wire.listener import Peer
from game.link.wire.messages import AheadRequest, Download, Stored, Upload
from game.link.wire.packing import pack

BYTES_A_SECOND = 2_000_000  # taken from one station, so that none can keep the disk to itself
_AT_A_TIME = 300_000  # bytes taken in one job
_ROWS_AT_A_TIME = 500  # read in one job, after which results that are waiting get the disk


@dataclass(eq=False)
class Session:
    """A station that is let in, for as long as one connection lasts."""

    peer: Peer
    member: Member
    term: int = 0  # that this PC needs, to lead over the station's old files
    upload: Upload | None = None  # not yet acknowledged; there is only ever one
    upload_size: int = 0
    not_before: float = 0.0
    stored: bool = False
    wants: str | None = None  # the cursor after which it waits for a page
    wants_ahead: AheadRequest | None = None
    pages: int = 0  # that it has had since its last whole download
    changes: int = -1  # of the last whole download
    edition: int = 0  # of that download
    checked: int = -1  # the last count of commits at which there was nothing new for it
    hurry: int = -1  # a pupil is waiting for a download that reaches this count


class Delivery:
    """All pages that wait are taken in one commit, and a page is read once for all who want it.

    A result reaches the main PC's disk at once. It goes on to the other stations a little later,
    with the others that came meanwhile: a room of n PCs would otherwise make n² commits.
    """

    def __init__(
        self,
        store: SyncStore,
        disk: Worker,
        send: Callable[[Peer, bytes], None],
        refuse: Callable[[Session], None],
    ) -> None:
        self.edition = 0
        self._store, self._disk, self._send, self._refuse = store, disk, send, refuse
        self._taking = self._reading = self._reading_ahead = False
        self._announced = -1  # the count of commits that stations are to be brought up to
        self._next_announcement = 0.0

    def turn(self, sessions: list[Session], now: float) -> None:
        for session in sessions:
            if session.stored and now >= session.not_before:
                session.upload, session.stored = None, False
                self._send(session.peer, pack(Stored()))
        if not self._taking:
            self._take([each for each in sessions if each.upload and not each.stored])
        if not self._reading_ahead:
            self._read_ahead({each: each.wants_ahead for each in sessions if each.wants_ahead})
        if not self._reading:
            changes = self._store.changes
            news = changes != self._announced and now >= self._next_announcement
            if news or changes == self._announced:
                self._announced = changes
                self._next_announcement = now + max(0.35, len(sessions) / 200)
            due = [
                each
                for each in sessions
                if each.wants is not None
                and (each.changes < each.hurry or max(each.changes, each.checked) < self._announced)
            ]
            if due or news:
                self._read(due)

    def accept(self, session: Session, upload: Upload, size: int) -> None:
        if session.upload:
            self._refuse(session)
        else:
            session.upload, session.upload_size = upload, size
            session.not_before = time.monotonic() + size / BYTES_A_SECOND - 0.05

    def _take(self, sessions: list[Session]) -> None:
        batch, size = {}, 0
        for session in sorted(sessions, key=lambda each: each.upload_size):
            if session.upload and size < _AT_A_TIME:
                batch[session], size = session.upload, size + session.upload_size
        uploads = {session.member.key: upload for session, upload in batch.items()}

        teachers = {session.member.key for session in batch if session.member.teacher}

        def taken(refused: set[str]) -> None:
            self._taking = False
            for session in batch:
                if session.member.key in refused:
                    self._refuse(session)
                else:
                    session.stored = True

        if batch:
            self._taking = True
            self._disk.submit(
                lambda: self._store.take_uploads(uploads, teachers),
                taken,
                failed=lambda: taken(set(uploads)),
            )

    def _read_ahead(self, requests: dict[Session, AheadRequest]) -> None:
        def read() -> dict[AheadRequest, bytes]:
            pages, rows = {}, 0
            for request in sorted(set(requests.values()), key=lambda each: not each.player):
                page = self._store.read_ahead(request)
                pages[request] = pack(page)
                rows += len(page.rows)
                if rows > _ROWS_AT_A_TIME:
                    break
            return pages

        def hand_out(pages: dict[AheadRequest, bytes]) -> None:
            self._reading_ahead = False
            for session, request in requests.items():
                if request in pages and session.wants_ahead is request:
                    session.wants_ahead = None
                    self._send(session.peer, pages[request])

        if requests:
            self._reading_ahead = True
            self._disk.submit(read, hand_out, failed=lambda: hand_out({}))

    def _read(self, sessions: list[Session]) -> None:
        # Stations that are catching up come last, and in step, so that they share their pages.
        # Of the others, those who have waited longest come first; `changes` only grows.
        sessions.sort(key=lambda each: (each.pages, each.hurry <= each.changes, each.changes))
        cursors = dict.fromkeys(each.wants for each in sessions if each.wants is not None)

        def read() -> tuple[int, dict[str, tuple[Download, bytes]]]:
            pages, rows = {}, 0
            for cursor in cursors:
                page = self._store.download(cursor)
                pages[cursor] = (page, pack(page))
                rows += len(page.rows) + 10
                if rows > _ROWS_AT_A_TIME:
                    break
            return self._store.edition(), pages

        def hand_out(result: tuple[int, dict[str, tuple[Download, bytes]]]) -> None:
            self._reading = False
            self.edition, pages = result
            for session in sessions:
                if session.wants in pages:
                    self._hand_out(session, *pages[session.wants])

        self._reading = True
        self._disk.submit(read, hand_out, failed=lambda: hand_out((self.edition, {})))

    def _hand_out(self, session: Session, page: Download, data: bytes) -> None:
        same = (page.cursor, page.edition) == (session.wants, session.edition)
        if same and not page.more and session.changes >= session.hurry:
            session.checked = page.changes
            return
        session.wants = None
        session.pages = session.pages + 1 if page.more else 0
        if not page.more:
            session.changes, session.edition = page.changes, page.edition
        self._send(session.peer, data)
