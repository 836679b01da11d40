"""Who an erased pupil is, when a list has brought them back under a new id: their *heir*."""

import json
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property
from itertools import takewhile
from sqlite3 import Connection
from typing import Any

from game.school import school_years
from game.school.model import Entry
from game.school.people import pupils
from game.school.people.identity import accents
from game.school.people.register import is_lone
from game.school.storage import derived, merging

Test = Callable[[str], bool]


def _line(entry: dict[str, Any]) -> Entry:
    return Entry(entry["given"], entry.get("surname", ""), entry.get("school_class", ""))


class Heirs:
    """Looks among a database's players, once the facts of a merge are in it.

    `erasures` are ids to take for erased, besides those that the database has.
    """

    def __init__(self, db: Connection, erasures: Container[str]) -> None:
        self._db, self._erasures = db, erasures

    def of(self, player: str, entry: dict[str, Any], is_old: Test, is_new: Test) -> str | None:
        """`is_old` says which erased pupils may have an heir, and `is_new` who came after them."""
        if entry.get("kind") != "pupil":
            return None
        claimants = (key for key in self._claimants.get(player, ()) if self._is_here(key))
        line = _line(entry)
        heir = (
            next(claimants, None)
            or self._in_the_same_class(player, line, is_old, is_new)
            or self._in_another_class(line, is_new)
        )
        return None if heir is None or self._is_only_her_twin(heir, line) else heir

    def _is_only_her_twin(self, heir: str, line: Entry) -> bool:
        """María is not Maria's heir. If both are back, either will do: a round says whose it is."""
        if not (twin := derived.fact(self._db, "player", heir, "twin")):
            return False
        here = [each for key, each in self._facts("twin").items() if self._is_here(key)]
        names = {accents(_line(each).name) for each in here if each["family"] == twin["family"]}
        return accents(line.name) not in names

    def _is_gone(self, player: str) -> bool:
        return player in self._erasures or merging.is_erased(self._db, player)

    def _in_the_same_class(
        self, player: str, line: Entry, is_old: Test, is_new: Test
    ) -> str | None:
        """Among the ids of one name in one class, the erased and the new pair off in order."""
        ids = pupils.ids_like(line)
        used = list(takewhile(lambda key: self._is_gone(key) or self._is_here(key), ids))
        old = [key for key in used if self._is_gone(key) and is_old(key)]
        new = [key for key in used if self._is_here(key) and (is_new(key) or self._is_lone(key))]
        if player in old and len(new) == 1 and self._is_lone(new[0]):
            return new[0]  # however many times they have been erased
        return dict(zip(old, new, strict=False)).get(player)

    def _in_another_class(self, line: Entry, is_new: Test) -> str | None:
        """They may have changed class, or gone up a year, since they were first listed."""

        def fits(other: Entry) -> bool:
            classes = line.school_class, other.school_class
            was, now = (school_years.age(name, "years") for name in classes)
            return was is not None and now is not None and now - was in (0, 1)

        found = [
            key
            for key, other in self._by_name.get(pupils.name_key(line), ())
            if self._is_here(key) and is_new(key) and fits(other)
        ]
        if len(found) == 1 and self._is_lone(found[0]):
            return found[0]
        are_twins = all(derived.fact(self._db, "player", key, "twin") for key in found)
        return found[0] if found and are_twins else None

    def _is_here(self, player: str) -> bool:
        return not self._is_gone(player) and merging.has_entry(self._db, "player", player)

    def _is_lone(self, player: str) -> bool:
        return is_lone({p: derived.fact(self._db, "player", player, p) for p in ("", "namesake")})

    def _facts(self, part: str) -> dict[str, Any]:
        sql = "SELECT subject, value FROM facts WHERE kind = 'player' AND part = ? ORDER BY subject"
        values = ((key, json.loads(text)) for key, text in self._db.execute(sql, (part,)))
        return {key: value for key, value in values if value}

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, Entry]]]:
        found = defaultdict(list)
        for key, entry in self._facts("").items():
            if entry["kind"] == "pupil":
                found[pupils.name_key(_line(entry))].append((key, _line(entry)))
        return found

    @cached_property
    def _claimants(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for second, main in self._facts("same_as").items():
            found[main].append(second)
        return found
