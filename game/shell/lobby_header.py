"""The top of the lobby: who is signed in, and the buttons to their shop, album and rankings."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.i18n import _
from game.shell import toolbar
from game.shell.album.page import Album
from game.shell.album.shop import open_shop, paint_stars
from game.shell.arcade import Arcade
from game.shell.entry.pickers import PickFace
from game.shell.hall.rankings import RankingsPage
from game.shell.labels import ages, country, goes_by_alias, joined
from game.shell.turn import Turn
from game.ui import pictures
from game.ui.avatars import avatar, fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CREAM, MUTED
from game.ui.widgets import Button

HEADER = 88  # its height


class LobbyHeader:
    def __init__(self, lobby: Screen, arcade: Arcade, turn: Turn) -> None:
        self.lobby = lobby
        self.arcade = arcade
        self.turn = turn

    def buttons(self, stars: int | None, *, with_things: bool) -> Iterator[Button]:
        """`stars` is None until they are counted. `with_things` dresses the player's face."""
        arcade, header = self.arcade, self.lobby.area.top(HEADER - 6)
        face = partial(self._paint_face, with_things)
        yield Button("face", "", header.left(header.h), self._pick_face, face=face, round=True)
        row = header.centred(h=52).right(722)
        language = i18n.language().upper()
        yield Button("language", language, toolbar.slot(row, 0), _next_language, size=20)
        yield from toolbar.comfort_buttons(arcade, row.trim(left=toolbar.SLOT))
        yield Button("rankings", "", toolbar.slot(row, 3), self._show_rankings, icon="trophy")
        shop, album, finish = row.trim(left=4 * toolbar.SLOT).columns((6, 7, 8), 12)
        purse = partial(paint_stars, count=stars, size=26)
        visit = partial(open_shop, arcade, self.turn)
        yield Button("shop", "", shop, visit, colour=CREAM, face=purse, round=True)
        yield Button("album", _("Album"), album, self._show_album, icon="sticker", size=22)
        yield Button("finish", _("Finish"), finish, arcade.sign_out, icon="sign-out", size=22)

    def paint(self, canvas: Canvas) -> None:
        words = self.lobby.area.top(HEADER - 4).trim(left=HEADER + 8, right=730)
        person = self.arcade.person(self.turn.player)
        canvas.text(person.name, words.top(48), 34, align="left", may_cut=True)
        line = words.bottom(34)
        if country(person.flag):
            pictures.flag(canvas, person.flag, line.left(38))
            line = line.trim(left=48)
        where = self.turn.player.school_class or country(person.flag)
        about = joined(where, ages(self.turn.own_age_band))
        canvas.text(about, line, 21, MUTED, align="left", heavy=False, may_cut=True)

    def _paint_face(self, with_things: bool, canvas: Canvas, box: Box) -> None:
        person = self.arcade.person(self.turn.player)
        person = person if with_things else person.wearing(())
        avatar(canvas, person, fitted(person, box))

    def _pick_face(self) -> None:
        player = self.turn.player
        by_alias = goes_by_alias(player, self.arcade.event)
        face = player.alias.face if by_alias else player.face
        self.arcade.app.push(PickFace(face, self._set_face, by_alias=by_alias))

    def _set_face(self, face: int) -> None:
        job = partial(self.arcade.school.players.change, self.turn.player.id, face=face)
        self.lobby.in_background(job, lambda _player: None, lambda _why: self.arcade.sign_out())

    def _show_album(self) -> None:
        games = list(self.arcade.games.values())
        self.arcade.app.push(Album(self.arcade.school, games, self.turn.player))

    def _show_rankings(self) -> None:
        self.arcade.app.push(RankingsPage(self.arcade))


def _next_language() -> None:
    codes = list(i18n.LANGUAGES)
    i18n.set_language(codes[(codes.index(i18n.language()) + 1) % len(codes)])
