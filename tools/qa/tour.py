"""Every screen, in tours that each start on a new data folder.

A tour yields the name of each screen while it is showing. The layout tests and the screenshots
follow them.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from game.selfcheck.driver import Driver
from tools.qa.tours import (
    desk,
    duel,
    hall,
    lists,
    mines,
    paper,
    path,
    progress,
    room,
    set_work,
    shell,
    team_game,
    week,
    words,
)

Tour = Callable[[Driver, Path], Iterator[str]]


def _unhurried(screens: Callable[[Driver], Iterator[str]], *, log_in: bool = False) -> Tour:
    def tour(player: Driver, scratch: Path) -> Iterator[str]:
        if log_in:
            player.log_in()
        for name in screens(player):
            player.wait(0.75)
            yield name

    return tour


TOURS: dict[str, Tour] = {
    "shell": _unhurried(shell.screens),
    "path": _unhurried(path.screens),
    "set-work": _unhurried(set_work.screens),
    "duel": _unhurried(duel.screens, log_in=True),
    "words": _unhurried(words.screens, log_in=True),
    "mines": _unhurried(mines.screens, log_in=True),
    "hall": _unhurried(hall.screens),
    "room": _unhurried(room.screens),
    "desk": desk.tour,
    "week": week.tour,
    "teams": team_game.tour,
    "progress": progress.tour,
    "paper": paper.tour,
    "lists": lists.tour,
}


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    """The children's screens at one go, on one data folder."""
    for game in ("duel", "words", "mines"):
        yield from TOURS[game](player, scratch)
        player.click("finish")
    yield from TOURS["shell"](player, scratch)
    player.press("escape")
    yield from TOURS["hall"](player, scratch)
