import datetime
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from game import i18n
from game.cli.wiring import describe_round
from game.minigames.catalogue import GAMES
from game.reports import timeline
from game.reports.workbook import write_report
from game.school.model import Event, Play

# What version 1's `recreo report` wrote: each sheet's name and headings, in each language.
RELEASED = json.loads(Path(__file__).with_name("released_sheets.json").read_text("utf-8"))


def lines(sheet, columns=slice(0, 4)):
    rows = ([cell for cell in row[columns] if cell is not None] for row in sheet.values)
    return [row for row in rows if row]


def test_the_workbook(office):
    book = office.workbook()
    assert book.sheetnames == ["Pupils", "Classes", "Rounds", "Most missed", "Winners", "Progress"]
    assert {sheet.freeze_panes for sheet in book.worksheets[:4]} == {"A2"}
    pupils, classes, rounds, missed = (list(sheet.values)[1:] for sheet in book.worksheets[:4])
    assert [(row[1], row[4], *row[7:11]) for row in pupils] == [
        ("=1+1", "Yes", "20 right", 3, 10, "pairs"),
        ("Gal·la Puig", "Yes", "20 right", 3, 10, "pairs"),
        ("Brais Souto", "Yes", "24 right", 2, 12, "pairs"),
        ("Pau Roig", "No", None, None, None, None),
        ("Ana García", "Yes", "28 right", 1, 14, "pairs"),
        ("Íñigo Núñez", "Yes", "9 right", 5, 4.5, "pairs"),
    ]
    assert classes == [
        (1, "2B", "Maths Day", 3, 3, 50, "Ages 8–9", 3),
        (1, "10A", "Maths Day", 2, 2, 50, "Ages 8–9", 2),
        (None, "3C", "Maths Day", 1, 0, None, None, 0),
    ]
    assert [row[0] for row in rounds] == ["Free play"] + ["Maths Day"] * 6
    assert rounds[-1][2:10] == (
        *("Íñigo Núñez", "10A", "Duel", "Contest", "Level 3", "Finished", "30 right", "Void"),
    )
    assert [row[:4] for row in missed] == [
        ("2B", "7 × 8", 3, 2), ("2B", "6 × 9", 1, 1), ("10A", "7 × 8", 1, 1),
    ]  # fmt: skip


@pytest.mark.parametrize("language", RELEASED)
def test_released_sheets_and_columns_keep_their_names_and_places(office, language):
    """Other programs look for these names, so a translator may not reword them."""
    i18n.set_language(language)
    sheets = office.workbook().worksheets
    for sheet, (name, headings) in zip(sheets[:4], RELEASED[language], strict=True):
        found = [cell.value for cell in sheet[1]]
        assert (sheet.title, found[: len(headings)]) == (name, headings)
        assert len(set(found)) == len(found)
    rounds = RELEASED[language][2][1]
    assert office.csv_rows("," if language == "en" else ";")[0][: len(rounds)] == rounds


def test_it_opens_on_the_winners_with_a_summary_and_a_chart(office):
    office.school.events.save(replace(office.school.events.current(), school_name="CEIP Mar"))
    office.play("progra02", 3, mode="practice")
    book = office.workbook()
    assert [sheet.title for sheet in book if sheet.sheet_view.tabSelected] == ["Winners"]
    title, (school,), *rest = lines(book.active)
    assert title == ["Maths Day"] and school.startswith("CEIP Mar · ")
    assert rest[:7] == [
        ["Pupils who played: 5 of 6 (83%)"],
        ["Classes that took part: 2 of 3"],
        ["Other players: 1"],
        ["Rounds played: 7"],
        ["Ages 8–9 · Duel · Level 3"],
        [1, "Ana García", "10A", "28 right"],
        [2, "Brais Souto", "2B", "24 right"],
    ]
    assert sorted(row[:2] for row in rest[7:9]) == [[3, "=1+1"], [3, "Gal·la Puig"]]
    assert rest[9:] == [["5 players · Average: 10.1 pairs"]]
    assert chart_data(book.active) == [
        {"2B": 3, "3C": 0, "10A": 2},
        {"2B": 0, "3C": 1, "10A": 0},
    ]


def chart_data(sheet):
    def cells(source):
        ends = (source.numRef or source.strRef).f.split("!")[1].split(":")
        return [cell.value for (cell,) in sheet[f"{ends[0]}:{ends[-1]}"]]

    (chart,) = sheet._charts
    return [dict(zip(cells(each.cat), cells(each.val), strict=True)) for each in chart.series]


def test_with_no_class_list_the_chart_is_of_the_rankings(empty):
    assert ["Nobody has a place in a Contest yet."] in lines(empty.workbook().active)
    empty.play("progra02", 3)
    assert chart_data(empty.workbook().active) == [{"Duel · Level 3": 1}]


def test_each_sheet_says_which_event_it_covers(office):
    office.school.events.save(replace(office.school.events.current(), name="R&D Day"))
    book = office.workbook()
    printed = [sheet.oddHeader.left.text.split(" · ")[1] for sheet in book]
    assert printed[:5] == ["R&&D Day", "R&&D Day", "All events", "All events", "R&&D Day"]
    columns = [
        next(c[1:] for c in zip(*s.values, strict=True) if c[0] == "Event")
        for s in book.worksheets[:4]
    ]
    assert list(map(set, columns)) == [
        {"R&D Day"}, {"R&D Day"}, {"Free play", "R&D Day"}, {"All events"},
    ]  # fmt: skip


