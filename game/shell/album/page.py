"""The album: every sticker, in colour once it is earned."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from game.engine.input import Input
from game.i18n import _
from game.minigames.contract import Game
from game.school.model import Player
from game.school.school import School
from game.shell.album import stickers
from game.shell.album.stickers import AnySticker
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, Pager, heading
from game.ui.theme import CREAM, INK, LILAC, MUTED, PAPER, WHITE, Colour, mix
from game.ui.widgets import Button, Widget

COLUMNS, ROWS = 9, 4


def paint_sticker(
    canvas: Canvas, box: Box, sticker: AnySticker, colour: Colour, *, earned: bool = True
) -> None:
    side = min(box.w, box.h)
    disc = box.centred(side, side)
    fill, ink = (mix(colour, WHITE, 0.6), INK) if earned else (PAPER, mix(MUTED, WHITE, 0.5))
    canvas.sticker(disc, fill, radius=side, shadow=0, ink=ink)
    emoji.draw(canvas, sticker.picture, disc.inset(side * 0.17), faint=not earned)


class Album(Page):
    """A row for each game, and one for effort. The sticker in focus says what earns it."""

    def __init__(
        self, school: School, games: Sequence[Game], player: Player, new: Collection[str] = ()
    ) -> None:
        self.school, self.games, self.player, self.new = school, games, player, new
        self.earned: set[str] | None = None
        sets: list[tuple[Colour, Sequence[AnySticker]]] = [(LILAC, stickers.GENERAL)]
        sets += [(game.colour, game.album_stickers()) for game in games]
        self.all = {sticker.id: (sticker, colour) for colour, each in sets for sticker in each}
        rows = [each[n : n + COLUMNS] for _c, each in sets for n in range(0, len(each), COLUMNS)]
        self.pager = Pager(rows, ROWS)
        super().__init__(f"sticker:{next(iter(new or self.all))}")

    def shown(self) -> None:
        school, games, player = self.school, self.games, self.player
        self.in_background(
            lambda: {s.id for s in stickers.earned(games, school.rounds.of_player(player.id))},
            partial(setattr, self, "earned"),
        )

    def react(self, event: Input) -> bool:
        return self.pager.react(event)

    def widgets(self) -> Iterator[Widget]:
        places = self.body.trim(bottom=112).rows(ROWS, 20)
        for row, place in zip(self.pager.visible, places, strict=False):
            for sticker, box in zip(row, place.columns(COLUMNS, 18), strict=False):
                yield Button(
                    f"sticker:{sticker.id}",
                    "",
                    box,
                    lambda: None,  # pressing it gives it the focus
                    colour=CREAM if sticker.id in self.new else WHITE,
                    chosen=self._has(sticker.id),
                    face=partial(self._paint_face, sticker.id),
                )
        yield self.back_button()
        yield from self.pager.buttons(self.area.top(60).right(240))

    def _has(self, sticker_id: str) -> bool:
        return sticker_id in (self.earned or ())

    def _paint_face(self, sticker_id: str, canvas: Canvas, box: Box) -> None:
        paint_sticker(canvas, box.inset(9), *self.all[sticker_id], earned=self._has(sticker_id))

    def paint(self, canvas: Canvas) -> None:
        count = _("{n} of {total} stickers", n=len(self.earned or ()), total=len(self.all))
        heading(canvas, self.area.trim(right=260), _("My album"), count)
        self.pager.paint(canvas, self.area.top(60).right(240))
        foot, chosen = self.body.bottom(86), self.focus.removeprefix("sticker:")
        if chosen in self.all:
            canvas.sticker(foot)
            self._paint_face(chosen, canvas, foot.left(110))
            how, state = foot.trim(8, 8, 116, 24).columns((3, 1), 12)
            canvas.text(_(self.all[chosen][0].how), how, 30, align="left")
            canvas.note(
                _("You have it!") if self._has(chosen) else _("Not yet"), state, 24, align="right"
            )
