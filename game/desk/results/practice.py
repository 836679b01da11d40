"""Setting pupils to practise what they miss, and taking that back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.desk.results.knowledge import GameFact, Knowledge, heat_of
from game.minigames.contract import PRACTICE, Game
from game.school.school import School

MOST_FACTS = 12  # for one pupil: about one round's worth
OPENED_FOR_PRACTICE = "opened_for_practice"  # a setting: [event, the games whose mode we opened]


class Homework(NamedTuple):
    facts: Mapping[str, tuple[str, ...]]  # by player
    games: frozenset[str] = frozenset()  # whose Practice must be open


def homework_for(knowledge: Mapping[str, Knowledge], games: Mapping[str, Game]) -> Homework:
    """Each pupil's own misses, and then their classmates' that they have not yet met."""
    common = heat_of(knowledge.values()).most_missed(MOST_FACTS)
    chosen: dict[str, list[GameFact]] = {}
    for player, own in knowledge.items():
        wanted = dict.fromkeys([*own.missed, *(fact for fact in common if fact not in own.known)])
        if found := [fact for fact in wanted if PRACTICE in games[fact.game].modes][:MOST_FACTS]:
            chosen[player] = found
    return Homework(
        {player: tuple(fact.text for fact in facts) for player, facts in chosen.items()},
        frozenset(fact.game for facts in chosen.values() for fact in facts),
    )


def set_homework(school: School, homework: Homework) -> None:
    """Store it, on the worker. A closed Practice mode is opened until nobody has any to do."""
    school.players.change_many({who: {"practise": facts} for who, facts in homework.facts.items()})
    event = school.events.current()
    if event.modes is None:
        return
    opened_in, opened = school.settings.get(OPENED_FOR_PRACTICE, ["", []])
    ours: Sequence[str] = opened if opened_in == event.id else []
    modes = dict(event.modes)
    if any(player.practise for player in school.players.by_id().values()):
        closed = [game for game in sorted(homework.games) if PRACTICE not in modes.get(game, ())]
        modes |= {game: (*modes.get(game, ()), PRACTICE) for game in closed}
        ours = [*ours, *closed]
    else:
        modes |= {game: tuple(m for m in modes.get(game, ()) if m != PRACTICE) for game in ours}
        ours = []
    school.settings.set(OPENED_FOR_PRACTICE, [event.id, ours])
    if modes := {game: open_modes for game, open_modes in modes.items() if open_modes}:
        school.events.save(replace(event, modes=modes))
