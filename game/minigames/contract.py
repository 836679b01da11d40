"""What a game gives the shell, and what it gets back. Everything here is offered surface.

A game is two classes: a `Game`, which describes it, and a `Round`, which plays it. The shell adds
setup, help, pause, saving, results and rankings. docs/adding-a-game.md builds one.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

import pygame

from game.engine.input import BACKSPACE, ENTER, ESCAPE, Input, Key, Pointer, Text
from game.engine.scene import STEP_MS, Cause
from game.i18n import N_, _, plural
from game.minigames.values import (
    CLASSIC,
    CONTEST,
    PRACTICE,
    Context,
    Distance,
    Option,
    Options,
    Past,
    Result,
    Score,
    Summary,
    WordSource,
)
from game.minigames.values import MODE_NAMES as MODE_NAMES
from game.person import Person
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.screen import Screen
from game.ui.widgets import Button, Widget

__all__ = [
    "BACKSPACE", "CLASSIC", "CONTEST", "ENTER", "N_", "PRACTICE", "Box", "Button", "Canvas",
    "Context", "Distance", "Game", "Input", "Option", "Options", "Past", "Person", "Pointer",
    "Result", "Round", "Score", "Summary", "Text", "WordSource", "_", "plural", "theme",
]  # fmt: skip


class Host(Protocol):
    """The shell, as a round sees it."""

    @property
    def title(self) -> str: ...
    @property
    def subtitle(self) -> str: ...
    def pause(self, cause: Cause = "choice") -> None: ...
    def help(self) -> None: ...
    def restart(self) -> None: ...
    def watch(self, elapsed_ms: float) -> None: ...
    def save(self) -> None: ...
    def show_results(self) -> None: ...


class Round(Screen, ABC):
    """One round on the screen. Keep the rules in a plain object, and let this show it.

    Every hook is called on the loop, so none may read a file or take long. In each frame:

    1. `play`, for each key, character or click that no button took.
    2. `tick`, for each 10 ms of the round's clock. In a Contest that goes on under a pause.
    3. `buttons` and `paint_game`, only if something has changed. They must change nothing.

    Call `finish` to end it. The shell then asks for `result` and saves that, and later for
    `summary` and `paint_results`. It also asks for `result` if the player leaves early.
    """

    host: Host  # set before the round is shown

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.elapsed_ms = 0  # the round's own clock
        self.clock_runs = True
        self.over = False
        self._results_in_ms: int | None = None
        self._time_credit = 0

    @abstractmethod
    def play(self, event: Input) -> None:
        """Take a key, a character or the pointer (in units), until the round is over."""

    @abstractmethod
    def paint_game(self, canvas: Canvas) -> None:
        """Draw inside `self.area`. The pause button and the title take its top left corner."""

    @abstractmethod
    def result(self) -> Result:
        """The round as it stands, finished or not."""

    @abstractmethod
    def summary(self) -> Summary: ...

    def tick(self) -> None:
        """Called each time `elapsed_ms` has grown by 10."""

    def buttons(self) -> Iterable[Button]:
        return ()

    def paint_results(self, canvas: Canvas, box: Box) -> None:
        """Draw the game's own panel on the results screen."""

    def distance(self) -> Distance | None:
        """How far the round has got. A game that says so has lanes in a live race."""
        return None

    @property
    def begun(self) -> bool:
        """Whether a move has been made. Until then, leaving saves nothing and spends no try."""
        return self.elapsed_ms > 0

    def finish(self, linger_ms: int | None = 1200) -> None:
        """Save the round, and show its results after a while, or on `host.show_results()`."""
        if not self.over:
            self.over = True
            self._results_in_ms = linger_ms
            self.stale = True
            self.host.save()

    # The rest joins a round to the loop.

    def widgets(self) -> Iterator[Widget]:
        yield from self.buttons()
        yield Button("pause", "", self.area.top(60).left(60), self.back, icon="pause")

    def paint(self, canvas: Canvas) -> None:
        canvas.part(heading, self.area.left(490), self.host.title, self.host.subtitle)
        self.paint_game(canvas)

    def react(self, event: Input) -> bool:
        if event == Key(pygame.K_F1):
            self.host.help()
            return True
        if isinstance(event, Text) and event.char != " " and not self.over:
            self.focus = ""  # typing returns to the game from its buttons
        for_buttons = event == ESCAPE or (isinstance(event, Key) and event.code == pygame.K_TAB)
        if for_buttons or self.over or (self.focus and not isinstance(event, Pointer)):
            return False
        self.play(event)
        return not isinstance(event, Pointer)

    def clicked(self, name: str) -> None:
        if not self.over:
            self.focus = ""

    def tab_order(self, names: list[str]) -> list[str]:
        return ["", *names]  # no focus means the game itself

    def back(self) -> None:
        if not self.over:
            self.focus = ""
        self.host.pause()

    def interrupted(self, cause: Cause) -> None:
        if not self.over:
            self.host.pause(cause)

    def step(self) -> None:
        if self._results_in_ms is not None:
            self._results_in_ms -= STEP_MS
            if self._results_in_ms <= 0:
                self._results_in_ms = None
                self.host.show_results()
        elif self.clock_runs and not self.over:
            # Extra time is a slower clock, so it stretches rivals and ranked times too, unseen.
            self._time_credit += 100
            if self._time_credit >= self.context.time_percent:
                self._time_credit -= self.context.time_percent
                self.elapsed_ms += STEP_MS
                self.tick()


class Game(ABC):
    """Describes a game, and starts its rounds. There is one of each, and it keeps no state.

    `start`, `help` and the painters are called on the loop. `options` and the `describe` methods
    are also called on the worker, and with no window at all, so they must not draw.
    What else a game may do is in abilities.py.
    """

    id: str  # stored with every round, so it never changes
    title: str  # mark the texts with N_(); the shell translates them
    blurb: str
    modes: Mapping[str, str]  # each mode that the game has, with a line about it
    how_to_win = N_("The best score wins.")  # what tops its ranking, for the welcome screen
    icon = "game-controller"  # a name in fonts/icons.json
    colour = theme.LILAC
    help_first = False  # show the help before a player's first round
    word_history = False  # its rounds store "words", so its setup offers the word history
    typical_seconds = 90  # of a round, for the teacher's estimate of the day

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

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        """A picture of the game for the lobby, on its colour."""
        canvas.icon(self.icon, box.centre, min(box.w, box.h) * 0.6)

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        """A worked example for the help screen."""
        self.paint_card(canvas, box)
