"""Windows' shortcuts for Sticky, Filter and Toggle Keys, such as five presses of Shift.

Each opens a dialog that takes the keyboard from a kiosk, and links to the PC's settings.
"""

import sys
from typing import NamedTuple


class Feature(NamedTuple):
    get: int  # SystemParametersInfo's action for reading it; the next number writes it
    numbers: int  # in its structure, which starts with its size and its flags


STICKY_KEYS, FILTER_KEYS, TOGGLE_KEYS = Feature(0x3A, 2), Feature(0x32, 6), Feature(0x34, 2)
IN_USE, SHORTCUT = 0x1, 0x4


class Shortcuts:
    """Nothing is written to the user's profile, so even after a crash, signing out restores it."""

    def __init__(self) -> None:
        self._switched_off: list[Feature] = []

    def switch_off(self) -> None:
        for feature in (STICKY_KEYS, FILTER_KEYS, TOGGLE_KEYS):
            settings = _read(feature)
            # Someone who has the feature on needs it, and its shortcut too.
            if settings[1] & (IN_USE | SHORTCUT) == SHORTCUT:
                settings[1] &= ~SHORTCUT
                _call(feature.get + 1, settings)
                self._switched_off.append(feature)

    def put_back(self) -> None:
        while self._switched_off:
            feature = self._switched_off.pop()
            settings = _read(feature)
            settings[1] |= SHORTCUT
            _call(feature.get + 1, settings)


def _read(feature: Feature) -> list[int]:
    return _call(feature.get, [4 * feature.numbers] + [0] * (feature.numbers - 1))


def _call(action: int, settings: list[int]) -> list[int]:
    """Gives the structure as Windows left it. On other systems no flag is ever set."""
    if sys.platform == "win32":
        import ctypes

        structure = (ctypes.c_uint32 * len(settings))(*settings)
        ctypes.windll.user32.SystemParametersInfoW(action, settings[0], structure, 0)
        settings = list(structure)
    return settings
