import pygame
import pytest

from game.minigames.contract import Round
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.play.pause import Pause
from game.ui.dialog import Confirm, Message

GAMES = ["duel", "words", "mines"]


def begun(player, game, mode="classic"):
    """A round with one move made, and its clock running."""
    player.start(game, mode)
    played = player.sees(Round)
    if game == "mines":
        bots.click_cell(player, (0, 0))
    elif game == "words":
        player.type(f"{bots.wrong_words(played)[0]}\n")
    while not played.begun:
        bots.answer(player, 1)
    return played


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", ["escape", "focus", "gap"])
def test_a_pause_stops_the_clock(pupil, game, how):
    played = begun(pupil, game)
    start = played.elapsed_ms
    pupil.wait(3)
    if how == "escape":
        pupil.press("escape")
    elif how == "focus":
        pupil.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    else:
        pupil.send(ms=5000)
    pupil.sees(Pause)
    pupil.wait(60)
    pupil.press("enter")
    pupil.wait(2)
    assert played.elapsed_ms - start == 5000


@pytest.mark.parametrize("game", GAMES)
def test_nothing_of_the_game_shows_in_a_pause(open_arcade, game):
    playing, paused = set(), set()
    for seed in (1, 2):
        player = open_arcade(seed=seed)
        player.log_in()
        begun(player, game)
        player.wait(1)
        playing.add(pygame.image.tobytes(player.app.display.surface, "RGB"))
        player.press("escape")
        paused.add(pygame.image.tobytes(player.app.display.surface, "RGB"))
    assert (len(playing), len(paused)) == (2, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_resize_or_a_lost_display_disturbs_no_round(pupil, game):
    played = begun(pupil, game)
    before = (played.elapsed_ms, played.result())
    for size in ((3840, 2160), (1, 1), (1024, 768)):
        pupil.app.display.resize(size)
        pupil.send(
            pygame.Event(pygame.WINDOWSIZECHANGED), pygame.Event(pygame.WINDOWDISPLAYCHANGED)
        )
    assert pupil.screen is played and (played.elapsed_ms, played.result()) == before


def cover(player, how):
    if how == "escape":
        player.press("escape")
    elif how == "help":
        player.press("f1")
        player.click("help")
    elif how == "question":
        player.click("pause", "leave")
    else:
        player.arcade.set_kiosk(True)
        player.send(pygame.Event(how))


def uncover(player, played):
    while player.screen is not played:
        player.press("escape")


COVERS = ["escape", "help", "question", pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.QUIT]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", COVERS)
def test_in_a_contest_the_clock_runs_on_under_anything(pupil, game, how):
    played = begun(pupil, game, "contest")
    if game == "duel":
        pupil.press("escape", "escape")  # its free pause
    start = played.elapsed_ms
    cover(pupil, how)
    pupil.wait(3)
    while not isinstance(pupil.screen, Pause):
        pupil.press("escape")
    assert "still running" in pupil.reads()
    pupil.press("escape")
    pupil.wait(2, fps=7)
    assert pupil.screen is played and played.elapsed_ms - start == pytest.approx(5000, abs=10)


def test_escape_and_hiding_the_window_do_not_shorten_a_ranked_time(pupil):
    played = begun(pupil, "mines", "contest")
    for how in ("escape", *[pygame.WINDOWMINIMIZED] * 3):
        cover(pupil, how)
        pupil.wait(5)
        uncover(pupil, played)
    while not played.over:
        bots.click_cell(pupil, bots.safe_cells(played)[0])
    (saved,) = pupil.arcade.school.rounds.recent("mines")
    assert (saved.status, saved.play.score) == ("counted", (0, 20_000))


@pytest.mark.parametrize("how", ["escape", pygame.WINDOWFOCUSLOST])
def test_a_duels_first_pause_is_free_and_swaps_the_operation(pupil, how):
    played = begun(pupil, "duel", "contest")
    for note, swaps, costs in (("just this once", True, 0), ("still running", False, 4000)):
        before, start = played.question, played.elapsed_ms
        cover(pupil, how)
        assert note in pupil.reads()
        pupil.wait(4)
        uncover(pupil, played)
        assert (played.question != before, played.elapsed_ms - start) == (swaps, costs)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paused", [False, True])
def test_a_stall_costs_a_contest_no_time_and_no_pause(pupil, game, paused):
    played = begun(pupil, game, "contest")
    pupil.press(*["escape"] * 3 * paused)
    pupil.send()
    start, screen = played.elapsed_ms, pupil.screen
    pupil.send(ms=5000)
    assert pupil.screen is screen and played.elapsed_ms == start


def test_time_can_run_out_during_a_pause_and_the_round_still_counts(pupil):
    begun(pupil, "duel", "contest")
    pupil.draws = False
    pupil.press("escape", "escape", "escape")
    pupil.click("leave")
    pupil.wait(60)
    bots.reach_results(pupil)
    (saved,) = pupil.arcade.school.rounds.recent("duel")
    assert (saved.status, saved.play.duration_ms) == ("counted", 60_000)
    assert saved.play.outcome != "left" and "forfeited" not in saved.play.detail


@pytest.mark.parametrize("paused", [False, True])
def test_a_round_in_play_is_saved_when_the_program_ends(pupil, paused):
    played = begun(pupil, "duel", "contest")
    pupil.press(*["escape"] * paused)
    pupil.send(pygame.Event(pygame.QUIT))
    assert not pupil.app.running
    pupil.arcade.sign_out()  # as the program does once its loop has stopped
    (saved,) = pupil.arcade.school.rounds.recent("duel")
    assert (saved.play.outcome, saved.play.score) == ("left", played.result().score)


def test_a_round_cannot_be_resumed_while_its_restart_waits_for_the_disk(pupil, monkeypatch):
    played, held = begun(pupil, "mines"), []
    with monkeypatch.context() as patch:
        patch.setattr(pupil.app.worker, "submit", lambda *job, **_how: held.append(job))
        pupil.click("pause", "restart", "resume", "restart")
        pupil.sees(Pause)
    for job in held:
        pupil.app.worker.submit(*job)
    pupil.send()
    assert pupil.sees(Round) is not played and pupil.arcade.school.rounds.count() == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("button", ["leave", "restart"])
def test_quitting_a_contest_asks_first_and_saves_it_as_it_stands(pupil, game, button):
    played, rounds = begun(pupil, game, "contest"), pupil.arcade.school.rounds
    pupil.click("pause", button)
    pupil.sees(Confirm)
    pupil.press("enter")
    assert rounds.count() == 0
    pupil.click(button, "yes")
    (saved,) = rounds.recent(game)
    assert saved.play.ranked and saved.play.moved and saved.play.outcome == "left"
    assert saved.status == ("unranked" if saved.play.zero_score else "counted")
    assert saved.play.score == played.result().score
    assert pupil.sees(Lobby if button == "leave" else Round) is not played


def test_a_finished_round_is_saved_once_though_the_player_leaves_before_its_results(pupil):
    played = begun(pupil, "duel")
    while not played.over:
        bots.answer(pupil, right=False)
    pupil.click("pause", "leave")
    assert pupil.sees(Lobby) and pupil.arcade.school.rounds.count() == 1


def test_a_message_that_asks_for_no_pause_does_not_stop_a_contests_clock(pupil):
    played = begun(pupil, "duel", "contest")
    pupil.press("escape", "escape")
    start = played.elapsed_ms
    pupil.app.push(Message("From the main PC", "Hello"))
    pupil.wait(2)
    assert played.elapsed_ms - start == 2000
