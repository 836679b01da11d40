"""The player's card and the games on offer."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.i18n import _
from game.minigames.contract import PRACTICE, Game
from game.school.model import Player
from game.shell import toolbar
from game.shell.arcade import Arcade
from game.shell.hall.rankings import RankingsPage
from game.shell.labels import ages, country, joined
from game.shell.play.setup import Setup
from game.shell.turn import Turn, category
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import pill
from game.ui.screen import Screen
from game.ui.theme import CREAM, MUTED, SUN, WHITE
from game.ui.widgets import Button, Widget


def enter_lobby(arcade: Arcade, player: Player) -> Turn:
    turn = arcade.begin_turn(player)
    arcade.app.show(Lobby(arcade, turn))
    return turn


class Lobby(Screen):
    def __init__(self, arcade: Arcade, turn: Turn) -> None:
        self.games = arcade.open_games()
        super().__init__(f"game:{self.games[0].id}" if self.games else "finish")
        self.arcade = arcade
        self.turn = turn
        self.bests: dict[str, tuple[int, ...] | None] = {}
        self._seconds_shown = 0

    def shown(self) -> None:
        rounds, turn = self.arcade.school.rounds, self.turn
        for game in self.games:
            modes = self.arcade.open_modes(game)
            bests = (
                rounds.best(turn.player.id, game.id, mode, category(turn.options(game, mode)))
                for mode in (turn.mode(game, modes), *modes)
                if mode != PRACTICE
            )
            self.bests[game.id] = next(filter(None, bests), None)

    def _cards(self) -> Iterator[tuple[Game, Box]]:
        room = self.area.trim(top=168)
        row = room.centred(min(room.w, 520 * len(self.games)))
        return zip(self.games, row.columns(len(self.games), 24), strict=True)

    def widgets(self) -> Iterator[Widget]:
        arcade = self.arcade
        for game, card in self._cards():
            name, box = f"game:{game.id}", card.inset(36, 28).bottom(68)
            colour = SUN if self.focus == name else WHITE
            yield Button(name, _("New game"), box, partial(self._choose, game), colour=colour)
        row = self.area.top(132).inset(24, 0).centred(h=54).move(0, -2)
        small = row.trim(right=424).right(3 * toolbar.SLOT)
        yield Button(
            "language", i18n.language().upper(), toolbar.slot(small, 0), _next_language, size=20
        )
        yield from toolbar.comfort_buttons(arcade, small.trim(left=toolbar.SLOT))
        rankings, finish = row.right(424).top(52).columns((1.1, 1), 12)
        yield Button(
            "rankings", _("Rankings"), rankings, self._show_rankings, icon="trophy", size=23
        )
        yield Button("finish", _("Finish"), finish, self.back, icon="sign-out", size=23)

    def paint(self, canvas: Canvas) -> None:
        self._paint_player(canvas, self.area.top(132))
        for game, card in self._cards():
            canvas.sticker(card, radius=24, shadow=7)
            picture = card.inset(18).trim(bottom=204)
            canvas.sticker(picture, game.colour, radius=18, shadow=0)
            game.paint_card(canvas, picture)
            words = card.inset(18, 0).trim(bottom=116).bottom(84)
            canvas.text(_(game.title), words.top(44), 32)
            best = self.bests.get(game.id)
            score = self.arcade.describe(game.id, {}, best)[2] if best is not None else ""
            line = _("Your best: {score}", score=score) if score else _("No record yet")
            canvas.note(line, words.bottom(34), 21)
        if self.turn.left_ms is not None:
            left = _("Your turn: {time}", time=i18n.minutes(max(0, self._seconds_left()) * 1000))
            pill(canvas, left, (self.area.centre[0], self.area.y + 146), CREAM)

    def _paint_player(self, canvas: Canvas, box: Box) -> None:
        person = self.arcade.person(self.turn.player)
        canvas.sticker(box)
        pictures.portrait(canvas, person.portrait, box.inset(22, 14).left(104))
        words = box.trim(22, 22, 146, 670)
        canvas.text(person.name, words.top(48), 36, align="left", may_cut=True)
        line = words.bottom(34)
        if country(person.flag):
            pictures.flag(canvas, person.flag, line.left(42))
            line = line.trim(left=54)
        where = self.turn.player.school_class or country(person.flag)
        about = joined(where, ages(self.turn.age_band))
        canvas.text(about, line, 22, MUTED, align="left", heavy=False, may_cut=True)

    def step(self) -> None:
        self.stale |= self._seconds_left() != self._seconds_shown
        self._seconds_shown = self._seconds_left()

    def back(self) -> None:
        self.arcade.sign_out()

    def _seconds_left(self) -> int:
        return round((self.turn.left_ms or 0) / 1000)

    def _choose(self, game: Game) -> None:
        self.app.push(Setup(self.arcade, self.turn, game))

    def _show_rankings(self) -> None:
        self.app.push(RankingsPage(self.arcade))


def _next_language() -> None:
    codes = list(i18n.LANGUAGES)
    i18n.set_language(codes[(codes.index(i18n.language()) + 1) % len(codes)])
