"""Commands for every station at once. Those that could cut a round short ask first."""

from collections.abc import Iterable

from game.desk.common.dialogs import Ask, Choose
from game.i18n import _, plural
from game.link.roles import MainLink
from game.link.view import LinkedPc, Tablet
from game.shell.arcade import Arcade


def call_class(arcade: Arcade, link: MainLink) -> None:
    classes = {name: name for name in arcade.school.players.named_classes()}
    labels = {"": _("Every class"), **classes}
    text = _("Tablets and the other PCs show only its names.")
    chosen = link.view.called
    arcade.app.push(Choose(_("Call a class"), labels, link.call_class, chosen=chosen, text=text))


def sign_everyone_out(arcade: Arcade, link: MainLink) -> None:
    if warning := still_playing(link.view.seats):
        arcade.app.push(Ask(_("Sign everyone out"), warning, _("Sign out"), link.sign_everyone_out))
    else:
        link.sign_everyone_out()


def close_stations(arcade: Arcade, link: MainLink) -> None:
    text = f"{_('Recreo closes on every other PC.')} {still_playing(link.view.seats)}".strip()
    arcade.app.push(Ask(_("Close them"), text, _("Close them"), link.close_stations))


def still_playing(seats: Iterable[LinkedPc | Tablet]) -> str:
    playing = sum(seat.playing for seat in seats)
    text = plural(
        "{n} pupil is in the middle of a round. It will be saved as it stands.",
        "{n} pupils are in the middle of a round. Each will be saved as it stands.",
        playing,
    )
    return text if playing else ""
