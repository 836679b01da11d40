"""Players as games and screens may see them."""

from game.person import Person
from game.school.model import Event, Player
from game.school.people import names


def public_person(player: Player, event: Event) -> Person:
    return Person(*names.public(player, event), player.flag or event.flag)


def goes_by_alias(player: Player, event: Event) -> bool:
    return names.public(player, event).name == player.alias.name


def disguised_person(player: Player, event: Event) -> Person:
    """For the replay of their round. It is not their public alias, which classmates get to know."""
    return Person(*names.disguise(player.id), player.flag or event.flag or "un")
