"""Columns that are neither a name nor a class, and rows that are not pupils."""

import datetime

import pytest

from game.files.class_lists import rosters
from game.files.class_lists.headings import Other, Role, meaning_of
from game.refusal import Refusal


@pytest.fixture
def file(tmp_path):
    def save(content):
        (tmp_path / "list.csv").write_text(content, "utf-8")
        return tmp_path / "list.csv"

    return save


def told(path):
    notes = []
    return [f"{e.name}/{e.school_class}" for e in rosters.read(path, notes.append)], notes


@pytest.mark.parametrize(
    "content",
    [
        "name,password\nAna Gil,frog27\nPau Rey,frog28",
        "name,CONTRASEÑA INICIAL\nAna Gil,Frog\nPau Rey,Frog",
        "name,studentpassword,class\nAna Gil,Frog Green,1A",
        "name,Pasahitza\nAna Gil,frog12\nPau Rey,frog11",
        "Schüler;Kennwort;Klasse\nAna Gil;Frog;1A",
        "Ana Gil;frog12\nPau Rey;frog11",
        "Ana;Gil;agil;frogs\nPau;Rey;prey;frogspawn",
        "Ana Gil;frog12;Owls\nPau Rey;frog11;1A\nEva Paz;frog10;1B",
        "name,password,class\nGil, Ana,Frog,1A\nPau Rey,Frog,1B",
        "name,password,class,notes\nGil, Ana,Frog,1A,\nPau Rey,Frog,1B,\nEva Paz,Frog,1B,",
        "name,class,password\nAna Gil,frog27\nPau Rey,1B,frog28\nEva Paz,1B,frog29",
        "name,class,password\nAna Gil,Frog\nPau Rey,1B,Frog\nEva Paz,1B,Frog",
        "Password: frog12\nName\nAna Gil",
        "Password;Frog\nName;Class\nAna Gil;1A",
        "Name;Class\nAna Gil;1A\nPassword;Frog\nThe password is Frog",
        "Name;Class\nAna Gil;1A\nPau Rey;1A\nPassword for all: Frog",
        "Name;Class;Password\nAna Gil;1A;Frog\n;;Frog\nEva Paz;1A;" + "Frog" * 99,
        "password;name;role\nFrog;Eva Paz;teacher",
        ";;Password\nName;Class;\nAna Gil;1A;Frog",
        "Name;Class;Password\nAna Gil;1A;Frog\nPassword;Name;Class\nFrog;Pau Rey;1B",
        "<l><p><name>Ana Gil</name><login><pwd>Frog</pwd></login></p></l>",
    ],
)
def test_a_password_shows_nowhere_whatever_the_teacher_chooses(file, content):
    found = rosters.open_list(file(content))
    everything = [Role.FULL_NAME] * len(found.columns)
    shown = [found.columns, found.questions, found.roll(everything)]
    if not found.questions and any(role is not Role.IGNORE for role in found.roles):
        shown.append(found.roll(found.roles))
    assert "frog" not in repr(shown).lower()


@pytest.mark.parametrize(
    "heading",
    ["User name", "Nombre de usuario", "username", "Student ID", "Fecha de alta", "Address 1"],
)
def test_a_column_that_says_it_is_something_else_is_no_name_or_class(file, heading):
    assert told(file(f"Name;{heading}\nAna Gil;1A\nPau Rey;2B"))[0] == ["Ana Gil/", "Pau Rey/"]
    with pytest.raises(Refusal, match="No heading"):
        told(file(f"{heading};Class\nAna Gil;1A"))


@pytest.mark.parametrize(
    ("role", "headings"),
    [
        (Role.GIVEN, "FIRSTNAME|student.firstName|First Name [Required]|NOMBRE1"),
        (Role.FULL_NAME, "txtNombre|NOMBREALUMNO|8 students|Izena / Nombre"),
        (Role.SURNAME, "CHILD_LAST_NAME|Preferred Surname|Apellido(s)|primer-apellido|Name (last)"),
        (Role.SURNAME_FIRST, "Student (Last, First)|APELLIDO PATERNO / MATERNO / NOMBRE"),
        (Role.CLASS, "Registration form(s) this academic year|HOMEROOM|Grado y sección|classname"),
        (Other.ADULT, "Parent first name|Name (mother)|NOMBREPADRE"),
        (Other.DETAIL, "Previous class|Blood group|Middle initial"),
        (None, "Apellido según DNI|Swimming group|Student 1"),
    ],
)
def test_a_heading_is_known_by_its_words(role, headings):
    assert {each: meaning_of(each) for each in headings.split("|")} == dict.fromkeys(
        headings.split("|"), role
    )


