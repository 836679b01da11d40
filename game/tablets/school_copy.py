"""Looks after the copy of the school that the seats' process plays on. All of it is slow."""

import json
from contextlib import suppress
from sqlite3 import Connection

from game.link.sync_store import place
from game.link.wire.listener import TABLETS
from game.refusal import Refusal
from game.school.school import School
from game.school.sharing import feed
from game.school.storage import files, merging, schema, tablets_folder

_CURSOR = f"from {place(TABLETS, without_corrections=True)}"


def mark_in_use(school: School) -> None:
    folder = school.folder / files.TABLETS
    folder.mkdir(exist_ok=True)
    (folder / tablets_folder.UNCOLLECTED).touch()


def collect(school: School) -> None:
    """Take what a seats' process that has ended did not hand over, and delete an outdated copy.

    If one is still running, or the disk fails, that waits for the next call.
    """
    folder = school.folder / files.TABLETS
    # The lock keeps an erasure from deleting the copy meanwhile.
    with school.store.writing, suppress(Refusal, *schema.TROUBLE):
        if not (school.saving and (folder / files.DATABASE).exists()):
            return
        with School(folder, tablets_of=school.store.pc_id) as copy:
            is_ours = school.ownership.is_ours(copy.ownership.ids)
            if is_ours:
                _take_rounds(school, copy)
                _take_new_passwords(school, copy)
        if not school.saving:
            return
        # A PC with no pupil or event has no lasting id by which it could know the copy again.
        if not is_ours or school.ownership.is_empty or (folder / tablets_folder.OUTDATED).exists():
            tablets_folder.delete(school.folder)
        (folder / tablets_folder.UNCOLLECTED).unlink(missing_ok=True)


def passwords(school: School) -> dict[str, str]:
    """The stored hashes, from memory."""
    rows = school.store.cache.rows("password")
    return {owner: json.loads(value) for _kind, owner, _key, value in rows}


def store_passwords(school: School, hashes: dict[str, str]) -> None:
    def work(db: Connection) -> None:
        for player, stored in hashes.items():
            merging.put_local(db, "password", player, "", stored)

    if not hashes.items() <= passwords(school).items():
        school.store.write(work)


def _take_rounds(school: School, copy: School) -> None:
    cursor, more = school.store.read(_cursor), True
    while more:
        rows, cursor, more, ids = feed.read(copy, cursor, as_station=True)
        checked = feed.check(rows, from_station=True)
        feed.take(school, checked, of_school=ids, from_station=True, remember={_CURSOR: cursor})


def _cursor(db: Connection) -> str:
    return str(merging.get_local(db, "cursor", "", _CURSOR, ""))


def _take_new_passwords(school: School, copy: School) -> None:
    known = passwords(school)
    chosen = {
        player: stored
        for player, stored in passwords(copy).items()
        if player not in known and (found := school.players.get(player)) and found.kind == "guest"
    }
    store_passwords(school, chosen)
