"""Hands back to the system the memory of screens that have closed."""

import gc
import sys

M_MMAP_THRESHOLD, LARGE_BYTES = -3, 1_000_000


def give_back() -> None:
    gc.collect()  # a screen and its widgets refer to each other, and so outlive the screen's use
    if sys.platform == "linux":
        import ctypes

        # glibc keeps the room of freed pictures, up to 100 MB, until it is asked for it.
        libc = ctypes.CDLL(None)
        if hasattr(libc, "malloc_trim"):
            libc.malloc_trim(0)
            # Left to choose, it would keep ever larger blocks, such as a password check's 16 MB.
            libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
