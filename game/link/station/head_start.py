"""What a station that is far behind fetches ahead of the feed, so that pupils need not wait."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.link.wire.messages import AheadPage, AheadRequest

FACTS = ""  # asked for in the place of a player
FACTS_EVERY = 1.0  # seconds


class HeadStart:
    """Asks for the school's facts, then for the rounds of each player who is signing in.

    None of this moves the station's cursor, so the feed brings the same rows again later, and the
    merge passes over them. A station that is cut off has therefore nothing more to remember.
    """

    def __init__(self, send: Callable[[NamedTuple], None], cursor: str) -> None:
        self.asked: str | None = None  # whose page is on its way
        self._send = send
        self._cursors = {FACTS: cursor}
        self._has: dict[str, int] = {}  # for each: all of it, up to this count of commits
        self._next_facts = 0.0

    def has(self, player: str, changes: int) -> bool:
        """Whether the facts and this player's rounds are here, up to the main PC's count."""
        return not self._missing(player, changes)

    def turn(self, claims: Mapping[str, int], now: float) -> None:
        """`claims` has the players who wait, each with the count of commits that they need."""
        if self.asked is not None:
            return
        wanted = [each for claim in claims.items() for each in self._missing(*claim)]
        if now >= self._next_facts:
            wanted.append(FACTS)
        if wanted:
            self.asked = wanted[0]
            if self.asked == FACTS:
                self._next_facts = now + FACTS_EVERY
            self._send(AheadRequest(self.asked, self._cursors.get(self.asked, "")))

    def taken(self, page: AheadPage) -> None:
        self.asked, self._cursors[page.player] = None, page.cursor
        if page.more:
            self._next_facts = 0.0
            return
        self._has[page.player] = page.changes
        if page.player != FACTS:  # by their next turn, an old round may have been moved to them
            del self._cursors[page.player]

    def _missing(self, player: str, changes: int) -> list[str]:
        return [each for each in (FACTS, player) if self._has.get(each, -1) < changes]
