"""All that the link reads from the data folder and writes to it."""

import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.files.word_lists import wordlists
from game.i18n import LANGUAGES
from game.link.membership import Membership
from game.link.settings import LinkSettings
from game.link.wire.keys import KeyPair, new_keys
from game.link.wire.messages import AheadPage, AheadRequest, Download, Upload
from game.link.wire.packing import Malformed, Rows, tidy
from game.refusal import Refusal
from game.school.ownership import is_same
from game.school.pcs import computer_name
from game.school.school import School
from game.school.sharing import feed
from game.school.sharing.fingerprint import set_up
from game.school.storage.checks import Invalid, require
from game.school.storage.merging import get_local, put_local
from game.school.storage.row_format import RoundRow, Row, to_json

# Settings, which never leave this PC. The first is False once a teacher has unlinked it.
LINK_SETTING, IDENTITY, MEMBERS = "link", "link_keys", "link_pcs"
PAGE_BYTES = 300_000  # a result may have to wait for one page to be read or taken


class Outgoing(NamedTuple):
    rows: Rows
    cursor: str
    more: bool
    changes: int  # this PC's count of commits, before the rows were read
    newest: int  # and its `newest_round`
    school: list[str]


def place(pc: str, without_corrections: bool) -> str:
    """The name under which to note how far a PC's rows are taken.

    What was taken without its corrections must be read again if they come to count.
    """
    return f"{pc} as a station" if without_corrections else pc


