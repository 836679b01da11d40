"""The word game as the shell sees it: its modes, options, help and pictures."""

from collections.abc import Sequence
from types import MappingProxyType

from game import i18n
from game.i18n import N_, _, minutes, plural
from game.minigames.contract import CLASSIC, CONTEST, PRACTICE, Context, Game, Option, Round, Score
from game.minigames.words.clues import NOTHING, clue
from game.minigames.words.round import WordRound
from game.minigames.words.tiles import TYPED, row_of_tiles, tile
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import GREEN

# Two guesses, and the answer that they lead to.
EXAMPLES = {
    "en": ("tail", "cast", "coat"),
    "es": ("orca", "pato", "gato"),
    "gl": ("orca", "pato", "gato"),
    "ca": ("arbre", "porta", "poeta"),
}
LENGTH_FOR_AGE = {"6-7": "4", "8-9": "4"}


class Words(Game):
    id = "words"
    title = N_("Word finder")
    blurb = N_("Follow the clues to the hidden word")
    icon = "text-aa"
    colour = GREEN
    word_history = True
    typical_seconds = 220
    modes = MappingProxyType(
        {
            CLASSIC: N_("One word, and as many tries as you need."),
            CONTEST: N_("Three words in four minutes, six tries each, for the ranking."),
            PRACTICE: N_("Ask for hints, and see how many words still fit."),
        }
    )

    def start(self, context: Context) -> Round:
        return WordRound(context)

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        lengths = {str(n): _("{n} letters", n=n) for n in (4, 5, 6)}
        return [
            Option("language", _("Words in"), i18n.LANGUAGES, i18n.language()),
            Option("length", _("Length"), lengths, LENGTH_FOR_AGE.get(age_band, "5")),
        ]

    def describe_score(self, score: Score) -> str:
        found = plural("{n} word", "{n} words", -score[0])
        tries = plural("{n} try", "{n} tries", score[1])
        return f"{found} · {tries} · {minutes(score[2])}" if score[0] else found

    def help(self, mode: str) -> Sequence[str]:
        last = {
            CLASSIC: _("Any letters make a guess. Go on until you find the word, or give up."),
            CONTEST: _("Find three words in four minutes. You have six real words for each."),
            PRACTICE: _("Guess with real words. If you are stuck, press Hint."),
        }
        return [
            _("Type a word and press Enter. Accents do not matter."),
            _("A capital on a green square is in its right place."),
            _("A small letter on a yellow circle is in the word, but somewhere else."),
            _("A question mark has nothing to tell you."),
            last[mode],
        ]

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        guess, _second, answer = EXAMPLES[i18n.language()]
        side = min(64, box.w / (len(answer) * 1.3))
        top, bottom = box.centred(h=side * 2 + 16).rows(2, 16)
        for square, mark in zip(row_of_tiles(top, len(answer)), clue(answer, guess), strict=True):
            tile(canvas, square, NOTHING if mark == NOTHING else mark, mark)
        for square, letter in zip(row_of_tiles(bottom, len(answer)), answer, strict=True):
            tile(canvas, square, letter, TYPED)

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        guesses = EXAMPLES[i18n.language()]
        answer = guesses[-1]
        box = box.centred(h=340)
        canvas.note(_("The hidden word is {word}.", word=answer.upper()), box.top(50), 24)
        for guess, row in zip(guesses, box.bottom(266).rows(3, 22), strict=True):
            marks = clue(answer, guess, count_repeats=mode != CLASSIC)
            for at, square in enumerate(row_of_tiles(row, len(answer))):
                tile(canvas, square, guess[at], marks[at])
