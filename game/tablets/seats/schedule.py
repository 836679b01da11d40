"""Spaces out the seats' frames, so that a busy PC draws less often but still answers presses."""

BUSIEST = 0.85  # the share of the time that frames may take; the rest is for presses
SLOWEST_FRAME = 0.01  # seconds; a longer one is a stall, and says nothing about the next
SMOOTHING = 0.02


class FrameSchedule:
    """Gives each frame a slot of its own, a little longer than frames have lately taken."""

    def __init__(self) -> None:
        self._frame_seconds = self._free_at = 0.0

    def note_frame(self, seconds: float) -> None:
        self._frame_seconds += SMOOTHING * (min(seconds, SLOWEST_FRAME) - self._frame_seconds)

    def book(self, wanted: float) -> float:
        """Return the start of the first free slot from this moment on."""
        start = max(wanted, self._free_at)
        self._free_at = start + self._frame_seconds / BUSIEST
        return start
