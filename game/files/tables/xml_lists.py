"""Excel 2003's XML workbooks, and XML lists that have one element for each row."""

from collections import Counter, defaultdict
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from game.files.tables.sheets import MAX_COLUMNS, Limits, Records, Sheet, tidy, whole_number
from game.i18n import _
from game.refusal import Refusal

MAX_DEPTH = 40
# A database's dump writes <field name="Surname">, where others write <Surname>.
_NAMED_FIELDS = {"field", "column", "col", "campo", "property"}

Fields = dict[str, str]


def read(text: str, limits: Limits) -> list[Sheet]:
    """Raises ValueError for a file that is damaged."""
    try:
        root = fromstring(text)
    except ParseError as error:
        raise ValueError("not well formed") from error
    except DefusedXmlException as error:
        cause = _(
            "{file} has XML entities, which are not read. Save it again as .xlsx or .csv.",
            file=limits.file,
        )
        raise Refusal(cause) from error
    _drop_namespaces(root, limits)
    if root.tag != "Workbook":
        return _Tables(root, limits).sheets()
    return [
        Sheet(tidy(sheet.get("Name", "")), limits.rows(_excel_records(sheet, limits)))
        for sheet in root.iterfind("Worksheet")
        if "Hidden" not in sheet.findtext("WorksheetOptions/Visible", "")
    ]


def _drop_namespaces(element: Element, limits: Limits, depth: int = 1) -> None:
    def local(name: str) -> str:
        return name.rpartition("}")[2][:80].replace("_x0020_", " ")  # Access's way with a space

    if depth > MAX_DEPTH:
        raise limits.too_large()
    element.tag = local(element.tag)
    element.attrib = {local(k): v for k, v in element.items() if "www.w3.org" not in k}
    for child in element:
        _drop_namespaces(child, limits, depth + 1)


def _excel_records(sheet: Element, limits: Limits) -> Records:
    line = 0
    for row in sheet.iterfind("Table/Row"):
        line = whole_number(row.get("Index"), line + 1)
        cells: list[str] = []
        column = 0  # from 1, as the file counts them
        for cell in row.iterfind("Cell"):
            column = max(column + 1, whole_number(cell.get("Index"), 0))
            if (data := cell.find("Data")) is not None:
                if column > MAX_COLUMNS:
                    raise limits.too_wide()
                cells += [""] * (column - 1 - len(cells)) + ["".join(data.itertext())]
            column += whole_number(cell.get("MergeAcross"), 0)
        yield line, cells


class _Tables:
    """Each kind of element that repeats is a table, whose headings are the names of its parts.

    A row also has the parts of the rows around it: a pupil inside <group name="1A"> gets a
    column "group name".
    """

    def __init__(self, root: Element, limits: Limits) -> None:
        self._root, self._limits = root, limits
        self._repeated = {
            (parent.tag, tag)
            for parent in root.iter()
            for tag, count in Counter(child.tag for child in parent).items()
            if count > 1 and tag.lower() not in _NAMED_FIELDS
        }
        self._tables: dict[str, list[tuple[Fields, Fields]]] = defaultdict(list)

    def sheets(self) -> list[Sheet]:
        self._collect(self._root, {})
        if not self._tables:  # a list of one
            only = self._root
            while len(only) == 1 and (len(only[0]) or only[0].attrib):
                only = only[0]
            self._tables[only.tag].append((self._fields(only), {}))
        return [Sheet("", self._limits.rows(self._records(t)), element=t) for t in self._tables]

    def _records(self, tag: str) -> Records:
        headings: Fields = {}
        for own, inherited in self._tables[tag]:
            headings |= own | inherited
            if len(headings) > MAX_COLUMNS:
                raise self._limits.too_wide()
        yield 1, list(headings)
        for line, (own, inherited) in enumerate(self._tables[tag], 2):
            yield line, [own.get(key) or inherited.get(key, "") for key in headings]

    def _collect(self, parent: Element, inherited: Fields) -> None:
        for child in parent:
            if (parent.tag, child.tag) not in self._repeated:
                self._collect(child, inherited)
                continue
            own = self._fields(child)
            self._tables[child.tag].append((own, inherited))
            if len(child):
                self._collect(child, inherited | {f"{child.tag} {k}": v for k, v in own.items()})

    def _fields(self, record: Element) -> Fields:
        found = dict(record.attrib)
        if not len(record) and (record.text or "").strip():
            found[record.tag] = record.text or ""
        for child in record:
            if child.tag.lower() in _NAMED_FIELDS and "name" in child.attrib:
                found[child.attrib["name"][:80]] = child.text or ""
            elif (record.tag, child.tag) not in self._repeated:
                for key, text in self._fields(child).items():
                    found[key if key == child.tag else f"{child.tag} {key}"] = text
        if len(found) > MAX_COLUMNS:
            raise self._limits.too_wide()
        return found
