"""Writes questions so that they read back the same: as a workbook, and as lines of text."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.decks.card import MAX_OPTIONS, Card
from game.files.questions import answers
from game.files.questions.reading import EXACT, MARKUP, parse_questions
from game.files.questions.rows import OWN_SHEET
from game.i18n import _
from game.refusal import Refusal
from game.school.saving import saving

# A file that begins so is not opened as text.
_OTHER_FORMATS = re.compile(rf"{MARKUP}|<quiz>|%PDF|\{{\\rtf|MIME-Version:", re.I)


def write_questions(path: Path, title: str, cards: Sequence[Card]) -> None:
    """Save an .xlsx file, in which every cell is text. Raises a Refusal if it cannot be written."""
    import xlsxwriter

    options = [_("Option {n}", n=n + 1) for n in range(MAX_OPTIONS)]
    table = [[title], [_("Question"), _("Right answer"), *options, _("Explanation")]]
    for card in cards:
        spare = [""] * (MAX_OPTIONS - len(card.options))
        right = answers.join(card.answers)
        table.append([card.prompt, right, *card.options, *spare, card.explanation])
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet(OWN_SHEET)
        # Whole columns are text, so that a 1/2 that is typed later stays one too.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        bold = book.add_format({"num_format": "@", "bold": True})
        for column, width in enumerate([50, 24, *[18] * MAX_OPTIONS, 50]):
            sheet.set_column(column, column, width, text)
        sheet.freeze_panes(2, 0)
        for line, row in enumerate(table):
            for column, cell in enumerate(row):
                if cell:  # XlsxWriter would copy "<r>…</r>" into the file as markup
                    safe = f"{cell} " if cell.endswith("</r>") else cell
                    sheet.write_string(line, column, safe, bold if line < 2 else text)
    with saving(path) as file:
        file.write(packed.getbuffer())


def as_text(cards: Sequence[Card]) -> str:
    """A line for each card: the question, the right answers and the wrong options, between tabs.

    If these would be read as something else, such as a header, a first line says what they are.
    """
    text = _lines(cards)
    with suppress(Refusal):
        if not _OTHER_FORMATS.match(text) and _lines(parse_questions(text).cards) == text:
            return text
    return EXACT + text


def _lines(cards: Sequence[Card]) -> str:
    return "".join("\t".join((c.prompt, answers.join(c.answers), *c.wrong)) + "\n" for c in cards)
