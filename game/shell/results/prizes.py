"""The prizes of a round, in the order in which they are given."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.i18n import _
from game.minigames.contract import Game
from game.school.model import DAILY_STARS
from game.shell.album.page import paint_sticker
from game.shell.album.stickers import GENERAL, AlbumEntry
from game.shell.play.report import RoundReport
from game.things import Thing
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import LILAC

MOST_PRIZES = 7  # the album has any more


class Award(NamedTuple):
    title: str
    line: str
    paint: Callable[[Canvas, Box], object]
    thing: Thing | None = None  # that it offers in the shop


def awards(report: RoundReport, game: Game, *, teen: bool) -> list[Award]:
    return list(_awards(report, game, teen))[:MOST_PRIZES]


def _awards(report: RoundReport, game: Game, teen: bool) -> Iterator[Award]:
    if report.won_the_daily_stars:
        line = _("{n} extra stars. There is a new one tomorrow.", n=DAILY_STARS)
        yield Award(_("Challenge done!"), line, _picture("shell/spiral-calendar"))
    if report.record:
        line = game.describe_score(report.play.score)
        yield Award(_("Personal best!"), line, _picture("shell/sports-medal"))
    if speed := report.new_speed:
        title = _("New speed rank!")
        line = speed.name(teen=teen) + (f"\n{speed.in_figures()}" if teen else "")
        yield Award(title, line, partial(speed.paint, teen=teen))
    for entry in report.new_stickers:
        yield sticker_award(entry, game)
    if thing := report.can_buy:
        line = _("You have the stars for this. Take a look!")
        yield Award(_("Something new!"), line, _picture(f"things/{thing.id}"), thing)


def sticker_award(entry: AlbumEntry, game: Game) -> Award:
    title = _("New sticker!") if entry.tier == 1 else _("Sticker upgraded!")
    # Without "Done:", the album's words would read as an order.
    return Award(title, _("Done: {how}", how=entry.how(entry.tier)), _sticker(entry, game))


def still_to_win(entry: AlbumEntry, game: Game) -> Award:
    """For a round with no prize: the one that is nearest."""
    count = f" ({entry.done}/{entry.goal})" if entry.goal > 1 else ""
    return Award(_("Your next sticker"), entry.how(entry.tier + 1) + count, _sticker(entry, game))


def _sticker(entry: AlbumEntry, game: Game) -> Callable[[Canvas, Box], object]:
    colour = LILAC if entry.sticker in GENERAL else game.colour
    return partial(paint_sticker, entry=entry, colour=colour)


def _picture(name: str) -> Callable[[Canvas, Box], object]:
    return lambda canvas, box: emoji.draw(canvas, name, box)
