"""Commands for every station at once. Those that could cut a round short ask first."""

from game.desk.common.dialogs import Ask, Choose
from game.i18n import _, plural
from game.link.roles import MainLink
from game.shell.arcade import Arcade


def call_class(arcade: Arcade, link: MainLink) -> None:
    classes = {name: name for name in arcade.school.players.named_classes()}
    labels, text = {"": _("Every class"), **classes}, _("The other PCs show only its names.")
    chosen = link.view.called
    arcade.app.push(Choose(_("Call a class"), labels, link.call_class, chosen=chosen, text=text))


def sign_everyone_out(arcade: Arcade, link: MainLink) -> None:
    if warning := _still_playing(link):
        arcade.app.push(Ask(_("Sign everyone out"), warning, _("Sign out"), link.sign_everyone_out))
    else:
        link.sign_everyone_out()


def close_stations(arcade: Arcade, link: MainLink) -> None:
    text = f"{_('Recreo closes on every other PC.')} {_still_playing(link)}".strip()
    arcade.app.push(Ask(_("Close them"), text, _("Close them"), link.close_stations))


def _still_playing(link: MainLink) -> str:
    playing = sum(pc.playing for pc in link.view.pcs if pc.online)
    text = plural(
        "{n} pupil is in the middle of a round. It will be saved as it stands.",
        "{n} pupils are in the middle of a round. Each will be saved as it stands.",
        playing,
    )
    return text if playing else ""
