"""Short sound effects, or silence where the PC has no sound device."""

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
        """Open the device and load the sounds. Runs on the worker, after the first press.

        It is slow, and an open device keeps a thread busy even in silence.
        """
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
    """Ask Windows first: with no speakers, SDL would block the program for eight seconds."""
    if sys.platform == "win32":
        return not ctypes.windll.winmm.waveOutGetNumDevs()
    return False
