"""The fonts, pictures and sounds that ship with Recreo are all there, and load."""

import io
import json
import shutil
import struct
import wave
from array import array

import pygame
import pytest

from game import resources
from game.resources import ASSETS, FONTS
from game.ui import emoji

FLAGS = """
    es es-ga es-ct ad pt gb ie fr it de ro ua ma sn cn pk in us mx gt hn sv ni cr cu do co ve
    ec pe bo cl ar uy py br un
"""
SOUNDS = ["tap", "right", "wrong", "tick", "go", "flip", "open", "flag", "boom", "win", "lose"]
SOUNDS += ["streak", "overtake", "finish", "drum", "cheer", "sticker", "star"]
LONG_SOUNDS = {"drum", "cheer"}  # for the ceremony, where nobody is playing
ICONS = json.loads((FONTS / "icons.json").read_text(encoding="utf-8"))


def font(name, size):
    pygame.font.init()
    return pygame.Font(FONTS / f"{name}.ttf", size)


def drawn(typeface, letter):
    return pygame.image.tobytes(typeface.render(letter, True, "black"), "RGBA")


def missing(typeface, letters):
    """The letters that come out as the font's stand-in for a glyph it lacks."""
    stand_in = drawn(typeface, "\u0e01")
    return [letter for letter in letters if drawn(typeface, letter) == stand_in]


@pytest.mark.parametrize("name", ["Nunito-Black", "Nunito-Bold"])
def test_the_typeface_spells_names_and_sums(name):
    assert missing(font(name, 24), "ñÑçü·¿¡ȘțŁőğễđươЖїєґ×÷−²³中") == ["中"]


def test_every_icon_has_a_drawing_of_its_own():
    icons = font("Icons", 48)
    letters = [chr(point) for point in ICONS.values()]
    assert missing(icons, letters) == []
    assert len({drawn(icons, letter) for letter in letters}) == len(ICONS)


@pytest.mark.parametrize("name", ["pause", "circle", "hourglass", "power", "prohibit"])
def test_a_symmetrical_icon_sits_in_the_middle_of_its_square(name):
    picture = font("Icons", 64).render(chr(ICONS[name]), True, "black")
    assert picture.get_size() == (64, 64)
    assert picture.get_bounding_rect().center == pytest.approx((32, 32), abs=2)


def test_every_flag_loads_and_is_solid():
    paths = list((ASSETS / "flags").iterdir())
    assert {path.stem for path in paths} == set(FLAGS.split())
    for path in paths:
        flag = pygame.image.load(path)
        assert flag.get_size() == (192, 144), path.name
        assert min(pygame.image.tobytes(flag, "RGBA")[3::4]) == 255, path.name


@pytest.mark.parametrize("number", range(24))
def test_a_portrait_has_a_clear_background_and_smooth_edges(number):
    portrait = pygame.image.load(ASSETS / "portraits" / f"{number}.png")
    assert portrait.get_size() == (320, 320)
    paper = pygame.Surface((320, 320), pygame.SRCALPHA)
    paper.blit(portrait, (0, 0))
    assert paper.get_at((0, 0)).a == 0
    assert paper.get_at((160, 160)).a == 255
    assert len(set(pygame.image.tobytes(paper, "RGBA")[3::4])) > 4


def test_no_two_portraits_are_alike():
    assert len({path.read_bytes() for path in (ASSETS / "portraits").iterdir()}) == 24


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_soft_and_does_not_click(name):
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22_050)
        samples = array("h", file.readframes(file.getnframes()))
    assert len(samples) <= 22_050 * (2 if name in LONG_SOUNDS else 1)
    assert 0.1 < max(map(abs, samples)) / 32_768 < 0.4
    assert max(map(abs, samples[:3] + samples[-3:])) < 100


@pytest.mark.parametrize("collection", sorted(file.stem for file in (ASSETS / "emoji").iterdir()))
def test_every_colour_picture_draws(collection):
    assert emoji.drawings(collection)
    for name in emoji.drawings(collection):
        picture = emoji.render(f"{collection}/{name}", 64)
        assert picture.size == (64, 64), name
        assert 100 < pygame.mask.from_surface(picture).count() < 64 * 64, name


def test_the_program_icon_comes_in_every_size():
    assert pygame.image.load(ASSETS / "icon.png").get_size() == (64, 64)
    ico = (ASSETS / "icon.ico").read_bytes()
    (count,) = struct.unpack_from("<H", ico, 4)
    sizes = []
    for width, length, offset in struct.iter_unpack("<B7x2I", ico[6 : 6 + 16 * count]):
        sizes.append(width or 256)
        picture = pygame.image.load(io.BytesIO(ico[offset : offset + length]))
        assert picture.get_size() == (sizes[-1], sizes[-1])
    assert sizes == [16, 24, 32, 48, 64, 128, 256]


def test_every_licence_opens_with_its_line_for_the_credits():
    names = set()
    for path in (ASSETS / "licences").iterdir():
        heading, gap, text = path.read_text(encoding="utf-8").split("\n", 2)
        fields = heading.split(" | ")
        assert len(fields) == 3 and all(fields), path.name
        assert gap == "" and text.strip(), path.name
        names.add(fields[0])
    assert names >= {"Nunito", "Phosphor Icons", "flag-icons", "Open Peeps", "Fluent Emoji"}
    assert names >= {"Noto Sans", "Noto Sans Arabic", "Droid Sans Fallback"}


def test_a_zipped_folder_reads_like_a_plain_one(tmp_path):
    plain, zipped = ASSETS / "sounds", tmp_path / "sounds"
    shutil.make_archive(zipped, "zip", plain)
    found = [
        {file.name: resources.read(file) for file in resources.files_in(folder, ".wav")}
        for folder in (plain, zipped)
    ]
    assert found[0] == found[1] and "win.wav" in found[0]
