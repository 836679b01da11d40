"""Tables with a question in each row: Kahoot, Blooket, Quizizz, Gimkit, and a teacher's own."""

import re
from collections.abc import Iterator, Sequence

from game.files.questions import answers, columns, headings, pairs
from game.files.questions.drafts import Draft, Flaw, Tell, make_card
from game.files.questions.headings import Holds
from game.files.tables.sheets import Row, Sheet, column_label
from game.i18n import _
from game.letters import fold

OWN_SHEET = "recreo-deck"  # which Recreo wrote, so that every cell means just what it says

_TEMPLATE = re.compile(r"quiz template|import template|plantilla|kahoot", re.I)
_INSTRUCTION = re.compile(r"\((required|optional|obligatori|opcional|requerid|facultati)", re.I)
_MONTHS = "jan|ene|gen|xan|feb|fev|mar|apr|abr|may|mai|jun|xuñ|jul|xul|aug|ago|sep|set|oct|out|nov"
_CHANGED = re.compile(
    rf"\d\d?-({_MONTHS}|dec|dic|des)t?\.?|#(NAME|¿NOMBRE|VALUE|¡VALOR|REF)[?!]", re.I
)
_DATE_CELL = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?|(\d+ days?, )?\d+:\d\d:\d\d")
_TYPED = re.compile(r"typ(ing|ed?)|fill|blank|short|corta|curta|complet|rellen|huecos?")
_UNPLAYABLE = {
    Flaw.OPEN: re.compile(r"poll|open|draw|essay|cloud|encuesta|enquesta|abierta|aberta|oberta"),
    Flaw.MATCHING: re.compile(r"match|order|drag|categori|emparej|relacion|orden"),
}


def read(sheet: Sheet, file: str, tell: Tell) -> Iterator[Draft]:
    rows = [row for row in sheet.rows if not re.fullmatch(r"[-:]{3,}", "".join(row.cells))]
    if found := columns.find_header(rows):
        at, holds = found
        above, header = rows[:at], rows[at]
        rows = [row for row in rows[at + 1 :] if row.cells != header.cells]
        if sheet.name != OWN_SHEET:
            if rows and _explains(rows[0], header):
                del rows[0]
            if any(_TEMPLATE.search(" ".join(row.cells)) for row in above):
                above = []
        for row in above:
            yield Draft(row.line, make_card(" ".join(row.filled)), Flaw.HEADING)
    else:
        holds = columns.from_shape(rows, file, tabbed=sheet.separator == "\t")
        header = Row(0, ())
    table = _Table(rows, holds, sheet)
    if Holds.SIDE in map(headings.meaning, header.cells):  # it may have been one more pair
        tell(_("Taken as the header: {text}", text=", ".join(header.filled)))
    unread = [column_label(column, header.cell(column)) for column in table.unread()]
    if unread:
        tell(_("Columns that were not read: {columns}", columns=", ".join(unread[:10])))
    yield from filter(None, map(table.draft, rows))


def _explains(row: Row, header: Row) -> bool:
    """Whether this is the row of instructions that Quizizz has below its header."""
    notes = sum(bool(_INSTRUCTION.search(cell)) for cell in row.cells)
    return notes > 0 and notes + len(set(row.filled) & set(header.filled)) > 1


