"""The interface's language. English is in the source; the rest are in assets/locale."""

import datetime
import gettext
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from game import languages
from game.resources import ASSETS

LANGUAGES = {language.code: language.name for language in languages.ALL}

_current = "en"

_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\t": "t", "\r": "r"}
_ESCAPED = str.maketrans({char: f"\\{letter}" for char, letter in _ESCAPES.items()})
_UNESCAPED = {letter: char for char, letter in _ESCAPES.items()}


class Catalogue:
    """A .po file. Each text is found when first asked for: reading all would slow the start."""

    def __init__(self, po: str) -> None:
        self._po = "\n" + po.replace('"\n"', "") + "\n\n"  # with its wrapped lines joined
        self.forms: dict[tuple[str, str], list[str]] = {}  # those found so far
        rule = "".join(self.find("")).partition("plural=")[2].partition(";")[0]
        self.form_for: Callable[[int], int] = gettext.c2py(rule.partition("\n")[0] or "n != 1")

    def find(self, one: str, many: str = "") -> list[str]:
        """The forms of an English text and its plural, or none if it has not been translated."""
        if (one, many) not in self.forms:
            self.forms[one, many] = self._search(one, many)
        return self.forms[one, many]

    def _search(self, one: str, many: str) -> list[str]:
        po, head = self._po, f'\nmsgid "{one.translate(_ESCAPED)}"\n'
        head += f'msgid_plural "{many.translate(_ESCAPED)}"\n' if many else ""
        start = po.find(head + "msgstr")
        if start < 0:
            return []
        comments = po[po.rfind("\nmsgstr", 0, start) + 1 : start].split("\n")
        if one and any(line.startswith("#,") and "fuzzy" in line for line in comments):
            return []  # only a draft
        after = po[start + len(head) : po.index("\n\n", start + 1)].split("\n")
        lines = takewhile(lambda line: line.startswith("msgstr"), after)
        texts = [_unescaped(line[line.index('"') + 1 : line.rindex('"')]) for line in lines]
        return texts if all(texts) else []


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda found: _UNESCAPED.get(found[1], found[1]), text)


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue((ASSETS / "locale" / f"{code}.po").read_text("utf-8"))


def language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    _current = code if code in LANGUAGES else "en"


def system_language() -> str:
    """The first of the user's languages that we speak, or English."""
    names = os.environ.get("LANGUAGE", "").split(":")
    chosen = (os.environ.get(key) for key in ("LC_ALL", "LC_MESSAGES", "LANG"))
    names.append(next(filter(None, chosen), ""))
    if sys.platform == "win32":
        import ctypes

        # The upper bits name the country, as in Valencian (0x0803) or Latin America (0x580A).
        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        names += [each.code for each in languages.ALL if each.windows_id == primary]
    codes = (re.split("[-_.@]", name)[0] for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def _(text: str, /, **values: object) -> str:
    """Translate a text and fill in its {placeholders}."""
    # The empty text would find the file's header.
    forms = _catalogue(_current).find(text) if text and _current != "en" else []
    translated = forms[0] if forms else text
    return translated.format(**values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on a count, which it may show as {n}."""
    if _current != "en" and (forms := _catalogue(_current).find(one, many)):
        return forms[_catalogue(_current).form_for(n)].format(n=n, **values)
    return _(one if n == 1 else many, n=n, **values)


def N_(text: str) -> str:
    """Mark a text for the translators now, to be passed through _() when it is shown."""
    return text


def decimal(value: float, places: int = 1) -> str:
    return f"{value:.{places}f}".replace(".", languages.BY_CODE[_current].decimal_mark)


def list_separator() -> str:
    """What Excel on this PC expects between the columns of a .csv file."""
    if sys.platform == "win32":
        import ctypes

        found, locale_slist = ctypes.create_unicode_buffer(8), 0x0C
        ctypes.windll.kernel32.GetLocaleInfoEx(None, locale_slist, found, len(found))
        if len(found.value) == 1:
            return found.value
    return ";" if languages.BY_CODE[_current].decimal_mark == "," else ","


def minutes(ms: int) -> str:
    """A length of time as a clock shows it: 1:05."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


_MONTHS = (
    N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"),
    N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December"),
)  # fmt: skip


def date_in_words(day: datetime.date) -> str:
    return f"{day.day} {_(_MONTHS[day.month - 1])} {day.year}"
