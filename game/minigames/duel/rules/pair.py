"""Two players racing each other at one PC."""

from dataclasses import replace

from game.minigames.duel.rules.runner import COUNTDOWN_MS, RacePhase, Runner
from game.minigames.values import Context, Result

LEFT, RIGHT = 0, 1


class PairRace:
    """Two runners who start together, each with their own deal, level and clock.

    Extra time is a slower clock, as in any round. So each score is what it would have been
    alone, it can stand in a ranking, and the winner is whoever the ranking would put first.
    """

    def __init__(self, left: Context, right: Context) -> None:
        self.runners = (Runner(left, "pair"), Runner(right, "pair"))
        self.now_ms = -COUNTDOWN_MS  # real time since the start

    @property
    def started(self) -> bool:
        return self.now_ms >= 0

    @property
    def is_over(self) -> bool:
        return all(runner.is_over for runner in self.runners)

    def tick(self, ms: int) -> None:
        """Let real time go by. Each runner's clock moves in steps of the same size."""
        self.now_ms += ms
        for runner in self.runners:
            due = self.now_ms * 100 >= (runner.now_ms + ms) * runner.context.time_percent
            if due or runner.phase is RacePhase.COUNTDOWN:
                runner.tick(ms)

    @property
    def winner(self) -> int | None:
        """The side that has won. A tie, two scores of nothing or an unfinished race has none."""
        left, right = (runner.race.run for runner in self.runners)
        if not self.is_over or left.score == right.score or not (left.right or right.right):
            return None
        return LEFT if left.score < right.score else RIGHT

    def result(self, side: int) -> Result:
        result = self.runners[side].result()
        return replace(result, outcome="won") if side == self.winner else result
