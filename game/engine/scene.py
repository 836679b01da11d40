"""Scenes, and the stack that holds them."""

from typing import Literal

from game.engine.input import Input
from game.engine.painting import Painting
from game.engine.sound import Sound
from game.engine.window import Display
from game.engine.worker import Worker

# Rules count whole milliseconds: 120 sums of 1/60 fall short of two seconds.
STEP_MS = 10

# The player asked for it, the window lost the focus, or the PC stalled.
Cause = Literal["choice", "focus", "delay"]


class Scene:
    """One item on the stack: a screen, or an overlay on the screen beneath.

    Only the top scene runs. In each frame the loop calls `handle` for every input, then `step` as
    often as the elapsed time allows, then `draw` if the scene is `stale`. A covered scene gets none
    of these calls, so covering a scene pauses it.

    Presses and keys make a scene stale by themselves. After any other visible change, set `stale`,
    or call `animate` for a change that goes on.
    """

    app: "Stage"  # set when the scene goes on the stack, so not yet in __init__

    def __init__(self) -> None:
        self.age = 0.0  # milliseconds on top of the stack; for decoration, never for rules
        self.stale = True
        self._moving_until = 0.0

    def shown(self) -> None:
        """Called each time the scene comes to the top, before its first input or picture."""

    def covered(self) -> None:
        """Called when it stops being the top one, whether it stays on the stack or not."""

    def handle(self, event: Input) -> None:
        """Called for each input, before the steps of its frame."""

    def step(self) -> None:
        """Called once for every STEP_MS of real time, except while the PC stalls."""

    def draw(self, painting: Painting) -> None:
        """Called when the scene is stale. Cover the whole painting, and change no state."""

    def interrupted(self, cause: Cause) -> None:
        """Called when whoever is playing can no longer see the scene or act on it."""

    def animate(self, ms: float) -> None:
        """Keep drawing every frame for this long."""
        self._moving_until = max(self._moving_until, self.age + ms)
        self.stale = True

    def advance_age(self, ms: float) -> None:
        """Called once a frame, before the steps."""
        self.stale |= self.age < self._moving_until
        self.age += ms


class Stage:
    """What a scene can reach of its seat: the stack, the display, the sound and the worker.

    `show`, `push` and `replace` only plan a change. It happens when the current input or step has
    ended, so a scene never vanishes in the middle of its own method. `App` adds the loop.
    """

    def __init__(self, display: Display, worker: Worker) -> None:
        self.display = display
        self.worker = worker
        self.sound = Sound()
        self.running = True
        self.reduced_motion = False
        self.teen_look = False  # a plain ground and dark panels, in place of squared paper
        self.pointing = False  # whether the last press was a click or a tap rather than a key
        self.idle_ms = 0.0  # since the last input
        self.stack: list[Scene] = []
        self._next_stack: list[Scene] | None = None

    @property
    def top(self) -> Scene:
        return self.stack[-1]

    @property
    def planned(self) -> list[Scene]:
        """The stack as it will be once the waiting changes apply."""
        return self.stack if self._next_stack is None else self._next_stack

    def show(self, *scenes: Scene) -> None:
        """Make these scenes the whole stack, bottom first."""
        for scene in scenes:
            scene.app = self
        self._next_stack = list(scenes)

    def push(self, scene: Scene) -> None:
        self.show(*self.planned, scene)

    def replace(self, scene: Scene) -> None:
        self.show(*self.planned[:-1], scene)

    def stop(self) -> None:
        """End this seat's loop after this frame. It may be called on any thread."""
        self.running = False
