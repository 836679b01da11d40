"""A live race as the main PC keeps it: every lane, and whose lanes each racer sees."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping
from types import MappingProxyType

from game.link.view import Lane, LiveRace, RaceResult, RaceState, RaceTeam
from game.link.wire.messages import RaceOn

NEAR = 3
REGROUP_EVERY = 2.0  # seconds
# A classmate is swapped only for one who is nearer by this much of the track, so that a child
# does not see faces come and go with every answer.
WORTH_A_SWAP = 0.12


class RaceBoard:
    def __init__(self, race: RaceOn) -> None:
        self.race = race
        self.lanes = {player: Lane(player) for player in race.players}
        ring, others = race.players * 3, min(NEAR, len(race.players) - 1)
        steps = (1, -1, 2)[:others]
        self._near = {
            player: [ring[len(race.players) + n + step] for step in steps]
            for n, player in enumerate(race.players)
        }
        self._told: dict[str, tuple[Lane, ...]] = {}
        self._sitting_out: set[str] = set()
        self._on_lost_tablets: Container[str] = ()
        self._regrouped = race.start
        self._moved = set(race.players)  # whose lanes, or neighbours, have changed

    def report_progress(self, lane: Lane) -> None:
        old = self.lanes.get(lane.player)
        if old and not old.finished:
            (self._sitting_out.add if lane.away else self._sitting_out.discard)(lane.player)
            if lane.away and not lane.finished:
                lane = old._replace(away=True)  # that seat does not know how far they got elsewhere
            elif lane.player in self._on_lost_tablets:
                lane = lane._replace(away=True)  # a tablet's round runs on without the tablet
            self.lanes[lane.player] = lane
            self._moved.add(lane.player)

    def attend(self, present: Container[str], on_lost_tablets: Container[str] = ()) -> None:
        """Mark the unfinished lanes of those who are at no seat that we can hear."""
        self._on_lost_tablets = on_lost_tablets
        for player, lane in self.lanes.items():
            away = player in self._sitting_out or player not in present
            if away != lane.away and not lane.finished:
                self.lanes[player] = lane._replace(away=away)
                self._told.pop(player, None)  # their PC may have missed something
                self._moved.add(player)

    def beside(self, player: str) -> tuple[Lane, ...]:
        return tuple(self.lanes[other] for other in self._near[player])

    def news(self, now: float) -> Iterator[tuple[str, tuple[Lane, ...]]]:
        """The racers whose neighbours have moved since they were last told."""
        if now - self._regrouped >= REGROUP_EVERY:
            self._regrouped = now
            self._regroup()
        if self._moved:
            moved, self._moved = self._moved, set()
            for player, near in self._near.items():
                if player not in moved and moved.isdisjoint(near):
                    continue
                if (lanes := self.beside(player)) != self._told.get(player):
                    self._told[player] = lanes
                    yield player, lanes

    def view(self, here: Iterable[str]) -> LiveRace:
        near = {player: self.beside(player) for player in here if player in self.lanes}
        return as_seen(self.race, self.race.start, near)._replace(lanes=tuple(self.lanes.values()))

    def _regroup(self) -> None:
        order = sorted((lane.fraction, p) for p, lane in self.lanes.items() if not lane.away)
        for player, near in self._near.items():
            own = self.lanes[player]
            at = bisect_left(order, (own.fraction, player))
            around = order[max(0, at - NEAR - 1) : at + NEAR + 2]
            others = [other for _fraction, other in around if other != player and other not in near]
            if others and not own.finished:
                gaps = {other: _gap(own, self.lanes[other]) for other in (*near, *others)}
                farthest = max(near, key=gaps.__getitem__)
                nearest = min(others, key=gaps.__getitem__)
                if gaps[farthest] - gaps[nearest] > WORTH_A_SWAP:
                    near[near.index(farthest)] = nearest
                    self._moved.add(player)


def _gap(own: Lane, other: Lane) -> float:
    return 2.0 if other.away else abs(own.fraction - other.fraction)


def as_seen(race: RaceOn, start: float, near: Mapping[str, tuple[Lane, ...]]) -> LiveRace:
    options, lanes = MappingProxyType(race.options), MappingProxyType(dict(near))
    return LiveRace(
        id=race.id,
        game=race.game,
        final=race.final,
        options=options,
        players=tuple(race.players),
        start=start,
        near=lanes,
        ranked=race.ranked,
        teams=[RaceTeam(*team) for team in race.teams],
        state=RaceState(race.state),
        result=RaceResult(dict(race.places), race.points),
    )
