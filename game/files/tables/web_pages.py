"""The tables of a web page, which many schools' systems save under the name of an .xls file.

The page becomes one sheet, as it does in Excel: a heading above a table is a row above its rows.
"""

from html.parser import HTMLParser

from game.files.tables.markup import MAX_COLUMNS, MAX_TAGS, Budget, RawSheet, TooWide, whole_number
from game.files.tables.workbook_size import TooLarge

_UNSEEN = {"script", "style", "title", "xml", "select", "button", "textarea", "nav"}
_BLOCKS = {"p", "div", "br", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_TITLES_KEPT = 6  # of the lines of text above each table
_LONGEST_TAG = 2**20  # or comment, or script. A picture may be written out inside one.
_PIECE = 2**18


def read(text: str) -> list[RawSheet]:
    """Raises ValueError for a page that has no table, or is damaged."""
    if text.count("<") > MAX_TAGS:
        raise TooLarge
    page = _Page()
    try:
        for start in range(0, len(text), _PIECE):
            page.feed(text[start : start + _PIECE])
            if len(page.rawdata) > _LONGEST_TAG:
                raise ValueError("a tag never ends")
    except AssertionError as error:  # how the parser refuses a bad "<!["
        raise ValueError("a bad declaration") from error
    # The parser is never closed: on a tail of unfinished tags, that takes quadratic time.
    if page.depth or not page.sheet.rows:
        raise ValueError("no table, or one that is cut short")
    return [page.sheet]


class _Page(HTMLParser):
    """Ends of rows and cells may be missing, and a table may stand inside another's cell."""

    def __init__(self) -> None:
        super().__init__()
        self._budget = Budget()
        self.sheet = self._budget.new_sheet()
        self.depth = 0  # how many tables are open
        self._line = 0
        self._unseen = ""  # the element whose text is being passed over
        self._titles: list[str] = []
        self._text: list[str] = []
        self._row: dict[int, str] = {}
        self._column = 0
        self._cell: tuple[int, int] | None = None  # the columns and rows that the open one spans
        self._from_above: dict[int, tuple[str, int]] = {}  # a tall cell's text and last line

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in ("td", "th") and self.depth:
            self._end_text()
            spans = dict(attrs)
            wide, tall = (max(1, whole_number(spans.get(key), 1)) for key in ("colspan", "rowspan"))
            self._cell = min(wide, MAX_COLUMNS), tall
        elif tag == "table":
            self._end_row()
            self._from_above.clear()
            self.depth += 1
        else:
            self._break_at(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in ("td", "th"):
            self._end_text()
        elif tag in ("table", "body") and self.depth:
            self._end_row()
            self._from_above.clear()
            self.depth = self.depth - 1 if tag == "table" else 0
        else:
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data)

    def _break_at(self, tag: str) -> None:
        if tag == "tr":
            self._end_row()
        elif tag in _BLOCKS and self._cell:
            self._text.append(" ")
        elif tag in _BLOCKS:
            self._end_text()

    def _end_text(self) -> None:
        text, self._text = "".join(self._text).strip(), []
        if self._cell is None:
            self._titles = [*self._titles, text][-_TITLES_KEPT:] if text else self._titles
            return
        if not self._row:
            self._start_row()
        while self._column in self._row:
            self._column += 1
        (wide, tall), self._cell = self._cell, None
        if self._column >= MAX_COLUMNS:
            if text:
                raise TooWide
            return
        self._row[self._column] = text
        if tall > 1:
            for n in range(wide):
                self._from_above[self._column + n] = "" if n else text, self._line + tall - 1
        self._column += wide

    def _start_row(self) -> None:
        for title in self._titles:
            self._line += 3  # the gap marks it as no part of the table before it
            self._budget.add(self.sheet, self._line, [(0, title)])
        self._titles = []
        self._line += 1
        above = self._from_above = {n: c for n, c in self._from_above.items() if c[1] >= self._line}
        self._row = {column: text for column, (text, _last) in above.items()}

    def _end_row(self) -> None:
        self._end_text()
        if self._row:
            self._budget.add(self.sheet, self._line, self._row.items())
        self._row, self._column = {}, 0
