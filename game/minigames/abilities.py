"""What a game may also be able to do. A game or a round inherits from the ones that it has.

The shell and the desk ask with `isinstance`, and so still name no game. None of this is offered
surface: it may change with any release.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.minigames.contract import Round
from game.minigames.values import Context, Option, Options, Past, Result, Score, WordSource
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen


class Ranking(ABC):
    """A game whose rounds may take no place, or whose options belong to an age."""

    contest_seconds: int | None = None  # a Contest round's time limit, for the hall's clock

    @abstractmethod
    def points(self, score: Score) -> float | None:
        """The score as one number that can be averaged, or None if it has none."""

    @abstractmethod
    def points_label(self) -> str:
        """What `points` counts: "right answers"."""

    @abstractmethod
    def is_zero_score(self, score: Score) -> bool:
        """Whether nothing at all was achieved. Such a score takes no place."""

    def oldest_ranked(self, options: Options) -> str:
        """Outside divisions, the oldest age band that ranks with these options. "" is any."""
        return ""


class Sticker(NamedTuple):
    id: str  # unique among all games
    picture: str  # an emoji, as "set/name"
    how: str  # what earns it, marked with N_()
    earned: Callable[[Sequence[Past]], bool]  # by a player's rounds of this game, oldest first


class Rewarding(ABC):
    """A game with stickers for the album."""

    @abstractmethod
    def stickers(self) -> Sequence[Sticker]: ...


class Cheer(NamedTuple):
    """A round's results as a small child is told them. All texts are translated."""

    headline: str  # "9 right!"
    stars: int  # 1 to 3: nobody who played gets none
    target: str  # one next thing to try for, within reach; older players see it too


class Cheering(ABC):
    """A round that can tell its results with few numbers."""

    @abstractmethod
    def cheer(self) -> Cheer: ...

    @abstractmethod
    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        """One thing to go over, or to be proud of, inside a white card."""


class FreePause(ABC):
    """A Contest round that can make a stopped clock worthless as thinking time."""

    @abstractmethod
    def swap_question(self) -> None:
        """Called on each pause that stops the clock: any before the first move, and one after."""


class Guided(ABC):
    """A game that a newcomer meets through a tiny guided round."""

    @abstractmethod
    def guide(self, context: Context, done: Callable[[], object]) -> Screen:
        """It calls `done` when it ends or is skipped, and saves nothing."""


class PairRound(Round):
    """Two players on one screen. `context`, `result` and `summary` are the left player's."""

    @abstractmethod
    def sides(self) -> Sequence["Side"]:
        """The left player's round as it stands, and the right player's."""


class Side(NamedTuple):
    result: Result
    duration_ms: int
    moved: bool


class Paired(ABC):
    """A game that two can play at one PC, each with their own options and extra time."""

    @abstractmethod
    def start_pair(self, left: Context, right: Context) -> PairRound: ...


class UsesWordLists(ABC):
    """A game whose options depend on the teacher's lists, such as the lengths of word."""

    @abstractmethod
    def options_with(
        self, words: WordSource, mode: str, age_band: str, chosen: Options
    ) -> Sequence[Option]:
        """Used in place of `Game.options`. `chosen` holds any values picked so far."""

    @abstractmethod
    def read_ahead(self, words: WordSource, mode: str, options: Options) -> None:
        """Called on the worker before a round or its guide: ask for all that the round will."""


class FactGrid(NamedTuple):
    """Facts laid out as a table, such as the times tables."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    fact: Callable[[int, int], str]  # the fact at a row and column, or "" for none


class Teaching(ABC):
    """A game whose rounds show which facts a player knows."""

    @abstractmethod
    def facts(self, result: Result) -> Iterable[tuple[str, bool]]:
        """Each fact that a round met, in order, and whether it was known: ("7 × 8", False)."""

    def grids(self) -> Sequence[FactGrid]:
        return ()
