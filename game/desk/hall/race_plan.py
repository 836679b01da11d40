"""A live race of a piece of set work, as the This week page asks for it."""

from typing import NamedTuple

from game.decks.deck import Deck


class RacePlan(NamedTuple):
    """Such a race is never ranked."""

    deck: Deck
    in_teams: bool = False
    pupils: frozenset[str] = frozenset()  # those for whom it is set
