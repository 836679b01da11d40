"""How a pupil's scores have moved over all their rounds. Nothing here draws."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from game.minigames.contract import Game
from game.school.model import StoredRound


class Trend(NamedTuple):
    """The rounds of one game, mode and category, since only those can be compared."""

    first: StoredRound
    last: StoredRound
    label: str  # what the points count: "right answers"
    points: Sequence[float]  # oldest first

    def bars(self, most: int) -> list[float]:
        """Up to `most` values. With more rounds than that, each is the mean of several."""
        n = min(most, len(self.points))
        edges = [len(self.points) * at // n for at in range(n + 1)]
        return [fmean(self.points[start:end]) for start, end in pairwise(edges)]

    def then_and_now(self) -> tuple[float, float]:
        """The means of the first few rounds and of the last few."""
        few = min(5, max(1, len(self.points) // 3))
        return fmean(self.points[:few]), fmean(self.points[-few:])


def trends_of(rounds: Iterable[StoredRound], games: Mapping[str, Game]) -> list[Trend]:
    """Group one pupil's rounds, given oldest first, into trends. The longest comes first."""
    kinds: dict[tuple[str, str, str], list[tuple[StoredRound, float]]] = defaultdict(list)
    for played in rounds:
        play, game = played.play, games.get(played.play.game)
        # A round that was left half played, or never begun, would look like a bad day.
        if played.status == "void" or play.outcome == "left" or not play.moved or game is None:
            continue
        with suppress(ValueError, LookupError):  # another version's score
            if (points := game.score_points(play.score)) is not None:
                kinds[play.game, play.mode, play.category].append((played, points))
    trends = [
        Trend(
            found[0][0],
            found[-1][0],
            games[game_id].points_label(),
            [points for _round, points in found],
        )
        for (game_id, _mode, _category), found in kinds.items()
    ]
    return sorted(trends, key=lambda trend: -len(trend.points))
