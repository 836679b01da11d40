"""The ways to play a piece of work with the class."""

from functools import partial

from game.desk.common.dialogs import menu
from game.desk.common.items import PushButton
from game.desk.hall.team_game.choosing import play_in_teams
from game.desk.week.work import Work
from game.i18n import _
from game.shell.arcade import Arcade


def ask_how(arcade: Arcade, work: Work) -> None:
    def let_them_play() -> None:
        arcade.app.show(arcade.welcome(arcade))

    alone = PushButton("alone", _("Each pupil practises it"), let_them_play)
    teams = PushButton(
        "teams", _("Team game"), partial(play_in_teams, arcade, work.assignment.deck)
    )
    arcade.app.push(menu(work.name, teams, alone))
