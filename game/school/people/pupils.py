"""Turning the lines of a class list into pupils, with the same ids on every PC."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count, takewhile

from game.letters import fold
from game.school.model import Entry, Player
from game.school.people import reread
from game.school.people.identity import accents
from game.school.people.register import Register
from game.school.spelling import Spellings, class_key, digest, tidy

# Each line of a list, with the pupil that it names, or None for a newcomer.
Matches = list[tuple[Entry, Player | None]]


def name_key(who: Entry | Player) -> str:
    return fold(tidy(who.name))


def key(who: Entry | Player) -> str:
    """The same for one name in one class, whatever their capitals and accents."""
    return name_key(who) + "\n" + class_key(who.school_class)


def ids_like(who: Entry | Player) -> Iterator[str]:
    """The ids of the first, second, third… pupil with this name in this class."""
    return (digest(key(who), str(number)) for number in count())


def cohorts(entries: Sequence[Entry]) -> dict[Entry, int]:
    """A small number for each line's classmates, which tells this year's 4A from last year's.

    It comes from just one of them, so that lists which differ by a latecomer nearly always agree.
    """
    names, marks = {entry: digest(name_key(entry)) for entry in entries}, defaultdict(set)
    for entry, name in names.items():
        marks[entry.school_class].add(name)
    lowest = {school_class: sorted(found)[:2] for school_class, found in marks.items()}
    others = ((e, [m for m in lowest[e.school_class] if m != name]) for e, name in names.items())
    return {entry: int(found[0][-4:], 16) for entry, found in others if found}


def prepared(entries: Iterable[Entry], register: Register) -> list[Entry]:
    """Tidy, with classes spelt as they are here, in an order that the file's has no part in."""
    spellings = Spellings(register.spellings.values())
    lines = [(e.given, e.surname, spellings.of(tidy(e.school_class))) for e in entries]
    return [
        Entry(tidy(given), tidy(surname), school_class)
        if tidy(given)
        else Entry(tidy(surname), "", school_class)
        for given, surname, school_class in sorted(lines)
    ]


def match(entries: Sequence[Entry], register: Register) -> Matches:
    """Find each line's pupil by name and class, as they are now or as they were first listed."""
    found = _find(entries, register)
    if len(found) < len(entries):
        reworded = reread.as_first_read(entries, found, register)
        if reworded != entries:
            entries, found = reworded, _find(reworded, register)
    return [(entry, found.get(line)) for line, entry in enumerate(entries)]


def _find(entries: Sequence[Entry], register: Register) -> dict[int, Player]:
    here = [player for player in register.by_id.values() if player.kind == "pupil"]
    now = _by_key((player, player) for player in here)
    second_ids = ((second, register.by_id[main]) for second, main in register.main_ids.items())
    listed = _by_key(
        (register.as_listed(player_id), player)
        for player_id, player in (*((player.id, player) for player in here), *second_ids)
    )
    found: dict[int, Player] = {}
    used: set[str] = set()
    keys = list(map(key, entries))
    # Those with the very same accents go first, so that María does not take Maria's place.
    for exact, namesakes in (True, now), (True, listed), (False, now), (False, listed):
        for line, entry in enumerate(entries):
            for name, player in () if line in found else namesakes.get(keys[line], ()):
                if player.id not in used and (not exact or accents(name) == accents(entry.name)):
                    found[line] = player
                    used.add(player.id)
                    break
    return found


def _by_key(known: Iterable[tuple[Entry | Player, Player]]) -> dict[str, list[tuple[str, Player]]]:
    namesakes = defaultdict(list)
    for known_as, player in known:
        namesakes[key(known_as)].append((known_as.name, player))
    return namesakes


def count_erased(new: Iterable[Entry], known: Container[str], erased: Container[str]) -> int:
    """How many of these newcomers take the place of an erased pupil of their name and class."""
    entries = list(new)
    namesakes, total = Counter(map(key, entries)), 0
    for name, entry in {key(entry): entry for entry in entries}.items():
        used = takewhile(lambda each: each in known or each in erased, ids_like(entry))
        total += min(namesakes[name], sum(each in erased for each in used))
    return total
