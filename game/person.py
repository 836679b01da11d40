"""A player as games and public screens see them."""

from collections.abc import Iterable
from typing import NamedTuple


class _Identity(NamedTuple):
    name: str
    portrait: int | None  # a portrait's number or an animal's (see animals.py); a robot has none
    flag: str


class Person(_Identity):
    """A name that may be shown in public, a face and a flag.

    Games may unpack those three, so `wears` is no field, and `_replace` drops it.
    """

    wears: tuple[str, ...] = ()  # see things.py

    def wearing(self, things: Iterable[str]) -> "Person":
        dressed = Person(*self)
        dressed.wears = tuple(things)
        return dressed


NOBODY = Person("", None, "")  # where a Person is required, but never shown
