"""Writing a file that a teacher asked for, without losing the one that had its name."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from game.i18n import _
from game.refusal import Refusal
from game.school.storage import files

# Told how much is done, from 0 to 1.
Progress = Callable[[float], None]


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` whole, or leaves it as it was."""
    with _refusing(path), files.replacing(path) as draft, draft.open("w+b") as file:
        yield file


@contextmanager
def keeping(path: Path, unless: Callable[[], bool] = lambda: False) -> Iterator[Path | None]:
    """Copy a file that is about to be written over to "name (1).ext", and give that name.

    If the writing fails, the file is still there, and the copy is taken away again.
    """
    with _refusing(path):
        kept = None
        if path.exists() and not path.is_file():
            raise Refusal(_("{file} is not a file. Choose another name.", file=path))
        if path.exists() and path.stat().st_size and not unless():
            names = (path.with_stem(f"{path.stem} ({number})") for number in count(1))
            kept = next(name for name in names if not os.path.lexists(name))
            with files.replacing(kept) as draft:
                shutil.copyfile(path, draft)
    try:
        yield kept
    except BaseException:
        if kept:
            with suppress(OSError):
                files.delete(kept)
        raise


def supersedes(new: Path, old: Path) -> bool:
    """Whether `old` looks like an earlier edition of the same report: alike, and no larger."""
    try:
        # Compression makes two editions of one workbook differ by a few bytes.
        slack = 64 if new.suffix.lower() == ".xlsx" else 0
        return old.stat().st_size <= new.stat().st_size + slack and _layout(old) == _layout(new)
    except Exception:  # A zip file that is not ours can fail in many ways, and is then kept.
        return False


def _layout(report: Path) -> object:
    if report.suffix.lower() != ".xlsx":
        with report.open("rb") as file:
            return file.readline(10_000)
    import zipfile

    with zipfile.ZipFile(report) as book, book.open("xl/workbook.xml") as index:
        sheets = re.findall(rb'<sheet [^>]*name="([^"]*)"', index.read(100_000))
        # Excel signs the workbook anew if a teacher edits it.
        return sheets, book.getinfo("docProps/app.xml").CRC


def kept_text(kept: Path) -> str:
    return _("The file that had that name is kept as {file}.", file=kept.name)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise Refusal(
            _(
                "{file} could not be written. Close it if it is open, or choose another folder.",
                file=path,
            )
        ) from error
    except OSError as error:
        raise Refusal(
            _("{file} could not be written: {cause}.", file=path, cause=error.strerror or error)
        ) from error
