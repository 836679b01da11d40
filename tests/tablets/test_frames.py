"""What a browser is sent makes the picture that a window would show."""

import ast
import json
import random
import re
from pathlib import Path

import pygame
import pytest

from game.engine.painting import Painting
from game.resources import ASSETS
from game.selfcheck import bots
from game.tablets.seats import frames
from game.tablets.seats.frames import KINDS, FrameEncoder, RemoteDisplay
from game.tablets.web.inputs import BrowserWindow
from game.ui import canvas, shapes
from game.ui.layout import fingertip
from tools.qa.monkey import Monkey
from tools.qa.tablets.client import SeenScreen
from tools.qa.tablets.pupil import differing


class Wire:
    def __init__(self):
        self.encoder, self.screen = FrameEncoder(), SeenScreen()

    def carry(self, painting):
        message, files = self.encoder.encode(painting)
        self.screen.take(json.loads(json.dumps(message | {"size": painting.size})), b"".join(files))
        return message


def stamps(*pictures):
    painting = Painting((200, 200))
    for picture in pictures:
        painting.add(picture.get_rect(), shapes.stamp, picture)
    return painting


def test_the_page_draws_every_kind_of_stroke_that_the_canvas_has():
    calls = (n for n in ast.walk(ast.parse(Path(canvas.__file__).read_text("utf-8"))))
    adds = [n for n in calls if isinstance(n, ast.Call) and ast.unparse(n.func).endswith("g.add")]
    painters = {
        name for add in adds for name in re.findall(r"\w+\.(\w+)", ast.unparse(add.args[1]))
    }
    assert all("shapes." in ast.unparse(add.args[1]) for add in adds)
    assert painters == {paint.__name__ for paint in KINDS}
    script = (ASSETS / "tablets" / "strokes.js").read_text("utf-8")
    assert set(re.findall(r"^  (\w+)\(\{ pen", script, re.M)) == {
        kind for kind, _ in KINDS.values()
    }


@pytest.mark.parametrize("game", bots.BOTS)
def test_random_play_looks_the_same_at_the_far_end(pupil, game):
    pupil.start(game, "practice")
    wire, monkey = Wire(), Monkey(pupil, random.Random(2))
    for number in range(120):
        monkey.act()
        pupil.app.draw()
        wire.carry(pupil.app._last_painting)
        if number % 20 == 19:
            assert differing(wire.screen.picture(), pupil.app.display.surface) < 0.0005


def test_a_picture_is_sent_once_and_a_still_frame_not_at_all():
    wire, (first, second) = Wire(), (pygame.Surface((9, 9)), pygame.Surface((7, 7)))
    assert len(wire.carry(stamps(first, second))["pictures"]) == 2
    assert wire.carry(stamps(first, second)) == {}
    assert wire.carry(stamps(second, first, second)) == {"strokes": [[1, 1], [0, 2]]}
    wire.carry(stamps())
    assert "pictures" not in wire.carry(stamps(first))


def test_a_browser_keeps_few_pictures_and_always_those_on_show(monkeypatch):
    monkeypatch.setattr(frames, "MOST_PIXELS", 50_000)
    wire, always, early = Wire(), pygame.Surface((100, 100)), pygame.Surface((100, 100))
    wire.carry(stamps(always, early))
    for _frame in range(30):
        wire.carry(stamps(always, pygame.Surface((100, 100))))
        assert len(wire.screen.files) <= 4 and wire.screen.picture()
    assert len(wire.carry(stamps(always, early))["pictures"]) == 1


def test_every_window_gets_one_of_a_few_sizes():
    display, sizes = RemoteDisplay(), set()
    for width in (1, *range(300, 4000, 37)):
        for height in (1, *range(300, 2500, 41)):
            for density in (100, 200):
                display.fit(BrowserWindow(width, height, density, False))
                sizes.add(display.size)
    assert len(sizes) == 16 and min(sizes) == (1280, 720) and max(sizes) == (2160, 1080)


@pytest.mark.parametrize(
    ("window", "units"),
    [((1180, 740, 200, True), 33), ((844, 390, 300, True), 55), ((1366, 650, 100, False), 0)],
)
def test_a_fingertip_is_measured_on_the_real_screen(window, units):
    display = RemoteDisplay()
    display.fit(BrowserWindow(*window))
    assert round(fingertip(display)) == units
