import pygame
import pytest

from game.engine.painting import Painting
from game.selfcheck import layout
from game.ui import theme, typeface
from game.ui.canvas import Canvas
from game.ui.layout import Box, viewport
from game.ui.screen import Screen
from game.ui.widgets import Button


def contrast(first, second):
    def light(colour):
        linear = [c / 255 / 12.92 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(first), light(second)) / min(light(first), light(second))


def test_text_colours_have_enough_contrast():
    pale = (theme.PAPER, theme.WHITE, theme.CREAM)
    pairs = [(theme.INK, fill) for fill in (*theme.PARTY, *pale, theme.STONE)]
    pairs += [(ink, fill) for ink in (theme.MUTED, theme.RED, theme.FOCUS) for fill in pale]
    assert min(contrast(*pair) for pair in [*pairs, (theme.MUTED, theme.STONE)]) >= 4.5


@pytest.mark.parametrize("size", [(1024, 768), (1280, 800), (1920, 1080), (3440, 1440), (600, 900)])
def test_every_window_has_room_for_the_whole_layout(size):
    view = viewport(size)
    assert view.area.w >= 1215.9 and view.area.h >= 655.9
    assert (view.whole.w * view.scale, view.whole.h * view.scale) == pytest.approx(size)


def test_text_wraps_then_shrinks_then_is_cut():
    def fit(w, h):
        return typeface.fit("uno dos tres cuatro", typeface.BOLD, 30, w, h, 1)

    assert fit(400, 40) == (("uno dos tres cuatro",), 30, False)
    assert fit(200, 80) == (("uno dos tres", "cuatro"), 30, False)
    assert 18 <= fit(200, 36).pixels < 30 and not fit(200, 36).cut
    assert fit(100, 24).cut and fit(100, 24).lines[0].endswith("…")


@pytest.mark.parametrize(
    "text", ["\0", "\u0301", "\ud800", "😀 名前 اسم", "\u200b", "x" * 50_000, "\n\n"]
)
def test_odd_text_stays_inside_its_box(text):
    canvas = Canvas(Painting((300, 100)), 1)
    canvas.text(text, Box(50, 20, 200, 60), may_cut=True)
    assert all(pygame.Rect(48, 18, 204, 64).contains(line) for line in canvas.written[0].lines)


def test_the_layout_check_finds_each_kind_of_fault(player):
    class Untidy(Screen):
        def widgets(self):
            yield Button("tiny", "", Box(600, 600, 30, 30), print)

        def paint(self, canvas):
            canvas.text("first", Box(100, 100, 200, 40))
            canvas.text("second", Box(110, 104, 200, 40))
            canvas.text("far too long for this", Box(100, 300, 60, 20))
            canvas.text("outside", Box(1240, 400, 200, 40))

    player.app.push(Untidy())
    player.wait(1)
    assert sorted(layout.problems(player)) == [
        "'far too long for this' does not fit",
        "'first' overlaps 'second'",
        "'outside' is off the screen",
        "'tiny' is too small to touch",
    ]
