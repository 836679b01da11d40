"""Who is signed in at which PC, as the main PC knows it. A PC is its key."""

from collections.abc import Sequence
from typing import NamedTuple

from game.link.view import Tablet

HOLD = 5.0  # seconds for which a claim keeps a pupil's place, until their PC reports them


class Seated(NamedTuple):
    players: tuple[str, ...] = ()
    playing: bool = False
    leaving: tuple[str, ...] = ()  # signed out, with rounds still on their way
    tablets: tuple[Tablet, ...] = ()


class Seats:
    def __init__(self) -> None:
        self.changed = False
        self._at: dict[str, Seated] = {}
        self._held: dict[str, tuple[str, float]] = {}  # by player: the PC, and until when

    def at(self, pc: str) -> Seated:
        return self._at.get(pc, Seated())

    def report(
        self,
        pc: str,
        players: Sequence[str],
        playing: bool,
        leaving: Sequence[str],
        tablets: Sequence[Tablet] = (),
    ) -> None:
        """A tablet that is out of touch loses its pupils, as a silent PC does."""
        players = (*players, *(who for each in tablets if each.online for who in each.players))
        seated = Seated(players, playing, tuple(leaving), tuple(tablets))
        if seated != self.at(pc):
            self._at[pc], self.changed = seated, True
        for player in players:
            if self._held.get(player, ("", 0))[0] == pc:
                del self._held[player]

    def holds(self, pc: str, player: str) -> bool:
        """Also at a tablet that has only just come back into touch."""
        seated = self.at(pc)
        return player in seated.players or any(player in each.players for each in seated.tablets)

    def vacate(self, pc: str) -> None:
        self.report(pc, (), False, ())
        self._held = {player: held for player, held in self._held.items() if held[0] != pc}

    def everyone(self) -> dict[str, str]:
        """Each player's PC. Two PCs can have one player only if the main PC was away."""
        return {player: pc for pc, each in reversed(self._at.items()) for player in each.players}

    def on_lost_tablets(self) -> set[str]:
        tablets = (tablet for seated in self._at.values() for tablet in seated.tablets)
        return {player for tablet in tablets if not tablet.online for player in tablet.players}

    def claim(self, player: str, pc: str, now: float) -> str | None:
        """The PC that gets or keeps the player. None while their rounds are on their way."""
        self._held = {each: held for each, held in self._held.items() if held[1] > now}
        others = {other: seated for other, seated in self._at.items() if other != pc}
        for other, seated in others.items():
            if player in seated.players:
                return other
        if any(player in seated.leaving for seated in others.values()):
            return None
        return self._held.setdefault(player, (pc, now + HOLD))[0]
