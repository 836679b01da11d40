"""Visits the screens that a crowd sees."""

from collections.abc import Iterator

from game.selfcheck.driver import Driver
from game.shell.hall.projector import Projector
from tools.qa.tours.staging import stage_event


def screens(player: Driver) -> Iterator[str]:
    stage_event(player.arcade.school)
    player.app.push(Projector(player.arcade))
    yield "projector"
    player.press("right")
    yield "projector-classes"
    player.press("escape")
