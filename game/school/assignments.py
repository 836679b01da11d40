"""What teachers have set for their classes."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from game.school.model import Player
from game.school.people.players import Players
from game.school.spelling import class_key, digest
from game.school.storage.store import Store

EVERYONE = ""  # in place of a class: every player, guests too


class Assignment(NamedTuple):
    """A deck that is set for a class, or for some of its pupils."""

    deck: str  # a skill's id, or an OwnDeck's
    school_class: str
    pupils: tuple[str, ...]  # those chosen, or those who were in the class that day
    whole_class: bool
    set_at: str  # in ISO form

    @property
    def id(self) -> str:
        """The same whenever this class is set this deck, so that old weeks leave no rows."""
        return digest(class_key(self.school_class), self.deck)


def _read_all(rows: list[Any]) -> list[Assignment]:
    values = (json.loads(value) for _kind, _id, field, value, *_author in rows if not field)
    found = [
        Assignment(each["deck"], each["class"], tuple(each["pupils"]), each["whole"], each["at"])
        for each in values
        if each
    ]
    return sorted(found, key=lambda assignment: assignment.set_at, reverse=True)


class Assignments:
    """Look-ups come from memory, with the newest first; changes write to the disk.

    Work stands until it is taken off, or until its class moves on. No clock decides that, since an
    old PC's may be years out.
    """

    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players

    def all(self) -> list[Assignment]:
        return list(filter(self._stands, self._stored()))

    def of_class(self, school_class: str) -> list[Assignment]:
        key = class_key(school_class)
        stored = (each for each in self._stored() if class_key(each.school_class) == key)
        return list(filter(self._stands, stored))

    def of_player(self, player: Player) -> list[Assignment]:
        ids = set(self._players.ids_of(player.id))
        classes = dict.fromkeys((player.school_class, EVERYONE))
        found = (each for name in classes for each in self.of_class(name))
        return [each for each in found if each.whole_class or ids.intersection(each.pupils)]

    def set(
        self,
        deck: str,
        school_class: str,
        pupils: Collection[str] = (),
        *,
        replacing: Iterable[Assignment] = (),
        now: datetime | None = None,
    ) -> None:
        """For these pupils or, with none, for the whole class and whoever joins it later."""
        in_class = self._players.in_class(school_class) if school_class != EVERYONE else ()
        ids = tuple(pupils) or tuple(pupil.id for pupil in in_class)
        set_at = (now or datetime.now()).isoformat(timespec="seconds")
        new = Assignment(deck, school_class, ids, not pupils, set_at)
        value = dict(zip(("deck", "class", "pupils", "whole", "at"), new, strict=True))
        values = {old.id: None for old in replacing} | {new.id: value}
        self._store.correct(*(("assignment", key, "", each) for key, each in values.items()))

    def take_off(self, assignment: Assignment) -> None:
        self._store.correct(("assignment", assignment.id, "", None))

    def _stored(self) -> list[Assignment]:
        return self._store.cache.view("assignment", _read_all)

    def _stands(self, assignment: Assignment) -> bool:
        """Whether its pupils are still in that class. Next year's 4A only has the same name."""
        if assignment.school_class == EVERYONE:
            return True
        key = class_key(assignment.school_class)
        pupils = (each for each in map(self._players.get, assignment.pupils) if each)
        stayed = sum(not each.left and class_key(each.school_class) == key for each in pupils)
        return stayed >= (len(assignment.pupils) / 2 if assignment.whole_class else 1)
