"""The interface's language. English is in the source; the rest are in assets/locale."""

import datetime
import os
import sys
from functools import cache

from game.resources import ASSETS

# Each language under its own name, so that a child can find theirs from any other.
LANGUAGES = {"en": "English", "es": "Castellano", "gl": "Galego", "ca": "Català"}

_current = "en"


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    import polib

    texts = {}
    for entry in polib.pofile(str(ASSETS / "locale" / f"{code}.po")).translated_entries():
        if entry.msgid_plural:
            texts[entry.msgid] = entry.msgstr_plural[0]
            texts[entry.msgid_plural] = entry.msgstr_plural[1]
        else:
            texts[entry.msgid] = entry.msgstr
    return texts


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
        import locale

        code = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        names.append(locale.windows_locale.get(code, ""))
    return next((name[:2] for name in names if name[:2] in LANGUAGES), "en")


def _(text: str, /, **values: object) -> str:
    """Translate a text and fill in its {placeholders}."""
    translated = _catalogue(_current).get(text, text)
    return translated.format(**values) if values else translated


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on a count, which it may show as {n}."""
    return _(one if n == 1 else many, n=n, **values)


def N_(text: str) -> str:
    """Mark a text for the translators now, to be passed through _() when it is shown."""
    return text


def decimal(value: float, places: int = 1) -> str:
    text = f"{value:.{places}f}"
    return text if _current == "en" else text.replace(".", ",")


def list_separator() -> str:
    """What Excel on this PC expects between the columns of a .csv file."""
    if sys.platform == "win32":
        import ctypes

        found, locale_slist = ctypes.create_unicode_buffer(8), 0x0C
        ctypes.windll.kernel32.GetLocaleInfoEx(None, locale_slist, found, len(found))
        if len(found.value) == 1:
            return found.value
    return "," if _current == "en" else ";"


def minutes(ms: int) -> str:
    """A length of time as a clock shows it: 1:05."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


_MONTHS = (
    N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"),
    N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December"),
)  # fmt: skip


def date_in_words(day: datetime.date) -> str:
    return f"{day.day} {_(_MONTHS[day.month - 1])} {day.year}"
