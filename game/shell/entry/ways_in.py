"""The ways to sign in that today's event allows. A second player has the same ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.i18n import N_, _
from game.shell.arcade import Arcade
from game.shell.entry.signing_in import Admitted
from game.ui.dialog import Dialog
from game.ui.theme import SUN, WHITE
from game.ui.widgets import Action, Button, Widget


class WayIn(NamedTuple):
    name: str
    label: str  # marked with N_()
    icon: str
    action: Action


def ways_in(arcade: Arcade, admitted: Admitted) -> list[WayIn]:
    """The likeliest first."""
    event, players = arcade.event, arcade.school.players
    has_names = players.has_pupils() or (event.guests and bool(players.returning_guests()))
    ways = (
        (has_names, "play", N_("Play"), "play", _find_name),
        (event.guests or event.builtins, "login", N_("Log in"), "key", _log_in),
        (event.guests, "new", N_("I'm new"), "paw-print", _join),
    )
    return [
        WayIn(name, label, icon, partial(go, arcade, admitted))
        for is_open, name, label, icon, go in ways
        if is_open
    ]


# Each screen is imported when it is first wanted, so that the welcome screen comes up sooner.


def _find_name(arcade: Arcade, admitted: Admitted) -> None:
    from game.shell.entry.class_list import find_your_name

    arcade.app.push(find_your_name(arcade, admitted))


def _log_in(arcade: Arcade, admitted: Admitted) -> None:
    from game.shell.entry.login import Login

    arcade.app.push(Login(arcade, admitted))


def _join(arcade: Arcade, admitted: Admitted) -> None:
    from game.shell.entry.newcomer import Newcomer

    arcade.app.push(Newcomer(arcade, admitted))


class PickWayIn(Dialog):
    def __init__(self, title: str, ways: Sequence[WayIn]) -> None:
        super().__init__(title, (680, 226 + 90 * len(ways)), ways[0].name if ways else "cancel")
        self.ways = ways

    def widgets(self) -> Iterator[Widget]:
        rows = self.body.inset(60, 10).rows(len(self.ways), 20)
        for way, box in zip(self.ways, rows, strict=True):
            label = _("Find your name") if way.name == "play" else _(way.label)
            colour = SUN if way is self.ways[0] else WHITE
            yield Button(
                way.name, label, box, partial(self._take, way), icon=way.icon, colour=colour
            )
        yield Button("cancel", _("Cancel"), self.button_row.centred(260), self.back)

    def _take(self, way: WayIn) -> None:
        self.close()
        way.action()
