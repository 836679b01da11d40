"""The lands that the path leads through. They name no age: a child may be far from their own."""

from typing import NamedTuple

from game.i18n import N_
from game.ui.theme import BLUE, BRONZE, CORAL, DIAMOND, GREEN, LILAC, SUN, Colour


class Land(NamedTuple):
    name: str
    colour: Colour
    scenery: tuple[str, str]  # these are in the emoji set "path"
    goal: str


LANDS = (
    Land(N_("Flower meadow"), GREEN, ("tulip", "sunflower"), "house-with-garden"),
    Land(N_("Shell beach"), SUN, ("palm-tree", "spiral-shell"), "sailboat"),
    Land(N_("Castle forest"), GREEN, ("evergreen-tree", "mushroom"), "castle"),
    Land(N_("Cactus desert"), BRONZE, ("cactus", "rock"), "tent"),
    Land(N_("Coral sea"), BLUE, ("coral", "spiral-shell"), "ship"),
    Land(N_("Railway valley"), GREEN, ("evergreen-tree", "sunflower"), "locomotive"),
    Land(N_("Snowy peaks"), DIAMOND, ("snowflake", "snowman"), "snow-capped-mountain"),
    Land(N_("Volcano island"), CORAL, ("palm-tree", "rock"), "volcano"),
    Land(N_("High skies"), BLUE, ("airplane", "sparkles"), "rocket"),
    Land(N_("Outer space"), LILAC, ("satellite", "sparkles"), "ringed-planet"),
)
