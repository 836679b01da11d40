"""The files that any browser may fetch. None holds anything of the school."""

import html
import json
import re
from typing import NamedTuple

from game import i18n
from game.i18n import N_, _
from game.resources import ASSETS, files_in, read

# What the page can say by itself, for a child to read out.
NOTICES = {
    "connecting": N_("One moment…"),
    "waiting": N_("Waiting for your teacher to let you in."),
    "wrong": N_("This code is old or not right. Scan the one on your teacher's screen."),
    "full": N_("The room is full. Tell your teacher."),
    "out": N_("Your teacher has closed this seat."),
    "closed": N_("Tablets is closed. Thanks for playing!"),
    "elsewhere": N_("Recreo is open in another tab."),
    "lost": N_("The connection is lost. Trying again… Your finished rounds are safe."),
    "turn": N_("Turn me sideways!"),
    "old": N_("This browser is too old for Recreo. Tell your teacher."),
    "ask": N_("Ask to come in"),
    "here": N_("Play here"),
}
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".wav": "audio/wav",
    ".png": "image/png",
}


class PublicFile(NamedTuple):
    content_type: str
    content: bytes


class PublicFiles:
    """The page's files, read once and looked up by name, so that no URL reaches the disk."""

    def __init__(self) -> None:
        folder, sounds = ASSETS / "tablets", files_in(ASSETS / "sounds", ".wav")
        files = [*files_in(folder, ".js"), *files_in(folder, ".css"), *sounds, ASSETS / "icon.png"]
        self._files = {
            f"/{each.name}": PublicFile(_TYPES[each.suffix], read(each)) for each in files
        }
        self._template = read(folder / "index.html").decode()
        self._sounds = [sound.stem for sound in sounds]
        self._texts = {code: _notices_in(code) for code in i18n.LANGUAGES}
        self._pages = {code: self._page(code) for code in i18n.LANGUAGES}

    def find(self, path: str, language: str) -> PublicFile | None:
        path = path.partition("?")[0]
        return self._pages[language] if path == "/" else self._files.get(path)

    def _page(self, language: str) -> PublicFile:
        settings = json.dumps({"notices": self._texts, "sounds": self._sounds})
        page = self._template.format(
            language=language,
            settings=html.escape(settings),
            old=html.escape(self._texts[language]["old"]),
        )
        return PublicFile("text/html; charset=utf-8", page.encode())


def preferred_language(accept_language: str, otherwise: str) -> str:
    """The first of the browser's languages that Recreo has."""
    codes = (re.split("[-;]", each.strip().lower())[0] for each in accept_language.split(","))
    return next((code for code in codes if code in i18n.LANGUAGES), otherwise)


def _notices_in(language: str) -> dict[str, str]:
    with i18n.using(i18n.Locale(language)):
        return {name: _(text) for name, text in NOTICES.items()}
