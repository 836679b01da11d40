"""A class list with staff, leavers and passwords; next year's list; and the old one by mistake."""

import random
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.selfcheck.driver import Driver
from tools.qa.tours.desk import GIVEN, PIN, SURNAMES


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    player.click("desk")
    player.type(f"{PIN}\n{PIN}\n")
    for name in _screens(player, scratch):
        player.wait(0.5)
        yield f"lists-{name}"


def _screens(player: Driver, scratch: Path) -> Iterator[str]:
    def drop(name: str, text: str, encoding: str = "utf-8") -> None:
        (scratch / name).write_text(text, encoding)
        player.send(pygame.Event(pygame.DROPFILE, file=str(scratch / name)))

    drop("2026.csv", _school(0))
    yield "preview"
    player.click("left-out")
    player.click(_first(player, "row:"))
    yield "left-out"
    player.click("done", "import", "cancel")
    drop("2027.csv", _school(1))
    yield "later"
    player.click("import")
    yield "moved"
    player.click(_first(player, "move:"))
    yield "one-move"
    player.click("choice:stay", "tab:new")
    yield "new"
    player.click("tab:left")
    player.click(_first(player, "leaver:"))
    yield "left"
    player.click("import")
    yield "followed"
    player.click("cancel")
    drop("2026.csv", _school(0))
    player.click("import")
    yield "last-year"
    player.click("import")
    yield "sure"
    player.press("escape", "escape", "escape")
    drop("klas.csv", "Name;Voornaam;Klas\nJanssen;Lotte;4A\nde Wit;Daan;4B\n")
    yield "questions"
    player.click("import")
    yield "question"
    player.press("escape", "escape")
    drop("mac.csv", "Nombre;Clase\nIñaki Núñez;4A\n", "mac_roman")
    yield "unreadable"
    player.click("accents")
    yield "encoding"
    player.press("escape", "escape")
    drop("late.csv", "Alumno\nVIDAL ROCA LUCÍA\nOTERO PUIG HUGO\nTotal: 2\n")
    player.click("import", "choice:SURNAME_FIRST")
    yield "every-question"
    player.click("changes")
    yield "some-classes"


def _first(player: Driver, prefix: str) -> str:
    return next(name for name in player.names() if name.startswith(prefix))


def _school(years_on: int) -> str:
    rng = random.Random(1)
    lines = ["Apellidos;Nombre;Grupo;Contraseña;Perfil;Estado"]
    for number in range(7 * 24):
        name, year = f"{' '.join(rng.sample(SURNAMES, 2))};{rng.choice(GIVEN)}", number // 24
        role = "Profesorado" if number % 48 == 30 else "Alumnado"
        status = "Trasladada" if number % 50 == 27 else "Alta"
        if 1 <= year + years_on <= 6:
            group = f"{year + years_on}º Primaria {'AB'[number % 2]}"
            lines.append(f"{name};{group};rana{number};{role};{status}")
    return "\n".join([*lines, "Página 1 de 1"])
