import pygame
import pytest

from game.minigames.duel.drill_round import DrillRound
from game.minigames.duel.race_round import RaceRound
from game.selfcheck import bots
from game.shell.results.screen import Results


def racing(player, mode="classic", level=3):
    player.start("duel", mode, f"level:{level}")
    duel = player.sees(RaceRound)
    while duel.phase == "warm-up":
        bots.answer(player, 2)
    player.wait(2.4)
    assert (duel.phase, duel.elapsed_ms) == ("race", 0)
    return duel


def last_round(player):
    return player.arcade.school.rounds.recent("duel")[0]


def test_typing_erasing_and_an_empty_enter(pupil):
    duel = racing(pupil)
    pupil.type("-7")
    assert duel.typed == "-7"
    pupil.press("backspace", "backspace", "enter")
    pupil.type("-\nx²/.")
    assert (duel.typed, duel.race.answers) == ("-", [])


def test_the_keypad_on_the_screen_answers_too(pupil):
    duel = racing(pupil)
    pupil.click(*(f"key:{digit}" for digit in str(duel.question.answer)), "key:enter", touch=True)
    assert duel.race.run.right == 1


def test_a_wrong_answer_shows_the_right_one_and_the_third_ends_the_round(pupil):
    duel = racing(pupil)
    first = duel.question
    bots.answer(pupil, 1, right=False)
    assert f"{first} =\n{int(first.answer) + 1}\n{first.answer}\n" in pupil.reads()
    for right in (True, False, False):
        bots.answer(pupil, 1, right=right)
    bots.reach_results(pupil)
    assert "The PC wins\nYou 1, PC 2." in pupil.reads()
    pupil.click("numbers")
    assert f"you put {int(first.answer) + 1}\n{first} = {first.answer}" in pupil.reads()


def test_the_thirtieth_right_answer_at_the_last_moment_wins(pupil):
    duel = racing(pupil)
    for _ in range(29):
        bots.answer(pupil, 2)
    bots.answer(pupil, 1.99)
    assert duel.race.answers[-1].at_ms == 59_990
    bots.reach_results(pupil)
    assert "Programador Total wins!\nYou 30, PC 29." in pupil.reads()


def test_enter_held_or_hammered_as_time_runs_out_does_no_harm(pupil):
    duel = racing(pupil)
    pupil.wait(59.9)
    pupil.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    pupil.wait(0.1)
    for _ in range(15):
        pupil.type("1\n")
        pupil.wait(0.1)
    pupil.wait(5)
    pupil.sees(Results)
    assert duel.race.answers == [] and "You 0, PC 30." in pupil.reads()


def test_the_score_is_the_same_at_any_frame_rate_and_size(open_arcade):
    scores = set()
    for fps, size in ((15, (3840, 2160)), (144, (1024, 768))):
        player = open_arcade(size=size)
        player.draws = False
        player.log_in()
        duel = racing(player)
        while not duel.over:
            question = duel.question
            player.wait(3, fps)
            player.type(f"{question.answer}\n")
        player.app.draw()
        scores.add(last_round(player).play.score)
    assert scores == {(-19, 57_000, 0)}


def test_a_newcomer_warms_up_once_and_meets_three_robots(pupil):
    pupil.start("duel", "contest", "level:5")
    assert "Warm-up 1 / 5" in pupil.reads()
    pupil.click("pause", "leave")
    assert pupil.arcade.school.rounds.count() == 0
    duel = racing(pupil, "contest", level=5)
    assert [who.name for who, _run in duel.rivals] == ["Robot Volt", "Robot Nano", "Robot Chip"]
    bots.play_duel(pupil, lambda: None)
    bots.reach_results(pupil)
    pupil.click("numbers")
    assert "Finishing order" in pupil.reads() and last_round(pupil).status == "counted"
    pupil.click("again")
    assert pupil.sees(RaceRound).phase == "countdown"


def test_a_struck_out_round_ranks_and_a_better_one_is_a_personal_best(pupil):
    for rights in (1, 2):
        racing(pupil, "contest", level=5)
        for right in [True] * rights + [False] * 3:
            bots.answer(pupil, 1, right=right)
        bots.reach_results(pupil)
        assert last_round(pupil).status == "counted"
        pupil.click("numbers")
        assert ("Personal best!" in pupil.reads()) == (rights == 2)
        pupil.click("lobby")
    assert "Best: 2 right answers" in pupil.reads()


@pytest.mark.parametrize("leaves_early", [False, True])
def test_practice_has_no_clock_and_brings_a_missed_fact_to_the_next_round(pupil, leaves_early):
    pupil.start("duel", "practice", "deck:5")
    drill = pupil.sees(DrillRound)
    missed = drill.question.key
    pupil.wait(90)
    while not drill.over and not (leaves_early and drill.begun):
        bots.answer(pupil, 1, right=drill.question.key != missed)
    pupil.click("pause", "restart")
    bots.answer(pupil, 1)
    assert pupil.sees(DrillRound).question.key == missed and "Here it is again" in pupil.reads()


def test_a_six_year_olds_first_game_against_the_pc_ends_well(player):
    player.click("new", "age:6-7", "ready")
    player.start("duel", "classic")
    for mark in "YnYYYnYn":
        bots.answer(player, 5, right=mark == "Y")
    bots.reach_results(player)
    read = player.reads()
    assert "5 right!" in read and "can you get 6?" in read and "One to go over" in read
    assert "The PC wins" not in read


def test_a_free_pause_swaps_the_operation_and_the_next_one_does_not(pupil):
    duel = racing(pupil, "contest", level=5)
    bots.answer(pupil, 1)
    seen = [duel.question]
    for _pause in range(2):
        pupil.press("escape")
        pupil.wait(5)
        pupil.press("escape")
        seen.append(duel.question)
    assert seen[0] != seen[1] == seen[2] and duel.elapsed_ms == 6000
