"""Any file is read or refused with a message. RECREO_FUZZ sets the number of cases.

The cases run in a child process, which is this file, under a cap on its memory.
The last file tried stays in the test's folder.
"""

import faulthandler
import io
import os
import random
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from game.decks.card import check_card
from game.files.class_lists import rosters
from game.files.class_lists.headings import Role
from game.files.questions.reading import read_questions
from game.files.questions.writing import as_text
from game.files.word_lists import wordlists
from game.letters import fold
from game.refusal import Refusal

CASES = int(os.environ.get("RECREO_FUZZ", "400"))
MEMORY = 512 * 2**20
SECONDS_A_CASE = 20

TABLES = {
    "words": [
        "Animales\n4;5;6\nniño;árbol;cuerda\ngato;playa;camión\ncaça;cel·la;escola",
        "four;five;six;notes\nfrog;horse;rabbit;revision\nbear;tiger;monkey",
    ],
    "pupils": [
        "Grupo: 1A\nNº;Alumno/a;Unidad\n1;García López, Ana;1A\n2;Souto, Brais;1B\nPágina 1",
        "Madre;;Alumno\nNom;Cognom;Nom;Cognom;Curs;Grup\nEva;Gil;Pau;de la Peña;1;A",
        "Ana García;1A\nBrais Souto;1B\nGal·la Puig i Soler;3º ESO B",
        "Name;Class;Password;Role;Status;Exit date\nAna Gil;/Pupils/1A;frog27;student;Active;1/2/30"
        "\nEva Paz;/Staff;star81;teacher;Left;3 de mayo de 2020\nPoints;;;;;",
    ],
    "questions": [
        "Tema 3\nPregunta;Respuesta\nCapital de Perú;Lima\nMitad de 7;3,5 | 3.5",
        "Question;Type;Option 1;Option 2;Correct answer;Time\nA cat is;;an animal;a plant;1;20"
        "\nRoots take in ___.;Fill-in-the-Blank;water;;;20",
        "Quiz\n\n1. ¿Cuál es un río?\na) Teide\n*b) Miño\n2. Two?\nA. 1  B. 2\nANSWER: B"
        "\n3. x + 2 = 5 = 3\n4. Why?\n- so *\n- no\n5. Sun\nAnswers: 5. star",
        "// a note\n::a::[html]<p>Two \\=</p> {=2#Yes. ~%-50%3}\n\nA fern is green. {T}\n{#1:0}",
        "#separator:semicolon\n#html:true\n#tags column:3\n<b>oak</b>;roble;trees\n{{c1::a}};;",
    ],
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp850"]
SCRAPS = [
    *';,\t|"\n\r \0#=:.-·İßŀ²\u0301\u200b\ufeff\u2028😀',
    *["sep=", "Nombre", "Apellidos", "Clase", "Curso", "Total", "1A", "de la ", "1 a ", "{file}"],
    *["{", "}", "~", "?", "*", " | ", "\\", "\na) ", "\n1. ", "\nAnswer: ", "<b>"],
]
MARKUP = ["html", "excel-xml", "flat-xml"]
TAGS = [
    *["<table>", "</table>", "<tr>", "<td>", "<td rowspan=99999 colspan=9>x", "<a ", "<!--", "<!["],
    *["<a/>", "<a b='c'/>", "<a>", "<Cell Index='0'/>", "<script>", "&#0;", "&#" + "9" * 99, "&a;"],
    "<!DOCTYPE a [<!ENTITY a 'b'>]>",
]
NUMBERS = [0, 1, 255, 4096, 65535, 1048576, 2**31 - 1, 2**32 - 2, 2**32 - 1]


def garble_text(text, rng):
    for _ in range(rng.choice([0, 1, 1, 2, 5])):
        at = rng.randint(0, len(text))
        scrap = rng.choice([*SCRAPS, "", text[at // 2 : at][:50]])
        text = text[:at] + scrap * rng.choice([1, 1, 1, 2, 8, 300]) + text[at + rng.randrange(4) :]
    return text


def garble_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(min(len(data), rng.choice([80, 1800, len(data)])) + 1)
        number = rng.choice(NUMBERS).to_bytes(4, "little")
        scrap = rng.choice([rng.randbytes(1), number[:2], number])
        data[at : at + len(scrap)] = scrap
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data)


def garble_parts(data, rng):
    """Damage the XML and zip it up again, to get past the checksums."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    name = rng.choice([name for name in parts if re.search("sheet|content|Strings|book", name)])
    return parts | {name: garble_tags(parts[name], rng)}


def garble_tags(text, rng):
    for _ in range(rng.randint(1, 3)):
        spots = list(re.finditer(r'(?<=["A-Z>])\d+|(?<=")[A-Z](?=\d)|<[^<>]*>', text))
        if spots:
            spot = rng.choice(spots)
            new = rng.choice([str(rng.choice(NUMBERS)), "-1", "XFD", "", spot[0] * 2])
            text = text[: spot.start()] + new + text[spot.end() :]
    return text


def marked_up(kind, rows):
    def each(form, items):
        return "".join(form.format(item) for item in items)

    if kind == "html":
        lines = (each('<td colspan="1" rowspan="1">{}</td>', row) for row in rows)
        return f"<html><body><p>List</p><table>{each('<tr>{}</tr>', lines)}</table></body></html>"
    if kind == "excel-xml":
        lines = (each('<Cell MergeAcross="0"><Data>{}</Data></Cell>', row) for row in rows)
        table = each('<Row Index="1">{}</Row>', lines)
        return f"<Workbook><Worksheet><Table>{table}</Table></Worksheet></Workbook>"
    field = '<field name="{}">{}</field>'
    lines = ("".join(map(field.format, rows[0], row)) for row in rows[1:])
    return f"<list>{each('<row>{}</row>', lines)}</list>"


def garble_markup(text, rng):
    if rng.random() < 0.7:
        text = garble_tags(text, rng)
    for _ in range(rng.choice([0, 0, 1, 2])):
        at = rng.choice([spot.end() for spot in re.finditer("^|>", text)])
        text = text[:at] + rng.choice(TAGS) * rng.choice([1, 1, 50, 20_000]) + text[at:]
    return garble_text(text, rng) if rng.random() < 0.2 else text


def make_case(reader, rng):
    from test_tables import CELL, ods, xls, xlsx, zipped

    text = rng.choice(TABLES[reader])
    kind = rng.choice(["text", "text", "text", "bytes", "xlsx", "ods", "xls", *MARKUP])
    if kind in ("text", "bytes"):
        text = garble_text(text.replace(";", rng.choice(";,\t")), rng)
        data = text.encode(rng.choice(ENCODINGS), "replace")
        return data if kind == "text" else garble_bytes(data, rng)
    rows = [line.split(";") for line in text.split("\n")]
    if kind in MARKUP:
        return garble_markup(marked_up(kind, rows), rng).encode(rng.choice(ENCODINGS), "replace")
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    if kind == "xls":
        return garble_bytes(xls(cells), rng)
    if kind == "xlsx":
        data = xlsx({f"{'ABCDEF'[c]}{r + 1}": cell for (r, c), cell in cells.items()})
    else:
        once = 'table:number-columns-repeated="1"'
        lines = ("".join(CELL.format(once, cell) for cell in row) for row in rows)
        line = '<table:table-row table:number-rows-repeated="1">{}</table:table-row>'
        data = ods("".join(map(line.format, lines)))
    return garble_bytes(data, rng) if rng.random() < 0.2 else zipped(garble_parts(data, rng))


def read_words(path, rng):
    rows = wordlists.read(path)
    sizes = {tuple(len(fold(word)) for word in row) for row in rows}
    assert sizes == {(4, 5, 6)} or sizes <= {(length,) for length in range(3, 11)}
    assert wordlists.from_text(wordlists.as_text(rows), "again") == rows


def read_pupils(path, rng):
    found = rosters.open_list(path)
    any_roles = [rng.choice(list(Role)) for _ in found.columns]
    roll = found.roll(any_roles if found.questions else found.roles)
    for entry in roll.pupils:
        assert entry.given and not re.search(r"[\x00-\x1f]", entry.name + entry.school_class)
    assert not any("\n" in str(row) for row in roll.left_out)


def read_cards(path, _rng):
    found = read_questions(path)
    assert found.cards and not any(map(check_card, found.cards))
    assert all(draft.reason and "\n" not in str(draft) for draft in found.left_out)
    printed, again = as_text(found.cards), path.with_name("printed")
    again.write_text(printed, "utf-8")
    assert as_text(read_questions(again).cards) == printed


READERS = {"words": read_words, "pupils": read_pupils, "questions": read_cards}


def run_cases(reader, path):
    if sys.platform == "linux":  # the others have no such cap, or do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    outcomes = Counter()
    for seed in range(CASES):
        rng = random.Random(seed)
        path.write_bytes(make_case(reader, rng))
        faulthandler.dump_traceback_later(SECONDS_A_CASE, exit=True)
        try:
            READERS[reader](path, rng)
            outcomes["read"] += 1
        except Refusal as refusal:
            assert 10 < len(str(refusal)) < 400 and "\n" not in str(refusal)
            outcomes["refused"] += 1
    print(outcomes["read"], outcomes["refused"])


@pytest.mark.parametrize("reader", TABLES)
def test_any_file_is_read_or_refused(reader, tmp_path):
    command = [sys.executable, __file__, reader, str(tmp_path / "case")]
    child = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert child.returncode == 0, child.stderr[-2000:]
    read, refused = map(int, child.stdout.split())
    assert read > CASES / 10 and refused > CASES / 10


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).with_name("tables")))
    run_cases(sys.argv[1], Path(sys.argv[2]))
