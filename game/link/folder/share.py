"""Syncing through a recreo-share folder, on a shared drive or a stick. All of it is slow."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from game.link.folder import share_files
from game.link.folder.share_files import Listing, PcCard, RoomFiles, RoomNotice, leader
from game.link.folder.share_pages import PageReader, PageWriter, is_current
from game.link.settings import LinkSettings
from game.link.sync_store import SyncStore
from game.link.view import Problem, ProblemKind
from game.link.wire.messages import VERSION
from game.school.ownership import is_same
from game.school.sharing.feed import WrongSchool
from game.school.storage.upgrades import share_folder as unsealed

_TOO_MANY_CONNECTIONS = 71  # Windows' ERROR_REQ_NOT_ACCEP


class Visit(NamedTuple):
    """What one look at the folder found."""

    when: float | None = None  # set if this PC's own files are up to date
    problems: tuple[Problem, ...] = ()
    rounds: int = 0  # that were new here
    awaiting: bool = False  # a page that a card lists has yet to come
    other_main: PcCard | None = None  # one that has taken over from this PC, or from its main PC
    # For a main PC:
    stations: tuple[PcCard, ...] = ()
    new_code: str = ""  # the room code, if this visit began the room in the folder
    # For a station:
    main: PcCard | None = None
    notice: RoomNotice | None = None
    joined: str = ""  # the key of the main PC whose school this PC now holds
    whole: bool = False  # it has all of that PC's pages
    orders: Mapping[str, Any] = MappingProxyType(
        {}
    )  # what its card sets in this PC's `LinkSettings`
    needs_code: bool = False
    other_school: bool = False
    put_out: bool = False


def problem_of(error: OSError, folder: Path, *, writing: bool) -> Problem:
    if getattr(error, "winerror", None) == _TOO_MANY_CONNECTIONS:
        return Problem(ProblemKind.TOO_MANY_PCS, str(folder))
    return Problem(
        ProblemKind.FOLDER_UNWRITABLE if writing else ProblemKind.FOLDER_AWAY, str(folder)
    )


class ShareFolder:
    """Each visit takes in the pages that are new, and then brings this PC's own up to date.

    A room is begun in a folder only if a teacher has just `chosen` it: another stick may have come
    to have the same drive letter.
    """

    def __init__(self, store: SyncStore, folder: Path, *, chosen: bool = False) -> None:
        self._store, self._membership = store, store.membership
        self.folder, self._chosen = folder, chosen
        self._reader, self._writer = PageReader(store), PageWriter(store)
        self._problems: list[Problem] = []
        self._unsealed: tuple[Listing, Visit] | None = None  # not read again until it changes

    def visit_as_main(
        self, settings: LinkSettings, put_out: list[str], addresses: Sequence[str]
    ) -> Visit:
        try:
            found = self._look()
        except OSError as error:
            return self._out_of_reach(error)
        secret = self._membership.found_room()
        files = RoomFiles(self.folder, secret, found)
        new_code = "" if files.found else secret.code
        old_files = self._take_unsealed_as_main(found, settings, first=not files.found)
        if not (files.found or old_files or self._chosen or not found):
            return Visit(problems=(Problem(ProblemKind.FOLDER_AWAY, str(self.folder)),))
        cards, key = self._cards(files), self._store.keys.public
        head = leader(card for card in cards if card.key != key)
        if head and (head.term < settings.term or is_same(head.school, self._membership.ended)):
            head = None
        if head:
            self._problems.append(Problem(ProblemKind.OTHER_MAIN, head.name))
            if not self._membership.is_ours(head.school):
                return self._result(Visit(other_main=head))
        others = [card for card in self._of_our_school(cards) if card.key not in put_out]
        for card in filter(self._understood, others):
            self._reader.take(files, card, from_station=not card.teacher)
        own = self._card(settings)._replace(put_out=put_out)
        if not head:
            self._sweep(files, cards, own)
        when = self._publish(files, own, cards, None if head else [*addresses[:20]])
        if when:
            files.delete(old_files)
        stations = tuple(card for card in others if not card.is_main and card.key != key)
        return self._result(Visit(when, other_main=head, stations=stations, new_code=new_code))

    def visit_as_station(self, settings: LinkSettings, *, take: bool = True) -> Visit:
        """With no key in `settings`, it follows the room's main PC. While the network brings
        everything anyway, there is no need to `take`."""
        try:
            found = self._look()
        except OSError as error:
            return self._out_of_reach(error)
        secret, rooms = self._membership.secret, share_files.rooms(found)
        if secret is None:
            return self._without_a_code(found, rooms, settings)
        if secret.id not in rooms and not self._chosen:
            return Visit(problems=(Problem(ProblemKind.FOLDER_AWAY, str(self.folder)),))
        files = RoomFiles(self.folder, secret, found)
        cards = self._cards(files)
        for card in [card for card in cards if is_same(card.school, self._membership.ended)]:
            files.delete(files.names_of(card.stem))  # last term's stick
            cards.remove(card)
        head = leader(cards)
        main = leader(card for card in cards if card.key == settings.key) if settings.key else head
        notice = share_files.read_notice(self.folder, secret.id)
        is_replaced = head and head is not main and head.term >= settings.term
        visit = Visit(main=main, notice=notice, other_main=head if is_replaced else None)
        if main and not self._understood(main):
            return self._result(visit)
        is_latest = main and main.edition >= self._store.edition_held()  # or the stick is old
        if main and is_latest and self._store.keys.public in main.put_out:
            files.delete(files.names_of(self._card(settings).stem))
            self._membership.be_put_out([*main.school, *main.ended])
            return Visit(put_out=True)
        if main and take:
            if not self._membership.may_enter(main.school, main.ended, settings):
                return self._result(visit._replace(other_school=True))
            settings = settings._replace(
                teacher=settings.teacher and self._membership.is_ours(main.school)
            )
            self._membership.enter(main.school, main.ended, secret, settings)
            if main.edition >= self._store.edition_held():  # or this stick is an older one
                has_pin = self._store.adopt_pin(main.pin, main.school)
                orders = {"term": main.term, "locked": main.locked and has_pin}
                visit = visit._replace(orders=orders | {"teacher": settings.teacher})
            visit = visit._replace(joined=main.key, whole=self._take_room(files, main, cards))
        elif not (settings.admitted and (not head or self._membership.is_ours(head.school))):
            return self._result(visit)
        newest = self._store.newest_round()
        if when := self._publish(files, self._card(settings), cards, None):
            self._store.handed_over(newest)
        return self._result(visit._replace(when=when))

    def _take_room(self, files: RoomFiles, main: PcCard, cards: list[PcCard]) -> bool:
        """Returns whether this station has all of its main PC's pages."""
        if whole := self._reader.take(files, main, from_station=False):
            self._store.follow(main.event, main.edition)
        for card in self._of_our_school(cards):
            if not card.is_main and card.key not in main.put_out and card.version == VERSION:
                self._reader.take(files, card, from_station=True)
        return whole

    def _sweep(self, files: RoomFiles, cards: list[PcCard], own: PcCard) -> None:
        """Remove the files that may hold an erased name. Their rows are here by now, and a PC
        that comes back writes its own again."""
        doomed = files.copies()
        others = [card for card in cards if card.stem != own.stem]
        for card in others:
            behind = is_same(card.school, own.school) and card.erasures != own.erasures
            if is_same(card.school, own.ended) or (
                behind and card.stem not in self._reader.awaited
            ):
                doomed |= files.names_of(card.stem)
        old = next((card for card in cards if card.stem == own.stem), None)
        if (own.erasures or own.ended) and not (old and is_current(old, own)):
            listed = {files.card_name(card.stem) for card in cards}
            listed |= {files.page_name(card.stem, page) for card in cards for page in card.pages}
            doomed |= {name for name in files.found.keys() - listed if not name.endswith(".room")}
        files.delete(doomed)

    def _publish(
        self, files: RoomFiles, own: PcCard, cards: list[PcCard], addresses: list[str] | None
    ) -> float | None:
        """Returns the time, if it worked. With `addresses`, it writes the room's notice too."""
        old = next((card for card in cards if card.stem == own.stem), None)
        try:
            self._writer.publish(files, own, old)
            if addresses is not None:
                files.write_notice(RoomNotice(own.key, addresses))
        except WrongSchool:
            return None  # this PC has just been erased, and the next visit will say so
        except OSError as error:
            self._problems.append(problem_of(error, self.folder, writing=True))
            return None
        self._chosen = False
        mended = files.card_name(own.stem).removesuffix(".card")
        self._reader.damaged = [name for name in self._reader.damaged if mended not in name]
        return time.time()

    def _without_a_code(self, found: Listing, rooms: list[str], settings: LinkSettings) -> Visit:
        """The folder can still say where the main PC listens, or it may not be sealed yet."""
        notices = [share_files.read_notice(self.folder, r) for r in rooms[: share_files.MOST_ROOMS]]
        ours = [each for each in notices if each and each.key == (settings.key or each.key)]
        if len(ours) == 1:
            return Visit(notice=ours[0], needs_code=True)
        if not self._unsealed or self._unsealed[0] != found:
            self._unsealed = found, self._take_unsealed_as_station(found, settings)
        visit = self._unsealed[1]
        return visit if visit.joined or visit.other_school else Visit(needs_code=bool(rooms))

    def _take_unsealed_as_station(self, found: Listing, settings: LinkSettings) -> Visit:
        """Until its main PC is upgraded and seals the folder, a station only reads it."""
        cards = unsealed.cards(self.folder, found)
        main = unsealed.leader(card for card in cards if card.key == (settings.key or card.key))
        if main is None or self._store.keys.public in main.put_out:
            return Visit()
        room = unsealed.read(self.folder, cards, {main.key, main.follows} - {""}, erasures=True)
        if not self._membership.may_enter(room.school, (), settings):
            return Visit(other_school=True)
        self._membership.enter(room.school, (), None, settings)
        self._take_unsealed(room)
        self._store.follow(main.event, main.edition)
        self._problems.append(Problem(ProblemKind.UPDATE_OTHER, main.name))
        return self._result(Visit(joined=main.key, whole=not room.damaged))

    def _take_unsealed_as_main(
        self, found: Listing, settings: LinkSettings, *, first: bool
    ) -> list[str]:
        """Take in this room's unsealed files, on the `first` visit only. Returns their names."""
        names = list(filter(unsealed.is_old_file, found))
        cards, keys = unsealed.cards(self.folder, names), {self._store.keys.public, settings.key}
        ours = unsealed.of_room(cards, keys - {""})
        if ours and first:
            with suppress(WrongSchool):  # it has been erased since
                self._take_unsealed(unsealed.read(self.folder, cards, keys - {""}, erasures=False))
        if len(ours) == len(cards) and not (first and not ours):
            return names
        return [name for name in names if any(card.stem in name for card in ours)]

    def _take_unsealed(self, room: unsealed.OldRoom) -> None:
        self._reader.damaged += room.damaged
        self._reader.rounds += self._store.take(room.rows, room.school, from_station=False)
        self._reader.rounds += self._store.take(room.from_stations, room.school, from_station=True)

    def _card(self, settings: LinkSettings) -> PcCard:
        """This PC's card, before its pages are listed."""
        store = self._store
        return PcCard(
            version=VERSION,
            key=store.keys.public,
            pc=store.pc,
            name=store.name,
            is_main=settings.is_main,
            teacher=settings.is_main or settings.teacher,
            term=settings.term,
            school=store.membership.ids,
            ended=store.membership.ended,
            event=store.event,
            edition=store.edition() if settings.is_main else store.edition_held(),
            pin=store.pin if settings.is_main else "",
            locked=store.locked if settings.is_main else None,
            erasures=store.erasures(),
        )

    def _look(self) -> Listing:
        self._problems = []
        self._reader.begin()
        if self._chosen:
            self.folder.mkdir(exist_ok=True)
        return share_files.listing(self.folder)

    def _cards(self, files: RoomFiles) -> list[PcCard]:
        cards, damaged = files.cards()
        self._reader.damaged += damaged
        return cards

    def _of_our_school(self, cards: list[PcCard]) -> list[PcCard]:
        """With this PC's own: if its disk has been put back, its files know more than it does."""
        return [card for card in cards if self._membership.is_ours(card.school)]

    def _understood(self, card: PcCard) -> bool:
        if card.version != VERSION:
            kind = ProblemKind.UPDATE_OTHER if card.version < VERSION else ProblemKind.UPDATE_THIS
            self._problems.append(Problem(kind, card.name))
        return card.version == VERSION

    def _out_of_reach(self, error: OSError) -> Visit:
        writing = self._chosen and not isinstance(error, FileNotFoundError)
        self._writer.checked = self._chosen = False
        return Visit(problems=(problem_of(error, self.folder, writing=writing),))

    def _result(self, visit: Visit) -> Visit:
        reader = self._reader
        problems = (
            *(Problem(ProblemKind.BAD_FILE, name) for name in reader.damaged),
            *self._problems,
        )
        return visit._replace(
            problems=problems, rounds=reader.rounds, awaiting=bool(reader.awaited)
        )
