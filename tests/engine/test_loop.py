import threading

import pygame
import pytest

from game.engine.app import App
from game.engine.input import BACKSPACE, ENTER, Text, Wheel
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


def test_a_long_gap_is_clamped_and_interrupts(app):
    app.frame([], 60_000)
    assert (app.top.steps, app.top.interruptions) == (25, 1)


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
