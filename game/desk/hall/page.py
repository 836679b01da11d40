"""What can go on the projector: the rankings, a team game, a live race or a final."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import menu
from game.desk.common.items import PushButton, Tile
from game.desk.common.layouts import Form, Frame
from game.desk.common.page import DeskPage
from game.desk.hall.finals_page import FinalsPage
from game.desk.hall.team_game.choosing import ChooseTeamDeck
from game.desk.pcs.page import other_pcs
from game.desk.pcs.status import main_link
from game.desk.tablets.opening import open_tablets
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
        yield Tile("race", _("Live race"), note, self._race, icon="flag-checkered")
        note = _("The best 2, 4 or 8 come to the stage. The result decides the podium.")
        yield Tile("finals", _("Final"), note, self.opens(FinalsPage), icon="trophy")

    def _race(self) -> None:
        link = main_link(self.arcade)
        if link and link.view.can_race:
            from game.desk.hall.start_line import open_start_line

            open_start_line(self.arcade, link)
            return
        tablets = PushButton("tablets", _("Tablets"), partial(open_tablets, self))
        pcs = PushButton("pcs", _("Other PCs"), self.opens(other_pcs))
        text = _("A live race needs tablets, or PCs that are linked by network.")
        self.app.push(menu(_("Live race"), tablets, pcs, text=text))
