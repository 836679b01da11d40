"""A fingerprint of the teacher's set-up, by which a main PC tells which stations lack a change.

The *set-up* is what decides how a round is played: events, pupils, extra time, extra tries and word
lists. It is worked out from memory.
"""

import hashlib
import json
from typing import Any

from game.school.school import School

# What children choose for themselves at any PC, and so is no change of the teacher's.
_OWN_CHOICES = ("portrait", "adjective", "face", "flag", "locked")


def set_up(school: School) -> str:
    cache = school.store.cache
    by_field = [cache.view(kind, _fingerprint) for kind in ("event", "grant", "words")]
    return _hash([*by_field, cache.view("player", _fingerprint_of_players)])


def _fingerprint(facts: list[Any]) -> str:
    return _hash(sorted(fact[1:4] for fact in facts))


def _fingerprint_of_players(facts: list[Any]) -> str:
    def is_teachers(field: str, value: str) -> bool:
        return field not in _OWN_CHOICES if field else json.loads(value).get("kind") == "pupil"

    return _fingerprint([fact for fact in facts if is_teachers(fact[2], fact[3])])


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
