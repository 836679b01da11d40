"""What a linked room and a final may ask of the shell."""

import pytest

from game.minigames.contract import Round
from game.school.model import Entry
from game.shell.entry.class_list import PickName
from game.shell.entry.signing_in import WaitingForRoom
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby
from game.shell.lone_room import Room
from game.shell.play.match import Match, RaceSetup
from game.shell.turn import Turn
from game.ui.widgets import Button


class PretendRoom(Room):
    def __init__(self):
        self.asked, self.called, self.holding, self.line, self.watched_ms = [], None, False, "", 0

    def watch(self, elapsed_ms):
        self.watched_ms += elapsed_ms

    def admit(self, player, answer):
        self.asked.append((player.name, answer))

    def called_class(self):
        return self.called

    def holds_player(self):
        return self.holding

    def status(self):
        return self.line

    def button(self, box):
        return Button("link", "", box, lambda: None, icon="link")


@pytest.fixture
def room(pupils):
    pupils.arcade.room = PretendRoom()
    return pupils.arcade.room


@pytest.mark.parametrize("way", ["name", "login", "new"])
def test_the_room_is_asked_before_anyone_signs_in(pupils, room, way):
    if way == "name":
        pupils.sign_in("Ana")
    elif way == "login":
        pupils.log_in()
    else:
        pupils.click("new", "age:10-11", "ready")
    pupils.wait(1)
    pupils.sees(WaitingForRoom)
    ((_name, answer),) = room.asked
    answer("Already playing on AULA-14")
    pupils.send()
    assert "AULA-14" in pupils.reads() and pupils.arcade.turn is None


def test_an_answer_lets_them_in_unless_they_have_given_up(pupils, room):
    pupils.sign_in("Ana")
    pupils.click("cancel", "yes")
    for (_name, answer), is_in in zip(room.asked, (False, True), strict=True):
        answer("")
        pupils.send()
        assert isinstance(pupils.screen, Lobby) == is_in


def test_a_called_class_is_all_that_play_shows(pupils, room):
    pupils.click("play")
    room.called = "3A"
    pupils.wait(0.1)
    assert pupils.sees(PickName).school_class == "3A"
    pupils.click("back", "play")
    assert "Brais" in pupils.reads() and "Carme" not in pupils.reads()


def test_the_welcome_screen_and_the_names_follow_what_arrives(player):
    player.arcade.room = room = PretendRoom()
    room.line = "Linked to AULA-1"
    player.arcade.school.players.add_one(Entry("Ana", "Souto", "3A"))
    player.wait(0.5)
    assert "AULA-1" in player.reads()
    assert {"play", "link"} <= set(player.names()) and room.watched_ms == 500
    player.click("play", "class:3A")
    player.arcade.school.players.add_one(Entry("Brais", "Puig", "3A"))
    player.wait(0.1)
    assert "Brais P." in player.reads()


def test_nobody_who_waits_for_a_race_is_signed_out(pupils):
    pupils.change_event(turn_seconds=60)
    pupils.sign_in("Ana")
    pupils.arcade.set_kiosk(True)
    pupils.arcade.room = room = PretendRoom()
    room.holding = True
    pupils.wait(200)
    pupils.sees(Lobby)
    room.holding = False
    pupils.wait(80)
    assert pupils.arcade.turn is None


def stage(pupils, game="duel", turns=(), **terms):
    arcade = pupils.arcade
    turn, partner, *_none = *(turns or [arcade.turn]), None
    race_setup = RaceSetup(**terms)
    Match(
        arcade, turn, arcade.games[game], "contest", partner=partner, race_setup=race_setup
    ).begin()
    pupils.send()


def test_a_live_race_is_an_ordinary_ranked_round_with_no_way_to_stop_the_clock(pupils):
    pupils.sign_in("Carme")
    stage(pupils, race="race1", classmates=list)
    played = pupils.make_a_move()
    assert played.context.classmates is list and played.context.options == {"level": "4"}
    pupils.press("f1")
    assert "still running" in pupils.reads()
    assert not pupils.widget("restart").enabled and not pupils.widget("help").enabled
    pupils.click("resume")
    (report,) = pupils.finish_duel(5).reports
    assert "again" not in pupils.names()
    pupils.click("continue")
    (saved,) = pupils.school.rounds.recent("duel")
    assert (saved.play.race, saved.status) == ("race1", "counted")
    assert report.counted and report.place is None
    pupils.sees(Lobby)


def test_a_staged_round_has_no_guide_and_saves_the_round_that_it_cuts_short(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "classic")
    pupils.make_a_move()
    stage(pupils, "mines", classmates=list)
    assert [type(scene) for scene in pupils.app.stack[:-1]] == [Lobby] and pupils.sees(Round)
    pupils.click("pause", "leave")
    pupils.sees(Lobby)
    assert [saved.play.game for saved in pupils.school.rounds.all()] == ["duel"]


def test_a_final_has_its_own_options_and_title_and_uses_no_try(pupils):
    carme = pupils.pupil("Carme")
    turn = Turn(pupils.school, pupils.app.worker, carme)
    terms = {"final": "heat", "options": {"level": "2"}, "subtitle": "Final"}
    stage(pupils, turns=[turn], **terms)
    assert pupils.make_a_move().host.subtitle == "Final"
    pupils.click("pause", "leave")
    assert "try" not in pupils.reads()
    pupils.click("yes")
    (saved,) = pupils.school.rounds.all()
    assert (saved.play.final, saved.play.options) == ("heat", {"level": "2"})
    assert pupils.sees(Welcome) and pupils.school.rounds.tries_left(carme.id, "duel") == 1
    assert pupils.school.players.recall(carme.id, "choices") is None


def test_play_again_does_not_start_a_mode_that_has_since_been_closed(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "classic")
    pupils.finish_duel(1)
    pupils.change_event(modes={"mines": ("contest",)})
    pupils.click("again", "ok")
    assert [game.id for game in pupils.sees(Lobby).games] == ["mines"]
