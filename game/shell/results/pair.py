"""The results of two at one PC. Each has a card of the same size, and something to be proud of."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.i18n import _, plural
from game.minigames.contract import Game
from game.shell.album.shop import paint_stars
from game.shell.arcade import Arcade
from game.shell.play.report import RoundReport
from game.shell.results.prizes import sticker_award
from game.shell.results.screen import Results, ResultsActions, paint_chips
from game.ui import emoji
from game.ui.avatars import avatar, fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import BLUE, CORAL, CREAM, WHITE, Colour
from game.ui.widgets import Button, Widget

SIDES = ("left", "right")
SIDE_COLOURS = (CORAL, BLUE)


class PairResults(Results):
    def __init__(
        self, arcade: Arcade, game: Game, reports: Sequence[RoundReport], actions: ResultsActions
    ) -> None:
        won = any(each.won and not each.play.zero_score for each in reports)
        super().__init__(arcade, game, reports, actions, celebrates=won)

    @property
    def winner(self) -> RoundReport | None:
        winners = [each for each in self.reports if each.won]
        return winners[0] if len(winners) == 1 else None

    def _cards(self) -> list[Box]:
        room = self.area.trim(top=88, bottom=98)
        return room.centred(h=min(room.h, 560)).columns(2, 28)

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        for side, report, card in zip(SIDES, self.reports, self._cards(), strict=True):
            box, album = card.inset(28, 26).bottom(76), partial(self.open_album, report)
            if report.new_stickers:
                face = partial(self._paint_new_sticker, report)
                yield Button(f"album:{side}", "", box, album, colour=CREAM, face=face)
            else:
                yield Button(
                    f"album:{side}", _("My album"), box.centred(260, 60), album, icon="sticker"
                )

    def paint_results(self, canvas: Canvas, room: Box) -> None:
        winner = self.winner
        headline = _("{name} wins!", name=winner.person.name) if winner else _("Well played, both!")
        canvas.text(headline, room.top(72), 56, may_cut=True)
        for report, card, colour in zip(self.reports, self._cards(), SIDE_COLOURS, strict=True):
            self._paint_side(canvas, card, report, colour)

    def _paint_side(self, canvas: Canvas, card: Box, report: RoundReport, colour: Colour) -> None:
        play, won = report.play, report is self.winner
        canvas.sticker(card, radius=24)
        band = card.inset(16).top(card.h - 300)
        canvas.sticker(band, colour, radius=18, shadow=0)
        face = band.inset(18, 12).left(min(190, band.h - 24))
        avatar(canvas, report.person, fitted(report.person, face), WHITE)
        prize = "shell/trophy" if won else "shell/clapping-hands"
        emoji.draw(canvas, prize, around((face.x2 - 14, face.centre[1] + face.w / 2 - 26), 64))
        words = band.trim(left=face.w + 56, right=14).centred(h=128)
        canvas.text(report.person.name, words.top(84), 36, align="left", may_cut=True)
        canvas.text(
            _("What a race!") if won else _("Well played!"),
            words.bottom(40),
            28,
            align="left",
            heavy=False,
        )
        earned = around((card.x2 - 60, card.y + 8), 110, 52)
        canvas.sticker(earned, CREAM, radius=26, shadow=0)
        paint_stars(canvas, earned, report.stars_earned)
        said = self.arcade.describe(play.game, play.options, play.score)
        below = card.inset(24, 0).trim(top=band.y2 - card.y + 8)
        if play.zero_score:
            canvas.text(_("Next time will be better!"), below.top(56), 36)
        else:
            canvas.text(said.score, below.top(56), 38)
        canvas.note(said.category, below.trim(top=56).top(32), 22)
        paint_chips(canvas, below.trim(top=100).top(56), report)

    def _paint_new_sticker(self, report: RoundReport, canvas: Canvas, box: Box) -> None:
        award = sticker_award(report.new_stickers[0], self.game)
        award.paint(canvas, box.inset(12, 6).left(64))
        title, how = box.trim(6, 6, 90, 12).rows(2)
        count = len(report.new_stickers)
        canvas.text(plural("New sticker!", "{n} new stickers!", count), title, 24, align="left")
        canvas.text(award.line, how, 20, align="left", heavy=False)
