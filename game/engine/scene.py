"""One thing on the stack: a screen, or an overlay on the screen beneath."""

from typing import TYPE_CHECKING, Literal

from game.engine.input import Input
from game.engine.painting import Painting

if TYPE_CHECKING:
    from game.engine.app import App

# Rules count whole milliseconds: 120 sums of 1/60 fall short of two seconds.
STEP_MS = 10

# The player asked for it, the window lost the focus, or time went by with nothing happening.
Cause = Literal["choice", "focus", "delay"]


class Scene:
    app: "App"  # set when the scene goes on the stack

    def __init__(self) -> None:
        self.age = 0.0  # milliseconds on top of the stack; for decoration, never for rules
        self.stale = True  # the loop draws only what has changed
        self._moving_until = 0.0

    def shown(self) -> None:
        """Called each time the scene comes to the top."""

    def covered(self) -> None:
        """Called when the scene stops being the top one."""

    def handle(self, event: Input) -> None:
        """Called for each input, before the steps of its frame."""

    def step(self) -> None:
        """Called once for every STEP_MS of real time."""

    def draw(self, painting: Painting) -> None:
        """Cover the whole painting, and change nothing else."""

    def interrupted(self, cause: Cause) -> None:
        """Called when whoever is playing can no longer see the scene or act on it."""

    def animate(self, ms: float) -> None:
        """Keep drawing every frame for this long."""
        self._moving_until = max(self._moving_until, self.age + ms)
        self.stale = True

    def grow_older(self, ms: float) -> None:
        self.stale |= self.age < self._moving_until
        self.age += ms
