"""Visits every screen, for the layout tests and the screenshots. All names are invented."""

import random
from collections.abc import Iterator
from pathlib import Path

from game.engine.input import RIGHT
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.school.model import Division, Entry, Event, Play
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.hall.projector import Projector
from game.shell.supervisor import Goodbye, StillThere

GIVEN = "Ana Brais Carme Dani Eva Fàtima Gal·la Hugo Iria Joan Kevin Lucía Mohamed Núria Óscar"
SURNAMES = "García Souto Puig Fernández Vázquez Benali Popescu Rodríguez"
CLASSES = ("3A", "3B", "4A", "4B", "5A", "5B")


def stage_event(school: School) -> None:
    """An event in full swing: six classes, most of whom have played."""
    rng = random.Random(1)
    school.players.add(
        [
            Entry(given, " ".join(rng.sample(SURNAMES.split(), 2)), school_class)
            for school_class in CLASSES
            for given in [*GIVEN.split(), *rng.sample(GIVEN.split(), 10), "María del Carmen"]
        ]
    )
    division = Division("all", "10-11", CLASSES, {"duel": {"level": "3"}})
    modes = {"duel": ("contest",)}
    school.events.start(
        Event(modes=modes, tries=1, turn_seconds=180, flag="es", divisions=(division,))
    )
    for pupil in school.players.all():
        if pupil.kind == "pupil" and pupil.given != "Ana" and rng.random() < 0.7:
            gap, count = (pace := rng.randrange(1900, 6000)), min(30, 59_000 // pace)
            answers = [[6, "*", 7, 42, gap * n] for n in range(1, count + 1)]
            score, detail = (-count, gap * count, 0), {"v": 1, "answers": answers}
            play = Play(
                "duel", "contest", "level=3", {"level": "3"}, "won", score, 60_000, True, detail
            )
            school.rounds.save(pupil.id, play)


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    """Yields the name of each screen while it is showing. It starts on a new data folder."""
    for part in (_getting_in, _setups, _duel, _words, _mines, _event):
        for name in part(player):
            player.wait(0.75)
            yield name


def _getting_in(player: Driver) -> Iterator[str]:
    yield "welcome"
    player.press("escape")
    yield "exit"
    player.click("cancel", "credits")
    yield "credits"
    player.click(next(name for name in player.names() if name.startswith("licence:")))
    yield "licence"
    player.click("back", "back", "rankings")
    yield "rankings-empty"
    player.click("back", "new")
    yield "new-player"
    player.click("ready", "flag")
    yield "flags"
    player.click("cancel")
    yield "new-player-refused"
    player.click("password", touch=True)
    yield "keyboard"
    player.press("escape")
    player.log_in(password="no")
    yield "login"
    player.type("slot33\n")
    yield "lobby"


def _setups(player: Driver) -> Iterator[str]:
    for game in player.arcade.games.values():
        player.click(f"game:{game.id}")
        for mode in game.modes:
            player.click(f"mode:{mode}")
            yield f"{game.id}-{mode}-setup"
            player.click("help")
            yield f"{game.id}-{mode}-help"
            player.click("done")
        player.click("back")


def _duel(player: Driver) -> Iterator[str]:
    player.start("duel", "contest", "level:5")
    yield "duel-warm-up"
    for _question in range(5):
        bots.answer(player, 2)
    yield "duel-countdown"
    bots.answer(player, 2, right=False)
    yield "duel-mistake"
    player.click("pause")
    yield "pause"
    player.click("leave")
    yield "leave"
    player.click("cancel", "resume", "pause")
    yield "pause-second"
    player.click("resume")
    for _mistake in range(2):
        bots.answer(player, 2, right=False)
    yield "duel-over"
    bots.reach_results(player)
    yield "duel-struck-out"
    for mode in ("classic", "practice"):
        player.click("lobby")
        player.start("duel", mode, "level:3")
        for number in range(14):
            bots.answer(player, 1.2 + number % 5 * 0.3, right=number != 6)
        yield f"duel-{mode}"
        bots.play_duel(player, lambda: None)
        bots.reach_results(player)
        yield f"duel-{mode}-results"
    player.click("lobby")


def _words(player: Driver) -> Iterator[str]:
    for mode, length, misses in (("classic", 5, 3), ("contest", 6, 5), ("practice", 4, 9)):
        player.start("words", mode, f"length:{length}")
        game = player.sees(WordRound)
        alike = sorted(bots.wrong_words(game), key=lambda w: len({*w} & {*game.puzzle.letters}))
        player.type("".join(f"{word}\n" for word in alike[-misses:]) + game.puzzle.letters[:2])
        yield f"words-{mode}"
        player.press("backspace", "backspace")
        if mode != "classic":
            player.type("z" * length + "\n")
            player.click("give-up")
            yield f"words-{mode}-refused"
            player.click("give-up")
            player.wait(2.5 * (mode == "contest"))
        if not game.over:
            bots.play_words(player, lambda: None)
        bots.reach_results(player)
        yield f"words-{mode}-results"
        player.click("lobby")
    player.click("game:words", "history")
    yield "history"
    player.click("back", "back")


def _mines(player: Driver) -> Iterator[str]:
    widest = ["columns:less"] * 6 + ["rows:less"] * 6
    for name, mode, choices in (
        ("mines-classic", "classic", []),
        ("mines-contest", "contest", ["board:20"]),
        ("mines-practice", "practice", ["percent:15"]),
        ("mines-widest", "practice", [*widest, "percent:21"]),
    ):
        player.start("mines", mode, *choices)
        game = player.sees(MinesRound)
        bots.click_cell(player, game.cursor)
        player.wait(41)
        touching = [m for m in game.board.mines if game.board.opened & {*game.board.neighbours(m)}]
        for mine in sorted(touching)[:3]:
            bots.click_cell(player, mine, RIGHT)
        if mode == "practice":
            player.click("hint")
        yield name
        if mode == "classic":
            bots.play_mines(player, lambda: None)
        else:
            bots.click_cell(player, bots.safe_cells(game)[-1], RIGHT)
            bots.click_cell(player, max(game.board.mines - game.board.flags))
            yield f"{name}-lost"
        bots.reach_results(player)
        yield f"{name}-results"
        player.click("lobby")
    yield "lobby-records"
    player.click("finish")


def _event(player: Driver) -> Iterator[str]:
    arcade = player.arcade
    stage_event(arcade.school)
    arcade.sign_out()
    player.send()
    yield "welcome-event"
    player.click("play")
    yield "classes"
    player.click("class:4A")
    yield "names"
    player.press("enter")
    yield "is-this-you"
    player.press("enter")
    for number in range(17):
        bots.answer(player, 3 + number % 3 * 0.4, right=number != 9)
    yield "duel-contest"
    player.wait(30)
    bots.reach_results(player)
    yield "duel-contest-results"
    player.click("rankings")
    yield "rankings"
    player.click("back", "lobby")
    yield "lobby-event"
    player.click("game:duel")
    yield "setup-event"
    player.app.push(StillThere(arcade))
    yield "still-there"
    arcade.sign_out()
    player.app.push(Goodbye())
    yield "goodbye"
    player.app.replace(Projector(arcade))
    yield "projector"
    player.press("right")
    yield "projector-classes"
    player.press("escape")
