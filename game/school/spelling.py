"""When two names are the same name, and the order that names go in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from game.letters import fold

_ORDINALS = {
    1: "primero primer primeiro first",
    2: "segundo segon second",
    3: "tercero tercer terceiro third",
    4: "cuarto quart fourth",
    5: "quinto cinque fifth",
    6: "sexto sise sixth",
}
_ENDINGS = {
    1: "ro ero er r st",
    2: "do n on nd",
    3: "ro ero er r rd",
    4: "to t rt th",
    5: "to e th",
    6: "to e th",
    7: "mo th",
    8: "vo th",
    9: "no th",
    10: "mo th",
}
_ORDINAL = r"(?<![a-zñç0-9])(?:([0-9]{1,2})\.?)?([a-zñç]+)"
# A group such as 601 includes its year, which some lists put before it as well.
_YEAR_TWICE = r"^0?([1-9][0-9]?) (?=0?\1[0-9]{2}$)"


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
    import hashlib  # loads OpenSSL, 4 MB that the first screen does not need

    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:24]


@lru_cache(maxsize=1024)
def class_key(name: str) -> str:
    """The same for 3A, 3a, 3.º A, 3ro A, 3rd A and Tercero A; and for 601 and "6 601"."""
    text = fold(re.sub(r"(?<=[a-zè])(?=[A-Z])", " ", tidy(name)))  # 3roA
    spaced = re.sub(r"[ .ºª°_-]+", " ", re.sub(_ORDINAL, _as_number, text))
    # Only between digits does a gap count: 1-2 is not 12.
    return re.sub(_YEAR_TWICE, "", re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced))


def _as_number(found: re.Match[str]) -> str:
    digits, word = found.groups()
    number = next((n for n, said in _ORDINALS.items() if word in said.split()), None)
    if not digits:
        return f" {number} " if number else found[0]
    endings = _ENDINGS.get(int(digits), "th").split()
    # With nothing after it, one letter is a group: 3R is not year 3.
    is_ending = word in (*endings, "o") and (
        len(word) > 1 or found.string[found.end() :].strip(".")
    )
    return f"{digits} " if is_ending else found[0]


@lru_cache(maxsize=1024)
def class_mark(name: str) -> int:
    """A small number for a class, by which a round notes where its player was."""
    return int(digest(class_key(name))[:4], 16)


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
