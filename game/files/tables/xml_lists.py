"""Excel 2003's XML workbooks, and XML lists that have one element for each row."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.files.tables.markup import MAX_COLUMNS, MAX_TAGS, Budget, RawSheet, TooWide, whole_number
from game.files.tables.workbook_size import TooLarge

MAX_DEPTH = 40
_LONGEST_HEADING = 80
# A database's dump writes <field name="Surname">, where others write <Surname>.
_NAMED_FIELDS = {"field", "column", "col", "campo", "property"}

Fields = dict[str, str]


class Declares(Exception):
    """The file defines entities of its own, which could be vast or name other files."""


def read(text: str) -> list[RawSheet]:
    """Raises ValueError for a file that is damaged."""
    root = _Tree().parse(text)
    return _workbook(root) if root.tag == "Workbook" else _Records(root).sheets()


class _Tree:
    """Parses with no namespaces. Expat opens no other file unless it is given a way to."""

    def __init__(self) -> None:
        self._builder = TreeBuilder()
        self._elements = self._depth = 0

    def parse(self, text: str) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.SkippedEntityHandler = self._unknown_entity
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            raise ValueError("not well formed") from error
        return self._builder.close()

    def _doctype(self, _name: str, _system: str | None, _public: str | None, inner: bool) -> None:
        if inner:
            raise Declares

    def _unknown_entity(self, _name: str, _is_parameter: bool) -> None:
        raise Declares

    def _start(self, tag: str, values: dict[str, str]) -> None:
        self._elements += 1 + len(values)
        self._depth += 1
        if self._elements > MAX_TAGS or self._depth > MAX_DEPTH:
            raise TooLarge
        own = {_local(k): v for k, v in values.items() if not k.startswith(("xml", "xsi:"))}
        self._builder.start(_local(tag), own)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(_local(tag))


def _local(name: str) -> str:
    # Access writes a space in a name as _x0020_.
    return name.rpartition(":")[2][:_LONGEST_HEADING].replace("_x0020_", " ")


def _workbook(root: Element) -> list[RawSheet]:
    budget, sheets = Budget(), []
    for worksheet in root.iterfind("Worksheet"):
        if "Hidden" in worksheet.findtext("WorksheetOptions/Visible", ""):
            continue
        sheets.append(budget.new_sheet(worksheet.get("Name", "")))
        line = 0
        for row in worksheet.iterfind("Table/Row"):
            line = whole_number(row.get("Index"), line + 1)
            budget.add(sheets[-1], line, _cells(row))
    return sheets


def _cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0  # from 1, as the file counts them
    for cell in row.iterfind("Cell"):
        column = max(column + 1, whole_number(cell.get("Index"), 0))
        data = cell.find("Data")  # a comment has a Data too, one level down
        yield column - 1, "" if data is None else "".join(data.itertext())
        column += whole_number(cell.get("MergeAcross"), 0)


class _Records:
    """Each kind of element that repeats is a table, whose headings are the names of its parts.

    A row also has the parts of the rows around it: a pupil inside <group name="1A"> gets a
    column "group name".
    """

    def __init__(self, root: Element) -> None:
        self._root = root
        self._kinds = {
            (parent.tag, tag)
            for parent in root.iter()
            if len(parent) > 1
            for tag, count in Counter(child.tag for child in parent).items()
            if count > 1 and tag.lower() not in _NAMED_FIELDS
        }
        self._budget = Budget()
        self._tables: dict[str, tuple[RawSheet, dict[str, int]]] = {}

    def sheets(self) -> list[RawSheet]:
        self._look_in(self._root, {})
        if not self._tables:  # a list of one
            only = self._root
            while len(only) == 1 and (len(only[0]) or only[0].attrib):
                only = only[0]
            self._add(only.tag, self._fields(only))
        for sheet, headings in self._tables.values():
            sheet.rows.insert(0, (1, list(headings)))
        return [sheet for sheet, _headings in self._tables.values()]

    def _look_in(self, parent: Element, around: Fields) -> None:
        for child in parent:
            inherited = around
            if (parent.tag, child.tag) in self._kinds:
                fields = self._fields(child)
                self._add(child.tag, fields | around)
                inherited = around | {f"{child.tag} {key}": text for key, text in fields.items()}
            self._look_in(child, inherited)

    def _fields(self, record: Element) -> Fields:
        found = dict(record.attrib)
        if not len(record) and (record.text or "").strip():
            found[record.tag] = record.text or ""
        for child in record:
            if (record.tag, child.tag) in self._kinds:
                continue
            if child.tag.lower() in _NAMED_FIELDS and "name" in child.attrib:
                found[child.attrib["name"][:_LONGEST_HEADING]] = child.text or ""
                continue
            for key, text in self._fields(child).items():
                found[key if key == child.tag else f"{child.tag} {key}"] = text
        if len(found) > MAX_COLUMNS:
            raise TooWide
        return found

    def _add(self, element: str, fields: Fields) -> None:
        if element not in self._tables:
            self._tables[element] = self._budget.new_sheet(element=element), {}
        sheet, headings = self._tables[element]
        cells = ((headings.setdefault(key, len(headings)), text) for key, text in fields.items())
        self._budget.add(sheet, len(sheet.rows) + 2, cells)
