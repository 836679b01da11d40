"""Names in Greek, Arabic and Chinese letters."""

import io
import subprocess
import sys

import pygame
import pytest

from game.resources import FONTS
from game.ui import scripts, typeface
from game.ui.theme import INK


def drawn(text):
    return typeface.render(text, typeface.BLACK, 40, INK)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


@pytest.mark.parametrize(
    "name",
    ["Ελένη Παπαδοπούλου", "فاطمة الزهراء", "ٹیپو گل", "王小明", "陳美玲", "李玥喆", "さくら"],
)
def test_every_letter_of_a_name_is_in_the_font_that_draws_it(name):
    for run in scripts.runs(name):
        font = typeface.font(run.face or typeface.BLACK, 40)
        box = pixels(font.render("\u0e01", True, INK))
        assert all(pixels(font.render(letter, True, INK)) != box for letter in run.text)


def test_a_line_may_mix_alphabets():
    assert [(run.text, run.face) for run in scripts.runs("1. محمد ع. · 王 Ana Ζωή")] == [
        ("1. ", ""),
        ("محمد ع.", "Arabic"),
        (" · ", ""),
        ("王", "Chinese"),
        (" Ana ", ""),
        ("Ζωή", "Greek"),
    ]
    assert drawn("Ana 王 Ζωή").width == typeface.width("Ana 王 Ζωή", typeface.BLACK, 40, 1)


def test_arabic_is_joined_up():
    assert len(pygame.mask.from_surface(drawn("محمد")).connected_components()) == 1


def test_arabic_starts_on_the_right():
    picture = drawn("ا سسس")  # a tall stroke, and then a low word
    tallest = min(pygame.mask.from_surface(picture).get_bounding_rects(), key=lambda rect: rect.top)
    assert tallest.left > picture.width * 0.75


def test_a_name_for_a_diploma_is_a_picture_that_is_not_clipped():
    picture = pygame.image.load(io.BytesIO(typeface.name_as_png("إبراهيم جي 王 Ágata", 100)))
    ink = picture.get_bounding_rect()
    assert ink.width > 600 and ink.top > 0 and ink.bottom < picture.height


def test_the_other_fonts_are_read_only_for_a_name_that_needs_them():
    program = """if True:
        import sys
        from game.ui import typeface
        sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
        typeface.render("Iñaki × 2 − Жанна…", typeface.BLACK, 20, (0, 0, 0))
        typeface.render("Ζωή", typeface.BLACK, 20, (0, 0, 0))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    fonts = [line for line in done.stdout.splitlines() if line.endswith(".ttf")]
    assert fonts == [str(FONTS / "Nunito-Black.ttf"), str(FONTS / "Greek.ttf")]


def test_the_large_chinese_font_is_not_read_into_memory(monkeypatch):
    read = []
    monkeypatch.setattr(typeface, "_file", lambda face: read.append(face) or b"")
    assert typeface._Sizes(scripts.CHINESE, right_to_left=False).at(40).size("王")[0] == 40
    assert not read
