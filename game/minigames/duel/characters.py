"""Who is in a lane: a person, the PC, or one of three robots. Machines have faces that change."""

import io
from enum import Enum, auto
from typing import NamedTuple

import pygame

from game.i18n import N_, _
from game.person import Person
from game.ui.avatars import avatar
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box


class Mood(Enum):
    CALM = auto()
    HAPPY = auto()
    SURPRISED = auto()
    OOPS = auto()
    DIZZY = auto()


class Machine(NamedTuple):
    """A computer rival. Its texts are marked with N_(), and `drawing` is SVG, 64 units square."""

    name: str
    drawing: str
    hello: str
    if_ahead: str
    if_behind: str


PC = Machine(
    N_("PC"),
    '<path d="M27 50h10l2 7H25z" fill="#DFE1EA"/><path d="M17 59h30"/>'
    '<rect x="4" y="11" width="56" height="41" rx="7" fill="#7AA5FF"/>',
    N_("Catch me if you can!"), N_("Shall we go again?"), N_("You beat me!"),
)  # fmt: skip
ROBOTS = (
    Machine(
        N_("Robot Volt"),
        '<path d="M36 2 26 11h6l-2 6 10-9h-6z" fill="#FF7A66" stroke-width="2"/>'
        '<rect x="2" y="28" width="60" height="14" rx="4" fill="#DFE1EA"/>'
        '<rect x="8" y="16" width="48" height="42" rx="7" fill="#FFC93C"/>',
        N_("Fully charged!"), N_("What a spark!"), N_("You are lightning!"),
    ),
    Machine(
        N_("Robot Nano"),
        '<path d="M22 17 15 8M42 17l7-9"/><circle cx="14" cy="7" r="4" fill="#FFC93C"/>'
        '<circle cx="50" cy="7" r="4" fill="#FFC93C"/>'
        '<ellipse cx="32" cy="36" rx="27" ry="24" fill="#3CCB9B"/>',
        N_("Beep beep, hello!"), N_("Beep! That was fun!"), N_("Beep! Well done!"),
    ),
    Machine(
        N_("Robot Chip"),
        '<path d="M22 5v58M32 5v58M42 5v58M2 25h60M2 35h60M2 45h60"/>'
        '<path d="M17 12h30l9 9v27l-9 9H17l-9-9V21z" fill="#C3A6FF"/>',
        N_("I love numbers!"), N_("Good race!"), N_("I did not expect that!"),
    ),
)  # fmt: skip

_EYES = '<path d="M25 28v4M39 28v4" stroke-width="5"/>'
_FACES = {
    Mood.CALM: _EYES + '<path d="M27 39q5 4 10 0"/>',
    Mood.HAPPY: '<path d="M21 31q4-6 8 0M35 31q4-6 8 0"/><path d="M26 37q6 9 12 0z" fill="#fff"/>',
    Mood.SURPRISED: '<circle cx="24" cy="29" r="4"/><circle cx="40" cy="29" r="4"/>'
    '<circle cx="32" cy="40" r="2.5"/>',
    Mood.OOPS: '<path d="m22 26 6 4-6 4M42 26l-6 4 6 4M25 41q3-4 7 0t7 0"/>',
    Mood.DIZZY: '<path d="m22 27 6 6m0-6-6 6M36 27l6 6m0-6-6 6M28 41h8"/>',
}
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="66" viewBox="0 0 64 66">'
    '<g fill="none" stroke="#1F2544" stroke-width="3" stroke-linecap="round" '
    'stroke-linejoin="round">{}<rect x="15" y="22" width="34" height="24" rx="7" fill="#1F2544"/>'
    '<g stroke="#fff" stroke-width="2.6">{}</g></g></svg>'
)

Character = Person | Machine


def name_of(who: Character) -> str:
    return _(who.name) if isinstance(who, Machine) else who.name


def greeting(who: Character) -> str:
    return _(who.hello) if isinstance(who, Machine) else _("Good luck!")


def parting(who: Character, *, ahead: bool) -> str:
    """What a rival says to the player at the end. Nobody gloats."""
    if isinstance(who, Machine):
        return _(who.if_ahead if ahead else who.if_behind)
    return _("Good race!") if ahead else _("You beat me!")


def paint_face(canvas: Canvas, who: Character, box: Box, mood: Mood = Mood.CALM) -> None:
    if isinstance(who, Person):
        avatar(canvas, who, box)
        return
    pixels = max(2, canvas.pixels(min(box.w, box.h)))

    def make() -> pygame.Surface:
        svg = _SVG.format(who.drawing, _FACES[mood]).encode()
        return pygame.image.load_sized_svg(io.BytesIO(svg), (pixels, pixels))

    canvas.place(cached(("machine", who.name, mood, pixels), make), box.centre)
