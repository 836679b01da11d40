import pytest

from game.minigames.duel.pair_round import PairRound
from game.selfcheck import bots
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby
from game.shell.play.eligibility import JustForFun
from game.shell.play.match import Match, RaceSetup
from game.shell.play.two_players import PairSetup
from game.shell.turn import Turn


def seat(pupils, first="Ana", second="Carme"):
    pupils.sign_in(first)
    pupils.click("game:duel", "mode:contest", "pair")
    pupils.sign_in(second)


def play(pupils):
    bots.play_pair(pupils, lambda: None)
    return bots.reach_results(pupils)


def saved(pupils, given):
    return pupils.school.rounds.of_player(pupils.pupil(given).id)


def test_each_plays_their_own_level_and_both_are_saved_and_ranked(pupils):
    seat(pupils)
    assert pupils.reads().count("1 ranked try left") == 2
    pupils.click("play")
    play(pupils)
    (ana,), (carme,) = saved(pupils, "Ana"), saved(pupils, "Carme")
    assert (ana.play.category, carme.play.category) == ("level=1", "level=4")
    assert ana.status == carme.status == "counted" and ana.play.seed != carme.play.seed
    text = pupils.reads()
    assert "Ana S. wins!" in text and "Well played!" in text and "Not ranked" not in text
    assert pupils.screen.focus == "finish"
    pupils.click("album:right")
    assert pupils.screen.player.given == "Carme"


def test_each_has_their_own_extra_time(pupils):
    pupils.school.players.change(pupils.pupil("Carme").id, time_percent=200)
    seat(pupils)
    pupils.click("play")
    pupils.wait(10)
    for side in (0, 1):
        bots.answer_side(pupils, side)
    left, right = pupils.sees(PairRound).player_results()
    assert left.score[1] == pytest.approx(2 * right.score[1], abs=20)


def test_each_has_their_own_try_and_is_told(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    pupils.finish_duel(2)
    pupils.click("finish")
    seat(pupils)
    assert "1 ranked try left" in pupils.reads() and "No ranked tries left" in pupils.reads()
    pupils.click("swap", "play")
    left, right = play(pupils).reports
    assert (left.player.given, left.counted, right.counted) == ("Carme", False, True)
    pupils.click("again")
    pupils.sees(JustForFun)


def test_leaving_saves_only_the_one_who_has_answered(pupils):
    seat(pupils)
    pupils.click("play")
    pupils.wait(5)
    bots.answer_side(pupils, 1)
    pupils.click("pause", "leave", "yes")
    assert saved(pupils, "Ana") == [] and saved(pupils, "Carme")[0].play.outcome == "left"
    assert pupils.sees(Lobby) and pupils.arcade.partner is None


def test_nobody_plays_against_themselves(pupils):
    seat(pupils, "Ana", "Ana")
    assert "already playing" in pupils.reads() and pupils.arcade.partner is None


def test_with_one_game_open_a_pair_goes_straight_from_the_class_list(pupils):
    pupils.change_event(modes={"duel": ("contest",)})
    pupils.find_name("Ana")
    pupils.click("pair")
    pupils.find_name("Brais")
    assert "pair" not in pupils.names()
    pupils.click("yes")
    assert pupils.sees(PairSetup) and pupils.arcade.partner.player.given == "Brais"
    pupils.click("play")
    play(pupils)
    pupils.press("enter")
    assert pupils.sees(Welcome) and pupils.arcade.partner is None


def test_outside_a_division_each_picks_a_level(pupil):
    pupil.click("game:duel", "mode:classic", "pair", "new", "age:6-7", "ready")
    pupil.click("left:level:less", "right:level:more", "play")
    levels = [each.context.options["level"] for each in pupil.sees(PairRound).host.participants]
    assert levels == ["4", "2"]


def test_a_final_can_be_staged_for_two_who_have_not_signed_in(pupils):
    arcade = pupils.arcade
    left, right = (Turn(arcade.school, pupils.app.worker, pupils.pupil(n)) for n in ("Eva", "Fiz"))
    race_setup = RaceSetup(final="heat")
    Match(
        arcade, left, arcade.games["duel"], "contest", partner=right, race_setup=race_setup
    ).begin()
    pupils.send()
    bots.play_pair(pupils, lambda: None)
    ends = bots.reach_results(pupils).reports
    assert [(end.player.given, end.won) for end in ends] == [("Eva", True), ("Fiz", False)]
    pupils.click("continue")
    assert pupils.sees(Welcome) and saved(pupils, "Fiz")[0].play.final == "heat"


def test_a_player_who_is_erased_in_mid_round_does_not_cost_the_other_theirs(pupils):
    seat(pupils)
    pupils.click("play")
    pupils.school.erase_player(pupils.pupil("Ana").id)
    bots.play_pair(pupils, lambda: None)
    pupils.wait(10)
    assert pupils.sees(Welcome) and pupils.school.rounds.count() == len(saved(pupils, "Carme")) == 1


def test_finishing_signs_both_out(pupils):
    seat(pupils)
    pupils.arcade.sign_out()
    assert (pupils.arcade.turn, pupils.arcade.partner) == (None, None)


@pytest.mark.parametrize("fingertip", [0, 33])
def test_only_a_seat_with_a_keyboard_is_told_which_keys_to_use(pupils, fingertip):
    pupils.app.display.fingertip = fingertip
    seat(pupils)
    pupils.click("play")
    assert ("Number pad, then Enter" in pupils.reads()) == (not fingertip)
    assert ("Tap the answer" in pupils.reads()) == bool(fingertip)
