"""Returns unused memory to the system."""

import ctypes
import gc
import sys
from functools import cache

M_MMAP_THRESHOLD, LARGE_BYTES = -3, 1_000_000


def release() -> None:
    """Collect garbage and trim the heap. It takes longer than a frame."""
    gc.collect()  # a screen and its widgets refer to each other, and so outlive the screen's use
    # glibc keeps the room of freed pictures, up to 100 MB, until it is asked for it.
    _tell_glibc("malloc_trim", 0)


@cache
def limit_large_blocks() -> None:
    """Stop glibc from keeping large freed blocks, such as a password check's 16 MB."""
    _tell_glibc("mallopt", M_MMAP_THRESHOLD, LARGE_BYTES)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        if found := getattr(ctypes.CDLL(None), function, None):
            found(*arguments)
