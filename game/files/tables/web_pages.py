"""The tables of a web page, which many schools' systems save under the name of an .xls file.

The page becomes one sheet, as it does in Excel: a heading above a table is a row above its rows.
These pages often leave out </td> and </tr>, which makes Beautiful Soup nest the cells.
"""

from html.parser import HTMLParser

from game.files.tables.sheets import MAX_COLUMNS, Limits, Records, Sheet, whole_number

_UNSEEN = {"script", "style", "title", "xml", "select", "button", "textarea", "nav"}
_BLOCKS = {"p", "div", "br", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_TITLES_KEPT = 6  # of the lines of text above each table
_LONGEST_TAG = 2**20  # or comment, or script. A picture may be written out inside one.
_CHUNK = 2**16


def read(text: str, limits: Limits) -> list[Sheet]:
    """Raises ValueError for a page that has no table, or is damaged."""
    return [Sheet("", limits.rows(_Page(limits).records(text)))]


class _Page(HTMLParser):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._limits = limits
        self._finished: list[tuple[int, list[str]]] = []
        self._open_tables = self._line = self._column = 0
        self._unseen = ""  # the element whose text is being skipped
        self._titles: list[str] = []
        self._text: list[str] = []
        self._row: dict[int, str] = {}
        self._spans: tuple[int, int] | None = None  # the open cell's columns and rows
        self._from_above: dict[int, tuple[str, int]] = {}  # a tall cell's text and last line

    def records(self, text: str) -> Records:
        # The parser is never closed: on a tail of unfinished tags, that takes quadratic time.
        for start in range(0, len(text), _CHUNK):
            try:
                self.feed(text[start : start + _CHUNK])
            except AssertionError as error:  # how the parser refuses a bad "<!["
                raise ValueError("a bad declaration") from error
            if len(self.rawdata) > _LONGEST_TAG:
                raise ValueError("a tag never ends")
            yield from self._finished
            self._finished.clear()
        if self._open_tables or not self._line:
            raise ValueError("no table, or one that is cut short")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in ("td", "th") and self._open_tables:
            self._end_text()
            wide, tall = (whole_number(dict(attrs).get(key), 1) for key in ("colspan", "rowspan"))
            self._spans = min(wide or 1, MAX_COLUMNS), tall
        else:
            self._break_at(tag)
            self._open_tables += tag == "table"

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in ("td", "th"):
            self._end_text()
        elif tag in ("table", "body") and self._open_tables:
            self._break_at("table")
            self._open_tables = self._open_tables - 1 if tag == "table" else 0
        else:
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data)

    def _break_at(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._end_row()
        elif tag in _BLOCKS and self._spans:
            self._text.append(" ")
        elif tag in _BLOCKS:
            self._end_text()
        if tag == "table":
            self._from_above.clear()

    def _end_text(self) -> None:
        text, self._text = "".join(self._text).strip(), []
        if self._spans is None:
            self._titles = [*self._titles, text][-_TITLES_KEPT:] if text else self._titles
            return
        if not self._row:
            self._start_row()
        while self._column in self._row:
            self._column += 1
        (wide, tall), self._spans = self._spans, None
        if self._column < MAX_COLUMNS:
            self._row[self._column] = text
            for n in range(wide if tall > 1 else 0):
                self._from_above[self._column + n] = "" if n else text, self._line + tall - 1
            self._column += wide
        elif text:
            raise self._limits.too_wide()

    def _start_row(self) -> None:
        for title in self._titles:
            self._line += 3  # the gap marks it as no part of the table before it
            self._finished.append((self._line, [title]))
        self._titles = []
        self._line += 1
        self._row = {n: text for n, (text, last) in self._from_above.items() if last >= self._line}

    def _end_row(self) -> None:
        self._end_text()
        if self._row:
            cells = [self._row.get(n, "") for n in range(max(self._row) + 1)]
            self._finished.append((self._line, cells))
        self._row, self._column = {}, 0
