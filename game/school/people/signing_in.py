"""Checking players' passwords, whose hashes never leave this PC."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from game.i18n import _
from game.letters import fold
from game.refusal import Refusal
from game.school.model import Player
from game.school.people import passwords
from game.school.storage import merging
from game.school.storage.store import Store

# Worked out beforehand, so that the first start is as quick as any other.
_BUILTIN_HASHES = {
    "progra02": "scrypt$16384$8$5$78de483485cdb322bcb36e8a2d2d1f1f"
    "$99a6a3a213cad774673c499dddbd40ed3d4f199f4f5afc831a68565ca932d50a",
    "progra01": "scrypt$16384$8$5$9182594217640d7c3a3f437895681150"
    "$f732a539001a941c1819bf884d5b4642ca34aa9c572c50dd38a61fba71f1ece9",
    "progra03": "scrypt$16384$8$5$1b2ef17922e82771f88d26a39fb96bc3"
    "$a039cbf8553bc0a07e57f0ddf4f3a3ed60dd7c2157c83e8d3be1dec55229423c",
}


def _hashes(rows: list[Any]) -> dict[str, str]:
    return _BUILTIN_HASHES | {owner: json.loads(value) for _kind, owner, _key, value in rows}


class PasswordCheck:
    def __init__(
        self, store: Store, clock: passwords.Clock, has_password: Callable[[str], bool]
    ) -> None:
        self._store, self._has_password = store, has_password
        self._throttles: dict[str, passwords.Throttle] = defaultdict(
            lambda: passwords.Throttle(clock)
        )

    def admit(self, namesakes: Sequence[Player], password: str) -> Player:
        """Return the player, among those with one username, whose password this is."""
        throttle = self._throttles[fold(namesakes[0].username) if namesakes else ""]
        throttle.refuse_if_waiting()
        hashes = self._store.cache.view("password", _hashes)
        # Guests of two PCs may share a nickname. Those who registered here come first.
        here = [player for player in namesakes if player.id in hashes]
        for player in here or namesakes:
            if self._has_password(player.id):
                right = passwords.matches(password, hashes.get(player.id, ""))
            else:
                right = not password
            if right:
                throttle.failures = 0
                return player
        throttle.fail()
        if namesakes and all(self._has_password(p.id) and not hashes.get(p.id) for p in namesakes):
            raise Refusal(_("That password is kept on another PC. Ask a teacher for a new one."))
        raise Refusal(_("That name or password is not right."))

    def set_password(
        self, player: Player, password: str, *facts: tuple[str, str, str, object]
    ) -> None:
        """Store a password's hash on this PC. Other PCs learn only that there is one."""
        stored = passwords.hashed(password) if password else ""
        self._store.correct(
            *facts,
            ("player", player.id, "locked", bool(password)),
            also=lambda db: merging.put_local(db, "password", player.id, "", stored),
        )
        self._throttles.pop(fold(player.username), None)
