"""Draws the track: for each runner a place, a bar, a face that reacts, and their right answers."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.i18n import _
from game.minigames.duel.answer_box import STREAK_SHOWS
from game.minigames.duel.characters import Mood, name_of, paint_face
from game.minigames.duel.rules.race import OPERATIONS
from game.minigames.duel.track import MOOD_MS, LaneState, Track, TrackRow
from game.person import Person
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.parts import bar
from game.ui.screen import Screen
from game.ui.theme import BLUE, CORAL, CREAM, GREEN, INK, LILAC, MUTED, PAPER, STONE, SUN, Colour

GLIDE_MS, BURST_MS = 260, 800
COLOURS = (CORAL, BLUE, GREEN, LILAC)


class _Pose(NamedTuple):
    """How a lane's movements stand. It stays the same while nothing in the lane moves."""

    share: float  # of the road that lies behind the face
    mood: Mood
    dashes: bool
    hop: float
    burst: float


def paint_track(
    canvas: Canvas, box: Box, track: Track, screen: Screen, *, best: int = 0, alone: bool = True
) -> None:
    """Draw the lanes. If the player is `alone`, theirs is highlighted, with a star at `best`."""
    strips = canvas.part(_paint_ground, box, len(track.rows), alone)
    for number, (row, strip) in enumerate(zip(track.rows, strips, strict=True)):
        if row is None:
            canvas.patch(_road(strip), PAPER, 14)
            continue
        lane, star = row.lane, best if number == 0 else 0
        canvas.part(_paint_lane, strip, lane, row.place, COLOURS[number], star, _pose(row, screen))
        if isinstance(lane.who, Person):
            still = screen.app.reduced_motion or lane.out or lane.through
            pictures.flag(canvas, lane.who.flag, _flag_box(strip), None if still else screen.age)


def _paint_ground(canvas: Canvas, box: Box, lanes: int, alone: bool) -> list[Box]:
    """Returns the strip of each lane."""
    canvas.sticker(box, radius=24, shadow=7)
    strips = box.inset(12, 10).rows(lanes, 2)
    if alone:
        canvas.patch(strips[0], CREAM, 16)
    return [strip.centred(h=min(strip.h, 66)) for strip in strips]


def _glide(row: TrackRow, to: int, screen: Screen) -> float:
    """How far along its road a face is drawn, in right answers, while it moves to `to`."""
    return row.came_from + (to - row.came_from) * ease(screen.progress(row.moved_at, GLIDE_MS))


def _pose(row: TrackRow, screen: Screen) -> _Pose:
    goal = OPERATIONS if row.lane.crosses else row.lane.right
    return _Pose(
        share=_glide(row, goal, screen) / OPERATIONS,
        mood=row.mood(screen.age),
        dashes=screen.age - row.passed_at < MOOD_MS,
        hop=9 * math.sin(math.pi * screen.progress(row.passed_at, 2 * GLIDE_MS)),
        burst=screen.progress(row.finished_at, BURST_MS),
    )


def _paint_lane(
    canvas: Canvas, strip: Box, lane: LaneState, place: int, colour: Colour, best: int, pose: _Pose
) -> None:
    road = _road(strip)
    canvas.part(_paint_standing, strip, place, lane)
    _paint_finish_line(canvas, road)
    bar(canvas, road, min(pose.share, lane.right / OPERATIONS), STONE if lane.out else colour)
    if best:
        canvas.icon("star", _along(road, best / OPERATIONS), 36)
        canvas.icon("star", _along(road, best / OPERATIONS), 25, SUN)
    face = around(_along(road, pose.share), strip.h - 4)
    _paint_runner(canvas, face, lane, pose)
    if lane.says:
        _paint_words(canvas, face, lane.says, behind=pose.share > 0.5)


def _road(strip: Box) -> Box:
    return strip.trim(left=130 + _name_width(strip), right=170).centred(h=28)


@lru_cache(maxsize=64)
def _flag_box(strip: Box) -> Box:
    return strip.trim(left=56).left(40).centred(h=48)


