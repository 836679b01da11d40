"""Salted hashes, the growing wait after wrong tries, and the teacher's PIN."""

import math
import os
import re
import unicodedata
from collections.abc import Callable

from game.i18n import _, plural
from game.refusal import Refusal
from game.school.storage.store import Store

Clock = Callable[[], float]
FREE_TRIES = 3
FIRST_WAIT, LONGEST_WAIT = 5, 300  # seconds
_COST = (2**14, 8, 5)


def _scrypt(secret: str, salt: bytes, n: int, r: int, p: int) -> str:
    import hashlib  # loads OpenSSL, which a day without passwords never needs

    text = unicodedata.normalize("NFC", secret).encode(errors="replace")
    return hashlib.scrypt(text, salt=salt, n=n, r=r, p=p, dklen=32).hex()


def hashed(secret: str) -> str:
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(secret, salt, *_COST)])


def matches(secret: str, stored: str) -> bool:
    import hmac

    try:
        _scheme, n, r, p, salt, digest = stored.split("$")
        found = _scrypt(secret, bytes.fromhex(salt), int(n), int(r), int(p))
    except ValueError:
        return False
    return hmac.compare_digest(found.encode(), digest.encode())


class Throttle:
    """The third wrong try in a row starts a wait, and each one after it doubles the wait."""

    def __init__(self, clock: Clock, failures: int = 0) -> None:
        self._clock = clock
        self.failures = failures
        self._since = clock()

    def refuse_if_waiting(self) -> None:
        if self.failures < FREE_TRIES:
            return
        wait = min(FIRST_WAIT * 2 ** min(self.failures - FREE_TRIES, 10), LONGEST_WAIT)
        left = math.ceil(self._since + wait - self._clock())
        if left > 0:
            raise Refusal(
                plural(
                    "Too many wrong tries. Wait {n} second.",
                    "Too many wrong tries. Wait {n} seconds.",
                    left,
                )
            )

    def fail(self) -> None:
        self.failures += 1
        self._since = self._clock()


class Pin:
    """The teacher's PIN. Only its hash is kept, and it goes in no file that leaves this PC."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        # Restarting the program starts the wait again, so it is no short cut.
        self._throttle = Throttle(clock, store.local("pc", "pin_failures", 0))

    @property
    def is_set(self) -> bool:
        return bool(self._store.local("pc", "pin"))

    @property
    def stored(self) -> str:
        """The hash, for a main PC to give its stations; "" if there is no PIN."""
        return str(self._store.local("pc", "pin") or "")

    def adopt(self, stored: str) -> None:
        """Take the main PC's hash. One of any other cost could hang this PC, so it is refused."""
        cost = re.escape("$".join(["scrypt", *map(str, _COST)]))
        if not re.fullmatch(rf"{cost}\$[0-9a-f]{{32}}\$[0-9a-f]{{64}}", stored):
            raise Refusal(
                _("That cannot be saved: “{field}” is too long or not valid.", field="PIN")
            )
        if stored != self.stored:
            self._store.set_local("pc", "pin", stored)
            self._forgive()

    def set(self, pin: str) -> None:
        if not re.fullmatch("[0-9]{4,12}", pin):
            raise Refusal(_("A PIN is 4 to 12 digits."))
        self._store.set_local("pc", "pin", hashed(pin))
        self._forgive()

    def check(self, pin: str) -> None:
        if not self.is_set:
            raise Refusal(_("No PIN has been chosen yet."))
        self._throttle.refuse_if_waiting()
        if not matches(pin, self._store.local("pc", "pin")):
            self._throttle.fail()
            self._store.set_local("pc", "pin_failures", self._throttle.failures)
            raise Refusal(_("That PIN is not right."))
        self._forgive()

    def _forgive(self) -> None:
        if self._throttle.failures:
            self._throttle.failures = 0
            self._store.set_local("pc", "pin_failures", 0)
