"""Putting a link in charge of the arcade, and taking it away."""

from game.link.roles import Link
from game.shell.arcade import Arcade
from game.shell.room.alone import LinkableRoom, room_of
from game.shell.room.linked import LinkedRoom


def use_link(arcade: Arcade, link: Link | None) -> None:
    old = room_of(arcade)
    if link is None:
        arcade.room = LinkableRoom(arcade, old.link_page, old.network)
    else:
        arcade.room = LinkedRoom(arcade, old.link_page, old.network, link)
