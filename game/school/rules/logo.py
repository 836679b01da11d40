"""The school's logo: which pictures may be one, and how it travels as text."""

import binascii
import struct

MAX_BYTES = 300_000
MAX_SIDE = 2_000  # pixels. A small file can unpack into a picture that fills an old PC's memory.
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff"
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)  # the kinds of JPEG that every program reads


def size(picture: bytes) -> tuple[int, int] | None:
    """The width and height of a PNG or a JPEG, from its header alone."""
    try:
        if picture.startswith(_PNG):
            width, height = struct.unpack_from(">II", picture, len(_PNG))
            return width, height
        at = 2
        while picture.startswith(_JPEG):
            mark, kind, length, _bits, height, width = struct.unpack_from(">BBHBHH", picture, at)
            if mark != 0xFF:
                break
            if kind in _JPEG_FRAMES:
                return width, height
            at += 1 if kind == 0xFF else 2 + length
    except struct.error:
        pass
    return None


def fits(picture: bytes) -> bool:
    sides = size(picture) or (0,)
    return len(picture) <= MAX_BYTES and all(0 < side <= MAX_SIDE for side in sides)


def to_text(picture: bytes) -> str:
    return binascii.b2a_base64(picture, newline=False).decode()


def from_text(text: str) -> bytes:
    """Decode base64. Invalid text gives no bytes."""
    try:
        return binascii.a2b_base64(text, strict_mode=True)
    except ValueError:
        return b""
