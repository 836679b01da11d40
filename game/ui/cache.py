"""A least-recently-used cache of pictures, bounded in pixels. All seats share it, on the loop.

A key must name all that the picture depends on, including any translated text in it.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping

import pygame

Pictures = Mapping[Hashable, pygame.Surface]

_pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
_pixels = 0
_budget = _least_budget = 2_000_000


def fit_to_window(window: tuple[int, int]) -> None:
    """Allow a window's worth of pixels, which is more than any one screen uses."""
    global _budget
    _budget = max(_least_budget, window[0] * window[1])


def reserve(pixels: int) -> None:
    """Allow at least this many, for a process with many seats."""
    global _least_budget
    _least_budget = pixels


def cached(key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
    """Return the picture under this key, calling `make` if there is none."""
    picture = _pictures.get(key)
    if picture is None:
        keep({key: (picture := make())})
    else:
        _pictures.move_to_end(key)
    return picture


def keep(pictures: Pictures) -> None:
    """Add pictures that were made elsewhere, such as on the worker."""
    global _pixels
    for key, picture in pictures.items():
        if key not in _pictures:
            _pictures[key] = picture
            _pixels += _cost(picture)
        _pictures.move_to_end(key)
    while _pixels > _budget and len(_pictures) > 1:
        _pixels -= _cost(_pictures.popitem(last=False)[1])


def _cost(picture: pygame.Surface) -> int:
    return picture.width * picture.height + 200  # even a tiny one takes room for its key
