"""Merging, the ceremony, diplomas, the report and erasing."""

import csv

import openpyxl
import pypdf
import pytest

from game import i18n
from game.desk.home import Desk
from game.desk.prizes.ceremony import Ceremony
from game.school.model import OPEN_EVENT, Entry
from game.shell.entry.welcome import Welcome

GIVEN = ("Ana", "Brais", "Carla", "Dani", "Eva")


def test_a_bad_file_does_not_stop_the_good_ones(ready, second):
    second.record("Ana", 12)
    results = second.export()
    (ready.stick / "cut.recreo").write_bytes(results.read_bytes()[:-9])
    ready.files("choose", "all", "open")
    shown = ready.reads()
    assert "cut.recreo is damaged" in shown and "1 new round" in shown
    ready.drop(results)
    assert "0 new rounds" in ready.reads()
    ready.home()
    assert len(ready.screen.state.pcs) == 2 and "Results from 1 other PC" in ready.reads()


def test_rounds_of_another_event_bring_a_warning_and_can_be_counted_or_sent_back(ready, second):
    ready.click("event", "events", "afresh", "yes")
    event = ready.arcade.event
    second.record("Ana", 12)
    ready.drop(second.export())
    assert "1 round belongs to another event" in ready.reads() and ready.arcade.event == event
    batch = f"{second.arcade.event.id}:{second.school.store.pc_id}"
    ready.click("bring-in", f"bring:{batch}", "yes")
    (prize,) = ready.school.rankings.prizes(event)
    assert prize.standings[0].player.given == "Ana"
    ready.click("back")
    assert "another event" not in ready.reads()
    ready.click("bring-in", f"return:{batch}")
    assert ready.school.rankings.prizes(event) == []
    assert ready.school.rounds.count(second.arcade.event.id) == 1


def test_the_events_page_leads_to_the_rounds_of_other_events(ready):
    ready.record("Ana", 12)
    rehearsal = ready.arcade.event
    ready.go("event", "events")
    assert "Rounds of other events" not in ready.reads()
    ready.click("afresh", "yes")
    ready.go("event", "events")
    assert "Rounds of other events" in ready.reads()
    ready.click("bring-in", f"bring:{rehearsal.id}:{ready.school.store.pc_id}", "yes")
    (prize,) = ready.school.rankings.prizes(ready.arcade.event)
    assert ready.arcade.event.id != rehearsal.id and prize.standings[0].player.given == "Ana"


@pytest.mark.parametrize(
    ("answer", "left"), [("cancel", {"Ana", "Eva"}), ("enter", {"Ana", "Eva"}), ("yes", {"Eva"})]
)
def test_opening_a_copy_erases_nothing_without_a_yes(ready, second, answer, left):
    def with_rounds():
        return {ready.school.players.need(each.player).given for each in ready.school.rounds.all()}

    ready.record("Ana", 20)
    second.record("Eva", 12)
    second.school.erase_player(second.pupil("Ana").id)
    ready.drop(second.export())
    assert "kept here: 1 round, Ana Núñez" in ready.reads()
    ready.click("erase:0")
    assert with_rounds() == {"Ana", "Eva"}
    ready.press("enter") if answer == "enter" else ready.click(answer)
    assert with_rounds() == left


def test_a_yes_to_one_files_erasures_is_no_yes_to_anothers(ready, second):
    files = []
    for given in ("Ana", "Eva"):
        second.school.erase_player(second.pupil(given).id)
        files.append(second.export().rename(ready.stick / f"{given}.recreo"))
    ready.drop(*files, files[0])
    ready.click("erase:0", "yes")
    assert ready.pupil("Eva") and ready.school.players.count().pupils == 5


def test_the_desk_shows_who_was_matched_and_same_pupil_settles_the_rest(ready, new_pc):
    other = new_pc("other")
    ana, eva = ready.pupil("Ana"), ready.pupil("Eva")
    same = Entry(ana.given, ana.surname, ana.school_class)
    other.school.players.add([same, Entry(eva.given, eva.surname, "Orquesta")])
    ready.drop(other.export())
    assert "1 new player · 1 pupil was here already" in ready.reads()
    assert f"the name of {eva.name}" in ready.reads()
    (second,) = ready.school.players.in_class("Orquesta")
    ready.go("pupils", f"player:{eva.id}", "same", f"player:{second.id}", "yes")
    assert ready.school.players.need(second.id).id == eva.id
    ready.click("same", f"choice:{second.id}")
    assert ready.school.players.in_class("Orquesta") == [second]


def test_a_pc_that_was_wiped_does_not_destroy_its_earlier_export(ready, second, new_pc):
    second.record("Ana", 12)
    path = second.export()
    wiped = new_pc("wiped")
    wiped.files("copy", f"item:{path.name}", "save", "yes")
    told = wiped.reads()
    ready.drop(*ready.stick.glob("*.recreo"))
    assert ready.school.rounds.count() == 1
    assert any(each.name in told for each in set(ready.stick.glob("*.recreo")) - {path})


