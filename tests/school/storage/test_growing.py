"""Upgrades from earlier versions, and living with what later ones write."""

import gzip
import hashlib
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

import game
from game.refusal import Refusal
from game.school.model import Event
from game.school.rules import event_facts
from game.school.school import School
from game.school.sharing import feed
from game.school.sharing.exchange import export, merge
from game.school.storage import backups, checks, derived, fields, merging, schema
from game.school.storage.upgrades import database as upgrades

SAMPLES = Path(__file__).with_name("version_1")
ORIGINAL = gzip.decompress((SAMPLES / "recreo.sqlite3.gz").read_bytes())
# Ends the process, with no cleaning up, at the nth statement or file operation of opening a folder.
# A cache of one page makes SQLite write to the file in mid-transaction, as it does with much data.
# The authorizer stops the folder's own cache settings from replacing that one.
DYING = """
import os, sqlite3, sys
from pathlib import Path
from game.school.school import School
from game.school.storage import schema

def step(*_anything):
    global left
    left -= 1
    if left == 0:
        os._exit(9)

def keep_the_cache(_action, name, *_rest):
    return sqlite3.SQLITE_IGNORE if name in ("cache_size", "cache_spill") else sqlite3.SQLITE_OK

def connect(*arguments, real=schema.connect):
    db = real(*arguments)
    db.execute("PRAGMA cache_size = 1")
    db.set_authorizer(keep_the_cache)
    db.set_trace_callback(step)
    return db

schema.connect = connect
left = int(sys.argv[2])
sys.addaudithook(lambda event, _details: event.startswith(("open", "os.", "sqlite3")) and step())
School(Path(sys.argv[1])).close()
print(-left)
"""


def old_folder(folder, database=ORIGINAL):
    folder.mkdir()
    (folder / "recreo.sqlite3").write_bytes(database)
    shutil.copy(SAMPLES / "HistoricodeJugadas", folder)
    return folder


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "runs"')]


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()[42:]).splitlines()]


def seal(path, lines):
    packed = gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())
    path.write_bytes(b"RECREO\r\n\0\3" + hashlib.sha256(packed).digest() + packed)


def test_an_upgrade_backs_up_first_and_gives_the_tables_of_a_new_database(pc, tmp_path):
    old_folder(tmp_path / "a")
    (tmp_path / "original").write_bytes(ORIGINAL)
    school = pc()
    backup = school.folder / "backups/recreo-version-1.sqlite3"
    assert dump(backup) == dump(tmp_path / "original")
    assert sql(backup, "PRAGMA user_version") == [(1,)]
    assert sql(school.store.path, "PRAGMA user_version") == [(3,)]
    for table in schema.STORED:
        columns = f"PRAGMA table_info({table})"
        assert school.store.fetch(columns) == pc("new").store.fetch(columns)
    for number in range(backups.KEPT + 1):
        school.settings.set("number", number)
        school.upkeep()
    assert backup.exists()


