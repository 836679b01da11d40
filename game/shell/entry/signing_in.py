"""The last steps of signing in: the secret pictures, the age, the room, and the last choices."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade
from game.shell.entry.age import AskAge
from game.shell.entry.secret import AskSecret
from game.shell.turn import recall_choices
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog, Message
from game.ui.screen import Screen
from game.ui.widgets import Action, Button, Widget


class SignedIn(NamedTuple):
    player: Player
    choices: Mapping[str, Any]
    with_a_friend: bool = False


# What comes after any of the ways in: the lobby, or a seat as the second player.
OnSignedIn = Callable[[SignedIn], object]


def sign_in(
    arcade: Arcade, player: Player, on_signed_in: OnSignedIn, *, with_a_friend: bool = False
) -> None:
    """Let a player in, after any secret pictures. Their age is asked only on an ordinary day."""
    school = arcade.school
    has_secret = school.belongings.has_secret(player.id)

    def admitted(choices: Mapping[str, Any]) -> None:
        if not has_secret and school.belongings.has_secret(player.id):  # it has only just come
            sign_in(arcade, player, on_signed_in, with_a_friend=with_a_friend)
        else:
            on_signed_in(SignedIn(player, choices, with_a_friend))

    go_on: Action = partial(_ask_the_room, arcade, player, admitted)
    if arcade.is_ordinary_day and not school.events.age_band(player):
        go_on = partial(_ask_age, arcade, player, go_on)
    if has_secret:
        arcade.app.push(AskSecret(arcade, player, go_on))
    else:
        go_on()


def _ask_age(arcade: Arcade, player: Player, then: Action) -> None:
    """For a pupil whose class does not show how old they are."""

    def stated(_none: None) -> None:
        page.close()
        then()

    def state(band: str) -> None:
        job = partial(arcade.school.belongings.state_age, player.id, band)
        page.in_background(job, stated, lambda _why: page.close(), wait=True)

    arcade.app.push(page := AskAge(state))


def _ask_the_room(
    arcade: Arcade, player: Player, admitted: Callable[[Mapping[str, Any]], object]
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
        screen.in_background(partial(recall_choices, arcade.school, player), admitted, wait=True)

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
