"""Short sounds, or silence where the PC has no sound device."""

import ctypes
import io
import sys

import pygame

from game.resources import ASSETS, files_in, read


class Sound:
    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        """Slow, and an open device keeps a thread busy, so the loop waits for the first press."""
        if _windows_has_no_speakers():
            return
        try:
            pygame.mixer.init(22_050, channels=1, buffer=1024)
            files = files_in(ASSETS / "sounds", ".wav")
            self._sounds = {file.stem: pygame.mixer.Sound(io.BytesIO(read(file))) for file in files}
        except (OSError, RuntimeError):  # pygame.error is a RuntimeError
            self._sounds = {}

    def play(self, name: str) -> None:
        if name in self._sounds and not self.muted:
            self._sounds[name].play()


def _windows_has_no_speakers() -> bool:
    """SDL would wait eight seconds for them, and Python with it."""
    if sys.platform == "win32":
        return not ctypes.windll.winmm.waveOutGetNumDevs()
    return False
