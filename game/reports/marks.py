"""A page as a list of marks, which pdf.py prints and the desk's preview shows.

Lengths are in points from the top left corner. Every mark is placed by its centre, and `tilt`
turns it anticlockwise about that, in degrees.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

A4_SHORT, A4_LONG = 595.28, 841.89
INK, MUTED, STONE, WHITE = "#1F2544", "#4A5070", "#DFE1EA", "#FFFFFF"
# Lighter than the screen's, so that ink still reads on them when they are printed as greys.
SUN, CORAL, GREEN, BLUE, LILAC = "#FFD04F", "#FFA191", "#7EDDBC", "#A2C1FF", "#D2BCFF"
BLACK, BOLD = "Nunito-Black", "Nunito-Bold"
BASELINE = 0.35  # how far a line of text stands below its centre, as a share of its size


class Panel(NamedTuple):
    """A rectangle with round corners. It can be as round as a circle, or as thin as a rule."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    corner: float = 0
    outline: float = 0  # the thickness of its line of ink
    tilt: float = 0


class Polygon(NamedTuple):
    corners: tuple[tuple[float, float], ...]
    fill: str
    outline: float = 0


class Inset(NamedTuple):
    picture: bytes  # a PNG or a JPEG
    x: float
    y: float
    width: float
    height: float


class Caption(NamedTuple):
    text: str
    x: float
    y: float
    width: float  # as its font sets it
    size: float
    font: str
    colour: str
    tilt: float = 0


@dataclass
class PaperPage:
    """The shapes are drawn first, in order, then the pictures, and the text on top."""

    width: float
    height: float
    shapes: list[Panel | Polygon] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
