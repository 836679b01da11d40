"""Visits every screen of the maths duel, from the lobby and back to it."""

from collections.abc import Iterator

from game.selfcheck import bots
from game.selfcheck.driver import Driver


def screens(player: Driver) -> Iterator[str]:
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
