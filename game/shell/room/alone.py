"""A PC that is not linked, and the one button that leads to linking it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.i18n import _
from game.shell.arcade import Arcade, OpenScreen
from game.shell.lone_room import Room
from game.shell.pin import AskPin
from game.ui.layout import Box
from game.ui.widgets import Button

if TYPE_CHECKING:
    from game.link.roles import Link
    from game.link.view import Poll
    from game.link.wire.network import Network


def loopback() -> "Network":
    from game.link.wire.network import LOOPBACK

    return LOOPBACK


class LinkableRoom(Room):
    """The room of an unlinked PC. It offers the link button, but imports none of the link.

    Only the real program hands over a `network` that reaches beyond this machine.
    """

    link: "Link | None" = None

    def __init__(
        self, arcade: Arcade, link_page: OpenScreen, network: Callable[[], "Network"] = loopback
    ) -> None:
        self.arcade = arcade
        self.link_page = link_page
        self.network = network

    @property
    def lasting_link(self) -> "Link | None":
        """The link, unless this PC is alone and has one only for its own tablets."""
        link = self.link
        return None if link and link.is_main and link.view.alone else link

    def button(self, box: Box) -> Button | None:
        return Button("link", "", box, self._open_link_page, icon="link")

    def _open_link_page(self) -> None:
        arcade = self.arcade

        def enter() -> None:
            arcade.app.push(self.link_page(arcade))

        if arcade.school.pin.is_set:
            arcade.app.push(AskPin(arcade, _("Other PCs"), enter))
        else:
            enter()


class GathersRacers:
    """A screen on the main PC. While it is open and `gathers`, pupils who sign in wait for it."""

    @property
    def gathers(self) -> bool:
        return False


class PollsTheRoom:
    """A screen on the main PC. While it is open, every seat follows its `poll`."""

    @property
    def poll(self) -> "Poll | None":
        return None


def room_of(arcade: Arcade) -> LinkableRoom:
    assert isinstance(arcade.room, LinkableRoom)
    return arcade.room
