"""The words of one round: the possible answers, the accepted guesses, and the deal."""

import datetime
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from types import MappingProxyType
from typing import NamedTuple

from game.letters import fold
from game.minigames.values import CONTEST, Options, Past, WordSource

LENGTHS = range(3, 21)
USUAL_LENGTHS = (4, 5, 6)  # those of the brief's lists, and of our dictionaries
ANY_LENGTH = "any"
THIS_WEEK = "week"  # in place of a length: the spellings that are set for the player
CONTEST_WORDS = 3
MOST_SPELLINGS = 30  # a teacher's plain list of no more words is played whole
FROM_A_PICTURE = "picture"


class Vocabulary(NamedTuple):
    """All that the rules need to know about words, held in memory."""

    answers: Sequence[str]  # with their accents
    spares: Sequence[str] = ()  # of the nearest lengths, where `answers` cannot fill a round
    known: Mapping[int, Set[str]] = MappingProxyType({})  # folded, by length
    is_rude: Callable[[str], bool] = lambda _word: False
    picture: Callable[[str], str] = lambda _word: ""
    spellings: bool = False  # `answers` is the whole of a teacher's short list


def is_spellings(words: WordSource, language: str) -> bool:
    count = sum(len(words.answers(language, length)) for length in LENGTHS)
    return words.is_plain(language) and count <= MOST_SPELLINGS


def gather(words: WordSource, mode: str, options: Options) -> Vocabulary:
    """Ask the source for everything that a round with these options can need."""
    language, wanted = options["language"], options["length"]
    listed = words.contest_answers if mode == CONTEST else words.answers
    needed = CONTEST_WORDS if mode == CONTEST else 1
    spares: list[str] = []
    spellings = is_spellings(words, language)
    if wanted == THIS_WEEK and words.spellings(language):
        answers, spellings = list(words.spellings(language)), True
    elif wanted in (ANY_LENGTH, THIS_WEEK) or spellings:  # they may have just been taken off
        answers = [word for length in LENGTHS for word in listed(language, length)]
    else:
        answers = list(listed(language, int(wanted)))
        for length in sorted(LENGTHS, key=lambda length: abs(length - int(wanted)))[1:]:
            if len({*map(fold, answers + spares)}) >= needed:
                break
            spares += listed(language, length)
    if options.get("start") == FROM_A_PICTURE and not spellings:
        answers = [word for word in answers if words.picture(word, language)] or answers
    lengths = {len(fold(word)) for word in answers + spares}
    return Vocabulary(
        answers,
        spares,
        {length: words.accepted(language, length) for length in lengths},
        lambda word: words.is_rude(word, language),
        lambda word: words.picture(word, language),
        spellings,
    )


def draw_answer(answers: Sequence[str], used: list[str], rng: random.Random) -> str:
    """Draw a word that is not in `used`, and add it there. Starts over when none is left."""
    seen = set(used)
    fresh = [word for word in answers if fold(word) not in seen]
    if not fresh:
        fresh = [word for word in answers if fold(word) != used[-1]] or list(answers)
        used.clear()
    answer = rng.choice(fresh)
    used.append(fold(answer))
    return answer


def word_of_the_day(answers: Sequence[str], day: str) -> str:
    """The days go through the list in one shuffled order, so a word returns only after all."""
    order = random.Random(0).sample(answers, len(answers))
    return order[datetime.date.fromisoformat(day).toordinal() % len(order)]


def deal_spellings(
    answers: Sequence[str], count: int, own: Sequence[Past], rng: random.Random
) -> list[str]:
    """Deal those that the player has met least, so that they meet them all before any returns."""
    met = Counter(word["answer"] for past in own for word in past.result.detail.get("words", ()))
    return (sorted(rng.sample(answers, len(answers)), key=met.__getitem__) * count)[:count]


def deal_contest(vocabulary: Vocabulary, rng: random.Random) -> list[str]:
    """Three words, different if the list allows.

    What was played before has no say. So nobody can narrow the choice by using words up, and
    the same seed deals the same words on any PC.
    """
    deal: dict[str, str] = {}
    for words in (vocabulary.answers, vocabulary.spares):
        for word in rng.sample(words, len(words)):
            deal.setdefault(fold(word), word)
    return (list(deal.values()) * CONTEST_WORDS)[:CONTEST_WORDS]
