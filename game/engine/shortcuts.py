"""Windows' shortcuts for Sticky, Filter and Toggle Keys, such as five presses of Shift.

Each opens a dialog that takes the keyboard from a kiosk, and links to the PC's settings.
"""

import ctypes
import sys
from typing import NamedTuple


class Feature(NamedTuple):
    get: int  # SystemParametersInfo's action for reading it; the next number writes it
    fields: int  # 32-bit ones in its structure, which starts with its size and its flags


STICKY_KEYS, FILTER_KEYS, TOGGLE_KEYS = Feature(0x3A, 2), Feature(0x32, 6), Feature(0x34, 2)
IN_USE, SHORTCUT = 0x1, 0x4


class AccessibilityShortcuts:
    """Nothing is written to the user's profile, so even after a crash, signing out restores it."""

    def __init__(self) -> None:
        self._disabled: list[Feature] = []

    def disable(self) -> None:
        for feature in (STICKY_KEYS, FILTER_KEYS, TOGGLE_KEYS):
            settings = _read(feature)
            # Someone who has the feature on needs it, and its shortcut too.
            if settings[1] & (IN_USE | SHORTCUT) == SHORTCUT:
                settings[1] &= ~SHORTCUT
                _call(feature.get + 1, settings)
                self._disabled.append(feature)

    def restore(self) -> None:
        while self._disabled:
            feature = self._disabled.pop()
            settings = _read(feature)
            settings[1] |= SHORTCUT
            _call(feature.get + 1, settings)


def _read(feature: Feature) -> list[int]:
    return _call(feature.get, [4 * feature.fields] + [0] * (feature.fields - 1))


def _call(action: int, settings: list[int]) -> list[int]:
    """Call SystemParametersInfo and return the structure. On other systems it does nothing."""
    if sys.platform == "win32":
        structure = (ctypes.c_uint32 * len(settings))(*settings)
        ctypes.windll.user32.SystemParametersInfoW(action, settings[0], structure, 0)
        settings = list(structure)
    return settings
