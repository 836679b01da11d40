"""The word game's stickers. Most are for keeping at it, and none is for speed alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.i18n import N_
from game.minigames.values import PRACTICE, Past, Sticker
from game.minigames.words.rules.vocabulary import CONTEST_WORDS


class Find(NamedTuple):
    guesses: int
    mode: str
    language: str


def _finds(rounds: Sequence[Past]) -> list[Find]:
    return [find for past in rounds for find in _finds_in(past)]


def _finds_in(past: Past) -> Iterator[Find]:
    """The words found in a round. Storage has already checked the shape of "words"."""
    for word in past.result.detail.get("words", ()):
        if word["found"]:
            yield Find(len(word["guesses"]), past.mode, past.options.get("language", ""))


STICKERS = (
    Sticker("words-first", "word-game/magnifying-glass-tilted-left", N_("Find your first word"),
            lambda rounds: len(_finds(rounds))),
    Sticker("words-many", "word-game/books", N_("Find 20 words"),
            lambda rounds: len(_finds(rounds)),
            (20, 60, 150, 400, 1000), N_("Find {n} words")),
    Sticker("words-practice", "word-game/pencil", N_("Find 5 words in Practice"),
            lambda rounds: sum(find.mode == PRACTICE for find in _finds(rounds)),
            (5, 20, 60, 150, 400), N_("Find {n} words in Practice")),
    Sticker("words-patient", "word-game/snail", N_("Find a word after 6 guesses or more"),
            lambda rounds: sum(find.guesses >= 6 for find in _finds(rounds)),
            (1, 5, 15, 40, 100), N_("Find {n} words after 6 guesses or more")),
    Sticker("words-sharp", "word-game/brain", N_("Find a word in 3 guesses or fewer"),
            lambda rounds: sum(find.guesses <= 3 for find in _finds(rounds)),
            (1, 10, 30, 100, 300), N_("Find {n} words in 3 guesses or fewer")),
    Sticker("words-languages", "word-game/globe-showing-americas",
            N_("Find words in two languages"),
            lambda rounds: len({find.language for find in _finds(rounds)}),
            (2, 3, 4), N_("Find words in {n} languages")),
    Sticker("words-all-three", "word-game/old-key", N_("Find all three words in a Contest"),
            lambda rounds: sum(len(_finds([past])) >= CONTEST_WORDS for past in rounds),
            (1, 5, 20, 60, 150), N_("Find all three words in {n} Contests")),
)  # fmt: skip
