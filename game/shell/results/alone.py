"""One player's results: in numbers or, for a small child, first in stars."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _, plural
from game.minigames.contract import CONTEST, Game, Round
from game.minigames.values import Cheer
from game.shell.album.page import paint_sticker
from game.shell.arcade import Arcade
from game.shell.hall.rankings import RankingsPage
from game.shell.history import HistoryPage
from game.shell.play.report import RoundReport
from game.shell.results.screen import (
    Results,
    ResultsActions,
    ResultsButton,
    how_it_was_won,
    paint_chip,
    paint_chips,
    ranking_chip,
    record_chip,
)
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.theme import CREAM, WHITE
from game.ui.widgets import Button, Widget

STAR_MS = 350  # from one star to the next


class OwnResults(Results):
    def __init__(
        self,
        arcade: Arcade,
        game: Game,
        played: Round,
        report: RoundReport,
        actions: ResultsActions,
        *,
        young: bool,
    ) -> None:
        super().__init__(arcade, game, [report], actions)
        self.played = played
        self.report = report
        self.summary = played.summary()
        self.cheer = played.make_cheer() or self._plain_cheer()
        self.in_stars = young
        self._stars_rung = 0

    def _plain_cheer(self) -> Cheer:
        """Make up a cheer for a game that gives none."""
        report = self.report
        stars = 3 if report.won or report.record else 1 if report.play.zero_score else 2
        target = _(report.next_sticker.how) if report.next_sticker else _("Beat your own best")
        return Cheer(self.summary.headline, stars, _("Next: {target}", target=target))

    def extra_choices(self) -> list[ResultsButton]:
        arcade, play, push = self.arcade, self.report.play, self.app.push
        if self.in_stars:
            return [ResultsButton("numbers", _("See more"), self._show_numbers)]
        if play.mode == CONTEST:
            page = partial(RankingsPage, arcade, play.game, play.category)
            return [ResultsButton("rankings", _("Rankings"), lambda: push(page()))]
        if self.game.word_history:
            return [ResultsButton("history", _("History"), lambda: push(HistoryPage(arcade)))]
        return []

    def _show_numbers(self) -> None:
        self.in_stars = False
        self.focus = self.choices()[0].name

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        album = partial(self.open_album, self.report)
        if self.in_stars:
            box = self._star_parts()[2].inset(24, 0).right(200).centred(h=60)
            yield Button("album", _("My album"), box, album, size=24)
        elif self.report.new_stickers:
            box = self._strip.right(self._strip.w * 0.46)
            yield Button("album", "", box, album, colour=CREAM, face=self._paint_sticker_line)
        else:
            yield Button(
                "album", _("My album"), self._strip.right(230), album, icon="sticker", size=22
            )

    def shown(self) -> None:
        super().shown()
        self.animate(4 * STAR_MS if self.in_stars else 0)

    def step(self) -> None:
        super().step()
        if self.in_stars and self._stars_rung < min(self.cheer.stars, self.age // STAR_MS):
            self._stars_rung += 1
            self.app.sound.play("star")

    def paint_results(self, canvas: Canvas, room: Box) -> None:
        if self.in_stars:
            self._paint_in_stars(canvas)
        else:
            canvas.part(self._paint_in_numbers, room)  # none of it moves, but confetti may

    def _new_sticker(self) -> str:
        return plural("New sticker!", "{n} new stickers!", len(self.report.new_stickers))

    # In numbers

    @property
    def _strip(self) -> Box:
        return self.area.trim(top=200).top(56)

    def _paint_in_numbers(self, canvas: Canvas, room: Box) -> None:
        summary, report = self.summary, self.report
        canvas.text(summary.headline, room.inset(250, 0).top(62), 54, may_cut=True)
        canvas.note(summary.note, room.trim(top=64).top(32), 23)
        paint_chip(canvas, room.top(58).left(236), ranking_chip(report))
        paint_chip(canvas, room.top(58).right(236), record_chip(report))
        figures = room.trim(top=102).top(84).columns(len(summary.figures), 22)
        for number, ((value, label), box) in enumerate(zip(summary.figures, figures, strict=True)):
            canvas.sticker(box, WHITE if number else CREAM, shadow=5)
            canvas.text(value, box.inset(14, 4).top(50), 42)
            canvas.text(label, box.inset(10, 6).bottom(26), 20, heavy=False)
        target = self._strip.trim(right=20 + (self._strip.w * 0.46 if report.new_stickers else 230))
        emoji.draw(canvas, "shell/bullseye", target.left(48))
        canvas.text(self.cheer.target, target.trim(left=58), 24, align="left")
        self.played.paint_results(canvas, room.trim(top=272))

    def _paint_sticker_line(self, canvas: Canvas, box: Box) -> None:
        sticker = self.report.new_stickers[0]
        emoji.draw(canvas, sticker.picture, box.inset(10, 5).left(44))
        title, how = box.trim(left=62, right=12).centred(h=44).rows(2)
        canvas.text(self._new_sticker(), title, 20, align="left")
        canvas.text(how_it_was_won(sticker), how, 18, align="left", heavy=False)

    # In stars

    def _star_parts(self) -> list[Box]:
        """The player, the stars, the sticker or target, and the lesson."""
        room = self.area.trim(bottom=98)
        player, right = room.centred(h=min(room.h, 680)).columns((4, 7), 24)
        return [player, *right.rows((5, 5, 6), 20)]

    def _paint_in_stars(self, canvas: Canvas) -> None:
        player, stars, news, lesson = self._star_parts()
        canvas.part(self._paint_player, player)
        self._paint_stars(canvas, stars)
        canvas.part(self._paint_cards, news, lesson)

    def _paint_cards(self, canvas: Canvas, news: Box, lesson: Box) -> None:
        canvas.sticker(news)
        picture, words = news.inset(24, 16).left(116), news.trim(12, 12, 160, 240).centred(h=132)
        if self.report.new_stickers:
            sticker = self.report.new_stickers[0]
            paint_sticker(canvas, picture, sticker, self.game.colour)
            words = words.centred(h=104)
            canvas.text(self._new_sticker(), words.top(46), 34, align="left")
            canvas.text(
                how_it_was_won(sticker), words.trim(top=48), 23, align="left", heavy=False, top=True
            )
        else:
            emoji.draw(canvas, "shell/bullseye", picture.inset(8))
            canvas.text(self.cheer.target, words, 30, align="left")
        canvas.sticker(lesson)
        self.played.paint_lesson(canvas, lesson.inset(24, 16))

    def _paint_player(self, canvas: Canvas, box: Box) -> None:
        report = self.report
        side = min(box.w - 90, box.h - 260)
        face = box.trim(top=20).top(side).centred(side)
        pictures.portrait(canvas, report.person.portrait, face)
        if self.celebrates:
            emoji.draw(canvas, "shell/party-popper", around((face.x2 - 16, face.y + 36), 100))
        below = box.trim(top=face.y2 - box.y + 8)
        canvas.text(self.cheer.headline, below.top(96), 72, may_cut=True)
        paint_chips(canvas, below.trim(top=100).top(58), report)
        if report.new_stickers:  # which has taken the target's card
            has_chips = ranking_chip(report) or record_chip(report)
            canvas.note(self.cheer.target, below.trim(top=166 if has_chips else 100).top(64), 24)

    def _paint_stars(self, canvas: Canvas, box: Box) -> None:
        side = min(140, box.h - 20)
        for number in range(3):
            x, y = box.centre
            centre = (x + (number - 1) * side * 1.25, y + (-10 if number == 1 else 10))
            grown = self.progress((number + 1) * STAR_MS, 200) if number < self.cheer.stars else 0
            if grown < 1:
                emoji.draw(canvas, "shell/star", around(centre, side), faint=True)
            if grown:  # in a few sizes only, since each is kept
                zoom = round(ease(grown) * 5) / 5
                emoji.draw(canvas, "shell/star", around(centre, side), zoom=zoom)
