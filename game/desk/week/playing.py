"""The ways to play a piece of work with the class."""

from game.desk.common.dialogs import menu
from game.desk.common.items import PushButton
from game.desk.week.work import Work
from game.i18n import _
from game.shell.arcade import Arcade


def ask_how(arcade: Arcade, work: Work) -> None:
    def let_them_play() -> None:
        arcade.app.show(arcade.welcome(arcade))

    alone = PushButton("alone", _("Each pupil practises it"), let_them_play)
    arcade.app.push(menu(work.name, alone))
