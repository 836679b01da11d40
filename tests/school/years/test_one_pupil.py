"""A class or a pupil is the same one on every PC. Small cases of what whole years bring about."""

import datetime
import shutil

import pytest

from game.school.model import Division, Entry, Event
from game.school.rules.register import Register
from game.school.sharing import feed
from game.school.sharing.exchange import merge
from game.school.spelling import class_key
from tests.school.years import cast

PLAN = Event(tries=1, divisions=(Division("y", "8-9", ("4A",)), Division("o", "10-11", ("5A",))))


def lines(*classes):
    """From "3A: Ana Eva" and the like."""
    parts = (each.partition(": ") for each in classes)
    return [Entry(given, "Paz", name) for name, _, names in parts for given in names.split()]


def register(school):
    players = school.players
    return [f"{c}: {' '.join(p.given for p in players.in_class(c))}" for c in players.classes()]


def find(school, given, school_class):
    return next(p for p in school.players.in_class(school_class) if p.given == given).id


def scores(school, player):
    return sorted(played.play.score[0] for played in school.rounds.of_player(player))


def hand_in(station, main):
    page = feed.read(station, as_station=True)
    rows = feed.check(page.rows, from_station=True)
    feed.take(main, rows, of_school=page.school, from_station=True)


def podiums(school, event):
    prizes = school.rankings.prizes(event)
    return {p.division.id: [row.player.given for row in p.standings] for p in prizes}


@pytest.mark.parametrize(
    "spellings",
    [
        ["3A", "3ro A", "3er A", "3r A", "3rd A", "3.er A", "3roA", "3RO. A", "3o A", "Tercero A"],
        ["1º ESO B", "1r ESO B", "1ro ESO-B", "Primero ESO B"],
        ["5", "5to", "5th", "Quinto"],
        ["Year 2 B", "Year 2nd B"],
        ["5è C", "5C"],
    ],
)
def test_an_ordinal_is_its_number(spellings):
    assert len(set(map(class_key, spellings))) == 1


def test_letters_that_are_no_ordinal_still_tell_classes_apart():
    names = [
        "3",
        "3R",
        "3A",
        "3RA",
        "4TB",
        "4B",
        "4T",
        "4",
        "7RD",
        "7",
        "5 E A",
        "5A",
        "3O",
        "3N A",
    ]
    assert len(set(map(class_key, names))) == len(names)


@pytest.mark.parametrize("old_first", [True, False])
def test_version_1s_pupil_of_3ro_a_is_todays_of_3er_a(school, play, tmp_path, old_first):
    (old,) = lines("3ro A: Ana")
    cast.write_version_1(tmp_path / "old", "open", [old], [])
    if old_first:
        merge(school, tmp_path / "old")
    school.players.follow_list(lines("3er A: Ana"))
    school.rounds.save(find(school, "Ana", "3A"), play(1))
    merge(school, tmp_path / "old")
    (ana,) = school.players.in_class("3A")
    assert scores(school, ana.id) == [1]


def test_namesakes_who_come_to_share_a_class_stay_two(school):
    school.players.follow_list(lines("4A: Ana", "4B: Ana"))
    school.players.change(find(school, "Ana", "4A"), school_class="4B")
    school.upkeep()
    assert register(school) == ["4B: Ana Ana"]


@pytest.mark.parametrize("turn", [1, -1])
def test_a_fresh_import_does_not_take_a_pupil_for_an_earlier_namesake(school, pc, play, send, turn):
    fresh, later = pc("b"), lines("4A: Ana Bea Cai", "5A: Ana Eva Fe")
    school.players.follow_list(lines("3A: Ana Bea Cai", "4A: Ana Eva Fe"))
    older = find(school, "Ana", "4A")
    school.rounds.save(older, play(1))
    school.players.follow_list(later)
    fresh.players.follow_list(later)
    fresh.rounds.save(find(fresh, "Ana", "4A"), play(2))
    fresh.rounds.save(find(fresh, "Ana", "5A"), play(3))
    send(*(school, fresh)[::turn])
    send(*(fresh, school)[::turn])
    for each in school, fresh:
        assert register(each) == ["4A: Ana Bea Cai", "5A: Ana Eva Fe"]
        assert [scores(each, find(each, "Ana", name)) for name in ("4A", "5A")] == [[2], [1, 3]]


def test_same_pupil_makes_one_of_a_pupil_who_was_doubled(school, play):
    ids = [pupil.id for pupil in school.players.add(lines("4A: Ana", "5A: Ana"))]
    for score, pupil in enumerate(ids, 1):
        school.rounds.save(pupil, play(score))
    school.players.join(ids[1], ids[0])
    school.players.follow_list(lines("5A: Ana"), whole_school=True)
    assert school.players.count() == (1, 0, 0)
    assert scores(school, find(school, "Ana", "5A")) == [1, 2]


def test_a_leaver_is_not_her_namesake_in_the_year_above(school):
    school.players.follow_list(lines("4A: Ana Bea Cai", "5A: Ana Eva"))
    school.players.follow_list(lines("4A: Bea Cai", "5A: Ana Eva"))
    assert school.players.count() == (4, 0, 1)


