"""Walks through every screen of the teacher's desk, for layout checks and screenshots."""

import random
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.desk.common.picker import LAST_FOLDER
from game.desk.common.progress_bar import Working
from game.desk.prizes.ceremony import Ceremony
from game.i18n import _
from game.minigames.contract import CONTEST
from game.school import exchange, model
from game.school.school import School
from game.selfcheck.driver import Driver
from game.shell.entry.welcome import Welcome
from game.shell.turn import category

PIN = "2580"
CLASSES = (
    "3º Primaria A", "3º Primaria B", "4º Primaria A", "4º Primaria B", "5º Primaria", "6A",
    "1º ESO A", "1º ESO B", "2º ESO", "4º ESO", "1º Bach", "Aula Arco Iris",
)  # fmt: skip
GIVEN = (
    "Lucía", "Hugo", "Martina", "Mateo", "Noa", "Iago", "Uxía", "Pau", "Núria", "Youssef", "Aitana",
    "Brais", "Salma", "Andrei", "Montserrat", "Xoán", "Carla", "Wei", "María del Carmen", "Oriol",
)  # fmt: skip
SURNAMES = (
    "García", "Fernández", "Núñez", "Vidal", "Puig", "Castro", "El Amrani", "Popescu", "Otero",
    "Rodríguez", "Ferrer", "Souto", "Domínguez", "Roca", "Iglesias", "Soler",
)  # fmt: skip


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    """From the welcome screen of a new data folder, and back to it."""
    stick = fill_stick(scratch / "USB")
    player.arcade.school.settings.set(LAST_FOLDER, str(stick))
    player.click("desk")
    player.type(f"{PIN}\n{PIN}\n")
    for part in (_before, _files, _during, _after):
        for name in part(player, stick):
            player.wait(0.5)
            yield f"desk-{name}"
    player.sees(Welcome)


def _before(player: Driver, stick: Path) -> Iterator[str]:
    yield "empty"
    yield from _peek(player, "needs-event", "divisions")
    yield from _peek(player, "no-winners", "ceremony")
    player.click("class-list")
    yield "picker"
    yield from _peek(player, "refusal", "item:empty.csv")
    player.click("class-list")
    yield from _peek(player, "unclear-list", "item:unclear.csv")
    player.click("class-list")
    yield from _peek(player, "one-class-list", "item:3A.csv")
    player.click("class-list", "item:pupils.csv")
    yield "class-list"
    yield from _peek(player, "column", "column:1")
    player.click("import")
    yield "imported"
    player.click("yes")
    yield "event"
    yield from _peek(player, "language", "language")
    yield from _peek(player, "flag", "flag")
    player.click("events")
    yield "events"
    yield from _peek(player, "afresh", "afresh")
    player.click("back", "divisions")
    yield "divisions"
    yield from _peek(player, "suggest", "suggest")
    yield from _peek(player, "option", _first(player, "option:"))
    player.click("class:Aula Arco Iris", "done")
    yield "ready"


def _files(player: Driver, stick: Path) -> Iterator[str]:
    player.click("word-lists")
    player.send(pygame.Event(pygame.DROPFILE, file=str(stick / "animals.txt")))
    yield "word-language"
    player.click("choice:es")
    yield "word-lists"
    yield from _peek(player, "remove-list", "remove:es")
    player.click("back", "save-event")
    yield "save"
    # The tour's worker takes no time, so the dialog is put up by itself.
    player.app.push(working := Working(_("Saving…")))
    working.report(0.6)
    yield "working"
    working.close()
    player.send()
    player.click("save")
    yield "saved"
    player.click("ok", "save-event")
    yield from _peek(player, "replace", "save")
    player.click("back")
    (event_file,) = stick.glob(f"*{exchange.SUFFIX}")
    player.send(pygame.Event(pygame.DROPFILE, file=str(event_file)))
    yield "dropped"
    player.click("choice:event")
    yield "event-opened"
    player.click("ok")
    yield from _peek(player, "play", "play")
    _play_the_day(player, stick, event_file)
    player.click("merge")
    yield "merge-empty"
    player.click("choose", "all")
    yield "pick-many"
    player.click("open")
    yield "merge"
    player.click("back")
    yield "home"


