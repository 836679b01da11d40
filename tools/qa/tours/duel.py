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
    player.click("cancel", "resume")
    for _mistake in range(2):
        bots.answer(player, 2, right=False)
    yield "duel-over"
    player.wait(1.25)
    yield "duel-played-out"
    bots.reach_results(player)
    yield "duel-struck-out"
    for mode, choice in (("classic", "level:3"), ("practice", "deck:path")):
        player.click("lobby")
        player.start("duel", mode, choice)
        for number in range(14):
            bots.answer(player, 1.2 + number % 5 * 0.3, right=number != 6)
        yield f"duel-{mode}"
        bots.play_duel(player, lambda: None)
        bots.reach_results(player)
        yield f"duel-{mode}-results"
        player.click("numbers")
        yield f"duel-{mode}-numbers"
    player.click("lobby")
    yield from _coach(player)
    yield from _a_skill(player)
    yield from _two_players(player)


def _coach(player: Driver) -> Iterator[str]:
    player.start("duel", "practice", "deck:5")
    for number in range(3):
        bots.answer(player, 1, right=False)
        yield f"duel-coach-{number + 1}"
        if number == 2:
            bots.answer(player, 1, right=False)
            yield "duel-coach-tells"
        bots.answer(player, 1)
    player.click("pause", "leave")


def _a_skill(player: Driver) -> Iterator[str]:
    player.click("game:duel", "mode:practice", "skills", "band:8-9")
    yield "duel-skills"
    player.click("skill:add-fractions")
    yield "duel-skill-chosen"
    player.click("play")
    yield "duel-example"
    player.click("go-on", "key:5", "key:bar")
    yield "duel-fraction"
    player.click("show")
    yield "duel-fraction-coach"
    player.click("pause", "leave")


def _two_players(player: Driver) -> Iterator[str]:
    player.click("game:duel", "mode:contest", "pair", "new", "age:6-7", "ready", "play")
    yield "duel-pair-countdown"
    for number in range(9):
        player.wait(2)
        bots.answer_side(player, 0)
        bots.answer_side(player, 1, right=number < 8)
    yield "duel-pair"
    for _mistake in range(2):
        bots.answer_side(player, 1, right=False)
    player.wait(2)
    yield "duel-pair-waiting"
    for _mistake in range(3):
        bots.answer_side(player, 0, right=False)
    yield "duel-pair-over"
    bots.reach_results(player)
    yield "duel-pair-results"
    player.click("lobby")
