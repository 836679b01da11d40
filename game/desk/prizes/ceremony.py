"""The prize-giving: each podium in turn, from third place to first, and then the cups."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame

from game.engine.input import Input, Key
from game.i18n import N_, _
from game.person import Person
from game.school.model import PODIUM, Cup, Prize
from game.school.rules.wording import describe_cup
from game.shell.arcade import Arcade
from game.shell.hall.podium import RankRow, make_row, make_table, paint_podium
from game.shell.hall.projector import Standings, read
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import around
from game.ui.motion import CONFETTI_MS, confetti
from game.ui.parts import Page
from game.ui.theme import MUTED, SUN
from game.ui.widgets import Button, Widget

# For one winner, and for a tie.
HEADLINES = {
    1: (N_("First place!"), N_("Joint first place!")),
    2: (N_("Second place"), N_("Joint second place")),
    3: (N_("Third place"), N_("Joint third place")),
}
# A presenter's remote sends Page Up and Page Down.
STEPS = {pygame.K_RIGHT: 1, pygame.K_PAGEDOWN: 1, pygame.K_LEFT: -1, pygame.K_PAGEUP: -1}

DRUM_MS, LANDING_MS = 2000, 450
DRUM, TROPHY = 200, 250  # the sides of their pictures


class Slide(NamedTuple):
    title: str
    category: str
    headline: str
    rows: list[RankRow]
    hidden: int = 0
    party: bool = False
    place: int = 0  # the one that it reveals
    secret: int = 0  # how many steps stay empty during its drum roll, at the least


def _prize_slides(arcade: Arcade, prize: Prize) -> Iterator[Slide]:
    table = make_table(arcade, prize.game, prize.options, prize.division, prize.standings)
    # Not the table's own rows: it stops at eight, and a tie may be longer.
    winners = (standing for standing in prize.standings if standing.place <= PODIUM)
    rows = [make_row(arcade, prize.game, prize.options, standing) for standing in winners]
    slide = Slide(table.title, table.category, _("And the prizes go to…"), rows[:PODIUM], PODIUM)
    return _reveals(slide, rows, PODIUM)


def _cup_slides(cup: Cup) -> Iterator[Slide]:
    rows = []
    for row in (row for row in cup.rows if row.place <= PODIUM):
        team, score = Person(row.name, None, ""), describe_cup(cup, row).score
        picture = "hall/trophy" if row.place == 1 else "hall/clapping-hands"
        rows.append(RankRow(row.place, team, score, player=row.name, picture=picture))
    title, category, _score = describe_cup(cup, cup.rows[0])
    slide = Slide(title, category, _("And the cup goes to…"), rows[:PODIUM], PODIUM)
    # With few teams, to call the second would be to call the loser, and give the winner away.
    return _reveals(slide, rows, PODIUM if len(cup.rows) > PODIUM else 1)


def _reveals(slide: Slide, rows: list[RankRow], lowest: int) -> Iterator[Slide]:
    yield slide
    slide = slide._replace(secret=PODIUM if lowest == 1 else 0)
    for place in sorted({row.place for row in rows if row.place <= lowest}, reverse=True):
        tied = [row for row in rows if row.place == place]
        slide = slide._replace(
            headline=_(HEADLINES[place][len(tied) > 1]), party=place == 1, place=place
        )
        if place - 1 + len(tied) <= PODIUM:
            yield slide._replace(
                rows=rows[:PODIUM] if len(rows) <= PODIUM else _above_the_tie(rows),
                hidden=place - 1,
            )
        else:  # more than the podium holds, so they go up three at a time
            for start in range(0, len(tied), PODIUM):
                yield slide._replace(rows=tied[start : start + PODIUM], hidden=0)


def _above_the_tie(rows: list[RankRow]) -> list[RankRow]:
    """Leave out the last tie, since showing part of it would put some ahead of the rest."""
    return [row for row in rows if row.place < rows[-1].place]


class Ceremony(Page):
    """Each winner comes after a drum roll, which another press cuts short."""

    idle_timeout_s = math.inf

    def __init__(self, arcade: Arcade) -> None:
        super().__init__("next")
        self.arcade = arcade
        self.slides: list[Slide] = []
        self.at = 0
        self.rolling = False
        self._since = 0.0

    def shown(self) -> None:
        if not self.slides:
            self.in_background(partial(read, self.arcade.school, self.arcade.event), self._loaded)

    def _loaded(self, found: Standings) -> None:
        slides = [slide for prize in found.prizes for slide in _prize_slides(self.arcade, prize)]
        slides += [slide for cup in found.cups for slide in _cup_slides(cup)]
        self.slides = [*slides, Slide("", "", _("Well done, everyone!"), [], party=True)]
        emoji.prepare(self, "hall/drum", around((0, 0), DRUM))
        emoji.prepare(self, "hall/trophy", around((0, 0), TROPHY))

    def _turn(self, step: int) -> None:
        if self.rolling and step > 0:
            self._reveal()
        elif 0 <= self.at + step < len(self.slides):
            self.at, self._since = self.at + step, self.age
            self.rolling = step > 0 and self.slides[self.at].place > 0
            if self.rolling:
                self.app.sound.play("drum")
                self.animate(DRUM_MS)
            elif step > 0:
                self._reveal()
        elif step > 0 and self.slides:
            self.close()

    def _reveal(self) -> None:
        slide = self.slides[self.at]
        self.rolling, self._since = False, self.age
        self.animate(CONFETTI_MS + 100 if slide.party else LANDING_MS)
        if slide.party or slide.place:
            self.app.sound.play("win" if slide.party else "cheer")

    def step(self) -> None:
        if self.rolling and self.age - self._since >= DRUM_MS:
            self._reveal()

    def react(self, event: Input) -> bool:
        if isinstance(event, Key) and event.code in STEPS:
            self._turn(STEPS[event.code])
            return True
        return False

    def clicked(self, name: str) -> None:
        """Keep the focus on Next, so that Enter always goes forward."""

    def widgets(self) -> Iterator[Widget]:
        foot = self.area.bottom(64)
        yield Button(
            "next", "", foot.right(80), lambda: self._turn(1), icon="caret-right", colour=SUN
        )
        yield Button(
            "previous",
            "",
            foot.left(80),
            lambda: self._turn(-1),
            icon="caret-left",
            enabled=self.at > 0,
        )
        yield Button("back", "", self.area.top(60).left(60), self.back, icon="house")

    def paint(self, canvas: Canvas) -> None:
        if not self.slides:
            return
        slide, room = self.slides[self.at], self.area.inset(96, 0)
        if not slide.rows:
            emoji.draw(canvas, "hall/trophy", room.centred(h=420).top(TROPHY).centred(TROPHY))
            canvas.text(slide.headline, room.centred(h=420).bottom(160), 88)
            return
        canvas.text(slide.title, room.top(66), 56)
        canvas.text(slide.category, room.trim(top=66).top(48), 38, MUTED)
        podium = room.trim(top=120, bottom=92)
        if self.rolling:
            secret = max(slide.secret, sum(row.place <= slide.place for row in slide.rows))
            paint_podium(canvas, podium, slide.rows, secret)
            beat = 0 if self.app.reduced_motion else 7 * math.sin(self.age / 22)
            second, first, third = podium.top(podium.h * 0.5).columns(3, 12)
            drum = (first, second, third)[slide.place - 1].centred(DRUM, DRUM)
            emoji.draw(canvas, "hall/drum", drum.move(0, beat))
        else:
            landed = self.progress(self._since, LANDING_MS)
            risen = {row.player: landed for row in slide.rows if row.place == slide.place}
            paint_podium(canvas, podium, slide.rows, slide.hidden, risen)
        canvas.text(slide.headline, room.bottom(74), 58)

    def paint_over(self, canvas: Canvas) -> None:
        if (
            self.slides
            and self.slides[self.at].party
            and not (self.app.reduced_motion or self.rolling)
        ):
            confetti(canvas, self.view.whole, self.age - self._since)
