"""Letter tiles. Shape and letter case repeat what colour says, for colour-blind players."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from game import languages
from game.i18n import _
from game.letters import OWN_LETTERS
from game.minigames.words.clues import NOTHING
from game.ui import keyboard
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import GREEN, INK, MUTED, PAPER, STONE, SUN, Colour, mix
from game.ui.widgets import Button

# Tiles with no mark yet: typed by the player, given by a hint, and still to be copied.
TYPED, GHOST, FAINT = "typed", "ghost", "faint"
SMALLEST_TILE = 22  # that holds a letter


def colour_of(mark: str) -> Colour:
    return GREEN if mark.isupper() else SUN


def tile(
    canvas: Canvas, box: Box, letter: str, mark: str, squash: float = 1, *, classic: bool = False
) -> None:
    """Draw a letter with its mark. A `classic` tile shows the clue's own "?" for nothing."""

    def paint(on: Canvas, whole: Box) -> None:
        face = whole.inset(5)
        size = max(18, round(face.w * 0.56))
        if mark in (TYPED, GHOST):
            on.sticker(face, radius=face.w / 5, shadow=0)
            on.text(
                letter.upper(), face, size, MUTED if mark == GHOST else INK, heavy=mark == TYPED
            )
            if mark == GHOST and face.w >= 48:  # on a small tile it would touch the letter
                on.icon("lightbulb", (face.x2 - 12, face.y + 13), 16, MUTED)
        elif mark == FAINT:
            on.sticker(face, PAPER, radius=face.w / 5, shadow=0, outline=2, ink=MUTED)
            on.text(letter.upper(), face, size, mix(MUTED, PAPER, 0.35), heavy=False)
        elif mark == NOTHING:
            # No outline and no ink: the eye should go to the letters that say something.
            on.patch(face, STONE, face.w / 5)
            if not classic:
                on.text(letter, face, max(18, size * 0.8), MUTED, heavy=False)
            elif face.w < 44 or letter == NOTHING:
                on.text(NOTHING, face, size, MUTED)
            else:
                on.text(NOTHING, face.move(-face.w * 0.08, -face.w * 0.04), size, MUTED)
                corner = face.bottom(max(28, face.h * 0.46)).right(max(22, face.w * 0.38))
                on.note(letter, corner, max(18, face.w * 0.32))
        else:
            radius = face.w / 5 if mark.isupper() else face.w
            on.sticker(face, colour_of(mark), radius=radius, shadow=4)
            on.text(mark, face, size)

    side = round(box.w) + 10
    picture = canvas.sprite(("tile", letter, mark, classic), (side, side), paint)
    canvas.place(picture, box.centre, squash)


def row_of_tiles(box: Box, length: int) -> list[Box]:
    """Squares as high as `box`, side by side in its middle."""
    gap = box.h / 6
    return box.centred(length * (box.h + gap) - gap).columns(length, gap)


def paint_legend(canvas: Canvas, box: Box, *, count_repeats: bool) -> None:
    canvas.sticker(box)
    canvas.text(_("Clues"), box.inset(16, 12).top(36), 25)
    meanings = {"A": _("In its place"), "a": _("Somewhere else"), NOTHING: _("Not in the word")}
    rows = box.inset(20, 0).trim(top=52, bottom=92).rows(3)
    for (mark, meaning), row in zip(meanings.items(), rows, strict=True):
        tile(canvas, row.left(46).centred(h=46), "a", mark, classic=not count_repeats)
        canvas.text(meaning, row.trim(left=62), 21, align="left", heavy=False)
    if count_repeats:
        rule = _("If you repeat a letter, the spare ones are grey.")
    else:
        rule = _("If you repeat a letter, it may be grey though it is there.")
    canvas.note(rule, box.inset(18, 10).bottom(76), 18)


def key_rows(language: str, answers: Iterable[str]) -> Sequence[str]:
    """The keyboard's rows, with ñ and ç only if the language or the teacher's words use them."""
    used = languages.BY_CODE[language].own_letters + "".join(answers)
    own = "".join(letter.upper() for letter in OWN_LETTERS if letter in used)
    beside_l, beside_m = ("Ñ" if "Ñ" in own else ""), own.replace("Ñ", "")  # as in Spain
    return "QWERTYUIOP", f"ASDFGHJKL{beside_l}", f"{keyboard.ERASE}ZXCVBNM{beside_m}{keyboard.SEND}"


def few_keys(answer: str) -> Sequence[str]:
    """One row with only the answer's letters, in the alphabet's order so that it spells nothing."""
    return ["".join((keyboard.ERASE, *sorted(set(answer.upper())), keyboard.SEND))]


def keys(
    box: Box, rows: Sequence[str], known: Mapping[str, str], press: Callable[[str], object]
) -> Iterator[Button]:
    """The keyboard, with what the clues have said about each letter."""
    for key in keyboard.keys(box, rows, press):
        mark = known.get(key.label.lower())
        if mark is None:
            yield key
        elif mark == NOTHING:
            yield replace(key, colour=STONE, face=partial(_paint_spent_key, key.label))
        else:
            badge = "check-circle" if mark.isupper() else "circle"
            yield replace(key, colour=colour_of(mark), badge=badge)


def _paint_spent_key(letter: str, canvas: Canvas, box: Box) -> None:
    canvas.note(letter, box.inset(4), 20)
