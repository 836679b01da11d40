"""Colours and sizes. The look is stickers on squared paper: flat colour and hard shadows."""

Colour = tuple[int, int, int]

INK: Colour = (0x1F, 0x25, 0x44)
MUTED: Colour = (0x5B, 0x61, 0x80)
PAPER: Colour = (0xFF, 0xF8, 0xEA)
GRID: Colour = (0xF0, 0xE6, 0xD0)
MIST: Colour = (0xE9, 0xED, 0xF6)  # for teenagers: a plain ground, and dark panels on it
NIGHT: Colour = (0x2A, 0x31, 0x5A)
WHITE: Colour = (0xFF, 0xFF, 0xFF)
SUN: Colour = (0xFF, 0xC9, 0x3C)  # the one main action of a screen
CREAM: Colour = (0xFF, 0xEF, 0xC0)  # what is chosen, and the player's own row
CORAL: Colour = (0xFF, 0x7A, 0x66)
GREEN: Colour = (0x3C, 0xCB, 0x9B)
BLUE: Colour = (0x7A, 0xA5, 0xFF)
LILAC: Colour = (0xC3, 0xA6, 0xFF)  # the teacher's desk
STONE: Colour = (0xDF, 0xE1, 0xEA)  # spent or absent things
FOCUS: Colour = (0x24, 0x57, 0xE6)
RED: Colour = (0xC6, 0x28, 0x28)  # dark enough for text
DUSK: Colour = (0x74, 0x79, 0x94)  # multiplies what lies under an overlay
BRONZE: Colour = (0xE0, 0x9A, 0x62)  # tiers and ranks, with SUN for gold
SILVER: Colour = (0xBF, 0xC7, 0xD8)
DIAMOND: Colour = (0x7D, 0xE3, 0xF4)

PARTY = (CORAL, SUN, GREEN, BLUE, LILAC)

# Lengths are in units: a window is at least 1280 units wide and 720 high.
OUTLINE = 3
GRID_STEP = 40
SMALLEST_TEXT = 18
SMALLEST_TARGET = 48


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
