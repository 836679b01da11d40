"""What the race screen shows and sounds, with no shell around it."""

import pygame
import pytest

from game.minigames.duel import characters
from game.minigames.duel.characters import Mood
from game.minigames.duel.game import Duel
from game.minigames.duel.rules.race import Run
from game.minigames.duel.rules.rivals import Opponent
from game.minigames.duel.track import LaneState
from game.minigames.values import Classmate, Distance
from game.person import Person
from game.selfcheck import bots, layout
from game.ui.screen import Screen
from game.ui.theme import GREEN, RED


def steady(ms):
    return Run(tuple((at, True) for at in range(ms, 60_000, ms))[:30])


@pytest.fixture
def racing(player, show, context):
    """Starts a race, against robots that answer at these paces."""

    def start(mode="contest", paces=(1900, 1950, 1990), **changes):
        player.draws = False
        duel = show(Duel().start(context(mode, **changes)))
        while duel.phase == "warm-up":
            bots.answer(player, 2)
        if mode == "contest" and duel.rivals:
            duel.runner.rivals = [Opponent(steady(ms), None) for ms in paces]
        while duel.phase != "race":
            player.wait(0.1)
        player.heard.clear()
        return duel

    return start


def places(duel):
    return [row and row.place for row in duel.track.rows]


def colours_of(player, text):
    player.app.draw()
    rect = next(written for written in player.screen.written if written.text == text).lines[0]
    pixels = pygame.image.tobytes(player.app.display.surface.subsurface(rect), "RGB")
    return set(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True))


def test_the_wrong_answer_is_red_the_right_one_green_and_the_operation_neither(player, racing):
    question = racing().question
    player.type("777\n")
    player.wait(0.5)
    assert RED in colours_of(player, "777")
    assert {GREEN, RED} & colours_of(player, str(question.answer)) == {GREEN}
    assert not {GREEN, RED} & colours_of(player, f"{question} =")


def test_a_lane_shows_right_answers_large_and_the_operation_small(player, racing):
    racing(paces=(50_000,) * 3)
    for number in range(12):
        bots.answer(player, 1, right=number not in (2, 3))
    player.app.draw()
    heights = {written.text: written.lines[0].height for written in player.screen.written}
    assert heights["10"] > 1.7 * heights["on no. 13"]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_after_an_early_finish_the_track_plays_out_to_the_result(player, racing, reduced_motion):
    player.app.reduced_motion = reduced_motion
    duel = racing()
    for number in range(30):
        bots.answer(player, 1, right=number > 1)
    assert places(duel)[0] == (4 if reduced_motion else 1)
    seen = []
    while "show_results" not in duel.host.calls:
        player.wait(0.25)
        seen.append(duel.track.rows[1].lane.right)
    assert seen == sorted(seen) and (len(set(seen)) == 1 if reduced_motion else len(set(seen)) > 5)
    assert places(duel) == [4, 1, 2, 3] and len(seen) <= 16
    assert duel.summary().note == "Robot Volt had more right answers: 30 to 28."
    assert duel.elapsed_ms == 30_000 and "What a spark!" in player.reads()


@pytest.mark.parametrize(
    ("seconds", "wrong", "place", "note"),
    [
        (1.95, (3, 4), 1, "You 28, PC 29. You finished first."),
        (0.5, (9, 10, 11), 2, "You 9, PC 3. Three mistakes end a round."),
        (3, (), 2, "You 19, PC 30. The PC had more right answers."),
    ],
)
def test_classic_says_why_the_winner_won(player, racing, seconds, wrong, place, note):
    duel = racing("classic")
    while not duel.over:
        bots.answer(player, seconds, right=len(duel.race.answers) not in wrong)
    assert duel.summary().note.startswith(note) and places(duel) == [place, 3 - place]


@pytest.mark.parametrize(
    ("pace", "headline", "note"),
    [
        (1000, "Second in the race!", "You also had 30, but Robot Nano got there first."),
        (1900, "You win the race!", "Robot Nano also had 30, but you got there first."),
        (3000, "You win the race!", "You had the most right answers: 30 to 19."),
    ],
)
def test_a_contest_says_why_the_winner_won(player, racing, pace, headline, note):
    duel = racing(paces=(9000, pace, 9000))
    while not duel.over:
        bots.answer(player, 1.5)
    assert (duel.summary().headline, duel.summary().note) == (headline, note)
    assert player.heard[-1] == "finish"


@pytest.mark.parametrize("classmates", [None, list], ids=["rivals", "live"])
@pytest.mark.parametrize(("right", "headline"), [(0, "Good try!"), (1, "Good race!")])
def test_a_race_with_nothing_right_is_a_good_try(player, racing, classmates, right, headline):
    duel = racing(classmates=classmates)
    for number in range(right + 3):
        bots.answer(player, 1, right=number < right)
    assert duel.summary().headline == headline


