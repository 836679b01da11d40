import datetime
import io
import itertools
from dataclasses import replace

import pytest
from PIL import Image

from game import i18n
from game.desk.prizes.diploma_preview import ARTIST
from game.refusal import Refusal
from game.reports import diploma_pages, marks
from game.reports.diploma_pages import Diploma, Win, lay_out
from game.reports.letterhead import Letterhead

LONG = "María de las Mercedes Fernández de Córdoba y Álvarez de Toledo Wolfeschlegelstein"


def png(width, height):
    Image.new("RGB", (width, height), "teal").save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def test_winners_include_ties_and_come_by_class(office):
    pages = office.diplomas(False)
    expected = [
        ("=1+1", "Third place"),
        ("Gal·la Puig", "Third place"),
        ("Brais Souto", "Second place"),
        ("Ana García", "First place"),
        ("2B", "First place · Class cup"),
        ("10A", "First place · Class cup"),
    ]
    for page, (name, place) in zip(pages, expected, strict=True):
        assert name in page and place in page and "Maths Day" in page
    assert "Level 3 · Ages 8–9 · 28 right" in pages[3]


def test_everyone_who_took_part_gets_one_page_and_only_winners_a_place(office):
    office.play("Ana", 3, game="words")
    office.play("progra02", 3, mode="practice")
    *_, ana, inigo, guest, _cup, _shared_cup = pages = office.diplomas()
    assert len(pages) == 8
    assert "First place · Duel" in ana and "First place · Words" in ana
    assert "Íñigo Núñez" in inigo and "Programador Total" in guest
    assert "place" not in inigo + guest and "right" not in inigo


def test_the_schools_name_and_logo_come_first(office):
    events = office.school.events
    events.save(replace(events.current(), school_name="CEIP O Faro"))
    events.set_logo(png(300, 100))
    assert all(page.startswith("CEIP O Faro\n") for page in office.diplomas())
    assert all(page.images[0].image.size == (300, 100) for page in office.pages("d.pdf"))
    page = lay_out(Letterhead("CEIP", png(3, 1), "Day", ""), Diploma("Ana", "", 0), ARTIST)
    top_two = sorted([*page.insets, *page.captions], key=lambda mark: mark.y)[:2]
    assert {mark[0] for mark in top_two} == {"CEIP", png(3, 1)}


def test_a_broken_logo_from_another_pc_is_left_out(office):
    office.school.events.set_logo(png(300, 100)[:60])
    assert len(office.diplomas()) == 7 and len(office.class_sheets()) == 3
    assert len(office.pages("d.pdf")[0].images) == 1 and not office.workbook().active._images


def test_each_diploma_bears_its_pupils_own_face(office):
    office.school.players.change(office.ids["Brais"], face=3)
    office.diplomas()
    faces = [page.images[0].data for page in office.pages("d.pdf")]
    assert len(set(faces[:3])) == 3  # classmates
    office.school.players.change(office.ids["Ana"], face=3)
    office.diplomas()
    assert office.pages("d.pdf")[3].images[0].data == faces[2] != faces[3]


def test_a_long_name_is_whole_and_inside_its_room(empty):
    from reportlab.pdfbase.pdfmetrics import stringWidth

    empty.play(empty.add(LONG, "1A"), 5)
    empty.diplomas()
    lines = {}

    def note(text, page_matrix, text_matrix, font, size):
        if len(text) > 20 and text.strip() in LONG:
            lines[text.strip()] = stringWidth(text.strip(), "Nunito-Black", size)

    empty.pages("d.pdf")[0].extract_text(visitor_text=note)
    assert " ".join(lines) == LONG
    assert max(lines.values()) < 506


@pytest.mark.parametrize("name", ["Αλέξης Δήμου", "محمد علي", "王芳", "Wang 芳"])
def test_greek_arabic_and_chinese_names_are_drawn(empty, name):
    empty.play(empty.add(name, "1A"), 5)
    empty.diplomas()
    drawn = Image.open(io.BytesIO(ARTIST.lettering(name)))
    assert empty.pages("d.pdf")[0].images[1].image.size == drawn.size


def test_what_the_fonts_lack_is_left_for_a_pen(empty):
    for name in ("Ana 🙂", "김민준"):
        empty.play(empty.add(name, "1A"), 5)
    named = [page.split("goes to")[1].split("1A")[0].strip() for page in empty.diplomas()]
    assert sorted(named) == ["", "Ana"]
    assert [len(page.images) for page in empty.pages("d.pdf")] == [1, 1]


@pytest.mark.parametrize("wins", [0, 1, 2, 3, 4, 5, 14])
@pytest.mark.parametrize("name", ["Al", LONG, "W" * 200, "김 민준", "Παπαδόπουλος " * 9])
def test_nothing_overlaps_or_leaves_the_frame(name, wins):
    head = Letterhead(name[:60], png(900, 100 * wins + 50), name, "14 September 2027")
    won = [Win(n % 3 + 1, "Word finder", "Castellano · 5 letters · " * 3) for n in range(wins)]
    page = lay_out(head, Diploma(name, name[:60], 100, won), ARTIST)
    boxes = [(c.x, c.y, c.width, c.size) for c in page.captions]
    # Lettering has clear space above and below it, as tall again as its line.
    boxes += [
        (i.x, i.y, i.width, i.height / (1 if i.picture == head.logo else 2)) for i in page.insets
    ]
    for (x, y, w, h), (x2, y2, w2, h2) in itertools.combinations(boxes, 2):
        assert abs(x - x2) >= (w + w2) / 2 or abs(y - y2) >= (h + h2) / 2
    boxes += [shape[:4] for shape in page.shapes[2:] if isinstance(shape, marks.Panel)]
    for x, y, w, h in boxes:
        assert min(x, page.width - x) - w / 2 > diploma_pages.MARGIN + 6
        assert min(y, page.height - y) - h / 2 > diploma_pages.MARGIN + 6


def test_it_loses_nothing_in_black_and_white():
    def light(colour):
        return Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))

    won = [Win(place, "Duel", "9 right") for place in (1, 2, 3)]
    page = lay_out(Letterhead("", None, "Day", "Today"), Diploma("Ana", "1A", 100, won), ARTIST)
    assert all(light(caption.colour) < 90 for caption in page.captions)
    fills = [shape for shape in page.shapes if shape.fill != marks.INK]
    assert all(shape.outline and light(shape.fill) > 180 for shape in fills)


@pytest.mark.parametrize(
    ("language", "day"),
    [("en", "2 April 2027"), ("es", "2 de abril de 2027"), ("ca", "2 d'abril de 2027")],
)
def test_the_date_is_the_day_of_most_rounds(empty, monkeypatch, language, day):
    i18n.set_language(language)
    for year in (2001, 2027, 2027, 2090):
        empty.school.rounds.now = lambda year=year: datetime.datetime(year, 4, 2)
        empty.play("progra02", 5)
    assert day in empty.diplomas()[0]


@pytest.mark.parametrize(("everyone", "cause"), [(True, "Nobody has"), (False, "no winners")])
def test_there_are_no_diplomas_for_nobody(empty, tmp_path, everyone, cause):
    with pytest.raises(Refusal, match=cause):
        empty.diplomas(everyone)
    assert not (tmp_path / "d.pdf").exists()
