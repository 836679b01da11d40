"""What a pause does to a round's clock. No screen is needed to say."""

from enum import Enum, auto


class Clock(Enum):
    STOPS = auto()  # nothing is at stake
    STOPS_THIS_ONCE = auto()  # the round's one free pause
    RUNS_ON = auto()  # or a pause would be thinking time


class PauseRules:
    """Esc, the help, a lost focus and a dialog are all the same: each is a pause.

    `can_swap` is a round that can change the question on show, and so make a stopped clock
    worthless. It has one free pause, unless others are racing it live.
    """

    def __init__(self, *, contest: bool, can_swap: bool, live: bool) -> None:
        self._timed = contest or live
        self._has_free_pause = contest and can_swap and not live
        self.clock = Clock.STOPS  # while the round is covered; it has not been seen yet

    def resume(self) -> None:
        """The round is on view. Whatever covers it next is timed, even if it asks for no pause."""
        self.clock = Clock.RUNS_ON if self._timed else Clock.STOPS

    def pause(self, *, moved: bool, over: bool = False) -> bool:
        """Sets `clock`, and returns whether the question on show must be swapped."""
        if over or not self._timed:
            self.clock = Clock.STOPS
            return False
        if not self._has_free_pause:
            self.clock = Clock.RUNS_ON
            return False
        # Before a move it gains no more than a restart, which is free then, so it is not used up.
        self._has_free_pause = not moved
        self.clock = Clock.STOPS_THIS_ONCE if moved else Clock.STOPS
        return True

    @property
    def pauses_for_a_stall(self) -> bool:
        """A stall's own time is never counted. A pause after it would cost time, or give it."""
        return not self._timed
