"""The player's card and the games on offer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from game import i18n
from game.i18n import _
from game.minigames.contract import PRACTICE, Game, Score
from game.school.model import Player
from game.school.school import School
from game.shell import toolbar
from game.shell.album.page import Album
from game.shell.arcade import Arcade
from game.shell.entry.pickers import PickFace
from game.shell.entry.signing_in import SignedIn
from game.shell.hall.rankings import RankingsPage
from game.shell.labels import ages, country, goes_by_alias, joined
from game.shell.play.match import Match
from game.shell.play.setup import Setup
from game.shell.play.two_players import ask_for_partner
from game.shell.turn import Turn
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import pill
from game.ui.screen import Screen
from game.ui.theme import BLUE, CREAM, MUTED, SUN, WHITE
from game.ui.widgets import Button, Widget


def enter_lobby(arcade: Arcade, player: Player, choices: Mapping[str, object] = {}) -> Turn:
    turn = arcade.begin_turn(player, choices)
    arcade.app.show(Lobby(arcade, turn))
    return turn


def start_turn(arcade: Arcade, signed_in: SignedIn, game: Game | None = None) -> None:
    """Sign a player in. A pupil with nothing to choose goes straight into the round."""
    turn, only = enter_lobby(arcade, signed_in.player, signed_in.choices), arcade.only_choice()
    if arcade.room.holds_player():
        return
    if only and signed_in.with_a_friend:
        ask_for_partner(arcade, turn, *only)
    elif only and signed_in.player.kind == "pupil":
        Match(arcade, turn, *only).begin()
    elif game and arcade.open_modes(game):  # they pressed its card on the welcome screen
        arcade.app.push(Setup(arcade, turn, game))


def read_bests(school: School, games: Sequence[Game], player_id: str) -> dict[str, Score]:
    """Read each game's best score, with the options last played. Runs on the worker."""
    bests = {}
    for game in games:
        played = (
            last
            for mode in game.modes
            if mode != PRACTICE
            for last in school.rounds.recent(game.id, player=player_id, mode=mode, limit=1)
        )
        found = (school.rounds.personal_best(player_id, game.id, r.play.category) for r in played)
        if scores := [best.score for best in found if best]:
            bests[game.id] = min(scores)
    return bests


class Lobby(Screen):
    def __init__(self, arcade: Arcade, turn: Turn) -> None:
        self.arcade = arcade
        self.turn = turn
        self.games = arcade.open_games()
        first = next(filter(self._has_practice, self.games), next(iter(self.games), None))
        super().__init__(f"game:{first.id}" if first else "finish")
        self.bests: dict[str, Score] | None = None
        self._seconds_shown = 0

    def shown(self) -> None:
        self.arcade.partner = None  # a second player stays only for the games that they share
        self.games = self.arcade.open_games()
        job = partial(read_bests, self.arcade.school, self.games, self.turn.player.id)
        self.in_background(job, partial(setattr, self, "bests"))

    def _has_practice(self, game: Game) -> bool:
        return self.turn.is_set_practice(game, self.arcade.open_modes(game))

    def _cards(self) -> Iterator[tuple[Game, Box]]:
        room = self.area.trim(top=168)
        row = room.centred(min(room.w, 520 * len(self.games)))
        return zip(self.games, row.columns(len(self.games), 24), strict=True)

    def widgets(self) -> Iterator[Widget]:
        arcade = self.arcade
        for game, card in self._cards():
            choose, face = partial(self._choose, game), partial(self._paint_game, game)
            yield Button(f"game:{game.id}", "", card.trim(bottom=4), choose, face=face)
        row = self.area.top(132).inset(24, 0).centred(h=54).move(0, -2)
        picture = self.area.top(132).inset(20, 14).left(104).move(0, -2)
        yield Button("face", "", picture, self._pick_face, face=self._paint_face)
        small = row.trim(right=424).right(4 * toolbar.SLOT)
        yield Button(
            "language", i18n.language().upper(), toolbar.slot(small, 0), _next_language, size=20
        )
        yield from toolbar.comfort_buttons(arcade, small.trim(left=toolbar.SLOT))
        album = toolbar.slot(small, 3)
        yield Button("album", "", album, self._show_album, face=_paint_album, colour=BLUE)
        rankings, finish = row.right(424).top(52).columns((1.1, 1), 12)
        yield Button(
            "rankings", _("Rankings"), rankings, self._show_rankings, icon="trophy", size=23
        )
        yield Button("finish", _("Finish"), finish, self.back, icon="sign-out", size=23)

    def paint(self, canvas: Canvas) -> None:
        self._paint_player(canvas, self.area.top(132))

    def paint_over(self, canvas: Canvas) -> None:
        if self.turn.left_ms is not None:
            left = _("Your turn: {time}", time=i18n.minutes(max(0, self._seconds_left()) * 1000))
            pill(canvas, left, (self.area.centre[0], self.area.y + 138), CREAM)

    def _paint_game(self, game: Game, canvas: Canvas, card: Box) -> None:
        picture = card.inset(18).trim(bottom=204)
        canvas.sticker(picture, game.colour, radius=18, shadow=0)
        game.paint_card(canvas, picture)
        words = card.inset(18, 0).trim(bottom=116).bottom(84)
        canvas.text(_(game.title), words.top(44), 32)
        canvas.note(self._about(game), words.bottom(34), 21)
        go = card.inset(36, 28).bottom(68)
        canvas.sticker(go, SUN if self.focus == f"game:{game.id}" else WHITE, radius=18, shadow=5)
        canvas.text(
            _("Practise") if self._has_practice(game) else _("New game"), go.inset(12, 8), 26
        )

    def _about(self, game: Game) -> str:
        if self._has_practice(game):
            return _("Picked for you by your teacher")
        if self.bests is None:
            return ""
        best = self.bests.get(game.id)
        score = self.arcade.describe(game.id, {}, best).score if best else ""
        return _("Your best: {score}", score=score) if score else _("No record yet")

    def _paint_face(self, canvas: Canvas, box: Box) -> None:
        pictures.portrait(canvas, self.arcade.person(self.turn.player).portrait, box.inset(6))

    def _paint_player(self, canvas: Canvas, box: Box) -> None:
        person = self.arcade.person(self.turn.player)
        canvas.sticker(box)
        words = box.trim(22, 22, 146, 740)
        canvas.text(person.name, words.top(48), 36, align="left", may_cut=True)
        line = words.bottom(34)
        if country(person.flag):
            pictures.flag(canvas, person.flag, line.left(42))
            line = line.trim(left=54)
        where = self.turn.player.school_class or country(person.flag)
        about = joined(where, ages(self.turn.own_age_band))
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

    def _pick_face(self) -> None:
        player = self.turn.player
        by_alias = goes_by_alias(player, self.arcade.event)
        face = player.alias.face if by_alias else player.face
        self.app.push(PickFace(face, self._set_face, by_alias=by_alias))

    def _set_face(self, face: int) -> None:
        job = partial(self.arcade.school.players.change, self.turn.player.id, face=face)
        self.in_background(job, lambda _player: None, lambda _why: self.back())

    def _show_album(self) -> None:
        games = list(self.arcade.games.values())
        self.app.push(Album(self.arcade.school, games, self.turn.player))

    def _show_rankings(self) -> None:
        self.app.push(RankingsPage(self.arcade))


def _paint_album(canvas: Canvas, box: Box) -> None:
    emoji.draw(canvas, "shell/star", box.inset(8))


def _next_language() -> None:
    codes = list(i18n.LANGUAGES)
    i18n.set_language(codes[(codes.index(i18n.language()) + 1) % len(codes)])
