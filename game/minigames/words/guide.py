"""A first round of two guesses, told by a pointing hand and pictures, with nothing to read."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from game import languages
from game.engine.input import ENTER, Input, Text
from game.i18n import _
from game.letters import fold, is_word
from game.minigames.values import WordSource
from game.minigames.words import effects, tiles, view
from game.minigames.words.clues import NOTHING, clue
from game.ui import emoji, keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease, shake
from game.ui.screen import Screen
from game.ui.theme import BLUE, CREAM, MUTED, SUN, WHITE
from game.ui.widgets import Button, Widget

MOVE_MS, BOB_MS = 1100, 2400
LONG_AGO = -1e9


class Lesson(NamedTuple):
    guess: str
    answer: str
    guess_picture: str
    answer_picture: str


def lesson_in(language: str, words: WordSource) -> Lesson:
    record = languages.BY_CODE[language]
    guess, answer = record.guide_words or (record.example[0], record.example[-1])
    pictures = (words.picture(word, language) for word in (guess, answer))
    return Lesson(guess, answer, *(picture or effects.THINKING for picture in pictures))


class WordGuide(Screen):
    """The child copies a guess, and sees its green letter drop straight down and its yellow one
    slide across. Then they fill in the rest. Only the key under the hand does anything."""

    idle_timeout_s = 120

    def __init__(self, language: str, words: WordSource, done: Callable[[], object]) -> None:
        super().__init__()
        self.lesson = lesson = lesson_in(language, words)
        self.done = done
        self.marks = clue(lesson.answer, lesson.guess)
        self._key_rows = tiles.key_rows(language, ())
        # Where each marked letter goes in the second row, and where it comes from.
        self._carried = {
            lesson.answer.index(mark.lower()): at
            for at, mark in enumerate(self.marks)
            if mark != NOTHING
        }
        self._gaps = [at for at in range(len(lesson.answer)) if at not in self._carried]
        rest = "".join(lesson.answer[at] for at in self._gaps)
        self._script = f"{lesson.guess}{keyboard.SEND}{rest}{keyboard.SEND}"
        self._pressed_keys = 0
        self._moved_at = 0.0
        self._sent_at = [LONG_AGO, LONG_AGO]
        self._slipped_at = LONG_AGO
        self.focus = self._wanted_name
        self.animate(BOB_MS)

    @property
    def wanted(self) -> str:
        """The key to press next, or "" at the end."""
        return self._script[self._pressed_keys : self._pressed_keys + 1]

    @property
    def _guesses(self) -> int:
        return self._script[: self._pressed_keys].count(keyboard.SEND)

    def _press_key(self, key: str) -> None:
        self.animate(view.FLIP_MS + MOVE_MS + BOB_MS)
        self._moved_at = self.age
        if fold(key) != self.wanted:
            self._slipped_at = self.age
            return
        if key == keyboard.SEND:
            self._sent_at[self._guesses] = self.age
            self.app.sound.play("right" if self._guesses else "flip")
        self._pressed_keys += 1
        self.focus = self._wanted_name if self.wanted else "done"

    def react(self, event: Input) -> bool:
        if self.wanted and isinstance(event, Text) and is_word(fold(event.char)):
            self._press_key(event.char)
        elif self.wanted and event == ENTER and self.focus != "skip":
            self._press_key(keyboard.SEND)
        else:
            return False
        return True

    def back(self) -> None:
        self.done()

    def _keys(self) -> Iterator[Button]:
        box = view.parts(self.area).keys
        for key in keyboard.keys(box, self._key_rows, self._press_key):
            wanted = key.name == self._wanted_name
            yield replace(key, colour=BLUE if wanted else WHITE, focusable=wanted)

    @property
    def _wanted_name(self) -> str:
        return "key:enter" if self.wanted == keyboard.SEND else f"key:{self.wanted}"

    def widgets(self) -> Iterator[Widget]:
        if self.wanted:
            skip = self.area.top(58).right(220)
            yield Button("skip", _("Skip"), skip, self.done, icon="skip-forward")
            yield from self._keys()
        else:
            box = view.parts(self.area).keys.centred(380, 96)
            yield Button("done", _("Play"), box, self.done, icon="play", colour=SUN, size=40)

    def _rows(self) -> list[Box]:
        room = view.parts(self.area).rows.centred(760, 350)
        return [room.top(104), room.bottom(104)]

    def paint(self, canvas: Canvas) -> None:
        lesson, (upper, lower) = self.lesson, self._rows()
        captions = (_("Copy the word"), _("Green stays. Yellow moves."), _("You found it!"))
        canvas.text(captions[self._guesses], self.area.top(58).inset(240, 0), 36)
        first, second = (tiles.row_of_tiles(row, len(lesson.answer)) for row in (upper, lower))
        emoji.draw(canvas, lesson.guess_picture, upper.left(104))
        if not self._guesses:
            for at, square in enumerate(first):
                look = tiles.TYPED if at < self._pressed_keys else tiles.FAINT
                tiles.tile(canvas, square, lesson.guess[at], look)
        else:
            flip = self.progress(self._sent_at[0], view.FLIP_MS)
            view.paint_guess(canvas, first, lesson.guess, self.marks, view.RowMotion(flip))
        self._paint_answer(canvas, lower, first, second)

    def _paint_answer(self, canvas: Canvas, row: Box, first: list[Box], second: list[Box]) -> None:
        lesson, card = self.lesson, row.left(104)
        moved = self.progress(self._sent_at[0] + view.FLIP_MS, MOVE_MS) if self._guesses else 0
        if not moved:
            canvas.sticker(card, CREAM)
            canvas.icon("question", card.centre, 60)
            for square in second:
                tiles.tile(canvas, square, "", tiles.FAINT)
            return
        emoji.draw(canvas, lesson.answer_picture, card, zoom=effects.pop_zoom(min(1, moved * 3)))
        self._paint_signs(canvas, first, second)
        if not self.wanted:
            since = self._sent_at[1]
            party = self.progress(since + view.FLIP_MS, effects.PARTY_MS)
            motion = view.RowMotion(self.progress(since, view.FLIP_MS), party=party)
            view.paint_guess(canvas, second, lesson.answer, lesson.answer.upper(), motion)
            effects.paint_sparks(canvas, card, party)
            return
        typed = self._gaps[: self._pressed_keys - len(lesson.guess) - 1]
        for at in self._gaps:
            look = tiles.TYPED if at in typed else tiles.FAINT
            tiles.tile(canvas, second[at], lesson.answer[at], look)
        for at, source in self._carried.items():
            start, end, share = first[source], second[at], ease(moved)
            square = start.move((end.x - start.x) * share, (end.y - start.y) * share)
            tiles.tile(canvas, square, lesson.answer[at], self.marks[source])

    def _paint_signs(self, canvas: Canvas, first: list[Box], second: list[Box]) -> None:
        """A trail of dots from each marked letter to its place, and a cross under the others."""
        for at, source in self._carried.items():
            (x, _y), (x2, _y2) = first[source].centre, second[at].centre
            y, y2 = first[source].y2 + 20, second[at].y - 16
            look = tiles.colour_of(self.marks[source])
            dots = round(math.dist((x, y), (x2, y2)) / 26)
            for dot in range(dots + 1):
                spot = around((x + (x2 - x) * dot / dots, y + (y2 - y) * dot / dots), 16)
                canvas.sticker(spot, look, radius=8, shadow=0, outline=2)
        for square, mark in zip(first, self.marks, strict=True):
            if mark == NOTHING:
                canvas.icon("x", (square.centre[0], square.y2 + 22), 28, MUTED)

    def paint_over(self, canvas: Canvas) -> None:
        key = next((key for key in self._keys() if key.name == self._wanted_name), None)
        if key:
            bob = 12 * abs(math.sin(4 * math.pi * self.progress(self._moved_at, BOB_MS)))
            x = key.box.centre[0] + shake(self.progress(self._slipped_at, 400))
            hand = around((x, key.box.y - 26 - bob), 76)
            emoji.draw(canvas, "word-game/backhand-index-pointing-down", hand)
