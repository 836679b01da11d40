import pygame
import pytest

from game import i18n
from game.minigames.contract import Round
from game.minigames.words.round import WordRound
from game.selfcheck import bots
from game.shell.entry.login import Login
from game.shell.entry.newcomer import Newcomer
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby


def test_the_login_lies_on_the_welcome_screen(player):
    player.wait(1)
    before = player.app.display.surface.copy()
    player.press("enter")
    player.sees(Login)
    player.wait(1)
    after = player.app.display.surface
    assert before.get_at((290, 140)) != before.get_at((340, 140))  # the paper, and the logo
    assert after.get_at((290, 140)) != after.get_at((340, 140)) != before.get_at((340, 140))


def test_progra02_sees_their_card(pupil):
    assert "Programador Total\nGuatemala · Ages 15 to 17" in pupil.reads()


def test_wrong_passwords_meet_a_wait_that_even_the_right_one_must_sit_out(player):
    player.log_in(password="a")
    assert "not right" in player.reads()
    player.type("b\nc\nd\ne\nslot33\n")
    assert "second" in player.sees(Login).problem


def test_a_nickname_and_enter_are_enough_for_a_new_player(player):
    player.click("new")
    player.type("Penélope\n")
    player.sees(Lobby)
    player.click("finish")
    player.log_in("penélope", "")
    assert "Penélope" in player.reads()


def test_a_new_player_by_touch_alone(player):
    player.click("new", "nickname", "key:shift", "key:a", "key:ñ", "key:x", "key:erase", touch=True)
    player.click_at((640, 20), touch=True)
    player.click("age:6-7", "portrait:7", "flag", "flag:mx", "password", touch=True)
    player.click("key:1", "key:enter", touch=True)
    made = player.arcade.turn.player
    assert (made.name, made.age_band, made.portrait, made.flag) == ("Añ", "6-7", 7, "mx")
    assert player.arcade.school.players.sign_in("Añ", "1") == made
    player.start("duel", "classic")
    assert "Level 1" in player.reads()


def test_a_mouse_alone_can_call_up_the_keyboard(player):
    player.click("login", "user")
    assert "key:a" not in player.names()
    player.click_at(player.widget("user").keyboard_switch.centre)
    player.click("key:a")
    assert player.sees(Login).user.text == "a"


@pytest.mark.parametrize("nickname", ["p u t a", "m13rda", "progra02", " "])
def test_a_rude_taken_or_empty_nickname_is_refused(player, nickname):
    player.click("new")
    player.type(f"{nickname}\n")
    assert player.sees(Newcomer).problem in player.reads()
    assert player.sees(Newcomer).problem and len(player.arcade.school.players.all()) == 3


def test_tab_arrows_enter_and_escape_get_about(player):
    player.press("right", "enter")
    player.sees(Newcomer)
    player.press("escape", "tab", "tab", "tab", "tab", "enter")
    assert i18n.language() == "es"
    player.press("escape", "right", "enter")
    assert not player.app.running


def test_setup_remembers_so_that_enter_enter_starts_a_game(pupil, open_arcade):
    pupil.start("duel", "contest", "level:2")
    pupil.click("pause", "leave", "finish")
    pupil.sees(Welcome)
    pupil.arcade.school.close()
    again = open_arcade(pupil.arcade.school.folder)
    again.log_in()
    again.press("enter", "enter")
    assert again.sees(Round).host.subtitle == "Contest · Level 2"


def test_switching_language_keeps_the_words_language_and_every_game_runs(pupil):
    pupil.start("words", "classic", "language:gl")
    pupil.click("pause", "lang:ca", "leave")
    for game in ("duel", "mines", "words"):
        pupil.start(game, "classic")
        assert "Clàssic" in pupil.reads()
        played = pupil.sees(Round)
        bots.BOTS[game](pupil, lambda: None)
        bots.reach_results(pupil)
        pupil.click("lobby")
    assert isinstance(played, WordRound) and played.language == "gl"


def test_sound_and_motion_switches_are_kept(player, open_arcade):
    player.click("sound", "motion")
    player.arcade.school.close()
    again = open_arcade(player.arcade.school.folder)
    assert again.app.sound.muted and again.app.calm
    first = pygame.image.tobytes(again.app.display.surface, "RGB")
    again.wait(1)
    assert pygame.image.tobytes(again.app.display.surface, "RGB") == first
