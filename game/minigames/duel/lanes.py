"""Draws the race: a lane for each runner, the hearts and the countdown."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.minigames.duel.rules.race import OPERATIONS, RACE_MS, STRIKES, Run
from game.person import Person
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.parts import bar
from game.ui.theme import BLUE, CORAL, CREAM, GREEN, INK, LILAC, MUTED, STONE, SUN, mix

GLIDE_MS = 260
HEART = (0xE2, 0x3B, 0x3B)


class Lane(NamedTuple):
    person: Person
    run: Run


def paint_lanes(
    canvas: Canvas, box: Box, lanes: Sequence[Lane], now_ms: int, best: int, wave: float | None
) -> None:
    """The player's lane is the first. `best` is their record, and `wave` is None for no motion."""
    canvas.sticker(box, radius=24, shadow=7)
    rows = box.inset(12, 11).rows(len(lanes), 2)
    canvas.patch(rows[0], CREAM, 16)
    for number, (lane, row) in enumerate(zip(lanes, rows, strict=True)):
        person, run = lane.person, lane.run.until(now_ms)
        colour = STONE if person.portrait is None else (CORAL, GREEN, BLUE, LILAC)[number]
        emblem = row.trim(left=14).left(44)
        if person.portrait is None:
            canvas.icon("desktop", emblem.centre, 36)
        else:
            pictures.flag(canvas, person.flag, emblem, wave)
        name = row.trim(left=70).left(214).centred(h=min(row.h, 52))
        canvas.text(person.name, name, 23, align="left", may_cut=True)
        track = row.trim(left=300, right=170).centred(h=28)
        glide = 1 if wave is None else ease(min(1, (now_ms - run.last_right_ms) / GLIDE_MS))
        share = max(0, run.right - 1 + glide) / OPERATIONS
        bar(canvas, track, share, colour)
        if number == 0 and best:
            star = _along(track, best / OPERATIONS)
            canvas.icon("star", star, 36)
            canvas.icon("star", star, 25, SUN)
        face = around(_along(track, share), min(62, row.h - 6))
        pictures.portrait(canvas, person.portrait, face, colour)
        out = run.wrong >= STRIKES
        canvas.icon("heart-break" if out else "flag-checkered", (track.x2 + 34, face.centre[1]), 30)
        count = f"{min(len(run.moves) + (not out), OPERATIONS)} / {OPERATIONS}"
        canvas.text(count, row.trim(right=14).right(96), 24, MUTED if out else INK, align="right")


def _along(track: Box, share: float) -> tuple[float, float]:
    return track.x + track.h / 2 + (track.w - track.h) * share, track.centre[1]


def paint_hearts(canvas: Canvas, box: Box, wrong: int) -> None:
    for number, place in enumerate(box.centred(156).columns(STRIKES)):
        if number < STRIKES - wrong:
            canvas.icon("heart", place.centre, 46, HEART)
        else:
            canvas.icon("heart-break", place.centre, 46, mix(STONE, MUTED, 0.25))


def paint_countdown(canvas: Canvas, box: Box, now_ms: int, *, pulse: bool) -> None:
    left = max(0, RACE_MS - now_ms)
    if pulse and 0 < left <= 10_000:
        box = box.inset(-round(5 * math.sin(math.pi * (left % 1000) / 1000) ** 2))
    canvas.sticker(box, radius=box.w, shadow=7)
    canvas.arc(around(box.centre, 112), left / RACE_MS, 13, CORAL)
    canvas.text(str(-(-left // 1000)), around(box.centre, 80, 60), 48)
