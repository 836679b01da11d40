"""Which of the PCs that exchange files have not heard of the teacher's latest changes.

The *set-up* is what decides how a round is played: events, pupils, extra time, extra tries and word
lists. Each file carries a fingerprint of its PC's set-up, so two PCs are level if theirs are equal.
The questions here are answered from memory.
"""

import hashlib
import json
from typing import Any

from game.school.school import School

# What children choose for themselves at any PC, and so is no change of the teacher's.
_OWN_CHOICES = ("portrait", "face", "flag", "locked")


def set_up(school: School) -> str:
    cache = school.store.cache
    parts = [cache.view(kind, _fingerprint) for kind in ("event", "grant", "words")]
    return _hash([*parts, cache.view("player", _fingerprint_of_players)])


def changed_since_export(school: School) -> bool:
    """Whether a file has gone out from this PC, and the set-up has changed since the last one."""
    return school.store.local("pc", "set_up_sent") not in (None, set_up(school))


def pcs_behind(school: School) -> list[str]:
    """The PCs whose latest merged file had another set-up than this PC has."""
    ours = set_up(school)
    heard: dict[str, str] = school.store.local("pc", "set_up_heard", {})
    return sorted(pc for pc, theirs in heard.items() if theirs != ours)


def note_export(school: School) -> None:
    store = school.store
    if not store.read_only and store.local("pc", "set_up_sent") != set_up(school):
        store.set_local("pc", "set_up_sent", set_up(school))


def note_file(school: School, pc: str, theirs: str) -> None:
    heard = school.store.local("pc", "set_up_heard", {})
    # An older file of a PC that is known to be level does not put it behind again.
    if heard.get(pc) not in (theirs, set_up(school)):
        school.store.set_local("pc", "set_up_heard", heard | {pc: theirs})


def _fingerprint(facts: list[Any]) -> str:
    return _hash(sorted(fact[1:4] for fact in facts))


def _fingerprint_of_players(facts: list[Any]) -> str:
    def is_teachers(part: str, value: str) -> bool:
        return part not in _OWN_CHOICES if part else json.loads(value).get("kind") == "pupil"

    return _fingerprint([fact for fact in facts if is_teachers(fact[2], fact[3])])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
