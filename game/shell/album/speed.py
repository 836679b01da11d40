"""A player's speed rank. It comes from their best race at their age's level, so it never drops."""

from typing import NamedTuple

from game.i18n import N_, _, decimal
from game.minigames.contract import CONTEST, Game
from game.school.model import Player
from game.school.school import School
from game.shell.turn import Preferences, category
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import BRONZE, CORAL, DIAMOND, GREEN, LILAC, SILVER, SUN, Colour


class Rank(NamedTuple):
    slowest_ms: int  # for each right answer
    name: str
    picture: str
    teen_name: str
    teen_colour: Colour


RANKS = (
    Rank(60_000, N_("Scooter"), "kick-scooter", N_("Starter"), GREEN),
    Rank(7500, N_("Bicycle"), "bicycle", N_("Bronze"), BRONZE),
    Rank(5000, N_("Moped"), "motor-scooter", N_("Silver"), SILVER),
    Rank(3750, N_("Train"), "locomotive", N_("Gold"), SUN),
    Rank(3000, N_("Racing car"), "racing-car", N_("Platinum"), LILAC),
    Rank(2400, N_("Jet"), "airplane", N_("Diamond"), DIAMOND),
    Rank(1700, N_("Rocket"), "rocket", N_("Legend"), CORAL),
)


class Speed(NamedTuple):
    pace_ms: int

    @property
    def rank(self) -> int:
        """An index into RANKS."""
        return sum(self.pace_ms <= rank.slowest_ms for rank in RANKS[1:])

    def name(self, *, teen: bool) -> str:
        return _(RANKS[self.rank].teen_name if teen else RANKS[self.rank].name)

    def in_figures(self) -> str:
        """Their pace, and the one that the next rank takes."""
        pace = _("{time} s per right answer", time=decimal(self.pace_ms / 1000))
        for rank in RANKS[self.rank + 1 :][:1]:
            time = decimal(rank.slowest_ms // 100 / 10)
            pace += " · " + _("{rank} at {time} s", rank=_(rank.teen_name), time=time)
        return pace

    def paint(self, canvas: Canvas, box: Box, *, teen: bool) -> None:
        rank, side = RANKS[self.rank], min(box.w, box.h)
        if teen:
            canvas.sticker(box.centred(side, side), rank.teen_colour, radius=side / 4, shadow=0)
            canvas.icon("lightning", box.centre, side * 0.62)
        else:
            emoji.draw(canvas, f"path/{rank.picture}", box)


def read_speed(school: School, game: Game, player: Player) -> Speed | None:
    """None until they have raced at their level, or if the game has no pace. Runs on the worker."""
    events = school.events
    usual = Preferences(events.age_band(player), events.current().division_of(player), {})
    best = school.rounds.personal_best(player.id, game.id, category(usual.options(game, CONTEST)))
    pace_ms = game.pace_ms(best.score) if best else None
    return Speed(pace_ms) if pace_ms else None
