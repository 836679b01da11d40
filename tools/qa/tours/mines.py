"""Visits every screen of minesweeper, from the lobby and back to it."""

from collections.abc import Iterator

from game.engine.input import RIGHT
from game.minigames.mines.guide import STEPS, MinesGuide
from game.minigames.mines.round import MinesRound
from game.selfcheck import bots
from game.selfcheck.driver import Driver


def screens(player: Driver) -> Iterator[str]:
    player.app.push(guide := MinesGuide(lambda: None))
    for step in range(len(STEPS)):
        yield f"mines-guide-{step + 1}"
        player.press("enter")
    guide.close()
    player.send()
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
            while not game.over:
                bots.click_cell(player, bots.safe_cells(game)[0])
            yield f"{name}-won"
        else:
            bots.click_cell(player, bots.safe_cells(game)[-1], RIGHT)
            bots.click_cell(player, max(game.board.mines - game.board.flags))
            yield f"{name}-lost"
        bots.reach_results(player)
        yield f"{name}-results"
        player.click("numbers")
        yield f"{name}-numbers"
        player.click("lobby")
