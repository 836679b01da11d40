import pytest
import xlsxwriter

from game.files.class_lists import rosters, surnames
from game.files.class_lists.class_names import class_in_file_name
from game.files.class_lists.headings import Role
from game.refusal import Refusal
from game.school.model import Entry

ANA = Entry("Ana", "García López", "1A")
BRAIS = Entry("Brais", "Souto", "1B")


@pytest.fixture
def text(tmp_path):
    def save(content):
        path = tmp_path / "list.csv"
        path.write_text(content, encoding="utf-8")
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(sheets):
        with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for n, row in enumerate(rows):
                    sheet.write_row(n, 0, row)
        return tmp_path / "list.xlsx"

    return save


@pytest.mark.parametrize(
    "content",
    [
        "name,class\nAna García López,1A\nBrais Souto,1B",
        "name, class\nAna García López, 1A\nBrais Souto, 1B",
        "Alumno/a;Nº Id. Escolar;Unidad\nGarcía López, Ana;90;1A\nSouto, Brais;91;1B\n;;",
        '"#","01_NOM","02_GRUPSCLASSE"\n"1","García López, Ana","1A"\n"2","Souto, Brais","1B"',
        "APELIDO 1\tAPELIDO 2\tNOME\tCurso\tGrupo\nGarcía\tLópez\tAna\t1\tA\nSouto\t-\tBrais\t1\tB",
        "Nom;1r cognom;2n cognom;Grup Classe\nAna;García;López;1A\nBrais;Souto;;1B",
        "FirstName,last_name,Year Group,Form\nAna,García López,1,1A\nBrais,Souto,1,1B",
        "Apellidos y nombre;Curso\nGarcía López Ana;1A\nSouto Brais;1B",
        "Nombre y apellidos;Curso;Grupo\nAna García López;2026/27;1A\nBrais Souto;2026/27;1B",
        "Nombre;Clase;Grupo\nAna García López;1;A\nBrais Souto;1;B",
        "Nombre;Clase;Grupo\nAna García López;1A;Rojo\nBrais Souto;1B;Azul",
        "Alumno;Nombre;Apellidos;Clase\n90;Ana;García López;1A\n91;Brais;Souto;1B",
        "Name,Year,Group\nAna García López,1.0,A\n#¡REF!,1.0,A\nBrais Souto,1E+00,B",
        "Name;Which class?\nAna García López;1A\nBrais Souto;1B",
        # no header
        "Ana García López,1A\nBrais Souto,1B",
        "Ana García López, 1A\nBrais Souto, 1B",
        "1;1A;García López, Ana;a@example.org\n2;1B;Souto, Brais;b@example.org",
        "Ana García López;1;A\nBrais Souto;1;B",
        "Listado de alumnos\nAna García López;1A\nBrais Souto;1B\nTotal: 2",
        "Alumnado\nAna García López;1A\nBrais Souto;1B",
        "1A\nGarcía López, Ana\n\n1B\nSouto, Brais",
        "Class 1A\n1. Ana García López\nClass 1B\n1. Brais Souto",
        # titles, footers and pages
        "Alumnado\nCurs 2026/27\nNom;Grup\nAna García López;1A\nBrais Souto;1B\nPàgina 1 de 1",
        "Sol Nacente\nNome;Grupo\nAna García López;1A\nPáxina 1\nSol Nacente\nNome;Grupo\n"
        "Brais Souto;1B\nTotal;2\n25/12/2026",
        "Grupo: 1A\nTutora: Eva Ruiz\nAlumno\nGarcía López, Ana\nGrupo: 1B\nAlumno\nSouto, Brais",
        "Unidad:;1A\nNº;Alumno\n1;García López, Ana\nUnidad:;1B\nNº;Alumno\n1;Souto, Brais",
        "Curso: 1 Grupo: A\nName\nAna García López\nClass list - 1B\nName\nBrais Souto",
        "GRUPO: A,GRADO: 1\nName\nAna García López\nGrado: 1\nGrupo: B\nName\nBrais Souto",
        "Name;Sunny School\nYear;2026\nName;Class\nAna García López;1A\nBrais Souto;1B",
        "name,class\nAna García López,1A\nBrais Souto,1B\n\nConfidential",
        # adults' names
        "Tutor;Eva Paz\nAlumno;Clase\nAna García López;1A\nTutor;Luz Sol\nAlumno;Clase\n"
        "Brais Souto;1B",
        "Nombre del tutor;Alumno;Clase\nEva Ruiz;Ana García López;1A\nPau Gil;Brais Souto;1B",
        "Parent name,Pupil's name,Tutor group\nEva Ruiz,Ana García López,1A\nPau,Brais Souto,1B",
        "Primer apellido Primer tutor;Nombre Primer tutor;Primer apellido;Segundo apellido;Nombre;"
        "Unidad\nRuiz;Eva;García;López;Ana;1A\nGil;Pau;Souto;;Brais;1B",
        "Madre;;Alumno\nNombre;Apellidos;Nombre;Apellidos;Clase\nEva;Ruiz;Ana;García López;1A\n"
        "Pau;Gil;Brais;Souto;1B",
    ],
)
def test_each_shape_of_list_gives_the_same_pupils(text, content):
    assert rosters.read(text(content)) == [ANA, BRAIS]


