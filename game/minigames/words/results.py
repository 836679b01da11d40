"""What the word game puts on the results screens."""

import math
from collections.abc import Sequence

from game.i18n import _, minutes, plural
from game.minigames.contract import CONTEST, Summary
from game.minigames.values import Cheer
from game.minigames.words import coach, effects
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.state import CONTEST_GUESSES, WordsState
from game.minigames.words.rules.vocabulary import CONTEST_WORDS
from game.minigames.words.tiles import SMALLEST_TILE, TYPED, row_of_tiles, tile
from game.minigames.words.view import MOST_ROWS
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar
from game.ui.theme import GREEN


def summary(state: WordsState) -> Summary:
    guesses = sum(len(puzzle.guesses) for puzzle in state.puzzles)
    figures = [
        (str(guesses), plural("guess", "guesses", guesses)),
        (minutes(state.now_ms), _("time")),
    ]
    if state.mode == CONTEST:
        figures.insert(0, (f"{state.found} / {CONTEST_WORDS}", _("words found")))
        if state.found == CONTEST_WORDS:
            return Summary(_("All three!"), _("Brilliant!"), figures)
        return Summary(_("Good effort!"), coach.advice(state), figures)
    reveal = _("The word was {word}.", word=state.puzzle.answer.upper())
    return Summary(_("You found it!") if state.found else _("Good effort!"), reveal, figures)


def cheer(state: WordsState) -> Cheer:
    found, puzzle = state.found, state.puzzle
    guesses = sum(len(each.guesses) for each in state.puzzles)
    if not found:
        return Cheer(_("Good effort!"), 1 if guesses else 0, coach.advice(state))
    if state.mode == CONTEST:
        headline = plural("{n} word!", "{n} words!", found)
        if found < CONTEST_WORDS:
            return Cheer(headline, 2, _("Next time, go for {n} words.", n=found + 1))
        return Cheer(headline, 3, _fewer(guesses, least=3 * CONTEST_WORDS))
    if puzzle.hints or (puzzle.pictured and not state.from_picture):
        stars = 3 if puzzle.hints <= 1 else 2
        return Cheer(_("You found it!"), stars, _("Next time, try with one hint fewer."))
    return Cheer(_("You found it!"), 3 if guesses <= CONTEST_GUESSES else 2, _fewer(guesses, 3))


def _fewer(guesses: int, least: int) -> str:
    """Suggest one guess fewer, unless that is under `least` and so a matter of luck."""
    if guesses <= least:
        return _("Can you do it again?")
    return _("Next time, go for {n} guesses.", n=guesses - 1)


def paint_lesson(canvas: Canvas, box: Box, state: WordsState) -> None:
    """The first word that was missed, or else the last that was found, with its picture."""
    puzzle = next((puzzle for puzzle in state.puzzles if not puzzle.found), state.puzzle)
    picture = state.vocabulary.picture(puzzle.answer)
    side = min(box.h, 150)
    emoji.draw(
        canvas, picture or (effects.STAR if puzzle.found else effects.THINKING), box.right(side)
    )
    room = box.trim(right=side + 16).centred(h=min(box.h, 116))
    title = _("Your word") if puzzle.found else _("A word to remember")
    canvas.note(title, room.top(28), align="left")
    letters = puzzle.answer.replace("·", "").upper()
    strip = room.trim(top=38)
    size = min(strip.h - 4, strip.w / (len(letters) * 7 / 6), 68) // 1
    if size < SMALLEST_TILE:
        canvas.text(letters, strip, 34, align="left")
        return
    strip = strip.left(size * (len(letters) * 7 - 1) / 6).centred(h=size)
    for square, letter in zip(row_of_tiles(strip, len(letters)), letters, strict=True):
        tile(canvas, square, letter, letter if puzzle.found else TYPED)


def paint_narrowing(
    canvas: Canvas, box: Box, state: WordsState, puzzle: Puzzle, counts: Sequence[int]
) -> None:
    """Each guess, with how many words still fitted after it."""
    canvas.sticker(box)
    head, room = box.inset(20, 10).top(44), box.inset(20, 20).trim(top=38)
    if picture := state.vocabulary.picture(puzzle.answer):
        emoji.draw(canvas, picture, head.left(40))
        head = head.trim(left=48)
    word = puzzle.answer.upper()
    canvas.text(word, head.centred(h=32), 23, align="left", may_cut=True)
    if not puzzle.guesses:
        canvas.note(_("No guesses this time."), room)
        return
    beside = head.trim(left=canvas.measure(word, 23) + 10)
    if beside.w > 100:
        canvas.note(_("Words left"), beside, 18, align="right")
    length, at_first = len(puzzle.letters), len(state.known_words(puzzle))
    most_columns = max(1, int(room.w // max(340, 50 * length)))
    per_column = min(MOST_ROWS, max(3, int(room.h // 66), -(-len(counts) // most_columns)))
    lines = list(zip(puzzle.guesses, puzzle.clues, counts, strict=True))
    first = max(0, len(lines) - per_column * most_columns)
    columns = -(-(len(lines) - first) // per_column)
    room = room.inset(0, -4).top(min(room.h + 8, 76 * per_column))
    places = [row for column in room.columns(columns, 30) for row in column.rows(per_column, 5)]
    for number, row in zip(range(first, len(lines)), places, strict=False):
        guess, marks, count = lines[number]
        count_width = 12 + 15 * len(str(counts[0]))
        side = min(row.h - 2, (row.w - 30 - count_width) / (length * 7 / 6), 60) // 1
        canvas.note(str(number + 1), row.left(26), 18)
        strip = row.trim(left=30).left(length * side * 7 / 6).centred(h=side)
        if side < SMALLEST_TILE:
            canvas.text(marks, strip.centred(h=26), 20, align="left", may_cut=True)
        else:
            for square, letter, mark in zip(row_of_tiles(strip, length), guess, marks, strict=True):
                tile(canvas, square, letter, mark, classic=not puzzle.count_repeats)
        rest = row.trim(left=strip.x2 - row.x).centred(h=26)
        canvas.text(str(count), rest.left(count_width), 24, align="right")
        if rest.w > 200:
            # Each guess divides the count, so a plain scale would show nothing after the first.
            share = math.log(count + 1) / math.log(at_first + 1)
            bar(canvas, rest.trim(left=count_width + 14), share, GREEN)
