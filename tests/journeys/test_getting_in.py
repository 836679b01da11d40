import pygame
import pytest

from game import i18n
from game.minigames.contract import Game, Round
from game.minigames.words.round import WordRound
from game.school.model import Division, Entry, Event
from game.selfcheck import bots
from game.shell.entry.login import Login
from game.shell.entry.newcomer import Newcomer
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby
from game.shell.play.setup import Setup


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
    player.click("new", "age:10-11")
    player.type("Penélope\n")
    player.sees(Lobby)
    player.click("finish")
    player.log_in("penélope", "")
    assert "Penélope" in player.reads()


def test_a_new_player_by_touch_alone(player):
    player.click(
        "new",
        "age:8-9",
        "nickname",
        "key:shift",
        "key:a",
        "key:ñ",
        "key:x",
        "key:erase",
        touch=True,
    )
    player.click_at((640, 20), touch=True)
    player.click("age:6-7", "face", "face:7", "flag", "flag:mx", "password", touch=True)
    player.click("key:1", "key:enter", touch=True)
    made = player.arcade.turn.player
    assert (made.name, made.age_band, made.face, made.flag) == ("Añ", "6-7", 7, "mx")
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
    player.click("new", "age:10-11")
    player.type(f"{nickname}\n")
    assert player.sees(Newcomer).problem in player.reads()
    assert player.sees(Newcomer).problem and len(player.arcade.school.players.all()) == 3


def test_tab_arrows_enter_and_escape_get_about(player):
    player.press("right", "enter", "right", "enter")
    assert player.sees(Newcomer).age_band == "8-9"
    player.press("escape", "tab", "tab", "tab", "tab", "enter")
    assert i18n.language() == "es"
    player.press("escape", "right", "enter")
    assert not player.app.running


def test_setup_remembers_so_that_enter_starts_a_game(pupil, open_arcade):
    pupil.start("duel", "contest", "level:2")
    pupil.click("pause", "leave", "finish")
    pupil.sees(Welcome)
    pupil.arcade.school.close()
    again = open_arcade(pupil.arcade.school.folder)
    again.log_in()
    again.click("game:duel")
    again.press("enter")
    assert again.sees(Round).host.subtitle == "Just for fun · Level 2"  # a Contest, but easy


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
    assert again.app.sound.muted and again.app.reduced_motion
    first = pygame.image.tobytes(again.app.display.surface, "RGB")
    again.wait(1)
    assert pygame.image.tobytes(again.app.display.surface, "RGB") == first


def test_a_new_player_types_nothing_and_comes_back_by_their_picture(player):
    player.click("new", "age:10-11")
    first = player.sees(Newcomer).alias
    player.click("surprise", "face", "face:112", "age:6-7")
    name = player.sees(Newcomer).alias.name
    assert name != first.name and name.endswith("Fox") and name in player.reads()
    player.click("ready")
    made = player.sees(Lobby).turn.player
    assert name in player.reads() and (made.face, made.age_band) == (112, "6-7")
    player.click("finish")
    assert player.screen.focus == "play"
    player.click("play", f"pupil:{made.id}", "yes")
    assert player.sees(Lobby).turn.player == made


def test_a_guest_with_a_password_cannot_be_tapped_and_guests_are_found_beside_the_classes(player):
    players = player.arcade.school.players
    players.add_one(Entry("Ana", "Souto", "3A"))
    free, _locked = (players.register(n, 1, "es", "8-9", p) for n, p in (("Sol", ""), ("Mar", "x")))
    player.wait(0.1)
    player.click("play", "guests")
    assert player.names() == [f"pupil:{free.id}", "back"]
    player.arcade.school.events.start(Event(guests=False))
    player.click("back")
    assert player.names() == ["class:3A", "back"]


def test_a_password_with_no_nickname_is_refused(player):
    player.click("new", "age:8-9", "password")
    player.type("secret\n")
    assert "nickname" in player.sees(Newcomer).problem


def test_a_picture_can_be_changed_in_the_lobby(player):
    player.click("new", "age:10-11")
    player.type("Sol\n")
    player.click("face", "face:3")
    assert player.sees(Lobby).turn.player.face == 3


def test_the_whole_of_a_games_card_is_a_button(player):
    def corner():
        box = player.widget("game:mines").box
        return box.x + 30, box.y + 30

    player.click_at(corner())
    player.log_in()
    assert player.sees(Setup).game.id == "mines"
    player.click("back")
    assert player.widget("game:mines").box.h > 160
    player.click_at(corner())
    player.sees(Setup)


def test_the_welcome_screen_says_what_is_played_and_how_to_win(player):
    games = player.arcade.games
    assert all(g.blurb in player.reads() and g.how_to_win in player.reads() for g in games.values())
    assert len({Game.how_to_win, *(game.how_to_win for game in games.values())}) == 4
    modes = {"duel": ("contest",), "mines": ("classic",)}
    player.arcade.school.events.start(
        Event(modes=modes, tries=2, divisions=(Division("d", "8-9"),))
    )
    player.wait(0.1)
    text = player.reads()
    assert (
        "2 ranked tries" in text and "each age group" in text and games["duel"].how_to_win in text
    )
    assert games["mines"].how_to_win not in text and "Word finder" not in text


@pytest.mark.parametrize(
    ("age", "mode"), [("6-7", "contest"), ("8-9", "contest"), ("10-11", "classic")]
)
def test_a_child_under_ten_is_first_offered_contest(player, age, mode):
    player.click("new", f"age:{age}", "ready", "game:duel")
    assert player.sees(Setup).mode == mode


def test_the_class_list_shows_no_whole_surname_and_no_nickname_that_is_unread(pupils):
    guest = pupils.school.players.register("Pun Here", 3, "es", "8-9", "")
    pupils.click("play", "class:3A")
    assert "Ana S." in pupils.reads() and "Souto" not in pupils.reads()
    pupils.click("back", "guests")
    for step in (f"pupil:{guest.id}", "yes", "face"):
        assert guest.alias.name in pupils.reads() and "Pun" not in pupils.reads()
        pupils.click(step)
    assert "face:100" in pupils.names() and "face:3" not in pupils.names()
