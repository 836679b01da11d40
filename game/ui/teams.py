"""Teams for the back of a hall: a tug of war for two, and a lane each for three or four."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import N_, _
from game.letters import fold
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import GLIDE_MS, Glide
from game.ui.parts import bar
from game.ui.screen import Screen
from game.ui.theme import BLUE, CORAL, GREEN, LILAC, MUTED, SUN, WHITE, Colour, mix

Faces = tuple[int | None, ...]
MOST_TEAMS = 4
# Each name, its picture, and the angle that turns that picture to the right.
_VEHICLES = (
    (N_("Comets"), "teams/comet", 135),
    (N_("Rockets"), "teams/rocket", -45),
    (N_("Saucers"), "teams/flying-saucer", 0),
    (N_("Jets"), "teams/airplane", -45),
)
# In the order in which they are handed out, each with how its name starts in our languages.
_COLOURS = {
    CORAL: ("red", "roj", "vermel"),
    GREEN: ("green", "verd"),
    BLUE: ("blue", "azul", "blau", "blav"),
    LILAC: ("purple", "morad", "lila", "violet"),
    SUN: ("yellow", "amarill", "amarel", "groc", "grog"),
}
_ROPE: Colour = (0x96, 0x66, 0x38)
_PULL = 5  # a lead of a fifth of the goal takes the rope three quarters of its way


class Team(NamedTuple):
    name: str
    colour: Colour
    picture: str
    angle: float
    faces: Faces


def make_teams(names: Sequence[str], faces: Sequence[Faces] = ()) -> list[Team]:
    """A team for each name. "" gets one of ours, and a house called Blue is blue."""
    named = [_colour_in(name) for name in names]
    spare = (colour for colour in _COLOURS if colour not in named)
    return [
        Team(
            name or _(_VEHICLES[n][0]),
            colour if colour and colour not in named[:n] else next(spare),
            *_VEHICLES[n][1:],
            faces[n] if faces else (),
        )
        for n, (name, colour) in enumerate(zip(names, named, strict=True))
    ]


def _colour_in(name: str) -> Colour | None:
    words = fold(name).split()
    return next((c for c, said in _COLOURS.items() if any(w.startswith(said) for w in words)), None)


class TeamTrack:
    """A screen keeps one, calls `move` when the scores change, and `paint` in every frame.

    It fits any box from 180 units high. Faces stand in the order given, whatever each has scored.
    """

    def __init__(self, screen: Screen, teams: Sequence[Team]) -> None:
        self.screen, self.teams = screen, teams
        self.labels: Sequence[str] = ["0"] * len(teams)
        self._glides = [Glide(0, 0)] * len(teams)

    def move(self, scores: Sequence[int], goal: float) -> None:
        """`goal` is the score at the end of a lane."""
        labels, most = [str(score) for score in scores], max(1, goal, *scores)
        glides = [
            glide.towards(score / most, self.screen.age)
            for glide, score in zip(self._glides, scores, strict=True)
        ]
        if (labels, glides) != (self.labels, self._glides):
            self.labels, self._glides = labels, glides
            self.screen.animate(0 if self.screen.app.reduced_motion else GLIDE_MS)

    def paint(self, canvas: Canvas, box: Box, lifts: Sequence[float] = (0,) * MOST_TEAMS) -> None:
        """`lifts` say how high each team's members are jumping."""
        shares = [glide.at(self.screen.progress(glide.since, GLIDE_MS)) for glide in self._glides]
        canvas.sticker(box, mix(BLUE, WHITE, 0.8), radius=24, shadow=7)
        if len(self.teams) == 2:
            self._paint_rope(canvas, box, math.tanh(_PULL * (shares[1] - shares[0])), lifts)
            return
        for n, row in enumerate(box.inset(16, 10).rows(len(self.teams), 4)):
            _paint_lane(canvas, row, self.teams[n], self.labels[n], shares[n], lifts[n])

    def _paint_rope(self, canvas: Canvas, box: Box, pull: float, lifts: Sequence[float]) -> None:
        """`pull` runs from -1, where the left team has it all, to 1."""
        grass = box.inset(3).bottom(box.h * 0.22)
        canvas.patch(grass, mix(GREEN, WHITE, 0.45), 21)
        tags = box.inset(24, 12).top(min(96, max(44, box.h * 0.17))).columns(2, box.w * 0.2)
        field = Box(box.x, tags[0].y2 + 6, box.w, grass.y - tags[0].y2 + box.h * 0.04)
        x, y = box.centre[0], field.y2 - min(field.h / 2, 64)
        canvas.patch(Box(x - 2, field.y, 4, grass.centre[1] - field.y), MUTED)
        knot, width = x + pull * box.w * 0.12, box.w * 0.3
        canvas.patch(Box(box.x + 3, y - 5, box.w - 6, 10), _ROPE)
        for n, (team, side) in enumerate(zip(self.teams, (-1, 1), strict=True)):
            canvas.part(_paint_tag, tags[n], team, self.labels[n])
            centre = (knot + side * (box.w * 0.06 + width / 2), field.centre[1] - lifts[n])
            _paint_members(canvas, around(centre, width, field.h).bottom(min(field.h, 240)), team)
        emoji.draw(canvas, "teams/ribbon", around((knot, y + 8), min(110, field.h * 0.7)))


