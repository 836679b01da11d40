"""Crashes, damage, and disks that fill up or go away."""

import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

import game
from game.refusal import Refusal
from game.school.model import Event
from game.school.school import School
from game.school.sharing.exchange import export, merge
from game.school.storage import backups, schema

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")
SAVER = """
import sys
from pathlib import Path
from game.school.model import Play
from game.school.school import School
school = School(Path(sys.argv[1]))
words = [{"answer": "árbol", "found": True, "guesses": ["playa"] * 50}]
play = Play("words", "contest", "5", {}, "won", (1,), 9, True, {"words": words})
while True:
    saved = school.rounds.save("progra02", play)
    print(saved.id if school.saving else "unsaved", flush=True)
    if saved.sequence % 40 == 0:
        school.upkeep()
"""


def saver(folder):
    command = [sys.executable, "-c", SAVER, str(folder)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(game.__file__).parents[1])


def scores(school):
    return [saved.play.score[0] for saved in school.rounds.all()]


@pytest.mark.parametrize("seed", range(4))
def test_no_acknowledged_round_is_lost_in_200_kills(tmp_path, seed):
    rng, acknowledged = random.Random(seed), set()
    for kill in range(50):
        with saver(tmp_path) as child:
            first = child.stdout.readline()
            time.sleep(rng.uniform(0, 0.02))
            child.kill()
            assert first
            acknowledged.update((first + child.stdout.read()).decode().split())
        # Every other time the first look is read-only, so it cannot play the journal back.
        with School(tmp_path, read_only=kill % 2 == 0) as school:
            assert acknowledged <= {saved.id for saved in school.rounds.all()}
            assert school.history.count() == school.rounds.count()
            school.upkeep()
            assert school.notices == []
    assert (tmp_path / "HistoricodeJugadas").stat().st_size >= 160 * len(acknowledged)


def test_a_second_copy_is_refused_but_a_reader_is_not(school, play, files, tmp_path):
    school.rounds.save("progra02", play(1, word="casa"))
    before = files(school.folder)
    with pytest.raises(Refusal, match="already open"):
        School(school.folder)
    with School(school.folder, read_only=True) as reader:
        reader.upkeep()
        export(reader, tmp_path / "out")
        with pytest.raises(Refusal, match="reading only"):
            reader.settings.set("a", 1)
        assert files(school.folder) == before
        for _round in reader.rounds.all():
            school.rounds.save("progra02", play(2, word="mesa"))
            break
        assert school.saving
        assert reader.history.count() == 2


def test_reading_a_folder_that_is_not_there_does_not_make_it(tmp_path):
    with School(tmp_path / "none", read_only=True) as reader:
        assert (reader.rounds.count(), reader.notices) == (0, [])
    assert list(tmp_path.iterdir()) == []


def test_odd_folders(tmp_path, pc):
    (tmp_path / "file").write_text("x")
    for name in "file", "file/inside":
        with pytest.raises(Refusal, match="is a file"):
            School(tmp_path / name)
    school = pc("Año 100% #1/día")
    assert school.saving
    assert (school.folder / "recreo.sqlite3").stat().st_size > 0


@pytest.mark.parametrize("read_only", [False, True])
def test_a_newer_database_is_refused_untouched(school, files, read_only):
    school.close()
    with closing(sqlite3.connect(school.store.path)) as db:
        db.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = files(school.folder)
    with pytest.raises(Refusal, match="newer version"):
        School(school.folder, read_only=read_only)
    assert files(school.folder) == before


def test_backups_rotate_and_are_made_only_after_a_change(school, play):
    for score in range(7):
        school.rounds.save("progra02", play(score))
        school.upkeep()
        school.upkeep()
    assert [int(path.stem[-8:]) for path in backups.newest_first(school.folder)] == [7, 6, 5, 4, 3]


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"x" * 9000, lambda d: d[:4096]])
def test_a_ruined_database_is_set_aside_and_the_last_good_backup_restored(pc, play, spoil):
    school = pc()
    school.pin.set("2468")
    for score in 1, 2:
        school.rounds.save("progra02", play(score))
        school.upkeep()
    school.close()
    ruined = spoil(school.store.path.read_bytes())
    school.store.path.write_bytes(ruined)
    backups.newest_first(school.folder)[0].write_bytes(b"also ruined")
    school = pc()
    assert (scores(school), school.saving, school.pin.is_set) == ([1], True, True)
    assert "damaged" in school.notices.pop()
    assert school.notices == []
    assert [path.read_bytes() for path in (school.folder / "damaged").iterdir()] == [ruined]


