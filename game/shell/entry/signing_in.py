"""The last step of signing in: ask the room, then read the player's last choices."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade
from game.shell.turn import recall_choices
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog, Message
from game.ui.screen import Screen
from game.ui.widgets import Button, Widget


class SignedIn(NamedTuple):
    player: Player
    choices: Mapping[str, Any]
    with_a_friend: bool = False


# What comes after any of the ways in: the lobby, or a seat as the second player.
OnSignedIn = Callable[[SignedIn], object]


def sign_in(
    arcade: Arcade, player: Player, on_signed_in: OnSignedIn, *, with_a_friend: bool = False
) -> None:
    app, asking = arcade.app, WaitingForRoom()

    def answer(refusal: str) -> None:
        if asking not in app.planned:
            return  # they gave up waiting
        asking.close()
        if refusal:
            app.push(Message(_("Not just now"), refusal))
            return
        screen = app.planned[-1]
        assert isinstance(screen, Screen)
        screen.in_background(
            partial(recall_choices, arcade.school, player),
            lambda choices: on_signed_in(SignedIn(player, choices, with_a_friend)),
            wait=True,
        )

    app.push(asking)
    if arcade.turn and arcade.turn.player.id == player.id:
        answer(_("You are already playing. Let your friend find their own name."))
    else:
        arcade.room.admit(player, answer)


class WaitingForRoom(Dialog):
    """Shown while the main PC is asked. A PC by itself answers before this is drawn."""

    def __init__(self) -> None:
        super().__init__(_("One moment…"), (560, 300), "")

    def widgets(self) -> Iterator[Widget]:
        yield Button("cancel", _("Cancel"), self.button_row.centred(260), self.back)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.icon("hourglass-medium", self.body.centre, 56)
