"""The ways to play a piece of work with the class."""

from functools import partial

from game.decks.card_deck import find_deck
from game.desk.common.dialogs import menu
from game.desk.common.items import PushButton
from game.desk.common.page import DeskPage
from game.desk.hall.opening import open_race
from game.desk.hall.race_plan import RacePlan
from game.desk.hall.team_game.choosing import play_in_teams
from game.desk.week.work import Work, audience_of
from game.i18n import _
from game.shell.arcade import Arcade


def ask_how(arcade: Arcade, work: Work) -> None:
    def let_them_play() -> None:
        arcade.app.show(arcade.welcome(arcade))

    def race(*, in_teams: bool) -> None:
        page = arcade.app.planned[-1]
        assert isinstance(page, DeskPage)
        if deck := find_deck(work.assignment.deck, arcade.school.decks.by_id()):
            audience = audience_of(work.assignment)
            in_class = arcade.school.players.in_class(audience.school_class)
            pupils = frozenset(audience.pupils or (each.id for each in in_class))
            open_race(page, RacePlan(deck, in_teams, pupils))

    ways = [
        PushButton(
            "teams",
            _("Team game, on the projector"),
            partial(play_in_teams, arcade, work.assignment.deck),
        ),
        PushButton("race", _("Live race, on tablets or PCs"), partial(race, in_teams=False)),
        PushButton("team-race", _("Team race, on tablets or PCs"), partial(race, in_teams=True)),
        PushButton("alone", _("Each pupil practises it"), let_them_play),
    ]
    arcade.app.push(menu(work.name, *ways))
