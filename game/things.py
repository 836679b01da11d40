"""What stars buy for a player's animal. It wears one thing of each kind at most."""

from typing import NamedTuple

HAT, RIDE, TOY = KINDS = "hat", "ride", "toy"


class Thing(NamedTuple):
    id: str  # its picture in the emoji set "things". Players keep it, so it never changes.
    kind: str
    price: int


# A first visit buys something, and all of them take more than a year of daily visits.
_PRICES = {
    HAT: {
        "billed-cap": 5, "ribbon": 10, "sunglasses": 20, "womans-hat": 30, "hibiscus": 45,
        "headphone": 60, "goggles": 80, "rescue-workers-helmet": 100, "top-hat": 130,
        "graduation-cap": 170, "fire": 250, "crown": 400,
    },
    RIDE: {
        "sled": 15, "automobile": 30, "canoe": 45, "tractor": 60, "cloud": 80, "motorcycle": 100,
        "locomotive": 130, "speedboat": 160, "fire-engine": 200, "helicopter": 250,
        "racing-car": 350, "flying-saucer": 500,
    },
    TOY: {
        "balloon": 5, "soccer-ball": 10, "lollipop": 20, "basketball": 30, "butterfly": 45,
        "video-game": 60, "guitar": 80, "high-voltage": 100, "magic-wand": 130, "comet": 170,
        "gem-stone": 250, "trophy": 400,
    },
}  # fmt: skip
THINGS = {name: Thing(name, kind, price) for kind in KINDS for name, price in _PRICES[kind].items()}
