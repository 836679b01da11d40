"""A question and its answer on one line, with a separator such as " = " between them."""

import re
from collections.abc import Sequence

from game.files.questions import answers, headings
from game.files.questions.drafts import Draft, Flaw, make_card

# The less likely a sign is to be part of a question, the earlier it stands.
_SEPARATORS = {
    "tab": r"\t+",
    "arrow": r" ?(?:=>|-{1,2}>|→|::|-{3,}) ?",
    "=": r"(?<![<>=!])=(?![=>])",
    "dash": r"(?<![\d)]) [-–] |(?<=[\d)]) [-–] (?![\d(])| ?(?:—|--) ?",
    ";": r";",
    "|": r" \| ",
    ":": r"(?<!\d ): |:(?=[^\W\d])",
    "?": r"(?<=\w\?) |(?<=\w \?) ",
    "/": r"(?<!\d) / ",
    ",": r", ",
}
_ALWAYS = ("tab", "=")  # the others count only in a list whose lines mostly have them
_AFTER_QUESTION = re.compile(r"(?<=[^-+−×*/÷=\s]\?) ?(?:=>?|[-–—→:] |-+>)|(?<== \?) =?")
_OPERATOR = "[-+−×*/÷·:]"
# An equation to solve keeps its own equals sign: "7 + ? = 10", "2x + 1 = 5".
_UNKNOWN = re.compile(
    rf"(?:[?_□…]|\.\.|\b[xyn][²³]?) ?{_OPERATOR} ?\d|\d ?{_OPERATOR} ?(?:[?_□…]|\.\.|[xyn]\b)"
    r"|[?_□] ?x ?\d|\d ?x ?[?_□]|\d[xyn]\b(?! ?[\d(])|\b[xyn][²³]"
)
_NUMBER = re.compile(r" ?[-−]?\d[\d.,/]*(?![\w.,/])")
_BLANK = re.compile(r"[?¿_.…□ ]*|\(\d[\d.,]* ?(marks?|points?|p\w*)\.?\)", re.I)
_ORDER = re.compile(r"(explain|give|justif|describe|name|write|why|razona|expli|escri)\w* ", re.I)
_TRUE_OR_FALSE = re.compile(
    r"(.+[.!?]|.+(?= \()) \(?(true|false|verda\w+|fals[o]?|[TVF])\)?\.?", re.I
)
_TRUTHS = {"en": ("True", "False"), "es": ("Verdadero", "Falso")}


def usual_separator(lines: Sequence[str]) -> str:
    """The name of the separator that most of these lines have, or ""."""
    lines = lines[:500]
    counts = {name: sum(_has(name, line) for line in lines) for name in _SEPARATORS}
    best = next(name for name in counts if counts[name] >= 0.6 * max(counts.values()))
    return best if 2 * counts[best] >= len(lines) > 0 else ""


def _has(name: str, line: str) -> bool:
    first, *rest = (part.strip() for part in re.split(_SEPARATORS[name], line))
    if not rest or not rest[0]:
        return False
    if name == ",":  # not "moss, river, bog", nor "García, Ana"
        return len(rest) == 1 and not rest[0][0].isupper() and line[-1] not in ".?:"
    if name == "?":  # not "Why? Give two reasons."
        asks = _ORDER.match(rest[0]) or re.search(r" (or|o|ou) |\?|/\D", rest[0])
        return not asks and len(rest[0].split()) <= 6
    return bool(first) and (name in _ALWAYS or not line.endswith("?") or first.endswith("?"))


def read(line: int, text: str, usual: str) -> Draft:
    """`text` has lost its number or bullet."""
    name = next((name for name in ("tab", usual, "=") if name and _has(name, text)), "")
    mark = _AFTER_QUESTION.search(text)
    if mark and name != "tab":
        parts = [text[: mark.start()], text[mark.end() :]]
    elif name == "=" and usual not in ("=", "") and not re.search(r"\d ?=", text):
        return unanswered(line, text)
    elif name:
        parts = [part.strip() for part in re.split(_SEPARATORS[name], text)]
    else:
        return unanswered(line, text)
    if name == "=" and not mark and _UNKNOWN.search(parts[0]) and _NUMBER.match(parts[1]):
        parts[:2] = [f"{parts[0]} = {parts[1]}"]
    prompt, *rest = (part.strip() for part in parts)
    if not rest or _BLANK.fullmatch(rest[-1]) or (name == "=" and rest[-1].endswith("?")):
        return unanswered(line, text)
    if len(rest) > 1 and name != "|":
        return Draft(line, make_card(text), Flaw.UNSPLIT)
    answer = " | ".join(rest)
    answer = re.sub(r"^\((.*)\)$", r"\1", answer) if name == "?" else answer
    card = make_card(prompt, answers.split(answer))
    is_heading = headings.names_a_section(prompt) or headings.names_a_section(answer)
    if name not in _ALWAYS and (is_heading or (name == ":" and headings.is_label(prompt))):
        return Draft(line, make_card(text), Flaw.HEADING)
    return Draft(line, card)


def unanswered(line: int, text: str) -> Draft:
    """A line with no answer: a question if it looks like one, and otherwise a heading."""
    asks = re.search(r"\?|__|=|\.\.\.|…", text) and not headings.is_label(text.partition(":")[0])
    return Draft(line, make_card(text), None if asks else Flaw.HEADING)
