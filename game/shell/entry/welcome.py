"""The first screen: today's games and contest, and the buttons to sign in."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.i18n import N_, _, plural
from game.minigames.contract import CONTEST, Game
from game.school.model import OPEN_EVENT
from game.shell import toolbar
from game.shell.arcade import Arcade
from game.shell.entry.credits import Credits
from game.shell.entry.sign_in_options import PickSignIn, SignInOption, sign_in_options
from game.shell.entry.signing_in import SignedIn
from game.shell.hall.rankings import RankingsPage
from game.shell.pin import ask_for_pin
from game.ui.canvas import Canvas
from game.ui.dialog import Confirm
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import CREAM, MUTED, PARTY, SUN, WHITE, Colour
from game.ui.widgets import Button, Widget

TILTS = (5, -3, 2, -4, 4, -2)


class Welcome(Screen):
    def __init__(self, arcade: Arcade, *, slides_in: bool = True) -> None:
        super().__init__(slides_in=slides_in)
        self.arcade = arcade
        self._sign_ins: list[SignInOption] = []
        self._sign_ins_at = -1
        self._seen: tuple[int, str] = (-1, "")
        self._main_button = ""
        # At the start, the register is first read on the worker: a large school's takes a while.
        self._knows_players = slides_in

    @property
    def sign_ins(self) -> list[SignInOption]:
        """The ways to sign in. Cached until the school changes, since it scans every player."""
        if self._knows_players and self._sign_ins_at != self.arcade.school.changes:
            self._sign_ins_at = self.arcade.school.changes
            self._sign_ins = sign_in_options(self.arcade, self._start_turn)
        return self._sign_ins

    def shown(self) -> None:
        if self._knows_players:
            self.focus = self._main_button = self.sign_ins[0].name if self.sign_ins else "exit"
        else:
            self.in_background(self.arcade.school.players.has_pupils, self._players_read)

    def _players_read(self, _has_pupils: bool) -> None:
        self._knows_players = True
        self.shown()

    def step(self) -> None:
        """Redraw when a linked PC sends pupils, an event or a new status."""
        now = (self.arcade.school.changes, self.arcade.room.status())
        if now != self._seen:
            self._seen, self.stale = now, True
            if self._knows_players:
                chosen = self.focus if self.focus != self._main_button else ""
                self.shown()
                self.focus = chosen or self.focus

    def _start_turn(self, signed_in: SignedIn, game: Game | None = None) -> None:
        from game.shell.lobby import start_turn  # imported late, to keep the start quick

        start_turn(self.arcade, signed_in, game)

    def _choose(self, game: Game) -> None:
        sign_ins = sign_in_options(self.arcade, partial(self._start_turn, game=game))
        if len(sign_ins) == 1 or (sign_ins and self.arcade.school.players.has_pupils()):
            sign_ins[0].action()
        elif sign_ins:
            self.app.push(PickSignIn(_("Who is playing?"), sign_ins))

    def _parts(self) -> list[Box]:
        """The logo, the words, the games, the contest's rule and the buttons."""
        room = self.area.trim(top=58, bottom=2)
        return room.rows((118, 100, 190, 52, 80), gap=10 + (room.h - 586) / 9)

    def _room_button(self) -> Box:
        return toolbar.slot(self.area, len(i18n.LANGUAGES)).move(20, 0)

    def widgets(self) -> Iterator[Widget]:
        arcade, (_logo, _words, games, _rule, foot) = self.arcade, self._parts()
        leave = SignInOption(
            "exit", N_("Exit"), "door-open", self.arcade.app.supervisor.asked_to_close
        )
        sign_ins = [*self.sign_ins, leave] if arcade.at_pc else self.sign_ins
        widths = [200.0 if option.name == "exit" else 310.0 for option in sign_ins]
        row = foot.bottom(76).centred(min(1160, sum(widths) + 28 * (len(sign_ins) - 1)))
        for option, box in zip(
            sign_ins if self._knows_players else (), row.columns(widths, 28), strict=False
        ):
            colour = SUN if option.name == self._main_button else WHITE
            yield Button(
                option.name,
                _(option.label),
                box,
                option.action,
                icon=option.icon,
                colour=colour,
                size=30,
            )
        yield from toolbar.language_buttons(self.area)
        if button := arcade.room.button(self._room_button()):
            yield button
        corner = self.area.right((5 if arcade.at_pc else 4) * toolbar.SLOT - 12)
        yield from toolbar.comfort_buttons(arcade, corner)
        rankings, credits, desk = (toolbar.slot(corner, number) for number in (2, 3, 4))
        yield Button("rankings", "", rankings, self._open_rankings, icon="trophy")
        yield Button("credits", "", credits, self._open_credits, icon="info")
        if arcade.at_pc:
            icon = "chalkboard-teacher"
            yield Button("desk", "", desk, self._open_desk, icon=icon, colour=PARTY[4])
        open_games = arcade.open_games()
        row = games.centred(min(games.w, 480 * len(open_games)), min(games.h, 210))
        for game, box in zip(open_games, row.columns(len(open_games), 22), strict=True):
            face = partial(_paint_game, game, CONTEST in arcade.open_modes(game))
            yield Button(f"game:{game.id}", "", box, partial(self._choose, game), face=face)

    def _title(self) -> str:
        """A school with a class list plays every week, and not only on its maths day."""
        event, players = self.arcade.event, self.arcade.school.players
        weekly = event.id == OPEN_EVENT and self._knows_players and players.has_pupils()
        return event.name or (_("Time to play!") if weekly else _("World Maths Day"))

    def paint(self, canvas: Canvas) -> None:
        logo, words, _games, rule, _buttons = self._parts()
        self._paint_logo(canvas, logo)
        event = self.arcade.event
        canvas.text(self._title(), words.top(50), 40, may_cut=True)
        welcome = event.welcome or _("Games for quick thinkers. Can you beat the PC?")
        canvas.text(welcome, words.trim(top=48), 24, heavy=False, may_cut=True)
        canvas.text(self._contest_rule(), rule.inset(20, 0), 22, heavy=False)
        status = self.area.top(52).trim(
            left=self._room_button().x2 + 14 - self.area.x, right=5 * toolbar.SLOT
        )
        canvas.text(
            self.arcade.room.status(), status, 20, MUTED, align="left", heavy=False, may_cut=True
        )

    def _contest_rule(self) -> str:
        arcade, event = self.arcade, self.arcade.event
        if not any(CONTEST in arcade.open_modes(game) for game in arcade.games.values()):
            return ""
        tries = _("Play Contest as often as you like: your best round counts.")
        if event.tries:
            tries = plural(
                "You have one ranked try at each Contest.",
                "You have {n} ranked tries at each Contest, and your best counts.",
                event.tries,
            )
        podium = _("The top three reach the podium.")
        if event.divisions:
            podium = _("The top three of each age group win.")
        return f"{tries} {podium}"

    def _paint_logo(self, canvas: Canvas, box: Box) -> None:
        x, y = box.centre
        for number, (letter, tilt) in enumerate(zip("RECREO", TILTS, strict=True)):
            paint = partial(_paint_logo_tile, letter, PARTY[number % len(PARTY)])
            picture = canvas.sprite(("logo", number), (106, 114), paint, tilt)
            canvas.place(picture, (x + (number - 2.5) * 115, y + 6))

    def back(self) -> None:
        close = self.arcade.app.supervisor.asked_to_close
        if self.arcade.kiosk:
            close()
        elif self.arcade.at_pc:
            self.app.push(Confirm(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), close))

    def _open_rankings(self) -> None:
        self.app.push(RankingsPage(self.arcade))

    def _open_credits(self) -> None:
        self.app.push(Credits())

    def _open_desk(self) -> None:
        arcade = self.arcade

        def enter() -> None:
            self.app.push(arcade.desk(arcade))

        ask_for_pin(arcade, _("Teacher's desk"), enter)


def _paint_logo_tile(letter: str, colour: Colour, canvas: Canvas, box: Box) -> None:
    canvas.sticker(box.trim(bottom=8), colour, radius=22, shadow=8, outline=4)
    canvas.text(letter, box.trim(bottom=6), 72)


def _paint_game(game: Game, ranked: bool, canvas: Canvas, box: Box) -> None:
    """Draw a game's card, with how to win it if it has a Contest."""
    goal = _(game.how_to_win) if ranked else ""
    about = box.inset(16, 12).trim(bottom=62 if goal else 0)
    icon = about.left(84).centred(h=84)
    canvas.sticker(icon, game.colour, shadow=0)
    canvas.icon(game.icon, icon.centre, icon.w * 0.6)
    words = about.trim(left=100).centred(h=106)
    canvas.text(_(game.title), words.top(34), 26, align="left")
    canvas.note(_(game.blurb), words.trim(top=34), 20, align="left")
    if goal:
        strip = box.inset(12).bottom(56)
        canvas.patch(strip, CREAM, 12)
        canvas.icon("trophy", strip.left(52).centre, 28)
        canvas.text(goal, strip.trim(2, 2, 50, 8), 20, align="left", heavy=False)
