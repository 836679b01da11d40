"""Whether a round will count for the ranking, and how a child is told."""

from typing import NamedTuple

from game.i18n import _, plural
from game.minigames.abilities import Ranking
from game.minigames.contract import Game, Options, Score
from game.school.counting import too_easy
from game.school.model import Player
from game.school.school import School


def oldest_ranked(game: Game, options: Options) -> str:
    return game.oldest_ranked(options) if isinstance(game, Ranking) else ""


def is_zero_score(game: Game, score: Score) -> bool:
    return isinstance(game, Ranking) and game.is_zero_score(score)


def is_too_easy(school: School, player: Player, game: Game, options: Options) -> bool:
    """It reads only the school's snapshot, so the loop may ask."""
    events = school.events
    return too_easy(oldest_ranked(game, options), player, events.current(), events.all())


class Eligibility(NamedTuple):
    """How a player's next Contest round stands."""

    tries_left: int | None = None  # None is no limit
    too_easy: bool = False

    @property
    def counts(self) -> bool:
        return self.tries_left != 0 and not self.too_easy

    def in_words(self) -> str:
        if self.too_easy:
            return _("This level is for younger players, so it is just for fun.")
        if self.tries_left == 0:
            return _("No ranked tries left: this one is just for fun.")
        if self.tries_left is None:
            return _("This one counts for the ranking.")
        return plural("{n} ranked try left", "{n} ranked tries left", self.tries_left)

    def cost_of_leaving(self) -> str:
        if not self.counts or self.tries_left is None:
            return _("It will be saved as it stands now.")
        return plural(
            "It will be saved as it stands now, and that spends your last ranked try.",
            "It will be saved as it stands now, and that spends one of your {n} ranked tries.",
            self.tries_left,
        )
