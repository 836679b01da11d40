"""Playful names such as "Swift Otter": an animal, and a number that picks the rest."""

from typing import NamedTuple

from game.animals import animal_of
from game.i18n import N_, _

# Players keep an adjective's number, so the list keeps its length and its order.
# Translators: each adjective must fit masculine and feminine animals alike.
ADJECTIVES = (
    N_("Agile {animal}"), N_("Amazing {animal}"), N_("Arctic {animal}"), N_("Astral {animal}"),
    N_("Blue {animal}"), N_("Bold {animal}"), N_("Brave {animal}"), N_("Bright {animal}"),
    N_("Clever {animal}"), N_("Cosmic {animal}"), N_("Elegant {animal}"), N_("Friendly {animal}"),
    N_("Great {animal}"), N_("Happy {animal}"), N_("Jolly {animal}"), N_("Kind {animal}"),
    N_("Loyal {animal}"), N_("Lunar {animal}"), N_("Merry {animal}"), N_("Mighty {animal}"),
    N_("Musical {animal}"), N_("Nimble {animal}"), N_("Ninja {animal}"), N_("Noble {animal}"),
    N_("Polar {animal}"), N_("Radiant {animal}"), N_("Solar {animal}"), N_("Stellar {animal}"),
    N_("Super {animal}"), N_("Swift {animal}"), N_("Tropical {animal}"), N_("Turbo {animal}"),
)  # fmt: skip


class Alias(NamedTuple):
    """A name and its picture, which cannot disagree because both come from `face`."""

    face: int
    number: int

    @property
    def name(self) -> str:
        """In the language of the moment. Once the adjectives run out, "Swift Otter 2"."""
        lap, adjective = divmod(self.number, len(ADJECTIVES))
        words = _(ADJECTIVES[adjective], animal=_(animal_of(self.face).name))
        return f"{words} {lap + 1}" if lap else words
