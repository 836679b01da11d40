"""Turns SDL's mouse and finger events into Pointer and Wheel."""

import math
from dataclasses import dataclass

import pygame

from game.engine.input import LEFT, RIGHT, Input, Point, Pointer, Wheel

DOUBLE_CLICK_MS = 500
NEAR = 0.03  # of the window's height: how far the second click of a pair may stray
RESTING_MS = 3000  # on the glass for this long, it is a hand at rest and not a tap
NOWHERE = (-1000.0, -1000.0)
_TRACKPAD = -1  # SDL's number for a device whose touches only move the mouse


@dataclass
class _Click:
    """The last press, kept to recognise a double click."""

    pos: Point
    at_ms: float
    changed_scene: bool = False


class Pointers:
    """Tracks the mouse and each finger separately, so that none can block another."""

    def __init__(self) -> None:
        self._now = 0.0
        self._fingers: dict[int, float] = {}  # when each came down
        self._last: _Click | None = None
        self._dropped: set[int] = set()  # pointers whose press no scene saw

    def translate(self, event: pygame.Event, size: tuple[int, int]) -> list[Input]:
        match event.type:
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                return self._finger(event, size) if event.touch_id != _TRACKPAD else []
            case pygame.MOUSEWHEEL if event.y:
                return [Wheel(-1 if event.y > 0 else 1)]
            # SDL can echo the first finger as a mouse, and the wheel as buttons 4 and 5.
            case pygame.MOUSEMOTION if not event.touch:
                return [Pointer("move", event.pos)]
            case pygame.MOUSEBUTTONDOWN if not event.touch and event.button <= RIGHT:
                return self._press(event.pos, event.button, 0, size)
            case pygame.MOUSEBUTTONUP if not event.touch and event.button <= RIGHT:
                return self._release(event.pos, event.button, 0)
        return []

    def advance(self, ms: float) -> list[Input]:
        """Call it each frame. Releases a finger that rests on the glass, away from any button."""
        self._now += ms
        resting = [f for f, since in self._fingers.items() if self._now - since >= RESTING_MS]
        for finger in resting:
            del self._fingers[finger]
        return [event for finger in resting for event in self._release(NOWHERE, LEFT, finger)]

    def scene_changed(self) -> None:
        """Drop the second half of a double click, which was meant for the scene that has gone."""
        if self._last:
            self._last.changed_scene = True

    def start_afresh(self) -> None:
        """Do not take the next click for a double click, however soon it comes."""
        self._last = None

    def _finger(self, event: pygame.Event, size: tuple[int, int]) -> list[Input]:
        finger, pos = event.finger_id + 1, (event.x * size[0], event.y * size[1])
        if event.type == pygame.FINGERDOWN:
            self._fingers[finger] = self._now
            return self._press(pos, LEFT, finger, size)
        if finger not in self._fingers:
            return []
        if event.type == pygame.FINGERMOTION:
            return [Pointer("move", pos, touch=True, finger=finger)]
        del self._fingers[finger]
        return self._release(pos, LEFT, finger)

    def _press(self, pos: Point, button: int, finger: int, size: tuple[int, int]) -> list[Input]:
        again = False
        if button == LEFT:
            self._dropped.discard(finger)
            last = self._last
            if last and self._now - last.at_ms < DOUBLE_CLICK_MS:
                again = math.dist(pos, last.pos) < NEAR * size[1]
                if again and last.changed_scene:
                    self._dropped.add(finger)
                    return []
            self._last = _Click(pos, self._now)
        return [Pointer("press", pos, button, bool(finger), finger, again)]

    def _release(self, pos: Point, button: int, finger: int) -> list[Input]:
        if button == LEFT:
            if finger in self._dropped:
                self._dropped.remove(finger)
                return []
            if pos != NOWHERE and self._last:  # buttons act on release, so count from here
                self._last.at_ms = self._now
        return [Pointer("release", pos, button, bool(finger), finger)]