def test_whichever_page_is_ruined_the_rounds_of_the_backup_survive(pc, play, enrol, tmp_path):
    school = pc("good")
    (ana,) = enrol(school, "Ana Gómez/1A")
    school.rounds.save(ana, play(1, word="casa"))
    school.upkeep()
    school.rounds.save(ana, play(2, word="mesa"))
    school.close()
    good, kept = school.store.path.read_bytes(), []
    for at in range(0, len(good), 4096):
        folder = shutil.copytree(school.folder, tmp_path / str(at))
        (folder / "recreo.sqlite3").write_bytes(good[:at] + b"\xaa" * 4096 + good[at + 4096 :])
        with School(folder) as copy:
            copy.rounds.save(ana, play(3, word="rosa"))
            assert copy.rankings.table("words", "3")[0].score == (1,)
            copy.upkeep()
            assert (copy.saving, len(copy.notices)) == (True, 1)
            assert copy.history.count() == len(scores(copy))
            kept.append(scores(copy))
    # The round played since the backup is lost only with its own page, or the list of tables.
    assert kept.count([1, 3]) == 2
    assert kept.count([1, 2, 3]) == len(kept) - 2


@pytest.mark.parametrize("old", [b'"missed":[', b'"given":"'])
def test_a_changed_byte_that_sqlite_cannot_see_is_mended(pc, play, enrol, contents, tmp_path, old):
    school = pc()
    school.rounds.save(enrol(school, "Ana Gómez/1A")[0], play(1))
    school.upkeep()
    before = contents(school)
    school.close()
    school.store.path.write_bytes(school.store.path.read_bytes().replace(old, old[:-1] + b"?"))
    school = pc()
    export(school, tmp_path / "out")
    merge(pc("b"), tmp_path / "out")
    assert contents(school) == contents(pc("b")) == before
    assert len(school.notices) == 1


def test_a_full_disk_loses_nothing(pc, play):
    school = pc()
    school.rounds.save("progra02", play(1, word="casa"))
    school.store.fetch("PRAGMA max_page_count = 1")
    school.rounds.save("progra02", play(2, detail={"missed": ["7 × 8"] * 2_000}))
    school.rounds.save("progra02", play(3, word="mesa"))
    assert (school.saving, scores(school), school.history.count()) == (False, [1, 2, 3], 2)
    assert school.retry()
    assert (school.folder / "HistoricodeJugadas").stat().st_size == 320
    assert scores(pc()) == [1, 2, 3]


def test_a_folder_that_is_read_only_from_the_start(pc, play, monkeypatch):
    pc().rounds.save("progra02", play(1))
    connect = schema.connect
    with monkeypatch.context() as patch:
        # As SQLite does with a file that it may not write. Permissions do not stop root.
        patch.setattr(schema, "connect", lambda path, mode="ro": connect(path, "ro"))
        school = pc()
        assert not school.saving
        school.rounds.save("progra02", play(2))
        assert (school.retry(), scores(school), school.notices) == (False, [1, 2], [])
    assert school.retry()
    assert scores(pc()) == [1, 2]


