"""Before a live race: the class signs in, the teacher picks a game and presses Start."""

from functools import partial

from game.desk.common.dialogs import Note
from game.desk.common.items import Label, ListRow, Picture, Placeholder, PushButton, headline
from game.desk.common.layouts import Frame, Section, Split
from game.desk.common.page import DeskPage
from game.desk.hall.race_screen import RaceScreen
from game.desk.pcs.station_commands import call_class, sign_everyone_out
from game.i18n import _, plural
from game.link.roles import MainLink
from game.minigames.contract import CONTEST, Game
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import GathersRacers
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box

MOST_FACES = 40


def race_games(arcade: Arcade) -> list[Game]:
    return [game for game in arcade.ranked_games() if CONTEST in arcade.open_modes(game)]


def signed_in(link: MainLink) -> list[str]:
    """The first player at each PC or tablet that is online."""
    return [seat.players[0] for seat in link.view.seats if seat.players]


def without_tries(school: School, players: list[str], game: str) -> int:
    return sum(school.rounds.tries_left(player, game) == 0 for player in players)


def open_start_line(arcade: Arcade, link: MainLink) -> None:
    if race_games(arcade):
        arcade.app.push(StartLine(arcade, link))
    else:
        text = _("A live race is a Contest round. Open a game's Contest under Event first.")
        arcade.app.push(Note(_("Live race"), text))


class StartLine(DeskPage, GathersRacers):
    idle_timeout_s = 600

    def __init__(self, arcade: Arcade, link: MainLink) -> None:
        super().__init__(arcade, "start")
        self.link = link
        self.games = {game.id: game for game in race_games(arcade)}
        self.game = next(iter(self.games))
        self.racers: list[str] = []
        self.for_fun = 0

    @property
    def gathers(self) -> bool:
        return not any(isinstance(scene, RaceScreen) for scene in self.app.planned)

    def step(self) -> None:
        super().step()
        if (racers := signed_in(self.link)) != self.racers:
            self.racers, self.app.idle_ms = racers, 0
            self.reload()

    def reload(self) -> None:
        job = partial(without_tries, self.school, self.racers, self.game)
        self.in_background(job, partial(setattr, self, "for_fun"))

    def clicked(self, name: str) -> None:
        self.focus = "start"

    def content(self) -> Frame:
        called = self.link.view.called
        label = _("Class: {name}", name=called) if called else _("Call a class")
        call = ListRow(
            "call", label, "", partial(call_class, self.arcade, self.link), mark="caret-down"
        )
        sign_out = partial(sign_everyone_out, self.arcade, self.link)
        return Frame(
            _("Live race"),
            self._racers_card(),
            tools=map(self._game_button, self.games.values()),
            actions=[call, PushButton("sign-out", _("Sign everyone out"), sign_out)],
            main=PushButton("start", _("Start"), self._start),
        )

    def _game_button(self, game: Game) -> PushButton:
        pick = partial(self._pick, game.id)
        return PushButton(f"game:{game.id}", _(game.title), pick, chosen=game.id == self.game)

    def _racers_card(self) -> Section:
        if not self.racers:
            title, note = (
                _("Press Play and find your name!"),
                _("Everyone who signs in appears here."),
            )
            return Section(Placeholder("hall/chequered-flag", title, note))
        ready = plural("{n} racer is ready", "{n} racers are ready", len(self.racers))
        head = Split(
            headline(ready, 38), Label(self._remarks(), align="right"), shares=(2, 3), height=50
        )
        return Section(head, Picture(self._paint_faces))

    def _remarks(self) -> str:
        busy = sum(seat.playing for seat in self.link.view.seats)
        fun = plural("{n} has no try left", "{n} have no try left", self.for_fun)
        playing = plural("{n} is still playing", "{n} are still playing", busy)
        return joined(playing if busy else "", fun if self.for_fun else "")

    def _paint_faces(self, canvas: Canvas, box: Box) -> None:
        count = len(self.racers)
        shape = (6, 2) if count <= 12 else (8, 3) if count <= 24 else (10, 4)
        players = filter(None, map(self.school.players.get, self.racers[:MOST_FACES]))
        for player, cell in zip(players, box.grid(*shape, 6), strict=False):
            person = self.arcade.person(player)
            side = min(cell.h - 30, 124)
            cell = cell.centred(h=side + 30)
            pictures.portrait(canvas, person.portrait, cell.top(side))
            canvas.text(person.name, cell.bottom(28), 22, may_cut=True)

    def _pick(self, game: str) -> None:
        self.game = game
        self.reload()

    def _start(self) -> None:
        if not self.racers:
            self.app.push(
                Note(_("Live race"), _("Nobody has signed in on a tablet or a linked PC yet."))
            )
            return
        race = self.link.start_race(self.game, self.racers)
        title = joined(_("Live race"), self.link.view.called)
        self.app.push(RaceScreen(self.arcade, self.link, race, self.games[self.game], title))
