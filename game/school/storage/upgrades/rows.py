"""The rows of formats 1 and 2, as format 3 has them.

Those formats made a pupil's id from their name and class, and worked out whose a round was each
time that they ranked it: from `twin` and `cohort-` facts, and from checksums in the round. Here
that is worked out one last time, and stored as ordinary corrections.
"""

import datetime
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from game.school.rules import counting
from game.school.rules.register import FORMER, SEAT, main_ids, second_ids
from game.school.spelling import class_key, class_mark, tidy
from game.school.storage import checks
from game.school.storage.row_format import Fact, RoundRow, Row, to_json

NO_PC = "-"  # the author of facts that no teacher made. It sorts first, so it loses any tie.
# The corrections that held for a pupil under whichever of their ids they were made.
_SHARED = {
    "given", "surname", "username", "school_class", "portrait", "flag", "age_band", "time_percent",
    "no_strikes", "division", "practise", "approved", "left", "generated",
}  # fmt: skip
_is_twin = checks.record(
    {"given": checks.label, "surname": checks.name, "family": checks.is_id},
    {"formerly": checks.between(0, 2**16)},
)


class _Era(IntEnum):
    """Format 1 left a round unranked if its player had no try. It came after those that ranked."""

    RANKED = 0
    UNRANKED = 1
    FORMAT_2 = 2


class _OldTry(NamedTuple):
    sequence: int
    round: str
    pc: str
    moment: int
    era: _Era
    saved_as: tuple[str, str]


class Conversion:
    """Give it all the facts, and read `facts`. Then pass the rounds through `rounds`."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._old: dict[tuple[str, str, str], Fact] = {}
        for fact in sorted(facts, key=lambda fact: (fact.counter, fact.kiosk, fact.value)):
            self._old[fact.kind, fact.subject, fact.field] = fact
        players: dict[str, dict[str, Any]] = defaultdict(dict)
        for (kind, subject, field), fact in self._old.items():
            if kind == "player":
                players[subject][field] = json.loads(fact.value)
        self._pupils = {key: by_field for key, by_field in players.items() if "" in by_field}
        joins = {key: by_field.get("same_as") for key, by_field in self._pupils.items()}
        self._mains = main_ids(joins, self._pupils.__contains__)
        twins = {key: by_field.get("twin") for key, by_field in self._pupils.items()}
        self._twins: dict[str, Any] = {key: twin for key, twin in twins.items() if _is_twin(twin)}
        self._twin_by_accents = {
            (twin["family"], _accents(twin)): key for key, twin in sorted(self._twins.items())[::-1]
        }
        self._tries: dict[tuple[str, str, str], list[_OldTry]] = defaultdict(list)
        kept = {name: fact for name, fact in self._old.items() if not self._is_obsolete(fact)}
        self.facts = list((kept | {fact[:3]: fact for fact in self._settled_pupils()}).values())

    def rounds(self, rows: Iterable[RoundRow]) -> Iterator[Row]:
        """Each round, after any fact that says whose it is. Last, any that keep tries in order."""
        for row in rows:
            extra, detail = json.loads(row.extra), json.loads(row.detail)
            holder = self._value("round", row.id, "player") or row.player
            player = self._player(row.id, holder, extra)
            if player != self._mains.get(holder, holder):
                yield self._correction("round", row.id, "player", player)
            era = _Era.FORMAT_2
            if "moment" not in extra:
                era = _Era.RANKED if row.ranked or detail.get("forfeited") else _Era.UNRANKED
                extra = self._extra_of_format_1(row, detail, holder) | extra
                ranked = row.ranked or (era is _Era.UNRANKED and row.mode == "contest")
                row = row._replace(ranked=int(ranked))
            if self._is_a_try(row, extra):
                event = self._value("round", row.id, "event") or row.event
                saved_as = row.event, row.player
                self._tries[event, player, row.game].append(
                    _OldTry(row.sequence, row.id, row.kiosk, extra["moment"], era, saved_as)
                )
            checksums = ("played_as", "cohort")
            yield row._replace(extra=to_json({k: extra[k] for k in extra if k not in checksums}))
        for tries in self._tries.values():
            for each, moment in _moments(tries):
                if moment != each.moment:
                    yield self._correction("round", each.round, "moment", moment)

    def _value(self, kind: str, subject: str, field: str) -> Any:
        fact = self._old.get((kind, subject, field))
        return json.loads(fact.value) if fact else None

    def _correction(self, kind: str, subject: str, field: str, value: object) -> Fact:
        old = self._old.get((kind, subject, field))
        counter = min(old.counter + 1, checks.MAX_COUNTER) if old else 1
        return Fact(kind, subject, field, to_json(value), counter, NO_PC)

    def _is_obsolete(self, fact: Fact) -> bool:
        if fact.kind != "player":
            return False
        if fact.field == "same_as":  # an id could be claimed before any PC had used it
            return fact.subject not in self._mains
        return fact.field in ("twin", "namesake") or fact.field.startswith("cohort-")

    def _settled_pupils(self) -> Iterator[Fact]:
        """A pupil's own facts now say all that their second ids and their twin fact said."""
        seconds = second_ids(self._mains)
        for key in (seconds.keys() | self._twins.keys()) - self._mains.keys():
            own = by_field = self._pupils[key]
            for second in (self._pupils[other] for other in seconds.get(key, ())):
                # A move from the class where the second id began is later than the move to it.
                now = class_key(by_field.get("school_class", by_field[""]["school_class"]))
                if "school_class" in second and now == class_key(second[""]["school_class"]):
                    by_field = by_field | {"school_class": second["school_class"]}
                shared = (p for p in second if p in _SHARED or p.startswith((SEAT, FORMER)))
                by_field = {field: second[field] for field in shared} | by_field
            if twin := self._twins.get(key):
                by_field = {"given": twin["given"], "surname": twin["surname"]} | by_field
            for field, value in by_field.items():
                if field not in own or value != own[field]:
                    yield self._correction("player", key, field, value)

    def _player(self, round_id: str, holder: str, extra: Mapping[str, Any]) -> str:
        move, player = self._old.get(("round", round_id, "player")), holder
        if move is None or move.kiosk == NO_PC:
            later = self._value("player", holder, f"cohort-{extra.get('cohort')}")
            is_here = checks.is_id(later) and later in self._pupils
            player = later if is_here else self._twin_meant(holder, extra)
            if player in self._mains:
                player = self._twin_meant(self._mains[player], extra)
        return self._mains.get(player, player)

    def _twin_meant(self, key: str, extra: Mapping[str, Any]) -> str:
        twin, played_as = self._twins.get(key), extra.get("played_as")
        if not twin or type(played_as) is not int:
            return key
        if played_as in (_accents(twin), twin.get("formerly")):
            return key
        return self._twin_by_accents.get((twin["family"], played_as), key)

    def _extra_of_format_1(self, row: RoundRow, detail: Any, holder: str) -> dict[str, Any]:
        extra: dict[str, Any] = {
            "moment": counting.moment(datetime.datetime.fromisoformat(row.played_at))
        }
        if holder in self._pupils and (name := self._pupils[holder][""]["school_class"]):
            extra["played_in"] = class_mark(name)
        score = json.loads(row.score)
        if row.game == "duel" and len(score) == 3:  # minus right answers, time, mistakes
            extra["moved"] = bool(score[0] or score[2] or detail.get("answers"))
            extra["nothing"] = not score[0]
        elif row.game == "words" and len(score) == 3:  # minus words found, guesses, time
            extra["moved"] = bool(score[0]) or any(w["guesses"] for w in detail.get("words", ()))
            extra["nothing"] = not score[0]
        elif row.game == "mines" and score == [1, 0]:  # not won, and no cell cleared
            extra |= {"moved": False, "nothing": True}
        return extra

    def _is_a_try(self, row: RoundRow, extra: Mapping[str, Any]) -> bool:
        if row.mode != "contest" or extra.get("final") or self._value("round", row.id, "void"):
            return False
        return not row.ranked or bool(extra.get("moved", True))


