import datetime
import io

import pytest
import xlsxwriter

from game.decks.card import Card

NONE = "It has no right answer."
PERU = "Capital of Peru > Lima > Quito, Rome"
KAHOOT = (
    ";Quiz template\n;Fill in the rows.\n\n;Question - max 95 characters;Answer 1 - max 60 "
    "characters;Answer 2;Answer 3;Answer 4;Time limit (sec) – 5, 10;Correct answer(s) - any\n"
)


def workbook(**sheets):
    """A cell may be a value and its number format."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    value, form = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(line, column, value, book.add_format({"num_format": form}))
    return data.getvalue()


@pytest.mark.parametrize("form", [";", "\t", "xlsx"])
@pytest.mark.parametrize(
    "table",
    [
        KAHOOT + "1;Capital of Peru;Quito;Lima;Rome;;20;2\n2;;;;;;20\n3",
        "1;Capital of Peru;Quito;Lima;Rome;;20;2\n2;;;;;;;",
        "Question #;Question Text;Answer 1;Answer 2;Answer 3 (Optional);Correct Answer(s)\n"
        "1;Capital of Peru;Quito;Lima;Rome;2",
        "Question;Correct Answer;Incorrect Answer 1;Incorrect Answer 2 (Optional)\n"
        "Capital of Peru;Lima;Quito;Rome",
        "Question;Right answer;Wrong answer\nCapital of Peru;Lima;Quito;Rome",
        "Nº;Enunciado;A;B;C;Correcta\n1;Capital of Peru;Quito;Lima;Rome;b",
        "Pregunta;Opció 1;Opció 2;Opció 3;Resposta\nCapital of Peru;Quito;Lima;Rome;lima",
        "Pergunta;Resposta certa;Errada 1;Errada 2\nCapital of Peru;Lima;Quito;Rome",
        "Question;Réponse A;Réponse B;Réponse C;Bonne réponse\n"
        "Capital of Peru;Quito;Lima;Rome;B) Lima",
        "correct_option;option_b;option_a;option_c;question\n"
        "option_b;Lima;Quito;Rome;Capital of Peru",
        "Pregunta;R1;R2;R3;Solución\nCapital of Peru;Quito;Lima;Rome;2",
        "Question;Options;Answer\nCapital of Peru;Quito, Lima, Rome;Lima",
        "Capital of Peru;Quito;Lima;Rome;B",
        "Capital of Peru;Quito;*Lima;Rome",
    ],
)
def test_the_ways_to_lay_out_a_choice(shown, table, form):
    rows = [line.split(";") for line in table.split("\n")]
    data = workbook(Quiz=rows) if form == "xlsx" else "\n".join(map(form.join, rows))
    assert shown(data) == [PERU]


def test_kahoots_keys_are_positions_however_excel_spelt_them(shown):
    rows = "1;Even?;2;3;4;5;20;1,3\n2;Odd?;2;3;4;5;20;2.4\n3;2+2;4;1;2;;20;1\n4;Far?;a;b;;;20;3\n"
    assert shown(KAHOOT + rows + "5;Half;01-feb;01-mar;;;20;1\n6;Soon?;;;;;20;") == [
        *["Even? > 2 | 4 > 3, 5", "Odd? > 3 | 5 > 2, 4", "2+2 > 4 > 1, 2"],
        *["8: UNCLEAR", "9: CHANGED", f"10: {NONE}"],
    ]


@pytest.mark.parametrize(
    ("other_row", "read_as"),
    [
        ("3+3,6,7,6", ["1+1 > 2 > 1", "3+3 > 6 > 7"]),
        ("3+3,6,7,1", ["1+1 > 1 > 2", "3+3 > 6 > 7"]),
        ("3-2,1,7,1", ["3-2 > 1 > 7", "2: UNCLEAR"]),
    ],
)
def test_other_rows_show_whether_a_number_is_a_position(shown, other_row, read_as):
    assert shown(f"Question,Option 1,Option 2,Answer\n1+1,2,1,2\n{other_row}") == read_as


def test_positions_that_count_from_nought_are_not_misread(shown):
    table = "Question,Option 1,Option 2,Answer\nA?,x,y,0\nB?,x,y,1\nC?,x,y,y"
    assert shown(table) == ["C? > y > x", "2: UNCLEAR", "3: UNCLEAR"]


def test_quizizz(read, shown):
    table = (
        "Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds,Image Link,"
        'Answer explanation\n"The text\n(required)","Its type","(required)",,,,,\n'
        "Red?,Multiple Choice,Mars,Venus,1,30,,It is rusty.\n"
        f"A ___ purrs.,Fill-in-the-Blank,cat,kitten,,30,,{'long ' * 80}\n"
        "Best?,Poll,a,b,,30\nWhy?,Open-Ended,,,,30\nThis?,,a,b,1,30,a.png\nSort,Reorder,a,b,1,30"
    )
    assert shown(table) == [
        *["Red? > Mars > Venus", "A ___ purrs. > cat | kitten"],
        *["6: OPEN", "7: OPEN", "8: PICTURE", "9: MATCHING"],
    ]
    found = read(table)
    assert found.cards[0] == Card("Red?", ("Mars",), ("Mars", "Venus"), "It is rusty.")
    assert found.notes == ["Line 5: the explanation was shortened."]


def test_blooket_with_no_header_has_typed_answers_too(shown):
    table = '1,2+2?,3,4,5,,20,2\n2,Acorn?,oak,an oak,,,20,"1,2",,typing'
    assert shown(table) == ["2+2? > 4 > 3, 5", "Acorn? > oak | an oak"]


@pytest.mark.parametrize(
    ("table", "read_as"),
    [
        ("1\tPeru\tLima\n2\tHalf of 7\t3,5", ["Peru > Lima", "Half of 7 > 3,5"]),
        ("1,one\n2,two\n3,three", ["1 > one", "2 > two", "3 > three"]),
        ("11\t121\t111\n12\t144\t124", ["11 > 121 > 111", "12 > 144 > 124"]),
        ("Peru\t\t\tLima\nUnited Kingdom\tLondon", ["Peru > Lima", "United Kingdom > London"]),
        ("a\tay\nb\tbee", ["a > ay", "b > bee"]),
        ("Question,A,B,C,D,Answer\nWhere?,a,b,c,lab,lab", ["Where? > lab > a, b, c"]),
        ("7x8,56\n6x7,42", ["7x8 > 56", "6x7 > 42"]),
        ("name\tnombre\nclass\tclase", ["name > nombre", "class > clase"]),
        ("Battle;Fought\nA;1066\nB;1415\nC;1815", ["A > 1066", "B > 1415", "C > 1815"]),
        ("Unit 3;Plants\noak;roble\nUnit 4;Pets", ["oak > roble", "3: HEADING"]),
        ("Answer,Question\nLima,Peru\n3,5,Half of 7", ["Peru > Lima", "3: UNSPLIT"]),
        ("| Term | Meaning |\n|---|---|\n| oak | roble |", ["oak > roble"]),
        ('"Hola" means\t"hi,\nall"\n<b> is\tbold', ['"Hola" means > hi, all', "<b> is > bold"]),
    ],
)  # fmt: skip
def test_tables_that_could_be_misread(shown, table, read_as):
    assert shown(table) == read_as


def test_what_a_workbook_did_to_its_cells(shown):
    day = datetime.date(2025, 2, 1), "d-mmm"
    rows = [["Half", day], ["A quarter", (0.25, "0%")], ["3/2", (1.5, "# ?/?")], ["Sum", 0.1 + 0.2]]
    assert shown(workbook(Quiz=rows)) == [
        "A quarter > 25%",
        "3/2 > 1 1/2",
        "Sum > 0.3",
        "1: CHANGED",
    ]


def test_sheets_and_columns_that_are_not_read_are_named(read):
    one = [["Question", "Answer", "Topic"], ["A?", "x", "maths"], ["B?"]]
    two = [["Pregunta", "Respuesta"], ["C?", "y"]]
    found = read(workbook(One=one, Help=[["Fill in", "each row"]], Two=two))
    assert [card.prompt for card in found.cards] == ["A?", "C?"]
    assert [draft.where for draft in found.left_out] == ["One, Line 3"]
    assert found.notes == [
        "Columns that were not read: 3 (“Topic”)",
        "A sheet with no header was not read: Help",
    ]


def test_questions_that_were_typed_down_one_column(shown):
    rows = [["Capital of Peru"], ["a) Quito"], ["b) Lima"], ["c) Rome"], ["ANSWER: B"]]
    assert shown(workbook(Quiz=rows)) == [PERU]
