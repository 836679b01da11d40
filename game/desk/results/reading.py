"""The slow jobs behind the Results pages."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.desk.results.knowledge import Knowledge, knowledge_of
from game.desk.results.trend import Trend, trends_of
from game.minigames.contract import Game
from game.school.model import Player
from game.school.school import School


class ClassRecord(NamedTuple):
    knowledge: Mapping[str, Knowledge]  # by player, from all their rounds
    not_played: Sequence[Player]  # in the current event


class PupilRecord(NamedTuple):
    knowledge: Knowledge
    trends: Sequence[Trend]


def read_class(school: School, games: Mapping[str, Game], players: Sequence[Player]) -> ClassRecord:
    played = school.rounds.who_played(school.events.current().id)
    rounds = school.rounds.of_players([each.id for each in players])
    return ClassRecord(
        {each.id: knowledge_of(rounds.get(each.id, ()), games) for each in players},
        [each for each in players if each.id not in played],
    )


def read_pupil(school: School, games: Mapping[str, Game], player_id: str) -> PupilRecord:
    rounds = school.rounds.of_player(player_id)
    return PupilRecord(knowledge_of(rounds, games), trends_of(rounds, games))
