"""A question and its answer on one line, with a separator such as " = " between them."""

import re
from collections.abc import Sequence

from game.files.questions import answers, headings
from game.files.questions.drafts import Draft, Flaw, make_card
from game.i18n import _

# The less likely a sign is to be part of a question, the earlier it stands.
_SEPARATORS = {
    "tab": r"\t+",
    "arrow": r"=>|-{1,2}>|→|::|-{3,}",
    "=": r"(?<![<>=!])=(?![=>])",
    "dash": r"(?<![\d)]) [-–] |(?<=[\d)]) [-–] (?![\d(])|—|--",  # not that of "7 - 3"
    ";": r";",
    "|": r" \| ",
    ":": r"(?<!\d ): |:(?=[^\W\d])",
    "?": r"(?<=\w\?) |(?<=\w \?) ",
    "/": r"(?<!\d) / ",
    ",": r", ",
}
_OPERATOR = "[-+−×*/÷·:]"
# A separator after a question mark is the one, whatever other signs the line has.
_AFTER_QUESTION = re.compile(r"(?<=[^-+−×*/÷=\s]\?) ?(?:=>?|[-–—→:] |-+>)|(?<== \?) =?")
# An equation to solve keeps its own equals sign: "7 + ? = 10", "2x + 1 = 5".
_UNKNOWN = re.compile(
    rf"(?:[?_□…]|\.\.|\b[xyn]) ?{_OPERATOR} ?\d|\d ?{_OPERATOR} ?(?:[?_□…]|\.\.|[xyn]\b)"
    r"|[?_□] ?x ?\d|\d ?x ?[?_□]|\d[xyn]\b(?! ?[\d(])|\b[xyn][²³]"
)
_NUMBER = re.compile(r"[-−]?\d[\d.,/]*(?![\w.,/])")
_BLANK = re.compile(r"[?¿_.…□ ]*|\(\d[\d.,]* ?(marks?|points?|pts?|punt\w+|pontos?)\.?\)", re.I)
_NAME = re.compile(r"((?:[A-ZÀ-Ý]\S*|de|del|la|da|do|i|y)(?: |$))+")
_TRUE_OR_FALSE = re.compile(
    r"(?P<claim>\S+ \S+ .+?)(?:(?<=[.!]) | (?=\())\(?"
    r"(?:(?P<true>[TV]|(?i:true|verdade\w+|vertader|cert|vrai))|F|(?i:fals[eo]?|faux))\)?\.?"
)


def is_blank(answer: str) -> bool:
    """Whether this is only the space for an answer, or says what it is worth."""
    return bool(_BLANK.fullmatch(answer))


def usual_separator(lines: Sequence[str]) -> str:
    """The name of the separator that most of these lines have, or ""."""
    lines = [line for line in lines[:500] if not _TRUE_OR_FALSE.fullmatch(line)]
    counts = {name: sum(_suggests(name, line) for line in lines) for name in _SEPARATORS}
    best = next(name for name in counts if counts[name] >= 0.6 * max(counts.values()))
    return best if 2 * counts[best] >= len(lines) > 0 else ""


def _suggests(name: str, line: str) -> bool:
    """Prose has dashes and colons too, and "García, Ana" has a comma."""
    if not (parts := _split(name, line)):
        return False
    if name == ",":
        return len(parts) == 2 and not line.endswith(".") and not all(map(_NAME.fullmatch, parts))
    is_prose = line.endswith(".") and parts[0].count(" ") > 3 and parts[1].count(" ") > 2
    return name not in ("dash", ":", ";") or not is_prose


def _split(name: str, line: str) -> list[str]:
    """Nothing if the line has no such separator, or goes on asking after it."""
    parts = [part.strip() for part in re.split(_SEPARATORS[name], line)]
    if len(parts) < 2 or not parts[0] or not parts[1]:
        return []
    if name == "?":  # not "Why? Give two reasons.", nor "Which? Cats or dogs"
        asks = headings.is_instruction(parts[1]) or re.search(r" (or|o|ou) |\?|/\D", parts[1])
        return [] if asks or parts[1].count(" ") > 5 else [parts[0], _unbracket(parts[1])]
    goes_on = line.endswith("?") and not parts[0].endswith("?")
    return [] if goes_on and name != "tab" else parts


def _unbracket(answer: str) -> str:
    return answer if is_blank(answer) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", answer)


def _parts(text: str, usual: str) -> list[str]:
    """Tabs and sums are pairs in any list. Other signs must be the list's usual one."""
    if "\t" in text:
        return _split("tab", text)
    if mark := _AFTER_QUESTION.search(text):
        return [text[: mark.start()], text[mark.end() :].strip()]
    if usual not in ("", "=", "tab") and (parts := _split(usual, text)):
        return [parts[0], " | ".join(parts[1:])] if usual == "|" else parts
    parts = _split("=", text)
    if parts and _UNKNOWN.search(parts[0]) and _NUMBER.match(parts[1]):
        parts[:2] = [f"{parts[0]} = {parts[1]}"]
    # In "If a = 2, what is 3a? 6", the equals sign is part of the question.
    return [] if re.search(r"\w\? ", "=".join(parts[1:])) else parts


def read(line: int, text: str, usual: str) -> Draft:
    """`text` has lost its number or bullet."""
    parts = _parts(text, usual)
    if not parts and (judged := _TRUE_OR_FALSE.fullmatch(text)):
        options = _("True"), _("False")
        return Draft(line, make_card(judged["claim"], [options[not judged["true"]]], options))
    if len(parts) < 2 or is_blank(parts[-1]):
        return unanswered(line, text)
    if len(parts) > 2:
        return Draft(line, make_card(text), Flaw.UNSPLIT)
    is_labelled = headings.is_label(parts[0]) and usual == ":"
    if "=" not in text and (is_labelled or headings.is_section_title(parts)):
        return Draft(line, make_card(text), Flaw.HEADING)
    return Draft(line, make_card(parts[0], answers.split(parts[1])))


def unanswered(line: int, text: str) -> Draft:
    """A line with no answer: a question if it looks like one, and otherwise a heading."""
    is_form = ":" in text and headings.is_label(re.split("[ :]", text)[0])
    asks = re.search(r"\?|__|=|\.\.\.|…", text) and not is_form
    return Draft(line, make_card(text), None if asks else Flaw.HEADING)
