"""Moodle's GIFT format: a question, with its answers between braces."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.files.questions import markup
from game.files.questions.drafts import Draft, Flaw, Line, make_card
from game.i18n import _

# While a question is cut up, a control character stands in for each sign that was escaped.
_SIGNS, _STAND_INS = "\\~=#{}:", "\x01\x02\x03\x04\x05\x06\x07"
_RESTORE = str.maketrans(_STAND_INS, _SIGNS)
_OPENING = re.compile(r"\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}]|\d*:[A-Z_]+:)", re.I)
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_PRAISE = re.compile(r"(\S+ ){0,2}\S+!|(correct[ao]?|right|yes|sí|muy bien|well done)\.?", re.I)
_LONGEST = 50_000  # characters of one question, with its markup and its feedback


class _Choice(NamedTuple):
    text: str
    weight: float  # 100 if it is right
    feedback: str
    sign: str


def matches(text: str, first_lines: Sequence[str]) -> bool:
    """Braces may also be part of a question in a table, or among lettered options."""
    start = "\n".join(first_lines)[:100_000]
    found = len(_OPENING.findall(start))
    lettered = sum(bool(re.match(r"[bB][.)] ", line)) for line in first_lines)
    paragraphs = len(re.findall(r"\n\s*\n(?!//|\$CATEGORY)", text[: len(start)])) + 1
    is_table = all("\t" in line for line in first_lines)
    return start.startswith("::") or (4 * found >= paragraphs and found > lettered and not is_table)


def read(lines: Sequence[Line]) -> Iterator[Draft]:
    for at, (line, text) in enumerate(_paragraphs(lines)):
        if not text.startswith("$CATEGORY"):
            yield _question(line, text[:_LONGEST])
        elif at == 0 and (title := text.partition(":")[2].rpartition("/")[2].strip()):
            yield Draft(line, make_card(title.translate(_RESTORE)), Flaw.HEADING)


def _paragraphs(lines: Sequence[Line]) -> Iterator[Line]:
    """An empty line ends a question. So does its closing brace, if people leave that line out."""
    start, held, depth, closed = 0, list[str](), 0, False
    for line, raw in lines:
        text = re.sub(r"\\([\\~=#{}:n])", _stand_in, raw.strip())
        if text.startswith("//"):
            continue
        if depth > 0:  # the brace was never closed, if other text follows an empty line
            ends = held[-1] == "" and text[:1] not in "=~#}"
        else:
            begins = text.startswith(("::", "$CATEGORY")) or (closed and not text[:1].islower())
            ends = begins or not text
        if held and (ends or held[0].startswith("$CATEGORY")):
            yield start, "\n".join(held)
            held, depth = [], 0
        if text or held:
            start = start if held else line
            held.append(text)
            depth += text.count("{") - text.count("}")
        closed = bool(re.search(r"\}.*[.?!]$|\}$", text[-400:]))
    if held:
        yield start, "\n".join(held)


def _stand_in(escape: re.Match[str]) -> str:
    return " " if escape[1] == "n" else _STAND_INS[_SIGNS.index(escape[1])]


def _question(line: int, source: str) -> Draft:
    named = re.match(r"::(.*?)::", source, re.DOTALL)
    name, source = (named[1], source[named.end() :]) if named else ("", source)
    declared = _FORMAT.match(source)
    plain = partial(_plain, declared[1] if declared else "")
    before, *rest = re.split(r"\{([^{}]*)\}", source)
    if not rest:
        flaw: Flaw | None = Flaw.UNSPLIT if "{" in source else Flaw.HEADING
        return Draft(line, make_card(plain(source)), flaw)
    body, _mark, general = rest[0].strip().partition("####")
    after = "___".join(rest[1::2])
    is_whole = plain(before).endswith(("?", ".", ":", "="))
    has_gap = plain(after).strip("." if is_whole else "")
    prompt = plain(f"{before}___{after}" if has_gap else before) or plain(name)
    choices, flaw = _choices(body.strip())
    shown = "".join([before, after, *(choice.text for choice in choices)])
    if len(rest) > 2 or re.match(r"\d*:[A-Z_]+:", body):
        choices, flaw = [], Flaw.CLOZE
    elif markup.has_picture(shown.translate(_RESTORE)):
        flaw = Flaw.PICTURE
    right = [choice for choice in choices if choice.weight == 100]
    is_choice = any(choice.sign == "~" for choice in choices)
    options = [plain(choice.text) for choice in choices if is_choice]
    # An explanation is shown after a miss, when "Well done!" would be out of place.
    feedback = (plain(choice.feedback) for choice in right)
    why = plain(general) or next((f for f in feedback if f and not _PRAISE.fullmatch(f)), "")
    return Draft(line, make_card(prompt, (plain(c.text) for c in right), options, why), flaw)


def _plain(kind: str, text: str) -> str:
    """`kind` is the question's format, which each of its texts may override."""
    if own := _FORMAT.match(text):
        kind, text = own[1], text[own.end() :]
    text = text.translate(_RESTORE)
    if kind == "markdown":
        text = re.sub(r"\*\*([^*]+)\*\*|`([^`]+)`", r"\1\2", text)
    is_html = kind == "html" or (kind != "plain" and markup.has_tags(text))
    return (markup.plain(text) if is_html else text).strip()


def _choices(body: str) -> tuple[list[_Choice], Flaw | None]:
    if not body:
        return [], Flaw.OPEN
    word, if_wrong, *_rest = (part.strip() for part in f"{body}#".split("#"))
    if word.upper() in ("T", "TRUE", "F", "FALSE"):
        true = 100 * (word.upper()[0] == "T")
        sides = ((_("True"), true), (_("False"), 100 - true))
        return [_Choice(text, weight, if_wrong, "~") for text, weight in sides], None
    numeric, body = body.startswith("#"), body.removeprefix("#").strip()
    # With an answer on each line, the "=" of "2 + 2 = 4" begins no other, escaped or not.
    starts = r"(?m)^(?==)|(?=~)|(?<=\s)(?==\S)" if re.search(r"\n[=~]", body) else r"(?=[=~])"
    choices = [_choice(piece) for piece in re.split(starts, body) if piece.strip()]
    if len(choices) > 1 and body[0] not in "=~" and not numeric:
        return [choice._replace(weight=0) for choice in choices], Flaw.UNCLEAR
    if numeric:  # whose wrong answers are there only for their feedback
        choices = [c._replace(text=re.sub(r":0*[.,]?0*$", "", c.text), sign="=") for c in choices]
    if any(0 < choice.weight < 100 for choice in choices):
        return choices, Flaw.PARTIAL
    if numeric and any(re.search(r":|\.\.", c.text) for c in choices if c.weight == 100):
        return [], Flaw.RANGE
    if all(c.sign == "=" for c in choices) and any("->" in c.text for c in choices):
        return [], Flaw.MATCHING
    return choices, None


def _choice(piece: str) -> _Choice:
    sign = "~" if piece.startswith("~") else "="
    text, _mark, feedback = piece.removeprefix(sign).strip().partition("#")
    if weighted := re.match(r"%(-?\d+(?:\.\d+)?)%", text):
        return _Choice(text[weighted.end() :].strip(), float(weighted[1]), feedback, sign)
    return _Choice(text.strip(), 100 if sign == "=" else 0, feedback, sign)
