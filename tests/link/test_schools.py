"""PCs of two schools meet, a school is erased, and a station takes over."""

import gzip
import shutil

import pytest

from game.link import linking, sync_command
from game.link.joining import FolderAnswers, NeedsCode, OtherSchool
from game.link.view import StationState
from game.link.wire.network import LOOPBACK
from game.school.model import Entry
from game.school.sharing import exchange
from tools.qa.netroom import duel, room_code, set_up, unsealed, until

SPRING = [Entry("Zenobia", "Primavera", "6A")]


def names(school):
    return {player.given for player in school.players.all() if player.kind == "pupil"}


def on_disk(school):
    paths = [path for path in school.folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    data = ((path.suffix == ".recreo", path.read_bytes()) for path in paths)
    return b"".join(gzip.decompress(each[42:]) if packed else each for packed, each in data)


def state(school):
    return names(school), school.rounds.count(), school.pin.stored, school.settings.get("link")


def winners(school):
    prizes = school.rankings.prizes(school.events.current())
    return [[row.player.given for row in prize.standings] for prize in prizes]


def host(pcs, school, admit=9):
    link = pcs.link(linking.serve, school, LOOPBACK, admit)
    return link, link.view.addresses[0]


@pytest.fixture
def teacher(pcs):
    """Another teacher's PC, with a contest of its own."""
    school = pcs.school("teacher")
    school.pin.set("1357")
    school.rounds.save(school.players.add(SPRING)[0].id, duel(20))
    return school


@pytest.mark.parametrize("erased", [False, True])
@pytest.mark.parametrize("way", ["sync", "join", "folder"])
def test_joining_another_school_takes_a_yes_and_saves_this_one(pcs, teacher, stick, way, erased):
    other = pcs.school("main")
    set_up(other, 3)
    other.pin.set("2580")
    sync_command.by_folder(other, stick)
    if erased:
        other.erase_everything(everywhere=True)
        sync_command.by_folder(other, stick)
    link, address = host(pcs, other)

    def join(yes):
        if way == "sync":
            sync_command.by_network(teacher, address, LOOPBACK, yes=yes)
        elif way == "folder":
            sync_command.by_folder(teacher, stick, FolderAnswers(room_code(other), yes))
        else:
            station = pcs.link(linking.join, teacher, address, yes=yes)
            until(lambda: station.view.whole)

    before = state(teacher)
    with pytest.raises(OtherSchool, match="would forget 1 pupil, 0 events and 1 round"):
        join(yes=False)
    assert state(teacher) == before and link.view.pcs == link.view.waiting == ()

    join(yes=True)
    until(lambda: teacher.pin.stored == other.pin.stored)
    assert names(teacher) == names(other) and other.rounds.count() == 0
    assert b"Zenobia" not in on_disk(other) + unsealed(other, stick)
    (saved,) = teacher.folder.glob("*.recreo")
    assert str(saved) in teacher.notices[0]
    assert exchange.merge(other, saved).rounds == 1


def test_a_main_pc_is_not_demoted_without_a_yes_even_if_it_is_empty(pcs, main):
    school = pcs.school("second")
    pcs.link(linking.become_main, school).close()
    with pytest.raises(OtherSchool):
        sync_command.by_network(school, main.link.view.addresses[0], LOOPBACK)
    assert school.settings.get("link")["is_main"]


def test_a_pc_with_no_school_joins_unasked_and_its_guests_go_along(pcs):
    school, main = pcs.school("a"), pcs.school("main")
    set_up(main, 2)
    school.rounds.save(school.players.register("Leo", 100, "gt", "8-9", "").id, duel(20))
    sync_command.by_network(school, host(pcs, main)[1], LOOPBACK)
    assert names(school) == names(main) and main.rounds.count() == 1


@pytest.mark.parametrize("first", ["a teacher", "an empty PC"])
def test_two_rooms_share_one_drive_and_nothing_crosses(pcs, teacher, stick, first):
    other = pcs.school("main")
    if first == "a teacher":
        set_up(other, 3)
    sync_command.by_folder(other, stick)
    before = state(teacher)
    with pytest.raises(NeedsCode):
        sync_command.by_folder(teacher, stick)
    assert state(teacher) == before
    code = sync_command.by_folder(teacher, stick, FolderAnswers(own_room=True)).new_code
    sync_command.by_folder(station := pcs.school("a"), stick, FolderAnswers(code))
    for school in other, teacher:
        assert sync_command.by_folder(school, stick).problems == ()
    assert names(station) == names(teacher) == {"Zenobia"} and "Zenobia" not in names(other)


def test_erasing_everything_reaches_the_stations_which_stay_for_the_next_school(pcs, main):
    a, link = pcs.station("a", main.link)
    b, _link = pcs.station("b", main.link)
    exchange.save_in_data_folder(a)
    pcs.switch_off("b")
    main.school.erase_everything(everywhere=True)
    until(lambda: not a.players.has_pupils() and not a.store.local("pc", "erasing"))
    assert b"Alumna" not in on_disk(a)

    (zenobia,) = main.school.players.add(SPRING)
    b = pcs.school("b")
    b.rounds.save(main.pupils[0], duel(5))
    pcs.link(linking.resume, b)
    until(lambda: names(a) == names(b) == {"Zenobia"})
    a.rounds.save(zenobia.id, duel(20))
    until(lambda: main.school.rounds.count() == b.rounds.count() == 1)
    assert b"Alumna" not in on_disk(b) + on_disk(main.school) and not link.view.problems


def test_last_terms_stick_brings_no_erased_name_back(room, stick, tmp_path):
    main, a, b, pupils = room
    a.rounds.save(pupils[0], duel(20))
    sync_command.by_folder(a, stick)
    for copy in "one", "two":
        shutil.copytree(stick, tmp_path / copy)
    main.erase_everything(everywhere=True)
    main.players.add(SPRING)
    for school, where in (main, tmp_path / "one"), (a, tmp_path / "one"), (a, tmp_path / "two"):
        sync_command.by_folder(school, where)
        assert names(school) == {"Zenobia"} and b"Alumna" not in unsealed(main, where)
    sync_command.by_folder(b, stick)
    sync_command.by_folder(main, stick)
    assert names(main) == {"Zenobia"} and b"Alumna" not in unsealed(main, stick)


def test_a_main_pc_that_erased_only_itself_is_asked_about_its_old_stick(room, stick):
    main = room[0]
    code = room_code(main)
    main.erase_everything()
    main.players.add(SPRING)
    for answers, question in (FolderAnswers(), NeedsCode), (FolderAnswers(code), OtherSchool):
        with pytest.raises(question):
            sync_command.by_folder(main, stick, answers)
    assert names(main) == {"Zenobia"} and not main.settings.get("link")


def test_an_old_station_of_a_pc_that_erased_only_itself_ends_with_the_new_list_alone(pcs, main):
    a, link = pcs.station("a", main.link)
    link.close()
    linking.unlink(main.school, main.link)
    main.school.erase_everything()
    main.school.players.add(SPRING)
    _link, address = host(pcs, main.school)
    with pytest.raises(OtherSchool):
        sync_command.by_network(a, address, LOOPBACK)
    sync_command.by_network(a, address, LOOPBACK, yes=True)
    assert names(a) == names(main.school) == {"Zenobia"} and b"Alumna" not in on_disk(a)


def test_an_emptied_room_works_under_another_main_pc(pcs, main, teacher):
    a, link = pcs.station("a", main.link)
    main.school.erase_everything(everywhere=True)
    until(lambda: not a.players.has_pupils())
    link.close()
    spring, address = host(pcs, teacher)
    sync_command.by_network(a, address, LOOPBACK)
    spring.close()
    sync_command.by_network(teacher, host(pcs, a)[1], LOOPBACK)
    assert names(a) == names(teacher) == {"Zenobia"} and teacher.rounds.count() == 1


def test_a_station_whose_main_pc_has_another_school_waits_for_the_teacher(pcs, main):
    a, link = pcs.station("a", main.link)
    pcs.switch_off("main")
    a.rounds.save(main.pupils[0], duel(20))
    school = pcs.school("main")
    school.forget()  # as when its database is put back from another year's
    school.players.add(SPRING)
    pcs.link(linking.resume, school)
    until(lambda: link.view.state is StationState.OTHER_SCHOOL)
    assert (a.rounds.count(), school.rounds.count()) == (1, 0)
    pcs.link(linking.give_up_school, a, link)
    until(lambda: names(a) == {"Zenobia"})
    (saved,) = a.folder.glob("*.recreo")
    opened = exchange.merge(pcs.school("new"), saved)
    assert (opened.rounds, opened.players) == (1, 1)


@pytest.mark.parametrize("way", ["network", "folder"])
def test_the_former_main_pcs_corrections_come_with_it(room, stick, pcs, way):
    main, a, b, pupils = room
    rounds = [main.rounds.save(pupil, duel(20 - n)) for n, pupil in enumerate(pupils[:3])]
    for school in main, a, b:
        sync_command.by_folder(school, stick)
    main.rounds.void(rounds[0].id)
    main.erase_player(pupils[1])
    main.rounds.save(main.players.add_one(Entry("Zenobia", "Nueva", "5º A")).id, duel(19))
    link, address = host(pcs, a)
    until(lambda: link.view.synced)
    if way == "network":
        sync_command.by_network(main, address, LOOPBACK)
    link.close()
    for school in (main, a, b, main)[way == "network" :]:
        sync_command.by_folder(school, stick)
    assert winners(main) == winners(a) == winners(b) == [["Zenobia", "Alumna002"]]
    assert a.settings.get("link")["is_main"] and not main.settings.get("link")["is_main"]


def test_a_station_that_would_bring_corrections_must_be_let_in_afresh(pcs, main):
    a, link = pcs.station("a", main.link)
    linking.unlink(a, link)
    a.erase_player(main.pupils[0])
    pcs.link(linking.join, a, main.link.view.addresses[0])
    (asking,) = until(lambda: main.link.view.waiting)
    assert asking.teacher and main.school.players.get(main.pupils[0])
    main.link.let_in(asking.id)
    until(lambda: not main.school.players.get(main.pupils[0]))


@pytest.mark.parametrize("what", ["a pupil", "everything"])
def test_no_name_outlives_an_erasure_in_the_folder(room, stick, pcs, what):
    main, a, b, pupils = room
    b.rounds.save(pupils[0], duel(20))
    b.rounds.save(pupils[1], duel(21))
    sync_command.by_folder(b, stick)
    for page in list(stick.glob("*/*.page")):
        shutil.copy(page, page.with_stem(f"{page.stem} (conflicted copy 2026-10-12)"))
        shutil.copy(page, page.with_stem(f"{page.stem[:-4]}0000"))  # its card was never written
    pcs.link(linking.take_over, a, pcs.link(linking.resume, a)).close()
    a.erase_player(pupils[0]) if what == "a pupil" else a.erase_everything(everywhere=True)
    sync_command.by_folder(a, stick)  # neither the former main PC nor b ever comes back
    assert b"Alumna000" not in unsealed(a, stick)
    assert a.rounds.count() == (what == "a pupil") and main.players.get(pupils[0])
