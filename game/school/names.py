"""What a player is called where others can see it."""

import hashlib

from game.i18n import N_, _
from game.school.model import Event, Player

_PARTICLES = {
    "de", "del", "dels", "la", "las", "les", "los", "el", "da", "das", "do", "dos", "di", "du",
    "le", "y", "i", "e", "al", "van", "von", "der", "den", "ben", "bin",
}  # fmt: skip

# Translators: every animal is masculine in Spanish, Galician and Catalan, so that one form of
# each adjective fits them all.
_ANIMALS = (
    N_("Badger"), N_("Bear"), N_("Beaver"), N_("Bison"), N_("Chameleon"), N_("Cheetah"),
    N_("Condor"), N_("Deer"), N_("Dolphin"), N_("Dragon"), N_("Falcon"), N_("Flamingo"),
    N_("Hedgehog"), N_("Horse"), N_("Jaguar"), N_("Kangaroo"), N_("Koala"), N_("Leopard"),
    N_("Lion"), N_("Lynx"), N_("Octopus"), N_("Owl"), N_("Panda"), N_("Pelican"),
    N_("Penguin"), N_("Puma"), N_("Reindeer"), N_("Shark"), N_("Swan"), N_("Tiger"),
    N_("Toucan"), N_("Wolf"),
)  # fmt: skip
_ADJECTIVES = (
    N_("Agile {animal}"), N_("Blue {animal}"), N_("Bold {animal}"), N_("Brave {animal}"),
    N_("Bright {animal}"), N_("Calm {animal}"), N_("Clever {animal}"), N_("Cosmic {animal}"),
    N_("Curious {animal}"), N_("Golden {animal}"), N_("Happy {animal}"), N_("Kind {animal}"),
    N_("Loyal {animal}"), N_("Lunar {animal}"), N_("Magic {animal}"), N_("Noble {animal}"),
    N_("Polar {animal}"), N_("Solar {animal}"), N_("Swift {animal}"), N_("Wise {animal}"),
)  # fmt: skip


def alias(seed: str, *, numbered: bool = True) -> str:
    """A playful name such as "Blue Lynx 482", always the same for one seed.

    Among 300 pupils the words alone would repeat dozens of times, hence the number.
    """
    number = int.from_bytes(hashlib.sha256(seed.encode()).digest())
    number, animal = divmod(number, len(_ANIMALS))
    number, adjective = divmod(number, len(_ADJECTIVES))
    words = _(_ADJECTIVES[adjective], animal=_(_ANIMALS[animal]))
    return f"{words} {100 + number % 900}" if numbered else words


def public_name(player: Player, event: Event) -> str:
    if event.aliases:
        return alias(player.id)
    if player.kind != "pupil":
        return player.name
    given, surnames = player.given, player.surname.split()
    if not surnames:
        # A list with one column for the whole name does not say where the surname starts.
        given, *surnames = given.split() or [given]
    words = [word for word in surnames if word.lower() not in _PARTICLES] or surnames
    if not words:
        return given
    surname = words[0][2:] if words[0][:2].lower() in ("d'", "d’", "l'", "l’") else words[0]
    initial = next(filter(str.isalpha, surname), "")
    return f"{given} {initial.upper()}." if initial else given
