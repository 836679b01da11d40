"""Deciding what a PC becomes when it meets a main PC or a folder, and what to ask first.

All of it is slow. A refusal leaves the PC's school, role and PIN as they were.
"""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.i18n import _, plural
from game.link import problems
from game.link.folder import share, share_files
from game.link.folder.share_files import Listing, RoomFiles
from game.link.membership import ROOM
from game.link.settings import LinkSettings
from game.link.sync_store import LINK_SETTING, SyncStore
from game.link.view import FoundMain, Problem, ProblemKind
from game.link.wire import discovery, sealing
from game.link.wire.network import Address, Network, parse_address
from game.refusal import Refusal
from game.school.ownership import is_same
from game.school.school import School
from game.school.storage.upgrades import share_folder as unsealed


class FolderAnswers(NamedTuple):
    """What the teacher has said about a folder."""

    code: str = ""
    yes: bool = False  # to giving up this PC's school
    own_room: bool = False  # beside the rooms that are there
    may_lead: bool = True  # or else this PC has only asked to join


NO_ANSWERS = FolderAnswers()


class NeedsCode(Refusal):
    """The folder holds another room, and the code was not given."""


class OtherSchool(Refusal):
    """Joining would give up this PC's school. The message says what it would forget."""

    def __init__(self, school: School) -> None:
        count = school.players.count()
        super().__init__(
            _(
                "That main PC holds another school. To join it, this PC would forget {pupils},"
                " {events} and {rounds}. What no other PC has is first saved as a file in"
                " {folder}.",
                pupils=plural("{n} pupil", "{n} pupils", count.pupils + count.left),
                events=plural("{n} event", "{n} events", len(school.events.all()) - 1),
                rounds=plural("{n} round", "{n} rounds", school.rounds.count()),
                folder=school.folder,
            )
        )


def stored_settings(school: School) -> LinkSettings | None:
    stored = school.settings.get(LINK_SETTING)
    return LinkSettings.read(stored) if stored else None


def commit(school: School, store: SyncStore, settings: LinkSettings) -> None:
    old = stored_settings(school)
    if not (settings.is_main or settings.admitted or settings.leaving) and settings != old:
        store.start_afresh()
    if settings != old:
        store.save_settings(settings)


def as_main(school: School) -> LinkSettings:
    """The settings of a main PC. On a station, this is a take-over."""
    old = stored_settings(school)
    if old is None or old.is_main:
        return old or LinkSettings(is_main=True)
    school.ownership.found()
    listening = bool(old.address) or not old.folder
    return LinkSettings(
        True, old.key, listening=listening, folder=old.folder, locked=old.locked, term=old.term + 1
    )


def by_network(
    school: School, where: str | FoundMain, network: Network, *, yes: bool, patience: float = 0.0
) -> LinkSettings:
    """The settings of a station. A new key at a known address is refused without `yes`."""
    old = stored_settings(school)
    station = old if old and not old.is_main else None
    if isinstance(where, FoundMain):
        return _network_station_of(school, where, yes)
    address = parse_address(where)
    if station and station.address == str(address) and not yes:
        return station
    is_free = school.ownership.is_empty and old is None
    found = None if is_free else _find(address, network, patience)
    if found and found.school:
        return _network_station_of(school, found._replace(address=str(address)), yes)
    if found:
        raise Refusal(problems.explain(Problem(ProblemKind.UPDATE_OTHER)))
    if not (is_free or station or yes):
        raise Refusal(_("Nobody answers at {address}.", address=address))
    folder = old.folder if old else ""
    settings = LinkSettings(False, address=str(address), folder=folder, teacher=bool(station))
    return leaving(school, settings) if yes else settings


def _network_station_of(school: School, main: FoundMain, yes: bool) -> LinkSettings:
    """A station that changes its main PC may hold corrections which the new one never had."""
    old, owner = stored_settings(school), school.ownership
    settings = _station_of(school, main, yes)._replace(address=main.address)
    moves = old and old.key != main.key and owner.is_ours(main.school) and not owner.is_empty
    return settings._replace(teacher=True) if moves else settings


def by_folder(school: School, where: Path, answers: FolderAnswers) -> LinkSettings:
    """The settings for a folder. A PC that starts a room is its main; others keep their role."""
    folder = share_files.folder_in(where)
    if not (answers.may_lead or os.path.isdir(folder)):  # noqa: PTH112 - it never raises
        raise Refusal(problems.no_main_in(folder))
    settings = _role_in(school, folder, answers)
    if settings.is_main and not answers.may_lead:
        raise Refusal(problems.no_main_in(folder))
    return settings


def check_code(where: Path, code: str) -> None:
    """Refuse a code that opens no room in the folder."""
    with suppress(OSError):
        _secret_for(
            share_files.rooms(share_files.listing(share_files.folder_in(where))), code or "?", None
        )


