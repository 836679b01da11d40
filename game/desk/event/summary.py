"""An event in a few words, for its card and its page."""

from collections.abc import Iterable

from game.desk.event import planning
from game.i18n import _, plural
from game.minigames.contract import Game
from game.minigames.values import MODE_NAMES
from game.school.model import Event
from game.shell.labels import ages, joined

PUPILS_IF_UNKNOWN = 100


def games(event: Event, every_game: Iterable[Game]) -> str:
    found = [game for game in every_game if planning.open_modes(event, game)]
    if len(found) != 1:
        return plural("{n} game", "{n} games", len(found))
    mode, *others = planning.open_modes(event, found[0])
    return joined(_(found[0].title), "" if others else _(MODE_NAMES.get(mode, mode)))


def tries(event: Event) -> str:
    return plural("{n} try", "{n} tries", event.tries) if event.tries else _("Unlimited tries")


def groups(event: Event) -> str:
    """List each age group's classes, so that a wrong one is noticed. If too long, count them."""
    found = [division for division in event.divisions if division.classes]
    text = joined(*(f"{ages(each.age_band)}: {', '.join(each.classes)}" for each in found))
    return text if len(text) < 80 else count_of_groups(event)


def count_of_groups(event: Event) -> str:
    n = sum(bool(division.classes) for division in event.divisions)
    return plural("{n} age group", "{n} age groups", n) if n else ""


def ungrouped(classes: int) -> str:
    return plural("{n} class has no age group", "{n} classes have no age group", classes)


def estimate(
    event: Event, every_game: Iterable[Game], pupils: int, pcs: int, tablets: int = 0
) -> str:
    n = pupils or PUPILS_IF_UNKNOWN
    found = [game for game in every_game if planning.open_modes(event, game)]
    least, most = planning.day_minutes(event, found, n, pcs + tablets)
    seats = plural("{n} seat", "{n} seats", pcs + tablets)
    text = plural(
        "{n} pupil on {pcs} needs about {time}.",
        "{n} pupils on {pcs} need about {time}.",
        n,
        pcs=seats if tablets else plural("{n} PC", "{n} PCs", pcs),
        time=planning.duration(least),
    )
    if most > least:
        longest = planning.duration(most)
        text += "\n" + _("If they all use their whole turn, about {time}.", time=longest)
    return text
