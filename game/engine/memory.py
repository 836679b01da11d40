"""Hands back to the system the memory of screens that have closed."""

import ctypes
import gc
import sys
from functools import cache

M_MMAP_THRESHOLD, LARGE_BYTES = -3, 1_000_000


def release() -> None:
    gc.collect()  # a screen and its widgets refer to each other, and so outlive the screen's use
    # glibc keeps the room of freed pictures, up to 100 MB, until it is asked for it.
    _tell_glibc("malloc_trim", 0)


@cache
def limit_large_blocks() -> None:
    """Left to choose, glibc would keep ever larger ones, such as a password check's 16 MB."""
    _tell_glibc("mallopt", M_MMAP_THRESHOLD, LARGE_BYTES)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        if found := getattr(ctypes.CDLL(None), function, None):
            found(*arguments)
