"""Translation and number formats. English is in the source; the rest are in assets/locale."""

import ctypes
import datetime
import gettext
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

from game import languages
from game.resources import ASSETS

LANGUAGES = {language.code: language.name for language in languages.ALL}


@dataclass
class Locale:
    """The language of one seat, which can change at any time."""

    code: str = "en"


# That of the commands, the link's threads and the PC's own window.
PC_LOCALE = Locale()
_locale = ContextVar("locale", default=PC_LOCALE)


@contextmanager
def using(locale: Locale) -> Iterator[None]:
    """Translate for this seat inside the block, and in any `Worker` job submitted from it."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def language() -> str:
    return _locale.get().code


def set_language(code: str) -> None:
    """Change the language of the seat in whose frame this is called, or else the PC's."""
    _locale.get().code = code if code in LANGUAGES else "en"


class Catalogue:
    """The finished translations of a .po file."""

    def __init__(self, parsed: dict[str, Any]) -> None:
        self.texts: dict[str, str] = parsed["texts"]
        self.plurals: dict[tuple[str, str], list[str]] = {
            (one, many): forms for one, many, forms in parsed["plurals"]
        }
        self.plural_form: Callable[[int], int] = gettext.c2py(parsed["rule"] or "n != 1")


def parse_po(text: str) -> dict[str, Any]:
    import polib

    po = polib.pofile(text)
    entries = po.translated_entries()
    return {
        "texts": {entry.msgid: entry.msgstr for entry in entries if not entry.msgid_plural},
        "plurals": [
            (e.msgid, e.msgid_plural, [form for _n, form in sorted(e.msgstr_plural.items())])
            for e in entries
            if e.msgid_plural
        ],
        "rule": po.metadata.get("Plural-Forms", "").partition("plural=")[2].rstrip("; "),
    }


def read_po(code: str, *, keep: bool) -> dict[str, Any]:
    """A .po file is slow to parse, so the result can be kept, as Python's bytecode is."""
    source = (ASSETS / "locale" / f"{code}.po").read_text("utf-8")
    checksum, kept = zlib.crc32(source.encode()), ASSETS / "locale/__pycache__" / f"{code}.json"
    with suppress(OSError, ValueError):
        parsed: dict[str, Any] = json.loads(kept.read_bytes())
        if parsed["checksum"] == checksum:
            return parsed
    parsed = parse_po(source) | {"checksum": checksum}
    if keep:
        with suppress(OSError):
            kept.parent.mkdir(exist_ok=True)
            kept.write_text(json.dumps(parsed))
    return parsed


@cache
def _catalogue(code: str) -> Catalogue:
    return Catalogue(read_po(code, keep=not sys.dont_write_bytecode))


def _current_catalogue() -> Catalogue | None:
    code = _locale.get().code
    return None if code == "en" else _catalogue(code)


def system_language() -> str:
    """The first of the user's languages that Recreo has, or English."""
    names = os.environ.get("LANGUAGE", "").split(":")
    chosen = (os.environ.get(key) for key in ("LC_ALL", "LC_MESSAGES", "LANG"))
    names.append(next(filter(None, chosen), ""))
    if sys.platform == "win32":
        # The upper bits name the country, as in Valencian (0x0803) or Latin America (0x580A).
        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        names += [each.code for each in languages.ALL if each.windows_id == primary]
    codes = (re.split("[-_.@]", name)[0] for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def _(text: str, /, **values: object) -> str:
    """Translate a text and fill in its {placeholders}."""
    catalogue = _current_catalogue()
    translated = catalogue.texts.get(text, text) if catalogue else text
    return translated.format(**values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on a count, which it may show as {n}."""
    catalogue = _current_catalogue()
    if catalogue and (forms := catalogue.plurals.get((one, many))):
        return forms[catalogue.plural_form(n)].format(n=n, **values)
    return _(one if n == 1 else many, n=n, **values)


def N_(text: str) -> str:
    """Mark a text for the translators now, to be passed through _() when it is shown."""
    return text


def decimal_mark() -> str:
    return languages.BY_CODE[language()].decimal_mark


def decimal(value: float, places: int = 1) -> str:
    return f"{value:.{places}f}".replace(".", decimal_mark())


def figure(value: float) -> str:
    """A mean, with a decimal place only if it is small and needs one."""
    return decimal(value, 0 if value >= 10 or round(value, 1) == round(value) else 1)


def list_separator() -> str:
    """What Excel on this PC expects between the columns of a .csv file."""
    if sys.platform == "win32":
        found, locale_slist = ctypes.create_unicode_buffer(8), 0x0C
        ctypes.windll.kernel32.GetLocaleInfoEx(None, locale_slist, found, len(found))
        if len(found.value) == 1:
            return found.value
    return ";" if decimal_mark() == "," else ","


def minutes(ms: int) -> str:
    """Format a duration as a clock shows it: 1:05."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


_MONTHS = (
    N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"),
    N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December"),
)  # fmt: skip


def date_in_words(day: datetime.date) -> str:
    return f"{day.day} {_(_MONTHS[day.month - 1])} {day.year}"
