"""Measures a workbook before it is opened.

Calamine lays each sheet out as a full grid, and when that does not fit in memory it ends the
whole program. One stray cell in a far corner of a tiny file is enough, so we look first.
"""

import io
import zipfile

ZIP = b"PK\x03\x04"
XLS = b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 50 * 2**20


class TooLarge(Exception):
    pass


def check(data: bytes) -> None:
    if data.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise TooLarge
