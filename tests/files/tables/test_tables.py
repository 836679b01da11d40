import io
import struct
import unicodedata
import zipfile

import pytest
import xlsxwriter

from game.files.tables import delimited, reading
from game.refusal import Refusal

ROWS = [("Nom", "Grup"), ("García López, Mª José", "1ºA"), ("Núñez, Gal·la", "2ºB")]
TEXT = "".join(";".join(row) + "\n" for row in ROWS)
CELL = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


@pytest.fixture
def read(tmp_path):
    def cells(data, encoding=""):
        path = tmp_path / "table"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return [row.cells for sheet in reading.read(path, encoding) for row in sheet.rows]

    return cells


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(cells, hidden=None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for place, value in cells.items():
            sheet.write(place, value)
        if hidden:
            sheet = book.add_worksheet()
            sheet.write("A1", hidden)
            sheet.hide()
    return data.getvalue()


def ods(rows):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {NAMESPACES}><office:spreadsheet>"
            f'<table:table table:name="a">{rows}</table:table>'
            "</office:spreadsheet></office:document-content>",
            "Configurations2/accelerator/current.xml": "",  # as OpenOffice leaves it
        }
    )


def xls(cells, loop=False):
    """The least that Excel 97's format asks for: a header, links, a directory and the records."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def entry(name, kind, child, start, size):
        name = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    stream = record(0x809, struct.pack("<HH12x", 0x600, 5))
    stream += record(0x85, struct.pack("<I4B", 37, 0, 0, 1, 0) + b"a") + record(0x0A)
    stream += record(0x809, struct.pack("<HH12x", 0x600, 16))
    for (row, column), text in cells.items():
        label = struct.pack("<4HB", row, column, 0, len(text), 1) + text.encode("utf-16-le")
        stream += record(0x204, label)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    links = struct.pack("<10i", -3, 1 if loop else -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    return b"".join(
        [
            header.ljust(512, b"\xff"),
            links.ljust(512, b"\xff"),
            directory.ljust(512, b"\0"),
            (stream + record(0x0A)).ljust(4096, b"\0"),
        ]
    )


def xls_with_a_small_loop():
    """The workbook is a small stream, and its first sector links to itself."""
    data = bytearray(xls({}))
    struct.pack_into("<2i", data, 60, 9, 1)  # the small links are in sector 9, which is all zeros
    struct.pack_into("<i", data, 512 + 4 * 8, -2)  # so the chain before it ends at 8
    struct.pack_into("<2i", data, 1024 + 116, 2, 7 * 512)  # the root holds the small streams
    struct.pack_into("<2i", data, 1024 + 128 + 116, 0, 100)
    return bytes(data)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_and_line_ends(read, encoding, end):
    assert read(TEXT.replace("\n", end).encode(encoding)) == ROWS


@pytest.mark.parametrize(("encoding", "end"), [("cp1252", "\r\n"), ("mac_roman", "\r")])
def test_windows_and_old_mac_text(read, encoding, end):
    assert read(TEXT.replace("\n", end).encode(encoding)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "mac_roman", "cp850"])
def test_any_other_encoding_can_be_named(read, encoding):
    assert read(TEXT.encode(encoding), encoding) == ROWS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_wide_text_that_is_not_recognised_says_how_to_name_it(read, encoding):
    with pytest.raises(Refusal, match="--encoding"):
        read(TEXT.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "zip"])
def test_a_wrong_name_of_an_encoding_is_refused(read, encoding):
    with pytest.raises(Refusal, match=f"table cannot be read as {encoding}"):
        read(TEXT.encode("cp1252"), encoding)


@pytest.mark.parametrize("name", ["Eva O’Neill", "Llista d’alumnes", "Llorenç", "João", "1A – Sol"])
def test_windows_text_is_not_taken_for_another_code_page(read, name):
    assert read(f"{name};1A\r\n".encode("cp1252")) == [(name, "1A")]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace(";", "\t"),
        TEXT.replace(";", " | "),
        "".join(f'"{name}","{group}"\n' for name, group in ROWS),
        "".join(f'"{name}" , "{group}"\n' for name, group in ROWS),
        "".join(f'"{name};{group}"\n' for name, group in ROWS),
        "sep=~\n" + TEXT.replace(";", "~"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace(" ", "\xa0 ").replace(";", "\u200b ;\u2003"),
        TEXT.replace("\n", ";;\n;;;\n\n") + "\x1a",
        TEXT.replace("García", '"García'),
    ],
)
def test_separators_quotes_and_spaces(read, data):
    assert read(data) == ROWS


def test_rows_keep_the_line_numbers_that_an_editor_shows():
    rows = delimited.parse('sep=;\n\na;"b\nc"\nd;e', "x").rows
    assert [row[:2] for row in rows] == [(3, ("a", "b c")), (5, ("d", "e"))]


def test_each_kind_of_workbook(read):
    assert read(xlsx({"A2": "Íñigo", "B2": 1}, hidden="Eva")) == [("Íñigo", "1")]
    assert read(xls({(1, 0): "Íñigo", (1, 1): "1"})) == [("Íñigo", "1")]
    # LibreOffice pads a sheet with empty cells to its very end.
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    row = f"<table:table-row>{CELL.format('', 'Íñigo')}</table:table-row>"
    assert read(ods(row + padding)) == [("Íñigo",)]


REPEATED = CELL.format('table:number-columns-repeated="200"', "a")
REFUSED = {
    "large": (lambda: b"a" * (10 * 2**20 + 1), "10 MB"),
    "long": (lambda: "a\n" * 50_001, "50000 rows"),
    "wide": (lambda: "a;" * 300, "256 columns"),
    "pdf": (lambda: b"%PDF-1.7\n", "not a table"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a table"),
    "word": (lambda: zipped({"word/document.xml": "<a/>"}), "not a table"),
    "torn": (lambda: xlsx({"A1": "a"})[:900], "damaged"),
    "looping xls": (lambda: xls({(0, 0): "a"}, loop=True), "damaged"),
    "small looping xls": (xls_with_a_small_loop, "damaged"),
    "unpacks": (lambda: zipped({"content.xml": b" " * 51 * 2**20}), "too large once"),
    "far xlsx": (lambda: xlsx({"A1": "a", "AAA100000": "b"}), "256 columns"),
    "repeated ods": (
        lambda: ods(
            f'<table:table-row table:number-rows-repeated="100000">{REPEATED}</table:table-row>'
        ),
        "too large once",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals_name_the_file_and_the_cause(read, kind):
    make, cause = REFUSED[kind]
    with pytest.raises(Refusal, match=f"^table .*{cause}"):
        read(make())


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "gone.csv", tmp_path):
        with pytest.raises(Refusal, match="There is no file"):
            reading.read(path)


def test_a_far_cell_or_a_vast_space_costs_nothing(read):
    assert read(xls({(0, 0): "a", (65535, 1): "b"})) == [("a",), ("", "b")]
    assert read(xlsx({"A1": "a", "A100000": "b"})) == [("a",), ("b",)]
    cell = CELL.format("", 'a<text:s text:c="2000000000"/>b')
    assert read(ods(f"<table:table-row>{cell}</table:table-row>")) == [("a b",)]


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_workbook_need_not_be_as_excel_writes_it(read):
    parts, rows = parts_of(xlsx({"A1": "a", "B2": "b"})), [("a",), ("", "b")]
    moved = {
        name.removeprefix("xl/"): text.replace('"/xl/', '"/').replace('"xl/', '"')
        for name, text in parts.items()
    }
    assert read(zipped(moved)) == rows
    styles, sheet = "xl/styles.xml", "xl/worksheets/sheet1.xml"
    assert read(zipped(parts | {styles: parts[styles].replace("<fill>", "<fill/><fill>")})) == rows
    assert read(zipped(parts | {sheet: parts[sheet].replace("A1:B2", "A1")})) == rows
