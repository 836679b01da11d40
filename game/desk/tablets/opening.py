"""The way to the Tablets page. It imports the link and the tablets only when it is taken."""

from game.desk.common.page import DeskPage
from game.desk.hall.race_plan import RacePlan


def open_tablets(over: DeskPage, plan: RacePlan | None = None) -> None:
    from game.desk.tablets.page import show_tablets

    show_tablets(over, plan)
