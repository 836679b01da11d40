import re

import pytest

from game.refusal import Refusal
from game.reports import class_sheets
from game.reports.marks import Polygon
from game.school.model import Entry


def test_each_class_has_a_sheet_in_the_order_of_its_register(office):
    young, middle, old = office.class_sheets()
    assert re.match(r"Maths Day\s*2B\s*3 pupils · Ages 8–9\n", young)
    assert re.findall(r"(?m)^\d (.*)", young) == ["=1+1", "Puig, Gal·la", "Souto, Brais"]
    assert "Roig, Pau" in middle and "García, Ana" in old
    assert "right" not in young + middle + old


def test_those_who_have_played_are_ticked(office, monkeypatch):
    pages = []

    def keep(path, title, items, lay_out, progress):
        pages.extend(map(lay_out, items))

    monkeypatch.setattr(class_sheets, "write_pdf", keep)
    office.add("Dani Quiroga", "2B")
    office.write(office.folder / "c.pdf")
    ticks = [shape.corners[0][1] for shape in pages[0].shapes if isinstance(shape, Polygon)]
    ticked = [c.text for c in pages[0].captions if any(abs(c.y - y) < 5 for y in ticks)]
    assert ticked == ["1", "=1+1", "2", "Puig, Gal·la", "4", "Souto, Brais"]


def test_leavers_are_left_out(office):
    for given in ("Pau", "Brais"):
        office.school.players.change(office.ids[given], left=True)
    sheets = office.class_sheets()
    assert len(sheets) == 2 and "2 pupils" in sheets[0] and "Brais" not in sheets[0]


def test_a_large_class_runs_on_to_more_pages(empty):
    empty.school.players.add([Entry("Ana", f"Souto{n}", "") for n in range(40)])
    first, second = empty.class_sheets()
    assert "No class" in second and "40 pupils · 2 / 2" in second
    assert re.findall(r"Souto(\d+)", first + second) == [str(n) for n in range(40)]


def test_there_are_no_sheets_without_pupils(empty):
    with pytest.raises(Refusal, match="no pupils"):
        empty.class_sheets()
