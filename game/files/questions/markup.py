"""The HTML in the fields of Moodle and Anki, as plain text."""

import html
import re

_TAG = re.compile(r"</?([a-z][a-z\d]*)\b[^<>]*>", re.I)
_BLOCKS = {"p", "br", "div", "li", "tr", "td", "hr"}
_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def has_picture(text: str) -> bool:
    return bool(re.search(r"<(img|svg|video)\s[^<>]*=|!\[[^\[\]]*\]\(", text, re.I))


def has_tags(text: str) -> bool:
    """For a field that does not say whether it is HTML: "What does <b> do?" is not."""
    return bool(re.search(r"</(p|b|i|u|div|span|strong|em|su[bp])>|\S<br ?/?>|&nbsp;", text))


def plain(text: str) -> str:
    # Without this, ten squared would read as 102.
    text = re.sub(r"<sup>([-+−\dn]+)</sup>", lambda found: found[1].translate(_RAISED), text)
    text = re.sub(r"<sub>(\d+)</sub>", lambda found: found[1].translate(_LOWERED), text)
    text = re.sub(r"(?<=\w)<sup>(?!(st|nd|rd|th|[oae]|er)<)", "^", text)
    return html.unescape(_TAG.sub(lambda tag: " " * (tag[1].lower() in _BLOCKS), text))
