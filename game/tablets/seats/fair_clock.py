"""Decides how much real time counts for a pupil whose screen is at the far end of a network."""

import math
from collections.abc import Iterator

LONGEST_CREDIT = 0.4  # seconds given back for one question
LONGEST_STALL = 3.0  # by then the page says that the connection is lost
_SLICE = 0.2  # an App takes a longer frame for a stall


class FairClock:
    """Stands still while a new question is on its way to the pupil, and the answer on its way back.

    It resumes when the browser confirms that the question is shown, or after one round trip as the
    PC's pings measure it, whichever is first. So a player gains nothing by delaying the
    confirmation, and slowing the whole connection delays their answer by as much as it credits.
    """

    def __init__(self, now: float) -> None:
        self.now = now  # the seat has been run up to here
        self._held_until = -math.inf
        self._frame = 0  # that showed the question

    @property
    def awaits_frame(self) -> bool:
        return self._held_until == math.inf

    def new_question(self) -> None:
        self._held_until = math.inf

    def frame_sent(self, number: int, at: float, round_trip: float) -> None:
        """Call it for the first frame after a new question, even if that could not be sent."""
        self._frame, self._held_until = number, at + min(round_trip, LONGEST_CREDIT)

    def frame_shown(self, number: int, at: float) -> None:
        if number >= self._frame and not self.awaits_frame:
            self._held_until = min(self._held_until, at)

    def hold(self, until: float) -> None:
        self._held_until = max(self._held_until, until)

    def run_to(self, moment: float) -> Iterator[tuple[float, bool]]:
        """Yield the time up to this moment as frames: how many ms, and whether they count."""
        self.now = max(self.now, moment - LONGEST_STALL)
        while self.now < moment:
            counts = self.now >= self._held_until
            end = min(moment, self.now + _SLICE, math.inf if counts else self._held_until)
            start, self.now = self.now, end
            yield (end - start) * 1000, counts
