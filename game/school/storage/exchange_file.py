"""The bytes of a .recreo file: a checksum, then compressed lines, each a header or a row."""

import gzip
import hashlib
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from game import __version__
from game.i18n import _
from game.refusal import Refusal
from game.school.storage import merging, row_format, schema
from game.school.storage.checks import is_id, is_school, require
from game.school.storage.row_format import Erased, Fact, RoundRow, Row
from game.school.storage.upgrades.rows import Conversion

MAGIC = b"RECREO\r\n"
VERSION = 3
MAX_FILE = 100_000_000
MAX_UNPACKED = 1_000_000_000
MAX_LINE = 4_000_000
MAX_ROWS = 1_000_000
_START = len(MAGIC) + 2 + 32  # the version and a SHA-256 follow the magic
_A_ROUND = b'["rounds",'

Progress = Callable[[float], None]


def write(file: BinaryIO, path: Path, header: Mapping[str, object], rows: Iterable[Row]) -> None:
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
    """An open file whose checksum is right. Its faults are Refusals, never the database's.

    Its erasures and facts are in memory, and its rounds are read as they are asked for. Those of
    an earlier version are converted.
    """

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file, self._path = file, path
        self.header: dict[str, Any] = {}
        self.version = self._check_envelope()
        with self._unpacked() as packed:
            self._check_size(packed)
        with self._unpacked() as packed:
            header = json.loads(packed.readline(MAX_LINE).decode())
            require(isinstance(header, dict) and is_id(header.get("event")), "header")
            self.header = header
            require(self.version < 3 or is_school(header.get("school")), "school")
            rows = [_row(line) for line in _lines(packed) if not line.startswith(_A_ROUND)]
            self.erased = [row for row in rows if isinstance(row, Erased)]
            self.facts = [row for row in rows if isinstance(row, Fact)]
            self._conversion = Conversion(self.facts) if self.version < 3 else None
        if self._conversion:
            self.facts = self._conversion.facts

    def rounds(self, progress: Progress = lambda done: None) -> Iterator[Row]:
        """The rounds, and any facts that converting them makes."""
        rounds = self._rounds(progress)
        return self._conversion.rounds(rounds) if self._conversion else rounds

    def _rounds(self, progress: Progress) -> Iterator[RoundRow]:
        with self._unpacked() as packed:
            size = os.fstat(self._file.fileno()).st_size
            packed.readline(MAX_LINE)
            lines = (line for line in _lines(packed) if not line.startswith(b'["facts",'))
            while rows := list(map(_row, islice(lines, merging.PAGE))):
                yield from (row for row in rows if isinstance(row, RoundRow))
                progress(self._file.tell() / size)

    def refusal(self) -> Refusal:
        """The error for invalid content: a newer version wrote it, or else it is damaged."""
        if _numbers(self.header.get("recreo")) > _numbers(__version__):
            return schema.newer(self._path.name)
        return Refusal(_("{file} is damaged. Save a new copy on its PC.", file=self._path.name))

    def _check_envelope(self) -> int:
        """Check the magic, size and checksum, and return the file's version."""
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
        return version

    def _check_size(self, packed: gzip.GzipFile) -> None:
        """Refuse a file that is past the limits by counting its lines, before parsing any."""
        lines = 0
        while chunk := packed.read(2**20):
            lines += chunk.count(b"\n")
            if lines > MAX_ROWS + 1 or packed.tell() > MAX_UNPACKED:
                raise _too_large(self._path)

    @contextmanager
    def _unpacked(self) -> Iterator[gzip.GzipFile]:
        try:
            self._file.seek(_START)
            with gzip.GzipFile(fileobj=self._file, mode="rb") as packed:
                yield packed
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
            raise self.refusal() from error
        except OSError as error:
            raise _unreadable(self._path, error) from error


def _lines(packed: gzip.GzipFile) -> Iterator[bytes]:
    while line := packed.readline(MAX_LINE):
        require(line.endswith(b"\n"), "line")
        yield line


def _row(line: bytes) -> Row:
    return row_format.from_line(json.loads(line.decode()))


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