def _paint_lane(
    canvas: Canvas, row: Box, team: Team, label: str, share: float, lift: float
) -> None:
    tag = row.left(max(row.w * 0.3, 250))
    road = row.trim(left=tag.w + 20, right=16)
    if row.h >= 110:
        _paint_members(canvas, tag.trim(top=58, bottom=14).move(0, -lift), team)
        tag = tag.top(56)
    canvas.part(_paint_tag, tag.centred(h=min(tag.h - 2, 60)), team, label)
    side = round(min(row.h * 1.1, 104))
    road = road.inset(side / 4, 0).centred(h=min(40, row.h * 0.5))
    canvas.part(bar, road, share, team.colour)
    centre = (road.x + road.h / 2 + (road.w - road.h) * share, road.centre[1])
    paint = partial(_paint_vehicle, team.picture)
    canvas.place(canvas.sprite(team.picture, (side, side), paint, team.angle), centre)


def _paint_vehicle(picture: str, canvas: Canvas, box: Box) -> None:
    emoji.draw(canvas, picture, box.inset(box.w * 0.08))


def _paint_tag(canvas: Canvas, box: Box, team: Team, label: str) -> None:
    canvas.sticker(box, team.colour, radius=box.h, shadow=0)
    room, size = box.inset(box.h * 0.3, 0), box.h * 0.58
    emoji.draw(canvas, team.picture, room.left(box.h * 0.72))
    score = room.right(canvas.measure(label, size) + 4)
    name = room.trim(left=box.h * 0.86, right=score.w + 10).centred(h=size * 1.3)
    canvas.text(team.name, name, size * 0.9, align="left", may_cut=True)
    canvas.text(label, score, size, align="right")


def _paint_members(canvas: Canvas, box: Box, team: Team) -> None:
    """A team's faces as one picture, standing on the foot of the box."""

    def paint(canvas: Canvas, box: Box) -> None:
        for face, place in zip(team.faces, _places(box, len(team.faces)), strict=False):
            pictures.portrait(canvas, face, place, team.colour)

    size = (round(box.w), round(box.h))
    canvas.place(canvas.sprite(("team", team.faces, team.colour), size, paint), box.centre)


def _places(box: Box, count: int) -> Iterator[Box]:
    """Rows from the foot up, with the faces as large as they can be while overlapping a little."""

    def side_in(rows: int) -> float:
        return min(128, box.h / (0.9 * rows + 0.1), box.w / (0.85 * math.ceil(count / rows) + 0.15))

    rows = max(range(1, max(1, count) + 1), key=side_in)
    side, across = side_in(rows), math.ceil(count / rows)
    for number in range(count):
        row, column = divmod(number, across)
        along = column - (min(across, count - row * across) - 1) / 2
        yield around((box.centre[0] + 0.85 * side * along, box.y2 - side * (0.5 + 0.9 * row)), side)
