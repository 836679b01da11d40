"""Small cases of what goes wrong when PCs, sticks and copies meet over the years."""

import shutil
from contextlib import closing

import pytest

from game.link import joining, linking, sync_command
from game.link.joining import FolderAnswers
from game.link.wire.network import Network
from game.refusal import Refusal
from game.school.sharing import exchange
from tests.school.years import reading
from tests.school.years.link_steps import CLOSED_LINK


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "E").mkdir()
    return tmp_path / "E"


@pytest.fixture
def room(pc, enrol, stick):
    """A main PC with two pupils, and its station, linked by the stick."""
    main, station = pc("main"), pc("station")
    enrol(main, "Ana Pérezaa/4A", "Bea Pérezab/4A")
    sync_command.by_folder(
        station, stick, FolderAnswers(sync_command.by_folder(main, stick).new_code)
    )
    sync_command.by_folder(main, stick)
    return main, station


def by_network(station, main, yes=False):
    with closing(linking.serve(main, Network(), admit=1)) as link:
        sync_command.by_network(station, link.view.addresses[0], Network(), yes=yes)


def role(school):
    return reading.standing(school)[0]


def code_of(school):
    return reading.standing(school)[2]


def key_of(school):
    return school.settings.get("link_keys")["keys"][0]


def put_out(main, station):
    with closing(linking.become_main(main)) as link:
        link.put_out(key_of(station))


def first_pupil(school):
    return school.players.in_class("4A")[0].id


def test_a_pc_does_not_become_a_station_of_its_former_self(room, pc, enrol, stick):
    main, other = room[0], pc("other")
    code = code_of(main)
    enrol(other, "Cai Pérezbc/4A")
    by_network(main, other, yes=True)
    before = reading.everything(main)
    with pytest.raises(Refusal, match="nothing from the main PC"):
        sync_command.by_folder(main, stick, FolderAnswers(code, yes=True))
    assert reading.everything(main) == before


def test_a_put_out_pc_that_is_no_longer_a_station_is_only_refused(room, stick, play):
    main, station = room
    linking.unlink(station, None)
    station.rounds.save(first_pupil(station), play(1))
    put_out(main, station)
    sync_command.by_folder(main, stick)
    before = reading.everything(station)
    with pytest.raises(Refusal, match="removed this PC"):
        sync_command.by_folder(station, stick)
    assert reading.everything(station) == before


def test_an_old_stick_does_not_clear_a_pc_that_was_let_in_again(room, stick, tmp_path, play):
    main, station = room
    put_out(main, station)
    sync_command.by_folder(main, stick)
    old = shutil.copytree(stick, tmp_path / "old")
    with closing(linking.become_main(main)) as link:
        link.let_in(key_of(station))
    for each in main, station:
        sync_command.by_folder(each, stick)
    station.rounds.save(first_pupil(station), play(1))
    sync_command.by_folder(station, old)
    assert station.rounds.count() == 1


def test_an_erasure_reaches_a_saved_school_before_the_pupil_has(room, pc, enrol, stick):
    main, laptop = room[0], pc("laptop")
    (cai,) = enrol(laptop, "Cai Pérezbc/4A")
    sync_command.by_folder(laptop, stick, FolderAnswers(code_of(main), yes=True))
    exchange.merge(main, *reading.saved_schools(laptop.folder))
    main.erase_player(cai)
    sync_command.by_folder(main, stick)
    sync_command.by_folder(laptop, stick)
    assert set().union(*reading.surnames_on_disk(laptop.folder).values()) == {"Pérezaa", "Pérezab"}


@pytest.mark.parametrize("way", ["folder", "network"])
def test_a_former_main_pc_is_a_plain_station_of_the_next_school(room, stick, enrol, way):
    former, main = room
    linking.take_over(main, CLOSED_LINK).close()
    sync_command.by_folder(former, stick)
    assert joining.stored_settings(former).teacher
    main.erase_everything(everywhere=True)
    enrol(main, "Cai Pérezac/4A")
    sync_command.by_folder(main, stick)
    sync_command.by_folder(former, stick) if way == "folder" else by_network(former, main)
    assert former.players.count().pupils == 1
    assert not joining.stored_settings(former).teacher


def test_the_main_pc_stays_so_once_the_one_that_took_over_has_joined_it(room, stick):
    main, station = room
    linking.take_over(station, CLOSED_LINK).close()
    away = stick.rename(stick.with_name("away"))
    by_network(station, main)
    for each in main, station:
        sync_command.by_folder(each, away)
    assert (role(main), role(station)) == ("main", "station")


