"""One player's results: the podium, the stars, and then each prize in turn."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.i18n import _
from game.minigames.contract import Game, Round
from game.minigames.values import Cheer
from game.shell.album.shop import open_shop, paint_stars
from game.shell.arcade import Arcade
from game.shell.entry.secret import offer_secret
from game.shell.hall.rankings import RankingsPage
from game.shell.history import HistoryPage
from game.shell.play.report import RoundReport
from game.shell.results import prizes
from game.shell.results.numbers import paint_figures, paint_numbers
from game.shell.results.podium import paint_finishers
from game.shell.results.prizes import Award
from game.shell.results.screen import (
    Results,
    ResultsActions,
    ResultsButton,
    paint_chip,
    ranking_chip,
)
from game.shell.turn import Turn
from game.ui import emoji
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.motion import ease
from game.ui.theme import CREAM, INK, NIGHT, SILVER, WHITE, mix
from game.ui.widgets import Action, Button, Widget

PODIUM_MS, STAR_MS, PRIZE_MS, POP_MS = 900, 300, 1800, 200


class StageParts(NamedTuple):
    podium: Box
    stars: Box
    prize: Box
    won: Box  # a small button for each prize that has been given
    lesson: Box
    target: Box


class OwnResults(Results):
    """Animates the podium and prizes while the buttons work. "See more" shows the statistics."""

    def __init__(
        self,
        arcade: Arcade,
        turn: Turn,
        game: Game,
        played: Round,
        report: RoundReport,
        actions: ResultsActions,
    ) -> None:
        self.finishers = played.finishers()
        self.stars = report.play.stars or 0
        # Against rivals, only a win is celebrated. Otherwise a record or three stars is.
        did_well = report.won if self.finishers else report.record or self.stars == 3
        super().__init__(
            arcade, game, [report], actions, celebrates=did_well and not report.play.zero_score
        )
        self.turn = turn
        self.played = played
        self.report = report
        self.summary = played.summary()
        target = _("Next: {target}", target=_("Beat your own best"))
        self.cheer = played.make_cheer() or Cheer(self.summary.headline, self.stars, target)
        self.awards = prizes.awards(report, game, teen=turn.is_teen)
        self.in_numbers = False
        self._stars_at = PODIUM_MS if self.finishers else 0
        self._stars_given = self._awards_given = 0
        self._on_show, self._on_show_since = 0, 0.0

    def extra_choices(self) -> list[ResultsButton]:
        arcade, play, push = self.arcade, self.report.play, self.app.push
        if not self.in_numbers:
            return [ResultsButton("numbers", _("See more"), self._show_numbers, "chart-bar")]
        if self.actions.again is None:
            return []
        if play.ranked:
            page = partial(RankingsPage, arcade, play.game, play.category)
            return [ResultsButton("rankings", _("Rankings"), lambda: push(page()), "trophy")]
        if self.game.word_history:
            history = partial(HistoryPage, arcade)
            return [ResultsButton("history", _("History"), lambda: push(history()), "scroll")]
        return []

    def _show_numbers(self) -> None:
        self.in_numbers = True
        self.focus = self.choices()[0].name

    def before_leaving(self, then: Action) -> None:
        if self.report.stars_earned and self.turn is self.arcade.turn:
            offer_secret(self.arcade, self.turn, then)
        else:
            then()

    # The show

    def shown(self) -> None:
        super().shown()
        self.animate(self._stars_at)
        if self.age:  # back from the shop, perhaps
            job = partial(self.arcade.school.belongings.stars_left, self.report.player.id)
            self.in_background(job, self._counted)

    def _counted(self, stars_left: int) -> None:
        person = self.arcade.person(self.turn.player)
        self.report = self.report._replace(stars_left=stars_left, person=person)

    def step(self) -> None:
        super().step()
        if self.in_numbers:
            return
        prizes_at = self._stars_at + (self.stars + 1) * STAR_MS
        if self._stars_given < min(self.stars, (self.age - self._stars_at) // STAR_MS):
            self._stars_given += 1
            self.app.sound.play("star")
            self.animate(POP_MS)
        elif self._awards_given < min(len(self.awards), (self.age - prizes_at) / PRIZE_MS):
            self._show_award(self._awards_given)
            self._awards_given += 1
            self.app.sound.play("sticker")

    def _show_award(self, number: int) -> None:
        self._on_show, self._on_show_since = number, self.age
        self.animate(POP_MS)

    @property
    def award(self) -> Award | None:
        """The prize on show or, if the round won none, the next to be won."""
        if self.awards:
            return self.awards[self._on_show] if self._awards_given else None
        nearest = self.report.next_sticker
        return prizes.still_to_win(nearest, self.game) if nearest else None

    @property
    def _purse(self) -> int:
        """The stars to spend, counting up as this round's are given."""
        extra = self.report.stars_earned - self.stars
        to_come = self.stars - self._stars_given + (0 if self._awards_given else extra)
        return max(0, self.report.stars_left - to_come)

    def _parts(self) -> StageParts:
        room = self.area.trim(bottom=98)
        podium, right = room.centred(h=min(room.h, 660)).columns(2, 24)
        lesson = 150 if self.turn.is_young else 100
        heights = (100, right.h - lesson - 274, 54, lesson, 56)
        return StageParts(podium, *right.rows(heights, 16))

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        if self.in_numbers:
            return
        parts, award = self._parts(), self.award
        album = partial(self.open_album, self.report)
        shop = partial(open_shop, self.arcade, self.turn, self.report.can_buy)
        purse, face = parts.stars.right(180).centred(h=68), partial(paint_stars, count=self._purse)
        yield Button("shop", "", purse, shop, colour=CREAM, face=face)
        if award:
            fill, face = CREAM if self.awards else WHITE, partial(self._paint_award, award)
            action = shop if award.thing else album
            yield Button("prize", "", parts.prize, action, colour=fill, face=face, focusable=False)
        for number, each in enumerate(self.awards[: self._awards_given * (len(self.awards) > 1)]):
            box = parts.won.left(54).move(60 * number, 0)
            show, face = partial(self._show_award, number), partial(_paint_small, each)
            yield Button(f"prize:{number}", "", box, show, face=face, focusable=False)
        yield Button("album", _("Album"), parts.won.right(170), album, icon="sticker", size=23)

    def clicked(self, name: str) -> None:
        """The focus stays on the yellow button, for a child who comes back from the album."""

    def paint_results(self, canvas: Canvas, room: Box) -> None:
        if self.in_numbers:
            canvas.part(self._paint_numbers, room)  # none of it moves, but confetti may
            return
        parts = self._parts()
        self._paint_podium(canvas, parts.podium)
        self._paint_stars(canvas, parts.stars.trim(right=200))
        canvas.part(self._paint_lesson, parts.lesson, parts.target)

    def _paint_numbers(self, canvas: Canvas, room: Box) -> None:
        paint_numbers(canvas, room, self.played, self.summary, self.report)

    def _paint_podium(self, canvas: Canvas, box: Box) -> None:
        canvas.part(self._paint_verdict, box)
        ink, room = WHITE if self.app.teen_look else INK, box.inset(20).trim(top=140)
        if chip := ranking_chip(self.report):
            paint_chip(canvas, room.bottom(48).centred(340), chip)
            room = room.trim(bottom=60)
        if self.finishers:
            paint_finishers(canvas, room, self.finishers, self.progress(0, PODIUM_MS), ink)
            return
        face = room.centred(side := min(room.h * 0.66, 290), side)
        avatar(canvas, self.report.person, face)
        if self.celebrates:
            emoji.draw(canvas, "shell/trophy", around((face.x - 40, face.y2 - 40), 130))

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        fill, ink = mix(self.game.colour, WHITE, 0.6) if self.celebrates else WHITE, INK
        if self.app.teen_look:
            fill, ink = NIGHT, WHITE
        canvas.sticker(box, fill, radius=24)
        words = box.inset(20, 14).top(140)
        if self.turn.is_young:
            canvas.text(self.cheer.headline, words.top(92), 72, ink, may_cut=True)
            beaten = self.finishers and not self.report.won  # the podium says enough
            if self.summary.headline != self.cheer.headline and not beaten:
                canvas.text(self.summary.headline, words.bottom(48), 32, ink, may_cut=True)
        else:
            canvas.text(self.summary.headline, words.top(66), 50, ink, may_cut=True)
            canvas.text(self.summary.note, words.trim(top=68), 22, ink, heavy=False, top=True)

    def _paint_stars(self, canvas: Canvas, box: Box) -> None:
        for number, place in enumerate(box.centred(350).columns(3, 25)):
            given_at = self._stars_at + (number + 1) * STAR_MS
            grown = self.progress(given_at, POP_MS) if number < self._stars_given else 0
            if grown < 1:
                canvas.icon("star", place.centre, 92, SILVER)
            if grown:  # in a few sizes only, since each is kept
                emoji.draw(canvas, "shell/star", place, zoom=round(ease(grown) * 5) / 5)

    def _paint_award(self, award: Award, canvas: Canvas, box: Box) -> None:
        side = min(box.h - 24, 150)
        rise = 1 - ease(self.progress(self._on_show_since, POP_MS)) if self.awards else 0
        award.paint(canvas, box.inset(16, 0).left(side).centred(h=side).move(0, -30 * rise))
        words = box.trim(left=side + 34, right=14).centred(h=min(box.h - 16, 130))
        canvas.text(award.title, words.top(50), 34, align="left")
        canvas.text(award.line, words.trim(top=50), 23, align="left", heavy=False, top=True)

    def _paint_lesson(self, canvas: Canvas, lesson: Box, target: Box) -> None:
        if self.turn.is_young:
            canvas.sticker(lesson)
            self.played.paint_lesson(canvas, lesson.inset(24, 14))
        else:
            paint_figures(canvas, lesson, self.summary, gap=10)
        emoji.draw(canvas, "shell/bullseye", target.left(52))
        canvas.text(self.cheer.target, target.trim(left=62), 24, align="left")


def _paint_small(award: Award, canvas: Canvas, box: Box) -> None:
    award.paint(canvas, box.inset(6))
