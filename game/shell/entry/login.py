"""The log-in dialog, for players with a user name."""

from collections.abc import Iterator

from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade
from game.shell.entry.signing_in import OnSignedIn, sign_in
from game.ui.dialog import Dialog
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Field, Widget

LONGEST_PASSWORD = 40


class Login(Dialog):
    def __init__(self, arcade: Arcade, on_signed_in: OnSignedIn) -> None:
        super().__init__(_("Log in"), (540, 482), "user")
        self.on_signed_in = on_signed_in
        self.arcade = arcade
        self.user = TextBuffer()
        self.password = TextBuffer(limit=LONGEST_PASSWORD, secret=True)

    def widgets(self) -> Iterator[Widget]:
        first = self.body.trim(top=36).top(62)
        yield Field("user", _("Nickname or user name"), first, self.user)
        yield Field("password", _("Password"), first.move(0, 108), self.password, self._check)
        yield from self.cancel_or("enter", _("Go in"), self._check)

    def _check(self) -> None:
        user, password = self.user.text, self.password.text
        if not user.strip():
            self.problem, self.focus = _("Type your nickname or user name first."), "user"
        else:
            players = self.arcade.school.players
            self.in_background(
                lambda: players.sign_in(user, password),
                self._admit,
                self._refuse,
                wait=True,
                cpu_bound=True,
            )

    def _admit(self, player: Player) -> None:
        event = self.arcade.event
        if event.builtins if player.kind == "builtin" else event.guests:
            sign_in(self.arcade, player, self.on_signed_in)
        else:
            self._refuse(_("This account cannot play in today's event."))

    def _refuse(self, why: str) -> None:
        self.problem, self.password.text, self.focus = why, "", "password"
