"""What keeps the arcade light. The times themselves are in the benchmarks."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from game.cli import wiring
from game.cli.main import parser
from game.engine import app as loop
from game.engine import memory
from game.engine.app import App
from game.engine.painting import Painting
from game.engine.scene import Scene
from game.engine.window import Display
from game.engine.worker import Worker
from game.minigames.words.game import Words
from game.minigames.words.rules.state import CONTEST_MS
from game.refusal import Refusal
from game.school.school import School
from game.selfcheck.driver import Driver
from game.shell.hall.projector import Projector
from game.ui import cache, emoji, typeface
from game.ui.canvas import Canvas
from game.ui.layout import Box
from tools.qa.tours.room import full_room

# The real program, left on its first screen until the first upkeep is over.
FIRST_SCREEN = """
import json, sys
from game.cli.main import main
from game.engine.app import App

def run(app):
    for _frame in range(15):
        app.frame([], 100)
        while app.worker.busy:
            app.frame([], 0)
    print(json.dumps([type(app.top).__name__, *sys.modules]))

App.run = run
sys.exit(main(sys.argv[1:]))
"""
NOT_YET = """
    zmq websockets asyncio segno nacl game.tablets PIL reportlab xlsxwriter openpyxl xlrd ftfy
    _hashlib logging.handlers game.shell.lobby game.shell.play.preparing game.decks.question
    game.desk game.link game.selfcheck game.reports game.files.tables
    game.minigames.duel.rules game.minigames.words.rules.state game.minigames.mines.rules.board
"""


def printed_by(program, folder):
    done = subprocess.run(
        [sys.executable, "-c", program, "--lang", "es", "--data-dir", folder],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        capture_output=True,
        timeout=120,
        check=True,
    )
    return json.loads(done.stdout)


def test_the_first_screen_loads_no_game_desk_or_link(tmp_path):
    screen, *modules = printed_by(FIRST_SCREEN, tmp_path)
    assert screen == "Welcome"
    assert set(modules) & set(NOT_YET.split()) == set()


def test_memory_is_tidied_only_when_nothing_moves(tmp_path, monkeypatch):
    tidied = []
    monkeypatch.setattr(memory, "release", lambda: tidied.append(True))
    with School(tmp_path) as school:
        player = Driver(wiring.unseen_arcade(school, (640, 480)))
        player.screen.animate(3000)
        player.wait(3)
        assert not tidied
        player.wait(5)
    assert len(tidied) == 1


def test_the_database_keeps_little_of_itself_in_memory(tmp_path):
    with School(tmp_path) as school:
        assert school.store.fetch("PRAGMA cache_size") == [(-400,)]  # KB


def test_a_mistyped_command_is_still_told_the_right_ones():
    with pytest.raises(Refusal, match=r"choose from .*history"):
        parser().parse_args(["histroy"])


def test_the_word_game_knows_its_time_limit_without_its_rules():
    assert Words.contest_seconds * 1000 == CONTEST_MS


def test_a_colour_picture_is_kept_whole_and_in_the_order_of_colours_that_is_quick():
    emoji.draw(Canvas(Painting((90, 90)), 1), "animals/fox", Box(0, 0, 90, 90))
    kept = cache.cached(("emoji", "animals/fox", 90, None), pytest.fail)
    assert kept.get_masks() == pygame.Surface((1, 1), pygame.SRCALPHA).get_masks()
    drawn = emoji.render("animals/fox", 90)
    assert pygame.image.tobytes(kept, "RGBA") == pygame.image.tobytes(drawn, "RGBA")


class Still(Scene):
    """Notes the pretend time at which a key reaches it, and its own age then."""

    def __init__(self, clock):
        super().__init__()
        self.clock = clock

    def handle(self, event):
        self.heard = (self.clock(), self.age)
        self.app.stop()


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("pressed_at", [10.0, 10.05, 10.11])
def test_a_still_screen_dozes_yet_hears_a_key_within_a_frame(monkeypatch, timed, pressed_at):
    now, frames = [0.0], []
    key = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    monkeypatch.setattr(pygame.event, "peek", lambda: now[0] >= pressed_at)
    monkeypatch.setattr(pygame.event, "get", lambda: [key] * (now[0] >= pressed_at))
    app = App(Display((64, 48)), Worker(inline=True))
    app.sound.open = lambda: None
    app.supervisor.needs_every_frame, app.supervisor.watch = lambda: timed, frames.append
    app.show(scene := Still(time.perf_counter))
    app.run()
    heard_at, age = scene.heard
    assert heard_at - pressed_at <= loop.FRAME_SECONDS + 1e-6
    assert age == pytest.approx(1000 * heard_at, abs=17)
    assert len(frames) > 590 if timed else len(frames) < 160


def test_no_round_and_no_linked_hall_screen_dozes(tmp_path):
    with School(tmp_path) as school:
        player = Driver(wiring.unseen_arcade(school), draws=False)
        awake = player.app.supervisor.needs_every_frame
        player.log_in()
        assert not awake()
        player.start("words", "classic")
        assert awake()
        player.arcade.sign_out()
        full_room(player, 0)
        player.send()
        assert not awake()
        player.app.push(Projector(player.arcade))
        player.send()
        assert awake()


def test_sound_opens_once_and_only_after_the_first_press(monkeypatch):
    moved = pygame.Event(pygame.MOUSEMOTION, pos=(1, 1), touch=False, buttons=(0, 0, 0))
    key = pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB, mod=0)
    frames, opened = [[], [], [moved], [], [key], [key], [pygame.Event(pygame.QUIT)]], []
    monkeypatch.setattr(pygame.event, "get", lambda: frames.pop(0))
    app = App(Display((64, 48)), Worker(inline=True))
    app.sound.open = lambda: opened.append(len(frames))
    app.show(Scene())
    app.run()
    assert opened == [2]


def test_a_font_draws_the_same_after_it_has_been_another_size():
    first = typeface.font(typeface.BOLD, 31).render("Ñandú", True, "black")
    for size in range(40, 140):  # so many that its font is resized for one of them
        typeface.font(typeface.BOLD, size).render("Ñandú", True, "black")
    again = typeface.font(typeface.BOLD, 31).render("Ñandú", True, "black")
    assert pygame.image.tobytes(again, "RGBA") == pygame.image.tobytes(first, "RGBA")
    with ThreadPoolExecutor(1) as worker:
        mine = typeface.font(typeface.BOLD, 31)
        worker.submit(typeface.name_as_png, "Ñandú").result()
        worker.submit(typeface.font, typeface.BOLD, 200).result()
    assert mine.point_size == 31


def test_the_sizes_in_use_keep_their_fonts_and_there_are_never_many():
    fonts = {id(typeface.font(typeface.BLACK, size)) for size in range(20, 120)}
    assert len(fonts) == typeface.MOST_SIZES
    in_use = [typeface.font(typeface.BLACK, size) for size in (21, 34, 55)]
    assert [font.point_size for font in in_use] == [21, 34, 55]
