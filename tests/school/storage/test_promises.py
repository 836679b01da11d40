"""Promises that are easy to break with one small change, and that no journey would notice."""

import gzip
import json
import os
import sqlite3
from contextlib import closing

import pytest

from game.refusal import Refusal
from game.school.sharing import feed
from game.school.sharing.exchange import export, merge
from game.school.storage import backups, checks, exchange_file, files, merging, row_format
from game.school.storage.row_format import Erased, Fact

ANA = "Ana Gómez/1A"


def rows_of(school, **options):
    return feed.check(feed.read(school, **options).rows, from_station=False)


def stored(school):
    return b"".join(path.read_bytes() for path in school.folder.rglob("*.sqlite3"))


def test_a_file_with_a_round_of_nobody_is_refused_whole(pc, play, enrol, tmp_path):
    source, school = pc("b"), pc()
    source.rounds.save(enrol(source, ANA)[0], play(1))
    source.rounds.save("progra02", play(2))
    with (tmp_path / "day").open("w+b") as file:
        rounds = [row for row in rows_of(source) if not isinstance(row, Fact)]
        exchange_file.write(file, tmp_path / "day", {"event": "open", "school": []}, rounds)
    with pytest.raises(Refusal, match="damaged"):
        merge(school, tmp_path / "day")
    assert school.rounds.count() == 0


def test_an_export_beside_an_arcade_leaves_out_a_round_whose_player_it_missed(school, play, enrol):
    school.rounds.save("progra02", play(1))
    rounds = []
    for table, row in merging.all_rows(school.store.fetch):
        if table == "rounds" and not rounds:
            school.rounds.save(enrol(school, ANA)[0], play(2))
        rounds += [row.player] if table == "rounds" else []
    assert rounds == ["progra02"]


def test_a_cursor_from_beyond_the_last_change_is_stale(school, play):
    school.rounds.save("progra02", play(1))
    run, stamp = feed.latest(school).split(":")
    assert feed.read(school, f"{run}:{int(stamp) + 1}") == feed.read(school)


def test_commits_reach_the_disk_and_deleted_rows_are_blanked(school):
    assert school.store.fetch("PRAGMA synchronous") == [(3,)]  # EXTRA
    assert school.store.fetch("PRAGMA secure_delete") == [(1,)]


def test_a_draft_reaches_the_disk_before_it_takes_the_name(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda _file: flushed.append((tmp_path / "day").exists()))
    with files.replacing(tmp_path / "day") as draft:
        draft.write_text("whole")
    assert flushed[:1] == [False]


def test_nothing_is_shown_before_it_is_committed(school):
    seen = []

    def look(statement):
        if statement == "COMMIT":
            seen.append(school.settings.get("muted"))

    school.store.read(lambda db: db.set_trace_callback(look))
    school.settings.set("muted", True)
    assert (seen, school.settings.get("muted")) == ([None], True)


def test_a_damaged_old_database_is_not_kept_as_the_backup_of_an_upgrade(pc, frozen_database):
    path = frozen_database(1)
    with closing(sqlite3.connect(path)) as db:
        ((page,),) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'results_in_order'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xaa" * 4096)
    school = pc()
    assert (school.rounds.count(), len(school.notices)) == (5, 1)
    assert backups.before_upgrades(school.folder) == []


@pytest.fixture
def stray(pc, play, enrol):
    """A round of Ana's, without Ana."""
    source = pc("source")
    source.rounds.save(enrol(source, ANA)[0], play(1, word="zurrón"))
    return rows_of(source)[-1]


def test_a_round_that_waits_outlasts_a_full_disk(pc, stray, take):
    school = pc()
    school.store.recover(OSError())
    take(school, school, [stray], from_station=True)
    assert school.retry()
    assert pc().store.read(merging.waiting) == [stray]


@pytest.mark.parametrize("everywhere", [False, True])
def test_erasing_everything_takes_what_is_easily_forgotten(school, stray, take, everywhere):
    take(school, school, [stray], from_station=True)
    school.store.correct(("final", "f", "heat", {"name": "Zenobia"}))
    school.players.remember("progra02", "note", "Zenobia")
    school.erase_everything(everywhere)
    assert "zurrón".encode() not in stored(school)
    assert b"Zenobia" not in stored(school)


