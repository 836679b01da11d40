"""The text in a field, and the ways to edit it. Nothing here is drawn."""

import unicodedata

import pygame

from game.engine.input import Key, Text
from game.engine.window import Display


class TextBuffer:
    """The text, caret and selection of a field. The screen keeps this, and shows it in a `Field`.

    The selection lies between `anchor` and `caret`, which count characters. With `lines`, the text
    may hold line breaks: Enter makes one, and the field needs a tall box.
    """

    def __init__(
        self,
        text: str = "",
        limit: int = 20,
        secret: bool = False,
        digits: bool = False,
        *,
        lines: bool = False,
    ) -> None:
        self.limit, self.secret, self.digits, self.lines = limit, secret, digits, lines
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self.caret = self.anchor = len(text)
        self.scrolled = 0  # the first character on view, or with `lines` the first row
        self.overflowed = False  # the last edit did not all fit

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        self.caret = max(0, min(place, len(self._text)))
        if not selecting:
            self.anchor = self.caret

    def select_word(self, place: int) -> None:
        """Select the word at a position. A secret is selected whole, to hide its spaces."""
        start = end = place
        while start and (self.secret or self._text[start - 1].isalnum()):
            start -= 1
        while end < len(self._text) and (self.secret or self._text[end].isalnum()):
            end += 1
        self.anchor, self.caret = start, end

    def add(self, new: str) -> None:
        """Put text in place of the selection, or as much of it as fits."""
        if self.digits and new:
            new = "".join(char for char in new if char in "0123456789")
            if not new:
                return
        start, end = self.selection
        room = max(0, self.limit - len(self._text) + end - start)
        self.overflowed = len(new) > room
        self._text = self._text[:start] + new[:room] + self._text[end:]
        self.move_to(start + len(new[:room]))

    def erase(self, step: int = -1) -> None:
        """Delete the selection, or else the character before the caret (after, with step 1)."""
        if self.anchor == self.caret:
            self.move_to(self.caret + step, selecting=True)
        self.add("")

    def edit(self, event: Key | Text, clipboard: Display) -> bool:
        """Do what a key does in any text field. False if it does nothing there."""
        if isinstance(event, Text):
            self.add((self.digits and event.digit) or event.char)
        elif event.ctrl:
            self._command(event.code, clipboard)
        elif event.code in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.erase(-1 if event.code == pygame.K_BACKSPACE else 1)
        elif event.code == pygame.K_RETURN and self.lines:
            self.add("\n")
        elif self._text and (place := self._destination(event)) is not None:
            self.move_to(place, selecting=event.shift)
        else:
            return False
        return True

    def _destination(self, key: Key) -> int | None:
        start, end = self.selection
        by_one = key.shift or start == end
        return {
            pygame.K_LEFT: self.caret - 1 if by_one else start,
            pygame.K_RIGHT: self.caret + 1 if by_one else end,
            pygame.K_HOME: self._text.rfind("\n", 0, self.caret) + 1,
            pygame.K_END: f"{self._text}\n".index("\n", self.caret),
        }.get(key.code)

    def _command(self, code: int, clipboard: Display) -> None:
        start, end = self.selection
        if code == pygame.K_a:
            self.anchor, self.caret = 0, len(self._text)
        elif code == pygame.K_v:
            if pasted := self._tidied(clipboard.paste()):
                self.add(pasted)
        elif start < end and not self.secret:
            clipboard.copy(self._text[start:end])
            if code == pygame.K_x:
                self.erase()

    def _tidied(self, pasted: str) -> str:
        # Cut first, since a whole book may be on the clipboard. Enough is left to overflow.
        text = unicodedata.normalize("NFC", pasted[: 4 * self.limit + 1000])
        text = "".join(map(self._plain, text.replace("\r\n", "\n")))
        return text if self.lines else " ".join(filter(None, text.strip().split("\n")))

    def _plain(self, char: str) -> str:
        """Drop an unprintable character. Tabs stay: they separate a pasted table's columns."""
        if char.isprintable() or (char == "\t" and self.lines):
            return char
        if char in "\n\r\v\u2028\u2029":
            return "\n"
        return " " if char.isspace() else ""
