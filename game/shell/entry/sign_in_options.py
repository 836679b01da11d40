"""The ways to sign in that today's event allows. A second player has the same ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import N_, _
from game.shell.arcade import Arcade
from game.shell.entry.class_list import find_your_name
from game.shell.entry.login import Login
from game.shell.entry.newcomer import welcome_newcomer
from game.shell.entry.signing_in import OnSignedIn
from game.ui.dialog import Dialog
from game.ui.screen import Screen
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Action, Button, Widget


class SignInOption(NamedTuple):
    name: str
    label: str  # marked with N_()
    icon: str
    action: Action


def sign_in_options(arcade: Arcade, on_signed_in: OnSignedIn) -> list[SignInOption]:
    """List the ways to sign in, the likeliest first."""
    event, players = arcade.event, arcade.school.players
    has_names = players.has_pupils() or (event.guests and bool(players.returning_guests()))

    def opens(screen: Callable[[Arcade, OnSignedIn], Screen]) -> Action:
        return lambda: arcade.app.push(screen(arcade, on_signed_in))

    options = []
    if has_names:
        options.append(SignInOption("play", N_("Play"), "play", opens(find_your_name)))
    if event.guests or event.builtins:
        options.append(SignInOption("login", N_("Log in"), "key", opens(Login)))
    if event.guests:
        options.append(SignInOption("new", N_("I'm new"), "paw-print", opens(welcome_newcomer)))
    return options


class PickSignIn(Dialog):
    def __init__(self, title: str, options: Sequence[SignInOption]) -> None:
        super().__init__(
            title, (680, 226 + 90 * len(options)), options[0].name if options else "cancel"
        )
        self.options = options

    def widgets(self) -> Iterator[Widget]:
        rows = self.body.inset(60, 10).rows(len(self.options), 20)
        for option, box in zip(self.options, rows, strict=True):
            label = _("Find your name") if option.name == "play" else _(option.label)
            colour = SUN if option is self.options[0] else WHITE
            yield Button(
                option.name,
                label,
                box,
                partial(self._choose, option),
                icon=option.icon,
                colour=colour,
            )
        yield Button("cancel", _("Cancel"), self.button_row.centred(260), self.back)

    def _choose(self, option: SignInOption) -> None:
        self.close()
        option.action()
