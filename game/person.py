"""Someone as a screen shows them."""

from typing import NamedTuple


class Person(NamedTuple):
    """A name that may be shown, a face and a flag. Games see players only in this form."""

    name: str
    portrait: int | None  # a portrait's number or an animal's (see animals.py); a robot has none
    flag: str
