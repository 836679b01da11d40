"""Which stickers a player has. They are worked out from saved rounds, so they are never stored."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.i18n import N_
from game.minigames.contract import PRACTICE, Game, Past, Result, Score
from game.minigames.values import Sticker
from game.person import Person
from game.school.model import StoredRound

Rounds = Sequence[StoredRound]


class EffortSticker(NamedTuple):
    """A sticker that any game can earn. It sees stored rounds, since it needs dates and games."""

    id: str
    picture: str
    how: str
    earned: Callable[[Rounds], bool]


AnySticker = Sticker | EffortSticker


def _records(rounds: Rounds) -> int:
    """How many times the player has beaten a best of their own."""
    bests: dict[tuple[str, str, str], Score] = {}
    count = 0
    for play in (each.play for each in rounds if each.play.mode != PRACTICE):
        key = (play.game, play.mode, play.category)
        count += key in bests and play.score < bests[key] and not play.zero_score
        bests[key] = min(play.score, bests.get(key, play.score))
    return count


def _came_back(rounds: Rounds) -> bool:
    """Whether they played a game again, straight after a round that they did not win."""
    plays = [each.play for each in rounds]
    return any(
        first.game == second.game and first.outcome != "won" and first.mode != PRACTICE
        for first, second in pairwise(plays)
    )


def _days(rounds: Rounds) -> int:
    return len({each.played_at[:10] for each in rounds})


def _practised(rounds: Rounds) -> bool:
    return any(each.play.mode == PRACTICE for each in rounds)


def _games(rounds: Rounds) -> int:
    return len({each.play.game for each in rounds})


# From the easiest: the first that a player lacks is their next target, if the game sets none.
GENERAL = (
    EffortSticker("first", "stickers/hatching-chick", N_("Finish your first round"), bool),
    EffortSticker("record", "stickers/rocket", N_("Beat your own best"), lambda r: _records(r) > 0),
    EffortSticker("five", "stickers/tulip", N_("Finish 5 rounds"), lambda r: len(r) >= 5),
    EffortSticker(
        "again", "stickers/snow-capped-mountain", N_("Try again after a hard one"), _came_back
    ),
    EffortSticker("practice", "stickers/honeybee", N_("Finish a Practice round"), _practised),
    EffortSticker(
        "games", "stickers/joystick", N_("Play 3 different games"), lambda r: _games(r) > 2
    ),
    EffortSticker(
        "days", "stickers/sunrise", N_("Play on 2 different days"), lambda r: _days(r) > 1
    ),
    EffortSticker(
        "records", "stickers/rainbow", N_("Beat your own best 5 times"), lambda r: _records(r) >= 5
    ),
    EffortSticker(
        "many", "stickers/deciduous-tree", N_("Finish 25 rounds"), lambda r: len(r) >= 25
    ),
)


def earned(games: Sequence[Game], rounds: Rounds) -> list[AnySticker]:
    """The stickers earned by one player's rounds, which are given oldest first."""
    played = [each for each in rounds if each.status != "void" and each.play.moved]
    finished = [each for each in played if each.play.outcome != "left"]
    general = [sticker for sticker in GENERAL if sticker.earned(finished)]
    return [*(sticker for game in games for sticker in _earned_in(game, played)), *general]


def _earned_in(game: Game, rounds: Rounds) -> Iterator[Sticker]:
    nobody = Person("", None, "")
    plays = (each.play for each in rounds if each.play.game == game.id)
    own = [Past(nobody, p.mode, p.options, Result(p.outcome, p.score, p.detail)) for p in plays]
    for sticker in game.album_stickers():
        try:
            if sticker.earned(own):
                yield sticker
        except (ValueError, LookupError):  # a round from another version must not spoil the rest
            continue
