import sys
import threading

import pygame
import pytest

from game.engine.app import App
from game.engine.input import BACKSPACE, ENTER, Text, Wheel, erases
from game.engine.scene import Scene
from game.engine.sound import Sound
from game.engine.window import Display
from game.engine.worker import Worker
from game.refusal import Refusal


class Recorder(Scene):
    def __init__(self):
        super().__init__()
        self.events, self.steps, self.draws, self.interruptions = [], 0, 0, 0

    def handle(self, event):
        self.events.append(event)

    def step(self):
        self.steps += 1

    def draw(self, painting):
        self.draws += 1

    def interrupted(self, cause):
        self.interruptions += 1


@pytest.fixture
def app():
    app = App(Display((64, 48)), Worker(inline=True))
    app.show(Recorder())
    app.frame([], 0)
    app.frame([], 0)
    return app


def down(key, mod=0):
    return pygame.Event(pygame.KEYDOWN, key=key, mod=mod)


def up(key):
    return pygame.Event(pygame.KEYUP, key=key, mod=0)


def text(chars):
    return pygame.Event(pygame.TEXTINPUT, text=chars)


@pytest.mark.parametrize("fps", [15, 60, 62.5, 144])
def test_steps_follow_time_and_not_frames(app, fps):
    for _ in range(round(fps * 2)):
        app.frame([], 1000 / fps)
    assert app.top.steps == 200


def test_a_stall_costs_no_time_and_interrupts(app):
    app.frame([], 60_000)
    assert (app.top.steps, app.top.interruptions) == (0, 1)


def test_nothing_is_drawn_while_nothing_changes(app):
    for _ in range(100):
        app.frame([], 16)
    assert app.top.draws == 1
    app.frame([text("a")], 16)
    assert app.top.draws == 2


def test_only_the_top_scene_gets_input_and_time(app):
    below, above = app.top, Recorder()
    app.push(above)
    app.frame([text("a")], 20)
    assert (below.events, below.steps, above.events, above.steps) == ([], 0, [Text("a")], 2)


@pytest.mark.parametrize("num_lock", [True, False])
def test_the_keypad_types_each_digit_once(app, num_lock):
    for key, digit in ((pygame.K_KP4, "4"), (pygame.K_KP2, "2")):
        app.frame([down(key), *[text(digit)] * num_lock, up(key)], 16)
    app.frame([down(pygame.K_KP_ENTER), down(pygame.K_2), text("2")], 16)
    assert app.top.events == [Text("4"), Text("2"), ENTER, Text("2")]


@pytest.mark.parametrize("num_lock", [True, False])
def test_two_people_type_at_once_and_are_told_apart(app, num_lock):
    pad = {"4": pygame.K_KP4, "-": pygame.K_KP_MINUS, ".": pygame.K_KP_PERIOD}
    app.frame([down(pad["4"]), *[text("4")] * num_lock, down(pygame.K_4), text("4")], 16)
    app.frame([up(pad["4"]), down(pad["-"]), text("-"), up(pygame.K_4), up(pad["-"])], 16)
    app.frame([down(pad["."]), *[text(",")] * num_lock, down(pygame.K_BACKSPACE)], 16)
    app.frame([down(pygame.K_KP_ENTER), down(pygame.K_RETURN)], 16)
    events = app.top.events
    assert events == [Text("4"), Text("4"), Text("-"), Text("."), BACKSPACE, ENTER, ENTER]
    assert [event.keypad for event in events] == [True, False, True, True, False, True, False]
    assert [event for event in events if erases(event)] == [Text("."), BACKSPACE]
    assert not erases(Text("."))


def test_a_held_digit_on_the_keypad_never_types_for_the_other_player(app):
    app.frame([down(pygame.K_KP4), text("4"), down(pygame.K_LSHIFT), text("4"), text("4")], 16)
    assert [(event.char, event.keypad) for event in app.top.events] == [("4", True)]


def test_a_held_eraser_stops_at_a_change_of_scene(app):
    app.frame([down(pygame.K_BACKSPACE)], 16)
    app.push(Recorder())
    for _ in range(10):
        app.frame([], 100)
    assert app.top.events == []


@pytest.mark.parametrize("on_the_worker", [False, True])
def test_a_system_exit_is_a_failure_like_any_other(on_the_worker):
    app, failures = App(Display((64, 48)), Worker()), []
    app.supervisor.scene_failed = failures.append
    app.show(Recorder())
    if on_the_worker:
        app.worker.submit(lambda: sys.exit("the program's file has gone"))
    else:
        app.planned[0].step = lambda: sys.exit("the program's file has gone")
    app.worker.finish()
    app.frame([], 10)
    assert app.running and [str(error) for error in failures] == ["the program's file has gone"]


def test_backspace_repeats_while_held_and_enter_does_not(app):
    for key, expected in ((pygame.K_RETURN, [ENTER]), (pygame.K_BACKSPACE, [BACKSPACE] * 8)):
        app.top.events.clear()
        app.frame([down(key)], 0)
        for _ in range(10):
            app.frame([], 100)
        app.frame([up(key)], 100)
        app.frame([], 100)
        assert app.top.events == expected


def test_the_wheel_is_not_a_click(app):
    button = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(1, 1), button=5, touch=False)
    app.frame([button, pygame.Event(pygame.MOUSEWHEEL, x=0, y=-1)], 16)
    assert app.top.events == [Wheel(1)]


def test_slow_work_runs_off_the_loop_and_reports_back_on_it():
    worker, heard = Worker(), []

    def refuse():
        raise Refusal("no")

    worker.submit(threading.get_ident, heard.append)
    worker.submit(refuse, heard.append, heard.append)
    worker.submit(lambda: 1 / 0)
    worker.finish()
    assert heard == []
    assert worker.deliver() and worker.deliver()
    assert heard[0] != threading.get_ident() and heard[1] == "no"
    with pytest.raises(ZeroDivisionError):
        worker.deliver()


@pytest.mark.parametrize(("driver", "plays"), [("dummy", True), ("no-such-device", False)])
def test_sound_plays_or_stays_silent(monkeypatch, driver, plays):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    sound = Sound()
    sound.open()
    sound.play("win")
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) is plays
    pygame.mixer.quit()
