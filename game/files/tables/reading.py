"""Opens a teacher's file, which is known by its content and not by its name."""

import re
from pathlib import Path

from game.files.tables import accents, delimited, web_pages, workbooks, xml_lists
from game.files.tables.sheets import Limits, Sheet, tidy
from game.i18n import _
from game.refusal import Refusal

MAX_MEGABYTES = 10
MAX_TAGS = 1_000_000

_DOCUMENTS = (b"%PDF", b"\x89PNG", b"{\\rtf", b"MIME-Version:")


def read(path: Path, encoding: str = "") -> list[Sheet]:
    """The visible sheets that hold anything. With no `encoding`, that of a text is guessed."""
    content = text_or_sheets(path, encoding)
    sheets = [delimited.parse(content, path.name)] if isinstance(content, str) else content
    return [sheet for sheet in sheets if sheet.rows]


def text_or_sheets(
    path: Path, encoding: str = "", suspect: str = "", trusted: str = "", markup: str = "<"
) -> str | list[Sheet]:
    """Like `read`, but plain text comes back whole, for a reader that splits it in its own way.

    If the encoding was guessed, the `suspect` letters count as unreadable, and the `trusted` signs
    do not. Text that begins with the pattern `markup` is read as a web page or XML.
    """
    data, limits = _contents(path), Limits(path.name)
    if data.startswith(_DOCUMENTS):
        raise _unreadable(path.name)
    if workbooks.is_workbook(data):
        try:
            sheets = [Sheet(tidy(n), limits.rows(r)) for n, r in workbooks.read(data, limits)]
        except Refusal:
            raise
        except Exception as error:  # on a damaged file, the libraries may raise anything
            raise _unreadable(path.name) from error
        return [delimited.split_packed(sheet, path.name) for sheet in sheets]
    text = _decode(data, encoding, suspect, trusted, path.name)
    is_markup = re.match(markup, text.lstrip(), re.IGNORECASE)
    return _read_markup(text.lstrip(), limits) if is_markup else text


def _contents(path: Path) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    try:
        if not path.is_file():
            raise Refusal(_("There is no file called {file}.", file=path))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(
            _("{file} could not be opened: {cause}.", file=path.name, cause=error.strerror)
        ) from error
    if len(data) > limit:
        raise Refusal(
            _("{file} is larger than the limit of {size} MB.", file=path.name, size=MAX_MEGABYTES)
        )
    return data


def _decode(data: bytes, encoding: str, suspect: str, trusted: str, file: str) -> str:
    """The text, with \\n for every line end."""
    import ftfy  # 10 MB, which a PC that plays with Recreo's own words never needs

    data = data.removesuffix(b"\x1a")  # DOS's end-of-file mark
    try:
        text, used = (data.decode(encoding), "") if encoding else ftfy.guess_bytes(data)
    except (UnicodeError, LookupError) as error:
        if not encoding:
            raise _unreadable(file) from error
        raise Refusal(_("{file} cannot be read as {name}.", file=file, name=encoding)) from error
    text = text.lstrip("\ufeff").rstrip("\x00")  # a byte-order mark, and padding
    if re.search(r"[\x01-\x08\x0e-\x12]", text) or 0 < text.count("\x00") < len(text) / 4:
        raise _unreadable(file)
    if "\x00" in text:
        raise Refusal(
            _(
                "The encoding of {file} was not recognised. "
                "Save it again as UTF-8, or name it: --encoding utf-16-le, for example.",
                file=file,
            )
        )
    if used and not used.startswith("utf"):
        text = accents.mark_suspects(text, suspect, trusted)
    return re.sub(r"\r\r?\n|\r", "\n", re.sub(r"[\x80-\x84\x86-\x9f]", "\ufffd", text))


def _read_markup(text: str, limits: Limits) -> list[Sheet]:
    if text.count("<") > MAX_TAGS:
        raise limits.too_large()
    is_page = re.search(r"<(html|body|t[dh])[\s>]", text, re.IGNORECASE)
    try:
        return web_pages.read(text, limits) if is_page else xml_lists.read(text, limits)
    except ValueError as error:
        raise _unreadable(limits.file) from error


def _unreadable(file: str) -> Refusal:
    return Refusal(
        _(
            "{file} is damaged, has a password, or is not a table. Save it again as .xlsx or .csv.",
            file=file,
        )
    )
