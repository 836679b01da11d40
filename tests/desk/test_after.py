"""Merging, the ceremony, diplomas, the report and erasing."""

import csv

import openpyxl
import pypdf
import pytest

from game.desk.home import Desk
from game.desk.prizes.ceremony import Ceremony
from game.school.model import OPEN_EVENT
from game.shell.entry.welcome import Welcome

GIVEN = ("Ana", "Brais", "Carla", "Dani", "Eva")


@pytest.fixture
def second(ready, new_pc):
    other = new_pc("second")
    other.drop(ready.save("save-event"))
    other.click("choice:event", "ok")
    return other


def test_a_bad_file_does_not_stop_the_good_ones(ready, second):
    second.record("Ana", 12)
    results = second.save("export")
    (ready.stick / "cut.recreo").write_bytes(results.read_bytes()[:-9])
    ready.click("merge", "choose", "all", "open")
    shown = ready.reads()
    assert "cut.recreo is damaged" in shown and "1 new round" in shown
    assert f"PC {second.school.store.pc_id[:4].upper()}\n1 round" in shown
    ready.drop(results)
    assert "0 new rounds" in ready.reads()
    ready.click("back")
    assert len(ready.sees(Desk).state.pcs) == 2 and ready.screen.focus == "ceremony"


def test_rounds_of_another_event_bring_a_warning_and_can_be_counted(ready, second):
    ready.click("event", "events", "afresh", "yes")
    event = ready.arcade.event
    second.record("Ana", 12)
    ready.drop(second.save("export"))
    ready.click("choice:results")
    assert "1 round belongs to another event" in ready.reads() and ready.arcade.event == event
    ready.click("bring-in", f"choice:{second.arcade.event.id}:{second.school.store.pc_id}", "yes")
    (prize,) = ready.school.rankings.prizes(event)
    assert prize.standings[0].player.given == "Ana"
    assert "another event" not in ready.reads() and "bring-in" not in ready.names()


def test_a_merge_says_what_an_erasure_took(ready, second):
    second.record("Ana", 12)
    ready.school.erase_player(ready.pupil("Ana").id)
    results = second.save("export")
    for way in "event", "results":
        ready.home()
        ready.drop(results)
        ready.click(f"choice:{way}")
        assert "not kept: 1 player and 1 round" in ready.reads()


def test_erasing_says_when_a_backup_is_left(ready):
    (ready.school.folder / "backups" / "recreo-stuck").mkdir(parents=True)
    ready.click("erase", "yes")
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
    ready.click("ceremony")
    for wanted in expected:
        lines = ready.reads().split("\n")
        headline = next((line for line in lines if "place" in line), "")
        winners = "".join(given[0] for given in GIVEN if any(given in line for line in lines))
        assert f"{headline} {winners}".strip() == wanted
        ready.press("enter")
    assert "Well done, everyone!" in ready.reads()
    ready.press("enter")
    assert [type(scene) for scene in ready.app.stack] == [Welcome]


def test_everyone_in_a_long_tie_gets_their_moment(teacher):
    names = [f"Ana{letter}" for letter in "abcdefghij"]
    teacher.set_up("First name,Class\n" + "".join(f"{name},3A\n" for name in names))
    for name in names:
        teacher.record(name, 30)
    teacher.click("ceremony")
    seen = []
    while isinstance(teacher.app.top, Ceremony):
        seen += [line for line in teacher.reads().split("\n") if line in names]
        teacher.click("next")
    assert sorted(seen) == names


def test_diplomas_and_reports_are_written(ready):
    for score, given in enumerate(GIVEN):
        ready.record(given, score)
    winners = ready.save("diplomas", "choice:winners")
    assert len(pypdf.PdfReader(winners).pages) == 3
    winners.unlink()
    assert len(pypdf.PdfReader(ready.save("diplomas", "choice:everyone")).pages) == 5
    workbook = openpyxl.load_workbook(ready.save("report", "choice:xlsx"))
    assert "Núñez" in str(list(workbook.worksheets[0].values))
    with ready.save("report", "choice:csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.reader(file))) == 1 + 5


def test_erasing_everything_takes_the_pin(ready):
    ready.record("Ana", 10)
    event_file = ready.save("save-event")
    ready.click("erase", "yes")
    ready.type("1111\n")
    assert ready.screen.problem and ready.school.rounds.count() == 1
    ready.retype("text", "2580\n")
    ready.click("ok")
    state = ready.sees(Desk).state
    assert (state.event.id, state.pupils, ready.school.rounds.count()) == (OPEN_EVENT, 0, 0)
    ready.drop(event_file)
    ready.click("choice:event")
    assert "has been erased on this PC" in ready.reads()
