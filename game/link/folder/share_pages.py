"""Taking in other PCs' pages from a share folder, and keeping this PC's own up to date."""

import time
from contextlib import suppress

from game.link.folder.share_files import PcCard, RoomFiles
from game.link.sync_store import SyncStore, place
from game.link.wire.packing import Malformed
from game.school.sharing.feed import WrongSchool

ROWS_A_PAGE = 400  # few, because every PC reads the last page again each time that it grows
SIGN_OF_LIFE = 60.0  # seconds after which a card is written again, with nothing new in it
PAGE_PATIENCE = 20.0  # seconds: a shared drive can show a card well before the page that it lists


class PageReader:
    """Reads other PCs' pages, and lasts between visits. Call `begin` first in each."""

    def __init__(self, store: SyncStore) -> None:
        self._store = store
        self._bad: dict[str, tuple[int, int]] = {}  # not read again until they change
        self._missed_at: dict[str, float] = {}
        self.begin()

    def begin(self) -> None:
        self.rounds = 0  # that were new here
        self.damaged: list[str] = []
        self.awaited: set[str] = set()  # the stems of the PCs whose pages are still to come

    def take(self, files: RoomFiles, card: PcCard, *, from_station: bool) -> bool:
        """Merge a card's new pages. Returns whether this PC now has all of them."""
        source = place(card.stem, from_station and card.teacher)
        had = set(self._store.pages_had(source))
        for digest in [digest for digest in card.pages if digest not in had]:
            name = files.page_name(card.stem, digest)
            try:
                if name in self._bad and self._bad[name] == files.found.get(name):
                    raise Malformed(name)
                rows = files.read_page(card.stem, digest)
                now_had = [each for each in card.pages if each in had or each == digest]
                self.rounds += self._store.take_page(
                    rows, card.school, source, now_had, from_station
                )
                had.add(digest)
            except WrongSchool:
                break  # this PC has just been erased
            except FileNotFoundError:
                missed_at = self._missed_at.setdefault(name, time.monotonic())
                if time.monotonic() - missed_at < PAGE_PATIENCE:
                    self.awaited.add(card.stem)
                    break  # the later pages may need what is in this one
                self.damaged.append(name)
            except (Malformed, OSError) as error:
                if isinstance(error, Malformed):
                    self._bad[name] = files.found.get(name, (0, 0))
                self.damaged.append(name)
        return had.issuperset(card.pages)


class PageWriter:
    def __init__(self, store: SyncStore) -> None:
        self._store = store
        self._published: tuple[str, list[str]] | None = None  # our last row, and the pages then
        self.checked = False  # whether our own pages have been read back since the folder came

    def publish(self, files: RoomFiles, own: PcCard, old: PcCard | None) -> None:
        """Write what has changed since the `old` card. Raises OSError or WrongSchool."""
        latest = self._store.latest
        # After an erasure every page is written afresh, without what was erased.
        reusable = old and is_current(old, own) and old.teacher == own.teacher
        if not (old and reusable and self._is_sound(files, old)):
            own = self._with_pages(files, own)
        elif self._published == (latest, old.pages):
            own = own._replace(pages=old.pages, full=old.full, cursor=old.cursor)
        else:
            own = self._with_pages(
                files, own._replace(pages=old.pages[: old.full], cursor=old.cursor)
            )
        self._published = (latest, own.pages)
        written = old.written if old else 0.0
        if own._replace(written=written) != old or abs(time.time() - written) > SIGN_OF_LIFE:
            self._store.note_pages(own.stem, own.pages)
            files.write_card(own._replace(written=time.time()))
        kept = {files.card_name(own.stem), *(files.page_name(own.stem, d) for d in own.pages)}
        files.delete(files.names_of(own.stem) - kept)

    def _is_sound(self, files: RoomFiles, own: PcCard) -> bool:
        if self.checked:
            return all(files.page_name(own.stem, digest) in files.found for digest in own.pages)
        with suppress(Malformed, OSError):
            for digest in own.pages:
                files.read_page(own.stem, digest)
            self.checked = True
        return self.checked

    def _with_pages(self, files: RoomFiles, own: PcCard) -> PcCard:
        pages, cursor = list(own.pages), own.cursor
        while True:
            page = self._store.for_folder(cursor, ROWS_A_PAGE, as_station=not own.teacher)
            if page.school != own.school:
                raise WrongSchool
            full = len(pages)
            if page.rows:
                pages.append(files.write_page(own.stem, page.rows))
            if not page.more:
                return own._replace(pages=pages, full=full, cursor=cursor)
            cursor = page.cursor


def is_current(card: PcCard, own: PcCard) -> bool:
    """Whether a card's pages were written since the last erasure that `own` knows of."""
    return card.school == own.school and card.erasures == own.erasures
