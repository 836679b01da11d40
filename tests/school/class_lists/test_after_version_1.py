"""A list that version 1 imported is run again. The pupils are entered as it read them."""

import pytest

from game.files.class_lists import rosters
from game.school.model import Entry, Player
from game.school.people.enrolment import first_entry
from game.school.spelling import class_key, digest, version_1_class_key


def entries(text):
    return [Entry(*line.replace(" ", "/", 1).split("/", 2)) for line in text.split(", ")]


def enter_as_version_1(school, stored):
    for entry in entries(stored):
        key = digest(entry.name.lower(), version_1_class_key(entry.school_class), "0")
        pupil = Player(key, "pupil", entry.given, entry.surname, "", entry.school_class)
        school.store.correct(first_entry(pupil))


@pytest.fixture
def read(tmp_path):
    def pupils(text):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        return rosters.read(tmp_path / "list.csv")

    return pupils


@pytest.mark.parametrize(
    ("text", "ana", "luis"),
    [
        ("Nombre;Grado;Grupo\nAna Ruiz;6;601\nLuis Paz;10;1001", "6 601", "10 1001"),
        ("Name,Grade,Homeroom\nAna Ruiz,2,204\nLuis Paz,3,204", "2 204", "3 204"),
        ("Grado: 6 - Grupo: 601\nNombre;Sexo\nAna Ruiz;F\nLuis Paz;M", "6 601", "6 601"),
        ("Nombre;Grupo;Turno\nAna Ruiz;1A;Mañana\nLuis Paz;1A;Tarde", "1A", "1A"),
        ("Nombre;Curso;Paralelo\nAna Ruiz;3;A\nLuis Paz;3;B", "3", "3"),
        ("Name,Year,Registration\nAna Ruiz,Year 7,7B\nLuis Paz,Year 7,7C", "Year 7", "Year 7"),
        ("Name,Year level,Class\nAna Ruiz,5,Oak\nLuis Paz,6,Elm", "Oak", "Elm"),
        ("Name,Class,Grade\nAna Ruiz,Oak,A\nLuis Paz,Elm,B+", "A Oak", "B+ Elm"),
        ("Name,Class\nAna Ruiz,/Alumnado/1A\nLuis Paz,/Year 5/Oak", "/Alumnado/1A", "/Year 5/Oak"),
        ("Grupo: A - Curso: 3\nNombre;Sexo\nAna Ruiz;F\nLuis Paz;M", "A 3", "A 3"),
        ("Nombre;Salón\nAna Ruiz;Azul\nLuis Paz;Rojo", "", ""),
        ("Name,Password\nAna Ruiz,frog27\nLuis Paz,star81", "frog27", "star81"),
        ("Nombre;Segundo nombre;Apellido;Grupo\nAna;María;Ruiz;1A\nLuis;;Paz;1A", "1A", "1A"),
        ("Nombre;Apellido;Materno;Grupo\nAna;Ruiz;Gil;1A\nLuis;Paz;Sol;1A", "1A", "1A"),
    ],
)
def test_the_same_file_adds_nobody(school, read, text, ana, luis):
    for name, school_class in ("Ana Ruiz", ana), ("Luis Paz", luis):
        enter_as_version_1(school, f"{name}/{school_class}")
    before = school.players.all()
    assert school.players.add(read(text)) == 0
    assert school.players.all() == before


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Grado;Grupo;Salón\nAna Ruiz;3;A;12\nLuis Paz;3;B;14",
        "Nombre;Grupo;Salón\nAna Ruiz;3A;12\nLuis Paz;3B;14",
        "Name,Year,Group,Room\nAna Ruiz,3,A,B12\nLuis Paz,3,B,B14",
        "Name,Year,Group,Division\nAna Ruiz,3,A,Juniors\nLuis Paz,3,B,Juniors",
        "Nombre,Curso,Grupo,Aula de música\nAna Ruiz,3,A,B\nLuis Paz,3,B,A",
        "Name,Class,Registration\nAna Ruiz,3A,2024-09-01\nLuis Paz,3B,2023-09-01",
        "Name,Group,Registration\nAna Ruiz,3A,100234\nLuis Paz,3B,100235",
        "Name,Preferred surname,Class\nAna Ruiz,Ruiz,3A\nLuis Paz,Paz,3B",
    ],
)
def test_a_column_that_version_1_rightly_left_out_is_still_left_out(read, text):
    assert read(text) == entries("Ana Ruiz/3A, Luis Paz/3B")


def test_a_latecomer_joins_their_classmates_once(school):
    enter_as_version_1(school, "Ana Ruiz/Oak, Luis Paz/Oak")
    later = entries("Ana Ruiz/5 Oak, Luis Paz/5 Oak, Eva Sol/5 Oak")
    assert [school.players.add(later), school.players.add(later)] == [1, 0]
    assert school.players.classes() == ["Oak"]


@pytest.mark.parametrize(
    "others",
    [
        "Ana Ruiz/1º ESO A",
        "Ana María Ruiz/1A",
        "Ana Ruiz/1A Tarde, Eva Sol/1A Tarde, Pau Rey/1A Tarde",
        "Ana Ruiz/1B, Luis Paz/1B",
        "Ana Ruiz/2A, Luis Paz/2A",
    ],
)
def test_namesakes_and_other_classes_are_still_added(school, others):
    enter_as_version_1(school, "Ana Ruiz/1A, Luis Paz/1A")
    assert school.players.add(entries(others)) == len(entries(others))


def test_pupils_entered_since_are_known_only_by_their_name_and_class(school):
    school.players.add(entries("Ana Ruiz/1A, Luis Paz/1A"))
    assert school.players.add(entries("Ana Ruiz/1A Tarde, Luis Paz/1A Tarde")) == 2


def test_601_is_one_class_at_the_desk_and_after_a_merge(pc, send):
    old, new, listed = pc("old"), pc("new"), entries("Ana Ruiz/601, Luis Paz/601")
    enter_as_version_1(old, "Ana Ruiz/6 601, Luis Paz/6 601")
    assert len(old.players.compare(listed).same) == 2
    new.players.add(listed)
    send(new, old)
    assert (old.players.count().pupils, len(old.players.classes())) == (2, 1)
    assert len({class_key(name) for name in ("601", "7 601", "6 01", "6 6011", "60 1")}) == 5
