"""What a player is called where others can see it."""

from typing import NamedTuple

from game.animals import ANIMALS, FIRST_ANIMAL
from game.school.aliases import ADJECTIVES, Alias
from game.school.model import OPEN_EVENT, Event, Player
from game.school.spelling import digest

_PARTICLES = {
    "de", "del", "dels", "la", "las", "les", "los", "el", "da", "das", "do", "dos", "di", "du",
    "le", "y", "i", "e", "al", "van", "von", "der", "den", "ben", "bin",
}  # fmt: skip


class Shown(NamedTuple):
    name: str
    face: int


def public(player: Player, event: Event) -> Shown:
    """The name and face for any screen that others watch.

    No list of rude words stops a pun, so during an event a typed nickname waits for a teacher.
    """
    unread = player.awaits_approval and event.id != OPEN_EVENT
    if event.aliases or unread or player.generated:
        return Shown(player.alias.name, player.alias.face)
    return Shown(short_name(player), player.face)


def disguise(seed: str) -> Shown:
    """For the replay of someone's round: it says nothing of who, and is the same for one seed."""
    number, animal = divmod(int(digest("rival", seed), 16), len(ANIMALS))
    mask = Alias(FIRST_ANIMAL + animal, number % len(ADJECTIVES))
    return Shown(mask.name, mask.face)


def public_name(player: Player, event: Event) -> str:
    return public(player, event).name


def short_name(player: Player) -> str:
    """A pupil's given name and an initial, or anyone else's whole name."""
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
