"""Splits a line by its alphabets, for names with letters that Nunito lacks."""

import re
from functools import cache
from typing import NamedTuple

GREEK, ARABIC, CHINESE = "Greek", "Arabic", "Chinese"  # each is a file in fonts/
FIRST = "\u0370"  # every letter before this one is Nunito's

_ARABIC_DIGITS = "\u0660-\u0669\u06f0-\u06f9"
_ARABIC = "\u0600-\u065f\u066a-\u06ef\u06fa-\u06ff\u0750-\u077f"


class TextRun(NamedTuple):
    text: str
    face: str  # "" for the line's own
    right_to_left: bool = False


def runs(line: str) -> list[TextRun]:
    """From left to right. A name of several Arabic words is one run, which its font turns round."""
    if max(line, default="") < FIRST or not any(map(_may_be_another, line)):
        return [TextRun(line, "")]
    found, done = [], 0
    for match in _pattern().finditer(line):
        kind = match.lastgroup or ""
        found += [TextRun(line[done : match.start()], "")]
        found += [TextRun(match[0], ARABIC if kind == "digits" else kind, kind == ARABIC)]
        done = match.end()
    return [run for run in (*found, TextRun(line[done:], "")) if run.text]


def needs_other_fonts(line: str) -> bool:
    return any(run.face for run in runs(line))


def is_right_to_left(line: str) -> bool:
    return [run.right_to_left for run in runs(line.strip())] == [True]


def _may_be_another(char: str) -> bool:
    """Not so an icon or a sign such as "…", which need not wait for the pattern to be compiled."""
    return FIRST <= char < "\u2000" or "\u3000" <= char < "\ua000" or char >= "\uff00"


@cache
def _pattern() -> re.Pattern[str]:
    # A dot after a lone Arabic letter marks an initial, and "…" a name that was cut short.
    arabic_end = f"(?:(?<= [{_ARABIC}])\\.|…)?"
    return re.compile(
        f"(?P<{GREEK}>[\u0370-\u03ff\u1f00-\u1fff]+)"
        f"|(?P<{ARABIC}>[{_ARABIC}](?:[-. \u200c\u200d]*[{_ARABIC}])*{arabic_end})"
        f"|(?P<digits>[{_ARABIC_DIGITS}]+)"
        f"|(?P<{CHINESE}>[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]+)"
    )
