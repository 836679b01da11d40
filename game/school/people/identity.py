"""Which pupil an id means, when PCs that had not met entered the same children differently.

A pupil's id comes from their name and class, so most pupils have one id everywhere. Three cases
need more:

- A pupil changes class on one PC, while another imports the later list afresh and so gives them
  a second id. The first PC claims that id in advance, with a `same_as` fact.
- That second id may be in use already, by an earlier namesake in the same class. The first PC then
  says who has the name in the later list's *cohort*, and each round notes its player's cohort.
- María and Maria are classmates. Ids ignore accents, so they hold the first and second id of one
  name, and two PCs may disagree on which is whose. `twin` facts settle that, and each round notes
  the spelling that it was played under, so that it follows the right child.
"""

import zlib
from collections.abc import Callable, Mapping
from typing import Any

from game.school.spelling import tidy

COHORT = "cohort-"  # begins the part of a fact that says whom an id means in one cohort


def accents(name: str) -> int:
    """A number that tells María from Maria, but not from MARÍA, and is too short to name her."""
    return zlib.crc32(tidy(name).casefold().encode()) % 2**16


def main_ids(claims: Mapping[str, str], entered: Callable[[str], bool]) -> dict[str, str]:
    """For each second id that is in use, the id that the pupil goes by."""
    found = {}
    for start in filter(entered, claims):
        path = [start]
        while (step := claims.get(path[-1])) and entered(step) and step not in path:
            path.append(step)
        # Two PCs may each have claimed the other's id.
        main = min(path[path.index(step) :]) if step in path else path[-1]
        if main != start:
            found[start] = main
    return found


def second_ids(mains: Mapping[str, str]) -> dict[str, list[str]]:
    """`main_ids` the other way round."""
    found: dict[str, list[str]] = {}
    for second, main in sorted(mains.items()):
        found.setdefault(main, []).append(second)
    return found


class Twins:
    """Classmates whose names differ only in their accents, from their `twin` facts."""

    def __init__(self, facts: Mapping[str, Any]) -> None:
        self.facts = facts
        self._by_accents = {
            (twin["family"], _accents_of(twin)): player_id
            for player_id, twin in sorted(facts.items(), reverse=True)
        }

    def meant(self, player_id: str, played_as: int | None) -> str:
        twin = self.facts.get(player_id)
        if not twin or played_as is None or played_as in (_accents_of(twin), twin["formerly"]):
            return player_id
        return self._by_accents.get((twin["family"], played_as), player_id)


def _accents_of(twin: Mapping[str, Any]) -> int:
    return accents(f"{twin['given']} {twin['surname']}")