class _Table:
    def __init__(self, rows: Sequence[Row], holds: list[Holds], sheet: Sheet) -> None:
        self._rows, self._sheet, self._own = rows, sheet, sheet.name == OWN_SHEET
        width = max((len(row.cells) for row in rows), default=0)
        self._holds = holds + [Holds.OTHER] * (width - len(holds))
        self._timed = Holds.SECONDS in holds  # as in the templates, whose keys are positions
        if not self._own:
            self._settle_options()
        self._keys_are = "text" if self._own else self._kind_of_keys()

    def _cells(self, row: Row, holds: Holds) -> list[str]:
        return [row.cell(column) for column, held in enumerate(self._holds) if held is holds]

    def _first(self, row: Row, holds: Holds) -> str:
        return next(filter(None, self._cells(row, holds)), "")

    def _options(self, row: Row) -> list[str]:
        if packed := self._first(row, Holds.OPTIONS):
            separator = next((sign for sign in "|;," if sign in packed), " / ")
            return [option.strip() for option in packed.split(separator)]
        return self._cells(row, Holds.OPTION)

    def _keyed(self) -> list[tuple[str, list[str]]]:
        found = ((self._first(row, Holds.RIGHT), self._options(row)) for row in self._rows)
        return [(key, options) for key, options in found if key and any(options)]

    def _settle_options(self) -> None:
        """The keys show whether other columns are options, or only the wrong ones."""
        given = self._holds
        named = {Holds.OPTION, Holds.OPTIONS, Holds.WRONG} & set(given)
        if not named and given.count(Holds.OTHER) > 1:
            self._holds = [Holds.OPTION if held is Holds.OTHER else held for held in given]
        keyed = self._keyed()
        point = sum(
            bool(answers.labels(key) or answers.by_text(_LABELLED.sub("", key), options))
            for key, options in keyed
        )
        if not named and 2 * point <= len(keyed):
            self._holds = given
        elif 3 * point < len(keyed) > 2 and not self._timed:
            self._holds = [Holds.WRONG if held is Holds.OPTION else held for held in given]

    def _kind_of_keys(self) -> str:
        """Beside options 2, 4 and 6, the key 2 is a text or a label. Other rows may show which."""
        keyed = [(key, options) for key, options in self._keyed() if key]
        fits = [(answers.by_text(*each), answers.by_label(*each)) for each in keyed]
        texts = sum(bool(text and not label) for text, label in fits)
        labels = sum(bool(label and not text) for text, label in fits)
        from_zero = any(key == "0" and key not in options for key, options in keyed)
        if from_zero or texts > labels == 0:
            return "text"
        return "label" if self._timed or labels > texts == 0 else "either"

    def unread(self) -> list[int]:
        others = (column for column, held in enumerate(self._holds) if held is Holds.OTHER)
        texts = ((column, {row.cell(column).lower() for row in self._rows}) for column in others)
        return [column for column, cells in texts if cells - {"", "typing"}]

    def _pointed_at(self, key: str, options: list[str]) -> list[str]:
        text, label = answers.by_text(key, options), answers.by_label(key, options)
        if not text and (labelled := _LABELLED.match(key)):  # "B) Oxygen"
            return answers.by_text(key[labelled.end() :], options)
        if self._keys_are == "text" or not answers.labels(key):
            return text
        if self._keys_are == "label":
            return label
        return [] if text and label and text != label else text or label

    def draft(self, row: Row) -> Draft | None:
        """None for a template's spare row."""
        prompt, key = self._first(row, Holds.PROMPT), self._first(row, Holds.RIGHT)
        options, wrong = self._options(row), self._cells(row, Holds.WRONG)
        if not (prompt or any(options) or any(wrong) or (key and not self._timed)):
            words = [cell for cell in row.filled if not cell.isdecimal()]
            return pairs.unanswered(row.line, " ".join(words)) if words else None
        if row.filled == [prompt]:
            return pairs.unanswered(row.line, prompt)
        kind = fold(self._first(row, Holds.TYPE))
        typed = _TYPED.search(kind) or "typing" in map(fold, self._cells(row, Holds.OTHER))
        flaw = None
        if not any(options):
            keys = (
                []
                if self._timed and Holds.OPTION in self._holds and not typed
                else self._cells(row, Holds.RIGHT)
            )
            right = [answer for cell in keys if cell for answer in answers.split(cell)]
            options = right + wrong if any(wrong) else []
        elif key:
            keys = [cell for cell in self._cells(row, Holds.RIGHT) if cell]
            right = [answer for cell in keys for answer in self._pointed_at(cell, options)]
            flaw = None if right else Flaw.UNCLEAR
        elif typed:
            right = options
        else:
            right, options = answers.unmark(options)
        options = [] if typed and right else options
        card = make_card(prompt, right, options, self._first(row, Holds.EXPLANATION))
        return Draft(row.line, card, None if self._own else self._flaw(row, kind, right) or flaw)

    def _flaw(self, row: Row, kind: str, right: list[str]) -> Flaw | None:
        for flaw, pattern in _UNPLAYABLE.items():
            if pattern.search(kind) and not (flaw is Flaw.OPEN and right and not self._timed):
                return flaw
        if self._first(row, Holds.PICTURE):
            return Flaw.PICTURE
        used = (Holds.PROMPT, Holds.OPTION, Holds.RIGHT, Holds.WRONG)
        cells = [cell for holds in used for cell in self._cells(row, holds)]
        if any(map(_CHANGED.fullmatch, cells)):
            return Flaw.CHANGED
        if self._sheet.name and any(map(_DATE_CELL.fullmatch, cells)):
            return Flaw.CHANGED
        if len(row.filled) == 2 and headings.names_a_section(row.filled[0]):
            return Flaw.HEADING
        return None


_LABELLED = re.compile(r"[a-hA-H][.)] ")
