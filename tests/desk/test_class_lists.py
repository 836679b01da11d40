"""Lists that leave something open: the class, the order of a name, or a class's age."""

import pytest

from game.desk.event import planning
from game.school.rules import school_years


def pupils(teacher):
    everyone = teacher.school.players.all()
    return [(p.given, p.surname, p.school_class) for p in everyone if p.kind == "pupil"]


def test_a_list_with_no_class_takes_the_name_of_its_file(teacher):
    teacher.drop(teacher.file("3A.csv", "Alumno/a\nPaz Rey, Luis\n"))
    assert "1 pupil · 1 class" in teacher.reads()
    teacher.click("import")
    assert pupils(teacher) == [("Luis", "Paz Rey", "3A")]


def test_the_teacher_types_the_class_that_a_list_lacks(teacher):
    teacher.drop(teacher.file("pupils.csv", "Alumno/a\nPaz Rey, Luis\n"))
    assert "are in no age group" in teacher.reads()
    teacher.retype("class", "Owls")
    assert "are in no age group" not in teacher.reads()
    teacher.click("import")
    assert pupils(teacher) == [("Luis", "Paz Rey", "Owls")]


def test_the_name_of_a_file_does_not_override_its_classes(teacher):
    teacher.drop(teacher.file("3A.csv", "Name;Class\nAna Gil;4B\nLuis Paz;\n"))
    assert "class" not in teacher.names()
    teacher.click("import")
    assert pupils(teacher) == [("Ana", "Gil", "4B"), ("Luis", "Paz", "")]


def test_names_in_capitals_are_swapped_with_one_press(teacher):
    teacher.drop(teacher.file("a.csv", "Alumno;Grupo\nPAZ REY XOAN ROI;3A\n"))
    assert "The surnames may come first" in teacher.reads()
    teacher.click("swap", "import")
    assert pupils(teacher) == [("XOAN ROI", "PAZ REY", "3A")]


def test_no_class_is_not_a_class(teacher):
    teacher.set_up("Name;Class\nAna Gil;4B\nLuis Paz;\n")
    teacher.click("event", "divisions")
    assert [name for name in teacher.names() if name.startswith("class:")] == ["class:4B"]
    assert "are in no age group" in teacher.reads()
    teacher.click("suggest", "choice:primary", "done")
    assert planning.bands_of(teacher.arcade.event) == {"4B": "8-9"}
    teacher.go("pupils", "class")
    assert teacher.widget("choice:").label == "Everyone"
    teacher.click("choice:No class")
    assert [player.given for player in teacher.screen.players] == ["Luis"]
    teacher.click(f"player:{teacher.pupil('Luis').id}", "edit")
    teacher.retype("given", "Lois")
    teacher.click("ok")
    assert ("Lois", "Paz", "") in pupils(teacher)


@pytest.mark.parametrize(
    ("band", "names"),
    [
        ("6-7", ["P3", "P4 A", "P-5", "I3", "I4B", "I5", "4 años B", "5 anys"]),
        ("8-9", ["3r A", "3er curso", "Grupo 4B", "2026 4B", "Primary Year 4"]),
        ("12-14", ["S1", "S3B", "E1A", "Secondary Year 8"]),
        ("15-17", ["S4", "E4C", "B1A", "B2C"]),
        ("", ["1BA", "CS 1", "CM A", "P1", "B1", "1º DAM", "2º ciclo Primaria", "5º ESO", "9A"]),
    ],
)
def test_a_class_gets_its_own_age_or_none(band, names):
    found = {name: school_years.age_band(name, "primary") for name in names}
    assert found == dict.fromkeys(names, band)


def test_a_tutors_initials_do_not_hide_the_year():
    assert school_years.age_band("8AB", school_years.likely_stage(["8AB", "10CD"])) == "12-14"


ACCOUNTS = """Name,Password,Class,Role,Status
Ana Gil,frog27,3A,student,Active
Eva Paz,star81,3A,teacher,Active
Luis Rey,moon45,3A,student,Withdrawn
"""


def test_the_preview_says_who_was_left_out_and_can_take_them_back(teacher):
    teacher.drop(teacher.file("a.csv", ACCOUNTS))
    assert "Left out: 2" in teacher.reads()
    teacher.click("left-out")
    for words in ("Eva Paz", "Not a pupil (Role: teacher)", "enrolled (Status: Withdrawn)"):
        assert words in teacher.reads()
    teacher.click("row:2", "done", "import")
    assert pupils(teacher) == [("Ana", "Gil", "3A"), ("Luis", "Rey", "3A")]


def test_a_list_in_which_everyone_has_left_can_be_taken_back_whole(teacher):
    teacher.drop(teacher.file("3A.csv", "Name;Exit date\nAna Gil;30/6/2020\nEva Paz;30/6/2020\n"))
    assert "Everyone in 3A.csv is left out" in teacher.reads()
    teacher.click("left-out", "all", "done", "import")
    assert pupils(teacher) == [("Ana", "Gil", "3A"), ("Eva", "Paz", "3A")]


def test_a_password_is_not_shown_and_cannot_be_chosen(teacher):
    teacher.drop(teacher.file("a.csv", ACCOUNTS))
    assert "Password" in teacher.reads() and "frog27" not in teacher.reads()
    assert "column:0" in teacher.names() and "column:1" not in teacher.names()


def test_columns_of_names_with_no_header_are_swapped_with_one_press(teacher):
    teacher.drop(teacher.file("a.txt", "7001\tAshby\tTamsin\n7002\tDunmore\tKofi\n"))
    assert "The surnames may come first" in teacher.reads()
    teacher.click("swap", "import")
    assert pupils(teacher) == [("Kofi", "Dunmore", ""), ("Tamsin", "Ashby", "")]


def test_nothing_is_imported_until_each_question_is_answered(teacher):
    teacher.drop(teacher.file("a.csv", "Name;Voornaam;Klas\nGil;Ana;1A\nRey;Luis;1B\n"))
    assert teacher.widget("import").label == "Answer 2 questions"
    teacher.click("import")
    assert "Column 2 (“Voornaam”) may hold the name" in teacher.reads()
    teacher.click("choice:GIVEN", "cancel")
    assert teacher.widget("import").label == "Answer 1 question" and not pupils(teacher)
    teacher.press("enter", "enter", "enter")  # the suggestion is the class
    assert pupils(teacher) == [("Ana", "Gil", "1A"), ("Luis", "Rey", "1B")]


def test_unreadable_accents_wait_for_the_encoding(teacher):
    path = teacher.file("a.csv", "")
    path.write_bytes("Name;Class\nAna Núñez;1A\n".encode("cp850"))
    teacher.drop(path)
    assert "are unreadable" in teacher.reads() and not teacher.widget("import").enabled
    teacher.click("accents", "choice:utf-8", "ok", "accents", "choice:cp850", "import")
    assert pupils(teacher) == [("Ana", "Núñez", "1A")]


def test_a_row_that_may_be_a_title_is_set_aside_and_pointed_out(teacher):
    teacher.drop(teacher.file("a.csv", "Oppilas;Luokka\nAna Gil;1A\nLuis Rey;1A\n"))
    assert "Some rows were not clear" in teacher.reads()
    teacher.click("import")
    assert pupils(teacher) == [("Ana", "Gil", "1A"), ("Luis", "Rey", "1A")]
