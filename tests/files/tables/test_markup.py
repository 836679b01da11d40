"""Web pages and XML, whatever their files are called."""

import pytest

from game.files.tables import reading
from game.refusal import Refusal

ROWS = [("Nom", "Grup"), ("Núñez & Gil", "1A"), ("Pau Roig", "1A")]


@pytest.fixture
def read(tmp_path):
    def cells(text, encoding="utf-8"):
        (tmp_path / "list.xls").write_bytes(text.encode(encoding))
        return [row.cells for sheet in reading.read(tmp_path / "list.xls") for row in sheet.rows]

    return cells


def excel(rows, more=""):
    sheet = f"<Worksheet><Table>{rows}</Table></Worksheet>"
    return f'<Workbook xmlns:ss="urn:x">{sheet}{more}</Workbook>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "<TABLE><TR><TH>Nom<TH>Grup<TR><TD>Nú&ntilde;ez &amp; Gil<TD rowspan=2>1A"
        "<TR><TD>Pau<br>Roig</TABLE>",
        "\n<html><script>a = '<td>x'</script><table><tr><td><table><tr><td>Nom<td>Grup"
        "<tr><td><b>N</b>úñez & Gil<td>1A<tr><td>Pau Roig<!-- x --><td>1A</table></table>Bye",
        excel(
            "<Row><Cell><Data>Nom</Data></Cell><Cell><Data>Grup</Data></Cell></Row>"
            "<Row><Cell><ss:Data><B>Núñez</B> &amp; Gil</ss:Data></Cell>"
            "<Cell><Comment><Data>x</Data></Comment><Data>1A</Data></Cell></Row>"
            '<Row><Cell><Data>Pau Roig</Data></Cell><Cell ss:Index="2"><Data>1A</Data></Cell>'
            "</Row>",
            "<Worksheet><Table><Row><Cell><Data>x</Data></Cell></Row></Table>"
            "<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>",
        ),
        '<?xml version="1.0" encoding="ISO-8859-1"?><l><p><Nom><![CDATA[Núñez & Gil]]></Nom>'
        "<Grup>1A</Grup></p><p><Grup>1A</Grup><Nom>Pau Roig</Nom></p></l>",
        '<!DOCTYPE l SYSTEM "l.dtd"><l><p Nom="Núñez &amp; Gil" Grup="1A"/>'
        '<p Nom="Pau Roig" Grup="1A"/></l>',
    ],
)
def test_each_kind_gives_the_same_rows(read, text, encoding):
    assert read(text, encoding) == ROWS


def test_a_wide_cell_keeps_the_columns_after_it_in_place(read):
    assert read("<table><tr><td colspan=2>a<td>b</table>") == [("a", "", "b")]
    row = '<Row><Cell ss:MergeAcross="1"><Data>a</Data></Cell><Cell><Data>b</Data></Cell></Row>'
    assert read(excel(row)) == [("a", "", "b")]


def test_no_entity_is_expanded_and_no_other_file_is_read(read, tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY e "private">')
    address = (tmp_path / "other.dtd").as_uri()
    for start in ('[<!ENTITY e "private">]', f'[<!ENTITY e SYSTEM "{address}">]'):
        with pytest.raises(Refusal, match="XML entities"):
            read(f"<!DOCTYPE l {start}><l><p>&e;</p><p>b</p></l>")
    with pytest.raises(Refusal, match="damaged"):
        read(f'<!DOCTYPE l SYSTEM "{address}"><l><p>&e;</p><p>b</p></l>')
    page = f'<!DOCTYPE html SYSTEM "{address}"><table><tr><td>&e;</table>'
    assert read(page) == [("&e;",)]


REFUSED = {
    "no table": (lambda: "<html><p>Please sign in</html>", "not a table"),
    "torn page": (lambda: "<table><tr><td>Ana<tr><td>Pa", "damaged"),
    "torn xml": (lambda: "<l><p>Ana</p><p>Pa", "damaged"),
    "endless tag": (lambda: "<table><tr><td>a" + "<a " * 400_000, "damaged"),
    "long page": (lambda: "<table>" + "<tr><td>a" * 50_001 + "</table>", "50000 rows"),
    "long xml": (lambda: "<l>" + "<p>a</p>" * 50_001 + "</l>", "50000 rows"),
    "wide page": (lambda: "<table><tr><td colspan=999999999>a<td>b</table>", "256 columns"),
    "wide xml": (lambda: "<l>" + "".join(f"<p a{n}='b'/>" for n in range(300)) + "</l>", "256 col"),
    "far cell": (lambda: excel('<Row><Cell Index="999999"><Data>a</Data></Cell></Row>'), "256 col"),
    "many tags": (lambda: "<table>" + "<td>" * 1_000_000, "too large once"),
    "deep": (lambda: "<a>" * 10_000 + "</a>" * 10_000, "too large once"),
    "tall cell": (
        lambda: f"<table><tr><td rowspan=9999>{'a' * 100_000}{'<tr><td>b' * 9000}</table>",
        "too large once",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals_name_the_file_and_the_cause(read, kind):
    make, cause = REFUSED[kind]
    with pytest.raises(Refusal, match=f"^list.xls .*{cause}"):
        read(make())
