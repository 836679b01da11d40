"""Pages of rows between a main PC and its stations."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from game.school.model import Event
from game.school.sharing import feed
from game.school.storage import merging
from game.school.storage.checks import Invalid

CLASS = ("Ana Gómez/1A", "Bea Ruiz/1A", "Cai Sol/1B")


def remembered(school):
    sql = "SELECT key, value FROM local WHERE kind = 'cursor'"
    return {key: json.loads(value) for key, value in school.store.fetch(sql)}


def take(school, rows, *, from_station, **options):
    """As rows of its own school."""
    if not school.ownership.ids:
        school.ownership.found()
    ids = school.ownership.ids
    return feed.take(school, rows, of_school=ids, from_station=from_station, **options)


def pull(source, target, *, station=False, pages=1_000, **limits):
    """Carry pages as a link does. `station` says that the source is one. Returns the rows."""
    key, carried = source.folder.name, []
    for _page in range(pages):
        after = remembered(target).get(key, "")
        page = feed.read(source, after, as_station=station, **limits)
        rows = feed.check(json.loads(json.dumps(page.rows)), from_station=station)
        event = source.events.current().id
        take(target, rows, from_station=station, event=event, remember={key: page.cursor})
        carried += page.rows
        if not page.more:
            break
    return carried


def scores(school):
    return sorted(saved.play.score[0] for saved in school.rounds.all())


@pytest.fixture
def main(pc, play, enrol):
    school = pc("main")
    ana, bea, _cai = enrol(school, *CLASS)
    school.events.start(Event(name="Fair", tries=1))
    school.rounds.save(ana, play(1, word="árbol"))
    school.rounds.save(bea, play(2))
    return school


@pytest.mark.parametrize("limits", [{}, {"most_rows": 1}, {"most_bytes": 300}], ids=str)
def test_a_station_gets_everything_once_and_then_only_what_is_new(main, pc, contents, limits):
    station = pc("station")
    pull(main, station, **limits)
    assert contents(station) == contents(main)
    assert station.events.current().name == "Fair"
    assert remembered(pc("station")) == {"main": feed.latest(main)}
    station = pc("station")
    assert pull(main, station, **limits) == []
    ana = main.players.in_class("1A")[0].id
    for percent in 150, 200:  # the second replaces a row that has gone already
        main.players.change(ana, time_percent=percent)
        assert remembered(station)["main"] != feed.latest(main)
        assert [row[3] for row in pull(main, station, **limits)] == ["time_percent"]
        assert station.players.get(ana).time_percent == percent


def test_a_page_keeps_to_its_limits(main):
    assert len(feed.read(main).rows) > 6
    for limits in {"most_rows": 1}, {"most_bytes": 10}:
        page = feed.read(main, **limits)
        assert (len(page.rows), page.more) == (1, True)


def test_a_restart_keeps_cursors_good_and_settings_are_no_change(main, pc):
    cursor = feed.read(main).cursor
    main = pc("main")
    main.settings.set("muted", True)
    assert feed.latest(main) == cursor
    main.events.set_word_list("es", "casa\n")
    assert len(feed.read(main, cursor).rows) == 1


@pytest.mark.parametrize("cursor", ["x", ":", "a:1", "a:-1", "a:²", "a:" + "9" * 5_000], ids=len)
def test_a_cursor_that_is_not_ours_starts_from_nothing(main, cursor):
    assert feed.read(main, cursor) == feed.read(main)


@pytest.mark.parametrize("running", [False, True], ids=["shut down", "while running"])
def test_a_disk_put_back_from_an_image_loses_no_round(main, pc, play, tmp_path, running):
    station = pc("station")
    station.rounds.save("progra02", play(10))
    if not running:
        station = pc("station")
    shutil.copytree(station.folder, tmp_path / "image", ignore=shutil.ignore_patterns("*.lock"))
    station.rounds.save("progra02", play(11))
    pull(station, main, station=True)
    station.close()
    shutil.copytree(tmp_path / "image", station.folder, dirs_exist_ok=True)
    station = pc("station")
    for score in 12, 13:  # the first takes the very stamp that the cursor names
        station.rounds.save("progra02", play(score))
    pull(station, main, station=True)
    assert scores(main) == [1, 2, 10, 11, 12, 13]


def test_a_rebuilt_or_emptied_pc_asks_again_and_is_read_again(main, pc, play):
    station = pc("station")
    pull(main, station)
    station.upkeep()
    cursor = feed.latest(station)
    station.close()
    station.store.path.write_bytes(b"ruined")
    station = pc("station")
    assert remembered(station) == {}
    assert feed.read(station, cursor) == feed.read(station)
    pull(main, station)
    cursor = feed.latest(station)
    station.erase_everything()
    assert remembered(station) == {}
    assert feed.read(station, cursor).cursor == feed.latest(station) != cursor
    pull(main, station)
    assert scores(station) == [1, 2]


def test_a_station_sends_its_rounds_and_only_the_entries_that_they_need(main, pc, play, enrol):
    station = pc("station")
    dan, _eva = enrol(station, "Dan Paz/2A", "Eva Luz/2A")
    station.events.start(Event(name="Own"))
    station.players.change(dan, time_percent=300)
    station.players.register("Leo", 0, "", "8-9", "secret")
    sent, skipped = (station.rounds.save(dan, play(score)) for score in (3, 4))
    station.rounds.void(sent.id)
    text = json.dumps(pull(station, main, station=True, skip={skipped.id}))
    assert not any(word in text for word in ("Eva", "void", '"time_percent", "300"', "scrypt"))
    assert scores(main) == [1, 2, 3]
    assert main.players.get(dan).name == "Dan Paz"
    assert main.events.current().name == "Fair"
    (leo,) = [player for player in main.players.all() if player.given == "Leo"]
    assert main.players.has_password(leo.id)


@pytest.mark.parametrize("checked_as_station", [True, False])
def test_a_station_can_change_nothing(main, pc, contents, checked_as_station):
    main.players.register("Leo", 0, "", "8-9", "secret")
    station, before = pc("station"), contents(main)
    pull(main, station)
    ana, bea = (player.id for player in station.players.in_class("1A"))
    (leo,) = [player.id for player in station.players.all() if player.given == "Leo"]
    station.players.change(ana, given="Anna")
    station.players.set_password(leo, "")
    station.events.save(replace(station.events.current(), tries=9))
    station.events.set_word_list("es", "casa\n")
    station.rounds.grant_try(ana)
    station.rounds.void(station.rounds.of_player(ana)[0].id)
    station.erase_player(bea)
    lines = feed.read(station).rows
    lines += [
        [*line[:4], line[4].replace("Fair", "Mine").replace("Cai", "Kai"), 99, line[6]]
        for line in lines
        if line[0] == "facts" and not line[3]
    ]
    rows = feed.check(lines, from_station=checked_as_station)
    cursor = feed.latest(main)
    take(main, rows, from_station=True, event="open")
    assert (contents(main), feed.latest(main)) == (before, cursor)
    assert main.events.current().name == "Fair"


def test_a_round_waits_for_its_player_and_holds_nothing_up(main, pc, play):
    rows, station = feed.check(feed.read(main).rows, from_station=False), pc("station")
    main.events.choose("open")
    main.rounds.save("progra02", play(3))
    rounds = feed.check([r for r in feed.read(main).rows if r[0] == "rounds"], from_station=False)
    fair = main.events.all()[1]
    take(station, rounds, from_station=False, event=fair.id, remember={"main": "here"})
    assert (scores(station), remembered(station)) == ([3], {"main": "here"})
    station = pc("station")
    assert (take(station, rows[:-2], from_station=False), scores(station)) == (2, [1, 2, 3])
    assert station.events.current() == fair
    assert station.store.read(merging.waiting) == []


def test_waiting_rounds_are_limited_and_can_be_erased(main, pc, monkeypatch):
    monkeypatch.setattr(merging, "MAX_WAITING", 1)
    station = pc("station")
    lines = [row for row in feed.read(main).rows if row[0] == "rounds"]
    take(station, feed.check(lines, from_station=False), from_station=False)
    (stray,) = station.store.read(merging.waiting)
    take(station, feed.check([["erased", stray.player]], from_station=False), from_station=False)
    assert station.store.read(merging.waiting) == []


@pytest.mark.parametrize("lines", [None, {}, [[]], [["local", "pc"]], [["rounds", "x"]]], ids=str)
def test_a_bad_page_is_refused(lines):
    with pytest.raises(Invalid):
        feed.check(lines, from_station=True)


def test_another_schools_page_stores_neither_rows_nor_its_cursor(main, pc):
    station = pc("station")
    pull(main, station)
    before = remembered(station)
    main.erase_player(main.players.in_class("1A")[0].id)
    rows = feed.check(feed.read(main).rows, from_station=False)
    with pytest.raises(feed.WrongSchool):
        feed.take(station, rows, of_school=["other"], from_station=False, remember={"main": "x"})
    assert (remembered(station), scores(station)) == (before, [1, 2])


def test_many_stations_take_one_commit_and_the_history_file_follows(main, pc, play):
    rows, commits = [], []
    for number in range(3):
        station = pc(f"station {number}")
        station.rounds.save("progra02", play(number, word="casa"))
        rows += feed.check(feed.read(station, as_station=True).rows, from_station=True)
    main.store.watchers.append(lambda: commits.append(main.changes))
    assert take(main, rows, from_station=True) == 3
    assert commits == [main.changes]
    assert len(main.history.read(0, 9)) == 4
    main.close()
    assert (main.folder / "HistoricodeJugadas").stat().st_size == 4 * 160


def test_a_round_moved_away_from_a_pupil_survives_their_erasure_in_any_paging(main, pc):
    station = pc("station")
    pull(main, station)
    ana, bea = (player.id for player in main.players.in_class("1A"))
    (played,) = main.rounds.of_player(ana)
    main.rounds.move(played.id, "progra01")
    main.erase_player(ana)
    main.rounds.move(played.id, bea)  # so the only move now comes after the erasure
    pull(main, station, most_rows=1)
    assert len(station.rounds.of_player(bea)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_room_agrees_however_its_pages_are_cut(main, pc, play, contents, seed):
    rng, stations = random.Random(seed), [pc("a"), pc("b")]
    for _step in range(50):
        school = rng.choice([main, *stations])
        who, rounds = rng.choice(school.players.all()).id, list(school.rounds.all())
        what, cut = rng.randrange(10), {"pages": rng.randint(1, 3), "most_rows": rng.randint(1, 4)}
        if what < 3 or not rounds:
            school.rounds.save(who, play(rng.randrange(9)))
        elif school is not main:
            pull(main, school, **cut) if what < 7 else pull(school, main, station=True, **cut)
        elif what < 8:
            main.rounds.move(rng.choice(rounds).id, who)
        elif what == 8:
            main.rounds.void(rng.choice(rounds).id)
        else:
            main.erase_player(who)
    for station in stations:
        pull(station, main, station=True, most_rows=2)
    for station in stations:
        pull(main, station, most_rows=2)
        assert contents(station) == contents(main)


def test_asking_for_changes_uses_indexes_alone(main):
    plan = main.store.fetch(
        f"EXPLAIN QUERY PLAN {feed._CHANGES}{feed._IN_ORDER}", {"after": 1, "most": 9}
    )
    steps = [step for *_ids, step in plan]
    assert sum("INTEGER PRIMARY KEY" in step for step in steps) == 3
    assert not any("SCAN" in step or "TEMP B-TREE" in step for step in steps)