def test_a_pc_that_left_a_room_can_start_its_own_beside_it(room, stick):
    main, laptop = room
    linking.unlink(laptop, None)
    main.erase_everything(everywhere=True)
    sync_command.by_folder(main, stick)
    with pytest.raises(joining.OtherSchool):
        sync_command.by_folder(laptop, stick)
    visit = sync_command.by_folder(laptop, stick, FolderAnswers(own_room=True))
    assert visit.new_code == code_of(laptop) != code_of(main)
    assert not sync_command.by_folder(main, stick).problems


def test_a_saved_school_loses_all_of_an_erased_pupil_and_still_opens(room, pc, enrol, stick, play):
    main, laptop, other = room[0], pc("laptop"), pc("other")
    cai, twice, dan = enrol(laptop, "Cai Pérezbc/4A", "Kai Pérezbc/4A", "Dan Pérezbd/4A")
    for pupil in cai, dan:
        laptop.rounds.save(pupil, play(1))
    exchange.export(laptop, stick / "early.recreo")
    laptop.players.join(cai, twice)
    sync_command.by_folder(laptop, stick, FolderAnswers(code_of(main), yes=True))
    exchange.merge(main, stick / "early.recreo")
    main.erase_player(cai)
    for each in main, laptop:
        sync_command.by_folder(each, stick)
    (saved,) = reading.saved_schools(laptop.folder)
    enrol(other, "Eva Pérezbe/4A")
    assert exchange.merge(other, saved).rounds == 1
    assert reading.surnames_on_disk(laptop.folder)[saved.name] == {"Pérezbd"}


def test_a_station_with_no_pupils_forgets_the_room_code_when_it_is_put_out(pc):
    main, station = pc("main"), pc("station")
    by_network(station, main)
    put_out(main, station)
    with pytest.raises(Refusal, match="removed this PC"):
        by_network(station, main)
    assert code_of(station) is None


def test_a_name_leaves_the_files_of_a_station_that_knew_another_erasure(room, pc, stick, play):
    (former, station), main, code = room, pc("next"), code_of(room[0])
    sync_command.by_folder(main, stick, FolderAnswers(code))
    away = stick.rename(stick.with_name("away"))
    former.erase_player(first_pupil(former))
    by_network(station, former)
    bea = station.rounds.save(first_pupil(station), play(1)).player
    sync_command.by_folder(station, away)
    linking.take_over(main, CLOSED_LINK).close()
    main.erase_player(bea)
    sync_command.by_folder(main, away)
    files = reading.unsealed(away, main.settings.get("link_room")[0], code)
    assert "Pérezab".encode() not in b"".join(files)


def test_a_pc_that_takes_over_gets_the_corrections_in_files_that_it_had_read(room, pc, stick, play):
    (main, station), laptop = room, pc("laptop")
    saved = main.rounds.save(first_pupil(main), play(1))
    exchange.export(main, stick / "copy.recreo")
    exchange.merge(laptop, stick / "copy.recreo")
    laptop.rounds.void(saved.id)
    sync_command.by_folder(laptop, stick, FolderAnswers(code_of(main)))
    sync_command.by_folder(station, stick)
    linking.take_over(station, CLOSED_LINK).close()
    sync_command.by_folder(station, stick)
    assert station.rounds.need(saved.id).reason.name == "VOID"


def test_a_station_that_leads_again_gives_corrections_older_than_its_last_upload(room, pc, play):
    (former, station), main = room, pc("next")
    saved = former.rounds.save(first_pupil(former), play(1))
    by_network(main, former)
    former.rounds.void(saved.id)
    by_network(station, former)
    station.rounds.save(first_pupil(station), play(2))
    by_network(station, main)
    by_network(main, station)
    assert main.rounds.need(saved.id).reason.name == "VOID"


def test_a_station_brings_a_new_main_pc_the_corrections_that_it_missed(room, pc, play):
    (former, heir), station = room, pc("third")
    saved = former.rounds.save(first_pupil(former), play(1))
    by_network(heir, former)
    former.rounds.void(saved.id)
    by_network(station, former)
    linking.take_over(heir, CLOSED_LINK).close()
    by_network(station, heir, yes=True)
    assert heir.rounds.need(saved.id).reason.name == "VOID"
    station.rounds.void(saved.id, False)  # from now on it is a station like any other
    by_network(station, heir)
    assert heir.rounds.need(saved.id).reason.name == "VOID"


def test_another_rooms_erasure_takes_no_unsent_round_without_a_question(room, pc, stick, play):
    (main, station), other = room, pc("other")
    exchange.export(main, stick / "copy.recreo")
    exchange.merge(other, stick / "copy.recreo")
    linking.become_main(other, Network()).close()
    other.erase_everything(everywhere=True)
    saved = station.rounds.save(first_pupil(station), play(1))
    with pytest.raises(joining.OtherSchool):
        by_network(station, other)
    assert station.rounds.need(saved.id)
    by_network(station, other, yes=True)
    assert len(reading.saved_schools(station.folder)) == 1