def test_extra_time_from_another_pcs_import_holds_and_can_be_changed(school, pc, send):
    fresh = pc("b")
    school.players.follow_list(lines("4A: Ana Bea"))
    school.players.follow_list(lines("5A: Ana Bea"))
    fresh.players.follow_list(lines("5A: Ana Bea"))
    fresh.players.change(find(fresh, "Ana", "5A"), time_percent=150)
    send(fresh, school)
    ana = find(school, "Ana", "5A")
    assert school.players.need(ana).time_percent == 150
    school.players.change(ana, time_percent=100)
    send(fresh, school)
    assert school.players.need(ana).time_percent == 100


@pytest.mark.parametrize("change", [{"given": "Anna"}, {"school_class": "5B"}])
def test_a_corrected_pupil_is_not_doubled_by_a_fresh_import(school, pc, send, change):
    fresh = pc("b")
    school.players.follow_list(lines("4A: Ana Bea"))
    ana = find(school, "Ana", "4A")
    school.players.change(ana, given=change.get("given", "Ana"))
    school.players.follow_list(lines("5A: Ana Bea"))
    school.players.change(ana, **change)
    fresh.players.follow_list(lines("5A: Ana Bea"))
    send(fresh, school)
    assert school.players.count().pupils == 2


def test_a_round_that_comes_after_next_years_list_stands_in_its_own_class(school, pc, play, send):
    b, event = pc("b"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    b.rounds.save(find(b, "Ana", "4A"), play(1))
    school.players.follow_list(lines("5A: Ana Bea"))
    school.rounds.save(find(school, "Bea", "5A"), play(2))
    send(b, school)
    assert podiums(school, event) == {"y": ["Ana"], "o": ["Bea"]}
    school.players.change(find(school, "Ana", "5A"), school_class="4B")
    school.players.change(find(school, "Ana", "4B"), school_class="5A")
    assert podiums(school, event) == {"o": ["Ana", "Bea"]}


@pytest.mark.parametrize(
    ("in_force", "days", "group"),
    [("open", 0, "o"), ("open", 6, "o"), ("open", 8, "y"), ("", 0, "o"), ("", 1, "y")],
)
def test_a_corrected_class_holds_for_an_event_that_is_still_on(school, play, in_force, days, group):
    school.players.follow_list(lines("4A: Ana"))
    event, ana, now = school.events.start(PLAN), find(school, "Ana", "4A"), datetime.datetime.now()
    school.rounds.now = lambda: now
    school.rounds.save(ana, play(1))
    school.events.choose(in_force or school.events.start(PLAN).id)
    school.players.today = lambda: now.date() + datetime.timedelta(days=days)
    school.players.change(ana, school_class="5A")
    assert podiums(school, event) == {group: ["Ana"]}


def test_the_first_try_counts_on_a_pc_that_is_put_back_at_each_boot(school, pc, play, send):
    b = pc("b")
    school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    image, ana = shutil.copy(b.store.path, b.folder.parent), find(b, "Ana", "4A")
    b.rounds.save(find(b, "Bea", "4A"), play(-5))
    b.rounds.save(ana, play(-28))
    send(b, school)
    b.close()
    shutil.copy(image, b.store.path)
    again = pc("b")
    again.rounds.now = lambda: datetime.datetime.now() + datetime.timedelta(days=1)
    assert again.rounds.save(ana, play(-2)).pc == b.store.pc_id
    send(again, school)
    assert school.rankings.table("duel", "3")[0].score == (-28,)


def test_a_write_leaves_the_register_ready_for_the_loop(school, monkeypatch):
    school.upkeep()
    school.players.follow_list(lines("4A: Ana"))
    monkeypatch.setattr(Register, "__init__", lambda *_: pytest.fail("built by its reader"))
    assert register(school) == ["4A: Ana"]


def test_a_pc_that_has_the_list_late_does_not_put_a_pupil_back_a_year(school, pc, play, send):
    b = pc("b")
    school.players.follow_list(lines("4A: Ana Bea"))
    event = school.events.start(PLAN)
    send(school, b)
    school.players.follow_list(lines("5A: Ana Bea"))
    school.rounds.save(find(school, "Ana", "5A"), play(1))
    hand_in(school, b)
    b.players.follow_list(lines("5A: Ana Bea"))
    assert podiums(b, event) == {"o": ["Ana"]}


@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize("first", ["María", "Maria"])
def test_twins_stay_themselves_when_one_pc_knew_only_one(pc, play, send, first, turn):
    school, b = sorted((pc("a"), pc("b")), key=lambda each: each.store.pc_id)[::turn]
    later = lines("5A: María Maria Bea Cai Dan")
    school.players.follow_list(lines("4A: María Maria Bea Cai Dan"))
    b.players.follow_list(lines(f"4A: {first} Bea Cai Dan"))
    for each in school, b:
        each.players.follow_list(later)
    for given in "María", "Maria":
        b.rounds.save(find(b, given, "5A"), play(len(given.encode())))
    send(b, school)
    assert school.players.count() == (5, 0, 0)
    assert [scores(school, find(school, given, "5A")) for given in ("María", "Maria")] == [[6], [5]]


def test_a_merge_without_erasures_does_not_move_a_round_to_an_erased_pupil(school, pc, play, send):
    b = pc("b")
    school.players.follow_list(lines("4A: Ana Bea"))
    saved, bea = school.rounds.save(find(school, "Ana", "4A"), play(1)), find(school, "Bea", "4A")
    send(school, b)
    b.rounds.move(saved.id, bea)
    school.erase_player(bea)
    send(b, school)
    assert scores(school, saved.player) == [1]


def test_a_stations_namesakes_stay_two_on_the_main_pc(school, pc, play):
    b = pc("b")
    b.players.follow_list(lines("4A: Ana Ana"))
    for pupil in b.players.in_class("4A"):
        b.rounds.save(pupil.id, play(1))
    school.ownership.adopt(b.ownership.ids)
    hand_in(b, school)
    school.upkeep()
    assert register(school) == ["4A: Ana Ana"]


def test_one_pupil_from_each_years_list_is_joined_by_the_next_import(school, pc, send):
    b = pc("b")
    school.players.follow_list(lines("4A: Ana"))
    b.players.follow_list(lines("5A: Ana Bea"))
    send(b, school)
    school.players.follow_list(lines("5A: Ana Bea"), whole_school=True)
    assert school.players.count() == (2, 0, 0)


def test_an_old_event_played_in_the_new_class_stands_there(school, pc, play, send):
    b, event = pc("b"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    school.events.start(PLAN)
    for each in school, b:
        each.players.follow_list(lines("5A: Ana Bea"))
    b.rounds.save(find(b, "Ana", "5A"), play(1))
    send(b, school)
    assert podiums(school, event) == {"o": ["Ana"]}


def test_a_late_round_stands_in_its_own_class_in_another_school_too(school, pc, play, send):
    b, other, event = pc("b"), pc("other"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    b.rounds.save(find(b, "Ana", "4A"), play(1))
    school.players.follow_list(lines("5A: Ana Bea"))
    send(b, school)
    other.players.follow_list(lines("4A: Ana Bea"))
    send(school, other)
    assert podiums(other, event) == podiums(school, event) == {"y": ["Ana"]}


def test_undoing_same_pupil_takes_back_the_others_class_and_extra_time(school, play):
    event = school.events.start(PLAN)
    bea, eva = (pupil.id for pupil in school.players.add(lines("4A: Bea", "5A: Eva")))
    school.players.change(bea, time_percent=150)
    school.rounds.save(bea, play(1))
    for _twice in range(2):
        school.players.join(eva, bea)
        assert school.players.need(eva).time_percent == 150
        school.players.separate(bea)
    school.rounds.save(eva, play(2))
    assert podiums(school, event) == {"y": ["Bea"], "o": ["Eva"]}
    assert [school.players.need(each).time_percent for each in (bea, eva)] == [150, 100]


def test_a_pupil_who_has_left_is_not_taken_for_a_classmate_spelt_nearly_alike(school, pc, send):
    b = pc("b")
    school.players.follow_list(lines("4A: María Maria Bea Cai"))
    gone = find(school, "María", "4A")
    school.players.change(gone, left=True)
    b.players.follow_list(lines("4A: María Bea Cai"))
    send(b, school)
    assert school.players.need(find(b, "María", "4A")).id == gone


def test_a_round_that_was_moved_away_fixes_no_class_in_another_school(school, pc, play, send):
    b, event = pc("b"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea Cai"))
    saved = school.rounds.save(find(school, "Ana", "4A"), play(1))
    school.rounds.move(saved.id, find(school, "Bea", "4A"))
    b.players.follow_list(lines("5A: Ana Bea Cai"))
    send(school, b)
    b.rounds.save(find(b, "Ana", "5A"), play(2))
    assert podiums(b, event)["o"] == ["Ana"]


def test_a_round_stands_in_its_class_though_the_copys_record_is_behind(school, pc, play, send):
    b, other, event = pc("b"), pc("other"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    b.players.follow_list(lines("5A: Ana Bea"))
    b.rounds.save(find(b, "Ana", "5A"), play(1))
    hand_in(b, school)
    other.players.follow_list(lines("5A: Ana Bea"))
    send(school, other)
    assert podiums(other, event) == {"o": ["Ana"]}


def test_a_late_round_stays_in_its_class_after_a_third_list(school, pc, play, send):
    b, event = pc("b"), school.events.start(PLAN)
    school.players.follow_list(lines("4A: Ana Bea"))
    send(school, b)
    b.rounds.save(find(b, "Ana", "4A"), play(1))
    school.players.follow_list(lines("5A: Ana Bea"))
    send(b, school)
    school.players.follow_list(lines("6A: Ana Bea"))
    assert podiums(school, event) == {"y": ["Ana"]}
