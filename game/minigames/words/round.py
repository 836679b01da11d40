"""The screen of a round: it turns input into moves of a `WordsState`, and shows the result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import pygame

from game.engine.input import ENTER, Input, Key, Text, Wheel, erases
from game.i18n import _, minutes, plural
from game.letters import fold, is_word
from game.minigames.classmates import paint_classmates
from game.minigames.contract import CONTEST, PRACTICE, Context, Distance, Result, Round, Summary
from game.minigames.values import Cheer
from game.minigames.words import coach, effects, results, tiles, view
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.state import CONTEST_MS, Phase, WordsState
from game.minigames.words.rules.vocabulary import gather
from game.ui import emoji, keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.parts import meter
from game.ui.theme import CORAL, CREAM, WHITE
from game.ui.widgets import Button

LINGER_MS = 2800  # on the last word, for its tiles and then its picture
LONG_AGO = -1e9
CLOCK_ROOM = 164  # for a Contest's clock and its three words


class WordRound(Round):
    """The rules mark a guess at once, but the screen reveals it only when the tiles have turned.

    Until then the keys, the coach and the lanes stay as they were.
    """

    idle_timeout_s = 180

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.language = context.options["language"]
        words = gather(context.words, context.mode, context.options)
        self.state = WordsState.dealt(context, words)
        self._key_rows = tiles.key_rows(self.language, [*words.answers, *words.spares])
        if self.state.from_picture:
            self._key_rows = tiles.few_keys(self.puzzle.letters)
        self.message = ""
        self.fitting: int | None = None  # in Practice, how many words fit what is known
        self.scrolled = 0
        self.asked_to_give_up = False
        self._shown_puzzle = self.puzzle
        self._pending_message: str | None = None  # waiting for the tiles
        self._guessed_at = self._refused_at = self._picture_at = LONG_AGO

    @property
    def puzzle(self) -> Puzzle:
        return self.state.puzzle

    @property
    def typed(self) -> str:
        return self.state.typed

    @property
    def begun(self) -> bool:
        return self.state.moved

    @property
    def turning(self) -> bool:
        """Whether the tiles of the last guess are still turning over."""
        return self._pending_message is not None

    def play(self, event: Input) -> None:
        arrows: dict[Input, int] = {Key(pygame.K_UP): 1, Key(pygame.K_DOWN): -1}
        if self.over:
            return
        if isinstance(event, Wheel) or event in arrows:
            self._scroll(-event.down if isinstance(event, Wheel) else arrows[event])
        elif isinstance(event, Text) and is_word(fold(event.char)):
            self.state.type(event.char)
            self.scrolled, self.asked_to_give_up = 0, False
            self._sync_with_state()
        elif erases(event):
            self.state.erase()
        elif event == ENTER and self.typed:
            self._submit()

    def _submit(self) -> None:
        puzzle, practice = self.puzzle, self.context.mode == PRACTICE
        word = "".join(self.state.row())
        whole = len(word) == len(puzzle.letters)
        forgotten = puzzle.ignored_by(word) if practice and whole else None
        self._reveal_guess()  # of the guess before, for someone who types very fast
        self.animate(view.FLIP_MS)
        if rejection := self.state.submit():
            self._refuse(coach.why_not(rejection, puzzle, word))
            return
        self._guessed_at, self.scrolled, self.asked_to_give_up = self.age, 0, False
        self.message, self._pending_message = "", coach.reminder(forgotten) if forgotten else ""
        self.app.sound.play("flip")
        if self.app.reduced_motion:
            self._reveal_guess()
        elif puzzle.is_over:
            effects.prepare_word_card(self, self._card, puzzle, self._picture)
        self._sync_with_state()

    def _refuse(self, why: str) -> None:
        self.message, self._refused_at = why, self.age
        self.app.sound.play("wrong")

    def _reveal_guess(self) -> None:
        if self._pending_message is None:
            return
        puzzle = self._shown_puzzle
        self.message, self._pending_message, self.stale = self._pending_message, None, True
        self._count_fitting()
        if puzzle.is_over:
            self.message, self._picture_at = coach.outcome(puzzle), self.age
            self.animate(effects.PARTY_MS)
        if puzzle.found:
            run = self.state.found == len(self.state.puzzles) > 1
            self.app.sound.play("streak" if run else "right")

    def _count_fitting(self) -> None:
        if self.context.mode == PRACTICE and not self.state.from_picture:
            self.fitting = self.puzzle.count_fitting(self.state.known_words(self.puzzle))

    def _sync_with_state(self) -> None:
        """After a move or a tick, show the next word or finish, if the rules have moved on."""
        if self._shown_puzzle is not self.puzzle:
            self._reveal_guess()
            self._shown_puzzle, self.message, self.stale = self.puzzle, "", True
            self._guessed_at, self.asked_to_give_up = LONG_AGO, False
        if self.state.phase is Phase.OVER:
            self.finish(LINGER_MS)

    def _give_up(self) -> None:
        # Asked in place: a dialog would hide the clues that the player is deciding about.
        self.asked_to_give_up = not self.asked_to_give_up
        if not self.asked_to_give_up:
            self.state.give_up()
            self.focus, self._pending_message = "", ""
            self._reveal_guess()
            self._sync_with_state()

    def _hint(self) -> None:
        self._reveal_guess()
        self.message, self.focus = coach.hint(self.puzzle, self.state.hint()), ""
        self._count_fitting()

    def _switch_hard_mode(self) -> None:
        self.state.set_hard(not self.state.hard)
        self.message, self.focus = _("Every guess must use every clue.") * self.state.hard, ""

    def _show_picture(self) -> None:
        self.state.show_picture()
        self._picture_at, self.focus = self.age, ""
        self.animate(effects.POP_MS)

    def _scroll(self, rows: int) -> None:
        hidden = len(self.puzzle.guesses) + 1 - view.MOST_ROWS
        self.scrolled = max(0, min(hidden, self.scrolled + rows))

    def step(self) -> None:
        if self.turning and self.age - self._guessed_at >= view.FLIP_MS:
            self._reveal_guess()
        super().step()

    def tick(self) -> None:
        self.state.advance(self.elapsed_ms)
        if self.context.mode == CONTEST:
            every_ms = 250 if self.context.classmates else 1000  # lanes move by themselves
            self.stale |= self.elapsed_ms % every_ms == 10
        if self.state.out_of_time:
            self._pending_message, self.message = None, _("Time!")
        self._sync_with_state()

    def distance(self) -> Distance:
        return self.state.distance()

    @property
    def question_key(self) -> tuple[int, int]:
        """Each guess brings a clue."""
        return len(self.state.puzzles), len(self.puzzle.guesses)

    def result(self) -> Result:
        return self.state.result()

    def summary(self) -> Summary:
        return results.summary(self.state)

    def make_cheer(self) -> Cheer:
        return results.cheer(self.state)

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        results.paint_lesson(canvas, box, self.state)

    @cached_property
    def narrowing(self) -> list[list[int]]:
        return [
            puzzle.still_fitting(self.state.known_words(puzzle)) for puzzle in self.state.puzzles
        ]

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        puzzles = self.state.puzzles
        cards = box.columns(len(puzzles), 22)
        for puzzle, counts, card in zip(puzzles, self.narrowing, cards, strict=True):
            results.paint_narrowing(canvas, card, self.state, puzzle, counts)

    @property
    def _picture(self) -> str:
        return self.state.vocabulary.picture(self.puzzle.answer)

    @property
    def _parts(self) -> view.Parts:
        parts = view.parts(self.area, len(self.puzzle.letters))
        if not self.state.from_picture:
            return parts
        width = min(self.area.w, 130 * len(self._key_rows[0]))
        return parts._replace(keys=parts.keys.centred(width, 120))

    @property
    def _card(self) -> Box:
        """Where a word's picture comes when it has ended, under any clock."""
        side = self._parts.side.trim(top=CLOCK_ROOM * (self.context.mode == CONTEST))
        return side.top(min(side.h, 290))

    def buttons(self) -> Iterator[Button]:
        parts, state = self._parts, self.state
        playing = not self.puzzle.is_over or (self.turning and not self.puzzle.given_up)
        if self.context.mode == PRACTICE:
            hint = self.area.top(58).trim(right=270).right(190)
            yield Button("hint", _("Hint"), hint, self._hint, icon="lightbulb", enabled=playing)
            if self._picture and not state.from_picture:
                box, unused = hint.move(-210, 0), playing and not self.puzzle.pictured
                yield Button(
                    "picture", _("Picture"), box, self._show_picture, icon="image", enabled=unused
                )
        label = _("Skip this word") if self.context.mode == CONTEST else _("I give up")
        sure = self.asked_to_give_up
        yield Button(
            "give-up",
            _("Really?") if sure else label,
            self.area.top(58).right(250),
            self._give_up,
            icon="skip-forward",
            size=24,
            colour=CORAL if sure else WHITE,
            enabled=playing,
        )
        if not self.puzzle.is_over and len(self.puzzle.guesses) >= view.MOST_ROWS:
            up, down = parts.side.bottom(48).left(120).columns(2, 12)
            yield Button("older", "", up, lambda: self._scroll(1), icon="caret-up")
            yield Button("newer", "", down, lambda: self._scroll(-1), icon="caret-down")
        if state.hard or (state.may_be_hard and not state.moved and self._is_offered_hard):
            yield Button(
                "hard",
                _("Hard mode"),
                self.area.bottom(64).left(196),
                self._switch_hard_mode,
                icon="fire",
                size=22,
                chosen=state.hard,
                enabled=not state.moved,
            )
        known = self.puzzle.known(len(self.puzzle.guesses) - self.turning)
        if state.from_picture:  # a kept letter may be needed again, so the keys stay plain
            keys = keyboard.keys(parts.keys, self._key_rows, self._press_key)
            yield from (replace(key, size=56) for key in keys)
        else:
            yield from tiles.keys(parts.keys, self._key_rows, known, self._press_key)

    @property
    def _is_offered_hard(self) -> bool:
        return self.context.age_band not in ("6-7", "8-9")

    def _press_key(self, key: str) -> None:
        self.play(keyboard.as_input(key))

    def paint_game(self, canvas: Canvas) -> None:
        parts, puzzle = self._parts, self.puzzle
        if parts.legend.w:
            self._paint_left(canvas, parts.legend)
        cheering = puzzle.found and not self.turning
        party = self.progress(self._picture_at, effects.PARTY_MS) if cheering else 1
        view.paint_rows(
            canvas,
            parts.rows,
            puzzle,
            self.state.row(),
            scrolled=self.scrolled,
            motion=view.RowMotion(
                flip=self.progress(self._guessed_at, view.FLIP_MS),
                wobble=shake(self.progress(self._refused_at, 400)),
                party=party,
            ),
        )
        self._paint_side(canvas, parts.side, party)

    def _paint_left(self, canvas: Canvas, box: Box) -> None:
        puzzle = self.puzzle
        if self.context.classmates:
            distance = self.distance()
            if self.turning:
                distance = distance._replace(done=distance.done - puzzle.found, out=False)
            paint_classmates(canvas, box, self.context, distance)
        elif self.state.from_picture and puzzle.pictured:
            canvas.sticker(box.top(270))
            emoji.draw(canvas, self._picture, box.top(270).inset(24))
        else:
            canvas.part(tiles.paint_legend, box.top(330), count_repeats=puzzle.count_repeats)

    def _paint_side(self, canvas: Canvas, side: Box, party: float) -> None:
        puzzle = self.puzzle
        ended = puzzle.is_over and not self.turning
        if self.context.mode == CONTEST:
            meter(canvas, side.top(64), "timer", minutes(CONTEST_MS - self.elapsed_ms + 999))
            slots = side.trim(top=82).top(64)
            view.paint_word_slots(canvas, slots, self.state, settled=not self.turning)
            side = side.trim(top=CLOCK_ROOM)
        pop = self.progress(self._picture_at, effects.POP_MS)
        if ended:
            card = self._card
            effects.paint_word_card(canvas, card, puzzle, self._picture, self.message, pop, party)
            return
        if puzzle.pictured and not (self.state.from_picture and self._parts.legend.w):
            canvas.sticker(side.top(116))
            emoji.draw(canvas, self._picture, side.top(116).inset(10), zoom=effects.pop_zoom(pop))
            side = side.trim(top=130)
        if count := self.fitting:
            canvas.sticker(side.top(72))
            canvas.text(str(count), side.trim(top=4).top(42), 36)
            fit = plural("word still fits", "words still fit", count)
            canvas.note(fit, side.inset(10, 0).trim(top=42).top(26), 19)
            side = side.trim(top=86)
        if self.message:
            note = side.top(min(116, side.h - 56 * (len(puzzle.guesses) >= view.MOST_ROWS)))
            canvas.sticker(note, CREAM, shadow=0)
            canvas.text(self.message, note.inset(14, 6), 22)
