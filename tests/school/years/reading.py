"""What is really in a data folder or on a stick."""

import gzip
import json
import zlib

from game.link.wire.sealing import RoomSecret
from tests.school.years import cast


def school_of(school):
    (only,) = school.ownership.ids or [None]
    return only


def standing(school):
    """A PC's role, school, room code and main PC."""
    tie, room = school.settings.get("link"), school.settings.get("link_room")
    role = "alone" if not tie else "main" if tie["is_main"] else "station"
    return role, school_of(school), room and room[1], tie["key"] if role == "station" else None


def unpacked(path):
    data = path.read_bytes()
    return gzip.decompress(data[42:]) if data.startswith(b"RECREO\r\n") else data


def saved_schools(folder):
    return sorted(folder.glob("saved-school-*.recreo"), key=lambda p: (len(p.name), p.name))


def rounds_in_file(path):
    rows = [json.loads(line) for line in unpacked(path).splitlines()[1:]]
    return {row[1] for row in rows if row[0] == "rounds"}


def rounds_in_database(school):
    return {key for (key,) in school.store.fetch("SELECT id FROM rounds")}


def rounds_kept(school):
    return rounds_in_database(school).union(*map(rounds_in_file, saved_schools(school.folder)))


def surnames_on_disk(folder):
    """By file. The lock is empty, and Windows would not let it be read."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.name: cast.surnames_in(unpacked(path)) for path in paths}


def unsealed(folder, room_id, code):
    """The content of each of a room's files, whatever a sync tool has called it."""
    for path in folder.rglob(f"*{room_id}*"):
        data = path.read_bytes()
        is_clear = path.suffix == ".room"
        yield zlib.decompress(data if is_clear else RoomSecret(room_id, code).unseal(data))


def everything(school):
    """All that a refusal must leave as it was."""
    tables = "rounds", "facts WHERE kind != 'pc'", "erased"
    rows = [school.store.fetch(f"SELECT * FROM {table}") for table in tables]
    saved = [path.read_bytes() for path in saved_schools(school.folder)]
    return standing(school), school.pin.stored, school.events.current().id, rows, saved


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
