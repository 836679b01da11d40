"""A player as games and public screens see them."""

from typing import NamedTuple


class Person(NamedTuple):
    """A name that may be shown in public, a face and a flag."""

    name: str
    portrait: int | None  # a portrait's number or an animal's (see animals.py); a robot has none
    flag: str