def test_a_runner_who_is_out_is_on_no_operation(player, racing):
    racing(paces=(50_000,) * 3)
    for number in range(12):
        bots.answer(player, 1, right=number < 10)
    assert "on no. 13" in player.reads() and "stopped" not in player.reads()
    bots.answer(player, 1, right=False)
    player.wait(0.1)
    assert "on no. 13" not in player.reads() and "stopped" in player.reads()


def test_a_run_shows_from_three_rings_at_five_and_ends_at_a_mistake(player, racing):
    racing(paces=(50_000,) * 3)
    shown = []
    for right in (True,) * 6 + (False, True):
        bots.answer(player, 1, right=right)
        shown.append("in a row!" in player.reads())
    assert shown == [False, False, True, True, True, True, False, False]
    assert player.heard == ["right"] * 4 + ["streak", "right", "wrong", "right"]


def test_overtaking_is_seen_at_once_and_heard_seldom(player, racing):
    duel = racing("classic")
    player.wait(2.5)
    bots.answer(player)
    assert places(duel) == [2, 1] and "overtake" not in player.heard
    bots.answer(player)
    assert places(duel) == [1, 2] and duel.track.rows[1].mood(duel.age) is Mood.SURPRISED
    player.wait(3.6)
    player.send()
    assert places(duel) == [2, 1] and duel.track.rows[1].mood(duel.age) is Mood.HAPPY
    bots.answer(player)
    bots.answer(player)
    assert places(duel) == [1, 2] and player.heard.count("overtake") == 1


def test_with_reduced_motion_nothing_moves_between_answers(player, racing):
    player.app.reduced_motion = True
    duel = racing(paces=(1000, 50_000, 50_000))
    player.wait(1.05)
    for _ in range(5):
        bots.answer(player)
    below_the_clock = pygame.Rect(0, 170, 1280, 550)
    frames = set()
    for _ in range(8):
        player.app.draw()
        frames.add(
            pygame.image.tobytes(player.app.display.surface.subsurface(below_the_clock), "RGB")
        )
        player.wait(0.1)
    assert len(frames) == 1 and duel.answer_box.streak == 5


def test_a_replay_that_went_on_past_three_mistakes_is_not_shown_as_out():
    slips = tuple((at, False) for at in (1, 2, 3))
    assert LaneState.of_run(characters.PC, Run(slips), 3).out
    assert not LaneState.of_run(characters.PC, Run(slips), 2).out
    for ms in (5, 9):
        assert not LaneState.of_run(characters.PC, Run((*slips, (9, True))), ms).out


def test_the_clock_can_run_out_under_a_pause(player, racing):
    duel = racing()
    bots.answer(player, 1)
    player.app.push(Screen())
    player.send()
    for _step in range(6400):
        duel.step()
    assert duel.host.calls == ["save", "show_results"]
    assert (duel.elapsed_ms, duel.result().score) == (60_000, (-1, 1000, 0))


def test_a_round_has_begun_once_an_answer_counts(player, racing):
    duel = racing()
    player.wait(5)
    player.type("12")
    assert not duel.begun
    player.press("enter")
    assert duel.begun


def mate(name, done, **more):
    return Classmate(Person(name, 100 + len(name), "gt"), Distance(done, 30, **more))


def test_live_classmates_come_and_go_and_those_who_stay_keep_their_lanes(player, racing):
    near = []
    duel = racing(classmates=lambda: near)
    assert duel.elapsed_ms == 0
    bots.answer(player, 1)

    def lanes(*classmates):
        near[:] = classmates
        player.wait(0.5)
        assert layout.problems(player) == []
        return [row and (row.lane.who.name, row.place) for row in duel.track.rows]

    assert lanes() == [("Ana", 1), None, None, None]
    assert lanes(mate("Eva", 2), mate("Hugo", 1)) == [("Ana", 2), ("Eva", 1), ("Hugo", 2), None]
    assert lanes(mate("Hugo", 3))[1:] == [None, ("Hugo", 1), None]
    crowd = [mate("Iria", 999), mate("Iria", -4, out=True), mate("Hugo", 3), mate("Joan", 5)]
    assert lanes(*crowd) == [("Ana", 3), ("Iria", 1), ("Hugo", 2), ("Iria", 0)]
    assert "overtake" not in player.heard
    while not duel.over:
        bots.answer(player, 1)
    summary = duel.summary()
    assert summary.headline == "Finish line!" and "when everyone has finished" in summary.note


def test_the_answer_that_was_right_turns_green_and_the_next_box_does_not(player, racing):
    question = racing().question
    bots.answer(player, 1)
    assert GREEN in colours_of(player, question.answer)
    player.type("777")
    assert GREEN not in colours_of(player, "777")


def test_the_counter_stays_at_the_operation_on_which_time_ran_out(player, racing):
    duel = racing()
    for _right in range(13):
        bots.answer(player, 0.25)
    player.wait(57)
    assert duel.over and "Operation 14 / 30" in player.reads()
