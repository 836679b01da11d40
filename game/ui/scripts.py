"""Splits a line into runs of one script, for names with letters that Nunito lacks."""

import re
from typing import NamedTuple

GREEK, ARABIC, CHINESE = "Greek", "Arabic", "Chinese"  # each is a file in fonts/
FIRST = "\u0370"  # every letter before this one is Nunito's

_ARABIC_DIGITS = "\u0660-\u0669\u06f0-\u06f9"
_ARABIC = "\u0600-\u065f\u066a-\u06ef\u06fa-\u06ff\u0750-\u077f"
# A dot after a lone Arabic letter marks an initial, and "…" a name that was cut short.
_ARABIC_END = f"(?:(?<= [{_ARABIC}])\\.|…)?"
_OTHER_SCRIPTS = re.compile(
    f"(?P<{GREEK}>[\u0370-\u03ff\u1f00-\u1fff]+)"
    f"|(?P<{ARABIC}>[{_ARABIC}](?:[-. \u200c\u200d]*[{_ARABIC}])*{_ARABIC_END})"
    f"|(?P<digits>[{_ARABIC_DIGITS}]+)"
    f"|(?P<{CHINESE}>[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]+)"
)


class TextRun(NamedTuple):
    text: str
    face: str  # "" for the line's own
    right_to_left: bool = False


def runs(line: str) -> list[TextRun]:
    """The runs from left to right. Several Arabic words make one run, which its font reverses."""
    if max(line, default="") < FIRST:
        return [TextRun(line, "")]
    found, done = [], 0
    for match in _OTHER_SCRIPTS.finditer(line):
        kind = match.lastgroup or ""
        found += [TextRun(line[done : match.start()], "")]
        found += [TextRun(match[0], ARABIC if kind == "digits" else kind, kind == ARABIC)]
        done = match.end()
    return [run for run in (*found, TextRun(line[done:], "")) if run.text]


def needs_other_fonts(line: str) -> bool:
    return any(run.face for run in runs(line))


def is_right_to_left(line: str) -> bool:
    return [run.right_to_left for run in runs(line.strip())] == [True]