def test_rounds_are_in_order_of_time(empty, monkeypatch):
    monkeypatch.setattr(timeline, "_PAGE", 2)
    for hour in (11, 9, 12, 9, 10):  # as when another PC's rounds are merged in
        empty.school.rounds.now = lambda hour=hour: datetime.datetime(2027, 3, 14, hour)
        empty.play("progra02", empty.school.rounds.count() + 1)
    assert [(row[1].hour, row[8]) for row in empty.rows("Rounds")] == [
        (9, "2 right"), (9, "4 right"), (10, "5 right"), (11, "1 right"), (12, "3 right"),
    ]  # fmt: skip
    assert [row[8][0] for row in empty.csv_rows()[1:]] == list("24513")


def test_a_round_says_why_it_counts_or_not_and_where_it_was_played(empty):
    empty.school.events.start(Event(tries=1))
    empty.school.pcs.rename(empty.school.store.pc_id, "Library")
    for mode in ("contest", "contest", "practice"):
        empty.play("progra02", 5, mode=mode)
    assert [(row[9], row[10], row[13]) for row in empty.rows("Rounds")] == [
        ("Ranked", "Library", "It counts for the ranking."),
        ("Set aside", "Library", "The player had no tries left, so it does not count."),
        ("Not ranked", "Library", "Only Contest rounds count for the ranking."),
    ]


def test_the_real_games_scores_are_numbers(empty, tmp_path):
    scores = [
        ("duel", (-24, 50_000, 0)), ("words", (-3, 9, 95_000)), ("mines", (0, 23_450)),
        ("mines", (1, -40)), ("mines", (7,)), ("chess", (1,)),
    ]  # fmt: skip
    for game, score in scores:
        play = Play(game, "classic", "", {}, "finished", score, 1, False, {})
        empty.school.rounds.save("progra02", play)
    path, games = tmp_path / "real.csv", {game.id: game for game in GAMES}
    write_report(empty.school, path, describe_round, games=games, separator="|")
    assert [line.split("|")[11:13] for line in path.read_text("utf-8").splitlines()[1:]] == [
        ["24", "right answers"], ["3", "words found"], ["23.45", "seconds to clear"],
        *[["", ""]] * 3,
    ]  # fmt: skip


def test_the_csv_has_a_row_for_every_round(office, monkeypatch):
    header, *rows = office.csv_rows()
    assert header[:4] == ["Event", "Date", "Name", "Class"]
    assert [row[2] for row in rows[:4]] == ["Pau Roig", "Ana García", "Brais Souto", "'=1+1"]
    assert len(rows) == 7 and rows[5][11] == "4.5"
    with_commas = [[*row[:11], row[11].replace(".", ","), *row[12:]] for row in rows]
    monkeypatch.setattr(i18n, "language", lambda: "es")
    assert office.csv_rows(";")[1:] == with_commas


@pytest.mark.parametrize(
    ("together", "told"), [(True, "In the final: 19 right"), (False, "Decided in the final")]
)
def test_a_final_decides_the_places(office, together, told):
    office.hold_final(together=together, **{"Ana": 11, "Brais": 12, "Gal·la": 19, "=1+1": 2})
    book = office.workbook()
    assert [1, "Gal·la Puig", "2B", told] in lines(book.active)
    pupils = {row[1]: row[7:9] + row[11:] for row in book["Pupils"].values}
    assert pupils["Gal·la Puig"] == ("20 right", 1, told)
    assert pupils["Íñigo Núñez"] == ("9 right", 5, None)
    assert list(book["Rounds"].values)[-1][13] == "It is part of a final, so it uses no try."
    first, *cups = (page for page in office.diplomas(False) if "First place" in page)
    assert "Gal·la Puig" in first and told in first and len(office.pages("d.pdf")) == 3 + 2
    assert ["Class cup" in page for page in cups] == [True, True]  # the two classes are level


def test_a_leaver_keeps_their_result_but_is_not_waited_for(office):
    for given in ("Pau", "Ana"):
        office.school.players.change(office.ids[given], left=True)
    book = office.workbook()
    names = [row[1] for row in book["Pupils"].values]
    assert "Ana García" in names and "Pau Roig" not in names
    assert ["Pupils who played: 5 of 5 (100%)"] in lines(book.active)
    assert [row[1] for row in book["Classes"].values] == ["Class", "2B", "10A"]


def test_a_class_with_no_rival_still_counts_its_pupils(office):
    office.play("Pau", 5)
    assert office.rows("Classes")[-1] == (None, "3C", "Maths Day", 1, 1, None, None, 1)


def test_an_earlier_events_rounds_keep_the_class_that_they_were_played_in(office):
    office.school.events.start(Event(name="Next year"))
    office.school.players.today = lambda: datetime.date.today() + datetime.timedelta(days=300)
    office.school.players.change(office.ids["Brais"], school_class="3C")
    office.play("Brais", 7)
    own = [(row[0], row[3]) for row in office.rows("Rounds") if row[2] == "Brais Souto"]
    assert own == [("Maths Day", "2B"), ("Next year", "3C")]


def test_the_command_line_fills_in_the_numbers(empty, tmp_path):
    play = Play("duel", "classic", "", {"level": "1"}, "won", (-24, 50_000, 0), 1, False, {})
    empty.school.rounds.save("progra02", play)
    command = ["report", tmp_path / "r.csv", "--data-dir", tmp_path / "data", "--lang", "en"]
    subprocess.run([sys.executable, "-m", "game", *command], check=True)
    assert ",24,right answers," in (tmp_path / "r.csv").read_text("utf-8")