def _role_in(school: School, folder: Path, answers: FolderAnswers) -> LinkSettings:
    old = stored_settings(school)
    store = SyncStore(school, is_main=old is None or old.is_main)
    try:
        folder.mkdir(exist_ok=True)
        found = share_files.listing(folder)
    except OSError as error:
        raise Refusal(problems.explain(share.problem_of(error, folder, writing=True))) from error
    unchanged = (old or LinkSettings(is_main=True))._replace(folder=str(folder))
    known, rooms = store.membership.secret, share_files.rooms(found)
    if answers.own_room:
        if known and known.id in rooms:  # that room is another main PC's now
            store.membership.keep(sealing.new_secret())
        return unchanged
    secret = _secret_for(rooms, answers.code, known)
    if secret is None:
        return _beside_other_rooms(school, store, found, unchanged, answers.yes)

    cards, damaged = RoomFiles(folder, secret, found).cards()
    head = share_files.leader(c for c in cards if not is_same(c.school, school.ownership.ended))
    if secret == known and (head is None or head.key == store.keys.public):
        return unchanged._replace(term=max(unchanged.term, head.term if head else 0))
    if head is None or head.key == store.keys.public:
        bad = Problem(ProblemKind.BAD_FILE, damaged[0]) if damaged else None
        raise Refusal(problems.explain(bad) if bad else problems.no_main_in(folder))
    if secret == known and old and old.term > head.term:
        return unchanged  # the room has had a take-over that this folder has yet to hear of
    is_its_station = secret == known and not unchanged.is_main
    if store.keys.public in head.put_out and not is_its_station:
        raise Refusal(problems.put_out())
    main = FoundMain("", head.key, (), "", head.school, head.ended)
    settings = _station_of(school, main, answers.yes)._replace(folder=str(folder))
    school.settings.set(ROOM, secret)
    return settings


def leaving(school: School, settings: LinkSettings) -> LinkSettings:
    """Record the teacher's yes. The school goes only once the other main PC admits this one."""
    old = stored_settings(school)
    was_station = bool(old and not old.teacher and (old.admitted or old.was_station))
    return settings._replace(
        leaving=not school.ownership.is_empty, was_station=was_station, teacher=False
    )


def _station_of(school: School, main: FoundMain, yes: bool) -> LinkSettings:
    old, owner = stored_settings(school), school.ownership
    station = old if old and not old.is_main else None
    settings = LinkSettings(False, main.key, folder=old.folder if old else "")
    if station:
        settings = (
            station if station.key == main.key else settings._replace(teacher=station.teacher)
        )
    elif old:  # its files on some stick still say that it is the main PC
        settings = settings._replace(term=old.term + 1)
    if owner.is_ours(main.school):
        return settings if station else settings._replace(teacher=not owner.is_empty)
    # Another main PC's erasure may not be this room's, so that one asks.
    is_erased = settings.admitted and is_same(owner.ids, main.ended)
    if is_erased or (owner.is_empty and not (old and old.is_main)):
        return settings
    if not (yes or (station and station.leaving and station.key == main.key)):
        raise OtherSchool(school)
    return leaving(school, settings if settings is station else settings._replace(folder=""))


def _secret_for(
    rooms: Sequence[str], code: str, known: sealing.RoomSecret | None
) -> sealing.RoomSecret | None:
    """The room that a code opens or, with no code, this PC's own if it is there."""
    if not (code and rooms):
        return known if known and known.id in rooms else None
    tried = (sealing.try_code(room, code) for room in rooms[: share_files.MOST_ROOMS])
    if secret := next(filter(None, tried), None):
        return secret
    raise Refusal(_("That room code is not right. The main PC shows it under Other PCs."))


def _beside_other_rooms(
    school: School, store: SyncStore, found: Listing, unchanged: LinkSettings, yes: bool
) -> LinkSettings:
    """For a folder with no sealed room of this PC's. One of format 2 needs no code."""
    folder = Path(unchanged.folder)
    cards = unsealed.cards(folder, found)
    if unchanged.is_main and unsealed.of_room(cards, {store.keys.public, unchanged.key} - {""}):
        return unchanged
    if share_files.rooms(found):
        raise NeedsCode(
            _(
                "{folder} belongs to a room that this PC is not in, and needs its code.",
                folder=folder,
            )
        )
    head = unsealed.leader(cards)
    if head is None:
        if any(map(unsealed.is_old_file, (n for n in found if not n.startswith(".")))):
            raise Refusal(problems.no_main_in(folder))
        return unchanged
    room = unsealed.read(folder, cards, {head.key, head.follows} - {""}, erasures=False)
    owner = school.ownership
    if store.membership.secret and is_same(room.school, [*owner.ids, *owner.ended]):
        return unchanged  # a sealed room ignores files that are not sealed
    settings = _station_of(school, FoundMain("", head.key, (), "", room.school), yes)
    school.settings.set(ROOM, None)
    return settings._replace(folder=str(folder))


def _find(address: Address, network: Network, patience: float) -> FoundMain | None:
    deadline = time.monotonic() + patience
    while True:
        found = discovery.describe(discovery.ask(network, [address], broadcast=False, wanted=""))
        if found or time.monotonic() >= deadline:
            return next(iter(found), None)
        time.sleep(0.1)