def test_a_merge_says_what_an_erasure_took(ready, second):
    second.record("Ana", 12)
    ready.school.erase_player(ready.pupil("Ana").id)
    results = second.export()
    ready.drop(results)
    assert "not kept: 1 player and 1 round" in ready.reads()


def test_erasing_says_when_a_backup_is_left(ready):
    (ready.school.folder / "backups" / "recreo-stuck").mkdir(parents=True)
    ready.click("this-pc", "erase", "yes")
    ready.type("2580\n")
    assert "Not everything is erased" in ready.reads()
    ready.click("ok")
    ready.look_up("Programador")
    ready.click("erase", "yes")
    assert "backups still hold" in ready.reads()


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([9], ["", "First place! A"]),
        ([9, 8, 7, 6], ["", "Third place C", "Second place BC", "First place! ABC"]),
        ([9, 9, 7], ["", "Third place C", "Joint first place! ABC"]),
        ([9, 8, 8, 7], ["", "Joint second place BC", "First place! ABC"]),
        ([9, 8, 7, 7], ["", "Joint third place CD", "Second place B", "First place! AB"]),
    ],
)
def test_the_ceremony_goes_from_third_to_first(ready, scores, expected):
    for given, score in zip(GIVEN, scores, strict=False):
        ready.record(given, score)
    ready.hold_ceremony()
    for wanted in expected:
        ready.wait(3)  # for the drum
        lines = ready.reads().split("\n")
        headline = next((line for line in lines if "place" in line), "")
        winners = "".join(given[0] for given in GIVEN if any(given in line for line in lines))
        assert f"{headline} {winners}".strip() == wanted
        ready.press("enter")
    while "Class cup" in ready.reads():
        ready.press("enter")
    assert "Well done, everyone!" in ready.reads()
    assert [type(scene) for scene in ready.app.stack] == [Welcome, Ceremony]
    ready.press("enter")
    assert "ceremony" in ready.names()


def test_everyone_in_a_long_tie_gets_their_moment(teacher):
    names = [f"Ana{letter}" for letter in "abcdefghij"]
    teacher.set_up("First name,Class\n" + "".join(f"{name},3A\n" for name in names))
    for name in names:
        teacher.record(name, 30)
    teacher.hold_ceremony()
    seen = []
    while isinstance(teacher.app.top, Ceremony):
        teacher.wait(3)
        seen += [line for line in teacher.reads().split("\n") if line in names]
        teacher.click("next")
    assert sorted(seen) == names


def test_diplomas_and_reports_are_written(ready):
    for score, given in enumerate(GIVEN):
        ready.record(given, score + 1)
    ready.click("prizes")
    winners = ready.save("diplomas", "yes", "print")
    assert len(pypdf.PdfReader(winners).pages) == 3 + 1  # and the class cup
    winners.unlink()
    assert len(pypdf.PdfReader(ready.save("who:everyone", "print")).pages) == 5 + 1
    ready.go("pupils")
    assert len(pypdf.PdfReader(ready.save("sheets")).pages) == 3
    ready.go("results")
    workbook = openpyxl.load_workbook(ready.save("report", "choice:xlsx"))
    assert "Núñez" in str(list(workbook.worksheets[0].values))
    with ready.save("report", "choice:csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.reader(file))) == 1 + 5


def test_erasing_everything_takes_the_pin(ready):
    ready.record("Ana", 10)
    ready.go("this-pc", "erase")
    assert "6 pupils, 1 round and every event" in ready.reads()
    ready.click("yes")
    ready.type("1111\n")
    assert ready.screen.problem and ready.school.rounds.count() == 1
    ready.retype("text", "2580\n")
    ready.click("ok", "back")
    state = ready.sees(Desk).state
    assert (state.event.id, state.pupils, ready.school.rounds.count()) == (OPEN_EVENT, 0, 0)


def test_erasing_everything_on_a_pc_that_is_not_linked_travels_in_no_file(ready, second):
    ready.record("Ana", 10)
    second.go("this-pc", "erase", "yes")
    second.type("2580\n")
    second.click("ok")
    assert second.school.players.count().pupils == 0
    ready.drop(second.export())
    assert "erase:0" not in ready.names()
    assert (ready.school.players.count().pupils, ready.school.rounds.count()) == (6, 1)


def test_a_csv_report_has_the_separator_that_this_pcs_excel_expects(ready, monkeypatch):
    monkeypatch.setattr(i18n, "list_separator", lambda: ";")
    ready.record("Ana", 10)
    ready.click("results")
    with ready.save("report", "choice:csv").open(encoding="utf-8-sig", newline="") as file:
        headings, row = csv.reader(file, delimiter=";")
    assert "Name" in headings and "Ana Núñez" in row
