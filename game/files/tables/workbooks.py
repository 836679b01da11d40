"""Excel and LibreOffice files, read through python-calamine."""

import io
from collections.abc import Iterator

from game.files.tables import workbook_size
from game.i18n import _
from game.refusal import Refusal


def is_workbook(data: bytes) -> bool:
    return data.startswith((workbook_size.ZIP, workbook_size.XLS))


def unreadable(name: str) -> Refusal:
    return Refusal(
        _(
            "{file} is damaged, has a password, or is not a table. Save it again as .xlsx or .csv.",
            file=name,
        )
    )


def too_large(name: str) -> Refusal:
    return Refusal(
        _("{file} is too large once opened. Copy just the list into a new workbook.", file=name)
    )


def sheets(data: bytes, name: str) -> list[tuple[str, Iterator[list[str]]]]:
    """The name and the rows of each visible sheet, from its first row and column."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook_size.check(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [
            (about.name, book.get_sheet_by_index(index).to_python(skip_empty_area=False))
            for index, about in enumerate(book.sheets_metadata)
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        ]
    except workbook_size.TooLarge as error:
        raise too_large(name) from error
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise unreadable(name) from error
    return [(title, (list(map(_text, row)) for row in rows)) for title, rows in found]


def _text(value: object) -> str:
    # A spreadsheet keeps year 1 as the number 1.0.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
