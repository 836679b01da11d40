"""The diplomas' page at the desk: its preview, the school's name and logo, and the PDF."""

import io
import math
import random
import shutil
import subprocess

import pygame
import pypdf
import pytest
from PIL import Image, ImageChops, ImageFilter

from game.desk.prizes.diploma_preview import ARTIST, picture_of
from game.desk.prizes.diplomas import DiplomasPage
from game.link import linking
from game.reports.diploma_pages import Diploma, Win, lay_out
from game.reports.letterhead import Letterhead
from game.reports.logo_file import as_logo
from game.reports.pdf import write_pdf
from game.school.rules import logo
from tools.qa.netroom import SchoolPcs, set_up, until

TEAL = (0, 128, 128)


@pytest.fixture
def page(ready):
    for score, given in enumerate(("Ana", "Brais", "Carla", "Dani"), 1):
        ready.record(given, score)
    return open_page(ready)


def open_page(teacher):
    teacher.app.push(DiplomasPage(teacher.arcade))
    teacher.wait(0.5)
    return teacher


def preview(teacher):
    teacher.wait(0.5)
    return as_image(teacher.sees(DiplomasPage).preview)


def as_image(surface):
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def shows_teal(teacher):
    colours = preview(teacher).getcolors(10**6)
    return sum(n for n, colour in colours if math.dist(colour, TEAL) < 10) > 1000


def test_a_teacher_names_the_school_adds_its_logo_and_prints(page):
    Image.new("RGB", (3000, 2000), TEAL).save(page.stick / "Crest.PNG")
    plain = preview(page)
    page.click("school")
    page.type("CEIP O Faro\n")
    assert preview(page) != plain and not shows_teal(page)
    page.click("logo", "item:Crest.PNG")
    assert shows_teal(page)
    winners = page.save("print")
    pages = pypdf.PdfReader(winners).pages
    assert len(pages) == 4 and pages[0].extract_text().startswith("CEIP O Faro")
    assert all(each.images[0].image.getpixel((9, 9)) == TEAL for each in pages)
    winners.unlink()
    assert len(pypdf.PdfReader(page.save("who:everyone", "print")).pages) == 5
    page.click("no-logo")
    assert not shows_teal(page) and page.school.events.logo() is None


def test_a_bad_file_is_refused_and_the_logo_stays(page):
    Image.new("RGB", (90, 90), TEAL).save(page.stick / "crest.png")
    page.drop(page.stick / "crest.png")
    assert shows_teal(page)
    page.drop(page.file("notes.png", "Not a picture"))
    assert "PNG or JPEG" in page.reads()
    page.click("ok")
    assert shows_teal(page)


def test_the_preview_turns_pages_and_goes_grey(page):
    seen = []
    for _ in range(5):
        seen.append(preview(page).tobytes())
        page.click("next")
    assert len(set(seen)) == 4 and seen[4] == seen[0]
    assert len({band.tobytes() for band in preview(page).split()}) == 3
    page.click("grey")
    assert len({band.tobytes() for band in preview(page).split()}) == 1


def test_before_anyone_has_played_there_is_a_sample_and_nothing_to_save(ready):
    open_page(ready)
    assert "nobody has played" in ready.reads() and not ready.widget("print").enabled
    sample = preview(ready)
    ready.record("Ana", 5)
    ready.wait(3)
    assert preview(ready) != sample and ready.widget("print").enabled


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
@pytest.mark.parametrize(("name", "face"), [("Gal·la Puig", 3), ("محمد علي", 104)])
def test_the_preview_is_what_the_pdf_prints(tmp_path, name, face):
    head = Letterhead("CEIP O Faro", as_logo(ARTIST.emoji("animals/owl")), "Maths Day", "Today")

    def sheet(place):
        return lay_out(head, Diploma(name, "3A", face, [Win(place, "Duel", "9 right")]), ARTIST)

    write_pdf(tmp_path / "d.pdf", "", [1], sheet)
    command = ["pdftoppm", "-png", "-scale-to-x", "1684", "-scale-to-y", "1191", tmp_path / "d.pdf"]
    printed = Image.open(io.BytesIO(subprocess.check_output(command)))

    def furthest_from(place):
        """Blurred, since two programs never smooth an edge alike."""
        both = (printed, as_image(picture_of(sheet(place), 1684)))
        blurred = (each.convert("L").filter(ImageFilter.GaussianBlur(4)) for each in both)
        return ImageChops.difference(*blurred).getextrema()[1]

    assert furthest_from(1) < 50 and furthest_from(2) > 100


def test_a_logo_of_the_largest_kind_reaches_a_linked_pc(tmp_path):
    noise = Image.frombytes("RGB", (315, 310), random.Random(1).randbytes(315 * 310 * 3))
    noise.save(stream := io.BytesIO(), "PNG")
    picture = as_logo(stream.getvalue())
    assert len(picture) > 0.95 * logo.MAX_BYTES
    with SchoolPcs(tmp_path) as pcs:
        set_up(main := pcs.school("main"), 2)
        station, _link = pcs.station("a", pcs.link(linking.become_main, main))
        main.events.set_logo(picture)
        until(lambda: station.events.logo() == picture, "the logo to arrive")
        main.events.set_logo(None)
        until(lambda: station.events.logo() is None, "the logo to go")
