"""How a live race stands at any moment, from the lanes that the seats report. It draws nothing."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.desk.hall.line_up import Racer, SavedRace
from game.link.view import Lane, RaceResult, RaceTeam
from game.school.prizes.race_rules import team_points

FEWEST_LEADERS, MOST_LEADERS = 3, 5
FIRST_GUESS = 0.4  # of the goal, as the usual at a level that nobody has played
FIRST_MOVE_SECONDS = 15  # until then, a team's first answers must not stand for all its members
CLOSE_SHARE, CLOSE_SECONDS, CLOSE_POINTS = 0.04, 3, 3  # between the first two of a close finish


class _Moment(NamedTuple):
    at: float
    lane: Lane
    reached: float  # when it got that far


class Tally:
    """Its times are seconds of each racer's own clock, which extra time slows down.

    The hall's clock is the slowest of them, so every lane shows at the same share of its own time,
    and nobody can see whose is slower.
    """

    def __init__(self, racers: Mapping[str, Racer], teams: Sequence[RaceTeam] = ()) -> None:
        self.racers, self.teams = racers, teams
        self.slowest = max(map(self._time_factor, racers))
        self._history = {player: [_Moment(-math.inf, Lane(player), 0)] for player in racers}

    def _time_factor(self, player: str) -> float:
        return self.racers[player].player.time_percent / 100

    def record(self, lanes: Iterable[Lane], real_seconds: float) -> None:
        for lane in lanes:
            last = self._history[lane.player][-1]
            if lane != last.lane:
                at = real_seconds / self._time_factor(lane.player)
                reached = last.reached if lane.done == last.lane.done else at
                self._history[lane.player].append(_Moment(at, lane, reached))

    def lanes(self, at: float, saved: SavedRace | None = None) -> list[Lane]:
        """Best first: of two who are level, the first there. `saved` overrules the lanes."""
        moments = [
            each[bisect_right(each, at, key=lambda m: m.at) - 1] for each in self._history.values()
        ]
        lanes = [m.lane for m in sorted(moments, key=lambda m: (-m.lane.fraction, m.reached))]
        if saved is None:
            return lanes
        lanes = [lane._replace(done=saved.done.get(lane.player, lane.done)) for lane in lanes]
        return sorted(lanes, key=lambda x: (saved.places.get(x.player, math.inf), -x.fraction))

    def usual(self, player: str) -> float:
        return self.racers[player].usual or FIRST_GUESS * self._history[player][-1].lane.goal

    @property
    def target(self) -> int:
        """What these very racers usually do between them."""
        return round(sum(map(self.usual, self.racers)))

    def points(self, at: float, saved: SavedRace | None = None) -> list[int]:
        """Each team's. A member who has dropped out, or made no move, costs it nothing."""
        lanes = (lane for lane in self.lanes(at) if not (lane.idle and at > FIRST_MOVE_SECONDS))
        done = {lane.player: lane.done for lane in lanes if not lane.away}
        if saved:
            done = {player: saved.done[player] for player in done.keys() & saved.done.keys()}
        return [
            team_points((done[each], self.usual(each)) for each in team.players if each in done)
            for team in self.teams
        ]

    def result(self, saved: SavedRace, *, final: bool) -> RaceResult:
        shown = {lane.player for lane in leaders(self.lanes(math.inf, saved))}
        places = {
            k: place for k, place in saved.places.items() if final or place == 1 or k in shown
        }
        return RaceResult(places, self.points(math.inf, saved))

    def close_finish(self, saved: SavedRace) -> float | None:
        """The moment at which the race was won, if that was close."""
        reached = {player: moments[-1].reached for player, moments in self._history.items()}
        if self.teams:
            best, second, *_rest = sorted(self.points(math.inf, saved), reverse=True)
            return max(reached.values()) if best and best - second <= CLOSE_POINTS else None
        two = self.lanes(math.inf, saved)[:2]
        # A game that times itself from the first move may rank them otherwise than they were seen.
        if len(two) < 2 or not two[1].done or two[0] != self.lanes(math.inf)[0]:
            return None
        early, late = sorted(reached[lane.player] for lane in two)
        is_close = (
            two[0].fraction - two[1].fraction <= CLOSE_SHARE and late - early <= CLOSE_SECONDS
        )
        return late if is_close else None


def leaders(lanes: Sequence[Lane]) -> Sequence[Lane]:
    """The first three, or the upper half. As in the rankings, nobody is seen to be last of many."""
    return lanes[: min(MOST_LEADERS, max(FEWEST_LEADERS, len(lanes) // 2))]
