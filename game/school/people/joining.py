"""Finding the children who are in the register twice, because PCs that had not met entered them.

Ids and claims (see identity.py) prevent nearly all of these. What is left is put right after a
merge, by a `same_as` fact that every PC which knows the same would write alike.
"""

from collections import defaultdict

from game.school import school_years
from game.school.model import Entry, Player
from game.school.people import pupils
from game.school.people.identity import accents
from game.school.people.register import Register, has_namesake, is_from_version_1
from game.school.spelling import class_key, version_1_class_key


def repairs(register: Register) -> list[tuple[str, str, object]]:
    """The (id, part, value) facts to record. Nearly always there are none."""
    joins = _entered_twice(register)
    return [*((key, "same_as", joins[key]) for key in joins), *_twins_confused(register)]


def _entered_twice(register: Register) -> dict[str, str]:
    """For each pupil who is another over again, that other: one name in one class is one pupil.

    Anyone who was entered or moved by a PC that knew of a namesake is left alone.
    """
    namesakes = defaultdict(list)
    for player in register.by_id.values():
        if player.kind == "pupil" and not has_namesake(register.parts[player.id]):
            namesakes[pupils.name_key(register.as_listed(player.id))].append(player)
    joins = {}
    for found in (found for found in namesakes.values() if len(found) > 1):
        found.sort(key=lambda player: _seniority(register, player))
        sources = [_source(register, player) for player in found]
        # Version 1's namesakes in one class are told apart by their ids alone.
        lone = [p for p, key in zip(found, sources, strict=True) if sources.count(key) == 1]
        for n, later in enumerate(lone):
            if first := next((p for p in lone[:n] if _are_one(register, p, later)), None):
                joins[later.id] = first.id
    return joins


def _twins_confused(register: Register) -> list[tuple[str, str, object]]:
    """The facts that leave María and Maria there once each.

    PCs that told them apart differently may each have won for one of the two. Which id is whose
    does not matter to their rounds, which note the spelling that they were played under.
    """
    families = defaultdict(list)
    for player in register.by_id.values():
        if register.parts[player.id].get("twin") and not player.left:
            name = pupils.name_key(register.as_listed(player.id))
            families[name, player.school_class].append(player)
    facts: list[tuple[str, str, object]] = []
    for members in families.values():
        members.sort(key=lambda player: _seniority(register, player))
        ids = [key for p in members for key in (p.id, *register.second_ids.get(p.id, ()))]
        names = {accents(entry.name): entry for entry in map(register.as_listed, reversed(ids))}
        sizes = {register.parts[player.id]["twin"].get("of") for player in members}
        if sizes == {len(names) + 1}:  # Every twin fact that had the other spelling has lost.
            entries = (register.parts[key][""] for key in ids)
            spelt = (Entry(each["given"], each["surname"], "") for each in entries)
            names = {accents(entry.name): entry for entry in spelt} | names
        first, later = members[: len(names)], members[len(names) :]
        if len(first) < len(names) or (later and sizes != {len(names)}):
            continue  # One is erased, or some list had more of them than there are spellings.
        holders = {accents(register.as_listed(player.id).name): player.id for player in first}
        spare = [player.id for player in first if player.id not in holders.values()]
        holders |= zip(sorted(names.keys() - holders.keys()), spare, strict=True)
        family = min(register.parts[player.id]["twin"]["family"] for player in first)
        for mark, key in holders.items():
            if key in spare or register.parts[key]["twin"]["family"] != family:
                twin = {"given": names[mark].given, "surname": names[mark].surname}
                new = register.parts[key]["twin"] | twin | {"formerly": mark, "family": family}
                facts.append((key, "twin", new))
        facts += [(p.id, "same_as", holders[accents(register.as_listed(p.id).name)]) for p in later]
    return facts


def _is_old(register: Register, player: Player) -> bool:
    return is_from_version_1(register.parts[player.id])


def _seniority(register: Register, player: Player) -> tuple[object, ...]:
    listed = class_key(register.as_listed(player.id).school_class)
    age = school_years.order(register.as_listed(player.id).school_class)[:2]
    return age, not _is_old(register, player), listed, player.id


def _source(register: Register, player: Player) -> str:
    listed = register.as_listed(player.id).school_class
    return version_1_class_key(listed) if _is_old(register, player) else player.id


def _are_one(register: Register, first: Player, later: Player) -> bool:
    if pupils.key(register.as_listed(first.id)) == pupils.key(register.as_listed(later.id)):
        return True
    # Version 1 did not say when it moved a pupil to the class of a namesake.
    both_old = _is_old(register, first) and _is_old(register, later)
    return first.school_class == later.school_class and first.left == later.left and not both_old
