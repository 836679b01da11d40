"""Updates only parts of a window. pygame's `flip` copies all 8 MB of a 1080p one every time."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache

import pygame


@cache
def _sdl() -> ctypes.CDLL | None:
    """The copy of SDL that pygame has loaded, if it can be found."""
    try:
        sdl = ctypes.PyDLL("SDL2" if sys.platform == "win32" else pygame.window.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl if pygame.get_sdl_version()[0] == 2 else None


def show(window: pygame.Window, parts: Sequence[pygame.Rect]) -> bool:
    """Update these parts of the window. Returns False if the caller must flip all of it instead."""
    sdl = _sdl()
    handle = sdl and sdl.SDL_GetWindowFromID(window.id)
    if not (sdl and handle):
        return False
    rects = (ctypes.c_int * (4 * len(parts)))(*(side for part in parts for side in part))
    return not sdl.SDL_UpdateWindowSurfaceRects(ctypes.c_void_p(handle), rects, len(parts))
