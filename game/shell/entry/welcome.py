"""The first screen: what the contest is, and the ways in and out."""

from collections.abc import Iterator

from game.i18n import _
from game.minigames.contract import Game
from game.shell import toolbar
from game.shell.arcade import Arcade
from game.shell.entry.class_list import PickClass
from game.shell.entry.credits import Credits
from game.shell.entry.login import Login
from game.shell.entry.newcomer import Newcomer
from game.shell.hall.rankings import RankingsPage
from game.shell.pin import AskPin, ChoosePin
from game.ui.canvas import Canvas
from game.ui.dialog import Confirm
from game.ui.layout import Box, around
from game.ui.screen import Screen
from game.ui.theme import PARTY, SUN, WHITE
from game.ui.widgets import Action, Button, Widget

TILTS = (5, -3, 2, -4, 4, -2)


class Welcome(Screen):
    def __init__(self, arcade: Arcade, *, slides_in: bool = True) -> None:
        super().__init__(slides_in=slides_in)
        self.arcade = arcade
        self.has_pupils = False

    def shown(self) -> None:
        self.has_pupils = self.arcade.school.players.has_pupils()
        self.focus = self._ways()[0][0]

    def _ways(self) -> list[tuple[str, str, Action]]:
        arcade, push, event = self.arcade, self.app.push, self.arcade.event
        ways: list[tuple[str, str, Action]] = []
        if self.has_pupils:
            ways.append(("play", _("Play"), lambda: push(PickClass(arcade))))
        if event.guests or event.builtins:
            ways.append(("login", _("Log in"), lambda: push(Login(arcade))))
        if event.guests:
            ways.append(("new", _("I'm new"), lambda: push(Newcomer(arcade))))
        return [*ways, ("exit", _("Exit"), self.app.supervisor.asked_to_close)]

    def _parts(self) -> list[Box]:
        """The logo, the words, the games and the buttons."""
        room = self.area.trim(top=56, bottom=14)
        return room.rows((128, 104, 160, 88), gap=12 + (room.h - 586) / 8)

    def widgets(self) -> Iterator[Widget]:
        ways, arcade, push = self._ways(), self.arcade, self.app.push
        widths = [200.0 if name == "exit" else 310.0 for name, _label, _action in ways]
        row = self._parts()[3].bottom(78).centred(min(1160, sum(widths) + 28 * (len(ways) - 1)))
        for (name, label, action), box in zip(ways, row.columns(widths, 28), strict=True):
            main = name == ways[0][0]
            yield Button(name, label, box, action, colour=SUN if main else WHITE, size=30)
        yield from toolbar.language_buttons(self.area)
        corner = self.area.right(5 * toolbar.SLOT - 12)
        yield from toolbar.comfort_buttons(arcade, corner)
        rankings, credits, desk = (toolbar.slot(corner, number) for number in (2, 3, 4))
        yield Button("rankings", "", rankings, lambda: push(RankingsPage(arcade)), icon="trophy")
        yield Button("credits", "", credits, lambda: push(Credits()), icon="info")
        yield Button("desk", "", desk, self._open_desk, icon="chalkboard-teacher", colour=PARTY[4])

    def paint(self, canvas: Canvas) -> None:
        logo, words, games, _buttons = self._parts()
        self._paint_logo(canvas, logo)
        event = self.arcade.event
        canvas.text(event.name or _("World Maths Day"), words.top(50), 40, may_cut=True)
        welcome = event.welcome or _("Games for quick thinkers. Can you beat the PC?")
        canvas.text(welcome, words.trim(top=48), 24, heavy=False, may_cut=True)
        open_games = self.arcade.open_games()
        row = games.centred(min(games.w, 440 * len(open_games)), min(games.h, 176))
        for game, box in zip(open_games, row.columns(len(open_games), 22), strict=True):
            _paint_game(canvas, game, box)

    def _paint_logo(self, canvas: Canvas, box: Box) -> None:
        for number, (letter, tilt) in enumerate(zip("RECREO", TILTS, strict=True)):

            def paint(on: Canvas, tile: Box, letter: str = letter, number: int = number) -> None:
                on.sticker(tile.trim(bottom=8), PARTY[number % 5], radius=22, shadow=8, outline=4)
                on.text(letter, tile.trim(bottom=6), 72)

            x, y = box.centre
            picture = canvas.sprite(("logo", number), (106, 114), paint, tilt)
            canvas.place(picture, (x + (number - 2.5) * 115, y + 6))

    def back(self) -> None:
        close = self.app.supervisor.asked_to_close
        if self.arcade.kiosk:
            close()
        else:
            self.app.push(Confirm(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), close))

    def _open_desk(self) -> None:
        arcade = self.arcade

        def enter() -> None:
            self.app.push(arcade.desk(arcade))

        if arcade.school.pin.is_set:
            self.app.push(AskPin(arcade, _("Teacher's desk"), enter))
        else:
            self.app.push(ChoosePin(arcade, enter))


def _paint_game(canvas: Canvas, game: Game, box: Box) -> None:
    canvas.sticker(box)
    icon = around((box.x + 60, box.centre[1]), min(84, box.w / 4))
    canvas.sticker(icon, game.colour, shadow=0)
    canvas.icon(game.icon, icon.centre, icon.w * 0.6)
    words = box.trim(left=icon.x2 + 16 - box.x, right=14).centred(h=116)
    canvas.text(_(game.title), words.top(34), 26, align="left")
    canvas.note(_(game.blurb), words.trim(top=36), 20, align="left")
