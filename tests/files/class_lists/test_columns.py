"""Lists in the shapes of public templates: each is read rightly, or asked about.

Model-written: no file or person is real. In a row, {g} is a first name and {s} a surname.
"""

import pytest
import xlsxwriter

from game.cli.list_options import ROLES
from game.files.class_lists import rosters
from game.files.class_lists.headings import Role
from game.refusal import Refusal

PEOPLE = [("Bryn", "Eller"), ("Kofi", "Dunmore"), ("Sabela", "Rial"), ("Unai", "Olano")]
NAMES = [" ".join(person) for person in PEOPLE]


@pytest.fixture
def save(tmp_path):
    def write(header, row, cells="|||"):
        """Each of the four pupils has one of the `cells` for {c}."""
        rows = [
            row.format(g=given, s=surname, c=cell, n=n)
            for n, ((given, surname), cell) in enumerate(zip(PEOPLE, cells.split("|"), strict=True))
        ]
        (tmp_path / "list.csv").write_text("\n".join([header, *rows]), "utf-8")
        return tmp_path / "list.csv"

    return write


@pytest.mark.parametrize(
    ("header", "row", "cells", "classes"),
    [
        ("Name,Class,Section", "{g} {s},{c}", "6th,A|6th,B|7th,A|7th,B", "6th A|6th B|7th A|7th B"),
        ("Name,Class,Sec", "{g} {s},{c}", "1A,x|1A,x|1B,y|1B,y", "1A|1A|1B|1B"),
        ("Name,Class,Section", "{g} {s},{c}", "LKG,A|LKG,B|X,A|X,A", "LKG A|LKG B|X A|X A"),
        ("Name,Standard,Division", "{g} {s},{c}", "1,A|1,B|2,A|2,B", "1A|1B|2A|2B"),
        ("Name,Class (Oak/Elm)", "{g} {s},{c}", "Oak|Elm|Oak|Elm", "Oak|Elm|Oak|Elm"),
        ("Nombre;Año;División;Grupo", "{g} {s};3;{c}", "A;1|A;2|B;1|B;2", "3A|3A|3B|3B"),
        ("Grupo;División;Nombre;Año", "{c};{g} {s};3", "1;A|2;A|1;B|2;B", "3A|3A|3B|3B"),
        ("Nombre;Grado;Grupo;Salón", "{g} {s};3;{c}", "A;11|A;11|B;12|B;12", "3A|3A|3B|3B"),
        ("Nom;Prénom;Classe", "{s};{g};{c}", "3A|3A|3B|3B", "3A|3A|3B|3B"),
        ("Name;Vorname;Klasse", "{s};{g};{c}", "5a|5a|5b|5b", "5a|5a|5b|5b"),
        (
            "RUT,NOMBRE,CURSO",
            "1234567{n}-9,{g} {s},{c}",
            "1° A|1° A|2° B|2° B",
            "1° A|1° A|2° B|2° B",
        ),
        ("Name,Born,Weight", "{g} {s},2016-01-12,{c} kg", "27|28|9|9", "|||"),
        ("Class 3B register\nWeek beginning 4 May\nNo,Pupil", "{n},{g} {s}", "|||", "3B|3B|3B|3B"),
        ("Name,Mass", "{g} {s},{c} kg", "27|28|28|12", "|||"),
        ("4 students,Average", "{g} {s},", "|||", "|||"),
        ("Name,Grade", "{g} {s},{c}", "87|92|87|75", "|||"),
        ("Name,Sex,Paid", "{g} {s},{c}", "F,Y|M,N|F,Y|M,Y", "|||"),
        ("Name,Preferred name,Form", "{g} {s},Bo{n},{c}", "7A|7A|7B|7B", "7A|7A|7B|7B"),
        (
            "Action*,User Type*,First name*,Last name*,Year group*,Class*,SEN Status",
            "A,S,{g},{s},Year 2,{c},N",
            "Owls|Owls|2B|2B",
            "Year 2 Owls|Year 2 Owls|2B|2B",
        ),
        (
            "admissionNo,firstName,lastName,bloodGroup,className,sectionName,houseId",
            "STU00{n},{g},{s},A+,Grade 1,{c},{n}",
            "A|A|B|B",
            "Grade 1 A|Grade 1 A|Grade 1 B|Grade 1 B",
        ),
        ("", "{g} {s},student,{c}", "1A|1A|1B|1B", "1A|1A|1B|1B"),
    ],
)
def test_a_list_whose_columns_are_clear_is_read(save, header, row, cells, classes):
    entries = rosters.read(save(header, row, cells))
    assert [entry.name for entry in entries] == NAMES
    assert [entry.school_class for entry in entries] == classes.split("|")


