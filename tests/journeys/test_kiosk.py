import gc
import shutil
import sys
import weakref

import pygame
import pytest

from game.engine import memory
from game.engine.worker import Worker
from game.minigames.contract import Round
from game.minigames.mines.round import MinesRound
from game.school.school import School
from game.selfcheck import bots
from game.shell.entry.login import Login
from game.shell.entry.welcome import Welcome
from game.shell.hall.projector import Projector
from game.shell.pin import AskPin, ChoosePin, lock_kiosk
from game.shell.play.pause import Pause
from game.shell.results.screen import Results
from game.shell.supervisor import StillThere
from game.ui.dialog import Message


@pytest.fixture
def kiosk(player):
    player.arcade.school.pin.set("2580")
    lock_kiosk(player.arcade)
    player.draws = False
    return player


def win_at_mines(player, mode="classic"):
    player.start("mines", mode)
    bots.play_mines(player, lambda: None)
    bots.reach_results(player)


def test_the_pin_is_chosen_before_the_kiosk_first_locks(player):
    lock_kiosk(player.arcade)
    player.send()
    for attempt in ("2580\n2581\n", "12\n12\n"):
        player.type(attempt)
        assert player.sees(ChoosePin).problem and not player.arcade.kiosk
    player.type("2580\n2580\n")
    assert player.arcade.kiosk


@pytest.mark.parametrize("way", ["exit", "escape", pygame.QUIT, pygame.WINDOWCLOSE])
def test_every_way_out_leads_to_the_pin(kiosk, way):
    if way == "exit":
        kiosk.click("exit")
    elif way == "escape":
        kiosk.press("escape")
    else:
        kiosk.send(*[pygame.Event(way)] * 5)
    assert [type(scene) for scene in kiosk.app.stack] == [Welcome, AskPin]
    kiosk.type("\n0000\n")
    assert kiosk.app.running
    kiosk.type("2580\n")
    assert not kiosk.app.running


def test_f11_works_except_in_a_kiosk(kiosk, monkeypatch):
    toggles = []
    monkeypatch.setattr(kiosk.app.display, "toggle_fullscreen", lambda: toggles.append(1))
    kiosk.press("f11")
    assert toggles == []
    kiosk.arcade.set_kiosk(False)
    kiosk.press("f11")
    assert toggles == [1]


def test_a_close_request_hides_the_board_behind_the_pin(kiosk):
    kiosk.log_in()
    kiosk.start("mines", "contest")
    kiosk.send(pygame.Event(pygame.WINDOWCLOSE))
    assert [type(scene) for scene in kiosk.app.stack[-2:]] == [Pause, AskPin]


def test_the_next_child_sees_nothing_half_typed(kiosk):
    kiosk.click("login")
    kiosk.type("progra02\nslo")
    kiosk.wait(59.9)
    kiosk.sees(Login)
    kiosk.wait(9.9)
    kiosk.sees(StillThere)
    kiosk.wait(0.5)
    kiosk.click("login")
    assert (kiosk.sees(Login).user.text, kiosk.sees(Login).password.text) == ("", "")


def test_a_child_thinking_over_a_board_gets_longer_and_loses_nothing(kiosk):
    kiosk.log_in()
    kiosk.start("mines", "contest")
    bots.click_cell(kiosk, (0, 0))
    kiosk.wait(179)
    kiosk.sees(MinesRound)
    kiosk.wait(2)
    kiosk.sees(StillThere)
    kiosk.type("d")
    kiosk.sees(Pause)
    kiosk.wait(71)
    kiosk.sees(Welcome)
    assert kiosk.arcade.turn is None and kiosk.arcade.school.rounds.count() == 1


def test_outside_a_kiosk_nobody_is_signed_out(pupil):
    pupil.wait(600)
    assert pupil.arcade.turn is not None and len(pupil.app.stack) == 1


def test_a_forgotten_desk_closes_even_outside_a_kiosk(player):
    player.click("desk")
    player.type("2580\n2580\n")
    assert "Teacher's desk" in player.reads()
    player.wait(191)
    player.sees(Welcome)


def test_an_idle_kiosk_alternates_the_welcome_with_the_rankings(kiosk):
    kiosk.wait(25)
    kiosk.sees(Welcome)  # there is nothing to show yet
    kiosk.log_in()
    win_at_mines(kiosk, "contest")
    kiosk.click("finish")
    seen = []
    for _ in range(6):
        kiosk.wait(25 if not seen else 14.5)
        seen.append(type(kiosk.screen))
    assert seen == [Projector, Welcome] * 3
    kiosk.wait(14.5)
    assert "Programador Total" in kiosk.reads()
    kiosk.press("enter")
    kiosk.sees(Welcome)


