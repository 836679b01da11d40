"""How a live race or a final has a round played on its own terms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.minigames.contract import Options
from game.minigames.values import Classmate
from game.shell.play.report import RoundReport


class RaceSetup(NamedTuple):
    """A staged round has no help, guide, warning or restart, and changes nobody's choices."""

    # Called once the round is saved, or was left, with the screens as they were before it.
    then: Callable[[Sequence[RoundReport]], object]
    results: bool = True  # whether the results screen comes before `then`
    race: str = ""
    final: str = ""
    options: Options | None = None  # for every player; None is each one's own, as in any Contest
    classmates: Callable[[], Sequence[Classmate]] | None = None  # makes it a live race
    subtitle: str = ""  # in place of the mode and options: "Final · Ages 10–11"
