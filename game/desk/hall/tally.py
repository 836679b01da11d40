"""Who leads a live race, from the lanes that the stations report. It draws nothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.link.view import Lane
from game.school.model import Score

MOST_LEADERS = 5


class RaceNews(NamedTuple):
    player: str
    finished: bool  # they are the first over the line; or else they have taken the lead


class Tally:
    def __init__(self) -> None:
        self.lanes: list[Lane] = []  # best first
        self.scores: Mapping[str, Score] = {}  # of the saved rounds, which settle close finishes
        self._reached: dict[str, tuple[int, int]] = {}  # how far, and in which update
        self._updates = 0
        self._winner = ""

    def update(self, lanes: Sequence[Lane]) -> RaceNews | None:
        """Rank the lanes, and return any news. In a tie, whoever got there first is ahead."""
        self._updates += 1
        for lane in lanes:
            if self._reached.get(lane.player, (-1, 0))[0] != lane.done:
                self._reached[lane.player] = (lane.done, self._updates)
        before = self.lanes[0] if self.lanes else Lane("")
        self.lanes = sorted(lanes, key=self._standing)
        if not self.lanes or not self.lanes[0].done:
            return None
        leader = self.lanes[0]
        if leader.fraction == 1 and not self._winner:
            self._winner = leader.player
            return RaceNews(leader.player, finished=True)
        if not self._winner and (leader.player != before.player or not before.done):
            return RaceNews(leader.player, finished=False)
        return None

    def _standing(self, lane: Lane) -> tuple[float, bool, Score, int]:
        score = self.scores.get(lane.player)
        return -lane.fraction, score is None, score or (), self._reached[lane.player][1]

    @property
    def leaders(self) -> list[Lane]:
        """The upper half at most, so that nobody is seen to be last."""
        return self.lanes[: min(MOST_LEADERS, max(1, len(self.lanes) // 2))]

    @property
    def total(self) -> int:
        return sum(lane.done for lane in self.lanes)

    @property
    def goal(self) -> int:
        return sum(lane.goal for lane in self.lanes)
