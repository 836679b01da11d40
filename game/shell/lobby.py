"""A player's home: their card, their path, the day's challenges and the games on offer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from game import i18n
from game.decks.deck import Deck
from game.i18n import _
from game.minigames.contract import PRACTICE, Game, Options
from game.school.model import Player
from game.shell.arcade import Arcade
from game.shell.entry.signing_in import SignedIn
from game.shell.lobby_header import HEADER, LobbyHeader
from game.shell.path import cards
from game.shell.path.map import PathMap
from game.shell.path.progress import LobbyProgress, read_progress
from game.shell.play.match import Match
from game.shell.play.setup import Setup
from game.shell.play.two_players import ask_for_partner
from game.shell.turn import Turn
from game.shell.week import page as week
from game.shell.week.work import WorkItem, set_decks
from game.ui.canvas import Canvas
from game.ui.dialog import Message
from game.ui.layout import Box
from game.ui.parts import pill
from game.ui.screen import Screen
from game.ui.theme import CREAM, LILAC, NIGHT, STONE, SUN, WHITE, mix
from game.ui.widgets import Button, Widget

WEEK = 320  # the width of its card
HOP_MS = 800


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


class Lobby(Screen):
    """Shows the path while its game's Practice is open. Otherwise the games fill the screen."""

    def __init__(self, arcade: Arcade, turn: Turn) -> None:
        self.arcade = arcade
        self.turn = turn
        self.games = arcade.open_games()
        super().__init__(self._main_button())
        self.header = LobbyHeader(self, arcade, turn)
        self.progress_made: LobbyProgress | None = None
        self.map: PathMap | None = None
        self._came_from, self._moved_at = 0, float(-HOP_MS)
        self._seconds_shown = 0
        self._changes = -1
        self._decks: Sequence[Deck] = ()  # the set work, as of the last `_read`

    @property
    def tutor(self) -> Game | None:
        """The game whose path is shown."""
        return next(
            (game for game in self.games if game.has_path and self._can_practise(game)), None
        )

    def _can_practise(self, game: Game) -> bool:
        return PRACTICE in self.arcade.open_modes(game)

    def _has_practice(self, game: Game) -> bool:
        return self.turn.is_set_practice(game, self.arcade.open_modes(game))

    def _main_button(self) -> str:
        first = next(filter(self._has_practice, self.games), next(iter(self.games), None))
        return "go" if self.tutor else f"game:{first.id}" if first else "finish"

    def shown(self) -> None:
        self.arcade.partner = None  # a second player stays only for the games that they share
        self.games = self.arcade.open_games()
        if self.focus not in (f"game:{game.id}" for game in self.games):
            self.focus = self._main_button()
        self._read()

    def _read(self) -> None:
        self._decks = set_decks(self.arcade.school, self.turn.player)
        job = partial(read_progress, self.arcade.school, self.games, self.turn.player, self.tutor)
        self.in_background(job, self._loaded)

    def _loaded(self, found: LobbyProgress) -> None:
        if self.map and found.path and found.path.at > self.map.path.at:
            self._came_from, self._moved_at = self.map.path.at, self.age
            self.animate(HOP_MS)
            self.app.sound.play("streak")
        self.progress_made = found
        self.map = (
            PathMap(found.path, self._practise, teen=self.turn.is_teen) if found.path else None
        )

    # What is where

    def _challenges(self) -> dict[Game, tuple[str, Options]]:
        """Each game's daily challenge. Only a game that is open for Practice has one."""
        band, modes = self.turn.age_band, self.arcade.open_modes
        rounds = {game: game.daily_round(band) for game in self.games if self._can_practise(game)}
        return {game: each for game, each in rounds.items() if each and each[0] in modes(game)}

    @property
    def _row(self) -> Box:
        """The row of cards."""
        room = self.area.trim(top=HEADER + 18)
        if self.tutor:
            return room.bottom(max(168, room.h * 0.29))
        width = 520 * len(self.games) + 380 * bool(self._challenges())
        return room.trim(top=24).centred(min(room.w, width))

    @property
    def _panel(self) -> Box:
        return self.area.trim(top=HEADER + 14, bottom=self._row.h + 22)

    @property
    def work(self) -> Sequence[WorkItem]:
        return self.progress_made.work if self.progress_made else ()

    def _cards(self) -> tuple[Box | None, list[Box]]:
        """The card of the challenges, if there are any, and then each game's."""
        games, row = [1.0] * len(self.games), self._row.trim(left=(WEEK + 20) * bool(self._decks))
        if not self._challenges():
            return None, row.columns(games, 20)
        first, *rest = row.columns([1.4 if self.tutor else 0.7, *games], 20)
        return first, rest

    def widgets(self) -> Iterator[Widget]:
        if self.tutor:
            go = self._panel.inset(0, 20).bottom(68).centred(300)
            label, play = _("Go on"), partial(self._practise, None)
            if due := [deck for deck, standing in self.work if standing.due]:
                label = _("This week")
                play = partial(week.play, self.arcade, self.turn, self.tutor, due[0])
            yield Button("go", label, go, play, icon="play", colour=SUN, size=34)
            yield from self._week_buttons(self.tutor) if self.work else ()
            yield from self.map.buttons(self._panel) if self.map else ()
        challenges, boxes = self._cards()
        for game, card in zip(self.games, boxes, strict=True):
            choose, face = partial(self._choose, game), partial(self._paint_game, game)
            fill = mix(game.colour, WHITE, 0.6 * self.turn.is_teen) if self.tutor else WHITE
            yield Button(f"game:{game.id}", "", card, choose, colour=fill, face=face)
        yield from self._challenge_buttons(challenges) if challenges else ()
        stars = self.progress_made.stars if self.progress_made else None
        # With a path, the player's things show there instead.
        yield from self.header.buttons(stars, with_things=not self.tutor)

    def _week_buttons(self, tutor: Game) -> Iterator[Button]:
        """With only one piece the card starts it, and the other ways to play it are beside it."""
        arcade, turn, work, card = self.arcade, self.turn, self.work, self._row.left(WEEK)
        fill, face = mix(LILAC, WHITE, 0.6 * turn.is_teen), partial(week.paint_card, work)

        def show_all() -> None:
            self.app.push(week.WeekPage(arcade, turn, tutor, work))

        if len(work) > 1:
            yield Button("week", "", card, show_all, colour=fill, face=face)
            return
        practise = partial(week.play, arcade, turn, tutor, work[0].deck)
        yield Button("week", "", card.trim(right=64), practise, colour=fill, face=face)
        yield Button("week:more", "", card.right(56), show_all, icon="flag-checkered", colour=fill)

    def _challenge_buttons(self, card: Box) -> Iterator[Button]:
        games, room = self._challenges(), card.inset(16).trim(top=38, bottom=2)
        split = room.columns if self.tutor else room.rows
        for game, box in zip(games, split(len(games), 14), strict=True):
            done = bool(self.progress_made and game.id in self.progress_made.challenges)
            face = partial(cards.paint_challenge, game=game, done=done)
            play = partial(self._take_challenge, game)
            box = box.centred(min(box.w, 170), min(box.h, 170))
            yield Button(
                f"daily:{game.id}", "", box, play, colour=STONE if done else WHITE, face=face
            )

    # Painting

    def paint(self, canvas: Canvas) -> None:
        self.header.paint(canvas)
        if self.tutor and self.map:
            canvas.part(self._paint_map, self.map, self.map.page, self._panel)
        elif self.tutor:
            canvas.sticker(self._panel, NIGHT if self.turn.is_teen else WHITE)
        if card := self._cards()[0]:
            canvas.sticker(card, mix(LILAC, WHITE, 0.6 * self.turn.is_teen), radius=18, shadow=5)
            canvas.text(_("Today's challenges"), card.inset(10, 8).top(42), 26)

    def _paint_map(self, canvas: Canvas, path_map: PathMap, _page: int, panel: Box) -> None:
        path_map.paint(canvas, panel)
        if self.progress_made and (speed := self.progress_made.speed):
            teen, corner = self.turn.is_teen, panel.inset(20, 12).top(52)
            speed.paint(canvas, corner.right(52), teen=teen)
            words, name = corner.trim(right=64).right(430), speed.name(teen=teen)
            if teen:
                canvas.text(name, words.top(30), 26, WHITE, align="right")
                canvas.text(
                    speed.in_figures(), words.bottom(24), 18, STONE, align="right", heavy=False
                )
            else:
                canvas.text(_("Speed: {rank}", rank=name), words, 22, align="right")

    def paint_over(self, canvas: Canvas) -> None:
        if self.tutor and self.map:
            person = self.arcade.person(self.turn.player)
            share = self.progress(self._moved_at, HOP_MS)
            self.map.paint_player(canvas, self._panel, person, self._came_from, share)
        if self.turn.left_ms is not None:
            left = _("Your turn: {time}", time=i18n.minutes(max(0, self._seconds_left()) * 1000))
            pill(canvas, left, (self.area.centre[0], self.area.y + HEADER + 8), CREAM)

    def _paint_game(self, game: Game, canvas: Canvas, card: Box) -> None:
        is_set, best = self._has_practice(game), self._best(game)
        about = _("Picked for you by your teacher") if is_set else best
        if self.tutor:
            cards.paint_small_card(canvas, card, game, about or _("New game"))
        else:
            label = _("Practise") if is_set else _("New game")
            focused = self.focus == f"game:{game.id}"
            cards.paint_large_card(canvas, card, game, about, label, focused=focused)

    def _best(self, game: Game) -> str:
        best = self.progress_made.bests.get(game.id) if self.progress_made else None
        if best is None or game.is_zero_score(best):
            return ""
        score = self.arcade.describe(game.id, {}, best).score
        return _("Best: {score}", score=score.partition(" · ")[0] if self.tutor else score)

    def step(self) -> None:
        school = self.arcade.school
        if self._changes != school.changes:  # a teacher may set work while the class sits here
            self._changes = school.changes
            if self._decks != set_decks(school, self.turn.player):
                self._read()
        self.stale |= self._seconds_left() != self._seconds_shown
        self._seconds_shown = self._seconds_left()

    def back(self) -> None:
        self.arcade.sign_out()

    def _seconds_left(self) -> int:
        return round((self.turn.left_ms or 0) / 1000)

    def _choose(self, game: Game) -> None:
        self.app.push(Setup(self.arcade, self.turn, game))

    def _practise(self, options: Options | None) -> None:
        """Start a round of the path. With no options, the one that the tutor has chosen."""
        if self.tutor and self.map:
            options = self.map.path.options if options is None else options
            Match(self.arcade, self.turn, self.tutor, PRACTICE, options=options).begin()

    def _take_challenge(self, game: Game) -> None:
        found, (mode, options) = self.progress_made, self._challenges()[game]
        if found and found.day == self.arcade.school.rounds.today() and game.id in found.challenges:
            play = found.challenges[game.id]
            score = self.arcade.describe(game.id, play.options, play.score).score
            text = _("Everyone of your age has the same one. There is a new one tomorrow.")
            self.app.push(Message(_("Challenge done!"), f"{score}\n{text}"))
        elif found:
            Match(self.arcade, self.turn, game, mode, options=options, daily=True).begin()
