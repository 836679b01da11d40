"""Finding a file, and saving one."""

import ctypes
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from game.desk.common import drives
from game.desk.common.dialogs import ProgressDialog
from game.desk.common.picker import SaveFile
from game.desk.pcs.copies import Copies
from game.desk.pupils.class_lists import ClassListPreview
from game.engine.worker import Worker
from game.refusal import Refusal
from game.school.sharing import exchange
from game.school.storage import exchange_file


def items(teacher):
    return [name[5:] for name in teacher.names() if name.startswith("item:")]


def test_folders_come_first_and_other_files_stay_out_of_sight(teacher):
    (teacher.stick / "Zona").mkdir()
    for name in ("10.csv", "2.XLSX", "photo.jpg", ".hidden.csv", "~$2.xlsx"):
        teacher.file(name, "")
    teacher.file("Zona/año.csv", "Name,Class\nAna Vidal,3A\n")
    teacher.pick_list()
    assert items(teacher) == ["Zona", "2.XLSX", "10.csv"]
    teacher.click("item:Zona", "up")
    teacher.press("tab")
    teacher.click("item:Zona")
    teacher.press("enter")
    teacher.sees(ClassListPreview)
    teacher.pick_list()
    assert items(teacher) == ["año.csv"]  # where it was left


def test_every_file_of_a_long_folder_is_on_some_page(teacher):
    names = [teacher.file(f"{n}.csv", "").name for n in range(35)]
    teacher.pick_list()
    seen = []
    while items(teacher)[0] not in seen:
        seen += items(teacher)
        teacher.click("next")
    assert seen == names


def test_a_folder_that_cannot_be_read_says_so_and_can_be_left(teacher):
    (teacher.stick / "gone").mkdir()
    teacher.file("a.csv", "")
    teacher.pick_list()
    (teacher.stick / "gone").rmdir()
    teacher.click("item:gone")
    assert "This folder cannot be opened" in teacher.reads()
    teacher.click("up")
    assert items(teacher) == ["a.csv"]


def test_a_dropped_folder_is_entered_and_a_dropped_file_opened(teacher, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Class\nAna Vidal,3A\n")
    teacher.pick_list()
    teacher.drop(tmp_path)
    assert "a.csv" in items(teacher)
    teacher.drop(tmp_path / "a.csv")
    teacher.sees(ClassListPreview)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has drive letters instead")
def test_a_stick_that_is_plugged_in_late_is_found_and_entered(teacher, tmp_path, monkeypatch):
    media = tmp_path / "media"
    monkeypatch.setattr(drives, "MOUNTS", [media])
    monkeypatch.setattr(os.path, "ismount", lambda path: path.name.isupper())
    teacher.pick_list()
    for path in ("ana/STICK/lists", "OTHER", "ana/plain"):
        (media / path).mkdir(parents=True)
    teacher.click("refresh")
    assert [p.name for p in teacher.screen.places if p.icon == "usb"] == ["STICK", "OTHER"]
    assert items(teacher) == ["lists"]


@pytest.mark.parametrize("plugged_in", [True, False])
def test_a_share_is_offered_on_the_stick_and_not_where_the_class_list_was(
    teacher, tmp_path, monkeypatch, plugged_in
):
    (stick := tmp_path / "pen").mkdir()
    places = [drives.Place("PEN", "usb", stick)] * plugged_in
    monkeypatch.setattr(
        drives, "places", lambda: [*places, drives.Place("Home", "house", tmp_path)]
    )
    teacher.go("pcs", "folder")
    assert teacher.screen.folder == (stick if plugged_in else teacher.stick)
    assert "There are no folders in this one." in teacher.reads()


def test_windows_drives_are_listed_with_their_kind(monkeypatch):
    kernel = SimpleNamespace(
        GetLogicalDrives=lambda: 0b10100, GetDriveTypeW={"C:\\": 3, "E:\\": 2}.get
    )
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert [place[:2] for place in drives._drives()] == [
        ("Drive C:", "hard-drives"),
        ("Drive E:", "usb"),
    ]


def test_a_file_is_replaced_only_after_asking(ready):
    old = ready.file("mine.recreo", "precious")
    ready.files("copy", "item:mine.recreo", "save")
    ready.press("enter")  # the safe answer
    assert old.read_text() == "precious"
    ready.click("save", "yes")
    (kept,) = (path for path in ready.stick.iterdir() if path.read_bytes() == b"precious")
    assert kept.name in ready.reads()
    assert old.read_bytes().startswith(exchange_file.MAGIC)


def test_each_pc_offers_its_own_name_whatever_the_event_is_called(ready, new_pc):
    ready.click("event")
    ready.retype("name", '14/3: "π"?')
    ready.click("done")
    other = new_pc("second")
    other.drop(first := ready.export())
    second = other.export()
    assert first != second and first.name.endswith("14 3 π.recreo")


@pytest.mark.parametrize("name", ["", " . ", ".pdf", "a/b", "..\\b", "why?", "NUL", "com1.old"])
def test_a_name_that_some_system_cannot_hold_is_refused(tmp_path, name):
    with pytest.raises(Refusal):
        drives.file_in(tmp_path, name, ".pdf")


@pytest.mark.parametrize("name", ["3.º A", " 3.º A.PDF ", "3.º A."])
def test_the_ending_is_added_once(tmp_path, name):
    assert drives.file_in(tmp_path, name, ".pdf") == (tmp_path / "3.º A.pdf", False)


def test_after_a_failed_save_the_picker_is_still_there(ready):
    (ready.stick / "taken.recreo").mkdir()
    ready.files("copy")
    ready.retype("name", "taken\n")
    ready.click("yes")
    assert "is not a file" in ready.reads()
    ready.click("ok")
    assert ready.sees(SaveFile).name.text == "taken"


def test_the_loop_runs_on_during_long_work_and_nothing_interrupts_it(ready, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def slow_export(school, path, report, _word_lists):
        report(0.5)
        begun.set()
        go_on.wait(60)

    monkeypatch.setattr(exchange, "export", slow_export)
    ready.arcade.set_kiosk(True)
    ready.files("copy")
    worker = ready.app.worker = Worker()
    try:
        ready.click("save")
        while worker.busy and not begun.wait(0.01):
            ready.send()
        ready.press("escape")
        ready.wait(400)
        assert ready.sees(ProgressDialog).share == 0.5 and "Saving…" in ready.reads()
        ready.press("tab")
    finally:
        go_on.set()
        worker.finish()
    ready.app.worker = Worker(inline=True)
    while worker.deliver():
        ready.send()
    ready.click("ok")
    ready.sees(Copies)