@posix
@pytest.mark.parametrize("readable", [True, False])
def test_play_goes_on_while_the_folder_is_away(pc, play, enrol, tmp_path, monkeypatch, readable):
    school = pc()
    ana, bea = enrol(school, "Ana Gómez/1A", "Bea Ruiz/1A")
    event = school.events.start(Event(tries=1))
    school.pin.set("2468")
    school.rounds.save(ana, play(5))
    school.upkeep()
    school.folder.rename(tmp_path / "away")
    if not readable:
        monkeypatch.setattr(backups, "copy_to_memory", lambda path, db: None)
    school.rounds.save(ana, play(1))
    assert (school.saving, school.retry(), school.folder.exists()) == (False, False, False)
    assert scores(school) == ([5, 1] if readable else [1])
    assert school.events.current() == event
    school.pin.check("2468")
    leo = school.players.register("Leo", 0, "", "8-9", "secret")
    school.settings.set("sound", False)
    school.pin.set("1357")
    other = pc("other")
    export(school, tmp_path / "day")
    merge(other, tmp_path / "day")
    other.erase_player(bea)
    export(other, tmp_path / "erased")
    assert merge(school, tmp_path / "erased", erasures=True).leftovers
    assert school.players.get(bea) is None
    school.upkeep()
    (tmp_path / "away").rename(school.folder)
    assert school.retry()
    assert not any(b"Ruiz" in path.read_bytes() for path in school.folder.rglob("*.sqlite3"))
    school = pc()
    assert [saved.status for saved in school.rounds.all()] == ["counted", "over_limit"]
    assert school.players.sign_in("Leo", "secret") == leo
    assert school.settings.get("sound", True) is False
    school.pin.check("1357")


@posix
def test_a_deleted_database_is_noticed_and_written_again(pc, play):
    school = pc()
    school.rounds.save("progra02", play(1))
    school.store.path.unlink()
    school.upkeep()
    assert not school.saving
    assert school.retry()
    assert scores(pc()) == [1]


@posix
def test_a_folder_that_is_away_at_the_start_keeps_its_own_data(pc, play, enrol, tmp_path):
    real = pc("real")
    real.pin.set("2468")
    real.settings.set("kiosk", True)
    real.rounds.save("progra02", play(1))
    (ana,) = enrol(real, "Ana Gómez/1A")
    export(real, tmp_path / "copy")
    real.erase_player(ana)
    real.close()
    (tmp_path / "a").symlink_to(tmp_path / "stick")
    school = pc()
    school.rounds.save("progra02", play(2))
    merge(school, tmp_path / "copy")
    school.rounds.save(ana, play(3))
    school.pin.set("1111")
    school.settings.set("kiosk", False)
    assert not school.retry()
    real.folder.rename(tmp_path / "stick")
    assert school.retry()
    assert (sorted(scores(school)), school.settings.get("kiosk")) == ([1, 2], True)
    assert "had been erased" in school.notices[0]
    school.pin.check("2468")


def test_reads_go_on_during_a_backup(pc, play, monkeypatch):
    school, seen = pc(), []
    school.rounds.save("progra02", play(1))

    def read_on_another_thread(*_arguments):
        thread = threading.Thread(target=lambda: seen.append(school.rounds.count()))
        thread.start()
        thread.join(20)

    monkeypatch.setattr(backups, "make", read_on_another_thread)
    school.upkeep()
    assert seen == [1]


def test_another_thread_sees_all_of_a_merge_or_none_and_never_waits(pc, play, enrol, send):
    school, other, seen = pc(), pc("b"), []
    other.events.start(Event(name="Fair"))
    other.rounds.save(enrol(other, *(f"P{n} X/1A" for n in range(250)))[0], play(1))

    def look():
        seen.append((len(school.players.all()), school.events.current().name, school.pin.is_set))

    def look_on_another_thread(_done):
        looks = len(seen)
        thread = threading.Thread(target=look, daemon=True)
        thread.start()
        thread.join(10)
        assert len(seen) == looks + 1

    before = school.changes
    send(other, school, progress=look_on_another_thread)
    assert len(seen) > 2
    assert seen == [(3, "", False)] * (len(seen) - 1) + [(253, "Fair", False)]
    assert school.changes > before


def test_one_thread_reads_while_another_writes(school, play):
    def write():
        for score in range(100):
            school.rounds.save(school.players.register(f"N{score}", 0, "", "", "").id, play(score))
            if score % 25 == 0:
                school.upkeep()

    writer = threading.Thread(target=write)
    writer.start()
    while writer.is_alive():
        table = school.rankings.table("duel", "3")
        assert [row.score for row in table] == [(score,) for score in range(len(table))]
        time.sleep(0.001)
    assert (school.rounds.count(), school.saving) == (100, True)
