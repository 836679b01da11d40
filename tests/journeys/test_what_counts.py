"""A child knows before playing whether the round will count, and is ranked fairly."""

from dataclasses import replace

import pytest

from game.animals import animal_of
from game.minigames.contract import Round
from game.school.model import Play
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.play.eligibility import JustForFun
from game.shell.play.setup import Setup
from game.shell.results.screen import Results

ONLY_DUEL = {"duel": ("contest",)}


def save_duel(school, player_id, right, mode="contest", level="4"):
    detail = {"v": 1, "answers": [[6, "*", 7, 42, 2000 * n] for n in range(1, right + 1)]}
    score, options = (-right, 2000 * right, 0), {"level": level}
    play = Play("duel", mode, f"level={level}", options, "won", score, 1, mode == "contest", detail)
    school.rounds.save(player_id, play)


def test_setup_says_how_the_tries_stand_and_does_not_say_it_twice(pupils):
    pupils.sign_in("Carme")
    pupils.click("game:duel")
    assert "Only Contest counts" in pupils.reads()
    pupils.click("mode:contest")
    assert "1 ranked try left" in pupils.reads()
    save_duel(pupils.school, pupils.pupil("Carme").id, 5)
    pupils.click("back", "game:duel", "mode:contest")
    assert "No ranked tries left" in pupils.reads()
    pupils.click("play")
    assert pupils.sees(Round).host.subtitle == "Just for fun · Level 4"


def test_the_straight_way_in_says_so_too(pupils):
    pupils.change_event(modes=ONLY_DUEL)
    pupils.find_name("Carme")
    assert "1 ranked try left" in pupils.reads()
    save_duel(pupils.school, pupils.pupil("Carme").id, 5)  # someone else, under her name
    pupils.click("yes")
    assert pupils.sees(JustForFun) and "No ranked tries left" in pupils.reads()
    pupils.click("cancel")
    pupils.sees(Lobby)


def test_play_again_says_so_too(pupils):
    pupils.change_event(tries=2)
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    pupils.finish_duel(3)
    assert pupils.widget("again").label == "Next ranked try"
    pupils.click("again")
    pupils.finish_duel(4)
    assert pupils.widget("again").label == "Again, for fun"
    pupils.click("again", "cancel")
    pupils.sees(Results)
    pupils.click("again", "done")
    pupils.finish_duel(9)
    saved = pupils.school.rounds.of_player(pupils.pupil("Carme").id)
    assert [each.status for each in saved] == ["counted", "counted", "over_limit"]
    assert "Not ranked" in pupils.reads()


