"""A small event, and the three things that can be printed from it."""

import csv

import openpyxl
import pypdf
import pytest

from game.desk.prizes.diploma_preview import ARTIST
from game.reports.class_sheets import write_class_sheets
from game.reports.diplomas import write_diplomas
from game.reports.workbook import write_report
from game.school.model import Division, Entry, Event, Play
from game.school.rules.wording import Described
from game.school.school import School
from tests.school.conftest import capped, pc, send  # noqa: F401 (fixtures)

# name, class, right answers, facts missed
PUPILS = [
    ("Ana García", "10A", 28, ["7 × 8"]),
    ("Brais Souto", "2B", 24, ["7 × 8", "6 × 9"]),
    ("=1+1", "2B", 20, ["7 × 8", "7 × 8"]),
    ("Gal·la Puig", "2B", 20, []),
    ("Íñigo Núñez", "10A", 9, []),
    ("Pau Roig", "3C", None, []),
]


class Sums:
    """A game whose scores are numbers."""

    has_path = False

    def score_points(self, score):
        return -score[0] / 2

    def points_label(self):
        return "pairs"


class Office:
    """Fills a school with pupils and rounds, and reads back what it prints."""

    def __init__(self, school, folder):
        self.school, self.folder, self.ids = school, folder, {}

    @staticmethod
    def describe(game, options, score):
        return Described(game.title(), f"Level {options['level']}", f"{-score[0]} right")

    def add(self, name, school_class):
        given, _, surname = name.partition(" ")
        self.ids[given] = self.school.players.add_one(Entry(given, surname, school_class)).id
        return given

    def play(self, given, right, missed=(), game="duel", mode="contest", level="3", **more):
        score, detail, ranked = (-right,), {"missed": list(missed)}, mode == "contest"
        options = {"level": level}
        play = Play(game, mode, level, options, "finished", score, 87_654, ranked, detail, **more)
        return self.school.rounds.save(self.ids.get(given, given), play)

    def hold_final(self, *, together, **scores):
        event, finals = self.school.events.current(), self.school.rankings.finals
        prize = self.school.rankings.prizes(event)[0]
        final = finals.call(event.id, prize, len(scores), together=together)
        while heat := finals.bracket(final).next_heat:
            for given in (given for given in scores if self.ids[given] in heat.waiting):
                self.play(given, scores[given], final=heat.tag)

    def write(self, path, progress=None, everyone=True, **more):
        if path.name == "c.pdf":
            return write_class_sheets(self.school, path, ARTIST, progress)
        if path.stem == "d":
            how = {"everyone": everyone, "progress": progress}
            return write_diplomas(self.school, path, self.describe, ARTIST, **how)
        games = {"duel": Sums()}
        return write_report(self.school, path, self.describe, progress, games=games, **more)

    def workbook(self):
        self.write(self.folder / "r.xlsx")
        return openpyxl.load_workbook(self.folder / "r.xlsx")

    def rows(self, sheet):
        """Below the headings."""
        return list(self.workbook()[sheet].values)[1:]

    def csv_rows(self, separator=",", **more):
        self.write(path := self.folder / "r.CSV", **more)
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter=separator))

    def pages(self, name):
        return pypdf.PdfReader(self.folder / name).pages

    def diplomas(self, everyone=True):
        count = self.write(self.folder / "d.pdf", everyone=everyone)
        assert len(self.pages("d.pdf")) == count
        return self._texts("d.pdf", (842, 595))

    def class_sheets(self):
        self.write(self.folder / "c.pdf")
        return self._texts("c.pdf", (595, 842))

    def _texts(self, name, size):
        pages = self.pages(name)
        assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {size}
        return [page.extract_text() for page in pages]


@pytest.fixture
def empty(tmp_path):
    with School(tmp_path / "data") as school:
        yield Office(school, tmp_path)


@pytest.fixture
def office(empty):
    names = [empty.add(name, school_class) for name, school_class, *_ in PUPILS]
    empty.play("Pau", 30)  # a rehearsal
    divisions = (Division("a", "8-9", ("2B", "10A")), Division("b", "6-7"))
    empty.school.events.start(Event(name="Maths Day", divisions=divisions))
    for given, (*_, right, missed) in zip(names[:-1], PUPILS, strict=False):
        empty.play(given, right, missed)
    empty.school.rounds.void(empty.play("Íñigo", 30, ["2 + 2"]).id)
    return empty
