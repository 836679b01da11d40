"""The bytes of a .recreo file: a checksum, then compressed lines, each a header or a row."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from game import __version__
from game.i18n import _
from game.refusal import Refusal
from game.school.saving import Progress
from game.school.storage import merging, row_format, schema
from game.school.storage.checks import Invalid, is_id, require

MAGIC = b"RECREO\r\n"
VERSION = 2
MAX_FILE = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_LINE = 4_000_000
MAX_ROWS = 1_000_000
_START = len(MAGIC) + 2 + 32  # the version and a SHA-256 follow the magic


def write(
    file: BinaryIO, path: Path, header: Mapping[str, object], rows: Iterable[row_format.Row]
) -> None:
    file.write(MAGIC + VERSION.to_bytes(2) + bytes(32))
    with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
        packed.write(_line({**header, "recreo": __version__}))
        for count, row in enumerate(rows, 1):
            packed.write(_line(row_format.to_line(row)))
            if count > MAX_ROWS or packed.tell() > MAX_UNPACKED:
                raise _too_large(path)
    if file.tell() > MAX_FILE:
        raise _too_large(path)
    digest = _digest(file)
    file.seek(_START - len(digest))
    file.write(digest)


@contextmanager
def opened(path: Path) -> Iterator["Incoming"]:
    try:
        if path.exists() and not path.is_file():
            raise _foreign(path)
        with path.open("rb") as file:
            yield Incoming(file, path)
    except OSError as error:
        raise _unreadable(path, error) from error


class Incoming:
    """An open file whose checksum is right. Its faults are Refusals, never the database's."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file, self._path = file, path
        self.header: dict[str, Any] = {}
        self._check_envelope()
        header = next(self._lines(lambda done: None), None)
        if not isinstance(header, dict) or not is_id(header.get("event")):
            raise self.refusal()
        self.header = header

    def rows(self, progress: Progress = lambda done: None) -> Iterator[row_format.Row]:
        lines = self._lines(progress)
        next(lines)
        try:
            yield from map(row_format.from_line, lines)
        except Invalid as error:
            raise self.refusal() from error

    def refusal(self) -> Refusal:
        """For content that we cannot take. From a later version, that is not damage."""
        if _numbers(self.header.get("recreo")) > _numbers(__version__):
            return schema.newer(self._path.name)
        return Refusal(_("{file} is damaged. Export it again from its PC.", file=self._path.name))

    def _check_envelope(self) -> None:
        start = self._file.read(_START)
        if not start.startswith(MAGIC):
            raise _foreign(self._path)
        version = int.from_bytes(start[len(MAGIC) : len(MAGIC) + 2])
        if version > VERSION:
            raise schema.newer(self._path.name)
        if self._path.stat().st_size > MAX_FILE:
            raise _too_large(self._path)
        if version < 1 or _digest(self._file) != start[-32:]:
            raise self.refusal()

    def _lines(self, progress: Progress) -> Iterator[Any]:
        file = self._file
        try:
            size = file.seek(0, 2)
            file.seek(_START)
            with gzip.GzipFile(fileobj=file, mode="rb") as packed:
                unpacked = 0
                for number, line in enumerate(iter(lambda: packed.readline(MAX_LINE), b"")):
                    unpacked += len(line)
                    if number > MAX_ROWS or unpacked > MAX_UNPACKED:
                        raise _too_large(self._path)
                    require(line.endswith(b"\n"), "line")
                    yield json.loads(line.decode())
                    if number % merging.PAGE == 0:
                        progress(file.tell() / size)
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
            raise self.refusal() from error
        except OSError as error:
            raise _unreadable(self._path, error) from error


def _numbers(version: object) -> list[int]:
    return [int(part) for part in re.findall("[0-9]{1,9}", str(version))[:3]]


def _line(value: object) -> bytes:
    return row_format.to_json(value).encode() + b"\n"


def _digest(file: BinaryIO) -> bytes:
    file.seek(_START)
    digest = hashlib.sha256()
    while chunk := file.read(2**20):
        digest.update(chunk)
    return digest.digest()


def _foreign(path: Path) -> Refusal:
    return Refusal(_("{file} is not a Recreo event or results file.", file=path.name))


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(
        _("{file} could not be read: {cause}.", file=path, cause=error.strerror or error)
    )


def _too_large(path: Path) -> Refusal:
    return Refusal(
        _("{file} is too large: the limit is 100 MB and a million records.", file=path.name)
    )