class SyncStore:
    """The link's only access to the `School`. Properties are quick; methods use the disk.

    A cursor is stored in the same commit as the rows that it stands for, so that whatever happens
    to a disk, a PC never believes that it has more than it does.
    """

    def __init__(self, school: School, *, is_main: bool, keys: KeyPair | None = None) -> None:
        """The station for tablets is given its `keys`. The main PC has all rounds under its id."""
        self._school = school
        self.pc = school.store.pc_id
        self.keys, self._own_pcs = (keys, frozenset()) if keys else self._identity(is_main)
        self.membership = Membership(school, self._own_pcs, self.has_unsent)
        school.pcs.announce()
        self._from_main: set[str] = set()  # rounds that need not be sent back
        self._following: tuple[str, int] | None = None
        self._edition = (-1, 0)  # at which count of commits, and its value then

    def _identity(self, is_main: bool) -> tuple[KeyPair, frozenset[str]]:
        """This PC's keys, and the ids under which its own rounds were saved."""
        settings, computer = self._school.settings, computer_name()
        stored = settings.get(IDENTITY) or {"keys": new_keys(), "computer": computer, "pcs": []}
        # A room's disks are often copies of one. A main PC that moves keeps its stations.
        keys = stored["keys"] if is_main or stored["computer"] == computer else new_keys()
        pcs = {*stored["pcs"], self.pc}
        if not settings.get(LINK_SETTING):
            pcs.update(pc for (pc,) in self._fetch("SELECT DISTINCT kiosk FROM rounds"))
        identity = {"keys": list(keys), "computer": computer, "pcs": sorted(pcs)}
        if identity != settings.get(IDENTITY):
            settings.set(IDENTITY, identity)
        return KeyPair(*keys), frozenset(pcs)

    @property
    def changes(self) -> int:
        return self._school.changes

    @property
    def latest(self) -> str:
        return feed.latest(self._school)

    @property
    def name(self) -> str:
        return tidy(computer_name()) or self.pc

    @property
    def event(self) -> str:
        return self._school.events.current().id

    @property
    def event_name(self) -> str:
        return tidy(self._school.events.current().name, 200)

    @property
    def pin(self) -> str:
        return self._school.pin.stored

    @property
    def locked(self) -> bool | None:
        locked: bool | None = (self._school.settings.get(LINK_SETTING) or {}).get("locked")
        return locked and bool(self.pin)

    def watch(self, changed: Callable[[], None]) -> None:
        self._school.store.watchers.append(changed)

    def unwatch(self, changed: Callable[[], None]) -> None:
        self._school.store.watchers.remove(changed)

    def save_settings(self, settings: LinkSettings) -> None:
        self._school.settings.set(LINK_SETTING, settings._asdict())

    def take(
        self,
        rows: Sequence[Row],
        school: Sequence[str],
        from_station: bool,
        *,
        event: str | None = None,
        remember: Mapping[str, object] | None = None,
    ) -> int:
        """Merge a page, and return how many rounds were new. Raises WrongSchool."""
        return feed.take(
            self._school,
            rows,
            of_school=school,
            from_station=from_station,
            event=event,
            remember=remember,
        )

    def cursor_of(self, key: str, *, from_station: bool = False) -> str:
        return str(self._recall(f"from {place(key, from_station)}", ""))

    # On the main PC.

    def members(self) -> list[dict[str, Any]]:
        return list(self._school.settings.get(MEMBERS, []))

    def save_members(self, members: list[dict[str, Any]]) -> None:
        """The school's own list of PCs follows, so that it waits for no PC that has gone."""
        old, pcs = self.members(), self._school.pcs
        self._school.settings.set(MEMBERS, members)
        names = {each["pc"]: each["given"] for each in old}
        for pc, name in {each["pc"]: each["given"] for each in members}.items():
            if name != names.get(pc, ""):
                pcs.rename(pc, name)
        before, after = (
            {each["pc"] for each in listed if not (each["put_out"] or each["replaced"])}
            for listed in (old, members)
        )
        for pc in (before ^ after) & names.keys():
            pcs.retire(pc, pc in before)

    def store_word_lists(self) -> None:
        """Store the lists that a teacher has put in the data folder, so that they are synced."""
        events = self._school.events
        for language in LANGUAGES:
            with suppress(Refusal):  # the word game says what is wrong with it
                if file := wordlists.teachers_file(self._school.folder, language):
                    text = wordlists.as_text(
                        wordlists.read(file, choices=wordlists.Choices(language))
                    )
                    if text != events.word_lists().get(language):
                        events.set_word_list(language, text)

    def edition(self) -> int:
        """A number that grows when the teacher changes something, and not when a pupil plays.

        It starts from the time of day, so that it still grows after a backup is put back.
        """
        changes = self.changes
        if self._edition[0] != changes:
            corrections = self._fetch("SELECT total(counter) FROM facts WHERE kind = 'round'")
            mark = [self.event, self.erasures(), set_up(self._school), *corrections[0]]
            put_out = [each["key"] for each in self.members() if each["put_out"]]
            mark += [self.pin, self.locked, put_out]
            old_mark, edition = self._recall("edition", [None, 0])
            if mark != old_mark:
                edition = max(edition + 1, int(time.time() * 1000))
                self._remember({"edition": [mark, edition]})
            self._edition = (changes, edition)
        return self._edition[1]

    def download(self, after: str) -> Download:
        edition = self.edition()
        changes, event = self.changes, self.event
        page = feed.read(self._school, after, most_bytes=PAGE_BYTES)
        return Download(page.cursor, page.more, changes, event, edition, page.rows, page.school)

    def read_ahead(self, wanted: AheadRequest) -> AheadPage:
        changes, event, player = self.changes, self.event, wanted.player
        page = feed.read_ahead(self._school, wanted.after, player, PAGE_BYTES)
        return AheadPage(player, page.cursor, page.more, changes, event, page.rows, page.school)

    def take_uploads(self, uploads: Mapping[str, Upload], teachers: set[str]) -> set[str]:
        """Merge stations' pages in one commit. Returns the keys of those whose page is invalid."""
        rows: dict[bool, list[Row]] = {True: [], False: []}
        cursors: dict[bool, dict[str, str]] = {True: {}, False: {}}
        refused, school = set(), self.membership.ids
        for key, upload in uploads.items():
            from_station = key not in teachers
            try:
                require(is_same(school, upload.school), "school")
                rows[from_station] += feed.check(upload.rows, from_station=from_station)
                for each in {from_station, True}:  # a page with corrections holds the rest too
                    cursors[from_station][f"from {place(key, each)}"] = upload.cursor
            except Invalid:
                refused.add(key)
        try:
            for from_station, remember in cursors.items():
                if remember:
                    self.take(rows[from_station], school, from_station, remember=remember)
        except feed.WrongSchool:  # this PC has just been erased
            return set(uploads)
        return refused

    # On a station.

    def adopt_pin(self, pin: str, school: Sequence[str]) -> bool:
        """Returns whether this PC has a PIN, without which it must not be locked."""
        if pin and pin != self.pin and self.membership.is_ours(school):
            with suppress(Refusal):
                self._school.pin.adopt(pin)
        return bool(self.pin)

    def upload(self, after: str, *, teacher: bool) -> Outgoing:
        changes, newest = self.changes, self.newest_round()
        page = feed.read(
            self._school, after, as_station=not teacher, skip=self._from_main, most_bytes=PAGE_BYTES
        )
        if not page.more:
            self._from_main = set()
        return Outgoing(page.rows, page.cursor, page.more, changes, newest, page.school)

    def take_download(self, key: str, page: Download) -> int | None:
        """Merge the main PC's page. Returns how many rounds were new, or None if it is invalid."""
        try:
            rows = feed.check(page.rows, from_station=False)
        except Invalid:
            return None
        following = None if page.more else (page.event, page.edition)
        if not rows and following == self._following and page.event == self.event:
            return 0
        self._note_origin(rows)
        self._following = following
        remember = {f"from {key}": page.cursor, **({} if page.more else {"has": page.edition})}
        try:
            return self.take(rows, page.school, False, event=page.event, remember=remember)
        except feed.WrongSchool:
            return None

    def take_ahead(self, page: AheadPage) -> int | None:
        """As `take_download`, but this PC's cursor stays where it is."""
        if not page.rows and page.event == self.event:
            return 0
        try:
            rows = feed.check(page.rows, from_station=False)
            self._note_origin(rows)
            return self.take(rows, page.school, False, event=page.event)
        except (Invalid, feed.WrongSchool):
            return None

    def follow(self, event: str, edition: int) -> None:
        """Put the main PC's event in force, unless this stick is older than what we have seen."""
        held = self.edition_held()
        if edition > held or (edition == held and event != self.event):
            self.take([], self.membership.ids, False, event=event, remember={"has": edition})

    def edition_held(self) -> int:
        return int(self._recall("has", 0))

    def newest_round(self) -> int:
        sql = (
            "SELECT coalesce(max(sequence), 0) FROM results INDEXED BY results_by_kiosk"
            " WHERE event IN (SELECT value FROM json_each(?)) AND kiosk = ?"
        )
        events = to_json([event.id for event in self._school.events.all()])
        return int(self._fetch(sql, events, self.pc)[0][0])

    def handed_over(self, newest: int) -> None:
        if newest != self._recall("handed", 0):
            self._remember({"handed": newest})

    def has_unsent(self) -> bool:
        return bool(self.newest_round() > self._recall("handed", 0))

    def start_afresh(self) -> None:
        """Reset the edition before following another main PC, which counts its own."""
        self._remember({"has": 0, "handed": 0})

    # Through a folder.

    def erasures(self) -> int:
        """A checksum of the erasures that this PC knows of, which is 0 for none."""
        ids = self._fetch("SELECT id FROM erased ORDER BY id")
        return zlib.crc32(" ".join(key for (key,) in ids).encode())

    def for_folder(self, after: str, most: int, *, as_station: bool) -> feed.FeedPage:
        """Read a page for the folder. A station writes only its own rounds, to avoid repeats."""
        own = self._own_pcs if as_station else None
        return feed.read(self._school, after, as_station=as_station, played_on=own, most_rows=most)

    def pages_had(self, stem: str) -> list[str]:
        return list(self._recall(f"pages {stem}", []))

    def note_pages(self, stem: str, pages: list[str]) -> None:
        if pages != self.pages_had(stem):
            self._remember({f"pages {stem}": pages})

    def take_page(
        self, page: Rows, school: Sequence[str], stem: str, had: list[str], from_station: bool
    ) -> int:
        """Return how many rounds were new. Raises Malformed or WrongSchool."""
        try:
            rows = feed.check(page, from_station=from_station)
        except Invalid as error:
            raise Malformed(str(error)) from None
        if not from_station:
            self._note_origin(rows)
        return self.take(rows, school, from_station, remember={f"pages {stem}": had})

    def _note_origin(self, rows: list[Row]) -> None:
        rounds = (row for row in rows if isinstance(row, RoundRow))
        self._from_main.update(row.id for row in rounds if row.kiosk not in self._own_pcs)

    def _recall(self, key: str, default: Any) -> Any:
        return self._school.store.read(lambda db: get_local(db, "cursor", "", key, default))

    def _remember(self, values: Mapping[str, object]) -> None:
        def work(db: Connection) -> None:
            for key, value in values.items():
                put_local(db, "cursor", "", key, value)

        self._school.store.write(work)

    def _fetch(self, sql: str, *values: object) -> list[Any]:
        return self._school.store.fetch(sql, values)
