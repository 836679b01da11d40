"""Filters a file's rows before a merge: no deletion unless agreed, and no pupil twice."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from game.school.model import OPEN_EVENT, Entry, Player
from game.school.people import seating
from game.school.people.enrolment import Enrolment
from game.school.people.players import register_of
from game.school.rules.matching import Matcher
from game.school.rules.register import BUILTINS, Register
from game.school.school import School
from game.school.storage import derived, fields, merging
from game.school.storage.exchange_file import Incoming
from game.school.storage.row_format import Fact, RoundRow, Row, to_json

_HANDOVERS = {("round", "player"), ("round", "event"), ("player", "same_as")}


class HeldBack(NamedTuple):
    """What a file's erasures would delete here."""

    names: tuple[str, ...] = ()  # of the players and events
    rounds: int = 0

    def __bool__(self) -> bool:
        return bool(self.names or self.rounds)


class Intake:
    """Make one, and absorb its `rows`, while holding the store's `writing` lock.

    A file of this school brings corrections too. Another school's only adds: its erasures mean
    nothing here, and it changes no pupil or setting that is here already.
    """

    def __init__(self, school: School, file: Incoming, *, foreign: bool, erasures: bool) -> None:
        self._school, self._file, self._foreign = school, file, foreign
        self._ours = register_of(school.store)
        self._theirs = Register([fact for fact in file.facts if fact.kind == "player"])
        self._erased_here = {key for (key,) in school.store.cache.rows("erased")}
        self._erased_there = {row.id for row in file.erased}
        self.held = HeldBack() if foreign or erasures else self._would_erase()
        self._erasing = not (foreign or self.held)
        self._same: dict[str, Player] = {}  # our pupil for each of theirs who needs joining
        self._redirected: dict[
            str, str
        ] = {}  # ids that must not come back, and who gets the rounds
        # By their ids: their events, each with the mark of the class that they played in.
        self._played: dict[str, dict[str, int | None]] = defaultdict(dict)
        self.matched = 0
        self.unsure: list[str] = []  # the names of new pupils who may be here already
        self._match()
        self._had_played = {
            p.id: seating.events_of(school.store, p.id) for p in self._same.values()
        }

    def rows(self, db: Connection, rounds: Iterable[Row]) -> Iterator[Row]:
        if self._erasing:
            yield from self._file.erased
        yield from self._filtered(db, self._file.facts)
        yield from self._filtered(db, rounds)
        pc = self._school.store.pc_id
        for kind, subject, field, value in self._joins().facts:
            yield merging.correction(db, pc, kind, subject, field, to_json(value))

    def count_new(self) -> int:
        """Once the rows are in: how many players there are who were not here before."""
        return len(self._school.players.by_id().keys() - self._ours.by_field.keys())

    def _would_erase(self) -> HeldBack:
        erased = self._erased_there | self._erased_here
        # A round that was moved to someone erased goes with them, and so does a joined pupil.
        gone = erased | {fact.subject for fact in self._file.facts if _target(fact) in erased}
        players = {player.id: player for player in map(self._ours.get, gone) if player}
        names = [event.name for event in self._school.events.all() if event.id in gone]
        sql = (
            "WITH gone AS (SELECT value FROM json_each(?)) SELECT count(*)"
            " FROM results s JOIN rounds r USING (n)"
            " WHERE r.id IN gone OR s.holder IN gone OR s.player IN gone OR s.event IN gone"
        )
        rounds = self._school.store.fetch(sql, [to_json(list(gone))])[0][0] if gone else 0
        return HeldBack((*names, *sorted(player.name for player in players.values())), rounds)

    def _match(self) -> None:
        ours, theirs = self._ours, self._theirs
        # Nobody whom the file knows, or has erased, is one of its new pupils.
        known = {*theirs.by_field, *(() if self._foreign else self._erased_there)}
        taken = {player.id for player in map(ours.get, known) if player}
        new = []
        for other in sorted(theirs.by_id.values(), key=lambda player: player.alias):
            ids = theirs.ids_of(other.id)
            if pupil := next(filter(None, map(ours.get, ids)), None):
                if self._foreign and pupil.kind == "pupil":
                    self._same[other.id] = pupil
            elif erased := self._erased_here.intersection(ids):
                self._redirected |= dict.fromkeys(ids, min(erased))
                new += [other] if self._foreign else []  # they may have been imported again
            else:
                new.append(other)
        for left in False, True:
            others = [each for each in new if each.kind == "pupil" and each.left == left]
            entries = [Entry(p.given, p.surname, ours.spelt(p.school_class)) for p in others]
            match = Matcher(entries, ours, taken=taken)
            for line, pupil in match.pupils.items():
                self._pair(others[line], pupil)
                taken.add(pupil.id)
            self.unsure += sorted(others[line].name for line in match.unsure)

    def _pair(self, other: Player, pupil: Player) -> None:
        self.matched += 1
        if other.id in self._redirected:
            self._redirected |= dict.fromkeys(self._theirs.ids_of(other.id), pupil.id)
        else:
            self._same[other.id] = pupil

    def _joins(self) -> Enrolment:
        enrolment = Enrolment(self._ours)
        for key, pupil in self._same.items():
            if key not in self._ours.by_field:
                enrolment.record(key, "same_as", pupil.id)
            events = {
                event: mark
                for each in self._theirs.ids_of(key)
                for event, mark in self._played[each].items()
                if event not in self._had_played[pupil.id]
            }
            enrolment.inherit(pupil, self._theirs.by_id[key], events)
        return enrolment

    def _filtered(self, db: Connection, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if isinstance(row, RoundRow):
                self._note_played(db, row)
                heir = self._redirected.get(row.player)
                yield row._replace(player=heir) if heir else row
            elif isinstance(row, Fact) and self._is_wanted(db, row):
                target = self._redirected.get(_target(row))
                yield row._replace(value=to_json(target)) if target else row

    def _note_played(self, db: Connection, row: RoundRow) -> None:
        if self._same and not merging.is_erased(db, row.id):
            event, player = derived.after_moves(db, row.id, row.event, row.player)
            if event not in self._played[player]:
                self._played[player][event] = json.loads(row.extra).get("played_in")

    def _is_wanted(self, db: Connection, fact: Fact) -> bool:
        if self._redirected.get(fact.subject, fact.subject) != fact.subject:
            return False
        target = _target(fact)
        if target in self._erased_there and not self._erasing:
            return False
        if self._redirected.get(target, target) in self._erased_here and not self._erasing:
            # To move or join what is here to someone erased would delete it.
            sql = "SELECT 1 FROM rounds WHERE id = ?"
            return not (self._ours.get(fact.subject) or db.execute(sql, [fact.subject]).fetchone())
        if not self._foreign:
            return True
        if fact.kind in ("player", fields.OWN):
            return fact.subject not in BUILTINS and not self._ours.get(fact.subject)
        if fact.kind in ("words", "logo"):
            return not merging.counter_of(db, *fact[:3])
        return fact.subject != OPEN_EVENT and fact.kind != "assignment"


def _target(fact: Fact) -> str:
    """The player or event that a fact hands a round or a pupil over to, if it does."""
    return (json.loads(fact.value) or "") if (fact.kind, fact.field) in _HANDOVERS else ""
