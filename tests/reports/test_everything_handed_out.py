"""What holds for the workbook, the diplomas and the class sheets alike."""

import errno
import os
import subprocess
import sys

import pytest

from game.refusal import Refusal
from game.school.model import Event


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
def test_text_stays_text(empty, text, in_csv):
    empty.school.events.start(Event(name=text, school_name=text))
    empty.play(empty.add(text, text), 5, [text])
    book = empty.workbook()
    cells = [cell for sheet in book for row in sheet for cell in row]
    kinds = [c.data_type for c in cells if str(c.value).strip() == text]
    assert kinds == ["s"] * (10 + 4)  # the four are on Winners
    assert not any(cell.hyperlink or cell.data_type == "f" for cell in cells)
    row = empty.csv_rows()[1]
    assert row[0] == row[2] == row[3] == in_csv
    assert empty.diplomas()[0].count(text) == empty.class_sheets()[0].count(text) == 4


def everything(office):
    sheets = [list(sheet.values) for sheet in office.workbook()]
    return sheets, office.csv_rows(), office.diplomas(), office.class_sheets()


def test_extra_time_and_a_lifted_limit_show_nowhere(office):
    before = everything(office)
    office.school.players.change(office.ids["Brais"], time_percent=150, no_strikes=True)
    assert everything(office) == before
    assert "87654" not in str(before) and "1:27" not in str(before)


def test_a_private_division_shows_nowhere(office):
    office.add("Uxía Rei", "10A")
    office.school.players.change(office.ids["Uxía"], division="6-7")
    office.play("Uxía", 12, level="1")
    assert office.school.rankings.prizes(office.school.events.current())[-1].division.id == "b"
    sheets, _rounds, diplomas, _class_sheets = printed = everything(office)
    assert "6–7" not in str(printed)
    assert [row[3] for row in sheets[0] if row[0] == "10A"] == ["Ages 8–9"] * 3
    assert [row[4] for row in sheets[1] if row[1] == "10A"] == [3]
    assert "Uxía Rei" in str(sheets[4]) and "Level 1" not in str(sheets[4])
    (hers,) = (page for page in diplomas if "Uxía" in page)
    assert "First place" in hers and "12 right" in hers
    assert "Level" not in hers and "Ages" not in hers


def test_other_endings_are_refused(office, tmp_path):
    with pytest.raises(Refusal, match=r"\.xlsx or \.csv"):
        office.write(tmp_path / "r.xls")
    with pytest.raises(Refusal, match=r"\.pdf"):
        office.write(tmp_path / "d.csv")


@pytest.mark.parametrize("name", ["r.xlsx", "r.csv", "d.pdf", "c.pdf"])
def test_a_failed_write_is_a_refusal_and_keeps_the_old_file(office, tmp_path, monkeypatch, name):
    path = tmp_path / "stick" / name
    with pytest.raises(Refusal, match="could not be written"):
        office.write(path)
    path.parent.mkdir()
    steps = []
    office.write(path, steps.append)
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0, 1)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="No space left"):
        patch.setattr(os, "fsync", full)
        office.write(path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_the_heavy_libraries_wait_until_they_are_needed():
    code = (
        "import sys; from game.reports import class_sheets, diplomas, workbook;"
        "import game.files.class_lists.rosters, game.files.word_lists.wordlists;"
        "print({'reportlab', 'PIL', 'xlsxwriter', 'openpyxl', 'ftfy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