@pytest.mark.parametrize(
    "sheets",
    [
        {"1A": [["Alumno"], ["García López, Ana"]], "1B": [["Alumno"], ["Souto, Brais"]]},
        {"1A": [["Ana García López"]], "Empty": [], "1B": [["Brais Souto"]]},
        {
            "Hoja1": [["Alumnos de 1A"], ["Nombre", "Apellidos"], ["Ana", "García López"]],
            "Hoja2": [["Grupo", "1B"], ["Apellidos", "Nombre"], ["Souto", "Brais"]],
            "Notas": [["Traer lápiz"]],
        },
        {
            "Todos": [["Name"], ["Ana García López"], ["Brais Souto"]],
            "1A": [["Name"], ["Ana García López"]],
            "1B": [["Name"], ["Brais Souto"]],
            "Tutores": [["Name"], ["Eva Ruiz"]],
        },
        {"x": [["Name", "Year", "Group"], ["Ana García López", 1, "A"], ["Brais Souto", 1, "B"]]},
    ],
)
def test_workbooks(workbook, sheets):
    assert rosters.read(workbook(sheets)) == [ANA, BRAIS]


@pytest.mark.parametrize(
    "content", ["García López, Ana\nSouto, Brais", "Name\nAna García López\nBrais Souto"]
)
def test_a_list_may_have_no_class(text, content):
    assert rosters.read(text(content)) == [
        Entry("Ana", "García López", ""),
        Entry("Brais", "Souto", ""),
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1A,,1B,", "1A,1A,1B,1B"),  # merged cells
        ("1A,,1A,1B", "1A,,1A,1B"),
        ("1A,1a,1 A,1ºA", "1A,1A,1A,1A"),
    ],
)
def test_a_class_has_one_spelling_and_may_span_its_pupils(text, typed, expected):
    content = "Clase;Nombre\n" + "".join(f"{cell};Ana Gil\n" for cell in typed.split(","))
    assert [entry.school_class for entry in rosters.read(text(content))] == expected.split(",")


def test_a_numbered_nickname_is_not_a_class(text):
    assert [entry.name for entry in rosters.read(text("name\nAna 2\nBo"))] == ["Ana 2", "Bo"]


def test_namesakes_and_odd_names_are_all_kept(text):
    names = ["Ana Gil", "Ana Gil", "=1+1", "Page Turner", "Li", "Nora Escola", "王芳", "Eva Lista"]
    content = "name;class\n" + "".join(f"{name};1A\n" for name in names) + "Pau Roig"
    assert [entry.name for entry in rosters.read(text(content))] == [*names, "Pau Roig"]


