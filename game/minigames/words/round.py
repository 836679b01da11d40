"""A round of the word game: one word, or three against the clock in a Contest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import pygame

from game.engine.input import BACKSPACE, ENTER, Input, Key, Text, Wheel
from game.i18n import _, minutes, plural
from game.letters import fold, is_word
from game.minigames.contract import CLASSIC, CONTEST, PRACTICE, Context, Result, Round, Summary
from game.minigames.words import tiles, view
from game.minigames.words.coach import reminder
from game.minigames.words.rules.puzzle import Puzzle, draw_answer
from game.ui import keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.parts import meter
from game.ui.theme import CORAL, CREAM, WHITE
from game.ui.widgets import Button

CONTEST_WORDS, CONTEST_TRIES, CONTEST_MS = 3, 6, 240_000
LOOK_MS = 2200  # at a finished word, unless the player starts typing the next
OWN_LETTERS = {"es": "ñ", "gl": "ñ", "ca": "ç"}


class WordRound(Round):
    patience_s = 180

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.language, self.length = context.options["language"], int(context.options["length"])
        self.contest = context.mode == CONTEST
        self.answers = context.words.answers(self.language, self.length)
        self.extra_keys = set(OWN_LETTERS.get(self.language, "") + "".join(self.answers))
        self.puzzles: list[Puzzle] = []
        self.typed = self.message = ""
        self.fits = self.scrolled = self.found_ms = self.next_word_ms = 0
        self.asked_to_give_up = False
        self._guessed_at = self._refused_at = -1e9
        self._next_word()

    @cached_property
    def accepted(self) -> frozenset[str]:
        return self.context.words.accepted(self.language, self.length)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[-1]

    @property
    def begun(self) -> bool:
        return len(self.puzzles) > 1 or bool(self.puzzle.guesses) or self.puzzle.given_up

    def _next_word(self) -> None:
        used = self.context.memory.setdefault(f"{self.language}{self.length}", [])
        answer = draw_answer(self.answers, used, self.context.rng)
        counted, tries = self.context.mode != CLASSIC, CONTEST_TRIES if self.contest else None
        self.puzzles.append(Puzzle(answer, count_repeats=counted, most_tries=tries))
        self.typed = self.message = ""
        self.stale = True

    def play(self, event: Input) -> None:
        arrows: dict[Input, int] = {Key(pygame.K_UP): 1, Key(pygame.K_DOWN): -1}
        if self.over:
            return
        if isinstance(event, Wheel) or event in arrows:
            self._scroll(-event.down if isinstance(event, Wheel) else arrows[event])
        elif isinstance(event, Text) and is_word(fold(event.char)):
            if self.puzzle.is_over:
                self._next_word()
            self.typed = (self.typed + fold(event.char))[: self.length]
            self.scrolled, self.asked_to_give_up = 0, False
        elif event == BACKSPACE:
            self.typed = self.typed[:-1]
        elif event == ENTER and self.typed:
            self._submit(self.typed)

    def _objection(self, word: str) -> str:
        if len(word) < self.length:
            return _("The word has {n} letters.", n=self.length)
        if word == self.puzzle.letters:
            return ""
        listed = any(word == fold(answer) for answer in self.answers)
        if not listed and self.context.words.is_rude(word, self.language):
            return _("Let's try a kinder word.")
        if self.context.mode != CLASSIC and word not in self.accepted:
            return _("That word is not in our dictionary. It costs no try.")
        return ""

    def _submit(self, word: str) -> None:
        self.message = self._objection(word)
        self.animate(1000)
        if self.message:
            self._refused_at = self.age
            self.app.sound.play("wrong")
            if len(word) == self.length and self.context.words.is_rude(word, self.language):
                self.typed = ""
            return
        puzzle = self.puzzle
        forgotten = puzzle.ignored_by(word)
        puzzle.guess(word)
        self.typed, self._guessed_at = "", self.age
        self.app.sound.play("right" if puzzle.found else "flip")
        if self.context.mode == PRACTICE:
            self.fits = puzzle.still_fitting(self.accepted)[-1]
            self.message = reminder(forgotten) if forgotten else ""
        if puzzle.is_over:
            self._word_ended()

    def _word_ended(self) -> None:
        answer = self.puzzle.answer.upper()
        if self.puzzle.found:
            self.found_ms, self.message = self.elapsed_ms, _("Yes! It is {word}.", word=answer)
        else:
            self.message = _("The word was {word}.", word=answer)
        self.typed, self.next_word_ms = "", self.elapsed_ms + LOOK_MS
        if not self.contest or len(self.puzzles) == CONTEST_WORDS:
            self.finish(1700)

    def _give_up(self) -> None:
        # Asked in place: a dialog would stop the clock with the clues still on view.
        self.asked_to_give_up = not self.asked_to_give_up
        if not self.asked_to_give_up:
            self.puzzle.given_up, self.focus = True, ""
            self._word_ended()

    def _hint(self) -> None:
        at, self.focus = self.puzzle.hint(), ""
        if at is None:
            self.message = _("Only one letter to go. You can do it!")
        else:
            letter = self.puzzle.letters[at].upper()
            self.message = _("Letter {n} is {letter}.", n=at + 1, letter=letter)

    def _scroll(self, rows: int) -> None:
        hidden = len(self.puzzle.guesses) + 1 - view.MOST_ROWS
        self.scrolled = max(0, min(hidden, self.scrolled + rows))

    def tick(self) -> None:
        if not self.contest:
            return
        self.stale |= self.elapsed_ms % 1000 == 10
        if self.elapsed_ms >= CONTEST_MS:
            self.puzzle.given_up, self.message = True, _("Time!")
            self.finish()
        elif self.puzzle.is_over and self.elapsed_ms >= self.next_word_ms:
            self._next_word()

    def result(self) -> Result:
        found = [puzzle for puzzle in self.puzzles if puzzle.found]
        tries = sum(len(puzzle.guesses) for puzzle in found)
        if self.contest:
            # A missed word costs all six tries, so that giving it up early gains nothing.
            tries += CONTEST_TRIES * (CONTEST_WORDS - len(found))
            outcome = "won" if len(found) == CONTEST_WORDS else "finished"
        else:
            outcome = "won" if found else "gave_up"
        words = [{"answer": p.answer, "found": p.found, "guesses": p.guesses} for p in self.puzzles]
        return Result(outcome, (-len(found), tries, self.found_ms), {"v": 1, "words": words})

    @cached_property
    def narrowing(self) -> list[list[int]]:
        return [puzzle.still_fitting(self.accepted) for puzzle in self.puzzles]

    def summary(self) -> Summary:
        found = sum(puzzle.found for puzzle in self.puzzles)
        tries = sum(len(puzzle.guesses) for puzzle in self.puzzles)
        figures = [
            (str(tries), plural("try", "tries", tries)),
            (minutes(self.elapsed_ms), _("time")),
            (str(len(self.accepted)), _("words at the start")),
        ]
        tip = _("Tip: start with a word that has many vowels.")
        if self.contest:
            figures.insert(0, (f"{found} / {CONTEST_WORDS}", _("words found")))
            headline = _("All three!") if found == CONTEST_WORDS else _("Good effort!")
            return Summary(headline, _("Brilliant!") if found == CONTEST_WORDS else tip, figures)
        reveal = _("The word was {word}.", word=self.puzzle.answer.upper())
        if found:
            return Summary(_("You found it!"), reveal, figures)
        return Summary(_("Good effort!"), f"{reveal} {tip}", figures)

    def _parts(self) -> tuple[Box, Box, Box, Box]:
        """The legend, the guesses, the side panel and the keyboard."""
        area = self.area
        keys = area.bottom(area.h * 0.29).centred(780)
        upper = area.trim(top=84, bottom=keys.h + 24)
        return upper.left(270), upper.centred(470).trim(top=-12), upper.right(250), keys

    def buttons(self) -> Iterator[Button]:
        _legend, rows, side, keys = self._parts()
        playing = not self.puzzle.is_over
        if self.context.mode == PRACTICE:
            box = self.area.top(58).trim(right=270).right(190)
            yield Button("hint", _("Hint"), box, self._hint, icon="lightbulb", enabled=playing)
        label = _("Skip this word") if self.contest else _("I give up")
        sure = self.asked_to_give_up
        yield Button(
            "give-up",
            _("Really?") if sure else label,
            self.area.top(58).right(250),
            self._give_up,
            size=24,
            colour=CORAL if sure else WHITE,
            enabled=playing,
        )
        if playing and len(self.puzzle.guesses) >= view.MOST_ROWS:
            up, down = Box(side.x, rows.y2 - 52, 120, 52).columns(2, 12)
            yield Button("older", "", up, lambda: self._scroll(1), icon="caret-up")
            yield Button("newer", "", down, lambda: self._scroll(-1), icon="caret-down")
        enye, cedilla = (letter.upper() * (letter in self.extra_keys) for letter in "ñç")
        last = f"{keyboard.ERASE}ZXCVBNM{cedilla}{keyboard.SEND}"
        known = self.puzzle.known()
        for key in keyboard.keys(keys, ("QWERTYUIOP", f"ASDFGHJKL{enye}", last), self._press_key):
            if mark := known.get(key.label.lower()):
                colour, badge = tiles.look(mark)
                yield replace(key, colour=colour, badge=badge)
            else:
                yield key

    def _press_key(self, key: str) -> None:
        self.play(keyboard.as_input(key))

    def paint_game(self, canvas: Canvas) -> None:
        legend, rows, side, _keys = self._parts()
        tiles.paint_legend(canvas, legend.top(330), count_repeats=self.puzzle.count_repeats)
        view.paint_rows(
            canvas,
            rows,
            self.puzzle,
            self.typed,
            scrolled=self.scrolled,
            flip_ms=1000 * self.progress(self._guessed_at, 1000),
            wobble=shake(self.progress(self._refused_at, 400)),
        )
        if self.contest:
            meter(canvas, side.top(64), "timer", minutes(CONTEST_MS - self.elapsed_ms + 999))
            view.paint_word_list(canvas, side.trim(top=82).top(150), self.puzzles, CONTEST_WORDS)
            side = side.trim(top=244)
        elif self.fits:
            canvas.sticker(side.top(110))
            canvas.text(str(self.fits), side.trim(top=8).top(56), 46)
            fit = plural("word still fits", "words still fit", self.fits)
            canvas.note(fit, side.inset(10, 0).trim(top=60).top(44), 20)
            side = side.trim(top=130)
        if self.message:
            canvas.sticker(side.top(116), CREAM, shadow=0)
            canvas.text(self.message, side.top(116).inset(14, 8), 22)

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        cards = box.columns(len(self.puzzles), 22)
        for puzzle, counts, card in zip(self.puzzles, self.narrowing, cards, strict=True):
            view.paint_narrowing(canvas, card, puzzle, counts, len(self.accepted))
