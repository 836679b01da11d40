"""Reads how far a player has got. Runs on the worker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.minigames.contract import PRACTICE, Game, Score
from game.minigames.values import DECK_NAME, SkillPath
from game.school.model import Play, Player
from game.school.school import School
from game.shell.album.speed import Speed, read_speed
from game.shell.play.preparing import read_path, read_work
from game.shell.week.work import WorkItem


class LobbyProgress(NamedTuple):
    path: SkillPath | None
    stars: int  # to spend
    bests: Mapping[str, Score]  # by game
    speed: Speed | None
    day: str
    challenges: Mapping[str, Play]  # by game, that day's, if it is done
    work: Sequence[WorkItem]


def read_progress(
    school: School, games: Sequence[Game], player: Player, tutor: Game | None
) -> LobbyProgress:
    day = school.rounds.today()
    done = school.rounds.challenges(player.id, day)
    return LobbyProgress(
        read_path(school, tutor, player) if tutor else None,
        school.belongings.stars_left(player.id),
        _read_bests(school, games, player.id),
        next(filter(None, (read_speed(school, game, player) for game in games)), None),
        day,
        {game: stored.play for game, stored in done.items()},
        read_work(school, tutor, player) if tutor else (),
    )


def _read_bests(school: School, games: Sequence[Game], player_id: str) -> dict[str, Score]:
    """Each game's best score, with the options last played."""
    bests = {}
    for game in games:
        played = (
            last
            for mode in game.modes
            if mode != PRACTICE
            for last in school.rounds.recent(game.id, player=player_id, mode=mode, limit=1)
            if DECK_NAME not in last.play.options
        )
        found = (school.rounds.personal_best(player_id, game.id, r.play.category) for r in played)
        if scores := [best.score for best in found if best]:
            bests[game.id] = min(scores)
    return bests
