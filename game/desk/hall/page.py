"""What can go on the projector: the rankings, a team game, a live race or a final."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.items import Tile
from game.desk.common.layouts import Form, Frame
from game.desk.common.page import DeskPage
from game.desk.hall.finals_page import FinalsPage
from game.desk.hall.opening import open_race
from game.desk.hall.team_game.choosing import ChooseTeamDeck
from game.desk.pcs.status import main_link
from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.hall.projector import Projector


class HallPage(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "race" if main_link(arcade) else "projector")

    def content(self) -> Frame:
        return Frame(_("Hall screen"), Form(self._tiles()))

    def _tiles(self) -> Iterator[Tile]:
        note = _("The best of each age group, in turn. They move as results arrive.")
        show = partial(self.start_show, Projector)
        yield Tile("projector", _("Rankings"), note, show, icon="projector-screen")
        note = _("One question at a time, for 2 to 4 teams. One PC and a projector are enough.")
        yield Tile(
            "team-game", _("Team game"), note, self.opens(ChooseTeamDeck), icon="users-three"
        )
        note = _("A whole class starts together on tablets or PCs, alone or in teams.")
        yield Tile("race", _("Live race"), note, partial(open_race, self), icon="flag-checkered")
        note = _("The best 2, 4 or 8 come to the stage. The result decides the podium.")
        yield Tile("finals", _("Final"), note, self.opens(FinalsPage), icon="trophy")
