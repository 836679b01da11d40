"""Which stickers a player has. They are worked out from saved rounds, so they are never stored."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.i18n import N_, _
from game.minigames.contract import PRACTICE, Game, Past, Result, Score
from game.minigames.values import Sticker
from game.person import NOBODY
from game.school.model import StoredRound

Rounds = Sequence[StoredRound]


class EffortSticker(NamedTuple):
    """A sticker that any game can earn. It sees stored rounds, since it needs dates and games."""

    id: str
    picture: str
    how: str
    done: Callable[[Rounds], int]
    goals: Sequence[int] = (1,)
    higher: str = ""


AnySticker = Sticker | EffortSticker


class AlbumEntry(NamedTuple):
    """A sticker, and how far one player has got with it."""

    sticker: AnySticker
    done: int

    @property
    def id(self) -> str:
        return self.sticker.id

    @property
    def tier(self) -> int:
        """From 1, or 0 if it is still to be won."""
        return sum(self.done >= goal for goal in self.sticker.goals)

    @property
    def goal(self) -> int:
        """The count that the next tier needs, or 0 if there is none."""
        return next((goal for goal in self.sticker.goals if self.done < goal), 0)

    @property
    def share(self) -> float:
        return self.done / self.goal if self.goal else 1

    def how(self, tier: int) -> str:
        """What earns a tier, translated."""
        sticker = self.sticker
        return _(sticker.how) if tier == 1 else _(sticker.higher, n=sticker.goals[tier - 1])


def _records(rounds: Rounds) -> int:
    """How many times the player has beaten a best of their own."""
    bests: dict[tuple[str, str, str], Score] = {}
    count = 0
    for play in (each.play for each in rounds if each.play.mode != PRACTICE):
        key = (play.game, play.mode, play.category)
        count += key in bests and play.score < bests[key] and not play.zero_score
        bests[key] = min(play.score, bests.get(key, play.score))
    return count


def _came_back(rounds: Rounds) -> int:
    """How often they played a game again, straight after a round that they did not win."""
    plays = [each.play for each in rounds]
    return sum(
        first.game == second.game and first.outcome != "won" and first.mode != PRACTICE
        for first, second in pairwise(plays)
    )


def _days(rounds: Rounds) -> int:
    return len({each.played_at[:10] for each in rounds})


def _practised(rounds: Rounds) -> int:
    return sum(each.play.mode == PRACTICE for each in rounds)


def _challenges(rounds: Rounds) -> int:
    return len(
        {(play.game, play.daily) for each in rounds if (play := each.play).daily and play.stars}
    )


def _games(rounds: Rounds) -> int:
    return len({each.play.game for each in rounds})


GENERAL = (
    EffortSticker("first", "stickers/hatching-chick", N_("Finish your first round"), len),
    EffortSticker("record", "stickers/rocket", N_("Beat your own best"), _records),
    EffortSticker("five", "stickers/tulip", N_("Finish 5 rounds"), len, (5,)),
    EffortSticker("again", "stickers/snow-capped-mountain", N_("Try again after a hard one"),
                  _came_back, (1, 10, 40, 100, 300), N_("Try again after {n} hard ones")),
    EffortSticker("practice", "stickers/honeybee", N_("Finish a Practice round"),
                  _practised, (1, 20, 80, 300, 1000), N_("Finish {n} Practice rounds")),
    EffortSticker("games", "stickers/joystick", N_("Play 3 different games"), _games, (3,)),
    EffortSticker("days", "stickers/sunrise", N_("Play on 2 different days"),
                  _days, (2, 10, 40, 120, 400), N_("Play on {n} different days")),
    EffortSticker("daily", "shell/spiral-calendar", N_("Finish a daily challenge"),
                  _challenges, (1, 10, 50, 200, 750), N_("Finish {n} daily challenges")),
    EffortSticker("records", "stickers/rainbow", N_("Beat your own best 5 times"),
                  _records, (5, 15, 40, 80, 150), N_("Beat your own best {n} times")),
    EffortSticker("many", "stickers/deciduous-tree", N_("Finish 25 rounds"),
                  len, (25, 100, 300, 1000, 2500), N_("Finish {n} rounds")),
)  # fmt: skip


def album(games: Sequence[Game], rounds: Rounds) -> list[AlbumEntry]:
    """Every sticker of these games and for effort, given one player's rounds, oldest first."""
    played = [each for each in rounds if each.status != "void" and each.play.moved]
    finished = [each for each in played if each.play.outcome != "left"]
    general = [AlbumEntry(sticker, sticker.done(finished)) for sticker in GENERAL]
    return [*(entry for game in games for entry in _entries_of(game, played)), *general]


def _entries_of(game: Game, rounds: Rounds) -> Iterator[AlbumEntry]:
    plays = (each.play for each in rounds if each.play.game == game.id)
    own = [Past(NOBODY, p.mode, p.options, Result(p.outcome, p.score, p.detail)) for p in plays]
    for sticker in game.album_stickers():
        try:
            yield AlbumEntry(sticker, int(sticker.done(own)))
        except (ValueError, LookupError):  # a round from another version must not spoil the rest
            yield AlbumEntry(sticker, 0)
