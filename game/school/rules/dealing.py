"""Handing out animals and aliases so that no two players hold the same one."""

import zlib
from collections.abc import Iterable, Mapping


class CardPile:
    """Cards numbered from 0, dealt `size` to a lap. No lap begins until the one before is out.

    With 36 animals, cards 5 and 41 are the same animal, so a class repeats none before its 37th
    pupil. A player's id says where in the lap to start looking, which is the same on every PC.
    """

    def __init__(self, size: int, taken: Iterable[int] = ()) -> None:
        self._size, self._taken = size, set(taken)
        self._first = 0  # the first card of the lap being dealt

    def draw(self, player_id: str, wish: int | None = None) -> int:
        """Take the wished-for card if it is free and repeats nothing needlessly, or another."""
        while self._taken.issuperset(range(self._first, self._first + self._size)):
            self._first += self._size
        start = zlib.crc32(player_id.encode()) if wish is None else wish
        lap = (self._first + (start + step) % self._size for step in range(self._size))
        card = next(card for card in lap if card not in self._taken)
        self._taken.add(card)
        return card


def deal(size: int, held: Mapping[str, int | None]) -> dict[str, int]:
    """Everyone keeps the card that they hold. Those with none, or with another's, draw one."""
    holders: dict[int, str] = {}
    in_order = sorted(held)
    for player_id in in_order:
        if (card := held[player_id]) is not None:
            holders.setdefault(card, player_id)
    cards, deck = {player_id: card for card, player_id in holders.items()}, CardPile(size, holders)
    return {key: cards[key] if key in cards else deck.draw(key) for key in in_order}
