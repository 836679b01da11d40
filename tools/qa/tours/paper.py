"""Visits the diplomas' preview: as a sample, with the school's name and logo, and in grey."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pygame

from game.desk.common.picker import LAST_FOLDER
from game.desk.prizes.diplomas import DiplomasPage
from game.selfcheck.driver import Driver
from game.ui import emoji
from tools.qa.tours.staging import stage_event


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    for name in _screens(player, scratch / "pictures"):
        player.wait(0.75)
        yield f"paper-{name}"


def _screens(player: Driver, folder: Path) -> Iterator[str]:
    school = player.arcade.school
    folder.mkdir(parents=True)
    pygame.image.save(emoji.render("animals/owl", 900), folder / "logo.png")
    (folder / "broken.png").write_bytes((folder / "logo.png").read_bytes()[:900])
    school.settings.set(LAST_FOLDER, str(folder))
    player.app.push(DiplomasPage(player.arcade))
    yield "sample"
    stage_event(school)
    school.events.save(replace(school.events.current(), name="Olimpiada de Cálculo"))
    player.click("school")
    player.type("CEIP Plurilingüe do Faro Vello")
    yield "school-name"
    player.click("ok", "logo")
    yield "logo-picker"
    player.click("item:broken.png")
    yield "logo-refused"
    player.click("ok", "logo", "item:logo.png")
    yield "winner"
    player.click("who:everyone", "grey")
    yield "everyone-in-grey"
    player.click("who:winners", "print", "save")
    yield "saved"
    player.click("ok")
    player.press("escape")
