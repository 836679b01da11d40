"""What a player is called where others can see it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from operator import eq, itemgetter
from typing import NamedTuple

from game.animals import ANIMALS, FIRST_ANIMAL
from game.letters import fold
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
    """A pupil's given name and the first `letters` of their surname, or anyone else's name."""
    if player.kind != "pupil":
        return player.name
    given, surname = _parts(player)
    shown = surname[: player.letters].rstrip()
    whole = player.letters > 1 and not surname[player.letters : player.letters + 1].isalpha()
    return f"{given} {shown}{'' if whole else '.'}" if surname else given


def told_apart(players: Sequence[Player]) -> list[Player]:
    """The same players, with `letters` enough for each to differ. Full namesakes cannot."""
    by_given = defaultdict(list)
    for player in players:
        if player.kind == "pupil":
            by_given[fold(player.given.partition(" ")[0])].append(player)
    longer: dict[str, int] = {}
    for group in (group for group in by_given.values() if len(group) > 1):
        # In this order, the name that is most like another stands next to it.
        ordered = sorted((tuple(map(fold, _parts(player))), player.id) for player in group)
        runs = [
            (name, [key for _name, key in run]) for name, run in groupby(ordered, itemgetter(0))
        ]
        for (name, ids), (other, other_ids) in pairwise(runs):
            if name[0] == other[0]:
                letters = 1 + sum(takewhile(bool, map(eq, name[1], other[1])))
                longer |= {key: max(letters, longer.get(key, 1)) for key in (*ids, *other_ids)}
    return [replace(p, letters=longer[p.id]) if longer.get(p.id, 1) > 1 else p for p in players]


def _parts(player: Player) -> tuple[str, str]:
    """The given name, and the surnames without "de la" and the like."""
    given, surnames = player.given, player.surname.split()
    if not surnames:
        # A list with one column for the whole name does not say where the surname starts.
        given, *surnames = given.split() or [given]
    surname = " ".join([word for word in surnames if word.lower() not in _PARTICLES] or surnames)
    surname = re.sub(r"(?i)^[dl]['’]|^[\W\d_]+", "", surname)
    return given, surname[:1].upper() + surname[1:]
