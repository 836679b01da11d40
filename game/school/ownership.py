"""Which school a data folder holds. Rows flow by themselves only between PCs of one school.

A school has a random id, which `merging.absorb` gives it with its first pupil, event or deck.
One that was upgraded may have several, and two PCs are of one school if they share any.
"""

from collections.abc import Sequence
from sqlite3 import Connection

from game.school.rules import event_facts
from game.school.rules.register import Outline
from game.school.storage import merging, stamps
from game.school.storage.row_format import new_id
from game.school.storage.store import Store

MOST_ENDED = 100  # so that they fit in a small message


def is_same(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    return not set(ours).isdisjoint(theirs)


def stored_ids(db: Connection) -> list[str]:
    """Read the school's ids inside a transaction, where they cannot change meanwhile."""
    return list(merging.get_local(db, "pc", "", "school", []))


def adopt(db: Connection, ids: Sequence[str]) -> None:
    """Give a PC that has no pupils or events this school. Its guests' rounds go along."""
    if db.execute("DELETE FROM erased").rowcount:  # those were not this school's erasures
        db.execute("DELETE FROM local WHERE kind = 'cursor'")
        stamps.start_afresh(db)
    merging.put_local(db, "pc", "", "school", list(ids))


class Ownership:
    """The properties answer from memory, on any thread. The methods write to the disk."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def ids(self) -> list[str]:
        return list(self._store.local("pc", "school", []))

    @property
    def ended(self) -> list[str]:
        """The ids of the schools that were erased in this PC's room."""
        return list(self._store.local("pc", "ended", []))

    @property
    def is_empty(self) -> bool:
        """Whether this PC has no pupil, event or deck, and so can join a school without loss."""
        cache = self._store.cache
        if cache.rows("deck"):
            return False
        events = cache.view("event", event_facts.read_all)
        return len(events) == 1 and not cache.glance("player", Outline).has_had_pupils

    def is_ours(self, ids: Sequence[str]) -> bool:
        return is_same(self.ids, ids)

    def adopt(self, ids: Sequence[str]) -> None:
        self._store.write(lambda db: adopt(db, ids))

    def found(self) -> None:
        """Give an empty PC an id that no other has, as it becomes a main PC."""
        if self.is_empty:
            self.adopt([new_id()])

    def hold_id(self, held: bool) -> None:
        """Give an empty PC an id while its tablets need one, or take it back. Nothing else goes."""
        self._store.set_local("pc", "school", [new_id()] if held else [])

    def disown(self) -> None:
        """Drop the school id of an empty PC that leaves a room, so that it founds its own."""
        if self.is_empty and self.ids:
            self.adopt([])

    def note_ended(self, ids: Sequence[str]) -> None:
        known, ours = dict.fromkeys([*self.ended, *ids]), self.ids
        ended = [each for each in known if each not in ours][-MOST_ENDED:]
        if ended != self.ended:
            self._store.set_local("pc", "ended", ended)