@pytest.mark.parametrize(
    ("header", "row", "cells", "asked"),
    [
        ("Name;Voornaam;Class", "{s};{g};{c}", "1A|1A|1B|1B", [2]),
        ("Nombre;Abizenak", "{g} Sol;{s}", "|||", [2]),
        ("First name,Middle name,Surname", "{g},{c},{s}", "Rae||Lee|", [2]),
        ("First name,Surname,Other names", "{g},{s},{c}", "Rae|Jo|Lee|Al", [3]),
        ("Name,Klas", "{g} {s},{c}", "1A|1A|1B|1B", [2]),
        ("Name,Surname", "{g} {c},{s}", "Eller|Dunmore|Rial|Goiko", [2]),
        ("Name,Initial", "{g},{c}", "D|D|R|R", [2]),
        ("School,Name,Class", "{c},{g} {s},1A", "North|North|South|South", [1]),
        ("Name,Class,Arm", "{g} {s},JSS1,{c}", "A|A|B|B", [3]),
        ("Name,Jahr,Section", "{g} {s},5,{c}", "A|A|B|B", [2]),
        ("Name,Seat", "{g} {s},{c}", "1A|1B|2A|2B", [2]),
        ("Name,Base", "{g} {s},{c}", "Oak|Oak|Elm|Elm", [2]),
        ("Name,Form,Stream", "{g} {s},{c}", "1,East|1,West|2,East|2,West", [3]),
        ("Name,Jahrgang,Class", "{g} {s},{c}", "1,A|2,A|1,B|2,B", [2]),
        ("Name,Grade,Teacher", "{g} {s},3,{c}", "Ortiz|Ortiz|Kim|Kim", [3]),
        ("Nombre;Clase;Grupo", "{g} {s};1A;{c}", "Rojo|Rojo|Azul|Azul", [3]),
        ("Nombre;Grado;Curso", "{g} {s};{c}", "1;A|1;B|2;A|2;B", [3]),
        ("Nombre;Clase;Ciclo", "{g} {s};1A;{c}", "ESO|ESO|Primaria|Primaria", [3]),
        ("Nombre;Año;División;Grupo", "{g} {s};3;{c}", "1;A|1;B|2;A|2;B", [4]),
        ("", "{g},{s},3,{c}", "Oak|Oak|Elm|Elm", [1, 2, 4]),
        ("", "{g} {s}, {c}", "Oak|Oak|Elm|Elm", [2]),
    ],
)
def test_a_column_that_may_hold_part_of_a_name_or_class_is_asked_about(
    save, header, row, cells, asked
):
    path = save(header, row, cells)
    assert [n + 1 for n in rosters.open_list(path).questions] == asked
    with pytest.raises(Refusal, match=f"Column {asked[0]} .*--column {asked[0]}="):
        rosters.read(path)


def test_answers_settle_the_questions(save):
    path = save("Name;Voornaam;Klas", "{s};{g};{c}", "1A|1A|1B|1B")
    with pytest.raises(Refusal, match=r"clear. Column 3"):
        rosters.read(path, answers={1: Role.GIVEN})
    entries = rosters.read(path, answers={1: Role.GIVEN, 2: Role.CLASS})
    assert [(e.given, e.surname) for e in entries] == PEOPLE and entries[3].school_class == "1B"
    with pytest.raises(Refusal, match="has no column 9"):
        rosters.read(path, answers={8: Role.CLASS})


def test_the_help_names_every_role():
    assert ROLES.split(", ") == [role.option for role in Role]


@pytest.mark.parametrize(
    ("header", "cells", "school_class", "year"),
    [
        ("Year;Class", "Year 2;2 Owls", "2 Owls", "Year 2"),
        ("Year group;Class", "2;2 Owls", "2 Owls", "Year 2"),
        ("Grade;Homeroom", "2;2-Kim", "2-Kim", "Grade 2"),
        ("Etapa;Curso;Grupo", "ESO;2;B", "2B", "2 ESO"),
        ("Class", "2 Owls", "2 Owls", ""),
    ],
)
def test_the_year_comes_beside_the_class(save, header, cells, school_class, year):
    entry = rosters.read(save(f"Name;{header}", "{g} {s};" + cells))[0]
    assert (entry.school_class, entry.year) == (school_class, year)


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for n, row in enumerate(text.split("|")):
                sheet.write_row(n, 0, row.split(","))
    return path


def test_a_sheet_of_instructions_gives_no_pupils(tmp_path):
    guide = "Heading,Needed|Pupil ID,Yes|Name,Yes|Class,Yes|House,No|Notes,No"
    path, notes = workbook(tmp_path / "a.xlsx", List="Name,Class|Bo Li,3A", Help=guide), []
    assert [entry.name for entry in rosters.read(path, notes.append)] == ["Bo Li"]
    assert notes == ["a.xlsx: Left out: Help. Not a sheet of pupils."]


@pytest.mark.parametrize("other", ["Name|Maths|Art", "Al Rey|Jo Paz|Di Gil"])
def test_a_sheet_unlike_the_others_is_neither_read_nor_dropped_unasked(tmp_path, other):
    with pytest.raises(Refusal, match=r"Other.*Not laid out like the other sheets"):
        rosters.read(workbook(tmp_path / "a.xlsx", List="Name,Class|Bo Li,3A", Other=other))
