"""A stand-in for bcryptprimitives.dll, which Windows 10 has and Wine 8 lacks.

The spreadsheet reader takes its random numbers from there. This DLL holds no code: its one export
forwards to an older function that does the same. Recreo.exe uses it only if the real one is absent.
"""

import struct

NAME = "bcryptprimitives.dll"
FUNCTION, FORWARD_TO = "ProcessPrng", "advapi32.SystemFunction036"
PAGE, SECTOR = 0x1000, 0x200  # the one section is a page into memory and a sector into the file


def dll() -> bytes:
    exports = _exports()
    dos = struct.pack("<2s58xI", b"MZ", 64)
    # x86-64, one section, the size of the optional header, and "a DLL that can be run".
    coff = struct.pack("<4sHH12xHH", b"PE", 0x8664, 1, 240, 0x2022)
    optional = struct.pack("<H22xQII", 0x20B, 0x1_8000_0000, PAGE, SECTOR)  # address, alignments
    optional += struct.pack("<H6xH6x", 6, 6)  # the oldest Windows
    optional += struct.pack("<II4xHH36x", 2 * PAGE, SECTOR, 2, 0x160)  # sizes; may be moved
    optional += struct.pack("<III120x", 16, PAGE, len(exports))  # 16 tables, with exports first
    readable_data = 0x4000_0040
    section = struct.pack("<8s4I12xI", b".edata", len(exports), PAGE, SECTOR, SECTOR, readable_data)
    return (dos + coff + optional + section).ljust(SECTOR, b"\0") + exports.ljust(SECTOR, b"\0")


def _exports() -> bytes:
    addresses, names, ordinals, own_name = (PAGE + offset for offset in (40, 44, 48, 50))
    function = own_name + len(NAME) + 1
    forward = function + len(FUNCTION) + 1
    directory = struct.pack("<12x7I", own_name, 1, 1, 1, addresses, names, ordinals)
    texts = f"{NAME}\0{FUNCTION}\0{FORWARD_TO}\0".encode()
    return directory + struct.pack("<IIH", forward, function, 0) + texts
