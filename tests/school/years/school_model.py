"""A model of one school's rows, from docs/teachers/rankings.md and docs/programmers/formats.md.

It imports no product code. Ids are labels that it is handed. Where the documents leave a choice,
it allows each.
"""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

FREE_PLAY = "open"
HANDOVERS = "player", "same_as"  # the corrections that give a round or a pupil to someone
GRANT = "one more try"  # with a number, since grants add up


class Entered(NamedTuple):
    """A pupil, a guest or an event, as first entered."""

    kind: str
    fields: dict
    child: object = None  # who a pupil really is


class Play(NamedTuple):
    id: str
    pc: str
    player: str
    event: str
    school_class: str
    clock: datetime
    score: tuple
    game: str = "duel"
    mode: str = "contest"
    category: str = "5"
    moved: bool = True
    for_infants: bool = False
    after: frozenset = frozenset()  # the rounds that it must come after, whatever the clocks say
    unsure: bool = False  # it followed a try whose clock was ahead


@dataclass(frozen=True)
class Rows:
    """What one PC, copy or set of pages holds. No method changes it."""

    entered: dict = field(default_factory=dict)
    plays: dict = field(default_factory=dict)
    facts: dict = field(default_factory=dict)  # (subject, field): (counter, PC, value as JSON)
    erased: frozenset = frozenset()

    def __or__(self, other):
        facts = {key: max(fact, self.facts.get(key, fact)) for key, fact in other.facts.items()}
        return Rows(
            other.entered | self.entered,
            other.plays | self.plays,
            self.facts | facts,
            self.erased | other.erased,
        )._without_erased()

    def _without_erased(self):
        erased = set(self.erased)
        while (
            joined := {key for key in self.entered if self.get(key, "same_as") in erased} - erased
        ):
            erased |= joined
        return Rows(
            {key: each for key, each in self.entered.items() if key not in erased},
            {k: p for k, p in self.plays.items() if erased.isdisjoint([k, self.holder(p)])},
            {key: fact for key, fact in self.facts.items() if key[0] not in erased},
            frozenset(erased),
        )

    def get(self, subject, name):
        if fact := self.facts.get((subject, name)):
            return json.loads(fact[2])
        return self.entered[subject].fields.get(name) if subject in self.entered else None

    def corrected(self, pc, subject, name, value):
        """A correction beats whatever its PC had seen."""
        counter = self.facts.get((subject, name), [0])[0] + 1
        return replace(self, facts=self.facts | {(subject, name): (counter, pc, json.dumps(value))})

    def of_kind(self, *kinds):
        return [key for key, each in self.entered.items() if each.kind in kinds]

    @property
    def is_empty(self):
        return not self.of_kind("pupil", "event")

    @property
    def surnames(self):
        return {self.entered[key].child.surname for key in self.of_kind("pupil")}

    def holder(self, play):
        return self.get(play.id, "player") or play.player

    def pupil_of(self, record):
        """The record that a pupil goes by. Of two that were joined each way, it is the lower."""
        path = [record]
        while (step := self.get(path[-1], "same_as")) in self.entered:
            if step in path:
                return min(path[path.index(step) :])
            path.append(step)
        return path[-1]

    def pupils(self):
        """Each pupil's records."""
        found = {}
        for record in self.of_kind("pupil"):
            found.setdefault(self.pupil_of(record), set()).add(record)
        return found

    def children(self, records):
        return {self.entered[record].child for record in records}

    def erasure_of(self, pupil):
        records = self.pupils()[pupil]
        rounds = {key for key, play in self.plays.items() if self.holder(play) in records}
        return Rows(erased=frozenset(records | rounds))

    def additions(self, played_on=None):
        """What a station can send: guests, and rounds with their players and events."""
        plays = {k: p for k, p in self.plays.items() if played_on is None or p.pc in played_on}
        needed = {key for play in plays.values() for key in (play.player, play.event)}
        needed.update(self.of_kind("guest"))
        return Rows({key: each for key, each in self.entered.items() if key in needed}, plays)

    def handed_to(self, pupils):
        """With each of some records replaced by another pupil, who gets its rounds."""
        plays = {
            k: p._replace(player=pupils.get(p.player, p.player)) for k, p in self.plays.items()
        }
        facts = {key: fact for key, fact in self.facts.items() if key[0] not in pupils}
        for key, (counter, pc, _value) in facts.items():
            if key[1] in HANDOVERS and self.get(*key) in pupils:
                facts[key] = counter, pc, json.dumps(pupils[self.get(*key)])
        entered = {key: each for key, each in self.entered.items() if key not in pupils}
        return Rows(entered, plays, facts, self.erased)

    def holds(self, key):
        return key in self.entered or key in self.plays

    def with_copy(self, copy, *, own_school, erasures):
        """Opening a copy only adds, unless it is this school's and its erasures are agreed to."""

        def deletes(rows):
            return not all(map(rows.holds, [*self.entered, *self.plays]))

        def without_handovers(rows, is_unwanted):
            facts = {
                (subject, name): fact
                for (subject, name), fact in rows.facts.items()
                if not (name in HANDOVERS and is_unwanted(subject, json.loads(fact[2])))
            }
            return replace(rows, facts=facts)

        for records in copy.pupils().values():
            if (gone := records & self.erased) and not any(map(self.holds, records)):
                copy = copy.handed_to(dict.fromkeys(records, min(gone)))
        if own_school and (erasures or not deletes(self | copy)):
            return self | copy
        copy = without_handovers(copy, lambda key, to: to in self.erased and self.holds(key))
        copy = without_handovers(copy, lambda _key, to: to in copy.erased)
        if not own_school:
            here = self.of_kind("pupil")  # it changes none of them, but its grants count
            facts = {k: f for k, f in copy.facts.items() if k[0] not in here or GRANT in k[1]}
            copy = replace(copy, facts=facts)
        return self | replace(copy, erased=frozenset())

    def tries_allowed(self, records, event):
        """None is no limit."""
        grants = [key for key in self.facts if key[0] in records and GRANT in key[1]]
        tries = self.get(event, "tries")
        return tries + sum(self.get(*key) == event for key in grants) if tries else None

    def uses_no_try(self, play, in_a_group):
        if self.get(play.id, "void"):
            return "VOID"
        if play.mode != "contest":
            return "NOT_CONTEST"
        if not play.moved:
            return "NO_MOVE"
        if play.for_infants and not in_a_group:
            return "TOO_EASY"
        return None

    def verdicts(self, tries, allowed):
        """Each way in which one pupil's tries at one game may be judged, as {round id: reason}."""
        ruling = {play.id: self.get(play.id, "ruling") or 0 for play in tries}
        for order in orders(tries):
            picked_first = sorted(order, key=lambda play: -ruling[play.id])
            counted = [play for play in picked_first if not allowed or ruling[play.id] >= 0]
            yield dict.fromkeys(ruling, "NO_TRIES") | {
                play.id: "COUNTS" if play.score[0] else "NOTHING" for play in counted[:allowed]
            }


def orders(tries):
    """Every order of one pupil's tries at one game that the rules allow."""

    def allowed(order):
        return not any(later.id in p.after for i, p in enumerate(order) for later in order[i + 1 :])

    by_clock = sorted(tries, key=lambda play: play.clock)
    if allowed(by_clock) and not any(play.unsure for play in tries):
        return [by_clock]
    return filter(allowed, permutations(by_clock))


def places(results):
    """From (pupil, score) pairs: a pupil's best is their result, and equal scores share a place."""
    best = {}
    for pupil, score in results:
        best[pupil] = min(score, best.get(pupil, score))
    return {
        pupil: (1 + sum(other < score for other in best.values()), score)
        for pupil, score in best.items()
    }