@pytest.mark.parametrize(
    ("year", "group", "expected"),
    [
        ("1º ESO", "A", "1º ESO A"),
        ("1º", "A", "1ºA"),
        ("1", "1A", "1A"),
        ("1", "1", "1 1"),
        ("1º ESO", "1º ESO B", "1º ESO B"),
        ("Year 5", "Oak", "Year 5 Oak"),
    ],
)
def test_year_and_group_make_a_class(text, year, group, expected):
    (entry,) = rosters.read(text(f"Nombre;Curso;Grupo\nAna;{year};{group}"))
    assert entry.school_class == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("García;Ana;1A\nSouto;Brais;1B", "Column 1 may hold the name.* Column 2 may"),
        ("Ana Gil;Eva Ruiz;1A\nPau Roig;Luz Paz;1B", "Column 1 may hold the name"),
        ("Nombre;Nombre;Clase\nAna;Eva;1A", "Column 2 .“Nombre”. may hold the name.* --column 2="),
        ("Nombre del padre;Clase\nPau Gil;1A", "No heading"),
        ("Apellidos;Clase\nGil;1A", "Column 1 .“Apellidos”. may hold the name"),
        ("name,class\nAna Gil,1A\nSouto, Brais,1B", "Line 3, Souto: More cells"),
        ("Oppilas;Luokka\nAna Gil;1A\nPau Roig;1B", "Line 1, Oppilas: May be a title"),
        (
            "Alumno\nGarcía López Ana\nSouto Rey Hugo",
            "surnames seem to come first.*1=surname-first",
        ),
        ("class\nRed\nBlue", "No heading"),
        ("", "no pupils"),
        ("name;class\n", "no pupils"),
        ("name;class\n" + "a" * 201 + ";1A", "line 2: .* too long for a name"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(text, content, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        rosters.read(text(content))
    assert "list.csv" in str(refusal.value)


def test_the_teacher_can_correct_the_columns(text):
    found = rosters.open_list(text("Ana;García López;1A;555\nBrais;Souto;1B;556"))
    assert list(found.questions) == [0, 1]
    assert found.columns[0] == rosters.Column("", ("Ana", "Brais"))
    assert found.roles == (Role.GIVEN, Role.SURNAME, Role.CLASS, Role.IGNORE)
    assert found.roll([Role.GIVEN, Role.SURNAME, Role.CLASS, Role.IGNORE]).pupils == [ANA, BRAIS]
    with pytest.raises(Refusal, match="Choose the column"):
        found.roll([Role.IGNORE, Role.IGNORE, Role.CLASS, Role.IGNORE])


def test_twenty_thousand_pupils_are_the_most(text):
    assert len(rosters.read(text("name;class\n" + "Ana Gil;1A\n" * 20_000))) == 20_000
    for count in (20_001, 200_000):
        with pytest.raises(Refusal, match="more than 20,000 pupils"):
            rosters.open_list(text("name;class\n" + "Ana Gil;1A\n" * count))


@pytest.mark.parametrize(
    "name",
    [
        "Ana|García López",
        "Mª José|de la Peña Núñez",
        "Juan Carlos|Ruiz",
        "María del Mar|Gil Soto",
        "Jordi|Puig i Soler",
        "Ben|van der Berg",
        "Fátima|El Amrani",
        "John F.|Smith",
        "Li|",
    ],
)
def test_a_name_in_one_piece_is_split(name):
    assert surnames.split(name.replace("|", " ").strip()) == tuple(name.split("|"))


@pytest.mark.parametrize(
    ("headings", "rows", "expected"),
    [
        ("Etapa;Curso;Grupo", "Primaria;3;A|ESO;3;A|ESO;3;B", "3A Primaria|3A ESO|3B ESO"),
        ("Nivel;Curso;Grupo", "Primaria;3º;A|ESO;3º;A", "3ºA Primaria|3ºA ESO"),
        ("Etapa;Clase", "Primaria;3A|ESO;3 a", "3A Primaria|3 a ESO"),
        ("Etapa;Curso;Grupo", "ESO;3;A|ESO;3;B", "3A|3B"),
        ("Estudios del padre;Clase", "Primaria;3A|ESO;3A", "3A|3A"),
        (
            "Curso;Unidad",
            "1º de E.S.O.;1º A|1º de Bachillerato (Ciencias);1º A|1º de Bachillerato (Artes);1º A",
            "1º de E.S.O. A|1º de Bachillerato A|1º de Bachillerato A",
        ),
        ("Curso;Unidad", "3º ESO;3º A|3º ESO (PMAR);3º A|;3º A", "3º A|3º A|3º A"),
        ("Year;Class", "3;3/4A|4;3/4A|5;5A", "3/4A|3/4A|5A"),
    ],
)
def test_one_name_never_covers_two_classes(text, headings, rows, expected):
    content = f"Nombre;{headings}\n" + "".join(f"Ana Gil;{row}\n" for row in rows.split("|"))
    assert [entry.school_class for entry in rosters.read(text(content))] == expected.split("|")


def test_a_sheet_for_each_stage_keeps_its_classes_apart(workbook):
    rows = [["Nombre", "Clase"], ["Ana Gil", "1A"]]
    entries = rosters.read(workbook({"Primaria": rows, "ESO": rows}))
    assert [entry.school_class for entry in entries] == ["1A Primaria", "1A ESO"]


@pytest.mark.parametrize(
    ("name", "given", "surname"),
    [
        ("SMITH John", "John", "SMITH"),
        ("GARCÍA LÓPEZ Ana María", "Ana María", "GARCÍA LÓPEZ"),
        ("de la PEÑA María del Mar", "María del Mar", "de la PEÑA"),
        ("McDONALD Amy", "Amy", "McDONALD"),
        ("LI Wei", "Wei", "LI"),
        ("Jean Luc DUPONT", "Jean Luc", "DUPONT"),
        ("TJ Smith", "TJ", "Smith"),
        ("Mª JOSÉ GIL PAZ", "Mª JOSÉ", "GIL PAZ"),
    ],
)
def test_capitals_among_small_letters_are_the_surname(name, given, surname):
    assert surnames.split(name) == (given, surname)


def test_a_surname_that_leads_keeps_its_particles():
    assert surnames.split("DE LA PEÑA GIL ANA", surname_first=True) == ("ANA", "DE LA PEÑA GIL")


@pytest.mark.parametrize(
    ("content", "column", "name"),
    [
        ("Clase;Alumno\n3A;ANA GARCIA LOPEZ", 1, "ANA GARCIA LOPEZ"),
        ("KOFI DUNMORE;3A", 0, "KOFI DUNMORE"),
        ("Alumno;Clase\nGARCIA LOPEZ, ANA;3A", None, "ANA GARCIA LOPEZ"),
        ("Apellidos y nombre\nGARCIA LOPEZ ANA", None, "ANA GARCIA LOPEZ"),
        ("Nombre y apellidos\nANA GARCIA LOPEZ", None, "ANA GARCIA LOPEZ"),
        ("Alumno\nAna García", None, "Ana García"),
    ],
)
def test_names_in_either_order_are_pointed_out_and_read_as_they_stand(text, content, column, name):
    found = rosters.open_list(text(content))
    assert found.either_order(found.roles) == column
    assert [entry.name for entry in rosters.read(text(content))] == [name]


def test_a_file_may_be_named_after_its_class():
    named = {"3A": "3A", "alumnos_3A": "3A", "lista-1º ESO B": "1º ESO B", "P5 (1)": "P5"}
    named |= dict.fromkeys(["pupils", "Book1", "Libro1", "export 2", "list_v2", "2026-10-12"], "")
    assert {stem: class_in_file_name(stem) for stem in named} == named
