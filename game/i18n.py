"""The interface's language. English is in the source; the rest are in assets/locale."""

import datetime
import gettext
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game import languages
from game.resources import ASSETS

LANGUAGES = {language.code: language.name for language in languages.ALL}

_current = "en"

# An entry of a .po file, once its wrapped lines are joined. One marked fuzzy is only a draft.
_ENTRY = (
    r'\nmsgid "(.*)"\n'
    r'(?:msgid_plural "(.*)"\n)?'
    r'msgstr\S* "(.*)"'
    r"((?:\nmsgstr.*)*)"
)
_DRAFT = r'#,.*fuzzy.*\n(?:#.*\n)*msgid "(?!")'
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class Catalogue(NamedTuple):
    forms: dict[tuple[str, str], list[str]]  # by English singular and plural, which may be ""
    form_for: Callable[[int], int]  # the language's own rule, from the file's Plural-Forms


def read_catalogue(po: str) -> Catalogue:
    """Takes a millisecond or two, where a full parser would hold up the first screen."""
    joined, forms = "\n" + po.replace('"\n"', ""), {}
    if "fuzzy" in joined:
        joined = re.sub(_DRAFT, "#", joined)
    for one, many, first, others in re.findall(_ENTRY, joined):
        texts = [first]
        if others:
            texts += [line[line.index('"') + 1 : -1] for line in others.split("\n")[1:]]
        if "\\" in one + many + first + others:
            one, many, *texts = map(_unescaped, (one, many, *texts))
        if all(texts):
            forms[one, many] = texts
    rule = re.search("plural=([^;\n]+)", forms.pop(("", ""), [""])[0])
    return Catalogue(forms, gettext.c2py(rule[1] if rule else "n != 1"))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)


@cache
def _catalogue(code: str) -> Catalogue:
    if code == "en":
        return Catalogue({}, lambda n: int(n != 1))
    return read_catalogue((ASSETS / "locale" / f"{code}.po").read_text("utf-8"))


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
    translated = _catalogue(_current).forms.get((text, ""), [text])[0]
    return translated.format(**values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on a count, which it may show as {n}."""
    catalogue = _catalogue(_current)
    if forms := catalogue.forms.get((one, many)):
        return forms[catalogue.form_for(n)].format(n=n, **values)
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