def paint_road(canvas: Canvas, box: Box, track: Track, screen: Screen, goal: int) -> None:
    """Draw every runner on one road, with the player in front of the others."""
    rows = [row for row in track.rows if row]
    road = box.trim(left=20, right=54).centred(h=28)
    canvas.part(bar, road, rows[0].lane.right / goal, COLOURS[0])
    _paint_finish_line(canvas, road)
    for number, row in reversed(list(enumerate(rows))):
        x, y = _along(road, min(1, _glide(row, row.lane.right, screen) / goal))
        dx, dy = ((0, 0), (-6, -28), (-6, 28), (-34, 0))[number]  # so that level ones all show
        paint_face(canvas, row.lane.who, around((x + dx, y + dy), 40 if number else 54))


def _name_width(strip: Box) -> float:
    return 190 if strip.w > 1000 else 130  # beside a keypad


def _along(road: Box, share: float) -> tuple[float, float]:
    return road.x + road.h / 2 + (road.w - road.h) * share, road.centre[1]


def _paint_finish_line(canvas: Canvas, road: Box) -> None:
    chequers = canvas.sprite("chequers", (22, 44), _paint_chequers)
    canvas.place(chequers, (road.x2 + 32, road.centre[1]))


def _paint_chequers(canvas: Canvas, box: Box) -> None:
    for number, cell in enumerate(box.grid(2, 4)):
        if number % 4 in (1, 2):
            canvas.patch(cell, INK)


def _paint_standing(canvas: Canvas, strip: Box, place: int, lane: LaneState) -> None:
    badge = strip.trim(left=8).left(38).centred(h=38)
    if place == 1:
        canvas.patch(badge, SUN, 19)
    canvas.text(str(place or ""), badge, 26)
    if not isinstance(lane.who, Person):
        canvas.icon("gear", _flag_box(strip).centre, 30, MUTED)
    name = strip.trim(left=106).left(_name_width(strip)).centred(h=48)
    canvas.text(name_of(lane.who), name, 22, align="left", may_cut=True)
    count = strip.right(118).centred(h=56)
    canvas.text(str(lane.right), count.top(38), 34, MUTED if lane.out else INK)
    where = _("finished") if lane.through else _("on no. {n}", n=lane.at)
    canvas.note(_("stopped") if lane.out else where, count.bottom(22), 18)


def _paint_runner(canvas: Canvas, face: Box, lane: LaneState, pose: _Pose) -> None:
    mood, burst = pose.mood, pose.burst
    trail = "dash" if pose.dashes else "fire" if lane.streak >= STREAK_SHOWS else ""
    if trail and pose.share > 0.08 and not lane.says:  # it needs room behind the face
        size = (face.w * 0.9, face.w * 0.9)
        picture = canvas.sprite(trail, size, _TRAILS[trail], angle=90 if trail == "fire" else 0)
        canvas.place(picture, (face.x - face.w * 0.3, face.centre[1]))
    face = face.move(0, -pose.hop)
    paint_face(canvas, lane.who, face, mood)
    sign = around((face.x2 + 4, face.y + 14), 30)
    if mood is Mood.SURPRISED:
        canvas.badge("warning-circle", sign.centre, 28)
    elif mood in _SIGNS or lane.through:
        emoji.draw(canvas, _SIGNS.get(mood, "duel/chequered-flag"), sign)
    if 0 < burst < 1:
        reach, (x, y) = 26 + 44 * ease(burst), face.centre
        for spark in range(8):
            turn = math.tau * spark / 8
            centre = (x + reach * math.cos(turn), y + reach * math.sin(turn))
            emoji.draw(canvas, "duel/star", around(centre, 22 if burst < 0.7 else 12))


def _paint_dash(canvas: Canvas, box: Box) -> None:
    for line, length in zip(box.rows(3), (0.6, 1, 0.7), strict=True):
        canvas.sticker(line.right(box.w * length).centred(h=9), SUN, shadow=0, outline=2)


_TRAILS = {"dash": _paint_dash, "fire": lambda on, box: emoji.draw(on, "duel/fire", box)}
_SIGNS = {Mood.OOPS: "duel/sweat-droplets", Mood.DIZZY: "duel/dizzy"}


def _paint_words(canvas: Canvas, face: Box, words: str, *, behind: bool) -> None:
    width = canvas.measure(words, 20) + 32
    reach = face.w / 2 + width / 2 + 26
    bubble = face.centred(width, 38).move(-reach if behind else reach, 0)
    canvas.sticker(bubble, radius=14, shadow=3, outline=2)
    x = bubble.x2 + 5 if behind else bubble.x - 5
    canvas.icon("caret-right" if behind else "caret-left", (x, bubble.centre[1]), 24)
    canvas.text(words, bubble.inset(8, 4), 20)
