import subprocess
import sys

import pytest

from game.desk.pcs import unlinked
from game.desk.pcs.page import other_pcs
from game.link import linking, sync_command
from game.link.view import StationState
from game.school.model import Entry, Play
from game.shell.entry.welcome import Welcome
from game.shell.hall.projector import Projector
from game.shell.pin import AskPin
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link


def duel(right):
    return Play("duel", "contest", "level=3", {"level": "3"}, "won", (-right, 9, 0), 9, True, {})


def link_of(pc):
    return room_of(pc.arcade).link


def open_other_pcs(room):
    room.open_desk()
    room.main.app.push(other_pcs(room.main.arcade))
    room.main.send()


def test_a_station_joins_in_two_presses_and_the_teacher_lets_it_in_with_one(room):
    open_other_pcs(room)
    room.main.click("main")
    station = room.new_pc()
    station.click("link")
    room.until(lambda: "join:0" in station.names())
    station.click("join:0")
    room.shows(room.main, "1 PC is asking to join")
    room.until(lambda: link_of(station).view.pictures == room.link.view.pictures)
    assert not station.arcade.school.players.has_pupils()
    room.main.click("let-in")
    room.until(lambda: isinstance(station.screen, Welcome) and "play" in station.names())
    room.sign_in(station, "Ana")
    room.shows(room.main, "Ana S.")


def test_a_pc_with_a_pin_asks_for_it_before_joining(room):
    room.main.click("link")
    room.main.sees(AskPin)


def test_a_pc_that_finds_nothing_is_told_why_and_can_type_the_address(room, monkeypatch):
    open_other_pcs(room)
    room.main.click("main")
    room.main.click("help")
    address = f"127.0.0.1:{room.network.port}"
    room.shows(room.main, address)
    monkeypatch.setattr(unlinked.linking, "search", lambda network: [])
    station = room.new_pc()
    station.click("link", "help")
    assert "firewall" in station.reads() and "Wi-Fi" in station.reads()
    station.type("what?\n")
    assert "is not an address" in station.reads() and link_of(station) is None
    station.click("ok")
    station.press("ctrl+a")
    station.type(f"{address}\n")
    room.until(lambda: link_of(station).view.state is StationState.WAITING)


