"""A Windows PC with no speakers must not make SDL wait for them."""

import ctypes
import sys
from types import SimpleNamespace

import pygame
import pytest

from game.engine.sound import Sound


@pytest.mark.parametrize(("devices", "opens"), [(0, False), (1, True)])
def test_sound_is_skipped_only_where_windows_has_no_device(monkeypatch, devices, opens):
    winmm = SimpleNamespace(waveOutGetNumDevs=lambda: devices)
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(winmm=winmm), raising=False)
        windows.setattr(sys, "platform", "win32")
        Sound().open()
    assert bool(pygame.mixer.get_init()) is opens
    pygame.mixer.quit()
