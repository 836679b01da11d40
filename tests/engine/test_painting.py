"""Painting only what changed must look exactly like painting everything."""

import random
from functools import cache, partial

import pygame
import pytest

from game import i18n
from game.engine.painting import Painting
from game.selfcheck import bots
from game.ui import shapes
from game.ui.canvas import Canvas
from game.ui.layout import Box
from tools.qa import tour
from tools.qa.monkey import Monkey

SIZE = (100, 100)
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def squares(*placed):
    painting = Painting(SIZE)
    painting.add(pygame.Rect((0, 0), SIZE), shapes.flood, WHITE)
    for colour, at in placed:
        painting.add(pygame.Rect(at, at, 10, 10), shapes.flood, colour)
    return painting


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


class Colours:
    """A surface's bytes, less each pixel's spare one. Reused, since new memory is slow to get."""

    def __init__(self, size):
        self._bytes = bytearray(4 * size[0] * size[1])
        self._copy = pygame.image.frombuffer(self._bytes, size, "BGRA")

    def of(self, surface):
        assert surface.size == self._copy.size
        self._copy.blit(surface, (0, 0))
        return self._bytes


def test_only_the_old_and_new_places_of_what_moved_are_painted():
    surface = pygame.Surface(SIZE, depth=32)
    squares((BLUE, 80), (RED, 30)).render(surface, over=squares((BLUE, 80), (RED, 0)))
    found = [surface.get_at((at, at))[:3] for at in (5, 20, 35, 85)]
    assert found == [WHITE, (0, 0, 0), RED, (0, 0, 0)]


def test_a_change_of_order_is_a_change():
    surface = pygame.Surface(SIZE, depth=32)
    squares((BLUE, 0), (RED, 5)).render(surface, over=squares((RED, 5), (BLUE, 0)))
    assert surface.get_at((7, 7))[:3] == RED
    assert surface.get_at((50, 50))[:3] == (0, 0, 0)


def test_what_a_large_solid_hides_is_not_painted():
    surface, painting = pygame.Surface((600, 600), depth=32), Painting((600, 600))
    painting.add(surface.get_rect(), shapes.flood, RED)
    painting.add(card := pygame.Rect(100, 100, 400, 400), lambda *_details: None)
    painting.mark_opaque(card)
    painting.render(surface)
    assert pygame.mask.from_threshold(surface, RED, (1, 1, 1)).count() == 600**2 - 400**2
    assert surface.get_at(card.topleft)[:3] == (0, 0, 0)


def painted_afresh(app, size):
    """The frame with no part repeated from the last one, and nothing solid, so nothing skipped."""
    painting = Painting(size)
    for screen in app.stack:
        screen._last_parts = {}
    app.top.draw(painting)
    app.supervisor.draw(painting)
    painting._opaque.clear()
    return painting


def test_what_moves_under_a_solid_is_neither_painted_nor_shown():
    def under_a_card(at):
        painting = squares((RED, at))
        painting.add(card := pygame.Rect(20, 20, 60, 60), shapes.flood, BLUE)
        painting.mark_opaque(card)
        return painting

    surface = pygame.Surface(SIZE, depth=32)
    assert under_a_card(40).render(surface, over=under_a_card(30)) == []
    assert under_a_card(75).render(surface, over=under_a_card(30)) == [(75, 75, 10, 10)]


def test_a_part_is_painted_again_only_when_it_would_differ():
    painted, parts = [], {}

    def paint(canvas, text):
        painted.append(text)
        canvas.text(text, Box(0, 0, 90, 40))

    for text, language in ("a", "en"), ("a", "en"), ("b", "en"), ("b", "es"), ("b", "es"):
        i18n.set_language(language)
        canvas = Canvas(Painting(SIZE), 1, parts)
        canvas.part(paint, text)
        assert [each.text for each in canvas.written] == [text] and canvas.painting.count == 1
        parts = canvas.parts
    assert painted == ["a", "b", "b"]


@pytest.mark.parametrize("width", [36, 163, 164, 165, 500])
def test_a_growing_bar_looks_like_a_sticker_and_paints_only_its_end_again(width):
    def painting(draw, width):
        draw(canvas := Canvas(Painting((900, 60)), 1), Box(5, 5, width, 36), RED)
        return canvas.painting

    grown, plain = (pygame.Surface((900, 60), depth=32) for _each in range(2))
    painting(Canvas.bar_fill, width).render(grown)
    painting(partial(Canvas.sticker, radius=36, shadow=0), width).render(plain)
    assert pixels(grown) == pixels(plain)
    (end,) = painting(Canvas.bar_fill, 510).render(grown, over=painting(Canvas.bar_fill, 500))
    assert end.left > 350


@pytest.fixture
def compared(player, monkeypatch):
    """The player, with each frame on the display checked against a whole one."""
    render, player.patched = Painting.render, 0

    @cache
    def scratch(size):
        return pygame.Surface(size, depth=32), Colours(size), Colours(size)

    def render_and_compare(painting, surface, over=None):
        changed = render(painting, surface, over)
        if over is not None:
            whole, expected, shown = scratch(surface.size)
            whole.fill(0)
            render(painted_afresh(player.app, painting.size), whole)
            same = expected.of(whole) == shown.of(surface)
            assert same, type(player.app.top).__name__
            player.patched += 1
        return changed

    monkeypatch.setattr(Painting, "render", render_and_compare)
    player.resize((1024, 768))
    return player


def test_every_screen_looks_the_same_patched_as_whole(compared, tmp_path):
    list(tour.tour(compared, tmp_path))
    assert compared.patched > 500


@pytest.mark.parametrize("game", bots.BOTS)
def test_random_play_looks_the_same_patched_as_whole(compared, game):
    compared.log_in()
    compared.start(game, "practice")
    monkey = Monkey(compared, random.Random(1))
    for _input in range(400):
        monkey.act()
    assert compared.patched > 200


def test_a_window_that_was_uncovered_is_painted_whole(player):
    surface = player.app.display.surface
    before = pixels(surface)
    surface.fill(RED)
    player.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert pixels(surface) == before
