"""When two names are the same name, and the order that names go in."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from game.letters import fold


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that cannot be drawn."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    return " ".join("".join(filter(str.isprintable, line)).split())


def natural(text: str) -> list[Any]:
    """A sort key that ignores case and accents, and puts 2A before 10A and ñ after n."""
    pieces = re.split("([0-9]+)", fold(text).replace("ñ", "n~").replace("ç", "c"))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def digest(*texts: str) -> str:
    """An id that every PC works out alike from the same texts."""
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:24]


@lru_cache(maxsize=1024)
def class_key(name: str) -> str:
    """The same for 3A, 3a, 3-A and 3.º A. Only between digits does a gap count: 1-2 is not 12."""
    spaced = re.sub(r"[ .ºª°_-]+", " ", fold(tidy(name)))
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)


class Spellings:
    """Each class keeps the spelling that came first."""

    def __init__(self, classes: Iterable[str] = ()) -> None:
        self._known = dict.fromkeys(classes)
        self._first = {class_key(name): name for name in reversed(self._known)}

    def of(self, name: str) -> str:
        return name if name in self._known else self._first.setdefault(class_key(name), name)


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """The commonest spelling of each class, by its key. A tie goes to "3º A" over "3A" or "3a"."""
    counts = Counter(names)

    def merit(name: str) -> tuple[int, int, int, str]:
        return counts[name], sum(map(str.isupper, name)), len(name), name

    return {class_key(name): name for name in sorted(counts, key=merit)}
