"""What a later class list says about the pupils who are here: who is new, has moved or has left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from game.school import school_years
from game.school.model import Entry, Player
from game.school.people.identity import accents
from game.school.people.pupils import name_key
from game.school.people.register import Register, is_lone

# How many years older than their class a pupil can become between two lists. Anyone further off
# is a namesake: the Ana Gómez who leaves year 6 is not the one who joins year 1.
_GROWTH = range(-1, 4)
# For each group of classmates, how many of them the list puts in each class.
Flow = defaultdict[tuple[str, bool], Counter[str]]


class ListedPupil(NamedTuple):
    """A pupil who is here, and their line in the list."""

    player: Player
    entry: Entry


class ListChanges(NamedTuple):
    new: list[Entry]
    # To `entry.school_class`. One who had left, and is back, is among them.
    moved: list[ListedPupil]
    left: list[Player]
    same: list[ListedPupil]
    untouched: list[str]  # classes that the list does not cover, whose pupils stay as they are
    # The second id of each moved pupil who was here twice: in their old class, and in the new one.
    twice: Mapping[str, str] = MappingProxyType({})


def compare(
    entries: Sequence[Entry], register: Register, whole_school: bool, apart: Collection[str]
) -> ListChanges:
    """`entries` come from `pupils.prepared`. `Players.compare` explains the rest."""
    candidates = _candidates(entries, register)
    flow = _flow(entries, candidates)
    covered = set(register.classes) if whole_school else _covered(entries, register, flow)
    stage = school_years.likely_stage({*register.classes, *(e.school_class for e in entries)})

    def could_be(player: Player, entry: Entry) -> bool:
        old, new = player.school_class, entry.school_class
        if old == new:
            return True
        was, now = school_years.age(old, stage), school_years.age(new, stage)
        growth = _GROWTH
        if not player.left and old not in covered:
            # They may well be in their class still. Nobody goes up a year without any classmate.
            growth = range(2 if flow[_group(player)].total() > 1 else 1)
        return player.id not in apart and (was is None or now is None or now - was in growth)

    def doubt(pair: tuple[int, Player]) -> tuple[object, ...]:
        """Namesakes go where their classmates went: that is how we know that a year has passed."""
        line, player = pair
        old, new = player.school_class, entries[line].school_class
        went = flow[_group(player)]
        # With no classmate to go by, or none who went elsewhere, the class is where it was.
        stays = old == new and not player.left and all(to == old for to in went)
        with_most = stays or 2 * went[new] > went.total()
        respelt = accents(player.name) != accents(entries[line].name)
        return not with_most, player.left, respelt, old != new, -went[new], line, player.id

    pairs = [(n, p) for n, found in enumerate(candidates) for p in found if could_be(p, entries[n])]
    matched: dict[int, Player] = {}
    used: set[str] = set()
    for line, player in sorted(pairs, key=doubt):
        if line not in matched and player.id not in used:
            matched[line] = player
            used.add(player.id)

    def stays_put(each: ListedPupil) -> bool:
        return not each.player.left and each.player.school_class == each.entry.school_class

    twice = {}
    for line, earlier in _doubled(entries, candidates, matched, register, stage).items():
        if earlier.id not in apart:
            twice[earlier.id], matched[line] = matched[line].id, earlier
            used.add(earlier.id)
    listed = [ListedPupil(matched[line], entries[line]) for line in sorted(matched)]
    absent = [
        player
        for name in register.classes
        for player in register.by_class[name]
        if player.kind == "pupil" and player.id not in used
    ]
    unseen = {player.school_class for player in absent} - covered
    return ListChanges(
        new=[entry for line, entry in enumerate(entries) if line not in matched],
        moved=[each for each in listed if not stays_put(each)],
        left=[player for player in absent if player.school_class in covered],
        same=list(filter(stays_put, listed)),
        untouched=[name for name in register.classes if name in unseen],
        twice=twice,
    )


def _doubled(
    entries: Sequence[Entry],
    candidates: Sequence[list[Player]],
    matched: Mapping[int, Player],
    register: Register,
    stage: str,
) -> dict[int, Player]:
    """Where this list was added beside last year's, each line's pupil as last year's list had them.

    One namesake in the year below proves nothing, unless no PC has ever known them for two. Most of
    those whom a class has lost do.
    """
    used = {player.id for player in matched.values()}
    found = {}
    for line, player in matched.items():
        spare = [p for p in candidates[line] if p.id not in used and not p.left]
        if len(candidates[line]) > 2:
            spare = [p for p in spare if accents(p.name) == accents(entries[line].name)]
        if len(spare) == 1 and player.school_class == entries[line].school_class:
            was, now = (school_years.age(p.school_class, stage) for p in (spare[0], player))
            if was and now and 0 < now - was < _GROWTH.stop:
                found[line] = spare[0]
    lines = Counter(player.id for player in found.values())
    pairs = Counter(player.school_class for player in found.values())
    lost = Counter(
        p.school_class for p in register.by_id.values() if not p.left and p.id not in used
    )

    def is_proved(line: int, player: Player) -> bool:
        never_two = all(is_lone(register.parts[each.id]) for each in (player, matched[line]))
        return never_two or 2 * pairs[player.school_class] > max(2, lost[player.school_class])

    return {n: p for n, p in found.items() if lines[p.id] == 1 and is_proved(n, p)}


def _candidates(entries: Sequence[Entry], register: Register) -> list[list[Player]]:
    """For each line, the pupils who have its name, or had it before a teacher corrected it."""
    by_name = defaultdict(list)
    for player in register.by_id.values():
        if player.kind == "pupil":
            for name in {name_key(player), name_key(register.as_listed(player.id))}:
                by_name[name].append(player)
    return [by_name.get(name_key(entry), []) for entry in entries]


def _group(player: Player) -> tuple[str, bool]:
    """Those who left a class are not the classmates of those who are in it today."""
    return player.school_class, player.left


def _flow(entries: Sequence[Entry], candidates: Sequence[list[Player]]) -> Flow:
    """Only the pupils whose names leave no doubt are counted."""
    lines = Counter(map(name_key, entries))
    flow: Flow = defaultdict(Counter)
    for entry, found in zip(entries, candidates, strict=True):
        if len(found) == 1 and lines[name_key(entry)] == 1:
            flow[_group(found[0])][entry.school_class] += 1
    return flow


def _covered(entries: Sequence[Entry], register: Register, flow: Flow) -> set[str]:
    """The classes that a list speaks for. A few latecomers do not speak for their whole class."""
    sizes = Counter(entry.school_class for entry in entries)
    return {
        name
        for name, members in register.by_class.items()
        if 2 * max(sizes[name], flow[name, False].total()) > len(members)
    }
