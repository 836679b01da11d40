"""Bytes into text, whichever encoding Notepad, Excel or a school's system chose."""

import codecs
import re
from contextlib import suppress
from itertools import islice

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OURS = "áéíóúàèòïüñç"
_NEIGHBOURS = "ãõâêôëäö"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str | None:
    """The text with \\n for every line end, or None if these bytes are not text."""
    try:
        text = _wide(data) or _narrow(data)
    except UnicodeError:
        return None
    text = text.rstrip("\x00\x1a")  # padding, and the DOS end-of-file mark
    if _CONTROL.search(text):
        return None
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # With no mark, Latin letters in UTF-16 still give themselves away: every other byte is 0.
    start = data[:4096].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    return None


def _narrow(data: bytes) -> str:
    data = data.replace(codecs.BOM_UTF8, b"")
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        return _by_code_page(data)
    # UTF-8 that Excel opened as Windows text and saved again has "Ã±" for every "ñ".
    with suppress(UnicodeError):
        return text.encode("cp1252").decode("utf-8")
    return text


def _by_code_page(data: bytes) -> str:
    # A list pasted together from two files may be UTF-8 on some lines only.
    pieces = re.split(rb"([\r\n]+)", data, maxsplit=100_000)
    older = b"\n".join(piece for piece in pieces if not _is_utf8(piece))
    pages = ["cp1252", "mac_roman", "cp850"]
    if b"\r" in data and b"\n" not in data:  # only old Macs end their lines so
        pages.insert(0, pages.pop(1))
    page = max(pages, key=lambda page: _likelihood(older.decode(page, "replace")))
    return "".join(p.decode("utf-8" if _is_utf8(p) else page, "replace") for p in pieces)


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or "\ufffd" not in data.decode("utf-8", "replace")


def _likelihood(text: str) -> int:
    """How much a reading looks like our languages. The wrong code page scatters symbols."""
    text = f"  {text} "
    places = (match.start() for match in islice(re.finditer(r"[^\x00-\x7f]", text), 2000))
    return sum(_points(*text[at - 2 : at + 2]) for at in places)


def _points(earlier: str, before: str, sign: str, after: str) -> int:
    if sign in "ºª°":
        return 3 if before.isdigit() or before in "MNn." else -3
    if sign == "·":
        return 3 if (before + after).lower() == "ll" else 0
    if sign in "’´":  # d’Ors, l’Alba, O’Neill
        return 3 if before.lower() in "dlo" and not earlier.isalpha() else -1
    if sign in "–—“”«»…€¿¡":
        return -3 if before.isalpha() and after.isalpha() else 1
    if sign == "\xa0":
        return 1 if after.isupper() or not before.isalpha() or not after.isalpha() else 0
    if not sign.isalpha():
        return -3
    if (before.islower() and sign.isupper()) or (sign.islower() and after.isupper()):
        return -3
    if not before.isalpha() and not after.isalpha():
        return 0
    if sign.lower() == "ç" and after.lower() not in "aou" and after.isalpha():
        return 0
    return 3 if sign.lower() in _OURS else 1 if sign.lower() in _NEIGHBOURS else 0
