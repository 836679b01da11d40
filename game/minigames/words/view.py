"""Draws the guesses so far, the words of a Contest, and the panel of the results screen."""

import math
from collections.abc import Sequence

from game.i18n import _
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.tiles import GHOST, TYPED, row_of_tiles, tile
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, titled_card
from game.ui.theme import GREEN, GRID, MUTED, PAPER, WHITE, mix

MOST_ROWS = 6
FLIP_MS, FLIP_GAP_MS = 260, 90


def paint_rows(
    canvas: Canvas,
    box: Box,
    puzzle: Puzzle,
    typed: str,
    *,
    scrolled: int,
    flip_ms: float,
    wobble: float,
) -> None:
    """`flip_ms` is the time since the last guess; `scrolled` counts rows back from the newest."""
    length, made = len(puzzle.letters), len(puzzle.guesses)
    used = made + (not puzzle.is_over)
    count = puzzle.most_tries or min(MOST_ROWS, max(4, used))
    side = min(box.h / (count + (count - 1) / 6), box.w / (length * 7 / 6), 84) // 1
    first = max(0, used - count - scrolled)
    rows = box.centred(h=side * (count + (count - 1) / 6)).rows(count, side / 6)
    for number, row in enumerate(rows, first):
        squares = row_of_tiles(row, length)
        label = Box(squares[0].x - 62, row.y, 46, row.h)
        if number >= used:
            for square in squares:
                faint = mix(GRID, MUTED, 0.25)
                canvas.sticker(square, PAPER, radius=side / 5, shadow=0, outline=2, ink=faint)
            continue
        canvas.note(str(number + 1), label, align="right")
        for at, square in enumerate(squares):
            if number == made:
                ghost = at >= len(typed) and at in puzzle.hinted
                letter = puzzle.letters[at] if ghost else typed[at : at + 1]
                tile(canvas, square.move(wobble, 0), letter, GHOST if ghost else TYPED)
            else:
                share = (flip_ms - at * FLIP_GAP_MS) / FLIP_MS if number == made - 1 else 1
                share = max(0, min(1, share))
                mark = puzzle.clues[number][at] if share > 0.5 else TYPED
                tile(canvas, square, puzzle.guesses[number][at], mark, abs(2 * share - 1))
        if number < made and not puzzle.count_repeats:
            beside = Box(squares[-1].x2 + 18, row.y, 110, row.h).centred(h=28)
            canvas.note(puzzle.clues[number], beside, align="left")


def paint_word_list(canvas: Canvas, box: Box, puzzles: Sequence[Puzzle], total: int) -> None:
    for number, row in enumerate(box.rows(total, 8)):
        puzzle = puzzles[number] if number < len(puzzles) else None
        canvas.sticker(row, WHITE if puzzle else PAPER, radius=14, shadow=0, outline=2)
        if puzzle and puzzle.is_over:
            icon, text = "check-circle" if puzzle.found else "x-circle", puzzle.answer.upper()
        else:
            icon, text = "caret-right" if puzzle else "lock", _("Word {n}", n=number + 1)
        canvas.icon(icon, row.left(52).centre, 26)
        canvas.text(text, row.trim(left=52, right=8).centred(h=30), 22, align="left")


def paint_narrowing(
    canvas: Canvas, box: Box, puzzle: Puzzle, counts: Sequence[int], at_first: int
) -> None:
    """Each guess, with how many words still fitted after it."""
    room = titled_card(canvas, box, puzzle.answer.upper())
    head = box.inset(24, 16).top(32).trim(left=150)
    canvas.note(_("Words that still fitted"), head, 18, align="right")
    if not puzzle.guesses:
        canvas.note(_("No guesses this time."), room)
        return
    most_columns = int(room.w // 340)
    per_column = min(MOST_ROWS, max(3, int(room.h // 66), -(-len(counts) // most_columns)))
    lines = list(zip(puzzle.guesses, puzzle.clues, counts, strict=True))
    first = max(0, len(lines) - per_column * most_columns)
    columns = -(-(len(lines) - first) // per_column)
    room = room.inset(0, -4).top(min(room.h + 8, 76 * per_column))
    places = [row for column in room.columns(columns, 30) for row in column.rows(per_column, 5)]
    for number, row in zip(range(first, len(lines)), places, strict=False):
        guess, marks, count = lines[number]
        side = min(row.h - 2, (row.w - 110) / (len(guess) * 7 / 6), 60) // 1
        canvas.note(str(number + 1), row.left(26), 18)
        strip = row.trim(left=32).left(len(guess) * side * 7 / 6).centred(h=side)
        for square, letter, mark in zip(row_of_tiles(strip, len(guess)), guess, marks, strict=True):
            tile(canvas, square, letter, mark)
        rest = row.trim(left=strip.x2 - row.x + 4).centred(h=26)
        canvas.text(str(count), rest.trim(left=6).left(76), 24, align="left")
        if rest.w > 200:
            # Each guess divides the count, so a plain scale would show nothing after the first.
            share = math.log(count + 1) / math.log(at_first + 1)
            bar(canvas, rest.trim(left=90), share, GREEN)
