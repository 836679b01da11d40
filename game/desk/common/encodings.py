"""Lets the teacher name a file's encoding, when its accents were read wrongly."""

from collections.abc import Callable

from game.desk.common.dialogs import Choose
from game.i18n import _


def choose_encoding(chosen: str, pick: Callable[[str], object]) -> Choose[str]:
    labels = {
        "cp1252": "Windows",
        "mac_roman": "Mac",
        "cp850": _("An old DOS program"),
        "utf-8": "Unicode (UTF-8)",
    }
    text = _("Try each until the accents are right.")
    return Choose(_("Where was this file saved?"), labels, pick, chosen=chosen, text=text)