@pytest.mark.parametrize(
    ("heading", "stays", "goes"),
    [
        ("Role", "Student", "Teaching assistant"),
        ("Tipo", "Alumno", "Docente"),
        ("Rol", "Hijo de docente", "Madre"),
        ("Status", "Transferred in", "Transferred out"),
        ("Situación", "Suspenso", "No matriculado"),
        ("Estat", "", "Baixa"),
        ("enabledUser", "true", "false"),
        ("Fecha Retiro", "1900-01-01", "2026-03-02 00:00:00"),
        ("Leaving date", "20/07/2027", "2 de octubre de 2026"),
        ("Exit date", "12/10/2026", "9/30/26"),  # the first may be in December
        ("Observaciones", "Baja visión", "Retirado"),
    ],
)
def test_role_and_status_columns_are_honoured(file, heading, stays, goes):
    path = file(f"Name;{heading}\nAna Gil;{stays}\nPau Rey;{goes}")
    found = rosters.open_list(path, today=datetime.date(2026, 11, 1))
    roll = found.roll(found.roles)
    assert [entry.name for entry in roll.pupils] == ["Ana Gil"]
    assert [(row.who, row.reason.evidence) for row in roll.left_out] == [
        ("Pau Rey", f"{heading}: {goes}")
    ]


@pytest.mark.parametrize(
    "column",
    ["SEN status;Inactive", "Contact type;Parent", "Tipo;Madre", "Prioridad;Baja", "Hand;Left"],
)
def test_the_status_of_something_else_leaves_nobody_out(file, column):
    heading, cell = column.split(";")
    path = file(f"Name;{heading}\nAna Gil;{cell}\nPau Rey;{cell}")
    assert told(path) == (["Ana Gil/", "Pau Rey/"], [])


def test_each_row_that_is_left_out_is_told(file):
    rows = ["First name;Surname;Class;Role", "Required;Required;;", "Points;;;", "Kenji;Date;1A;"]
    rows += ["Eva;Paz;1A;teacher", ";;1A;student", "Page 1"]
    assert told(file("\n".join(rows))) == (
        ["Kenji Date/1A"],
        [
            "list.csv: Left out: Line 5, Eva Paz. Not a pupil (Role: teacher).",
            "list.csv: Left out: Line 2, “Required Required”. Not a person.",
            "list.csv: Left out: Line 3, “Points”. Not a person.",
            "list.csv: Left out: Line 6. No name.",
            "list.csv: Left out: Line 7, “Page 1”. Not a person.",
        ],
    )


def test_a_list_of_staff_is_refused(file):
    with pytest.raises(Refusal, match=r"Everyone in list.csv is left out. Not a pupil"):
        told(file("Name;Role\nEva Paz;teacher"))


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("Set;Team", "1A;2B|1B;2A"),
        ("Curso;Línea", "1;A|1;B"),
        ("Jahr;Grupo", "1;A|1;A|2;A|2;A"),
        ("Grade;Teacher", "3;Ortiz|3;Ortiz|3;Kim|3;Kim"),
        ("Class ID", "5A|5B"),
        ("Clase de referencia", "Delfines|Osos|Osos"),
        ("Set", "1A|1B"),
    ],
)
def test_a_column_that_may_be_the_class_is_asked_about(file, headings, rows):
    content = f"Name;{headings}\n" + "".join(f"Ana Gil;{row}\n" for row in rows.split("|"))
    with pytest.raises(Refusal, match="may hold the class"):
        told(file(content))


@pytest.mark.parametrize(
    ("content", "given"),
    [
        ("7001;Tamsin;Ashby\n7002;Kofi;Dunmore", "Tamsin"),
        ("7001;Ashby;Tamsin\n7002;Dunmore;Oliver", "Tamsin"),
        ("1;Rial Pose;Sabela\n2;Lema Cao;Anxo", "Sabela"),
    ],
)
def test_a_number_and_two_names_need_no_header(file, content, given):
    notes = []
    assert rosters.read(file(content), notes.append)[0].given == given
    assert "is taken for the first names" in notes[0]
