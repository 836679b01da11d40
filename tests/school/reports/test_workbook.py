import csv
import errno
import os
import subprocess
import sys

import openpyxl
import pypdf
import pytest

from game import i18n
from game.refusal import Refusal
from game.school.model import Division, Entry, Event, Play
from game.school.reports.diplomas import write_diplomas
from game.school.reports.workbook import write_report
from game.school.school import School

# name, class, right answers, facts missed
PUPILS = [
    ("Ana García", "10A", 28, ["7 × 8"]),
    ("Brais Souto", "2B", 24, ["7 × 8", "6 × 9"]),
    ("=1+1", "2B", 20, ["7 × 8", "7 × 8"]),
    ("Gal·la Puig", "2B", 20, []),
    ("Íñigo Núñez", "10A", 9, []),
    ("Pau Roig", "3C", None, []),
]


def describe(game, options, score):
    return game.title(), f"Level {options['level']}", f"{-score[0]} right"


def play(right, missed=(), game="duel", mode="contest"):
    detail = {"missed": list(missed)}
    ranked = mode == "contest"
    return Play(game, mode, "3", {"level": "3"}, "finished", (-right,), 87_654, ranked, detail)


def add(school, name, school_class):
    given, _, surname = name.partition(" ")
    return school.players.add_one(Entry(given, surname, school_class))


@pytest.fixture
def empty(tmp_path):
    with School(tmp_path / "data") as school:
        yield school


@pytest.fixture
def school(empty):
    players = [add(empty, name, school_class) for name, school_class, *_ in PUPILS]
    empty.rounds.save(players[-1].id, play(30))  # a rehearsal
    empty.events.start(Event(name="Maths Day", divisions=(Division("a", "8-9", ("2B", "10A")),)))
    for player, (*_, right, missed) in zip(players[:-1], PUPILS, strict=False):
        empty.rounds.save(player.id, play(right, missed))
    empty.rounds.void(empty.rounds.save(players[4].id, play(30, ["2 + 2"])).id)
    return empty


def workbook(school, folder):
    write_report(school, folder / "r.xlsx", describe)
    return openpyxl.load_workbook(folder / "r.xlsx")


def csv_rows(school, folder, separator=","):
    write_report(school, folder / "r.CSV", describe)
    assert (folder / "r.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "r.CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def diplomas(school, folder, everyone):
    count = write_diplomas(school, folder / "d.pdf", describe, everyone=everyone)
    pages = pypdf.PdfReader(folder / "d.pdf").pages
    assert len(pages) == count
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(842, 595)}
    return [page.extract_text() for page in pages]


def test_the_workbook(school, tmp_path):
    book = workbook(school, tmp_path)
    assert book.sheetnames == ["Pupils", "Classes", "Rounds", "Most missed"]
    assert {sheet.freeze_panes for sheet in book} == {"A2"}
    pupils, classes, rounds, missed = (list(sheet.values)[1:] for sheet in book)
    assert [(row[1], row[4], row[7], row[8]) for row in pupils] == [
        ("=1+1", "Yes", "20 right", 3),
        ("Gal·la Puig", "Yes", "20 right", 3),
        ("Brais Souto", "Yes", "24 right", 2),
        ("Pau Roig", "No", None, None),
        ("Ana García", "Yes", "28 right", 1),
        ("Íñigo Núñez", "Yes", "9 right", 5),
    ]
    assert classes == [
        (1, "2B", "Maths Day", 3, 3, 50),
        (1, "10A", "Maths Day", 2, 2, 50),
        (None, "3C", "Maths Day", 1, 0, None),
    ]
    assert [row[0] for row in rounds] == ["Free play"] + ["Maths Day"] * 6
    assert rounds[-1][2:10] == (
        *("Íñigo Núñez", "10A", "Duel", "Contest", "Level 3", "Finished", "30 right", "Void"),
    )
    assert missed == [("2B", "7 × 8", 3, 2), ("2B", "6 × 9", 1, 1), ("10A", "7 × 8", 1, 1)]


def test_the_csv_has_a_row_for_every_round(school, tmp_path, monkeypatch):
    header, *rows = csv_rows(school, tmp_path)
    assert header[:4] == ["Event", "Date", "Name", "Class"]
    assert [row[2] for row in rows[:4]] == ["Pau Roig", "Ana García", "Brais Souto", "'=1+1"]
    assert len(rows) == 7
    monkeypatch.setattr(i18n, "language", lambda: "es")
    assert csv_rows(school, tmp_path, ";") == [header, *rows]


