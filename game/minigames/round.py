"""The base class of a game's rounds. Games import it from contract.py."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import pygame

from game.engine.input import ESCAPE, Input, Key, Pointer, Text
from game.engine.scene import STEP_MS, Cause
from game.minigames.values import (
    Cheer,
    Context,
    Distance,
    NextRound,
    Result,
    Summary,
)
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import heading
from game.ui.screen import Screen
from game.ui.widgets import Button, Widget


class Finisher(NamedTuple):
    """One of a race's runners, on the podium."""

    name: str
    place: int
    score: str  # a number, or a few signs
    paint_face: Callable[[Canvas, Box], object]
    is_player: bool = False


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
    can_swap_question = False  # it has `swap_question`, which earns a Contest one free pause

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

    @property
    def question_key(self) -> Hashable:
        """A value that changes whenever the player must see the screen before they can go on.

        A tablet's clock then waits for the network.
        """
        return self.begun, (self.distance() or Distance(0, 0)).at

    def player_results(self) -> Sequence[Result]:
        """What the shell saves. A round for two gives the left player's, then the right's."""
        return [replace(self.result(), duration_ms=self.elapsed_ms, moved=self.begun)]

    def make_cheer(self) -> Cheer | None:
        """The headline, stars and target for a young player. With None, the shell uses defaults."""
        return None

    def finishers(self) -> Sequence[Finisher]:
        """The player and up to three rivals, the winner first, if the round had rivals."""
        return ()

    def next_round(self) -> NextRound | None:
        """What to play next, where that is not the same again."""
        return None

    def paint_lesson(self, canvas: Canvas, box: Box) -> None:
        """Draw one thing to go over, or to be proud of, on a small child's results."""
        canvas.text(self.summary().note, box, 30, heavy=False)

    def swap_question(self) -> None:
        """Called on each pause that stops a Contest's clock, so that it gives no thinking time."""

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
