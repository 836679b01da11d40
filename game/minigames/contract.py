"""What a game gives the shell, and what it gets back.

A game is two classes: a `Game`, which describes it, and a `Round` (round.py), which plays it. The
shell adds setup, help, pause, saving, results and rankings. Only the abstract methods are required.
docs/programmers/adding-a-game.md builds a game, and says which methods may change.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from game.engine.input import BACKSPACE, ENTER, Input, Pointer, Text
from game.i18n import N_, _, plural
from game.minigames.round import Round
from game.minigames.values import (
    CLASSIC,
    CONTEST,
    PRACTICE,
    Context,
    Distance,
    FactGrid,
    Learner,
    Learning,
    Option,
    Options,
    Past,
    Result,
    Score,
    SkillPath,
    Sticker,
    Summary,
    WordSource,
    WorkStanding,
)
from game.person import Person
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.widgets import Button

if TYPE_CHECKING:
    from game.decks.deck import Deck
    from game.decks.question import Question

__all__ = [
    "BACKSPACE", "CLASSIC", "CONTEST", "ENTER", "N_", "PRACTICE", "Box", "Button", "Canvas",
    "Context", "Distance", "Game", "Input", "Option", "Options", "Past", "Person", "Pointer",
    "Result", "Round", "Score", "Summary", "Text", "WordSource", "_", "plural", "theme",
]  # fmt: skip


class Game(ABC):
    """Describes a game, and starts its rounds. There is one of each, and it keeps no state.

    `help`, the `start` methods and the painters are called on the loop. The rest are also called
    on the worker, and with no window at all, so they must not draw.
    """

    id: str  # stored with every round, so it never changes
    title: str  # mark the texts with N_(); the shell translates them
    blurb: str
    modes: Mapping[str, str]  # each mode that the game has, with a line about it
    how_to_win = N_("The best score wins.")  # what tops its ranking, for the welcome screen
    icon = "game-controller"  # a name in fonts/icons.json
    picture = ""  # an emoji for its small card in the lobby, in place of the icon
    colour = theme.LILAC
    help_first = False  # show the help before a player's first round
    starts_with_practice: Sequence[str] = ()  # the age bands that are offered Practice first
    word_history = False  # its rounds store "words", so its setup offers the word history
    typical_seconds = 90  # of a round, for the teacher's estimate of the day
    contest_seconds: int | None = None  # a Contest round's time limit, for the hall's clock
    has_guide = False  # it has `start_guide`
    has_pair_mode = False  # it has `start_pair`
    has_facts = False  # it has `facts_met`, and its Practice deals `Context.support.practise`
    has_path = False  # it has `path`, and its Practice is led by a tutor
    asks_decks = False  # it has `paint_question` and `take_answer`, for the team game
    uses_word_lists = False  # its options depend on them: see `options_for_words`

    @abstractmethod
    def start(self, context: Context) -> Round: ...

    @abstractmethod
    def help(self, mode: str) -> Sequence[str]:
        """Up to five short steps, translated."""

    @abstractmethod
    def describe_score(self, score: Score) -> str:
        """A few words for rankings and reports: "24 right"."""

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        """What the player chooses, with defaults that suit an age band such as "8-9"."""
        return ()

    def describe_options(self, options: Options) -> str:
        """A few words for headings: "Level 3"."""
        chosen = ((option, options.get(option.key, "")) for option in self.options(CONTEST, ""))
        return " · ".join(option.choices.get(value, value) for option, value in chosen)

    def describe_distance(self, done: int) -> str:
        """What `Distance.done` counts, for a whole class's total: "312 right answers"."""
        return str(done)

    def distance_scored(self, score: Score, options: Options) -> int:
        """The `Distance.done` of a Contest round that has this score. Teams add these up."""
        return max(0, round(self.score_points(score) or 0))

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        """A picture of the game for the lobby, on its colour."""
        canvas.icon(self.icon, box.centre, min(box.w, box.h) * 0.6)

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        """A worked example for the help screen."""
        self.paint_card(canvas, box)

    # Other ways to play

    def start_guide(self, context: Context, done: Callable[[], object]) -> Screen:
        """A tiny guided round for a newcomer. It saves nothing, and calls `done` at its end."""
        raise NotImplementedError

    def start_pair(self, left: Context, right: Context) -> Round:
        """A round for two on one screen. Its `context`, `result` and `summary` are the left's."""
        raise NotImplementedError

    def path(self, learner: Learner) -> SkillPath:
        """The tutor's view of a player. Call it on the worker, through `preparing.read_path`."""
        raise NotImplementedError

    def daily_round(self, age_band: str) -> tuple[str, Options] | None:
        """The mode and options of an age group's daily challenge, if the game has one."""
        return None

    def work_options(self, deck: "Deck", mode: str) -> Options | None:
        """The options that play a piece of set work in this mode, if the game can."""
        return None

    def standings(self, learner: Learner, decks: Sequence["Deck"]) -> Sequence[WorkStanding]:
        """In a game that `has_path`: how far a player is with each piece of set work."""
        raise NotImplementedError

    def learning(
        self,
        learner: Learner,
        work: Sequence["Deck"],
        find: Callable[[str], "Deck | None"],
        since: str,
    ) -> Learning:
        """In a game that `has_path`: a player's progress. `find` gives the deck with an id."""
        raise NotImplementedError

    def start_review(self, results: Sequence[Result], deck: "Deck | None") -> Screen | None:
        """A screen that goes over a live race's mistakes, if the game has one and it had any."""
        return None

    def paint_question(
        self, canvas: Canvas, box: Box, question: "Question", *, told: bool = False
    ) -> None:
        """Draw it for a whole class to read. Once `told`, with its answer and explanation."""
        raise NotImplementedError

    def take_answer(
        self, question: "Question", title: str, send: Callable[[str], object]
    ) -> Screen:
        """A screen that sends one answer, for `Question.judge`, and keeps the verdict to itself."""
        raise NotImplementedError

    def options_for_words(
        self, words: WordSource, mode: str, age_band: str, chosen: Options
    ) -> Sequence[Option]:
        """`options`, given the teacher's word lists. `chosen` holds any values picked so far."""
        return self.options(mode, age_band)

    def option_for_fingers(self, option: Option, fingertip: float) -> Option:
        """An option without the values whose targets would be under `fingertip` units wide."""
        return option

    def preload(self, words: WordSource, mode: str, options: Options) -> None:  # noqa: B027
        """Called on the worker before a round or its guide, to load all that they will need."""

    # Rankings, the album and the teacher's reports

    def is_zero_score(self, score: Score) -> bool:
        """Whether nothing at all was achieved. Such a score takes no place in a ranking."""
        return False

    def oldest_ranked(self, options: Options) -> str:
        """Outside divisions, the oldest age band that ranks with these options. "" is any."""
        return ""

    def score_points(self, score: Score) -> float | None:
        """The score as one number that can be averaged, or None if it has none."""
        return None

    def points_label(self) -> str:
        """What `score_points` counts: "right answers"."""
        return ""

    def pace_ms(self, score: Score) -> int | None:
        """The time for each right answer, in a game whose best score gives a speed rank."""
        return None

    def album_stickers(self) -> Sequence[Sticker]:
        return ()

    def facts_met(self, result: Result) -> Iterable[tuple[str, bool]]:
        """Each fact that a round asked, in order, and whether it was known: ("7 × 8", False)."""
        return ()

    def describe_fact(self, fact: str) -> str:
        """One of `facts_met` as a teacher reads it."""
        return fact

    def fact_grids(self) -> Sequence[FactGrid]:
        """Tables of facts, on which the teacher's desk shows what a class knows."""
        return ()
