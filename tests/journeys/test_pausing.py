import pygame
import pytest

from game.minigames.contract import Round
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.play.pause import Pause
from game.ui.dialog import Confirm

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


def test_a_second_pause_by_choice_unranks_after_a_warning(pupil):
    begun(pupil, "words", "contest")
    for _ in range(3):
        pupil.send(pygame.Event(pygame.WINDOWFOCUSLOST))
        pupil.press("enter")
    pupil.press("escape")
    assert "If you pause again" in pupil.reads()
    pupil.press("enter", "f1")
    assert "does not count" in pupil.reads()
    pupil.press("enter")
    bots.play_words(pupil, lambda: None)
    bots.reach_results(pupil)
    assert "Not ranked" in pupil.reads()
    assert pupil.arcade.school.rankings.categories() == []


@pytest.mark.parametrize(("event", "times"), [(pygame.WINDOWCLOSE, 2), (pygame.WINDOWFOCUSLOST, 5)])
def test_the_window_is_no_way_to_stop_the_clock_for_free(pupil, event, times):
    pupil.arcade.set_kiosk(True)
    played = begun(pupil, "duel", "contest")
    for _ in range(times):
        assert played.host.ranked
        pupil.send(pygame.Event(event))
        while pupil.screen is not played:
            pupil.press("escape")
    assert not played.host.ranked


def test_a_round_cannot_be_resumed_while_its_restart_waits_for_the_disk(pupil, monkeypatch):
    played, held = begun(pupil, "mines"), []
    with monkeypatch.context() as patch:
        patch.setattr(pupil.app.worker, "submit", lambda *job: held.append(job))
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
    assert (saved.status, saved.play.outcome) == ("counted", "left")
    assert saved.play.score == played.result().score
    assert pupil.sees(Lobby if button == "leave" else Round) is not played
