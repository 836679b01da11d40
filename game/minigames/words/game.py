"""The word game as the shell sees it: its modes, options, help and pictures."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from game import i18n, languages
from game.i18n import N_, _, minutes, plural
from game.minigames.contract import (
    CLASSIC,
    CONTEST,
    PRACTICE,
    Context,
    Game,
    Option,
    Options,
    Round,
    Score,
    WordSource,
)
from game.minigames.values import Sticker
from game.minigames.words.rules.vocabulary import (
    ANY_LENGTH,
    CONTEST_WORDS,
    FROM_A_PICTURE,
    LENGTHS,
    THIS_WEEK,
    USUAL_LENGTHS,
    gather,
    is_spellings,
)
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import GREEN

if TYPE_CHECKING:
    from game.decks.deck import Deck

LENGTH_FOR_AGE = {"6-7": "4", "8-9": "4"}
ENOUGH_OF_A_LENGTH = 10  # with fewer, a teacher's list is better played whole


class Words(Game):
    """Its rules and screens are imported on first use, to keep the arcade's start quick."""

    id = "words"
    title = N_("Word finder")
    blurb = N_("Follow the clues to the hidden word")
    icon = "text-aa"
    picture = "shell/magnifying-glass-tilted-left"
    colour = GREEN
    word_history = True
    typical_seconds = 220
    contest_seconds = 240
    has_guide = True
    starts_with_practice = ("6-7",)
    uses_word_lists = True
    how_to_win = N_("Most words, in the fewest guesses, wins.")
    modes = MappingProxyType(
        {
            CLASSIC: N_("One word, and as many guesses as you need."),
            CONTEST: N_("Three words in four minutes, six guesses a word, for the ranking."),
            PRACTICE: N_("Ask for hints, and see how many words still fit."),
        }
    )

    def start(self, context: Context) -> Round:
        from game.minigames.words.round import WordRound

        return WordRound(context)

    def start_guide(self, context: Context, done: Callable[[], object]) -> Screen:
        from game.minigames.words.guide import WordGuide

        return WordGuide(context.options["language"], context.words, done)

    def album_stickers(self) -> Sequence[Sticker]:
        from game.minigames.words.stickers import STICKERS

        return STICKERS

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        lengths = {str(length): _length_label(str(length)) for length in USUAL_LENGTHS}
        options = [
            Option("language", _("Words in"), i18n.LANGUAGES, i18n.language()),
            Option("length", _("Length"), lengths, LENGTH_FOR_AGE.get(age_band, "5")),
        ]
        if mode == PRACTICE:
            starts = {FROM_A_PICTURE: _("A picture"), "guess": _("A guess")}
            first = FROM_A_PICTURE if age_band == "6-7" else "guess"
            options.append(Option("start", _("Start from"), starts, first))
        return options

    def daily_round(self, age_band: str) -> tuple[str, Options]:
        return PRACTICE, {option.key: option.default for option in self.options(PRACTICE, age_band)}

    def options_for_words(
        self, words: WordSource, mode: str, age_band: str, chosen: Options
    ) -> Sequence[Option]:
        languages, usual, *others = self.options(mode, age_band)
        wish = chosen.get("language", "")
        language = wish if wish in languages.choices else languages.default
        counts = {str(length): len(words.answers(language, length)) for length in LENGTHS}
        plain = words.is_plain(language)
        # A division's length holds whatever the list, or its pupils' scores would not compare.
        fixed = chosen.get("length") if mode == CONTEST else None
        values = [ANY_LENGTH] if plain or fixed == ANY_LENGTH else []
        values += [length for length, count in counts.items() if count or length == fixed]
        few = plain and counts[usual.default] < ENOUGH_OF_A_LENGTH
        if is_spellings(words, language):
            values, few = [ANY_LENGTH], True
        # Each class has its own spellings, so a ranking could not compare them.
        has_spellings = mode != CONTEST and bool(words.spellings(language))
        values = [THIS_WEEK] * has_spellings + values
        length = Option(
            usual.key,
            usual.label,
            {value: _length_label(value) for value in values},
            THIS_WEEK if has_spellings else ANY_LENGTH if few else usual.default,
            notes=_list_notes(counts, mode) if plain else {},
            remembered=not has_spellings,
        )
        return [languages, length, *others]

    def work_options(self, deck: "Deck", mode: str) -> Options | None:
        from game.decks.card_deck import CardDeck

        if mode == PRACTICE and isinstance(deck, CardDeck) and deck.hidden_words:
            return {"language": deck.own.language, "length": THIS_WEEK, "start": "guess"}
        return None

    def preload(self, words: WordSource, mode: str, options: Options) -> None:
        import game.minigames.words.round  # noqa: F401

        gather(words, mode, options)
        words.is_rude("", options["language"])
        words.picture("", options["language"])
        for pictures in ("words", "word-game"):
            emoji.drawings(pictures)

    def describe_options(self, options: Options) -> str:
        language = options.get("language", "")
        length = _length_label(options.get("length", ""))
        return f"{i18n.LANGUAGES.get(language, language)} · {length}"

    def describe_score(self, score: Score) -> str:
        found = self.describe_distance(-score[0])
        guesses = plural("{n} guess", "{n} guesses", score[1])
        return f"{found} · {guesses} · {minutes(score[2])}" if score[0] else found

    def describe_distance(self, done: int) -> str:
        return plural("{n} word", "{n} words", done)

    def score_points(self, score: Score) -> float:
        return -score[0]

    def points_label(self) -> str:
        return _("words found")

    def is_zero_score(self, score: Score) -> bool:
        return score[0] == 0

    def oldest_ranked(self, options: Options) -> str:
        """Short words rank only the ages that they are suggested to."""
        return "8-9" if options.get("length") in ("3", "4") else ""

    def help(self, mode: str) -> Sequence[str]:
        last = {
            CLASSIC: _("Any letters make a guess. Go on until you find the word, or give up."),
            CONTEST: _("Find three words in four minutes. You have six real words for each."),
            PRACTICE: _("Guess with real words. If you are stuck, press Hint."),
        }
        grey = _("A grey letter is not in the word, or not that many times.")
        if mode == CLASSIC:  # its clue does not count the copies of a letter
            grey = _(
                "A letter with a question mark is not in the word, "
                "unless the same letter has a colour in that row."
            )
        return [
            _("Type a word, and press Enter or the yellow key. Accents do not matter."),
            _("A capital on a green square is in its right place."),
            _("A small letter on a yellow circle is in the word, but somewhere else."),
            grey,
            last[mode],
        ]

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        from game.minigames.words.clues import clue
        from game.minigames.words.tiles import TYPED, row_of_tiles, tile

        guess, _second, answer = languages.BY_CODE[i18n.language()].example
        side = min(64, box.w / (len(answer) * 1.3))
        top, bottom = box.centred(h=side * 2 + 16).rows(2, 16)
        for square, mark in zip(row_of_tiles(top, len(answer)), clue(answer, guess), strict=True):
            tile(canvas, square, mark, mark, classic=True)
        for square, letter in zip(row_of_tiles(bottom, len(answer)), answer, strict=True):
            tile(canvas, square, letter, TYPED)

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        from game.minigames.words.clues import clue
        from game.minigames.words.tiles import row_of_tiles, tile

        guesses = languages.BY_CODE[i18n.language()].example
        answer = guesses[-1]
        box = box.centred(h=340)
        canvas.note(_("The hidden word is {word}.", word=answer.upper()), box.top(50), 24)
        for guess, row in zip(guesses, box.bottom(266).rows(3, 22), strict=True):
            marks = clue(answer, guess, count_repeats=mode != CLASSIC)
            for at, square in enumerate(row_of_tiles(row, len(answer))):
                tile(canvas, square, guess[at], marks[at], classic=mode == CLASSIC)


def _length_label(value: str) -> str:
    if value == THIS_WEEK:
        return _("My spellings")
    if value == ANY_LENGTH:
        return _("Any length")
    return _("{n} letters", n=value) if value.isdecimal() else value


def _list_notes(counts: Mapping[str, int], mode: str) -> dict[str, str]:
    """How many of the teacher's words each choice of length would use."""
    notes = {}
    for value, count in {ANY_LENGTH: sum(counts.values()), **counts}.items():
        notes[value] = plural(
            "{n} word from your teacher's list", "{n} words from your teacher's list", count
        )
        if mode == CONTEST and count < CONTEST_WORDS and value != ANY_LENGTH:
            notes[value] = _("Your teacher's list has few of these, so other lengths come up too.")
    return notes
