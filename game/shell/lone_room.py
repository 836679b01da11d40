"""The hooks through which linked PCs affect a seat. The defaults suit a PC by itself."""

from collections.abc import Callable

from game.school.model import Player
from game.ui.layout import Box
from game.ui.widgets import Button


class Room:
    """`Arcade.room`. A linked PC replaces it with a subclass, from `game.shell.room`.

    Every hook is called on the loop and must return at once. Who is signed in can be read at any
    time from `Arcade.turn` and `Arcade.partner`.
    """

    @property
    def sets_the_pin(self) -> bool:
        """Whether this PC's PIN comes from a main PC."""
        return False

    def watch(self, elapsed_ms: float) -> None:
        """Called once a frame, whatever is on the screen."""

    def admit(self, player: Player, answer: Callable[[str], object]) -> None:
        """Called before anyone signs in, while their screen waits.

        Call `answer` once, on the loop, now or later: with "" to let them in, or with why not.
        """
        answer("")

    def called_class(self) -> str | None:
        """The class that the teacher has called. Play then shows only its names."""
        return None

    def holds_player(self) -> bool:
        """Whether the player is waiting for a race. Neither idleness nor time ends such a turn."""
        return False

    def is_catching_up(self) -> bool:
        """Whether so many of the others' rounds have yet to come that a place would mislead."""
        return False

    def cost_of_closing(self) -> str:
        """A warning, if closing the program would stop other seats."""
        return ""

    def status(self) -> str:
        """A short line for the welcome screen."""
        return ""

    def button(self, box: Box) -> Button | None:
        """A small square button for the welcome screen, beside that line."""
        return None
