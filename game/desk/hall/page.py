"""What can go on the projector: the rankings, a live race or a final."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.dialogs import Note, Suggestion
from game.desk.common.items import Tile
from game.desk.common.layouts import Form, Frame
from game.desk.common.page import DeskPage
from game.desk.hall.finals_page import FinalsPage
from game.desk.pcs.page import other_pcs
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
        note = _("A whole class starts together on linked PCs. It counts as each pupil's try.")
        yield Tile("race", _("Live race"), note, self._race, icon="flag-checkered")
        note = _("The best 2, 4 or 8 come to the stage. The result decides the podium.")
        yield Tile("finals", _("Final"), note, self.opens(FinalsPage), icon="trophy")

    def _race(self) -> None:
        link = main_link(self.arcade)
        if link is None or not link.view.listening:
            text = _("A live race needs PCs that are linked by network.")
            self.app.push(Suggestion(_("Live race"), text, _("Other PCs"), self.opens(other_pcs)))
            return
        from game.desk.hall.start_line import StartLine, race_games

        if race_games(self.arcade):
            self.app.push(StartLine(self.arcade, link))
        else:
            text = _("A live race is a Contest round. Open a game's Contest under Event first.")
            self.app.push(Note(_("Live race"), text))
