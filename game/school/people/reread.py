"""Finds the pupils whom version 1 entered from a list of which we now read more.

It knew fewer headings, so its 1A may be our "1A Tarde", its "Year 7" our 7B, and its Ana Ruiz our
Ana María Ruiz. Running the same file again must not add them twice.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from game.letters import fold
from game.school.model import Entry, Player
from game.school.people.register import Register, is_from_version_1


def as_first_read(
    entries: Sequence[Entry], found: Mapping[int, Player], register: Register
) -> list[Entry]:
    """The lines, reworded where version 1 had them otherwise. Those `found` need no search."""
    listed = _likely(entries, found, register)
    sizes = Counter(entry.school_class for entry in entries)
    known = Counter(entries[line].school_class for line in (*found, *listed))

    def is_proved(line: int) -> bool:
        """One pupil may be a namesake. Most of a class cannot be."""
        name, was = entries[line].school_class, register.spelt(listed[line].school_class)
        in_company = known.total() > 1 or len(register.by_class.get(was, ())) == 1
        return in_company and 2 * known[name] > sizes[name]

    listed = {line: entry for line, entry in listed.items() if is_proved(line)}
    homes = defaultdict(set)
    for line, entry in listed.items():
        homes[entries[line].school_class].add(register.spelt(entry.school_class))

    def with_classmates(entry: Entry) -> Entry:
        """Or a latecomer would be alone in a class with the new name."""
        home = homes[entry.school_class]
        if len(home) != 1 or "" in home or entry.school_class in register.by_class:
            return entry
        return replace(entry, school_class=min(home))

    return [
        entry if line in found else listed.get(line) or with_classmates(entry)
        for line, entry in enumerate(entries)
    ]


def _likely(
    entries: Sequence[Entry], found: Mapping[int, Player], register: Register
) -> dict[int, Entry]:
    """For each line that one of version 1's pupils fits, that pupil as it listed them."""
    used = {player.id for player in found.values()}
    spare: defaultdict[str, defaultdict[str, list[tuple[str, list[str]]]]]
    spare = defaultdict(lambda: defaultdict(list))  # by first name, and then by class
    for key, player in register.by_id.items():
        if player.kind == "pupil" and key not in used and is_from_version_1(register.parts[key]):
            old = register.as_listed(key)
            for first in (words := fold(old.name).split())[:1]:
                spare[first][old.school_class].append((key, words))
    pairs = []
    for line, entry in enumerate(entries):
        name, now = fold(entry.name).split(), _parts(entry.school_class)
        for school_class, pupils in spare[name[0]].items() if name and line not in found else ():
            if _could_be_one(was := _parts(school_class), now):
                pairs += [
                    (len(name) - len(words), len(was ^ now), line, key)
                    for key, words in pupils
                    if set(words) <= set(name)
                ]
    listed = {}
    for *_closeness, line, key in sorted(pairs):
        if line not in listed and key not in used:
            listed[line] = register.as_listed(key)
            used.add(key)
    return listed


@lru_cache(maxsize=1024)
def _parts(school_class: str) -> frozenset[str]:
    text = fold(re.sub("[ºª]", " ", school_class))
    return frozenset(part.lstrip("0") for part in re.findall(r"\d+|[^\W\d_]+", text))


def _could_be_one(was: frozenset[str], now: frozenset[str]) -> bool:
    """One name says more than the other, or version 1 had the year without its group."""
    if was <= now or now <= was:
        return True
    years = set(filter(str.isdigit, was))
    return bool(years) and years <= now and all(len(part) > 1 for part in was - years)
