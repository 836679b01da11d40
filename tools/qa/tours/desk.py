"""Walks through every screen of the teacher's desk, for layout checks and screenshots."""

import random
from collections.abc import Iterator
from pathlib import Path

import pygame

from game.desk.common.dialogs import ProgressDialog
from game.desk.common.picker import LAST_FOLDER
from game.desk.home import Desk
from game.desk.prizes.ceremony import Ceremony
from game.i18n import _
from game.minigames.contract import CLASSIC, CONTEST, Options
from game.school import model
from game.school.school import School
from game.school.sharing import exchange
from game.selfcheck.driver import Driver
from game.shell.entry.welcome import Welcome
from game.shell.turn import category

PIN = "2580"
CLASSES = (
    "3º Primaria A", "3º Primaria B", "4º Primaria A", "4º Primaria B", "5º Primaria", "6A",
    "1º ESO A", "1º ESO B", "2º ESO", "4º ESO", "1º Bach", "Aula Arco Iris",
)  # fmt: skip
TAUGHT = "5º Primaria"  # the class whose results the tour looks at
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
    for part in (_first_day, _event, _files, _pupils, _results, _this_pc, _prizes):
        for name in part(player, stick):
            player.wait(0.5)
            yield f"desk-{name}"
    player.sees(Welcome)


def _first_day(player: Driver, _stick: Path) -> Iterator[str]:
    yield "empty"
    yield from _peek(player, "no-event", "event")
    yield from _peek(player, "no-results", "results")
    player.click("prizes")
    yield "no-prizes"
    yield from _peek(player, "no-winners", "ceremony")
    player.click("back", "pupils")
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


def _event(player: Driver, stick: Path) -> Iterator[str]:
    yield "event"
    yield from _peek(player, "turn", "turn")
    player.click("more")
    yield "more"
    yield from _peek(player, "language", "language")
    yield from _peek(player, "flag", "flag")
    player.click("done", "games")
    yield "games"
    player.click("word-lists")
    player.send(pygame.Event(pygame.DROPFILE, file=str(stick / "animals.txt")))
    yield "word-language"
    player.click("choice:es", "use")
    yield "word-lists"
    yield from _peek(player, "remove-list", "remove:es")
    player.click("back")
    contests = [name for name in player.names() if name.endswith(CONTEST)][1:]
    player.click(*contests, "done", "divisions")
    yield "divisions"
    yield from _peek(player, "suggest", "suggest")
    yield from _peek(player, "option", _first(player, "option:"))
    player.click("class:Aula Arco Iris", "done", "games", *contests, "done", "events")
    yield "events"
    yield from _peek(player, "afresh", "afresh")
    player.click("back")
    player.click_at((0, 0))  # so that the pointer lights no card
    yield "ready"
    yield from _peek(player, "play", "play")
    player.click("event", "pcs")
    yield "how-many-pcs"
    player.click("choice:4", "done")


def _files(player: Driver, stick: Path) -> Iterator[str]:
    player.click("pcs", "files")
    yield "files"
    player.click("copy")
    yield "save"
    # The tour's worker takes no time, so the dialog is put up by itself.
    player.app.push(working := ProgressDialog(_("Saving…")))
    working.report(0.6)
    yield "working"
    working.close()
    player.send()
    player.click("save")
    yield "saved"
    player.click("ok", "copy")
    yield from _peek(player, "replace", "save")
    player.click("back")
    (event_file,) = stick.glob(f"*{exchange.SUFFIX}")
    _play_the_day(player, stick, event_file)
    player.click("choose", "all")
    yield "pick-many"
    player.click("open")
    yield "merge"
    yield from _peek(player, "would-erase", _first(player, "erase:"))
    player.click("bring-in")
    yield "other-events"
    yield from _peek(player, "bring-in", _first(player, "bring:"))
    _go_home(player)
    player.click("event", "events")
    yield "events-with-other-rounds"
    _go_home(player)
    yield "home"


def _pupils(player: Driver, _stick: Path) -> Iterator[str]:
    player.click("pupils")
    yield "players"
    yield from _peek(player, "classes", "class")
    yield from _peek(player, "add-pupil", "add")
    yield from _peek(player, "nicknames", "nicknames")
    player.type("progra01\n")
    yield "account"
    yield from _peek(player, "password", "password")
    yield from _peek(player, "rename", "edit")
    player.click("back", "back", "prizes", "doubles")
    yield "doubles"
    player.click(_first(player, "player:"))
    yield "player"
    for name in ("edit", "face", "grant", "erase"):
        yield from _peek(player, f"player-{name}", name)
    player.click("same")
    yield "same-pupil"
    yield from _peek(player, "same-pupil-ask", _first(player, "player:"))
    player.click("back")
    player.click("help", "no-strikes", "time")
    yield "extra-time"
    player.click("choice:150", "division")
    yield "easier-group"
    player.press("escape")
    yield "extra-help"
    player.click("back")
    player.click(_first(player, "round:"))
    yield "round"
    player.click("move")
    yield "whose-round"
    yield from _peek(player, "move", _first(player, "player:"))
    _go_home(player)