def test_an_upgraded_database_feeds_a_station(pc, contents, take, tmp_path):
    old_folder(tmp_path / "a")
    school, station, page = pc(), pc("b"), feed.FeedPage([], "", True, [])
    while page.more:
        page = feed.read(school, page.cursor, most_rows=1)
        rows = feed.check(page.rows, from_station=False)
        take(school, station, rows)
        assert station.store.read(merging.waiting) == []
    assert contents(station) == contents(school)


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgrade_killed_at_any_moment_leaves_the_old_data_or_the_new(
    tmp_path, contents, released_years, version
):
    two_years = (released_years(35) / "main/recreo.sqlite3").read_bytes()
    original = ORIGINAL if version == 1 else two_years

    def open_and_die(folder, moment):
        command = [sys.executable, "-c", DYING, str(folder), str(moment)]
        return subprocess.run(command, cwd=Path(game.__file__).parents[1], capture_output=True)

    whole = old_folder(tmp_path / "whole", original)
    old = dump(whole / "recreo.sqlite3")
    steps = int(open_and_die(whole, 0).stdout)
    new = dump(whole / "recreo.sqlite3")
    with School(whole) as school:
        expected = contents(school)
    outcomes = []
    for moment in [*range(1, 30, 2), *range(30, steps, steps // 25), steps]:
        folder = old_folder(tmp_path / str(moment), original)
        assert open_and_die(folder, moment).returncode == 9
        torn = (folder / "recreo.sqlite3").read_bytes() != original
        with School(folder, read_only=True, strict=True) as reader:
            assert contents(reader) == expected
        found = dump(folder / "recreo.sqlite3")
        assert found in (old, new)
        outcomes.append("new" if found == new else "rolled back" if torn else "old")
        with School(folder) as school:
            assert (contents(school), school.saving, school.notices) == (expected, True, [])
        assert not list(folder.rglob("*.unfinished"))
    assert set(outcomes) == {"old", "rolled back", "new"}


def test_with_no_room_for_the_backup_play_goes_on_and_the_file_waits(pc, play, tmp_path):
    folder = old_folder(tmp_path / "a")
    (folder / "backups").write_text("in the way")
    school = pc()
    school.rounds.save("progra02", play(1))
    assert (school.retry(), school.rounds.count(), school.notices) == (False, 6, [])
    assert school.store.path.read_bytes() == ORIGINAL
    (folder / "backups").unlink()
    assert school.retry()
    assert pc().rounds.count() == 6


@pytest.mark.parametrize("when", ["before the upgrade", "straight after it"])
def test_a_damaged_old_folder_is_restored(pc, tmp_path, contents, when):
    old_folder(tmp_path / "sound")
    folder = old_folder(tmp_path / "a")
    if when == "before the upgrade":
        (folder / "backups").mkdir()
        (folder / "backups/recreo-00000001.sqlite3").write_bytes(ORIGINAL)
    else:
        pc().close()
    (folder / "recreo.sqlite3").write_bytes(b"ruined")
    assert contents(pc()) == contents(pc("sound"))


def test_reading_an_old_folder_changes_no_byte(pc, files, contents, tmp_path):
    folder = old_folder(tmp_path / "a")
    before = files(folder)
    reader = pc(read_only=True, strict=True)
    reader.upkeep()
    export(reader, tmp_path / "out")
    merge(pc("b"), tmp_path / "out")
    assert contents(pc("b")) == contents(reader)
    assert (reader.rounds.count(), reader.notices) == (5, [])
    reader.close()
    assert files(folder) == before


def test_new_rules_derive_the_tables_afresh(pc, play, contents, monkeypatch):
    school = pc()
    school.rounds.save("progra02", play(1, word="casa"))
    before, cursor = contents(school), feed.latest(school)
    school.close()
    sql(school.store.path, "DELETE FROM results")
    monkeypatch.setattr(derived, "VERSION", derived.VERSION + 1)
    assert contents(pc(read_only=True)) == before
    school = pc()
    assert (contents(school), school.notices, feed.latest(school)) == (before, [], cursor)


def test_the_next_version_can_add_a_field_and_a_column(pc, play, send, tmp_path, monkeypatch):
    @dataclass(frozen=True)
    class NextEvent(Event):
        motto: str = "none yet"

    old_folder(tmp_path / "old")
    school = pc()
    school.events.start(Event(name="Fair"))
    school.rounds.save("progra02", play(1))
    school.close()
    monkeypatch.setattr(event_facts, "Event", NextEvent)
    monkeypatch.setitem(fields._FACTS["event"], "motto", checks.name)
    monkeypatch.setattr(schema, "VERSION", 4)
    add_column = "ALTER TABLE rounds ADD COLUMN weather TEXT"
    monkeypatch.setitem(upgrades.STEPS, 3, lambda db: db.execute(add_column))
    for name, rounds in ("a", 1), ("old", 5):
        school = pc(name)
        assert school.events.current().motto == "none yet"
        school.rounds.save("progra02", play(2))
        assert (school.rounds.count(), school.saving, school.notices) == (rounds + 1, True, [])
        assert sql(school.store.path, "SELECT DISTINCT weather FROM rounds") == [(None,)]
        assert sql(school.store.path, "PRAGMA user_version") == [(4,)]
    assert (tmp_path / "a/backups/recreo-version-3.sqlite3").exists()


@pytest.fixture
def later(pc, play, enrol, tmp_path):
    """The lines of a file from a version that knows more than this one."""
    school = pc("later")
    ana, bea = enrol(school, "Ana Gómez/1A", "Bea Ruiz/1A")
    event = school.events.start(Event(name="Fair")).id
    school.rounds.save(ana, play(1))
    school.erase_player(bea)
    export(school, tmp_path / "later.recreo")
    header, *lines = lines_of(tmp_path / "later.recreo")
    for line in lines:
        if line[0] == "rounds":
            line[-1] = json.dumps(json.loads(line[-1]) | {"weather": "rain"})
        elif line[0] == "facts" and line[1] in ("player", "event") and not line[3]:
            more = {"motto": "¡Ole!"} | ({"language": "eu"} if line[1] == "event" else {})
            line[4] = json.dumps(json.loads(line[4]) | more)
        line += [7, {"column": ["ñ"]}]
    facts = [
        ("team", "red", "", "[1]"),
        ("player", ana, "shoe", "38"),
        ("words", "eu", "", '"etxe"'),
    ]
    facts += [("event", event, "theme", '"sea"'), ("event", "open", "theme", '"sky"')]
    return [header, *lines[:-1], *(["facts", *fact, 1, "pc"] for fact in facts), lines[-1]]


@pytest.mark.parametrize("way", ["by file", "by link", "through a restore"])
def test_what_a_later_version_added_passes_through_whole(pc, later, take, tmp_path, way):
    seal(tmp_path / "in", later)
    school = pc()
    assert merge(school, tmp_path / "in").rounds == 1
    if way == "by link":
        rows = feed.check(feed.read(school).rows, from_station=False)
        take(school, pc("b"), rows, event=later[0]["event"])
    elif way == "through a restore":
        school.upkeep()
        school.store.recover(sqlite3.DatabaseError())
    school = pc("b" if way == "by link" else "a")
    school.upkeep()
    assert (school.events.current().name, school.notices) == ("Fair", [])
    export(school, tmp_path / "out")
    assert all(line in lines_of(tmp_path / "out") for line in later[1:])


def test_a_missing_field_takes_its_default(school, later, tmp_path):
    (entry,) = [line for line in later[1:] if line[:2] == ["facts", "event"] and not line[3]]
    entry[4] = '{"name": "Bare"}'
    seal(tmp_path / "in", later)
    merge(school, tmp_path / "in")
    assert school.events.current() == Event(entry[2], "Bare")


@pytest.mark.parametrize(("writer", "cause"), [("99.0", "newer version"), ("0.9", "damaged")])
def test_a_row_that_only_a_later_version_could_take_is_not_damage(
    school, later, tmp_path, writer, cause
):
    seal(tmp_path / "in", [later[0] | {"recreo": writer}, *later[1:], ["medals", "gold"]])
    with pytest.raises(Refusal, match=cause):
        merge(school, tmp_path / "in")


@pytest.mark.parametrize("meets_it", ["saving", "upkeep", "reading"])
def test_a_later_version_that_takes_over_mid_run_is_left_alone(school, play, files, meets_it):
    school.rounds.save("progra02", play(1))
    school.upkeep()
    sql(school.store.path, "PRAGMA user_version = 4")
    sql(school.store.path, "ALTER TABLE results RENAME TO outcomes")
    before = files(school.folder)
    if meets_it != "saving":
        school.upkeep() if meets_it == "upkeep" else school.rounds.count()
    school.rounds.save("progra02", play(2))
    assert (school.retry(), school.rounds.count()) == (False, 2)
    assert ["newer version" in notice for notice in school.notices] == [True]
    assert files(school.folder) == before


def test_a_later_versions_backups_are_neither_passed_over_nor_rotated(pc, files):
    school = pc()
    school.upkeep()
    (theirs,) = backups.newest_first(school.folder)
    sql(theirs, "PRAGMA user_version = 4")
    school.close()
    sound = school.store.path.read_bytes()
    school.store.path.write_bytes(b"ruined")
    before = files(school.folder)
    with pytest.raises(Refusal, match="newer version"):
        School(school.folder)
    assert files(school.folder) == before
    school.store.path.write_bytes(sound)
    school = pc()
    for number in range(backups.KEPT + 1):
        school.settings.set("number", number)
        school.upkeep()
    assert theirs.exists()


def test_a_later_versions_history_file_is_kept(pc, play):
    school = pc()
    school.rounds.save("progra02", play(1, word="casa"))
    history = school.folder / "HistoricodeJugadas"
    theirs = b"\2" + history.read_bytes()[1:]
    history.write_bytes(theirs)
    school = pc()
    school.rounds.save("progra02", play(2, word="mesa"))
    assert (school.folder / "backups/recreo-history-1").read_bytes() == theirs
    assert [record.word for record in school.history.read(0, 9)] == ["casa", "mesa"]
    (notice,) = school.notices
    assert "is kept" in notice and "damage" not in notice
