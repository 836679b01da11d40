"""Tables with a question in each row: Kahoot, Blooket, Quizizz, Gimkit, and a teacher's own."""

import re
from collections.abc import Iterator

from game.files.questions import answers, headings, pairs, shapes
from game.files.questions.drafts import Draft, Flaw, Tell, make_card
from game.files.questions.headings import Holds
from game.files.tables.sheets import MAX_COLUMNS, Row, Sheet, column_label, excerpt
from game.i18n import _
from game.letters import fold

OWN_SHEET = "recreo-deck"  # which Recreo wrote, so that every cell means just what it says

_TEMPLATE = re.compile(r"quiz template|import template|plantilla", re.I)
_INSTRUCTION = re.compile(r"\((required|optional|obligatori|opcional|requerid|facultati)", re.I)
_MONTHS = "jan|ene|gen|xan|feb|fev|mar|apr|abr|may|mai|jun|xuñ|jul|xul|aug|ago|sep|set|oct|out|nov"
_CHANGED = re.compile(
    rf"\d\d?-({_MONTHS}|dec|dic|des)t?\.?|#(NAME|¿NOMBRE|VALUE|¡VALOR|REF)[?!]", re.I
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?|(\d+ days?, )?\d+:\d\d:\d\d")
_TYPED = re.compile(r"typ(ing|ed|e answer)|fill|blank|short|corta|curta|complet|rellen|huecos?")
_OPEN = re.compile(r"poll|open|draw|essay|cloud|encuesta|enquesta|abierta|aberta|oberta")
_MATCHING = re.compile(r"match|order|drag|categori|emparej|relacion|orden")


def read(sheet: Sheet, file: str, tell: Tell) -> Iterator[Draft]:
    rows = [row for row in sheet.rows if not re.fullmatch(r"[-:]{3,}", "".join(row.cells))]
    if sheet.separator == "\t" and all(len(row.filled) <= 2 for row in rows):  # lined up by hand
        rows = [Row(r.line, (*r.filled,)) if len(r.filled) == 2 else r for r in rows]
    header = Row(0, ())
    if found := headings.find_header(rows):
        at, holds = found
        above, header, rows = rows[:at], rows[at], rows[at + 1 :]
        if sheet.name != OWN_SHEET:
            rows = [row for row in rows if row.cells != header.cells]
            rows = rows[1:] if rows and _explains(rows[0], header) else rows
            above = [] if any(_TEMPLATE.search(" ".join(r.cells)) for r in above) else above
    else:
        holds = shapes.columns(rows, file, tabbed=sheet.separator == "\t")
        above, rows = (rows[:1], rows[1:]) if shapes.is_header(rows) else ([], rows)
    if Holds.SIDE in map(headings.meaning, header.cells):  # it may have been one more pair
        tell(_("Taken as the header: {text}", text=", ".join(map(excerpt, header.filled))))
    table = _Table(sheet._replace(rows=rows), header, holds)
    if unread := [column_label(column, header.cell(column)) for column in table.unread()]:
        tell(_("Columns that were not read: {columns}", columns=", ".join(unread[:10])))
    yield from (Draft(row.line, make_card(" ".join(row.filled)), Flaw.HEADING) for row in above)
    yield from filter(None, map(table.draft, rows))


def _explains(row: Row, header: Row) -> bool:
    """Whether this is the row of instructions that Quizizz has below its header."""
    notes = sum(bool(_INSTRUCTION.search(cell)) for cell in row.cells)
    return notes > 0 and notes + len(set(row.filled) & set(header.filled)) > 1


class _Table:
    def __init__(self, sheet: Sheet, header: Row, holds: list[Holds]) -> None:
        self._sheet, self._header, self._own = sheet, header, sheet.name == OWN_SHEET
        self._width = max(len(holds), header.width)
        self._timed = Holds.SECONDS in holds  # as in the templates, whose keys are positions
        self._columns: dict[Holds, list[int]] = {held: [] for held in Holds}
        held = Holds.OTHER
        for column in range(max([len(holds), *(len(row.cells) for row in sheet.rows)])):
            # One heading, such as "Wrong answers", may stand over several columns.
            if header.cell(column) or held not in (Holds.WRONG, Holds.OPTIONS):
                held = holds[column] if column < len(holds) else Holds.OTHER
            self._columns[held].append(column)
        if header.cells and not self._own:
            self._order_options()
            self._find_unnamed_options()
            self._find_wrong_options()
        self._keys_are = "text" if self._own else self._kind_of_keys()

    def _cells(self, row: Row, holds: Holds) -> list[str]:
        return [row.cell(column) for column in self._columns[holds]]

    def _first(self, row: Row, holds: Holds) -> str:
        return next(filter(None, self._cells(row, holds)), "")

    def _options(self, row: Row) -> list[str]:
        cells = self._cells(row, Holds.OPTIONS) + self._cells(row, Holds.OPTION)
        if len(self._columns[Holds.OPTIONS]) == len(cells) == 1:
            separator = next((sign for sign in "|;," if sign in cells[0]), " / ")
            return [option.strip() for option in cells[0].split(separator)]
        return cells

    def _keyed(self) -> list[tuple[str, list[str]]]:
        found = ((self._first(row, Holds.RIGHT), self._options(row)) for row in self._sheet.rows)
        return [(key, options) for key, options in found if key and any(options)]

    def _order_options(self) -> None:
        """The key 2 means the column "Answer 2", even if columns were moved or removed."""
        given = self._columns[Holds.OPTION]
        numbered = {headings.option_number(self._header.cell(column)): column for column in given}
        if given and len(numbered) == len(given) and 0 not in numbered:
            empty = MAX_COLUMNS
            self._columns[Holds.OPTION] = [numbered.get(n + 1, empty) for n in range(max(numbered))]

    def _find_unnamed_options(self) -> None:
        """Columns with unknown headings are the options, if that is where the keys point."""
        at = self._columns
        if at[Holds.OPTION] or at[Holds.OPTIONS] or at[Holds.WRONG]:
            return
        after = [c for c in at[Holds.OTHER] if at[Holds.PROMPT][0] < c < self._width]
        at[Holds.OPTION] = [column for column in after if column < at[Holds.RIGHT][0]] or after
        fits = [bool(answers.by_text(*each) or answers.by_label(*each)) for each in self._keyed()]
        if len(at[Holds.OPTION]) < 2 or 3 * sum(fits) <= 2 * len(fits):
            at[Holds.OPTION] = []
        at[Holds.OTHER] = [column for column in at[Holds.OTHER] if column not in at[Holds.OPTION]]

    def _find_wrong_options(self) -> None:
        """If the right answers are never among the options, those are only the wrong ones."""
        at = self._columns
        fits = [answers.labels(key) or _by_text(key, options) for key, options in self._keyed()]
        if len(at[Holds.OPTION]) > 1 and len(fits) > 1 and not any(fits) and not self._timed:
            at[Holds.WRONG], at[Holds.OPTION] = at[Holds.WRONG] + at[Holds.OPTION], []

    def _kind_of_keys(self) -> str:
        """Beside options 2, 4 and 6, the key 2 is a text or a label. Other rows may show which."""
        keyed = self._keyed()
        if any(key == "0" and key not in options for key, options in keyed):
            return "text"  # since positions that count from 0 would be misread
        fits = {(bool(answers.by_text(*each)), bool(answers.by_label(*each))) for each in keyed}
        only_text, only_label = (True, False) in fits, (False, True) in fits
        if self._timed:
            return "either" if only_text and not only_label else "label"
        return "either" if only_text == only_label else "text" if only_text else "label"

    def unread(self) -> list[int]:
        """The columns that are not used, but for those that only number the rows."""

        def says_something(column: int) -> bool:
            cells = {row.cell(column).lower() for row in self._sheet.rows} - {"", "typing"}
            return not all(map(str.isdecimal, cells)) or bool(cells and self._header.cell(column))

        return list(filter(says_something, self._columns[Holds.OTHER]))

    def _pointed_at(self, key: str, options: list[str]) -> list[str]:
        text, label = _by_text(key, options), answers.by_label(key, options)
        if self._keys_are == "text" or not answers.labels(key):
            return text
        if self._keys_are == "label":
            return label
        return [] if text and label and text != label else text or label

    def draft(self, row: Row) -> Draft | None:
        """None for a template's spare row."""
        prompt, options = self._first(row, Holds.PROMPT), self._options(row)
        keys = list(filter(None, self._cells(row, Holds.RIGHT)))
        wrong = list(filter(None, self._cells(row, Holds.WRONG)))
        is_spare = not (prompt or any(options) or wrong or (keys and not self._timed))
        if is_spare or row.filled == [prompt]:
            text = prompt or " ".join(cell for cell in row.filled if not cell.isdecimal())
            return pairs.unanswered(row.line, text) if text else None
        kind = fold(self._first(row, Holds.TYPE))
        typed = _TYPED.search(kind) or "typing" in map(fold, self._cells(row, Holds.OTHER))
        if any(options) and keys:
            right = [answer for key in keys for answer in self._pointed_at(key, options)]
        elif any(options):
            right, options = (options, []) if typed else answers.unmark(options)
        elif self._keys_are == "label" and self._columns[Holds.OPTION] and not typed:
            right = [key for key in keys if not answers.labels(key)]  # a label points at nothing
        else:
            right = [answer for key in keys for answer in answers.split(key)]
            options = right + wrong if wrong else []
        options = [] if typed and right else options
        card = make_card(prompt, right, options, self._first(row, Holds.EXPLANATION))
        flaw = None if self._own else self._flaw(row, kind, bool(right))
        return Draft(row.line, card, flaw or (Flaw.UNCLEAR if keys and not right else None))

    def _flaw(self, row: Row, kind: str, answered: bool) -> Flaw | None:
        if _MATCHING.search(kind):
            return Flaw.MATCHING
        if _OPEN.search(kind) and not answered:
            return Flaw.OPEN
        if self._first(row, Holds.PICTURE):
            return Flaw.PICTURE
        used = (Holds.PROMPT, Holds.OPTION, Holds.RIGHT, Holds.WRONG)
        cells = [cell for holds in used for cell in self._cells(row, holds)]
        # In text, unlike a workbook, 2025-02-01 is what someone wrote.
        if any(_CHANGED.fullmatch(c) or (self._sheet.name and _DATE.fullmatch(c)) for c in cells):
            return Flaw.CHANGED
        if self._spills(row):
            return Flaw.UNSPLIT
        is_title = len(row.filled) == 2 and headings.is_section_title(row.filled)
        return Flaw.HEADING if is_title and not self._header.cells else None

    def _spills(self, row: Row) -> bool:
        """Whether a comma may have cut a cell in two, as in "Half of 7,3,5"."""
        last = len(row.cells) - 1
        extra = last >= self._width and last in self._columns[Holds.OTHER]
        is_sure = self._header.cells and self._sheet.separator in ("", "\t")
        return extra and not is_sure and row.cells[last].lower() != "typing"


def _by_text(key: str, options: list[str]) -> list[str]:
    """The key may have a letter before it: "B) Oxygen"."""
    bare = re.sub(r"^[a-hA-H][.)] ", "", key)
    return answers.by_text(key, options) or answers.by_text(bare, options)