def _results(player: Driver, _stick: Path) -> Iterator[str]:
    player.click("results", "class", f"choice:{TAUGHT}")
    yield "results"
    yield from _peek(player, "not-played", "absent")
    yield from _peek(player, "report", "report")
    player.click(_first(player, "player:"))
    yield "pupil-results"
    yield from _peek(player, "trends", "trend")
    player.click("back", "pupil")
    yield "whose-results"
    player.click(_first(player, "player:"))
    yield "long-trend"
    player.click("back", "back", "practise", "grid")
    yield "grids"
    player.click([name for name in player.names() if name.startswith("choice:")][2])
    yield "practising"
    player.click("practise", "back")


def _this_pc(player: Driver, _stick: Path) -> Iterator[str]:
    player.click("this-pc")
    yield "this-pc"
    for name in ("name", "pin", "quit"):
        yield from _peek(player, f"pc-{name}", name)
    player.click("erase")
    yield "erase"
    yield from _peek(player, "erase-pin", "yes")
    player.click("back")


def _prizes(player: Driver, _stick: Path) -> Iterator[str]:
    player.click("prizes")
    yield "prizes"
    player.click("diplomas")
    yield "missing"
    yield from _peek(player, "diplomas", "yes")
    player.click("ceremony", "yes")
    yield "ceremony-start"
    player.click("next")
    player.wait(2.5)
    yield "ceremony-third"
    for _place in range(2):
        player.click("next")
        player.wait(2.5)
    yield "ceremony-first"
    ceremony = player.sees(Ceremony)
    while ceremony.at < len(ceremony.slides) - 1:
        player.click("next")
    yield "ceremony-end"
    player.arcade.sign_out()
    player.send()


def _peek(player: Driver, name: str, button: str) -> Iterator[str]:
    player.click(button)
    yield name
    player.press("escape")


def _go_home(player: Driver) -> None:
    while not isinstance(player.screen, Desk):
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

    def play(pc: School, who: list[model.Player], mode: str = CONTEST, skill: int = 0) -> None:
        for pupil in who:
            division = event.division_of(pupil)
            options = division.options[game] if division else {"level": "5"}
            pc.rounds.save(pupil.id, _invented_duel(mode, options, rng, skill))

    taught = school.players.in_class(TAUGHT)[:19]
    play(school, [*pupils[0::7], *(each for each in taught if each not in pupils[0::7])][:50])
    for week in range(45):
        play(school, taught[: 19 if week < 2 else 7], CLASSIC, week // 5)
    for nickname in ("Zipi", "La Jefa 2000", "Capitán Despiste"):
        school.players.register(nickname, 3, "es", "8-9", "")
    for number in (1, 2):
        with School(stick.parent / f"pc{number}") as other:
            other.pcs.rename(other.store.pc_id, f"AULA-0{number}")
            play(other, [other.players.register(f"Profe {number}", 3, "es", "15-17", "")])
            exchange.merge(other, event_file)
            play(other, [*pupils[number::7], *pupils[70 * number :: 70]], skill=9)
            if number == 2:
                other.erase_player(pupils[7].id)
            exchange.export(other, stick / f"{_('Results')} {number + 1}{exchange.SUFFIX}")
    (stick / f"old{exchange.SUFFIX}").write_bytes(event_file.read_bytes()[:200])


def _invented_duel(mode: str, options: Options, rng: random.Random, skill: int) -> model.Play:
    """The larger the product, the likelier a mistake."""
    answers, right = [], 0
    for number in range(1, rng.randint(10, 18) + skill):
        a, b = rng.randint(2, 10), rng.randint(2, 10)
        known = rng.random() > (a * b / 110) ** 2 / (1 + skill / 9)
        answers.append([a, "*", b, a * b if known else a * b + 1, 2000 * number])
        right += known
    score = (-right, rng.randint(45_000, 59_000), len(answers) - right)
    played = ("duel", mode, category(options), options, "finished", score, 60_000)
    return model.Play(*played, ranked=mode == CONTEST, detail={"v": 1, "answers": answers})