def convert(rows: Sequence[Row]) -> list[Row]:
    """For rows that are few enough to be in memory."""
    conversion = Conversion(row for row in rows if isinstance(row, Fact))
    rounds = conversion.rounds(row for row in rows if isinstance(row, RoundRow))
    erased = [row for row in rows if not isinstance(row, Fact | RoundRow)]
    return [*erased, *conversion.facts, *rounds]


def _accents(twin: Mapping[str, Any]) -> int:
    return zlib.crc32(tidy(f"{twin['given']} {twin['surname']}").casefold().encode()) % 2**16


def _moments(tries: Sequence[_OldTry]) -> Iterator[tuple[_OldTry, int]]:
    """Where format 1 saved any of a player's tries, moments that keep the order that they had."""
    old = [each for each in tries if each.era < _Era.FORMAT_2]
    if not old:
        return
    names = Counter(pc for pc, _name in {(each.pc, each.saved_as) for each in tries})
    by_sequence = {each.pc for each in old} | {pc for pc, count in names.items() if count > 1}
    latest: dict[str, int] = {}
    times = {}
    for each in sorted(tries):
        times[each] = each.moment
        if each.pc in by_sequence:
            times[each] = latest[each.pc] = max(each.moment, latest.get(each.pc, 0))
        if each.era is _Era.UNRANKED:
            times[each] = max(other.moment for other in old)
    moment = 0
    for each in sorted(tries, key=lambda t: (times[t], t.era, t.sequence, t.pc, t.round)):
        moment = max(times[each], moment + 1)
        yield each, moment
