"""The way to a live race. It imports the link only when it is taken."""

from functools import partial
from typing import TYPE_CHECKING

from game.desk.common.dialogs import menu
from game.desk.common.items import PushButton
from game.desk.common.page import DeskPage
from game.desk.hall.race_plan import RacePlan
from game.desk.pcs.page import other_pcs
from game.desk.pcs.status import main_link
from game.desk.tablets.opening import open_tablets
from game.i18n import _

if TYPE_CHECKING:
    from game.link.roles import MainLink


def open_race(over: DeskPage, plan: RacePlan | None = None) -> None:
    """Open the start line or, if no tablet or PC can join yet, ask which it is to be."""

    def start_race(link: "MainLink") -> None:
        from game.desk.hall.start_line import open_start_line

        open_start_line(over.arcade, link, plan)

    link = main_link(over.arcade)
    if link and link.view.can_race:
        start_race(link)
        return
    tablets = PushButton("tablets", _("Tablets"), partial(open_tablets, over, plan))
    pcs = PushButton("pcs", _("Other PCs"), over.opens(partial(other_pcs, start_race=start_race)))
    text = _("A live race needs tablets, or PCs that are linked by network.")
    over.app.push(menu(_("Live race"), tablets, pcs, text=text))
