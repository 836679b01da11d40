"""Opens the right page for this PC's role. The pages import the link, so they load late."""

from typing import TYPE_CHECKING

from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.desk.pcs.base import LinkPage, StartRace


def other_pcs(arcade: Arcade, start_race: "StartRace | None" = None) -> Screen:
    """An unlinked PC can take any role from the desk, but can only join from the welcome screen.

    With `start_race`, the main PC's page leads on to that race.
    """
    from game.desk.pcs.main_pc import MainPcPage
    from game.desk.pcs.station import StationPage
    from game.desk.pcs.unlinked import JoinPage, UnlinkedPage

    link = room_of(arcade).lasting_link
    if link is None:
        at_desk = any(isinstance(s, Screen) and s.behind_pin for s in arcade.app.planned)
        page: LinkPage = UnlinkedPage(arcade) if at_desk else JoinPage(arcade)
    else:
        page = MainPcPage(arcade, link) if link.is_main else StationPage(arcade, link)
    page.start_race = start_race or page.start_race
    return page
