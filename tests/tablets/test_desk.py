"""The teacher's side, on a PC that is alone: opening, racing, closing and erasing."""

from functools import partial

import psutil
import pygame
import pytest

from game.decks.card import Card
from game.decks.own import OwnDeck
from game.desk.hall.race_screen import RaceScreen
from game.desk.home import Desk
from game.desk.pcs.main_pc import MainPcPage
from game.desk.tablets.page import TabletsPage
from game.link import linking
from game.school.school import School
from game.shell.room.alone import room_of
from tools.qa.netroom import set_up
from tools.qa.tablets.classroom import copy_of, enrol
from tools.qa.tablets.client import TabletClient
from tools.qa.tablets.pupil import SEED, TabletPupil
from tools.qa.xserver import wait_for


@pytest.fixture
def teacher(open_arcade):
    player = open_arcade(seed=SEED)
    player.draws, player.school = False, player.arcade.school
    player.school.pin.set("2580")
    yield player
    if link := room_of(player.arcade).link:
        link.close()


def shows(teacher, text):
    def is_there():
        teacher.send(ms=50)
        return text in teacher.reads()

    wait_for(is_there, text)


def open_tablets(teacher):
    """Returns the link that the code holds."""
    teacher.click("desk")
    teacher.type("2580\n")
    teacher.click("tablets")
    shows(teacher, "Scan with the camera")
    page = teacher.sees(TabletsPage)
    return page.tablets.url(page.host)


def close_tablets(teacher):
    teacher.click("all", "choice:close", "yes")
    teacher.sees(Desk)


def files_with(folder, name):
    return [f.name for f in folder.rglob("*") if f.is_file() and name.encode() in f.read_bytes()]


def test_a_lesson_from_the_desk_leaves_the_pc_alone_as_it_was(teacher, tmp_path):
    school = teacher.school
    ana, *_others = enrol(school, 22)
    ids, children = school.ownership.ids, psutil.Process().children()
    client = TabletClient(open_tablets(teacher))
    shows(teacher, "choosing")
    assert not room_of(teacher.arcade).link.view.listening
    with copy_of(school, tmp_path / "twin") as copy:
        pupil = TabletPupil(client, copy)
        teacher.click("all", "choice:call", "choice:4A")
        pupil.twin.arcade.room.called_class = lambda: "4A"
        pupil.sign_in(ana)
        answers = pupil.twin.race()
    shows(teacher, "Ana G.")
    shows(teacher, "1 tablet · 4A")
    teacher.click("back")
    shows(teacher, "22 pupils on 2 seats")
    assert "1 tablet" in teacher.reads()
    teacher.send(pygame.Event(pygame.QUIT))
    assert "Every tablet stops" in teacher.reads() and teacher.app.running
    teacher.click("cancel")

    teacher.click("tablets", "race")
    shows(teacher, "1 racer is ready")
    link = teacher.screen.link
    link.start_race = partial(link.start_race, countdown=0.3)
    teacher.click("start")
    teacher.sees(RaceScreen)
    wait_for(lambda: "go" in client.sounds, "the start")
    client.type("".join(answers))
    wait_for(school.rounds.count, "the round")
    teacher.app.show(*teacher.app.stack[:3])
    teacher.send()
    close_tablets(teacher)

    shows(teacher, "This PC plays alone")
    assert room_of(teacher.arcade).link is None and linking.resume(school) is None
    assert [school.settings.get(key) for key in ("link", "link_room", "link_pcs")] == [None] * 3
    assert school.ownership.ids == ids and psutil.Process().children() == children
    assert wait_for(lambda: client.notice, "the notice") == "closed"
    client.close()


def test_a_new_pc_is_as_new_afterwards(teacher):
    open_tablets(teacher)
    close_tablets(teacher)
    assert teacher.school.ownership.ids == []
    assert not (teacher.school.folder / "tablets").exists()


def test_other_pcs_can_join_while_tablets_is_open_but_this_one_cannot_leave(teacher):
    open_tablets(teacher)
    teacher.click("back", "pcs", "main")
    link = teacher.sees(MainPcPage).link
    wait_for(lambda: link.view.listening and teacher.school.settings.get("link"), "a lasting link")
    assert link.view.tablets_open and link.view.pcs == ()
    teacher.click("all", "choice:unlink", "yes")
    assert "Close Tablets first." in teacher.reads()


@pytest.mark.parametrize("is_open", [True, False], ids=["open", "closed"])
def test_erasing_a_pupil_reaches_the_tablets_copy(room, is_open):
    school, name = room.school, room.school.players.need(room.pupils[1]).given
    wait_for(lambda: files_with(school.folder / "tablets", name), "the copy")
    if is_open:
        assert school.erase_player(room.pupils[1]) == ""
        wait_for(lambda: not files_with(school.folder, name), "the link to erase")
    room.link.close_tablets()
    assert school.erase_player(room.pupils[1]) == ""
    assert not (school.folder / "tablets").exists() and not files_with(school.folder, name)


def test_an_erasure_that_the_seats_never_heard_of_reaches_their_copy(room):
    name, process = room.school.players.need(room.pupils[1]).given, room.process
    process.suspend()
    room.school.erase_player(room.pupils[1])
    process.kill()
    room.link.close_tablets()
    assert not files_with(room.school.folder, name)


def test_erasing_everything_at_the_desk_closes_tablets_and_takes_their_copy(teacher):
    enrol(teacher.school, 4)
    open_tablets(teacher)
    teacher.click("back", "this-pc", "erase", "yes")
    teacher.type("2580\n")
    shows(teacher, "Everything is erased")
    assert room_of(teacher.arcade).link is None
    assert not files_with(teacher.school.folder, "Brais")


def test_giving_up_the_school_takes_the_tablets_copy(room, tmp_path):
    room.link.close()
    with School(tmp_path / "other") as other:
        set_up(other, 1)
        main = linking.serve(other, linking.LOOPBACK, admit=1)
        station = linking.join(room.school, main.view.addresses[0], yes=True)
        wait_for(lambda: station.view.ready, "the PC to join")
        station.close()
        main.close()
    assert not (room.school.folder / "tablets").exists()


def test_a_race_of_set_work_opens_tablets_and_keeps_its_deck(teacher, tmp_path):
    school = teacher.school
    ana, *_others = enrol(school, 2)
    deck = school.decks.save(OwnDeck("", "Birds", "questions", (Card("Hoots", ("owl",)),)))
    school.assignments.set(deck.id, "4A")
    teacher.click("desk")
    teacher.type("2580\n")
    teacher.click("week", "play", "choice:race", "choice:tablets")
    shows(teacher, "Scan with the camera")
    page = teacher.sees(TabletsPage)
    client = TabletClient(page.tablets.url(page.host))
    shows(teacher, "choosing")
    with copy_of(school, tmp_path / "twin") as copy:
        TabletPupil(client, copy).sign_in(ana)
    teacher.click("race")
    shows(teacher, "1 racer is ready")
    page.link.start_race = partial(page.link.start_race, countdown=0.3)
    teacher.click("start")
    wait_for(lambda: "go" in client.sounds, "the start")
    client.type("owl\nowl\n")
    shows(teacher, "Ana G. wins!")
    assert "All together: 2 right answers" in teacher.reads()
    client.close()
