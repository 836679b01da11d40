import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from game.refusal import Refusal
from game.reports import logo_file
from game.reports.logo_file import as_logo, read_logo
from game.school.rules import logo


def badge(size=(120, 60), ground="red", ink="black", mode="RGB"):
    """Its left third is in ink."""
    picture = Image.new(mode, size, ground)
    ImageDraw.Draw(picture).rectangle((0, 0, size[0] // 3, size[1]), ink)
    return picture


def saved(picture, kind, **how):
    picture.save(stream := io.BytesIO(), kind, **how)
    return stream.getvalue()


def taken(data):
    result = as_logo(data)
    assert logo.fits(result)
    return Image.open(io.BytesIO(result))


def close(found, wanted):
    return all(abs(a - b) < 25 for a, b in zip(found, wanted, strict=True))


@pytest.mark.parametrize(
    ("kind", "mode", "how"),
    [
        ("PNG", "RGB", {}), ("PNG", "RGBA", {}), ("PNG", "P", {}), ("PNG", "L", {}),
        ("PNG", "LA", {}), ("JPEG", "RGB", {}), ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}), ("JPEG", "L", {}),
    ],
)  # fmt: skip
def test_every_ordinary_kind_keeps_its_colours(kind, mode, how):
    picture = taken(saved(badge((1200, 600)).convert(mode), kind, **how))
    assert picture.size == (800, 400)
    assert close(picture.getpixel((50, 200)), (0, 0, 0))
    assert close(picture.getpixel((700, 200)), (76, 76, 76) if "L" in mode else (255, 0, 0))


def test_sixteen_bits_of_grey_are_not_bleached():
    picture = taken(saved(Image.new("I;16", (20, 20), 0x8000), "PNG"))
    assert close(picture.getpixel((5, 5)), (128, 128, 128))


def test_a_phone_photo_is_turned_upright_shrunk_and_forgets_where_it_was_taken():
    noise = Image.frombytes("RGB", (500, 375), random.Random(1).randbytes(500 * 375 * 3))
    photo, exif = noise.resize((4000, 3000), Image.Resampling.NEAREST), Image.Exif()
    photo.paste("black", (0, 0, 400, 3000))
    exif[0x0112], exif[0x010E] = 6, "At home"  # to be turned clockwise, and a description
    data = saved(photo, "JPEG", exif=exif, comment="At home")
    picture = taken(data)
    assert picture.size == (600, 800) and close(picture.getpixel((300, 20)), (0, 0, 0))
    assert b"At home" in data and b"At home" not in as_logo(data)


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_clear_ground_is_white_paper_and_margins_are_trimmed(mode):
    ring = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(ring).rectangle((100, 50, 199, 99), outline="blue", width=5)
    picture = taken(saved(ring.convert(mode), "PNG"))
    assert picture.size == (100, 50) and picture.getpixel((50, 25)) == (255, 255, 255)


def test_a_white_logo_from_a_dark_web_page_can_be_seen():
    picture = taken(saved(badge(ground=(0, 0, 0, 0), ink="white", mode="RGBA"), "PNG"))
    assert picture.getpixel((20, 20)) == (255, 255, 255) and max(picture.getpixel((0, 0))) < 80


def claiming(kind, width, height, **how):
    """A small file whose header says that it is huge."""
    data = bytearray(saved(badge(), kind, **how))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    else:
        at = data.index(b"\xff\xc2" if how else b"\xff\xc0") + 5
        data[at : at + 4] = struct.pack(">HH", height, width)
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "PNG or JPEG"),
        (lambda: b"<svg/>", "PNG or JPEG"),
        (lambda: saved(badge(), "GIF"), "PNG or JPEG"),
        (lambda: saved(badge(), "PNG")[:90], "damaged"),
        (lambda: saved(badge(), "JPEG")[:-150], "damaged"),
        (lambda: saved(badge(), "JPEG", progressive=True) + b"\xff\xda" * 200, "damaged"),
        (lambda: saved(badge(ground="white", ink="white"), "PNG"), "blank"),
        (lambda: saved(Image.new("RGBA", (9, 9)), "PNG"), "blank"),
        (lambda: claiming("PNG", 5001, 5000), "5001 × 5000 pixels"),
        (lambda: claiming("PNG", 2_000_000, 1), "2000000 × 1 pixels"),
        (lambda: claiming("JPEG", 9000, 8000), "9000 × 8000 pixels"),
        (lambda: claiming("JPEG", 5001, 5000, progressive=True), "5001 × 5000 pixels"),
    ],
)
def test_a_bad_picture_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        as_logo(make())


def test_a_file_that_is_huge_missing_or_a_folder_is_refused(tmp_path):
    with (tmp_path / "film.png").open("wb") as file:
        file.truncate(logo_file.MAX_FILE_MB * 1_000_000 + 1)
    for name, cause in (("film.png", "40 MB"), ("gone.png", "not be read"), ("", "not a file")):
        with pytest.raises(Refusal, match=cause):
            read_logo(tmp_path / name)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")  # about damaged EXIF data
def test_any_damage_gives_a_logo_that_fits_or_a_refusal(capped):
    exif = Image.Exif()
    exif[0x0112] = 8
    seeds = [saved(badge().convert(mode), "PNG", exif=exif) for mode in ("RGBA", "P", "1", "I;16")]
    seeds += [
        saved(badge().convert(mode), "JPEG", exif=exif, progressive=mode == "RGB")
        for mode in ("RGB", "CMYK", "L")
    ]
    outcomes = set()
    for case in capped(500):
        rng = random.Random(case)
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice((1, 1, 1, 0, 9))] = rng.randbytes(rng.choice((1, 1, 1, 0, 9)))
        try:
            outcomes.add(logo.fits(as_logo(with_true_checksums(data))))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def with_true_checksums(data):
    """Or damage to a PNG would get no further than them."""
    at = 8
    while data.startswith(b"\x89PNG") and at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        data[end : end + 4] = struct.pack(">I", zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return bytes(data)


def test_the_logo_reaches_a_merged_pc(pc, send):
    here, there = pc("a"), pc("b")
    here.events.set_logo(picture := as_logo(saved(badge((3000, 2000)), "JPEG")))
    send(here, there)
    assert there.events.logo() == picture