def test_a_stick_takes_the_event_out_and_brings_results_back(room, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    place = unlinked.drives.Place("STICK", "usb", stick)
    monkeypatch.setattr(unlinked.drives, "places", lambda: [place])
    open_other_pcs(room)
    room.main.click("folder", "use")
    room.until(lambda: room.link.view.synced)
    assert not room.link.view.listening
    station = room.new_pc()
    station.click("link")
    room.until(lambda: "stick:0" in station.names())
    station.click("stick:0")
    assert room.link.view.code in room.main.reads()
    station.type(f"{room.link.view.code}\n")
    room.until(lambda: station.arcade.event.id == room.main.arcade.event.id)
    room.shows(station, "Up to date")
    station.arcade.school.rounds.save(room.ids["Ana"], duel(9))
    room.until(lambda: room.school.rounds.count() == 1)


def test_a_pupil_cannot_play_on_two_pcs_and_their_try_follows_them(room):
    first, second = room.link_up(2)
    room.sign_in(first, "Ana")
    room.ask_in(second, "Ana")
    room.shows(second, "Finish there first")
    assert second.arcade.turn is None
    first.arcade.school.rounds.save(room.ids["Ana"], duel(9))
    first.click("finish")
    room.until(lambda: not any(pc.players for pc in room.link.view.pcs))
    second.arcade.sign_out()
    second.send()
    room.sign_in(second, "Ana")
    second.click("game:duel")
    assert "No ranked tries left" in second.reads()


def test_the_teacher_calls_a_class_signs_out_locks_and_closes(room):
    (station,) = room.link_up(1)
    open_other_pcs(room)
    room.main.click("all", "choice:call", "choice:4A")
    room.until(lambda: station.arcade.room.called_class() == "4A")
    station.click("play")
    assert "Ana S." in station.reads() and "Eva" not in station.reads()
    station.press("escape")
    room.sign_in(station, "Ana")
    room.main.click("all", "choice:sign-out")
    room.until(lambda: station.arcade.turn is None)
    room.main.click("all", "choice:lock")
    room.until(lambda: station.arcade.kiosk)
    station.arcade.school.pin.check("2580")
    assert station.arcade.school.settings.get("kiosk") is True
    room.main.click("all", "choice:close", "yes")
    room.until(lambda: not station.app.running)
    assert room.main.app.running


def test_a_called_class_shows_on_the_desk_and_ends_with_its_event(room):
    (station,) = room.link_up(1)
    room.link.call_class("4A")
    room.until(lambda: station.arcade.room.called_class() == "4A")
    room.open_desk()
    room.shows(room.main, "They show only 4A")
    room.main.click("event", "events", "afresh", "yes")
    room.until(lambda: station.arcade.room.called_class() is None)


def test_a_station_plays_on_alone_and_can_take_over(room):
    (station,) = room.link_up(1)
    room.link.close()
    room.shows(station, "The main PC is away")
    room.ask_in(station, "Ana")
    room.until(lambda: station.arcade.turn)
    station.click("finish", "link")
    station.type("2580\n")  # the main PC's
    station.click("take-over", "yes")
    assert link_of(station).is_main and "This is the main PC" in station.reads()


def test_the_projector_moves_as_results_arrive(room):
    (station,) = room.link_up(1)
    room.main.app.push(Projector(room.main.arcade))
    room.shows(room.main, "No Contest rounds")
    for name, right in (("Ana", 9), ("Brais", 12)):
        station.arcade.school.rounds.save(room.ids[name], duel(right))
        room.shows(room.main, f"{right} right answers")
    assert [row.player for row in room.main.screen.pages[0].top] == [
        room.ids["Brais"],
        room.ids["Ana"],
    ]


def test_a_pc_by_itself_imports_none_of_the_link(tmp_path):
    code = f"""
import sys, pathlib
from game.cli import link_start
from game.cli.wiring import unseen_arcade
from game.school.school import School
from game.selfcheck.driver import Driver
with School(pathlib.Path({str(tmp_path)!r})) as school:
    assert link_start.start(school) is None
    player = Driver(unseen_arcade(school))
    player.log_in()
    player.start("duel", "contest")
    player.app.push(player.arcade.desk(player.arcade))
    player.wait(1)
    player.click("hall", "team-game", "skill:table-8", "next", "next")
    player.wait(1)
print([name for name in sys.modules if name.startswith(("zmq", "game.link"))])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def stick_of(room, tmp_path):
    """A stick that the main PC has written to, and its room code."""
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick", sync_command.by_folder(room.school, tmp_path / "stick").new_code


@pytest.mark.parametrize("has_pin", [True, False])
def test_a_child_cannot_take_over_a_station_that_was_linked_by_stick(room, tmp_path, has_pin):
    if not has_pin:
        room.school.store.set_local("pc", "pin", "")
    (stick, code), pc = stick_of(room, tmp_path), room.new_pc()
    use_link(pc.arcade, linking.resume(pc.arcade.school, room.network, stick / "recreo-share"))
    room.shows(pc, "This PC needs the room code")
    pc.click("link", "code")
    pc.type("K7QM-4XTD\n")
    assert "not right" in pc.reads()
    pc.press("ctrl+a", "backspace")
    pc.type(f"{code.lower()}\n")
    room.until(lambda: "take-over" in pc.names())
    for button in "take-over", "unlink":
        pc.click(button)
        assert ("Teacher's PIN" if has_pin else "needs the room's PIN") in pc.reads()
        pc.press("escape")
    pc.click("done", "desk")
    assert "Choose a teacher's PIN" not in pc.reads()
    assert not room_of(pc.arcade).link.is_main


@pytest.mark.parametrize("way", ["own", "join"])
def test_the_desk_asks_about_another_schools_stick(room, tmp_path, way):
    (stick, code), pc = stick_of(room, tmp_path), room.new_pc()
    school = pc.arcade.school
    school.players.add_one(Entry("Zenobia", "Paz", "6A"))
    school.pin.set("1357")
    pc.click("desk")
    pc.type("1357\n")
    pc.click("pcs")
    pc.screen.use_folder(stick)
    pc.send()
    pc.click(f"choice:{way}")
    if way == "own":
        link = room_of(pc.arcade).link
        room.until(lambda: link.view.synced)
        assert link.view.code in pc.reads() and school.players.count().pupils == 1
        return
    pc.type(f"{code}\n")
    assert "would forget 1 pupil" in pc.reads() and room_of(pc.arcade).link is None
    pc.click("yes")
    room.until(lambda: school.players.all() == room.school.players.all())
    assert (school.folder / "saved-school-1.recreo").exists()


@pytest.mark.parametrize("where", ["everywhere", "here"])
def test_erasing_everything_on_the_main_pc_reaches_the_room_by_default(room, where):
    (station,) = room.link_up(1)
    room.open_desk()
    room.main.click("this-pc", "erase")
    assert room.main.screen.focus == "choice:everywhere"
    room.main.click(f"choice:{where}", "yes")
    room.main.type("2580\n")
    players = station.arcade.school.players
    if where == "everywhere":
        room.until(lambda: not players.has_pupils() and room.link.view.pcs[0].up_to_date)
    else:
        room.shows(station, "The main PC is away")
        room.until(lambda: room.link is None)
        assert players.has_pupils()
