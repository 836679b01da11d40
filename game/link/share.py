"""Syncing through a recreo-share folder, on a shared drive or a stick. All of it is slow."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.link import share_files
from game.link.messages import MOST_PCS, VERSION
from game.link.packing import Malformed
from game.link.records import Records, Writer
from game.link.share_files import PcCard, page_name
from game.link.view import Problem, Trouble

FOLDER = "recreo-share"
ROWS_A_PAGE = 400  # few, because every PC reads the last page again each time that it grows
SIGN_OF_LIFE = 60.0  # seconds after which a card is written again, with nothing new in it


class Visit(NamedTuple):
    """What one look at the folder found."""

    when: float | None = None  # set if this PC's own files are up to date
    problems: tuple[Problem, ...] = ()
    stations: tuple[PcCard, ...] = ()  # for a main PC
    main: PcCard | None = None  # for a station: its own main PC's
    other_main: PcCard | None = None
    whole: bool = False  # the station has all of its main PC's pages
    rounds: int = 0  # that were new here


def folder_in(where: Path) -> Path:
    """A teacher may pick the stick, or the folder itself."""
    where = where.absolute()
    return where if where.name.lower() == FOLDER else where / FOLDER


def leader(cards: Iterable[PcCard]) -> PcCard | None:
    """The main PC of a folder: the one that no other has taken over from."""
    mains = [card for card in cards if card.is_main]
    replaced = {card.follows for card in mains}
    return max(mains, key=lambda card: (card.key not in replaced, card.edition), default=None)


class ShareFolder:
    """Each visit takes in the pages that are new, and then brings this PC's own up to date.

    The folder is made only when a teacher has just chosen it: another stick may have come to
    have the same drive letter, and must not be given the pupils' names.
    """

    def __init__(self, records: Records, folder: Path, *, make: bool = False) -> None:
        self._records, self.folder, self._make = records, folder, make
        self._files: dict[str, tuple[int, int]] = {}
        self._bad: dict[str, tuple[int, int]] = {}  # not read again until they change
        self._problems: list[Problem] = []
        self._rounds = 0
        self._published: tuple[str, list[str]] | None = None  # our last row, and the pages then
        self._checked = False  # whether our own pages have been read back in this run

    def cards(self) -> list[PcCard]:
        """Raises OSError if the folder is out of reach."""
        if self._make:
            self.folder.mkdir(exist_ok=True)
            self._make = False
        self._problems, self._rounds = [], 0
        self._files = share_files.listing(self.folder)
        cards = []
        for name in sorted(name for name in self._files if name.endswith(".card"))[: 4 * MOST_PCS]:
            try:
                cards.append(share_files.read_card(self.folder / name))
            except (Malformed, OSError):
                self._problems.append(Problem(Trouble.BAD_FILE, name))
        return cards

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems)

    @property
    def writers(self) -> set[str]:
        """The stem of each PC that had any file here when `cards` looked."""
        return set(map(share_files.stem_of, self._files))

    def visit_as_main(self, former: str, put_out: list[str], addresses: Sequence[str]) -> Visit:
        try:
            cards = self.cards()
        except OSError as error:
            return self._out_of_reach(error)
        key = self._records.keys.public
        mains = {card.key: card for card in cards if card.is_main}
        others = [card for card in mains.values() if card.key not in (key, former)]
        head = leader(cards)
        if others and head and head.key not in (key, former):
            self._problems.append(Problem(Trouble.OTHER_MAIN, head.name))
            if not mains.keys() & {key, former}:
                return Visit(problems=tuple(self._problems), other_main=head)
        if former in mains and self._understood(mains[former]):
            self._take(mains[former], Writer.OLD_MAIN)
        stations = [card for card in _following(cards, {key, former}, put_out) if card.key != key]
        for card in stations:
            if self._understood(card):
                self._take(card, Writer.STATION)
        own = self._card(True, former, self._records.edition())
        when = self._publish(own._replace(addresses=[*addresses[:20]], put_out=put_out), cards)
        problems = (*self._problems, *self._records.erasures_held())
        mine = tuple(card for card in stations if card.follows == key)
        return Visit(when, problems, stations=mine, rounds=self._rounds)

    def visit_as_station(self, main_key: str, *, take: bool = True) -> Visit:
        """With no key, it follows the folder's main PC. While the network brings everything
        anyway, there is no need to `take`."""
        try:
            cards = self.cards()
        except OSError as error:
            return self._out_of_reach(error)
        head = leader(cards)
        main_key = main_key or (head.key if head else "")
        main = next((card for card in cards if card.is_main and card.key == main_key), None)
        other = head if head and head.key != main_key else None
        if (
            not main_key
            or (other and not main)
            or (main and (self._records.keys.public in main.put_out or not self._understood(main)))
        ):
            return Visit(problems=tuple(self._problems), main=main, other_main=other)
        own, whole = self._card(False, main_key, 0), False
        if main and take:
            if whole := self._take(main, Writer.MAIN):
                self._records.follow(main.event, main.edition)
            for card in _following(cards, {main_key}, main.put_out):
                if card.stem != own.stem and card.version == VERSION:
                    self._take(card, Writer.STATION)
        newest = self._records.newest_round()
        if when := self._publish(own._replace(edition=self._records.edition_held()), cards):
            self._records.handed_over(newest)
        return Visit(when, tuple(self._problems), (), main, other, whole, self._rounds)

    def _card(self, is_main: bool, follows: str, edition: int) -> PcCard:
        records = self._records
        return PcCard(
            *(VERSION, records.keys.public, records.pc, records.name, is_main, follows),
            *(records.event, edition, [], []),
        )

    def _out_of_reach(self, error: OSError) -> Visit:
        self._checked = False
        unwritable = self._make and not isinstance(error, FileNotFoundError)
        trouble = Trouble.FOLDER_UNWRITABLE if unwritable else Trouble.FOLDER_AWAY
        self._make = False
        return Visit(problems=(Problem(trouble, str(self.folder)),))

    def _understood(self, card: PcCard) -> bool:
        if card.version != VERSION:
            trouble = Trouble.UPDATE_OTHER if card.version < VERSION else Trouble.UPDATE_THIS
            self._problems.append(Problem(trouble, card.name))
        return card.version == VERSION

    def _take(self, card: PcCard, source: Writer) -> bool:
        """Returns whether this PC has all of the card's pages."""
        had = set(self._records.pages_had(card.stem))
        for digest in [digest for digest in card.pages if digest not in had]:
            name = page_name(card.stem, digest)
            try:
                if name in self._bad and self._bad[name] == self._files.get(name):
                    raise Malformed(name)
                rows = share_files.read_page(self.folder, card.stem, digest)
                now_had = [each for each in card.pages if each in had or each == digest]
                self._rounds += self._records.take_page(rows, source, card.stem, now_had)
                had.add(digest)
            except (Malformed, OSError) as error:
                if isinstance(error, Malformed):
                    self._bad[name] = self._files.get(name, (0, 0))
                with suppress(Malformed, OSError):
                    if share_files.read_card(self.folder / f"{card.stem}.card") != card:
                        break  # its PC has moved on since we read the card
                self._problems.append(Problem(Trouble.BAD_FILE, name))
        return had.issuperset(card.pages)

    def _publish(self, own: PcCard, cards: list[PcCard]) -> float | None:
        old = next((card for card in cards if card.stem == own.stem), None)
        latest, unchanged = self._records.latest, None
        if old and not set(old.pages) <= set(self._records.pages_had(own.stem)):
            # This PC's disk has been put back to an earlier day. Its files know more than it does.
            self._take(old, Writer.OLD_MAIN if own.is_main else Writer.STATION)
        elif old and old.erasures == self._records.erasures() and self._sound(old):
            unchanged = old if self._published == (latest, old.pages) else None
            own = own._replace(
                pages=old.pages[: old.full], cursor=old.cursor, erasures=old.erasures
            )
        if not own.cursor:  # every page is written afresh, without what has been erased
            own = own._replace(erasures=self._records.erasures())
        try:
            if unchanged:
                own = own._replace(pages=unchanged.pages, full=unchanged.full)
            else:
                own = self._with_pages(own)
            self._published = (latest, own.pages)
            written = old.written if old else 0.0
            if own._replace(written=written) != old or abs(time.time() - written) > SIGN_OF_LIFE:
                self._records.note_pages(own.stem, own.pages)
                share_files.write_card(self.folder, own._replace(written=time.time()))
        except OSError:
            self._problems.append(Problem(Trouble.FOLDER_UNWRITABLE, str(self.folder)))
            return None
        kept = {f"{own.stem}.card", *(page_name(own.stem, digest) for digest in own.pages)}
        for name in self._files.keys() - kept:
            if name.startswith(own.stem):
                with suppress(OSError):  # another PC is reading it: next time
                    (self.folder / name).unlink()
        self._problems = [each for each in self._problems if not each.about.startswith(own.stem)]
        return time.time()

    def _sound(self, own: PcCard) -> bool:
        if self._checked:
            return all(page_name(own.stem, digest) in self._files for digest in own.pages)
        try:
            for digest in own.pages:
                share_files.read_page(self.folder, own.stem, digest)
        except (Malformed, OSError):
            return False
        self._checked = True
        return True

    def _with_pages(self, own: PcCard) -> PcCard:
        pages, cursor = list(own.pages), own.cursor
        while True:
            page = self._records.for_folder(cursor, ROWS_A_PAGE, as_station=not own.is_main)
            full = len(pages)
            if page.rows:
                pages.append(share_files.write_page(self.folder, own.stem, page.rows))
            if not page.more:
                return own._replace(pages=pages, full=full, cursor=cursor)
            cursor = page.cursor


def _following(cards: list[PcCard], mains: set[str], put_out: list[str]) -> list[PcCard]:
    stations = (card for card in cards if not card.is_main and card.key not in put_out)
    return [card for card in stations if card.follows and card.follows in mains]