def test_an_erasure_leaves_no_old_copy_in_a_free_page(school, enrol):
    school.store.fetch("PRAGMA secure_delete = OFF")  # as when SQLite has moved a row
    (ana,) = enrol(school, ANA)
    school.players.remember(ana, "note", "Zenobia " * 5_000)
    school.erase_player(ana)
    assert b"Zenobia" not in stored(school)


def test_an_erasure_by_link_cleans_the_backups_at_once(school, enrol, take):
    (ana,) = enrol(school, ANA)
    school.upkeep()
    take(school, school, [Erased(ana)])
    assert "Gómez".encode() not in stored(school)


def test_a_pupil_with_no_round_is_not_erased_unasked(pc, enrol, send):
    a, b = pc("a"), pc("b")
    enrol(a, ANA)
    send(a, b)
    b.erase_player(b.players.in_class("1A")[0].id)
    assert send(b, a).held.names == ("Ana Gómez",) and a.players.count().pupils == 1


def test_erasing_one_twin_spares_the_round_that_meant_the_other(pc, play, enrol, send):
    a, b = pc("a"), pc("b")
    pupils = enrol(a, "Maria Gil/1A", "María Gil/1A")
    b.rounds.save(enrol(b, "María Gil/1A")[0], play(1))
    send(b, a)
    assert [saved.player for saved in a.rounds.all()] == [pupils[1]]
    a.erase_player(pupils[0])
    assert [saved.player for saved in a.rounds.all()] == [pupils[1]]


def test_a_station_cannot_outbid_a_later_first_entry(pc, enrol, take):
    main, station = pc("main"), pc("station")
    enrol(station, ANA)
    (entry,) = [row for row in rows_of(station) if (row.kind, row.field) == ("player", "")]
    take(station, main, [entry._replace(counter=99)], from_station=True)
    assert entry._replace(counter=1) in rows_of(main)


@pytest.mark.parametrize("event", ["open", "unknown"])
def test_a_file_cannot_put_no_event_in_force(school, tmp_path, event):
    with (tmp_path / "day").open("w+b") as file:
        exchange_file.write(file, tmp_path / "day", {"event": event, "school": []}, [])
    merge(school, tmp_path / "day")
    assert school.events.current().id == "open"


@pytest.mark.parametrize("key", ["progra02", "open"])
def test_what_every_pc_is_born_with_cannot_be_erased(key):
    with pytest.raises(checks.Invalid):
        row_format.from_line(["erased", key])


@pytest.mark.parametrize(
    ("refused", "allowed"),
    [
        (r'"\u0000"', r'"\\u0000"'),
        (r'"\ud800"', r'"\u00f1"'),
        ("[" * 9 + "]" * 9, "[" * 8 + '"[[[["' + "]" * 8),
        ("1" * 25, f'["{"1" * 25}", {"1" * 24}]'),
        ("1e999", "1e99"),
        ("NaN", '"NaN"'),
    ],
)
def test_the_limits_of_json(refused, allowed):
    assert checks.parse(allowed) == json.loads(allowed)
    with pytest.raises(checks.Invalid):
        checks.parse(refused)


def test_no_secret_is_stored_plain_or_leaves_the_pc(school, tmp_path):
    school.pin.set("24682468")
    school.players.register("Leo", 0, "", "8-9", "mandarina")
    school.settings.set("link_keys", "private key")
    school.players.remember("progra02", "note", "private note")
    assert b"24682468" not in stored(school)
    assert b"mandarina" not in stored(school)
    export(school, tmp_path / "day")
    sent = gzip.decompress((tmp_path / "day").read_bytes()[42:]).decode()
    sent += json.dumps([feed.read(school, as_station=flag).rows for flag in (False, True)])
    assert "Leo" in sent
    assert "scrypt" not in sent
    assert "private" not in sent


def test_a_pc_put_back_at_each_boot_keeps_the_last_boots_export(pc, play, tmp_path):
    pc().rounds.save("progra02", play(0))
    image = pc().store.path.read_bytes()
    for boot in 1, 2:
        pc().close()
        (tmp_path / "a" / files.DATABASE).write_bytes(image)
        school = pc()
        school.rounds.save("progra02", play(boot))
        kept = export(school, tmp_path / "Results.recreo")
    assert kept == tmp_path / "Results (1).recreo"
