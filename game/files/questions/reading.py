"""Reads a teacher's questions, from a file or as they were typed or pasted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.decks.card import MAX_CARDS, MAX_PROMPT, Card
from game.files.questions import anki, answers, cells, gift, headings, lines, rows, shapes, typed
from game.files.questions.drafts import Draft, Flaw, Tell, make_card
from game.files.tables import accents, reading
from game.files.tables.sheets import MAX_ROWS, Row, Sheet, TooManyColumns, TooManyRows
from game.i18n import _
from game.refusal import Refusal

# Below this first line, tabs part the question, the right answers and the wrong options.
EXACT = "#recreo\n"
# Other text that begins with "<" is a question, such as "<b> makes text".
MARKUP = r"<\?xml|<!|<(html|head|meta|body|table|style|workbook)\b"

_DOCUMENT = re.compile(rb"%PDF|\{\\rtf|PK\x03\x04.*(word/|opendocument\.text)", re.DOTALL)
_FOREIGN_SIGNS = "‡‚¤ƒ"  # no question has them, but a wrong encoding gives them
_ASKS = re.compile(r"[?=_]|\.$|\d\D{1,3}\d")
_GARBLED = re.compile("[\ufffd\ud800-\udfff]|[ÃÂ][¡-¿]|â€|À(?=[A-Z][a-z])|(?<=[a-z])[¢£](?!\\d)")


class QuestionList(NamedTuple):
    title: str  # or ""
    cards: list[Card]
    left_out: list[Draft]  # each has `where`, `reason`, and a `card` to mend
    notes: list[str]  # about columns, sheets and explanations that were not taken whole
    has_accents: bool = False  # and is text, so that its encoding matters


def read_questions(path: Path, encoding: str | None = None) -> QuestionList:
    """Raises a Refusal, which names the file and the cause, if there is no question to use."""
    _refuse_other_formats(path)
    try:
        content = reading.text_or_sheets(
            path, encoding or "", _FOREIGN_SIGNS, trusted="…", markup=MARKUP
        )
        found = _read(content, path.name)
    except TooManyRows:
        raise _too_long(path.name) from None
    for card in (*found.cards, make_card(found.title)):
        text = " ".join((card.prompt, *card.answers, *card.options, card.explanation))
        # Unlike a name, a question may have "x±1" or "√x", which `check` would refuse.
        if garbled := _GARBLED.search(text):
            accents.check(_GARBLED.sub("\ufffd", text[max(0, garbled.start() - 20) :]), path.name)
    return found._replace(has_accents=isinstance(content, str) and not content.isascii())


def parse_questions(text: str) -> QuestionList:
    """Like `read_questions`, for what was typed, or pasted from a document or a spreadsheet."""
    if len(text) > reading.MAX_MEGABYTES * 2**20:
        raise _too_long(_("Your list"))
    return _read(re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")), _("Your list"))


def _refuse_other_formats(path: Path) -> None:
    start = b""
    with suppress(OSError):  # which the table reader reports
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(8192)
    is_old_word = start.startswith(b"\xd0\xcf") and path.suffix.lower() == ".doc"
    if _DOCUMENT.match(start) or is_old_word:
        cause = _(
            "{file} is a PDF or a word processor's document. "
            "Open it, copy the questions and paste them, or save it as plain text.",
            file=path.name,
        )
        raise Refusal(cause)
    if re.match(rb"[\s\x80-\xff]*(<[?!].*)?<quiz>", start.replace(b"\0", b""), re.DOTALL):
        raise Refusal(
            _("{file} is Moodle XML. Export the questions from Moodle as GIFT.", file=path.name)
        )


def _too_long(file: str) -> Refusal:
    return Refusal(_("{file} is too long. The limit is {n} questions.", file=file, n=MAX_CARDS))


def _read(content: str | list[Sheet], file: str) -> QuestionList:
    notes: list[str] = []
    if isinstance(content, str):
        drafts = _from_text(content, file, notes.append)
    else:
        drafts = _from_sheets([sheet for sheet in content if sheet.rows], file, notes.append)
    title, cards, left_out = "", list[Card](), list[Draft]()
    for at, draft in enumerate(drafts):
        card = draft.card
        if len(card.explanation) > MAX_PROMPT:
            card = card._replace(explanation=card.explanation[: MAX_PROMPT - 1] + "…")
            notes.append(_("{where}: the explanation was shortened.", where=draft.where))
        draft = draft._replace(card=card)
        if draft.reason:
            left_out.append(draft)
            title = card.prompt if at == 0 and draft.flaw is Flaw.HEADING else title
        else:
            cards.append(card)
        if len(cards) > MAX_CARDS:
            raise _too_long(file)
    if not cards:
        raise _nothing_to_use(left_out, file)
    if 0 < len(title) <= 80:
        return QuestionList(title, cards, left_out[1:], notes)
    return QuestionList("", cards, left_out, notes)


def _nothing_to_use(left_out: list[Draft], file: str) -> Refusal:
    if not left_out:
        return Refusal(_("{file} has no questions.", file=file))
    bare = [d.card.prompt for d in left_out if not d.card.options and not d.card.answers]
    wordy = (text.count(" ") < 4 or text.count(",") > 1 for text in bare if not _ASKS.search(text))
    if 3 * sum(wordy) > 2 * len(left_out):
        return shapes.word_list(file)
    questions = [draft for draft in left_out if draft.flaw is not Flaw.HEADING]
    if not questions:
        return Refusal(
            _("{file} has no questions with answers. Write each as: question = answer", file=file)
        )
    commonest = Counter(draft.reason for draft in questions).most_common(1)[0][0]
    example = next(draft for draft in questions if draft.reason == commonest)
    return Refusal(
        _("{file} has no question that can be used. {example}", file=file, example=example)
    )


def _from_text(text: str, file: str, tell: Tell) -> Iterable[Draft]:
    if text.count("\n") > MAX_ROWS:
        raise _too_long(file)
    if anki.matches(text):
        return anki.read(text, file, tell)
    numbered = list(enumerate(text.split("\n"), 1))
    if text.startswith(EXACT):
        return (_exact(number, line) for number, line in numbered[1:] if line.strip())
    text, separator = cells.find_separator(text)
    for sign in separator or cells.SEPARATORS:
        with suppress(TooManyColumns):
            start = cells.split(text[:20_000], sign, file).rows
            if (found := headings.find_header(start)) and _is_table(start[found[0] :]):
                return rows.read(cells.split(text, sign, file), file, tell)
    filled = [line.strip() for _number, line in numbered[:500] if line.strip()]
    if gift.matches(text, filled):
        return gift.read(numbered)
    if separator and not lines.are_marked(filled):
        return rows.read(cells.split(text, separator, file), file, tell)
    return typed.read(numbered)


def _is_table(below: list[Row]) -> bool:
    """A title such as "Questions, answers" has no table below it."""
    return len(below[0].filled) > 2 or 2 * sum(len(row.cells) > 1 for row in below) >= len(below)


def _exact(number: int, line: str) -> Draft:
    prompt, cell, *wrong = [*line.split("\t"), ""]
    right = answers.split(cell)
    return Draft(number, make_card(prompt, right, right + wrong if any(wrong) else ()))


def _from_sheets(sheets: list[Sheet], file: str, tell: Tell) -> Iterator[Draft]:
    """Beside sheets that have a header, one that has none holds instructions or other lists."""
    has_header = [bool(headings.find_header(sheet.rows)) for sheet in sheets]
    for sheet, headed in zip(sheets, has_header, strict=True):
        if any(has_header) and not headed:
            tell(_("A sheet with no header was not read: {name}", name=sheet.name))
            continue
        texts = {row.line: "\t".join(row.filled) for row in sheet.rows}
        narrow = all(len(row.filled) == 1 for row in sheet.rows)
        if not headed and (narrow or lines.are_marked(list(texts.values()))):
            gaps = {line + 1: "" for line in texts}
            drafts = typed.read(sorted((gaps | texts).items()))
        else:
            drafts = rows.read(sheet, file, tell)
        yield from (d._replace(sheet=sheet.name if len(sheets) > 1 else "") for d in drafts)