def _during(player: Driver, _stick: Path) -> Iterator[str]:
    player.click("players")
    yield "players"
    yield from _peek(player, "classes", "class")
    yield from _peek(player, "add-pupil", "add")
    player.type("progra01\n")
    yield "account"
    yield from _peek(player, "password", "password")
    yield from _peek(player, "rename", "edit")
    player.click("back", "back", "set-aside")
    yield "set-aside"
    player.click(_first(player, "round:"))
    yield "player"
    for name in ("edit", "time", "grant", "erase"):
        yield from _peek(player, f"player-{name}", name)
    player.click(_first(player, "round:"))
    yield "round"
    player.click("move")
    yield "whose-round"
    yield from _peek(player, "move", _first(player, "player:"))
    player.click("back", "cancel", "back", "back", "this-pc")
    yield "this-pc"
    yield from _peek(player, "change-pin", "pin")
    yield from _peek(player, "quit", "quit")
    player.click("back", "projector")
    yield "projector"
    player.click("back", "desk")
    player.type(f"{PIN}\n")


def _after(player: Driver, _stick: Path) -> Iterator[str]:
    yield from _peek(player, "export", "export")
    yield from _peek(player, "diplomas", "diplomas")
    yield from _peek(player, "report", "report")
    player.click("erase")
    yield "erase"
    yield from _peek(player, "erase-pin", "yes")
    player.click("ceremony")
    yield "ceremony-start"
    player.click("next")
    yield "ceremony-third"
    player.click("next", "next")
    player.wait(1)
    yield "ceremony-first"
    ceremony = player.sees(Ceremony)
    while ceremony.at < len(ceremony.slides) - 1:
        player.click("next")
    yield "ceremony-end"
    player.click("next")


def _peek(player: Driver, name: str, button: str) -> Iterator[str]:
    player.click(button)
    yield name
    player.press("escape")


def _first(player: Driver, prefix: str) -> str:
    return next(name for name in player.names() if name.startswith(prefix))


def fill_stick(stick: Path) -> Path:
    for folder in ("2026-27", "Fotos"):
        (stick / folder).mkdir(parents=True)
    rng = random.Random(1)
    lines = ["Nº;Apellidos;Nombre;Clase;Fecha de nacimiento"]
    for number in range(300):
        surnames, group = " ".join(rng.sample(SURNAMES, 2)), CLASSES[number // 25]
        lines.append(f"{number + 1};{surnames};{rng.choice(GIVEN)};{group};01/02/2015")
    files = {
        "pupils.csv": "\n".join(lines),
        "unclear.csv": "Nombre;Nombre;Clase\nLucía Vidal;Carla Roca;3A\nHugo Otero;Pau Puig;3A\n",
        "3A.csv": "Alumno\nVIDAL ROCA LUCIA\nOTERO PUIG HUGO\n",
        "empty.csv": "",
        "animals.txt": "gato perro conejo\npato tigre jirafa\n",
    }
    for name, text in files.items():
        (stick / name).write_text(text, "utf-8")
    return stick


def _play_the_day(player: Driver, stick: Path, event_file: Path) -> None:
    """Invented rounds on this PC and on two others, whose results end up on the stick."""
    school, rng = player.arcade.school, random.Random(2)
    event, game = school.events.current(), player.arcade.open_games()[0].id
    pupils = [each for each in school.players.all() if each.kind == "pupil"]

    def play(pc: School, who: list[model.Driver]) -> None:
        for pupil in who:
            options = event.division_of(pupil).options[game]
            score = (-rng.randint(8, 29), rng.randint(45_000, 59_000), rng.randint(0, 2))
            played = (game, CONTEST, category(options), options, "finished", score, 60_000)
            pc.rounds.save(pupil.id, model.Play(*played, ranked=True, detail={}))

    play(school, pupils[0::7])
    for number in (1, 2):
        with School(stick.parent / f"pc{number}") as other:
            exchange.merge(other, event_file)
            play(other, [*pupils[number::7], pupils[70 * number]])
            exchange.export(other, stick / f"{_('Results')} {number + 1}{exchange.SUFFIX}")
    (stick / f"old{exchange.SUFFIX}").write_bytes(event_file.read_bytes()[:200])
