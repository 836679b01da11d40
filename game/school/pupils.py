"""Turning the lines of a class list into pupils, with the same ids on every PC."""

import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count, islice

from game.letters import fold
from game.school.model import ASSIGNED_PORTRAITS, Entry, Player


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that cannot be drawn."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    return " ".join("".join(filter(str.isprintable, line)).split())


def pupil(player_id: str, entry: Entry) -> Player:
    given, surname = tidy(entry.given), tidy(entry.surname)
    if not given:
        given, surname = surname, ""
    portrait = ASSIGNED_PORTRAITS[int(player_id, 16) % len(ASSIGNED_PORTRAITS)]
    return Player(player_id, "pupil", given, surname, "", tidy(entry.school_class), portrait)


def _key(who: Entry | Player) -> str:
    return fold(tidy(who.name)) + "\n" + fold(tidy(who.school_class)).replace(" ", "")


def _ids(key: str, erased: Container[str]) -> Iterator[str]:
    """The ids of the first, second, third… pupil with one name in one class."""
    for number in count():
        player_id = hashlib.sha256(f"{key}\n{number}".encode()).hexdigest()[:24]
        if player_id not in erased:
            yield player_id


def newcomers(
    entries: Sequence[Entry], known: Mapping[str, Player], erased: Container[str]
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
    # Someone added by hand, or renamed to what the list now says, is here under another id.
    others = Counter(_key(p) for p in known.values() if p.kind == "pupil" and p.id not in listed)
    found = []
    for player_id, (key, entry) in listed.items():
        if player_id in known:
            continue
        if others[key]:
            others[key] -= 1
        else:
            found.append(pupil(player_id, entry))
    return found