@pytest.mark.parametrize("hook", ["play", "tick", "paint_game"])
def test_an_error_in_a_scene_is_logged_and_forgiven(pupil, monkeypatch, caplog, hook):
    pupil.app.supervisor.forgiving = True
    pupil.start("mines", "contest")
    bots.click_cell(pupil, (0, 0))
    monkeypatch.setattr(MinesRound, hook, lambda *_args: 1 / 0)
    pupil.press("left")
    pupil.wait(1)
    assert "ZeroDivisionError" in caplog.text and "not your fault" in pupil.sees(Message).text
    pupil.press("enter")
    pupil.sees(Welcome)
    assert pupil.arcade.school.rounds.count() == 0  # so it cost no try


def test_in_tests_an_error_in_a_scene_is_a_failure(pupil, monkeypatch):
    monkeypatch.setattr(MinesRound, "paint_game", lambda *_args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pupil.start("mines", "classic")


def test_results_wait_for_the_round_to_be_saved(pupil, monkeypatch):
    pupil.start("mines", "classic")
    held = []
    monkeypatch.setattr(pupil.app.worker, "submit", lambda *job, **_how: held.append(job))
    bots.play_mines(pupil, lambda: None)
    pupil.wait(5)
    pupil.sees(Round)
    for job in held:
        Worker.submit(pupil.app.worker, *job)
    pupil.send()
    pupil.sees(Results)


def test_play_goes_on_without_the_data_folder_and_is_saved_when_it_is_back(pupil, tmp_path):
    folder = pupil.arcade.school.folder

    def notice_shows():
        pupil.app.draw()
        return pupil.app.display.surface.get_at((5, 710))[:3] == (0x1F, 0x25, 0x44)

    pupil.draws = False
    assert not notice_shows()
    try:
        folder.rename(tmp_path / "unplugged")
    except PermissionError:
        pytest.skip("this system will not move a folder that is in use")
    win_at_mines(pupil)
    assert notice_shows()
    pupil.send(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
    assert pupil.app.running and "would lose them" in pupil.reads()
    pupil.click("cancel")
    shutil.move(tmp_path / "unplugged", folder)
    pupil.wait(4)
    assert not notice_shows()
    with School(folder, read_only=True) as disk:
        assert disk.rounds.count() == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a symbolic link")
def test_a_folder_that_arrives_late_brings_its_lock_and_its_pin(open_arcade, tmp_path):
    with School(tmp_path / "away" / "data") as school:
        school.pin.set("2580")
        school.settings.set("kiosk", True)
    (tmp_path / "stick").symlink_to(tmp_path / "plugged-in")
    player = open_arcade(tmp_path / "stick" / "data")
    player.click("desk")
    player.type("1111\n1111\n")
    assert "Teacher's desk" in player.reads()
    (tmp_path / "away").rename(tmp_path / "plugged-in")
    player.wait(4)
    player.sees(Welcome)
    player.click("exit")
    player.type("1111\n")
    assert player.app.running
    player.type("2580\n")
    assert not player.app.running


def test_a_restored_backup_is_announced(pupil, open_arcade):
    school = pupil.arcade.school
    win_at_mines(pupil)
    school.upkeep()
    school.close()
    next(school.folder.glob("*.sqlite*")).write_bytes(b"not a database" * 500)
    again = open_arcade(school.folder)
    again.wait(2)
    assert "backup" in again.sees(Message).text and again.arcade.school.rounds.count() == 1


@pytest.fixture
def first_round(pupil):
    """A round in play, which Python will not free of its own accord."""
    pupil.start("mines", "classic")
    gc.disable()
    yield weakref.ref(pupil.screen)
    gc.enable()


def test_a_quiet_second_frees_the_round_of_a_player_who_has_gone(pupil, first_round):
    pupil.press("escape")
    pupil.click("leave")
    pupil.click("finish")
    pupil.wait(1.5)
    assert first_round() is None


def test_restarted_rounds_do_not_pile_up(pupil, first_round):
    for _restart in range(3):
        pupil.press("escape")
        pupil.click("restart")
    assert first_round() is None


def test_memory_is_given_back_once_in_a_quiet_spell_and_never_in_a_round(pupil, monkeypatch):
    times = []
    monkeypatch.setattr(memory, "release", lambda: times.append(type(pupil.screen).__name__))
    pupil.wait(10)
    pupil.start("words", "classic")
    pupil.wait(10)
    assert times == ["Lobby"]
