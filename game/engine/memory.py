"""Hands back to the system the memory of screens that have closed."""

import gc
import sys


def give_back() -> None:
    gc.collect()  # a screen and its widgets refer to each other, and so outlive the screen's use
    if sys.platform == "linux":
        import ctypes

        # glibc keeps the room of freed pictures, up to 100 MB, until it is asked for it.
        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
