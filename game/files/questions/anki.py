"""Anki's notes in plain text, which begin with lines such as "#separator:tab"."""

import re
from collections.abc import Iterator

from game.files.questions import answers, cells, markup
from game.files.questions.drafts import Draft, Flaw, Tell, make_card
from game.i18n import _

_SETTING = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|[a-z ]+ column):(.*)\n"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}


def matches(text: str) -> bool:
    return bool(_SETTING.match(text.lstrip()))


def read(text: str, file: str, tell: Tell) -> Iterator[Draft]:
    settings = {
        name: value.rstrip("\t,; ") or value[:1] for name, value in _SETTING.findall(text[:5000])
    }
    body = _SETTING.sub("\n", text[:5000]) + text[5000:]
    named = settings.get("separator", "").strip(" ")
    separator = _SEPARATORS.get(named.lower()) or named[:1]
    if not separator or separator not in body:  # a spreadsheet may have saved it with another
        separator = cells.find_separator(body)[1] or "\t"
    own = ("guid column", "notetype column", "deck column", "tags column")
    skipped = {settings.get(name, "").strip() for name in own}
    if deck := settings.get("deck"):
        yield Draft(1, make_card(deck.rpartition("::")[2]), Flaw.HEADING)
    more = False
    for row in cells.split(body, separator, file).rows:
        fields = [cell for column, cell in enumerate(row.cells, 1) if str(column) not in skipped]
        front, back, *others = (re.sub(r"\[sound:[^\[\]]*\]", "", f) for f in [*fields, "", ""])
        more = more or any(others)
        pictured = markup.has_picture(front) or (
            markup.has_picture(back) and not markup.plain(back).strip()
        )
        flaw = Flaw.CLOZE if re.search(r"\{\{c\d+::", front) else Flaw.PICTURE if pictured else None
        if settings.get("html", str(markup.has_tags(front + back))).strip().lower() == "true":
            front, back = markup.plain(front), markup.plain(back)
        yield Draft(row.line, make_card(front, answers.split(back)), flaw)
    if more:
        tell(_("Only the first two fields of each note were read."))
