"""Turning the lines of a class list into pupils, with the same ids on every PC."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, islice, takewhile

from game.letters import fold
from game.school.model import ASSIGNED_PORTRAITS, Entry, Player


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that cannot be drawn."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    return " ".join("".join(filter(str.isprintable, line)).split())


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


def pupil(player_id: str, entry: Entry) -> Player:
    given, surname = tidy(entry.given), tidy(entry.surname)
    if not given:
        given, surname = surname, ""
    portrait = ASSIGNED_PORTRAITS[int(player_id, 16) % len(ASSIGNED_PORTRAITS)]
    return Player(player_id, "pupil", given, surname, "", tidy(entry.school_class), portrait)


def _key(who: Entry | Player) -> str:
    return fold(tidy(who.name)) + "\n" + class_key(who.school_class)


def _ids(key: str, erased: Container[str] = ()) -> Iterator[str]:
    """The ids of the first, second, third… pupil with one name in one class."""
    for number in count():
        player_id = hashlib.sha256(f"{key}\n{number}".encode()).hexdigest()[:24]
        if player_id not in erased:
            yield player_id


def newcomers(
    entries: Sequence[Entry],
    known: Mapping[str, Player],
    uncorrected: Mapping[str, Player],
    erased: Container[str],
) -> list[Player]:
    """The pupils of a list who are not here yet."""
    groups = defaultdict(list)
    for entry in sorted(
        entries, key=lambda entry: (entry.given, entry.surname, entry.school_class)
    ):
        groups[_key(entry)].append(entry)
    listed = {
        player_id: (key, entry)
        for key, group in groups.items()
        for player_id, entry in zip(islice(_ids(key, erased), len(group)), group, strict=True)
    }
    # Someone here under another id is known by their name, as it is now or as it was entered.
    others = Counter(
        key
        for player in known.values()
        if player.kind == "pupil" and player.id not in listed
        for key in {_key(player), _key(uncorrected.get(player.id, player))}
    )
    found = []
    for player_id, (key, entry) in listed.items():
        if player_id in known:
            continue
        if others[key]:
            others[key] -= 1
        else:
            found.append(pupil(player_id, entry))
    return found


def latecomer(entry: Entry, known: Container[str], erased: Container[str]) -> Player:
    """With the id that a list would give, so that two PCs which add them have one pupil."""
    return pupil(next(each for each in _ids(_key(entry), erased) if each not in known), entry)


def count_erased(new: Iterable[Player], known: Container[str], erased: Container[str]) -> int:
    """How many of these newcomers take the place of an erased pupil of their name and class."""
    total = 0
    for key, namesakes in Counter(map(_key, new)).items():
        used = takewhile(lambda each: each in known or each in erased, _ids(key))
        total += min(namesakes, sum(each in erased for each in used))
    return total
