"""Lays out a round, and draws the guesses so far and the three words of a Contest."""

from collections.abc import Sequence
from typing import NamedTuple

from game.minigames.words import effects
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.state import WordsState
from game.minigames.words.tiles import GHOST, TYPED, row_of_tiles, tile
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, GREEN, GRID, MUTED, PAPER, STONE, mix

MOST_ROWS = 6
LONGEST_BESIDE_LEGEND = 10  # letters
FLIP_MS = 700  # for a whole row, however long


class Parts(NamedTuple):
    legend: Box
    rows: Box
    side: Box
    keys: Box


def parts(area: Box, length: int = 0) -> Parts:
    """A long word takes the legend's room too."""
    keys = area.bottom(area.h * 0.29).centred(780)
    upper = area.trim(top=84, bottom=keys.h + 24)
    legend = upper.left(270 if length <= LONGEST_BESIDE_LEGEND else 0)
    return Parts(legend, upper.trim(-12, 0, legend.w + 10, 260), upper.right(250), keys)


class RowMotion(NamedTuple):
    flip: float = 1  # how far the last guess has turned over, from 0 to 1
    wobble: float = 0  # how far aside the row being typed is
    party: float = 1  # how far a found word's dance has got


def paint_rows(
    canvas: Canvas,
    box: Box,
    puzzle: Puzzle,
    typed: Sequence[str],
    *,
    scrolled: int,
    motion: RowMotion,
) -> None:
    """Draw the guesses and the row being typed. `scrolled` counts rows back from the newest."""
    length, made = len(puzzle.letters), len(puzzle.guesses)
    # A row that came and went as the tiles turned would give the verdict away.
    used = made + (not puzzle.is_over or (motion.flip < 1 and made != puzzle.most_guesses))
    count = puzzle.most_guesses or min(MOST_ROWS, max(4, made + 1))
    classic = not puzzle.count_repeats
    # The brief's clue, as text.
    clue_width = 16 * length + 12 if classic and length <= LONGEST_BESIDE_LEGEND else 0
    box = box.inset(max(40, clue_width), 0) if length <= 6 else box.trim(0, 0, 40, clue_width)
    side = min(box.h / (count + (count - 1) / 6), box.w / (length * 7 / 6), 84) // 1
    first = 0 if puzzle.most_guesses else max(0, made + 1 - count - scrolled)
    rows = box.centred(h=side * (count + (count - 1) / 6)).rows(count, side / 6)
    for number, row in enumerate(rows, first):
        if number >= used:
            canvas.part(_paint_empty_row, row, length, side)
            continue
        squares = row_of_tiles(row, length)
        canvas.note(str(number + 1), Box(squares[0].x - 52, row.y, 40, row.h), 20, align="right")
        if number == made:
            paint_typed(canvas, squares, typed, puzzle, motion.wobble)
            continue
        moving = motion if number == made - 1 else RowMotion()
        paint_guess(
            canvas, squares, puzzle.guesses[number], puzzle.clues[number], moving, classic=classic
        )
        if clue_width and moving.flip == 1:
            beside = Box(squares[-1].x2 + 12, row.y, clue_width, row.h).centred(h=28)
            canvas.note(puzzle.clues[number], beside, 20, align="left")


def _paint_empty_row(canvas: Canvas, row: Box, length: int, side: float) -> None:
    faint = mix(GRID, MUTED, 0.25)
    for square in row_of_tiles(row, length):
        canvas.sticker(square, PAPER, radius=side / 5, shadow=0, outline=2, ink=faint)


def paint_typed(
    canvas: Canvas, squares: Sequence[Box], typed: Sequence[str], puzzle: Puzzle, wobble: float
) -> None:
    for at, (square, letter) in enumerate(zip(squares, typed, strict=True)):
        hinted = at in puzzle.filled and letter == puzzle.letters[at]
        tile(canvas, square.move(wobble, 0), letter, GHOST if hinted else TYPED)


def paint_guess(
    canvas: Canvas,
    squares: Sequence[Box],
    guess: str,
    marks: str,
    motion: RowMotion,
    *,
    classic: bool = False,
) -> None:
    for at, square in enumerate(squares):
        turned = effects.in_turn(motion.flip, at, len(squares))
        lifted = square.move(0, -square.h * effects.hop(motion.party, at, len(squares)))
        mark = marks[at] if turned > 0.5 else TYPED
        tile(canvas, lifted, guess[at], mark, abs(2 * turned - 1), classic=classic)


def paint_word_slots(canvas: Canvas, box: Box, state: WordsState, *, settled: bool) -> None:
    """A slot for each word of a Contest, which takes its picture once it is found."""
    for number, slot in enumerate(box.columns(len(state.deal), 10)):
        puzzle = state.puzzles[number] if number < len(state.puzzles) else None
        if puzzle is None:
            canvas.sticker(slot, PAPER, radius=14, shadow=0, outline=2)
            canvas.icon("lock", slot.centre, 26, MUTED)
        elif not puzzle.is_over or (puzzle is state.puzzle and not settled):
            canvas.sticker(slot, CREAM, radius=14, shadow=0)
            canvas.text(str(number + 1), slot, 30)
        elif not puzzle.found:
            canvas.sticker(slot, STONE, radius=14, shadow=0, outline=2)
            canvas.icon("x", slot.centre, 26, MUTED)
        else:
            canvas.sticker(slot, GREEN, radius=14, shadow=0)
            emoji.draw(
                canvas, state.vocabulary.picture(puzzle.answer) or effects.STAR, slot.inset(9)
            )