def test_a_restart_says_that_it_spends_the_try_and_that_the_next_round_is_for_fun(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    pupils.make_a_move()
    pupils.click("pause", "restart")
    assert "spends your last ranked try" in pupils.reads()
    pupils.click("yes")
    pupils.sees(JustForFun)
    pupils.click("cancel")
    pupils.sees(Lobby)
    assert pupils.school.rounds.tries_left(pupils.pupil("Carme").id, "duel") == 0


@pytest.mark.parametrize("how", ["restart", "leave", "time"])
def test_a_round_with_no_move_spends_no_try(pupils, how):
    pupils.sign_in("Carme")
    pupils.start("words", "contest")
    pupils.wait(241 if how == "time" else 5)
    if how == "time":
        bots.reach_results(pupils)
    else:
        pupils.click("pause", how)
    assert pupils.school.rounds.count() == (how == "time")
    assert pupils.school.rounds.tries_left(pupils.pupil("Carme").id, "words") == 1


def test_a_score_of_nothing_takes_no_place(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    (report,) = pupils.finish_duel(0).reports
    assert report.play.zero_score and report.play.moved and "rank" not in pupils.reads()
    assert pupils.school.rankings.table("duel", "level=4") == []


@pytest.mark.parametrize(("level", "counts"), [("1", False), ("4", False), ("5", True)])
def test_a_level_below_ones_age_is_not_ranked_and_says_so_first(pupil, level, counts):
    pupil.draws = False
    pupil.click("game:duel", "mode:contest", f"level:{level}")
    assert ("for younger players" in pupil.reads()) != counts
    pupil.click("play")
    bots.play_duel(pupil, lambda: None)
    bots.reach_results(pupil)
    assert ("Not ranked" in pupil.reads()) != counts
    assert bool(pupil.arcade.school.rankings.table("duel", f"level={level}")) == counts


@pytest.mark.parametrize(("right", "place"), [(25, 1), (13, 3), (2, None)])
def test_the_results_give_a_place_only_if_it_is_high(pupils, right, place):
    for name, theirs in (("Dani", 20), ("Eva", 15), ("Fiz", 10), ("Ana", 29)):  # Ana is younger
        save_duel(pupils.school, pupils.pupil(name).id, theirs)
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    (report,) = pupils.finish_duel(right).reports
    assert report.counted and report.place == place and "Not ranked" not in pupils.reads()
    assert ("in the ranking" in pupils.reads()) == bool(place)


def test_a_station_that_is_catching_up_gives_no_place(pupils):
    save_duel(pupils.school, pupils.pupil("Dani").id, 10)
    pupils.arcade.room.is_catching_up = lambda: True
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    (report,) = pupils.finish_duel(25).reports
    assert report.counted and "in the ranking" not in pupils.reads()


def test_the_lobby_gives_the_best_of_any_mode_but_practice(pupil):
    for mode, right in (("classic", 9), ("contest", 12), ("practice", 20)):
        save_duel(pupil.arcade.school, "progra02", right, mode, "5")
    pupil.start("duel", "practice", "deck:2")
    pupil.click("pause", "leave")
    assert "Best: 12 right answers" in pupil.reads()


def test_a_pupils_own_level_never_overrides_the_divisions_in_a_contest(pupils):
    pupils.sign_in("Carme")
    for mode, choices, level in (
        ("classic", ["level:1"], "1"),
        ("contest", [], "4"),
        ("classic", [], "1"),
    ):
        pupils.start("duel", mode, *choices)
        assert pupils.sees(Round).context.options == {"level": level}
        pupils.click("pause", "leave")


def test_a_private_division_and_no_strikes_reach_the_round_and_show_nowhere(pupils):
    pupils.school.players.change(pupils.pupil("Carme").id, division="8-9", no_strikes=True)
    pupils.sign_in("Carme")
    assert "8 to 9" not in pupils.reads()
    pupils.start("duel", "contest")
    context = pupils.sees(Round).context
    assert context.options == {"level": "1"} and context.support.no_strikes
    save_duel(pupils.school, pupils.pupil("Ana").id, 29, level="1")
    save_duel(pupils.school, pupils.pupil("Brais").id, 1, level="1")
    assert pupils.finish_duel(3).reports[0].place == 2


def test_a_pupil_who_has_been_set_practice_is_led_to_it_once_in_a_turn(pupils):
    pupils.school.players.change(pupils.pupil("Ana").id, practise=["7 × 8"])
    pupils.sign_in("Ana")
    assert pupils.reads().count("by your teacher") == 1
    pupils.click("game:duel")
    assert pupils.sees(Setup).mode == "practice"
    pupils.press("escape")
    pupils.click("go")
    assert list(pupils.sees(Round).context.support.practise) == ["7 × 8"]
    pupils.click("pause", "leave")
    assert "by your teacher" not in pupils.reads()
    pupils.click("finish")
    pupils.change_event(modes={"duel": ("classic", "contest")})
    pupils.sign_in("Ana")
    assert "by your teacher" not in pupils.reads()


@pytest.mark.parametrize("aliases", [False, True])
def test_rivals_come_under_neither_their_name_nor_their_face(pupils, aliases):
    pupils.change_event(aliases=aliases)
    rivals = [pupils.pupil(name) for name in ("Dani", "Eva", "Fiz")]
    pupils.school.players.change(rivals[0].id, face=7)
    for right, rival in enumerate([*rivals, pupils.pupil("Carme")], 10):
        save_duel(pupils.school, rival.id, right)
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    others = {-past.result.score[0]: past.person for past in pupils.sees(Round).context.others}
    assert sorted(others) == [10, 11, 12]
    for right, rival in enumerate(rivals, 10):
        known, seen = pupils.arcade.person(pupils.pupil(rival.given)), others[right]
        assert rival.given not in seen.name and seen.name != known.name
        assert animal_of(seen.portrait).name in seen.name
    # One animal in 36 is the right one by chance, but it must not follow the rival's choice.
    pupils.school.players.change_many({rival.id: {"face": 101} for rival in rivals})
    pupils.click("pause", "restart", "done")
    assert {past.person for past in pupils.sees(Round).context.others} == set(others.values())


@pytest.mark.parametrize("game", ["duel", "words", "mines"])
def test_a_stored_seed_deals_the_round_again(pupil, open_arcade, monkeypatch, game):
    def play(player):
        player.draws = False
        player.start(game, "contest")
        bots.BOTS[game](player, lambda: None)
        return player.arcade.school.rounds.recent(game)[0].play

    first, other, replay = play(pupil), open_arcade(seed=2), open_arcade(seed=3)
    for player in (other, replay):
        player.log_in()
    monkeypatch.setattr(replay.arcade.rng, "getrandbits", lambda _bits: first.seed)
    assert play(replay) == first
    assert replace(play(other), seed=first.seed) != first
