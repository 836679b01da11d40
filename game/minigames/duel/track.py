"""Tracks places and overtakes in a race, for the lanes to animate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.minigames.duel.characters import Character, Mood
from game.minigames.duel.rules.race import OPERATIONS, Ending, Run
from game.minigames.duel.rules.runner import Runner
from game.minigames.values import Classmate

MOOD_MS = 1200
QUIET_MS = 4000  # in a close race the lead changes at every answer, and one fanfare is enough
LONG_AGO = -1e9


class LaneState(NamedTuple):
    """One runner at one moment."""

    who: Character
    right: int
    wrong: int
    at: int  # the operation that they are on
    order: tuple[int, ...]  # lower is ahead
    out: bool = False
    through: bool = False
    streak: int = 0
    says: str = ""
    crosses: bool = False  # runs on to the line, having won by getting through first

    @staticmethod
    def of_run(who: Character, whole: Run, ms: float) -> "LaneState":
        run = whole.until(ms)
        out, through = run == whole and whole.struck_out, len(run.moves) >= OPERATIONS
        at = min(len(run.moves) + (not out), OPERATIONS)
        return LaneState(who, run.right, run.wrong, at, run.score, out, through and not out)

    @staticmethod
    def of_runner(runner: Runner, streak: int) -> "LaneState":
        run, player, ending = runner.race.run, runner.context.player, runner.ending
        out, through = ending is Ending.STRUCK_OUT, ending is Ending.FINISHED
        at = runner.distance().at
        return LaneState(player, run.right, run.wrong, at, run.score, out, through, streak)

    @staticmethod
    def of_classmate(classmate: Classmate) -> "LaneState":
        """Other PCs tell only how far a round has got, so equal counts share a place."""
        done, _goal, at, out = classmate.distance
        done = min(max(done, 0), OPERATIONS)
        at = min(max(at, done + 1), OPERATIONS)
        wrong = max(0, at - 1 - done)
        return LaneState(classmate.person, done, wrong, at, (-done,), out, done == OPERATIONS)


@dataclass
class TrackRow:
    """A lane, and when things last happened in it. Times are the screen's `age`."""

    lane: LaneState
    place: int = 0  # none until it has a right answer
    came_from: int = 0
    moved_at: float = LONG_AGO
    passed_at: float = LONG_AGO  # when it last overtook
    finished_at: float = LONG_AGO
    feeling: Mood = Mood.CALM
    felt_at: float = LONG_AGO

    def mood(self, age: float) -> Mood:
        if self.lane.out:
            return Mood.DIZZY
        if age - self.felt_at < MOOD_MS:
            return self.feeling
        return Mood.HAPPY if self.lane.through else Mood.CALM

    def feel(self, mood: Mood, age: float) -> None:
        self.feeling, self.felt_at = mood, age


class Track:
    """The rows of a race. The player has the first, and a classmate keeps theirs while in view."""

    def __init__(self, lanes: int) -> None:
        self.rows: list[TrackRow | None] = [None] * lanes
        self._lanes: Sequence[LaneState] = ()
        self._cheered_at = LONG_AGO

    def update(self, lanes: Sequence[LaneState], age: float, *, either_side: bool = False) -> bool:
        """Take the lanes' new state. Returns True if the player, or `either_side`, overtook."""
        if lanes == self._lanes:
            return False
        self._lanes, rows = lanes, self._seat(lanes[: len(self.rows)])
        before = [row.lane for row, _lane in rows]
        for row, lane in rows:
            self._move(row, lane, age)
            row.place = 1 + sum(other.order < lane.order for _row, other in rows)
            row.place *= lane.right > 0
        (player, now), cheer = rows[0], False
        for (rival, its), was in zip(rows[1:], before[1:], strict=True):
            if was.order <= before[0].order and now.order < its.order and was.right:
                self._overtake(player, rival, age)
                cheer = True
            elif before[0].order <= was.order and its.order < now.order and before[0].right:
                self._overtake(rival, player if either_side else None, age)
                cheer |= either_side
        cheer = cheer and age - self._cheered_at >= QUIET_MS
        self._cheered_at = age if cheer else self._cheered_at
        return cheer

    def _seat(self, lanes: Sequence[LaneState]) -> list[tuple[TrackRow, LaneState]]:
        """The row of each lane: the one that it had, or else a free one."""
        old: list[TrackRow | None] = self.rows
        self.rows = [None] * len(old)
        seats: dict[int, int] = {}
        for number, lane in enumerate(lanes):
            for at, row in enumerate(old):
                if row and row.lane.who == lane.who and not self.rows[at]:
                    self.rows[at], seats[number] = row, at
                    break
        seated = []
        for number, lane in enumerate(lanes):
            at = seats[number] if number in seats else self.rows.index(None)
            row = self.rows[at] = self.rows[at] or TrackRow(lane, came_from=lane.right)
            seated.append((row, lane))
        return seated

    @staticmethod
    def _move(row: TrackRow, lane: LaneState, age: float) -> None:
        was, row.lane = row.lane, lane
        if (lane.right, lane.crosses) != (was.right, was.crosses):
            row.came_from, row.moved_at = was.right, age
        if lane.wrong > was.wrong:
            row.feel(Mood.OOPS, age)
        if lane.through and not was.through:
            row.finished_at = age
            row.feel(Mood.HAPPY, age)

    @staticmethod
    def _overtake(passer: TrackRow, passed: TrackRow | None, age: float) -> None:
        passer.passed_at = age
        passer.feel(Mood.HAPPY, age)
        if passed:
            passed.feel(Mood.SURPRISED, age)
