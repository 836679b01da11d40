"""AltGr on a locked Windows PC.

While the keyboard is grabbed, SDL keeps Ctrl and Alt from Windows, which then types 2 for AltGr+2
instead of @. So we ask the keyboard layout what the key types with AltGr.
"""

import ctypes
import sys

VK_SHIFT, VK_CONTROL, VK_MENU = 0x10, 0x11, 0x12
DOWN, NEEDS_SHIFT, KEEP_DEAD_KEY_STATE = 0x80, 0x100, 0x4


def with_altgr(text: str) -> str:
    """What the key that typed `text` types with AltGr, which may be nothing.

    Text that AltGr has already changed stays as it is, and so does any on other systems.
    """
    if sys.platform == "win32" and len(text) == 1:
        user32 = ctypes.windll.user32
        key = user32.VkKeyScanW(ord(text)) & 0xFFFF
        if key != 0xFFFF:  # a key of this layout types it
            state, typed = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
            state[VK_CONTROL] = state[VK_MENU] = DOWN
            state[VK_SHIFT] = DOWN if key & NEEDS_SHIFT else 0
            count = user32.ToUnicode(key & 0xFF, 0, state, typed, len(typed), KEEP_DEAD_KEY_STATE)
            return typed.value[: abs(count)]  # a dead key, such as ~, counts as -1
    return text