@pytest.mark.parametrize(
    ("text", "in_csv"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(1)", "'@SUM(1)"),
        ("{=1+1}", "{=1+1}"),
        ("a;=1+1", "a;'=1+1"),
        ("1-2", "'1-2"),
        ("<r>&</r>", "<r>&</r>"),
        ("http://example.org", "http://example.org"),
    ],
)
def test_text_stays_text(empty, tmp_path, text, in_csv):
    empty.events.start(Event(name=text))
    empty.rounds.save(add(empty, text, text).id, play(5, [text]))
    book = workbook(empty, tmp_path)
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert [c.data_type for c in cells if str(c.value).strip() == text] == ["s"] * 10
    assert not any(cell.hyperlink for cell in cells)
    row = csv_rows(empty, tmp_path)[1]
    assert row[0] == row[2] == row[3] == in_csv
    assert diplomas(empty, tmp_path, True)[0].count(text) >= 3


def test_extra_time_shows_nowhere(school, tmp_path):
    def everything():
        sheets = [list(sheet.values) for sheet in workbook(school, tmp_path)]
        return sheets, csv_rows(school, tmp_path), diplomas(school, tmp_path, True)

    before = everything()
    school.players.change(school.players.in_class("2B")[0].id, time_percent=150)
    assert everything() == before
    assert "87654" not in str(before) and "1:27" not in str(before)


def test_winners_include_ties_and_come_by_class(school, tmp_path):
    pages = diplomas(school, tmp_path, False)
    expected = [
        ("=1+1", "Third place"),
        ("Gal·la Puig", "Third place"),
        ("Brais Souto", "Second place"),
        ("Ana García", "First place"),
    ]
    for page, (name, place) in zip(pages, expected, strict=True):
        assert name in page and place in page and "Maths Day" in page
    assert "Level 3 · Ages 8–9 · 28 right" in pages[-1]


def test_everyone_who_took_part_gets_one_page_and_only_winners_a_place(school, tmp_path):
    school.rounds.save(school.players.in_class("10A")[0].id, play(3, game="words"))
    school.rounds.save("progra02", play(3, mode="practice"))
    *_, ana, inigo, guest = pages = diplomas(school, tmp_path, True)
    assert len(pages) == 6
    assert "First place · Duel" in ana and "First place · Words" in ana
    assert "Íñigo Núñez" in inigo and "Programador Total" in guest
    assert "place" not in inigo + guest and "right" not in inigo


def test_a_long_name_is_whole_and_inside_its_card(empty, tmp_path):
    from reportlab.pdfbase.pdfmetrics import stringWidth

    name = "María de las Mercedes Fernández de Córdoba y Álvarez de Toledo Wolfeschlegelstein"
    empty.rounds.save(add(empty, name, "1A").id, play(5))
    diplomas(empty, tmp_path, True)
    lines = {}

    def note(text, page_matrix, text_matrix, font, size):
        if len(text) > 20 and text.strip() in name:
            lines[text.strip()] = stringWidth(text.strip(), "Nunito-Black", size)

    pypdf.PdfReader(tmp_path / "d.pdf").pages[0].extract_text(visitor_text=note)
    assert " ".join(lines) == name
    assert max(lines.values()) < 506


def test_what_the_font_lacks_is_left_for_a_pen(empty, tmp_path):
    for name in ("Ana 🙂", "王芳"):
        empty.rounds.save(add(empty, name, "1A").id, play(5))
    pages = diplomas(empty, tmp_path, True)
    named = [page.split("goes to")[1].split("1A")[0].strip() for page in pages]
    assert sorted(named) == ["", "Ana"]


@pytest.mark.parametrize(("everyone", "cause"), [(True, "Nobody has"), (False, "no winners")])
def test_there_are_no_diplomas_for_nobody(empty, tmp_path, everyone, cause):
    with pytest.raises(Refusal, match=cause):
        diplomas(empty, tmp_path, everyone)
    assert not (tmp_path / "d.pdf").exists()


def write(school, path, progress=None):
    if path.suffix == ".pdf":
        write_diplomas(school, path, describe, everyone=True, progress=progress)
    else:
        write_report(school, path, describe, progress)


def test_other_endings_are_refused(school, tmp_path):
    with pytest.raises(Refusal, match=r"\.xlsx or \.csv"):
        write_report(school, tmp_path / "r.xls", describe)
    with pytest.raises(Refusal, match=r"\.pdf"):
        write_diplomas(school, tmp_path / "d.csv", describe, everyone=True)


@pytest.mark.parametrize("name", ["r.xlsx", "r.csv", "d.pdf"])
def test_a_failed_write_is_a_refusal_and_keeps_the_old_file(school, tmp_path, monkeypatch, name):
    path = tmp_path / "stick" / name
    with pytest.raises(Refusal, match="could not be written"):
        write(school, path)
    path.parent.mkdir()
    steps = []
    write(school, path, steps.append)
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 1)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="No space left"):
        patch.setattr(os, "fsync", full)
        write(school, path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_the_heavy_libraries_wait_until_they_are_needed():
    code = (
        "import sys; from game.school.reports import diplomas, workbook;"
        "import game.school.class_lists.rosters, game.school.words.wordlists;"
        "print({'reportlab', 'PIL', 'xlsxwriter', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
