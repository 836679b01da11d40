"""Finding the children who are in the register twice, because PCs that had not met entered them.

Ids and claims (see identity.py) prevent nearly all of these. What is left is put right after a
merge, by a `same_as` fact that every PC which knows the same would write alike.
"""

from collections import defaultdict

from game.school import pupils
from game.school.class_lists import school_years
from game.school.model import Player
from game.school.register import Register
from game.school.spelling import class_key, version_1_class_key


def entered_twice(register: Register) -> dict[str, str]:
    """For each pupil who is another over again, that other: one name in one class is one pupil.

    Anyone who was entered or moved by a PC that knew of a namesake is left alone.
    """
    namesakes = defaultdict(list)
    for player in register.by_id.values():
        if player.kind == "pupil" and not register.parts[player.id].get("namesake"):
            namesakes[pupils.name_key(register.as_listed(player.id))].append(player)
    joins = {}
    for found in (found for found in namesakes.values() if len(found) > 1):
        found.sort(key=lambda player: _seniority(register, player))
        sources = [_source(register, player) for player in found]
        # Those from one source were told apart by their ids.
        lone = [p for p, key in zip(found, sources, strict=True) if sources.count(key) == 1]
        for n, later in enumerate(lone):
            if first := next((p for p in lone[:n] if _are_one(register, p, later)), None):
                joins[later.id] = first.id
    return joins


def _is_old(register: Register, player: Player) -> bool:
    return "animal" not in register.parts[player.id][""]


def _seniority(register: Register, player: Player) -> tuple[object, ...]:
    listed = class_key(register.as_listed(player.id).school_class)
    age = school_years.order(register.as_listed(player.id).school_class)[:2]
    return age, not _is_old(register, player), listed, player.id


def _source(register: Register, player: Player) -> str:
    """The class, as it went into the pupil's id."""
    listed = register.as_listed(player.id).school_class
    return version_1_class_key(listed) if _is_old(register, player) else class_key(listed)


def _are_one(register: Register, first: Player, later: Player) -> bool:
    if pupils.key(register.as_listed(first.id)) == pupils.key(register.as_listed(later.id)):
        return True
    # Version 1 did not say when it moved a pupil to the class of a namesake.
    both_old = _is_old(register, first) and _is_old(register, later)
    return first.school_class == later.school_class and first.left == later.left and not both_old
