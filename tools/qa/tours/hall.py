"""Visits the screens that a crowd sees: the projector, a final and the podium that it decides."""

from collections.abc import Iterator

from game.desk.hall.page import HallPage
from game.desk.hall.stage import FinalStage
from game.desk.prizes.ceremony import Ceremony
from game.school.model import Play
from game.selfcheck.driver import Driver
from game.shell.hall.projector import Projector
from tools.qa.tours.staging import stage_event


def score(player: Driver, pupil: str, right: int, final: str = "") -> None:
    points = (-right, 50_000, 0)
    play = Play(
        "duel", "contest", "level=3", {"level": "3"}, "won", points, 60_000, True, {}, final=final
    )
    player.arcade.school.rounds.save(pupil, play)


def screens(player: Driver) -> Iterator[str]:
    arcade, school = player.arcade, player.arcade.school
    if not school.players.has_pupils():
        stage_event(school)
    player.app.push(Projector(arcade))
    yield "projector"
    played = school.rounds.who_played(arcade.event.id)
    score(player, next(p.id for p in school.players.in_class("3A") if p.id not in played), 30)
    yield "projector-risen"
    player.press("right")
    yield "projector-classes"
    player.app.replace(HallPage(arcade))
    yield "hall"
    player.click("finals")
    yield "finals"
    player.click("podium:0")
    yield "finals-how-many"
    player.click("choice:8")
    yield "final-bracket"
    stage, heats = player.sees(FinalStage), 0
    while heat := stage.heat:
        for number, pupil in enumerate(heat.waiting):
            score(player, pupil, 20 + (number + heats) % 3, heat.tag)
        player.wait(0.25)
        if (heats := heats + 1) == 5:
            yield "final-halfway"
    yield "final-won"
    player.app.replace(Ceremony(arcade))
    player.wait(0.25)
    player.press("enter", "enter", "enter")
    yield "ceremony-drum"
    player.press("enter", "enter", "enter")
    yield "ceremony-final"
    finals, prize = school.rankings.finals, school.rankings.prizes(arcade.event)[0]
    finals.cancel(stage.final)
    player.app.replace(FinalStage(arcade, finals.call(arcade.event.id, prize, 8, together=True)))
    yield "final-together"
    player.press("escape")
