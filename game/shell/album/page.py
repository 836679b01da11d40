"""The album: every sticker, in colour once it is earned, and with a ring for its tier."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from game.engine.input import Input
from game.i18n import _
from game.minigames.contract import Game
from game.school.model import Player
from game.school.school import School
from game.shell.album import stickers
from game.shell.album.stickers import AlbumEntry, AnySticker
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.parts import Page, Pager, bar, heading
from game.ui.theme import (
    BRONZE,
    CREAM,
    DIAMOND,
    GREEN,
    INK,
    LILAC,
    MUTED,
    SILVER,
    STONE,
    SUN,
    WHITE,
    Colour,
    mix,
)
from game.ui.widgets import Button, Widget

COLUMNS, ROWS = 10, 4
RINGS = {2: BRONZE, 3: SILVER, 4: SUN, 5: DIAMOND}


def paint_sticker(canvas: Canvas, box: Box, entry: AlbumEntry, colour: Colour) -> None:
    side = min(box.w, box.h)
    disc = box.centred(side, side)
    if entry.tier in RINGS:
        canvas.sticker(disc, RINGS[entry.tier], radius=side, shadow=0)
        disc = disc.inset(side * 0.11)
    fill, ink = (mix(colour, WHITE, 0.6), INK) if entry.tier else (STONE, MUTED)
    canvas.sticker(disc, fill, radius=side, shadow=0, ink=ink, outline=2)
    emoji.draw(canvas, entry.sticker.picture, disc.inset(disc.w * 0.17), locked=not entry.tier)
    if not entry.tier:
        canvas.badge("lock", (disc.x2 - 8, disc.y2 - 10), 26, MUTED)


def _paint_tiers(canvas: Canvas, box: Box, entry: AlbumEntry) -> None:
    """A dot for each tier, filled if it has been reached."""
    (x, y), count = box.centre, len(entry.sticker.goals)
    for tier in range(count):
        dot = around((x + (tier - (count - 1) / 2) * 16, y), 12)
        canvas.sticker(dot, INK if tier < entry.tier else WHITE, radius=6, shadow=0, outline=2)


class Album(Page):
    """A row for each game, and one for effort. The sticker in focus says what earns it."""

    def __init__(
        self, school: School, games: Sequence[Game], player: Player, new: Collection[str] = ()
    ) -> None:
        self.school, self.games, self.player, self.new = school, games, player, new
        sets: list[tuple[Colour, Sequence[AnySticker]]] = [(LILAC, stickers.GENERAL)]
        sets += [(game.colour, game.album_stickers()) for game in games]
        self.colours = {sticker.id: colour for colour, each in sets for sticker in each}
        self.entries: dict[str, AlbumEntry] = {}
        rows = [each[n : n + COLUMNS] for _c, each in sets for n in range(0, len(each), COLUMNS)]
        self.pager = Pager(rows, ROWS)
        super().__init__(f"sticker:{next(iter(new or self.colours))}")

    @property
    def earned(self) -> set[str]:
        return {entry.id for entry in self.entries.values() if entry.tier}

    def shown(self) -> None:
        school, games, player = self.school, self.games, self.player
        self.in_background(
            lambda: {e.id: e for e in stickers.album(games, school.rounds.of_player(player.id))},
            partial(setattr, self, "entries"),
        )

    def react(self, event: Input) -> bool:
        return self.pager.react(event)

    def widgets(self) -> Iterator[Widget]:
        places = self.body.trim(bottom=108).rows(ROWS, 16)
        for row, place in zip(self.pager.visible, places, strict=False):
            for sticker, box in zip(row, place.columns(COLUMNS, 14), strict=False):
                yield Button(
                    f"sticker:{sticker.id}",
                    "",
                    box,
                    lambda: None,  # pressing it gives it the focus
                    colour=CREAM if sticker.id in self.new else WHITE,
                    face=partial(self._paint_face, sticker.id),
                )
        yield self.back_button()
        yield from self.pager.buttons(self.area.top(60).right(240))

    def _paint_face(self, sticker_id: str, canvas: Canvas, box: Box) -> None:
        if entry := self.entries.get(sticker_id):
            box = box.centred(h=min(box.h, box.w + 16))
            paint_sticker(canvas, box.inset(8).trim(bottom=16), entry, self.colours[sticker_id])
            _paint_tiers(canvas, box.bottom(30), entry)

    def paint(self, canvas: Canvas) -> None:
        entries = self.entries.values()
        won, total = sum(e.tier for e in entries), sum(len(e.sticker.goals) for e in entries)
        count = _("{n} of {total} stickers", n=won, total=total) if entries else ""
        heading(canvas, self.area.trim(right=260), _("My album"), count)
        self.pager.paint(canvas, self.area.top(60).right(240))
        if entry := self.entries.get(self.focus.removeprefix("sticker:")):
            self._paint_foot(canvas, self.body.bottom(86), entry)

    def _paint_foot(self, canvas: Canvas, foot: Box, entry: AlbumEntry) -> None:
        canvas.sticker(foot)
        paint_sticker(canvas, foot.inset(16, 8).left(76), entry, self.colours[entry.id])
        words, state = foot.trim(8, 8, 116, 24).columns((5, 2), 12)
        if entry.tier and entry.goal:
            won, words = words.rows((2, 3))
            canvas.note(_("Done: {how}", how=entry.how(entry.tier)), won, 20, align="left")
        canvas.text(entry.how(entry.tier + bool(entry.goal)), words, 28, align="left")
        if entry.goal > 1:
            bar(canvas, state.trim(right=150).centred(h=24), entry.share, GREEN)
            canvas.text(f"{entry.done} / {entry.goal}", state.right(144), 22, align="right")
        else:
            canvas.note(_("Not yet") if entry.goal else _("You have it!"), state, 24, align="right")
