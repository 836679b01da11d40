"""Before a live race: the class signs in, the teacher picks a game and presses Start."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.controls import dropdown
from game.desk.common.dialogs import Note
from game.desk.common.page import DeskPage
from game.desk.hall.race_screen import RaceScreen
from game.desk.pcs import station_commands
from game.i18n import _, plural
from game.link.roles import MainLink
from game.minigames.contract import CONTEST, Game
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import GathersRacers
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget, choices

MOST_FACES = 40


def race_games(arcade: Arcade) -> list[Game]:
    return [game for game in arcade.ranked_games() if CONTEST in arcade.open_modes(game)]


def signed_in(link: MainLink) -> list[str]:
    """One racer for each PC."""
    return [pc.players[0] for pc in link.view.pcs if pc.online and pc.players]


def without_tries(school: School, players: list[str], game: str) -> int:
    return sum(school.rounds.tries_left(player, game) == 0 for player in players)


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

    def widgets(self) -> Iterator[Widget]:
        yield Button("start", _("Start"), self.foot.right(340), self._start, colour=SUN, size=32)
        titles = {game.id: _(game.title) for game in self.games.values()}
        row = self.area.top(58).trim(left=420).right(270 * len(titles))
        yield from choices("game", row, titles, [self.game], self._pick, 22)
        call, out = self.foot.left(700).columns(2, 18)
        called = self.link.view.called
        label = _("Class: {name}", name=called) if called else _("Call a class")
        yield dropdown("call", label, call, self._call)
        yield Button("sign-out", _("Sign everyone out"), out, self._next_class, size=22)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        canvas.text(_("Live race"), self.area.top(60).trim(left=78).left(330), 36, align="left")
        card = self.body.trim(bottom=92)
        canvas.sticker(card)
        if not self.racers:
            room = card.centred(1000, 330)
            emoji.draw(canvas, "hall/chequered-flag", room.top(170))
            canvas.text(_("Press Play and find your name!"), room.trim(top=186).top(66), 48)
            canvas.note(_("Everyone who signs in appears here."), room.bottom(60), 26)
            return
        head = card.inset(28, 16).top(52)
        text = plural("{n} racer is ready", "{n} racers are ready", len(self.racers))
        canvas.text(text, head.left(480), 38, align="left")
        canvas.note(self._remarks(), head.trim(left=490), 22, align="right")
        self._paint_faces(canvas, card.inset(20).trim(top=60))

    def _remarks(self) -> str:
        busy = sum(pc.playing for pc in self.link.view.pcs if pc.online)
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

    def _call(self) -> None:
        station_commands.call_class(self.arcade, self.link)

    def _next_class(self) -> None:
        station_commands.sign_out(self.arcade, self.link)

    def _start(self) -> None:
        if not self.racers:
            self.app.push(Note(_("Live race"), _("Nobody has signed in on a linked PC yet.")))
            return
        race = self.link.start_race(self.game, self.racers)
        title = joined(_("Live race"), self.link.view.called)
        self.app.push(RaceScreen(self.arcade, self.link, race, self.games[self.game], title))
