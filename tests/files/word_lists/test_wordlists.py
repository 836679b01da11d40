import os
import unicodedata

import pytest

from game import resources
from game.files.word_lists import wordlists
from game.refusal import Refusal

ROWS = [("niño", "árbol", "cuerda"), ("gato", "playa", "camión"), ("luna", "sueño", "tomate")]
TEXT = "niño\tárbol\tcuerda\ngato\tplaya\tcamión\nluna\tsueño\ttomate\n"


def saved(folder, data, name="Castellano"):
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize(
    "data",
    [
        TEXT,
        unicodedata.normalize("NFD", TEXT),
        (TEXT.title() + "\n\n").replace("\n", "\r\n").encode("utf-8-sig"),
        ("4 letras;5 letras;6 letras\n" + TEXT.upper().replace("\t", ";") + ";;").encode("cp1252"),
        TEXT.replace("\t", "  ").encode("utf-16"),
        TEXT.replace("\t", ", "),
        TEXT.replace("\t", " ", 2),
        "Animales de la granja\n\ncuatro\tcinco\tseis\n" + TEXT + "\nPágina 1 de 1\n",
        "Frutas\nfour,five,six\n" + TEXT.replace("\t", ","),
        "Week three words\n" + TEXT.replace("\t", " "),
        "cuerda;niño;árbol\ncamión;gato;playa\ntomate;luna;sueño",
        "tema;4;5;6;notas\n" + "".join(f"semana 1;{';'.join(row)};para repasar\n" for row in ROWS),
        "# mis temas\n" + TEXT,
        "".join(f"{n}.\t{line}\n" for n, line in enumerate(TEXT.splitlines(), 1)),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, data):
    assert wordlists.read(saved(tmp_path, data)) == ROWS


@pytest.mark.parametrize("separator", ["\t", " ", ";"])
@pytest.mark.parametrize("line", [1, 2, 4])
@pytest.mark.parametrize(
    ("faulty", "named"),
    [
        ("gato playas camión", "“playas” has 6 letters"),
        ("gat playas camiones", "“gat” has 3 letters"),
        ("word playas camión", "“playas”"),
        ("gat0 playa camión", "“gat0” has a character"),
        ("ga·to playa camión", "“ga·to” has a character"),
        ("playa gato camión", "“playa”"),
        ("gato camión", "“gato camión” is 2 words"),
        ("gato", "“gato” is 1 word"),
        ("gato playa camión perro", "is 4 words"),
        ("hipopótamo enano playa camión", "is 4 words"),
        ("4gato playa camión", "“4gato” has a character"),
        ("gato playa camión perro y 2 más", "is 7 words"),
    ],
)
def test_a_faulty_line_is_named_wherever_it_stands(faulty, named, line, separator):
    lines = [separator.join(row) for row in ROWS]
    lines.insert(line - 1, faulty.replace(" ", separator))
    with pytest.raises(Refusal, match=f"^Lista, line {line}: .*{named}"):
        wordlists.parse("\n".join(lines), "Lista")


@pytest.mark.parametrize("separator", ["\t", " ", ";", ","])
@pytest.mark.parametrize("title", ["", "Lista de palabras\n"])
@pytest.mark.parametrize(
    ("text", "line", "named"),
    [
        ("gato playa camión\nsol mar luz\npan oso ventana", 2, "“sol” has 3 letters"),
        ("sol mar luz\npan oso ventana\ngato playa camión", 1, "“sol” has 3 letters"),
        ("playa camión ventana\nárbol tomate caballo", 1, "“playa” has 5 letters"),
        ("gato playa camión\nluna sueño\nniño árbol\nmesa tigre", 2, "“luna sueño” is 2 words"),
        ("gato playa camión\nsol mar luz pan\nniño árbol", 2, "“sol mar luz pan” is 4 words"),
        ("gato1 playa1 camión1\nluna2 sueño2 tomate2", 1, "“gato1” has a character"),
    ],
)
def test_a_list_whose_lines_are_mostly_wrong_is_refused(text, line, named, title, separator):
    with pytest.raises(Refusal, match=f"^Lista, line {line + bool(title)}: {named}"):
        wordlists.parse(title + text.replace(" ", separator), "Lista")


@pytest.mark.parametrize("text", ["sol\tmar\tluz", "sol, mar, luz\ngato, playa, camión\na, b, c"])
def test_a_lone_line_between_tabs_and_typed_lines_with_a_right_one_are_refused(text):
    with pytest.raises(Refusal, match="line 1: “sol” has 3 letters"):
        wordlists.parse(text, "Lista")


@pytest.mark.parametrize("separator", "\t;,")
def test_one_line_may_stand_under_several_titles(separator):
    text = "Animales\nColegio\nTrimestre\ngato playa camión".replace(" ", separator)
    assert wordlists.parse(text, "Lista") == [("gato", "playa", "camión")]


def test_a_first_line_with_two_words_in_a_cell_is_no_title():
    with pytest.raises(Refusal, match="line 1: “oso polar playas camiones” is 4 words"):
        wordlists.parse("oso polar\tplayas\tcamiones\n" + TEXT, "Lista")


def test_a_hundred_lines_fit_and_titles_do_not_count():
    text = "Word list\n4\t5\t6\n\n" + "gato\tplaya\tcamión\n" * 100
    assert len(wordlists.parse(text, "Lista")) == 100
    with pytest.raises(Refusal, match=r"line 104: .*100 lines"):
        wordlists.parse(text + "luna\tsueño\ttomate", "Lista")
    with pytest.raises(Refusal, match="more than 100 lines"):
        wordlists.parse(text * 20, "Lista")


@pytest.mark.parametrize("text", ["", "\n\n", "4 letras;5 letras;6 letras\n"])
def test_a_list_with_no_words_is_refused(text):
    with pytest.raises(Refusal, match="Lista has no words"):
        wordlists.parse(text, "Lista")


@pytest.mark.parametrize("word", ["cel·la", "CEL.LA", "ceŀla"])
def test_a_double_l_is_two_letters(word):
    assert wordlists.parse(f"caça\t{word}\tescola", "x") == [("caça", "cel·la", "escola")]


def test_text_goes_there_and_back():
    assert wordlists.as_text(ROWS) == TEXT
    assert wordlists.parse(TEXT, "x") == ROWS


@pytest.mark.parametrize(
    "name", ["Ingles", "ingles.TXT", "Inglés.csv", "Ingle\u0301s", "INGLES.txt.txt", "Ingles.xlsx"]
)
def test_the_teachers_file_is_found(tmp_path, name):
    saved(tmp_path, TEXT, "Ingles.bak")
    path = saved(tmp_path, TEXT, name)
    assert wordlists.teachers_file(tmp_path, "en").samefile(path)
    assert wordlists.teachers_file(tmp_path, "es") is None


def test_of_two_files_the_newer_is_used(tmp_path):
    os.utime(saved(tmp_path, TEXT, "Ingles.csv"), (10**9, 10**9))
    newer = saved(tmp_path, TEXT, "Ingles.txt")
    assert wordlists.teachers_file(tmp_path, "en") == newer


def test_the_folder_comes_first_then_the_event_then_ours(tmp_path, monkeypatch):
    ours, folder = tmp_path / "ours", tmp_path / "data"
    ours.mkdir()
    saved(ours, wordlists.as_text(ROWS[:1]))
    monkeypatch.setattr(resources, "WORDLISTS", ours)
    carried = wordlists.as_text(ROWS[:2])
    assert wordlists.load(folder, "es") == (ROWS[:1], False, "")  # unplugged
    assert wordlists.load(folder, "es", carried) == (ROWS[:2], True, "")
    rows, _own, message = wordlists.load(folder, "es", "gato\tplayas\tcamión")
    assert rows == ROWS[:1] and "playas" in message
    folder.mkdir()
    saved(folder, TEXT)
    assert wordlists.load(folder, "es", carried) == (ROWS, True, "")
    saved(folder, TEXT.replace("playa", "playas"))
    rows, _own, message = wordlists.load(folder, "es", carried)
    assert rows == ROWS[:2] and message.startswith("Castellano, line 2:")
    assert wordlists.load(folder, "es") == (ROWS[:1], False, message)
